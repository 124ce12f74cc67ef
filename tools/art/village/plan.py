"""Where things are. Places are (column, row) from the square; in the world, x is the column and y is -row."""

import itertools
from collections.abc import Mapping, Sequence

from ..tiled import Cell

Point = tuple[float, float]
Area = tuple[int, int, int, int]
"""The first and the last column, then the first and the last row."""
Entry = dict[str, object]

UNSEEN = "#00000000"
"""This is the colour of what is only there to be solid."""
SIZE, MIDDLE = 82, 36
"""The woods are deep enough to fill a 1280x720 view from anywhere in the clearing."""
DEPTH = 1.25
"""Of the hollow."""
BRINK = (-1, 16), (1, 12), (2, 9), (6, 7), (12, 8), (17, 7), (20, 5)
"""From each of these columns on, the hollow starts at this row."""
STAIRS = (3, 9), (14, 8)
"""The first cell of each flight, which is two cells wide and long and leads down the rows."""

CLEARING = ((-2, -2, 10), (-8, 4, 6.5), (-5, 10, 6.5), (2, -7, 6), (5, 3, 7), (14, 1, 6.5), (16, -5, 6.5),
            (6, 14, 6.5), (13, 13, 7), (11, 17, 6))
"""Discs: a column, a row and a radius."""
STREAM = (8, -40), (11, -22), (12, -16), (10, -11), (8.4, -6), (8, -2), (8, 1), (8.8, 3.5), (8, 6), (8, 9)
POOLS = (8.3, 9.6, 2.7), (7.6, 3.2, 1.9), (10.5, -12, 2.6)
DUCKS = (8.4, 3.8), (9.6, -9.2)
BRIDGE: Area = 5, 10, -1, 0
PATHS: Sequence[Sequence[Point]] = (
    ((3, 0), (13, 0), (15, 2), (15, 7)), ((13, 0), (15.5, -0.5)), ((15, 3), (17.5, 2.5)),
    ((-2, 2), (-5, 4), (-8, 4.6)), ((-5, 4), (-6, 7), (-7, 9.5)), ((1, 3), (3.5, 5), (4, 8)),
    ((-1, 3), (-1.5, 5)), ((-4, 0), (-6, 2), (-8, 1.8)), ((-2, -3), (-6.5, -4.2)),
    ((3, -2), (4.5, -6), (5, -10)), ((4, 11), (4.6, 14), (8, 16)), ((15, 10), (15, 13)))
FARM: Area = -4, 1, 5, 9
GATE = -2, 5
WHEAT: Area = -8, -2, 11, 14
HOUSE: Area = -2, 2, -10, -7
GARDEN: Area = 12, 18, -8, -2
STATUE = 15.5, -5.5
WINDMILL = -9, 9
COTTAGES = ("inn", -8, -8), ("thatched-cottage", -9, -3), ("stone-cottage", -12, 3), ("stone-cottage", 4, -13)
"""With the first column and row of each."""
STALLS = (4, -4), (-5, -1)
CART = -6, 6
TENT = 17, 1
GARLANDS = (-3.6, -3.0), (14.5, 4.0)
GARLAND_LENGTH = 5.0

START = 2, 3
TORCHES = (-3, 2), (1, -4), (4, 1), (-7, 7), (11, 1), (16, 6), (5, 12), (12, 16)
GLOW_CAPS = (2, 14), (7, 18), (17, 13), (11, 9), (17, 4)
BRAZIER = 15, -4
FOLK = {"elder": (0, 0), "baker": (4, -3), "farmer": (-4, 3), "child": (14, 1)}
HENS = (0, 4), (-3, 4), (-6, 3), (-3, 6)

PLACED: Mapping[str, Sequence[Cell]] = {
    "well": [(-1, -1)],
    "bench": [(-3, -6), (12, 5)],
    "barrel": [(3, -8), (-4, -7), (-9, 6), (-3, -8), (5, -5)],
    "crates": [(-4, -8), (-6, -2)],
    "crate": [(-3, -9), (19, 1)],
    "sacks": [(-8, 8), (3, -4), (-6, 0)],
    "woodpile": [(3, -9), (-10, 2), (18, 0)],
    "haystack": [(-6, 9), (-1, 11), (0, 10)],
    "scarecrow": [(-5, 12)],
    "beehive": [(-10, 0), (-11, 1), (3, 7)],
    "signpost": [(2, 6)],
    "stump": [(18, 5), (3, 16)],
    "planter-red": [(-2, -6), (-8, -5)],
    "planter-gold": [(2, -6), (-9, 3)],
    "boulder": [(6, 6), (9, 6), (6, 7), (17, 9), (2, 9)],
    "rock": [(10, 7), (5, 9), (11, 11), (10, 4)],
    "bush-rose": [(4, 3), (13, -7), (17, -7), (-3, -7), (-3, -10), (10, -3)],
    "bush-berry": [(3, -10), (3, -11), (-6, -4), (11, 6)],
    "bush": [(c, -11) for c in range(-3, 3)],
    "column": [(13, -5), (17, -5)],
    "menhir": [(9, 16), (10, 14), (13, 13)],
    "menhir-low": [(11, 19), (15, 16), (14, 19)],
    "fungi-tall": [(1, 13), (17, 11), (12, 8), (4, 17)],
    "cherry": [(6, -7), (11, -6)],
    "maple": [(-10, -6), (20, -7), (-12, 0), (14, -11)],
    "apple": [(-11, 12), (20, 1), (-10, 15)],
    "birch": [(-4, -11), (18, 8), (0, 17)],
}


def cells(area: Area) -> set[Cell]:
    return set(itertools.product(range(area[0], area[1] + 1), range(area[2], area[3] + 1)))


def is_low(column: float, row: float) -> bool:
    return any(column >= first and row >= brink for first, brink in BRINK)


def spot(column: float, row: float, up: float = 0.0) -> list[float]:
    """The world position `up` above the ground."""
    return [round(column, 3), round(-row, 3), round(up - DEPTH * is_low(column, row), 3)]


def middle(cell: Cell, up: float = 0.0) -> list[float]:
    return spot(cell[0] + 0.5, cell[1] + 0.5, up)
