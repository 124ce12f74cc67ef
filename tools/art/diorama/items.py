"""What the hero takes or lights."""

import numpy as np

from .. import palette as p
from .canvas import Canvas, Inks
from .sheets import Clips

_APPLE = """
.....b.GG.
....b.GGg.
.mmmbdmm..
mmmmmmllm.
dmmmmmlWmm
dmmmmmmlmm
dmmmmmmmmm
ddmmmmmmm.
.ddmmmmmd.
..ddd.dd..
"""
_KEY = """
..mlll..
.mm..ll.
.m....l.
.dm..ml.
..dmml..
...dl...
...dl...
...dlml.
...dl...
...dlml.
...dmdm.
"""
_LANTERN = """
......ii......
.....i..i.....
......ii......
.....iIIJ.....
...iiIIIIJJ...
..iiIIIIIIJJ..
.iiiiiiiIIIIJ.
..iaaaiiaaaI..
..iabbbbbbaI..
..iabbccbbaI..
..iabccccbaI..
..iabccccbaI..
...iabccbaI...
...iaabbaaI...
...iiiiIIII...
....GGGGGG....
.....iIIJ.....
"""
_POST_FOOT = "..iIJ... .GGGGGG. ..iIIJ.. ..iIIJ.. ..iIIJ.. .iiIIIJ. .iiIIIJ. iiiIIIJJ"


def _floating(pattern: str, material: p.Material) -> Clips:
    inks: Inks = {"d": (material, 2), "m": (material, 4), "l": (material, 6), "W": (p.WHITE, 8),
                  "b": (p.BARK, 4), "G": (p.LIME, 6), "g": (p.LIME, 4)}
    frames = []
    for rise, glint in zip((0, 1, 2, 3, 2, 1), ("", "... .W.", ".W. WWW .W.", "... .W.", "", "")):
        frame = Canvas(16, 19).stamp(pattern, 3, 6 - rise, inks).outlined()
        frames.append((frame.stamp(glint, 12, 2, inks), 140))
    return {"idle": frames}


def apple_clips() -> Clips:
    return _floating(_APPLE, p.RED)


def key_clips() -> Clips:
    return _floating(_KEY, p.GOLD)


def _lantern_inks(flame: int | None) -> Inks:
    glass = [(p.SLATE, step) for step in (3, 4, 5)] if flame is None else [
        (p.LAMPLIGHT, step + flame) for step in (3, 5, 7)]
    return {"i": (p.IRON, 2), "I": (p.IRON, 4), "J": (p.IRON, 6), "G": (p.GOLD, 4), **dict(zip("abc", glass))}


def lantern_clips() -> Clips:
    def lantern(flame: int | None) -> Canvas:
        inks = _lantern_inks(flame)
        canvas = Canvas(16, 46).stamp("iJ " * 22, 7, 17, inks).stamp("iIIIIIIJ", 4, 21, inks)
        return canvas.stamp(_POST_FOOT, 4, 37, inks).stamp(_LANTERN, 1, 1, inks).outlined()

    return {"off": [(lantern(None), 1000)], "on": [(lantern(0), 170), (lantern(1), 130)]}


def bell_clips() -> Clips:
    """A bell in a timber frame, under a lantern."""
    def bell(swing: float | None) -> Canvas:
        canvas = Canvas(38, 56)
        for x in (3, 31):
            canvas.rect(x, 20, 4, 33, p.WOOD, 3.0 + canvas.x - x)
            canvas.raised(canvas.area(x - 1, 50, 6, 5), p.COBBLE, 5)
        canvas.raised(canvas.area(1, 18, 36, 4), p.WOOD, 4)
        angle, x0, y0 = swing or 0, canvas.x - 18.5, canvas.y - 22
        across, down = x0 * np.cos(angle) - y0 * np.sin(angle), x0 * np.sin(angle) + y0 * np.cos(angle)
        girth = np.interp(down, (0, 2, 3, 5, 12, 16), (1, 1, 3.5, 5.5, 6.5, 9.5))
        canvas.fill(np.hypot(across + angle * 6, down - 18) < 2, p.IRON, 4)
        canvas.fill((np.abs(across) < girth) & (down >= 0) & (down < 17), p.GOLD,
                    6.6 - 3.2 * np.abs(across / girth - 0.35) - 1.6 * (np.abs(down - 13.5) < 0.6))
        return canvas.stamp(_LANTERN, 12, 1, _lantern_inks(None if swing is None else 1)).outlined()

    left, middle, right = bell(-0.32), bell(0), bell(0.32)
    return {"off": [(bell(None), 1000)], "on": [(left, 220), (middle, 110), (right, 220), (middle, 110)]}
