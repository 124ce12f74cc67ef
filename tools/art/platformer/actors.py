"""The creatures, and the things that the hero can use."""

import numpy as np

from .. import palette as p
from .canvas import Canvas, ramp, tone
from .furniture import planks
from .sheets import Clips


def snail() -> Clips:
    key = {"L": tone(p.ORANGE, 8), "O": tone(p.ORANGE, 6), "o": tone(p.ORANGE, 4), "d": tone(p.ORANGE, 2),
           "B": tone(p.BLOSSOM, 7), "b": tone(p.BLOSSOM, 4), "W": tone(p.WHITE, 8), "e": tone(p.IRON, 0)}
    shell = "..OLLO... .OLOOOOo. OLOdddOoo OOdOLOdoo OOdOddOod oOdOOOodd .ooddddd. ..oood..."

    def crawl(reach: int, lift: int) -> Canvas:
        canvas = Canvas(20, 14)
        canvas.rect(3 - reach, 11, 12 + reach * 2, 2, key["b"])
        canvas.rect(5 - reach, 11, 10 + reach * 2, 1, key["B"])
        canvas.stamp(12 + reach, 3 + lift, "We.We WW.WW .b.b. .BBB. .BBBB bBBBe bBBB. bBBb.", key)
        canvas.stamp(3, 4 - lift, shell, key)
        return canvas.outline()

    flat = Canvas(20, 14)
    flat.stamp(2, 9, "....OLLOOo...... ..OLOdddOOoo.e.e .bOOdOOOdoodBBBB bbbooddddddbbbb.", key)
    return {"walk": [(crawl(*pose), 190) for pose in ((0, 0), (1, 0), (1, 1), (0, 1))],
            "squashed": [(flat.outline(), 400)]}


def beetle() -> Clips:
    key = {"W": tone(p.WHITE, 8), "L": tone(p.VIOLET, 7), "V": tone(p.VIOLET, 5), "v": tone(p.VIOLET, 3),
           "k": tone(p.IRON, 5), "h": tone(p.PLASTER, 6), "e": tone(p.RED, 5)}
    body = """..............h ...VLLLV......h ..VLWWLVVv...hh .VLLLVVVVvvkkh. VVVVVVvVVvkWek. VVvVVVVVvvkWWkk
              vvvvvvvvvvkkkk. .kkkkkkkkk....."""

    def scuttle(step: int) -> Canvas:
        canvas = Canvas(20, 14)
        for i, x in enumerate((5, 8, 12)):
            canvas.line([(x, 9), (x + (1, 0, -1, 0)[(step + i * 2) % 4], 12)], tone(p.IRON, 7))
        canvas.stamp(2, 2 + step % 2, body, key)
        return canvas.outline()

    flat = Canvas(20, 14)
    flat.stamp(1, 9, "....VLLLLVv.....h ..VLLVVVVVVvkkkh. k.vvvvvvvvvvkWkk. .kk.k..k..k.kk...", key)
    return {"walk": [(scuttle(i), 90) for i in range(4)], "squashed": [(flat.outline(), 400)]}


def gem() -> Clips:
    def turned(frame: int) -> Canvas:
        canvas, top = Canvas(16, 18), 3 + (0, 0, 1, 1, 2, 2, 1, 1)[frame]
        x, y = canvas.grid()
        half = np.interp(y - top, (-1, 0, 3, 4, 9, 10), (0, 2.6, 5.2, 5.2, 0.6, 0))
        across = (x - 7.5) / np.maximum(half, 0.1)
        facet = np.floor(np.arcsin(np.clip(across, -1, 1)) * 1.1 - frame / 4) % 2
        canvas.shade(np.abs(across) < 1, ramp(p.GOLD),
                     np.select([y - top < 3, y - top == 3], [6 + facet * 2, 8],
                               4 + facet * 2 - (across > 0.4)))
        canvas.outline(tone(p.GOLD, 0))
        if frame < 3:
            canvas.stamp(3, top - 1, ("..... ..... ..x..", "..x.. ..x.. xxxxx ..x.. ..x..",
                                      "..... ..x.. .xxx. ..x..")[frame], {"x": tone(p.WHITE, 8)})
        return canvas

    return {"idle": [(turned(i), 120) for i in range(8)]}


def spring() -> Clips:
    def mushroom(height: int, half: float) -> Canvas:
        canvas = Canvas(28, 22)
        x, y = canvas.grid()
        rim = 21 - height * 0.36
        canvas.shade((np.abs(x - 13.5) < 3 + (y > 18)) & (y > rim - 1) & (y < 21), ramp(p.PLASTER),
                     7 - np.abs(x - 12) * 0.7 - (y < rim + 1) * 3)
        u, v = (x - 13.5) / half, (rim - y) / (height * 0.64)
        cap = (u * u + v * v < 1) & (v > 0)
        canvas.shade(cap, ramp(p.RED), 3.2 + v * 3 - u)
        for across, up in ((-0.55, 0.35), (0, 0.68), (0.55, 0.32)):
            canvas.shade(cap & (np.hypot(u - across, (v - up) * 0.8) < 0.19), [tone(p.WHITE, 7)])
        return canvas.outline()

    return {"idle": [(mushroom(12, 9.5), 500), (mushroom(11, 10.2), 300)],
            "bounce": [(mushroom(*shape), 70) for shape in ((7, 12), (19, 8), (15, 9), (10, 11), (12, 9))]}


