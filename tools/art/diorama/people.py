"""The hero and the townsfolk, put together from patterns and dressed from the palette."""

from dataclasses import dataclass

from .. import palette as p
from . import patterns
from .canvas import Canvas, Inks
from .patterns import Facings
from .sheets import Clips

Dye = tuple[p.Material, int]

_DOWN, _UP, _RIGHT = range(3)
_STRIDE = ((2, 1), (1, 0), (-1, -1), (-2, 1), (-1, 0), (1, -1))
"""For each frame of the walk, how far the near leg leads, and how far the body sinks."""


@dataclass(frozen=True)
class Person:
    hair: Dye
    top: Dye
    legs: Dye
    scarf: Dye
    hat: Facings | str = ""
    felt: Dye = (p.RED, 4)
    body: Facings = patterns.TUNIC
    whiskers: Facings | str = ""
    skirt: bool = False
    skin: int = 5

    def inks(self) -> Inks:
        inks = {"e": (p.IRON, 0), "r": (p.BLOSSOM, 5), "m": (p.SKIN, 1), "b": (p.BEAM, 2), "g": (p.GOLD, 6),
                "W": (p.WHITE, 6), "v": (p.WHITE, 3), "K": (p.WOOD, 5), "k": (p.WOOD, 3)}
        for letters, (material, step) in (("hHI", self.hair), ("tTU", self.top), ("pPQ", self.legs),
                                          ("aA", self.scarf), ("cCD", self.felt), ("oB", (p.BEAM, 5)),
                                          ("sS", (p.SKIN, self.skin))):
            inks |= {letter: (material, step + shift) for letter, shift in zip(letters, (-2, 0, 1))}
        return inks


PEOPLE = {
    "hero": Person((p.BARK, 5), (p.BLUE, 4), (p.IRON, 6), (p.GOLD, 5), patterns.CAP),
    "baker": Person((p.AMBER, 3), (p.ORANGE, 5), (p.BEAM, 5), (p.RED, 4), patterns.TOQUE,
                    body=patterns.APRON, whiskers=patterns.BEARD),
    "farmer": Person((p.AMBER, 4), (p.GRASS, 4), (p.WOOD, 4), (p.RED, 4), patterns.BRIMMED, (p.THATCH, 6),
                     whiskers=patterns.PLAITS),
    "captain": Person((p.WHITE, 5), (p.SLATE, 3), (p.IRON, 4), (p.WHITE, 6), patterns.PEAKED, (p.BLUE, 2),
                      whiskers=patterns.BEARD, skin=4),
    "grocer": Person((p.IRON, 3), (p.TEAL, 5), (p.RED, 3), (p.GOLD, 5), patterns.BUN, body=patterns.APRON,
                     skirt=True, skin=2),
    "granny": Person((p.WHITE, 4), (p.VIOLET, 4), (p.VIOLET, 3), (p.BLOSSOM, 6), patterns.BUN, skirt=True),
    "girl": Person((p.GOLD, 5), (p.BLOSSOM, 4), (p.BLOSSOM, 5), (p.WHITE, 6), patterns.BOW,
                   body=patterns.APRON, whiskers=patterns.PLAITS, skirt=True),
    "keeper": Person((p.IRON, 4), (p.RED, 3), (p.SLATE, 3), (p.GOLD, 5), patterns.BRIMMED, (p.TEAL, 3),
                     skin=3),
}


def _facing(part: Facings | str, way: int) -> str:
    return part if isinstance(part, str) else part[way]


def _legs(canvas: Canvas, way: int, lead: int, sink: int, inks: Inks) -> None:
    if way == _RIGHT:
        for reach, leg, boot in ((-lead, "ppp", "ooo oooo"), (lead, "pPP", "oBB oBBB")):
            lift = int(sink < 0 and reach > 0)
            for row in range(4):
                canvas.stamp(leg, 9 + round(reach * row / 2.5), 25 + row - lift, inks)
            canvas.stamp(boot, 9 + round(reach * 1.6), 29 - lift, inks)
    else:
        for x, reach in ((7, lead), (12, -lead)):
            canvas.stamp("pPP pPP pPP pPP oBB oBB oBB", x, 24 - max(0, -reach), inks)


def _arms(canvas: Canvas, way: int, lead: int, top: int, inks: Inks) -> None:
    if way == _RIGHT:
        for row, letters in enumerate(("tUU", "tUU", "tTU", "vWW", "sSS", "ss")):
            canvas.stamp(letters, 9 - round(lead * row / 3.5), top + 2 + row, inks)
    else:
        for x, reach, shoulder, sleeve in ((4, -lead, ".t", "tT "), (16, lead, "U.", "TU ")):
            canvas.stamp(f"{shoulder} {sleeve * (2 + round(reach * 0.6))} vW sS sS", x, top + 1, inks)


def _frame(person: Person, way: int, lead: int = 0, sink: int = 0, blinks: bool = False) -> Canvas:
    canvas, inks = Canvas(22, 32), person.inks()
    head, top = 5 + max(sink, -1), 17 + max(sink, -1)
    _legs(canvas, way, lead, sink, inks)
    if person.skirt:
        canvas.stamp(patterns.SKIRT, 5 + (abs(lead) == 2) * lead // 2, top + 6, inks)
    canvas.stamp(person.body[way], 6, top, inks)
    _arms(canvas, way, lead, top, inks)
    face = patterns.HEAD[way]
    canvas.stamp(face.replace("e", "S", face.count("e") // 2) if blinks else face, 4, head, inks)
    canvas.stamp(_facing(person.whiskers, way), 4, head + 9, inks)
    return canvas.stamp(_facing(person.hat, way), 3, head - 3, inks).outlined()


def person_clips(person: Person) -> Clips:
    clips = {}
    for way, name in ((_DOWN, "down"), (_UP, "up"), (_RIGHT, "right")):
        still, low = _frame(person, way), _frame(person, way, sink=1)
        clips[f"idle_{name}"] = [(still, 700), (low, 500), (still, 600),
                                 (_frame(person, way, sink=1, blinks=True), 140), (low, 360)]
        clips[f"walk_{name}"] = [(_frame(person, way, lead, sink), 95) for lead, sink in _STRIDE]
    return clips
