"""The hero and the keeper, who face right."""

from .. import palette as p
from .canvas import Canvas, Point, opaque, tone
from .sheets import Clips

_KEY = {"L": tone(p.RED, 7), "R": tone(p.RED, 5), "r": tone(p.RED, 3), "d": tone(p.RED, 2),
        "H": tone(p.BARK, 5), "h": tone(p.BARK, 3), "S": tone(p.SKIN, 6), "s": tone(p.SKIN, 3.5),
        "p": tone(p.RED, 7.5), "e": opaque(p.INK), "W": tone(p.WHITE, 8), "w": tone(p.WHITE, 3),
        "G": tone(p.GOLD, 8), "Y": tone(p.GOLD, 6), "y": tone(p.GOLD, 4), "o": tone(p.GOLD, 2),
        "B": tone(p.BLUE, 5), "b": tone(p.BLUE, 3), "T": tone(p.TEAL, 5), "t": tone(p.TEAL, 3),
        "k": tone(p.BEAM, 4), "V": tone(p.VIOLET, 5), "v": tone(p.VIOLET, 3)}
_HEAD = """
    ...RRLLR...
    .RRRLLRRRR.
    rRRRRRRRRRr
    drrrrrrrrrr
    hhHHHsHHsH.
    hhHsSSSSSS.
    hsSsSeSSeS.
    hssSSeSSeSS
    .hhspSSSSs.
    ...ssSSSs.."""
_TAILS = {"down": "..... ..... ...rR ..rrr ..rd. .WW.. .Ww..", "out": "..... ...RR WWrrr Ww.dr",
          "mid": "..... ....R ..rrr WWrdr Ww...", "up": "WW... WwrRR ..rrr ....r"}
_CAPES = {
    "hang": "......yYYYYYy. .....yYGGYYoY. ....yYGYYYyBY. ....yYYYYYyBy. ...yYYyYYybBb. ...oyyoyyokYk. "
            "......bbbBBBb.",
    "out": "....yYYYYYYYy. .yYYGGGYYYYoY. yYYYYYYYYyyBB. .oyyYYyyybBBb. ...ooyoobBBBb. ......kkkkkYk. "
           "......bbbBBBb.",
    "mid": ".....yYYYYYYy. ...yYGGGYYYoY. ..yYYYYYYyyBB. yYYYyYYyybBBb. oyyooyyobBBBb. .oo...kkkkkYk. "
           "......bbbBBBb.",
    "up": "YGGYyYYYYYYYy. yYYGGGYYYYYoY. .oyYYYYYyyyBB. ..ooyyyobBBBb. ......bbBBBBb. ......kkkkkYk. "
          "......bbbBBBb."}
Leg = tuple[Point, Point]
# The knee and the ankle through a stride, from the hip along x and from the ground along y.
_STRIDE: tuple[Leg, ...] = (((2, -4), (4, -2)), ((1, -3), (0, -2)), ((-1, -4), (-4, -3)),
                            ((-2, -4), (-5, -5)), ((0, -3), (-3, -4)), ((3, -5), (2, -4)))


def _hero(bob: int, lean: int, cape: str, tail: str, legs: tuple[Leg, Leg], hand: Point,
          blinks: bool = False) -> Canvas:
    canvas = Canvas(24, 26)
    for ((knee_x, knee_y), (x, y)), light in zip(legs, (0, 2)):
        canvas.line([(11, 19 + bob), (11 + knee_x, 25 + knee_y), (11 + x, 25 + y)], tone(p.IRON, 4 + light),
                    2)
        canvas.stamp(11 + x, 25 + y, "cC. ccC", {"c": tone(p.WOOD, 3 + light), "C": tone(p.WOOD, 4 + light)})
    canvas.stamp(2, 13 + bob, _CAPES[cape], _KEY)
    canvas.stamp(2 + lean, 3 + bob, _TAILS[tail], _KEY)
    canvas.stamp(7 + lean, 3 + bob, _HEAD.replace("e", "S", 2) if blinks else _HEAD, _KEY)
    canvas.stamp(hand[0], hand[1] + bob, "SS ss", _KEY)
    return canvas.outline()


def hero() -> Clips:
    stand: tuple[Leg, Leg] = (((2, -4), (2, -2)), ((-1, -4), (-2, -2)))
    breaths = ((0, False, 520), (1, False, 420), (0, False, 520), (1, False, 420), (0, False, 300),
               (0, True, 120), (1, False, 420))
    hands = ((9, 17), (12, 17), (15, 15), (16, 14), (13, 16), (10, 17))
    return {
        "idle": [(_hero(bob, 0, "hang", "down", stand, (11, 17), blinks), ms) for bob, blinks, ms in breaths],
        "walk": [(_hero((0, 1, -1)[i % 3], 1, ("out", "mid", "mid")[i % 3], ("out", "out", "mid")[i % 3],
                        (_STRIDE[(i + 3) % 6], _STRIDE[i]), hands[i]), 75) for i in range(6)],
        "jump": [(_hero(-1, 0, "hang", "down", (((-1, -4), (-3, -2)), _STRIDE[5]), (17, 12)), 100)],
        "fall": [(_hero(-1, 0, cape, tail, (((3, -5), (3, -3)), ((-1, -4), (-2, -2))), (17, 13)), 90)
                 for cape, tail in (("up", "up"), ("out", "out"))]}


_KEEPER = """
    ...bBBBBb....
    ..bBBBBBBb...
    ..bbbbYbbbbb.
    ..wWsSSSSS...
    ..wsWWSWWS...
    ..wsSeSSeS...
    ..wWSSSppSp..
    ..wWWWWWWW...
    .ttwWWWeWWt..
    tTTtwWWWWwt..
    tTTTtwWWwtTSS
    tTTTTtwwtTTss
    tTtTTTtYtt...
    ttSSTTtTtt...
    .tssTTtYtt...
    .tTTTTtTtt...
    .tttttttttt.."""


def _keeper(bob: int, step: int, blinks: bool) -> Canvas:
    """An old sailor under an umbrella."""
    canvas = Canvas(32, 36)
    for x in (12 - step, 17 + step):
        canvas.stamp(x, 31, "hh. hh. kk. kkk", _KEY)
    canvas.line([(21, 26 + bob), (18, 2 + bob)], tone(p.WOOD, 5))
    canvas.stamp(9, 15 + bob, _KEEPER.replace("e", "s", 2) if blinks else _KEEPER, _KEY)
    canvas.stamp(6, 4 + bob, """
        .........RRWWWRR.........
        ......RLLRWWWWWRRrr......
        ....RLLRRWWWWWWwRRrrr....
        ..WWLRRRRWWWWWWwRRRrrww..
        .WWWRRRRWWWWWWWwwRRrrwww.
        WWWRRRRRWWWWWWWwwRRrrrwww
        Wwwrrrrrwwwwwwwwwrrrddwww
        w..r...rw.......wr...d..w""", _KEY)
    return canvas.outline()


def keeper() -> Clips:
    return {"idle": [(_keeper(0, 0, False), 700), (_keeper(1, 0, False), 600), (_keeper(0, 0, False), 500),
                     (_keeper(0, 0, True), 140), (_keeper(1, 0, False), 600)],
            "walk": [(_keeper(i % 2, step, False), 160) for i, step in enumerate((1, 0, -2, 0))]}
