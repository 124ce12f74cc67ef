"""The party and its foes."""

import numpy as np

from .. import palette as p
from ..diorama import patterns
from ..diorama.canvas import Canvas, Inks
from ..diorama.people import Person, person_clips
from ..diorama.sheets import Clips

_HELMET = """
.......AAa......
......AAaa......
....cCCgCDD.....
..ccCCCgCCDDC...
.ccCCCCgCCCDDC..
.cCCCCCgCCCCDDC.
.ggggggggggggggg
.cC...........Cc
.cC...........Cc
.cc...........cc
"""
_POINTED = """
........CD......
......cCCD......
.....cCCCCD.....
....cCCCCCDD....
....aaaAAAAA....
.cCCCCCCCCCDDDD.
ccCCCCCCCCCCCCDD
.cccccccccccccc.
"""
_HORNED = """
W..............W
Wv............vW
Wv..cCCCCDD...vW
vWvcCCCCCCDDCvWv
.vvCCCCCCCCDDvv.
.cCCCCCCCCCCDDC.
.bgbbgbbgbbgbbg.
"""
_HOOD_TOP = "................ ......cCCD...... ...ccCCCCCDD.... ..ccCCCCCCCDDC.. .ccCCCCCCCCCDDC. "
_HOOD = (_HOOD_TOP + ".cCCCCCCCCCCCDC. " + "ccCcccccccccCCDC " + "cCc..........cCC " * 5 + ".cc..........cc.",
         _HOOD_TOP + "ccCCCCCCCCCCCCDC " * 6 + ".ccCCCCCCCCCCCc. ..ccCCCCCCCCcc.. ....cccCCccc....",
         _HOOD_TOP + ".cCCCCCCCCCCCDCC " + "ccCCCCCccccccccc " + "ccCCCCc......... " * 5 + ".ccCCcc.........")
_MASK = (".aAAAAAAAAAAa. ..aAAAAAAAAa.. ...aaAAAAaa... .....aAAa.....", "",
         "......aAAAAAAA .....aaAAAAAA. .......aaAAa.. .........aa...")

_PEOPLE = {
    "knight": Person((p.BARK, 5), (p.BLUE, 4), (p.IRON, 6), (p.RED, 5), _HELMET, (p.SLATE, 6)),
    "ranger": Person((p.ORANGE, 4), (p.GRASS, 3), (p.WOOD, 3), (p.GOLD, 5), patterns.CAP, (p.LEAF, 5),
                     whiskers=patterns.PLAITS, skin=3),
    "witch": Person((p.WHITE, 5), (p.VIOLET, 4), (p.VIOLET, 3), (p.GOLD, 5), _POINTED, (p.VIOLET, 4),
                    skirt=True),
    "raider": Person((p.IRON, 3), (p.BEAM, 5), (p.IRON, 4), (p.RED, 3), _HOOD, (p.IRON, 5), whiskers=_MASK),
    "poacher": Person((p.BARK, 3), (p.CLAY, 3), (p.BEAM, 4), (p.IRON, 5), _HOOD, (p.RED, 3), whiskers=_MASK),
    "chief": Person((p.AMBER, 4), (p.RED, 3), (p.IRON, 3), (p.WHITE, 4), _HORNED, (p.IRON, 6),
                    whiskers=patterns.BEARD, skin=4),
}


def _slime(squash: float, lift: int = 0) -> Canvas:
    canvas = Canvas(22, 32)
    across, down = 8 + squash, 10 - squash
    foot = 30 - lift
    body = canvas.oval(11, foot - 2, across, down) & (canvas.y <= foot)
    shine = np.hypot(canvas.x - 13, canvas.y - foot + down)
    canvas.fill(body, p.TEAL, np.clip(7.6 - shine / 3.2, 3, 7))
    inks: Inks = {"e": (p.IRON, 0), "W": (p.WHITE, 8)}
    canvas.stamp("We...We ee...ee ....... ..eee..", 7, foot - round(down * 0.6), inks)
    return canvas.stamp("WW .W", 13, foot - round(down), inks).outlined()


def _chest(is_open: bool) -> Canvas:
    canvas = Canvas(22, 22)
    canvas.raised(canvas.area(2, 12, 18, 9), p.WOOD, 3.4 + (canvas.y % 3 == 0))
    if is_open:
        canvas.raised(canvas.area(2, 2, 18, 7), p.BEAM, 3)
        canvas.rect(3, 9, 16, 3, p.IRON, 0)
    else:
        canvas.raised(canvas.oval(11, 12, 9.4, 7) & (canvas.y < 12), p.WOOD, 7 - canvas.y / 4)
    solid = canvas.pixels[..., 3] > 0
    canvas.fill(solid & (np.isin(canvas.x, (4, 5, 16, 17)) | (canvas.y == 12)), p.GOLD, 3.0 + canvas.x % 2)
    canvas.raised(canvas.area(9, 12, 4, 4), p.GOLD, 6)
    return canvas.outlined()


def sheets() -> dict[str, Clips]:
    slime = {"idle_down": [(_slime(0), 380), (_slime(1), 380)],
             "walk_down": [(_slime(2), 90), (_slime(-1, 3), 90), (_slime(-1, 5), 90), (_slime(0, 2), 90)]}
    return {name: person_clips(person) for name, person in _PEOPLE.items()} | {
        "slime": slime, "chest": {"shut": [(_chest(False), 1000)], "open": [(_chest(True), 1000)]}}