def raft() -> Clips:
    """Planks that two whirling seed wings hold up. The deck is 0.4 high and 3 wide."""
    def whirled(frame: int) -> Canvas:
        canvas = Canvas(52, 18)
        for x in (11, 39):
            canvas.stamp(x - 2, 7, "GGggo .Ggo. ..o.. ..o..", {"G": tone(p.GOLD, 6), "g": tone(p.GOLD, 4),
                                                               "o": tone(p.GOLD, 2)})
            reach = (9, 6, 3, 6)[frame]
            canvas.rect(x - reach, 11, reach * 2 + 1, 1, tone(p.WHITE, 6))
            canvas.rect(x - reach * (frame < 2), 12, reach + 1, 1, tone(p.WHITE, 3))
        planks(canvas, 2, 1, 48)
        for x in (2, 47):
            canvas.rect(x, 1, 3, 6, tone(p.GOLD, 3))
            canvas.rect(x, 1, 3, 2, tone(p.GOLD, 6))
        return canvas.outline()

    return {"idle": [(whirled(i), 50) for i in range(4)]}


def lantern() -> Clips:
    """It hangs from a post, and has a halo in the wet air when it is lit."""
    def post(glass: p.Material, step: int) -> Canvas:
        canvas = Canvas(28, 44)
        for column, light in enumerate((5, 4, 2)):
            canvas.rect(3 + column, 2, 1, 41, tone(p.WOOD, light))
            canvas.rect(1, 4 + column, 17, 1, tone(p.WOOD, light))
        canvas.line([(6, 11), (10, 7)], tone(p.WOOD, 3))
        canvas.stamp(1, 39, ".TTTTt. TTtTttt TtttTtt ttttttt", {"T": tone(p.STONE, 4), "t": tone(p.STONE, 2)})
        canvas.stamp(10, 7, """....i.... ....i.... ...IIi... ..IIiii.. IIIiiiiii .igGGGgi. .iGGFGGi. .iGFFFGi.
                               .iGFFFGi. .iGFFFGi. .igGFGgi. .IIiiiii. ...iii...""",
                     {"I": tone(p.IRON, 6), "i": tone(p.IRON, 3), "g": tone(glass, step - 2),
                      "G": tone(glass, step), "F": tone(glass, step + 2)})
        halo = Canvas(56, 58)
        x, y = halo.grid()
        glow = np.maximum(1 - np.hypot(x - 28, y - 29) / (21 + step), 0) ** 2 * 12 + halo.dither() * 0.6
        halo.shade((glow > 0.5) & glass.glows, [tone(glass, 4, 9 * i) for i in range(12)], glow)
        halo.paste(canvas.outline(), 14, 14)
        return halo

    return {"off": [(post(p.SLATE, 3), 1000)],
            "on": [(post(p.LAMPLIGHT, step), ms) for step, ms in ((6, 200), (5, 110), (6, 140), (4, 90))]}


def beacon() -> Clips:
    """The lamp room, whose beams sweep round when it is lit."""
    def room(glass: p.Material, step: int, sweep: float) -> Canvas:
        canvas = Canvas(320, 68)
        x, y = canvas.grid()
        out, up = np.abs(x - 159.5), np.abs(y - 41.5)
        beam = np.maximum(1 - out / (1 + 159 * sweep), 0) ** 1.6 * np.clip(
            (5 + out * 0.14 - up) / (1 + out * 0.08), 0, 1) * 24 + canvas.dither()
        canvas.shade(beam > 0.5, [tone(p.LAMPLIGHT, 7, 6 * i) for i in range(24)], beam)
        house = Canvas(320, 68)
        house.shade((out < 16) & (y > 28) & (y < 56), ramp(glass), step + 2 - np.hypot(out, up) / 5)
        house.shade((np.hypot(out * 1.4, up) < 10) & (y % 3 > 0), ramp(glass), step + 4 - out / 3)
        for bar in (143, 151, 168, 176):
            house.rect(bar, 28, 1, 28, tone(p.IRON, 2))
        house.shade((out < 18) & (y > 54) & (y < 67), ramp(p.WHITE), 5 - np.abs(x - 153) / 7 - (y == 56) * 3)
        dome = (out < np.interp(y, (9, 10, 16, 24, 28, 29), (0, 3, 12, 17, 22, 22))) & (y < 30)
        house.shade(dome, ramp(p.RED), 5.4 - np.abs(x - 153) / 7 - (y > 27) * 2)
        house.stamp(158, 2, ".gg. .gg. .gg. gggg gggg .gg. .gg. .gg.", {"g": tone(p.GOLD, 5)})
        canvas.paste(house.outline())
        return canvas

    return {"off": [(room(p.SLATE, 2, 0), 1000)],
            "on": [(room(p.LAMPLIGHT, 5, np.cos(np.pi * i / 12) ** 2 * 0.8 + 0.2), 130) for i in range(12)]}
