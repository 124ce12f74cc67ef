"""The hamlet's layout. Places are (column, row) from the middle of the map."""

import itertools
from collections.abc import Mapping, Sequence

import numpy as np

from .camera import TILE_HEIGHT, TILE_WIDTH
from .catalogue import COTTAGES, FENCE_ARMS
from .ground import Corners, Terrain
from .noise import seeded, value_noise
from .tiled import Cell, Layer
from .vectors import Array

SIZE = 44
"""The smallest even size whose diamond covers a 1280x720 view."""
MIDDLE = SIZE // 2
START = 1.5, 0.5
HOUSES = {"inn": (-4, -8), "thatched-cottage": (-8, -3), "stone-cottage": (-10, 4)}
"""The first column and row of each footprint."""

_PATHS: Sequence[Sequence[tuple[float, float]]] = (
    ((0, 1.5), (11, 1.5), (14, 3), (17, 2.5), (23, 4)),
    ((-1, 1), (-4.5, 2.5), (-5.4, 6), (-5.2, 11), (-7, 15), (-6, 23)),
    ((0.5, 2), (0.5, 5)),
    ((-4, 2.4), (-7, 1.8)),
    ((1, -2), (2.5, -6), (1.6, -11), (3, -16), (2, -23)),
)
_STREAM = (10, -23), (8.5, -15), (9.5, -10), (8.5, -5), (7, -1), (7, 4), (8.5, 8), (7.5, 13), (9, 23)
_GARDEN = -3, 5, 3, 10
_GATE = 0, 5
_BRIDGE = range(5, 10)
"""The columns of the deck's corners."""

PLACED: Mapping[str, Sequence[Cell]] = {
    "well": [(-1, -1)],
    "lamp": [(3, -1), (-4, 3), (10, 3)],
    "bench": [(0, -4)],
    "barrel": [(0, -6), (-5, -6), (-8, 7)],
    "crates": [(0, -7)],
    "crate": [(-5, -5)],
    "woodpile": [(-10, 7)],
    "haystack": [(-2, 12), (0, 13)],
    "signpost": [(10, -1)],
    "stump": [(-9, 9), (13, 6)],
    "boulder": [(5, -10), (5, 11)],
    "rock": [(5, 5), (10, 7), (4, -5)],
    "bush-rose": [(-9, 1), (4, 4), (-5, -4)],
    "bush-berry": [(0, -8), (-11, 7)],
    "wall-low": [(12, -1), (13, -1), (15, -1), (14, -2)],
    "wall": [(14, -1)],
    "cherry": [(4, -7)],
    "maple": [(-8, -7), (13, -10), (-9, 12)],
    "apple": [(3, 14), (11, 9)],
    "birch": [(-1, -11), (-12, 1)],
}
_WOOD = {"oak": 4, "ash": 4, "birch": 1.6, "maple": 0.5}
_PINEWOOD = {"pine": 5, "fir": 4, "birch": 0.6}
_SCRUB = {"bush": 5, "bush-lime": 3, "bush-berry": 1, "rock": 1, "boulder": 0.5, "stump": 0.5}
_FLOWERS = "violets", "daisies", "buttercups", "poppies"


def _distance(point: Array, line: Sequence[tuple[float, float]]) -> float:
    starts, steps = np.array(line[:-1]), np.diff(line, axis=0)
    t = np.clip(((point - starts) * steps).sum(axis=1) / (steps ** 2).sum(axis=1), 0, 1)
    return float(np.linalg.norm(point - starts - steps * t[:, None], axis=1).min())


def _wildness(point: Array) -> float:
    """Below 1 in the clearing. It reaches further towards the viewer, where trees would hide it."""
    x, y = (point[0] - point[1]) * TILE_WIDTH / 2, (point[0] + point[1]) * TILE_HEIGHT / 2
    reach = (abs(x / (590 + max(y, 0) * 0.3)) ** 2.4 + abs(y / (440 if y > 0 else 235)) ** 2.4) ** (1 / 2.4)
    return float(reach + 0.07 * value_noise(point / 3, "wood"))


def _terrain(column: int, row: int) -> Terrain:
    """At a corner of the grid."""
    point = np.array([column, row], float)
    if column in _BRIDGE and row in (1, 2):
        return Terrain.DECK
    depth = max(1.35 - _distance(point, _STREAM), 3.2 - float(np.hypot(column - 9, (row + 6) * 0.85)))
    if depth > 0:
        return Terrain.DEEP if depth > 1.15 else Terrain.WATER
    if np.hypot(column + 0.5, row + 0.7) < 3.3 or (column in (-3, -2, -1) and row in (-5, -4)):
        return Terrain.COBBLES
    left, top, right, bottom = _GARDEN
    if left < column <= right and top < row <= bottom:
        return Terrain.SOIL
    road = min(_distance(point, path) for path in _PATHS)
    if road < 0.85:
        return Terrain.DIRT
    shaded = _wildness(point) + 0.55 * value_noise(point / 2.5, "moss") > 0.92
    return Terrain.MOSS if shaded and depth < -1.3 and road > 2.1 else Terrain.GRASS


