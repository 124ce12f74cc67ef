"""Hens, gulls and the cat. They face right."""

from .. import palette as p
from .canvas import Canvas, Inks
from .sheets import Clips

_HEN_BODY = """
lW.........
WWl........
vWWl...WWW.
vWWWWWWWWWl
.vWWWWWWWWl
.vWWWWWWWWW
..vvWWWWWv.
...vvvvvv..
"""
_HEN_HEAD = ".RR.. .RRR. WWWl. WWeWg WWWR. vWW.."
_WINGS = (("vWWWl dvWWv .ddd.", 5, 9), ("l.l.. WlWl. vWWWl .vWWW ..dvv", 4, 4),
          ("lWWWWl .vWWv. dvvd..", 3, 9))
_HEN_LEGS = ("..g.g.. ..g.gg.", ".g...g. g....gg", "...g... ...gg..")

_CAT_HEAD = "F....F FF..FF FFfFFl FeFFeF FFWrWF .fWWW."
_CAT_SITS = "...FFFW. ..FfFWW. .FFFFWW. FfFFFFW. FFfFfFF. fFFWfWW."
_CAT_BODY = ".FfFfFfFF. FFfFfFfFFW FFFFFFFFWW fFffffffF."
_CAT_TAILS = ("l... F... f... F... fF.. .fFF", "..l. .F.. f... F... fF.. .fFF")
_CAT_LEGS = (".Ff....Ff. F..f..F..f W..W..W..W", ".Ff....Ff. .Ff....Ff. .WW....WW.",
             ".fF....fF. f..F..f..F W..W..W..W", ".fF....fF. ..F.....F. ..W.....W.")


def hen_clips(feathers: p.Material, step: int) -> Clips:
    inks: Inks = {"W": (feathers, step), "l": (feathers, step + 1), "v": (feathers, step - 2),
                  "d": (feathers, step - 3), "R": (p.RED, 4), "g": (p.GOLD, 4), "e": (p.IRON, 0)}

    def hen(head: tuple[int, int], wing: int = 0, legs: int = 0, hop: int = 0) -> Canvas:
        canvas = Canvas(18, 17).stamp(_HEN_LEGS[legs], 4, 14 - hop, inks).stamp(_HEN_BODY, 2, 6 - hop, inks)
        pattern, x, y = _WINGS[wing]
        return canvas.stamp(pattern, x, y - hop, inks).stamp(_HEN_HEAD, *head, inks).outlined()

    tall, stooped, pecking = hen((10, 3)), hen((11, 6)), hen((12, 10))
    return {"idle": [(tall, 700), (hen((9, 3)), 400), (stooped, 90), (pecking, 110), (stooped, 110),
                     (pecking, 110), (stooped, 90)],
            "walk": [(hen((11, 3), 1, 1, 1), 80), (hen((11, 1), 2, 2, 2), 80), (hen((10, 3), 1, 1), 80),
                     (hen((10, 4), 0, 2), 80)]}


def cat_clips() -> Clips:
    inks: Inks = {"F": (p.ORANGE, 5), "f": (p.ORANGE, 3), "l": (p.ORANGE, 7), "W": (p.WHITE, 6),
                  "e": (p.IRON, 0), "r": (p.BLOSSOM, 4)}
    idle = [Canvas(20, 15).stamp(tail, 2, 8, inks).stamp(_CAT_SITS, 6, 8, inks).stamp(_CAT_HEAD, 9, 3, inks)
            for tail in _CAT_TAILS]
    walk = [Canvas(20, 15).stamp(_CAT_TAILS[i // 2], 1, 2, inks).stamp(_CAT_BODY, 4, 7, inks)
            .stamp(legs, 4, 11, inks).stamp(_CAT_HEAD, 12, 3 + i % 2, inks)
            for i, legs in enumerate(_CAT_LEGS)]
    return {"idle": [(frame.outlined(), 550) for frame in idle],
            "walk": [(frame.outlined(), 130) for frame in walk]}


def gull_clips() -> Clips:
    inks: Inks = {"W": (p.WHITE, 6), "v": (p.WHITE, 3), "G": (p.SLATE, 7), "d": (p.SLATE, 2),
                  "g": (p.GOLD, 5), "e": (p.IRON, 0)}
    body = "dd.GGGGWWW .dGGGGGWWW ..vGGGWWWv ...vvvvvv. ....g.g... ....g.g..."
    ahead, behind = (Canvas(16, 12).stamp(body, 1, 5, inks).stamp(head, x, 1, inks).outlined()
                     for head, x in ((".WW... WWeWgg WWWW.. WWW...", 8), ("...WW. ggWeWW ..WWWW ...WWW", 5)))
    return {"idle": [(ahead, 1900), (behind, 900)]}
