"""Turns the plan into the tiles of each cell."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..catalogue import COTTAGES, FENCE_ARMS
from ..ground import Corners, Terrain
from ..noise import seeded, value_noise
from ..tiled import Cell
from ..vectors import Array
from . import plan
from .plan import cells, is_low

_SPAN = np.arange(plan.SIZE + 1) - plan.MIDDLE
_GRID = np.stack(np.meshgrid(_SPAN, _SPAN, indexing="ij"), axis=-1).astype(float)
_WET, _GREEN = (Terrain.WATER, Terrain.DEEP), (Terrain.GRASS, Terrain.MOSS)

_WOOD = {"oak": 4, "ash": 4, "birch": 1.4, "maple": 1.0}
_PINEWOOD = {"pine": 5, "fir": 4, "birch": 0.4}
_HEDGE = {"bush": 6, "bush-lime": 2, "bush-berry": 1, "bush-rose": 0.5, "boulder": 0.7, "thicket": 5}
_FLOWERS = "violets", "lupins", "daisies", "buttercups", "foxgloves", "poppies"
_MEADOW = {"tuft": 3, "tufts": 5, "grass": 4, "clover": 3, "pebbles": 0.6}
_FLOOR = {"fern": 6, "fern-lime": 2, "grass": 3, "toadstools": 0.7}
_HOLLOW = {"fern": 4, "grass": 3, "tufts": 3, "fungi": 1, "violets": 1.5, "lupins": 1, "clover": 2}
_LITTER = {"cherry": "petals", "maple": "leaves", "apple": "clover", "birch": "leaves"}


def _distance(line: Sequence[plan.Point]) -> Array:
    starts, steps = np.array(line[:-1]), np.diff(line, axis=0)
    offsets = _GRID[:, :, None] - starts
    t = np.clip((offsets * steps).sum(axis=-1) / (steps ** 2).sum(axis=1), 0, 1)
    return np.asarray(np.linalg.norm(offsets - steps * t[..., None], axis=-1).min(axis=-1))


def _outside(points: Array, column: float, row: float, radius: float) -> Array:
    return np.asarray(np.linalg.norm(points - (column, row), axis=-1) - radius)


def _by_cell(field: Array) -> dict[Cell, float]:
    return {(int(c), int(r)): float(value) for (c, r), value in zip(_GRID.reshape(-1, 2), field.ravel())}


_WILDNESS = np.min([_outside(_GRID + 0.5, *disc) for disc in plan.CLEARING], axis=0)
"""How far each cell is outside the clearing."""


def _terrain() -> dict[Cell, Terrain]:
    """At each corner of the grid."""
    water = np.min([_distance(plan.STREAM) - 1.35, *(_outside(_GRID, *pool) for pool in plan.POOLS)], axis=0)
    road = np.min([_distance(path) for path in plan.PATHS], axis=0)
    column, row = _GRID[..., 0], _GRID[..., 1]
    left, right, top, bottom = plan.FARM
    shaded = _WILDNESS + 3.5 * value_noise(_GRID / 2.5, "moss") + 2.5 * np.vectorize(is_low)(column, row) > -2
    kinds = (
        (water < -1.15, Terrain.DEEP), (water < 0, Terrain.WATER),
        (_outside(_GRID, -0.3, -0.8, 4.1) < 0, Terrain.COBBLES),
        (_distance(((0.5, -6), (0.5, -3), (1, 0), (12, 0))) < 1.05, Terrain.COBBLES),
        (_outside(_GRID, plan.STATUE[0], plan.STATUE[1] + 0.7, 1.9) < 0, Terrain.COBBLES),
        ((column > left) & (column <= right) & (row > top) & (row <= bottom), Terrain.SOIL),
        (road < 0.8, Terrain.DIRT), (shaded & (water > 1.3) & (road > 1.9), Terrain.MOSS))
    field = np.select([where for where, _ in kinds], [int(kind) for _, kind in kinds], Terrain.GRASS)
    return {corner: Terrain(int(kind)) for corner, kind in _by_cell(field).items()}


def _around(cell: Cell, reach: int = 1) -> set[Cell]:
    return cells((cell[0] - reach, cell[0] + reach, cell[1] - reach, cell[1] + reach))


class Layout:
    def __init__(self) -> None:
        self.rng = seeded("village")
        self.wildness = _by_cell(_WILDNESS)
        self.gloom = _by_cell(_WILDNESS + 2.5 * value_noise(_GRID / 1.5, "gloom") * (_WILDNESS > 1))
        grid = _terrain()
        self.corners: dict[Cell, Corners] = {
            (c, r): (grid[c, r], grid[c + 1, r], grid[c, r + 1], grid[c + 1, r + 1])
            for c, r in self._seen()}
        self.things = {cell: name for name, places in plan.PLACED.items() for cell in places}
        self.trees = {cell for name in _LITTER for cell in plan.PLACED[name]}
        self.details: dict[Cell, str] = {}
        self.built = self._footprints()
        self._farm()
        self._plant_woods()
        self._scatter()
        self.ground = {cell: (corners, int(self.rng.integers(6 if len(set(corners)) == 1 else 1)))
                       for cell, corners in self.corners.items()}
        self.banks = {(c, r): ("bank", faces, int(self.rng.integers(4 if faces == "s" else 2)))
                      for c, r in self.corners if not is_low(c, r)
                      if (faces := "s" * is_low(c, r + 1) + "e" * is_low(c + 1, r))}
        self.barred = {cell for cell in self.corners if cell not in cells(plan.BRIDGE)
                       and (0 < self.wildness[cell] < 2 or self.wildness[cell] <= 0
                            and self._count(cell, _WET) > 1)}
        self.far_trees: dict[Cell, tuple[str, str]] = {}
        self._fill_out(grid)

    def _fill_out(self, grid: Mapping[Cell, Terrain]) -> None:
        """Adds the ground and the trees that only a camera which has turned can see."""
        pines = _by_cell(value_noise(_GRID / 5, "pines"))
        rest = [cell for cell in self.wildness if cell not in self.corners and max(cell) < _SPAN[-1]]
        for c, r in (rest[i] for i in self.rng.permutation(len(rest))):
            corners = self.corners[c, r] = grid[c, r], grid[c + 1, r], grid[c, r + 1], grid[c + 1, r + 1]
            self.ground[c, r] = corners, int(self.rng.integers(6 if len(set(corners)) == 1 else 1))
            if not is_low(c, r) and (faces := "s" * is_low(c, r + 1) + "e" * is_low(c + 1, r)):
                self.banks[c, r] = "bank", faces, 0
            if self._count((c, r), _GREEN) == 4 and not _around((c, r)) & self.trees:
                self.far_trees[c, r] = "far", self._choose(_PINEWOOD if pines[c, r] > 0.05 else _WOOD)
                self.trees.add((c, r))

    def _seen(self) -> list[Cell]:
        """The cells whose ground or tree can be in a view that is centred in the clearing."""
        across, down = _GRID[..., 0] - _GRID[..., 1], _GRID.sum(axis=-1)
        clear = _WILDNESS <= 0
        seen = ((np.abs(across[..., None] - across[clear]) < 24)
                & (np.abs(down[..., None] - down[clear] - 3) < 30)).any(axis=-1)
        return [cell for cell, shown in _by_cell(seen).items() if shown and max(cell) < _SPAN[-1]]

    def _footprints(self) -> set[Cell]:
        areas = [plan.HOUSE, (*plan.BRIDGE[:3], plan.BRIDGE[3] + 1),
                 *((c, c + 1, r, r + 1) for c, r in (*plan.STAIRS, plan.TENT)),
                 *((c, c + 1, r, r) for c, r in (*plan.STALLS, plan.CART)),
                 (plan.WINDMILL[0] - 1, plan.WINDMILL[0], plan.WINDMILL[1] - 1, plan.WINDMILL[1]),
                 *((c, c + COTTAGES[name].size[0] - 1, r, r + COTTAGES[name].size[1] - 1)
                   for name, c, r in plan.COTTAGES)]
        left, right, top, bottom = plan.GARDEN
        wall = cells(plan.GARDEN) - cells((left + 1, right - 1, top + 1, bottom - 1))
        return wall.union(plan.TORCHES, plan.GLOW_CAPS, *map(cells, areas))

    def _choose(self, weights: Mapping[str, float]) -> str:
        return str(self.rng.choice(list(weights), p=np.array(list(weights.values())) / sum(weights.values())))

    def _count(self, cell: Cell, terrains: Sequence[Terrain]) -> int:
        return sum(corner in terrains for corner in self.corners[cell])

    def _free(self) -> list[Cell]:
        """The empty cells, shuffled."""
        taken = {*self.things, *self.details, *self.built}
        free = [cell for cell in self.corners if cell not in taken]
        return [free[i] for i in self.rng.permutation(len(free))]

    def _farm(self) -> None:
        left, right, top, bottom = plan.FARM
        beds = cells((left + 1, right - 1, top + 1, bottom - 1))
        fence = cells(plan.FARM) - beds - {plan.GATE}
        for c, r in sorted(fence):
            self.things[c, r] = "fence-" + "".join(
                arm for arm, (x, y) in FENCE_ARMS.items() if (c + x, r - y) in fence)
        for c, r in sorted(beds):
            if r > top + 1:
                self.details[c, r] = "pumpkin" if (c + r) % 2 else "cabbages"
            elif c != plan.GATE[0]:
                self.things[c, r] = "sunflowers"
        for cell in sorted(cells(plan.WHEAT)):
            self.details[cell] = self._choose({"wheat": 1, "barley": 1})
        self.built |= cells(plan.FARM)

    def _plant_woods(self) -> None:
        """Only bushes grow where a tree would hide the clearing."""
        pines = _by_cell(value_noise(_GRID / 5, "pines"))
        for c, r in self._free():
            if self.wildness[c, r] <= 0 or self._count((c, r), _GREEN) < 4:
                continue
            hides = any(self.wildness.get((c - i, r - i), 1) < -0.7 for i in (1, 2, 3, 4))
            crowd = _around((c, r)) & self.trees
            room = not crowd or len(crowd) == 1 and all(i != c and j != r for i, j in crowd)
            if room and not hides and not _around((c, r)) & self.built:
                self.things[c, r] = self._choose(_PINEWOOD if pines[c, r] > 0.05 else _WOOD)
                self.trees.add((c, r))
            elif self.wildness[c, r] < 1.1 or self.rng.random() < (0.62 if hides else 0.1):
                self.things[c, r] = self._choose(_HEDGE)

    def _scatter(self) -> None:
        meadow, kinds = (_by_cell(value_noise(_GRID / size, ("bloom", size))) for size in (2.2, 3.5))
        litter = {cell: fallen for name, fallen in _LITTER.items() for tree in plan.PLACED[name]
                  for cell in _around(tree)}
        for cell in self._free():
            luck, wet, green = self.rng.random(), self._count(cell, _WET), self._count(cell, _GREEN)
            if wet == 4 and luck < 0.3:
                self.details[cell] = self._choose({"lily-pads": 3, "lilies": 2})
            elif wet and green and luck < 0.33:
                self.details[cell] = "reeds" if wet > 1 else self._choose({"pebbles": 1, "grass": 3})
            elif not wet and cell in litter and luck < 0.8:
                self.details[cell] = litter[cell]
            elif self._count(cell, [Terrain.DIRT]) > 1 and luck < 0.35:
                self.details[cell] = "flagstones"
            elif green < 4 or self.wildness[cell] > 6:
                continue
            elif self.wildness[cell] > -1 and luck < 0.8:
                self.details[cell] = self._choose(_FLOOR)
            elif is_low(*cell) and luck < 0.7:
                self.details[cell] = self._choose(_HOLLOW)
            elif meadow[cell] > 0.05 and luck < 0.75:
                self.details[cell] = _FLOWERS[int((kinds[cell] + 1) * 6) % len(_FLOWERS)]
            elif luck < 0.6:
                self.details[cell] = self._choose(_MEADOW)