class _Layout:
    def __init__(self) -> None:
        self.rng = seeded("hamlet")
        span = range(-MIDDLE, MIDDLE + 1)
        grid = {corner: _terrain(*corner) for corner in itertools.product(span, span)}
        self.corners: dict[Cell, Corners] = {
            (c, r): (grid[c, r], grid[c + 1, r], grid[c, r + 1], grid[c + 1, r + 1])
            for c, r in itertools.product(span[:-1], span[:-1])}
        self.things = {cell: name for name, cells in PLACED.items() for cell in cells}
        self.trees = {cell for name in ("cherry", "maple", "apple", "birch") for cell in PLACED[name]}
        self.details: dict[Cell, str] = {}
        self.built = {(column + i, row + j) for name, (column, row) in HOUSES.items()
                      for i in range(COTTAGES[name].size[0]) for j in range(COTTAGES[name].size[1])}

    def choose(self, weights: Mapping[str, float]) -> str:
        return str(self.rng.choice(list(weights), p=np.array(list(weights.values())) / sum(weights.values())))

    def count(self, cell: Cell, *terrains: Terrain) -> int:
        return sum(corner in terrains for corner in self.corners[cell])

    def free(self) -> list[Cell]:
        """The empty cells, shuffled."""
        taken = {*self.things, *self.details, *self.built}
        cells = [cell for cell in self.corners if cell not in taken]
        return [cells[i] for i in self.rng.permutation(len(cells))]

    def fence(self, kind: str, cells: set[Cell]) -> None:
        for c, r in sorted(cells):
            arms = "".join(arm for arm, (x, y) in FENCE_ARMS.items() if (c + x, r - y) in cells)
            self.things[c, r] = f"{kind}-{arms}"

    def build(self) -> None:
        left, top, right, bottom = _GARDEN
        plot = set(itertools.product(range(left, right + 1), range(top, bottom + 1)))
        self.built |= plot
        self.fence("fence", {(c, r) for c, r in plot if c in (left, right) or r in (top, bottom)} - {_GATE})
        for column in range(left + 1, right):
            if column != _GATE[0]:
                self.things[column, top + 1] = "sunflowers"
                self.details[column, top + 2] = "cabbages"
            self.details[column, top + 3] = "pumpkin" if column % 2 else "cabbages"
            self.details[column, top + 4] = "cabbages" if column % 2 else "pumpkin"
        self.fence("rail", {(column, row) for column in _BRIDGE[:-1] for row in (0, 2)})

    def plant_wood(self) -> None:
        for cell in self.free():
            if self.count(cell, Terrain.GRASS, Terrain.MOSS) < 4:
                continue
            point = np.add(cell, 0.5)
            wildness = _wildness(point)
            crowded = any((cell[0] + i, cell[1] + j) in self.trees or (cell[0] + i, cell[1] + j) in self.built
                          for i in (-1, 0, 1) for j in (-1, 0, 1))
            if wildness > 1 and not crowded:
                self.things[cell] = self.choose(_PINEWOOD if value_noise(point / 5, "pines") > 0 else _WOOD)
                self.trees.add(cell)
            elif wildness > 0.8 and self.rng.random() < 0.13:
                self.things[cell] = self.choose(_SCRUB)

    def scatter(self) -> None:
        for cell in self.free():
            point, luck = np.add(cell, 0.5), self.rng.random()
            wet = self.count(cell, Terrain.WATER, Terrain.DEEP)
            green = self.count(cell, Terrain.GRASS, Terrain.MOSS)
            if wet == 4 and luck < 0.28:
                self.details[cell] = self.choose({"lily-pads": 3, "lilies": 2})
            elif wet and green and wet + green == 4 and luck < 0.3:
                self.details[cell] = "reeds" if wet > 1 else self.choose({"pebbles": 1, "tufts": 1})
            elif green == 4 and luck < 0.6 and value_noise(point / 2.2, "meadow") > 0.25:
                kind = int((value_noise(point / 3.5, "flowers") + 1) * 4)
                self.details[cell] = _FLOWERS[kind % len(_FLOWERS)]
            elif green == 4 and luck < 0.36:
                self.details[cell] = self.choose({"tuft": 6, "tufts": 5, "pebbles": 0.8,
                                                  "toadstools": 1.0 * (_wildness(point) > 0.85)})

    def ground(self) -> dict[Cell, tuple[Corners, int]]:
        return {cell: (corners, int(self.rng.integers({1: 6, 2: 2}.get(len(set(corners)), 1))))
                for cell, corners in self.corners.items()}

    def shade(self) -> Layer:
        """Shadows fall towards higher columns and lower rows; none may leave the map."""
        return {(c, r): ("shade", self.things[c, r]) for c, r in sorted(self.trees)
                if -MIDDLE < c < MIDDLE - 3 and -MIDDLE + 3 < r < MIDDLE - 1}


def lay_out() -> tuple[dict[str, Layer], set[tuple[Corners, int]]]:
    """The map's layers from the bottom up, and the ground tiles that they need."""
    layout = _Layout()
    layout.build()
    layout.plant_wood()
    layout.scatter()
    ground = layout.ground()
    layers: dict[str, Layer] = {"ground": ground, "shade": layout.shade(), "details": layout.details,
                                "things": layout.things}
    return ({name: {(c + MIDDLE, r + MIDDLE): key for (c, r), key in layer.items()}
             for name, layer in layers.items()}, set(ground.values()))
