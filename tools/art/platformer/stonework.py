"""Patterns of stones that repeat, so that few tiles cover the land."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..noise import seeded
from ..vectors import Array
from .canvas import noise

PERIOD = 128


@dataclass(frozen=True)
class Stones:
    """Each array has a value for each texel."""
    joint: Array
    relief: Array
    """From -1 on the shaded rim of a stone to 1 on the lit."""
    luck: Array
    """From 0 to 1, and the same all over a stone."""
    to_middle: Array
    """The rows and columns from the texel to the middle of its stone."""

    def at(self, x: Array, y: Array) -> "Stones":
        place = y % PERIOD, x % PERIOD
        return Stones(self.joint[place], self.relief[place], self.luck[place], self.to_middle[place])


def _bevelled(owner: Array, joint: Array, to_middle: Array, rim: int) -> Stones:
    def beside(down: int, right: int) -> Array:
        return np.roll(joint, (down, right), (0, 1))

    joint = joint | ((beside(1, 0) | beside(-1, 0)) & (beside(0, 1) | beside(0, -1)) & (rim > 1))
    relief = np.zeros(joint.shape)
    for reach in range(rim, 0, -1):
        relief[beside(-reach, 0) | beside(0, -1)] = -1
    relief[beside(0, 1) | beside(rim, 0)] = 0.6
    relief[beside(1, 0)] = 1
    return Stones(joint, relief, seeded("luck").random(owner.max() + 1)[owner], to_middle)


@cache
def boulders(columns: int, rows: int, power: float) -> Stones:
    """The cells round scattered points. A higher power makes them squarer."""
    spacing = PERIOD / np.array([rows, columns])
    cells = np.indices((rows, columns)).reshape(2, -1).T.astype(float)
    cells[:, 1] += cells[:, 0] % 2 / 2
    middles = (cells + seeded("stones", columns).uniform(0, 0.85, cells.shape)) * spacing
    texels = np.moveaxis(np.indices((PERIOD, PERIOD)), 0, -1)
    ways = (middles - texels[:, :, None] + PERIOD / 2) % PERIOD - PERIOD / 2
    owner = (np.abs(ways / spacing) ** power).sum(axis=-1).argmin(axis=-1)
    joint = (owner != np.roll(owner, 1, 0)) | (owner != np.roll(owner, 1, 1))
    to_middle = np.take_along_axis(ways, owner[..., None, None], 2)[:, :, 0]
    return _bevelled(owner, joint, np.round(to_middle).astype(int), 2)


@cache
def bricks() -> Stones:
    rng = seeded("bricks")
    owner = np.zeros((PERIOD, PERIOD), int)
    to_middle = np.zeros((PERIOD, PERIOD, 2), int)
    for row in range(0, PERIOD, 8):
        x = int(rng.integers(16))
        for index, width in enumerate(rng.permutation([16, 16, 12, 12, 20, 20, 8, 10, 14])):
            columns = np.arange(x, x + width) % PERIOD
            owner[row:row + 8, columns] = row * 2 + index
            to_middle[row:row + 8, columns] = np.moveaxis(-np.indices((8, width)), 0, -1) + (4, width // 2)
            x += width
    y, columns = np.indices(owner.shape)
    joint = (owner != np.roll(owner, -1, 0)) | (owner != np.roll(owner, -1, 1))
    chipped = np.roll(joint, 1, 0) & (noise(columns / 4, y / 4, "chips") > 0.45)
    return _bevelled(owner, joint | chipped, to_middle, 1)
