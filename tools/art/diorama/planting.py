"""Where the trees and flowers grow."""

from collections.abc import Sequence

import numpy as np

from ..noise import seeded
from .ground import is_paved
from .level import Level
from .town import on_ground

_TREES = (("cherry", 6.2, 12.9), ("orchard", 7.6, 16.4), ("orchard", 11.4, 16), ("orchard", 13.6, 23.2),
          ("amber", 6.4, 27.6), ("cherry", 14.8, 27.2))
_FAR_TREES = (("lime", 19.6, 12.4), ("orchard", 15, 12.6), ("amber", 21, 16.5), ("fir", 20.4, 22),
              ("oak", 23.5, 21.5), ("lime", -18.5, 20), ("oak", -23, 20.5), ("orchard", -15, 19),
              ("cherry", -28, 20), ("lime", 32, 9), ("fir", 31, 16), ("oak", 33, 23), ("fir", 7, 31),
              ("fir", 14, 31.5), ("oak", 16.5, 32.5), ("lime", 30, 28), ("orchard", -17.9, 11.4))
_FLOWERS = ("daisies", "poppies", "lavender", "daisies", "reeds")
_BUSHES = ("bush", "roses", "broom")


def _row(level: Level, names: Sequence[str], start: tuple[float, float], end: tuple[float, float],
         gap: float, scale: float = 1, **more: object) -> None:
    rng = seeded("row", start, end)
    for x, y in np.linspace(start, end, round(float(np.hypot(*np.subtract(end, start))) / gap) + 1):
        spot = on_ground(x + rng.uniform(-0.25, 0.25) * gap, y + rng.uniform(-0.1, 0.1) * gap)
        level.plant(str(rng.choice(names)), spot, scale * rng.uniform(0.9, 1.1), **more)


def _meadows(level: Level) -> None:
    rng = seeded("meadows")
    for west, south, east, north, count in ((6, 4.8, 21, 13.5, 34), (5.6, 14.8, 21, 23.6, 44),
                                            (5.6, 24.8, 18, 30, 16), (-16, 19, 1, 21.8, 14)):
        for x, y in rng.uniform((west, south), (east, north), (count, 2)):
            if not is_paved(x, y) and abs(y - 9) > 1.3:
                name = str(rng.choice(("grass",) * 4 + (_FLOWERS if y > 11 else ("daisies",))))
                level.plant(name, on_ground(x, y), castsShadows=False)


def plant(level: Level) -> None:
    for name, x, y in _TREES:
        level.plant(name, on_ground(x, y))
        level.block(on_ground(x, y), (0.4, 0.4, 2))
    for name, x, y in _FAR_TREES:
        level.plant(name, on_ground(x, y))
    for y, gap in ((34.8, 4.6), (37.4, 3.6), (41.8, 3.6)):
        _row(level, ("oak", "fir", "lime", "fir", "oak", "amber"), (-36, y), (36, y), gap, 1.25,
             castsShadows=False)
    for start, end in (((8, 13.6), (21, 13.6)), ((13.4, 5.1), (24, 5.1)), ((18.8, 6.4), (18.8, 11.4)),
                       ((19.4, 15), (19.4, 23.4)), ((16.4, 25), (16.4, 29)), ((5.9, 29.4), (8.2, 29.4)),
                       ((13, 29.4), (16, 29.4)), ((-17.5, 4.8), (-17.5, 12.4)), ((-17.6, 22), (-17.6, 25.6))):
        _row(level, _BUSHES, start, end, 1.5)
    for start, end in (((5.6, 4.8), (5.6, 7.4)), ((5.6, 10.6), (5.6, 12.4)), ((6, 14.7), (18.6, 14.7)),
                       ((5.8, 24.7), (8.2, 24.7)), ((12.9, 24.7), (15.6, 24.7)), ((-10.4, 21.6), (1, 21.6))):
        _row(level, _FLOWERS, start, end, 0.8, castsShadows=False)
    _row(level, ("sunflowers",), (14.4, 11.5), (18, 11.5), 0.8)
    _row(level, ("sunflowers",), (-6, 21), (-3.6, 21), 0.8)
    for x, y in ((14.8, 6), (17.4, 7.8), (13.6, 12.6)):
        level.plant("hay", on_ground(x, y), 0.85)
    for i, (x, y) in enumerate(((-10.5, 12.7), (-5.4, 12.8), (-3.6, 12.8), (-1.9, 12.7), (1.2, 12.6),
                                (-13.6, 12.7), (-0.9, 9.2), (2.4, 8.6), (-6.8, 3.5), (-2.2, 3.5),
                                (-12.6, 25.7),
                                (-7.2, 25.7), (1.4, 25.7), (8.4, 27.6), (12.6, 27.6), (8.1, 22.6))):
        level.plant(("geranium", "violets")[i % 2], on_ground(x, y))
    _meadows(level)
