"""Textures that repeat."""

import functools

import numpy as np

from .. import palette as p
from ..noise import seeded
from ..vectors import Array
from .canvas import Canvas, blotches


def masonry(width: int, height: int, course: int, lengths: tuple[int, int], key: object) -> Array:
    """Steps about 0 for courses of bevelled blocks."""
    rng = seeded("masonry", key)
    steps = np.zeros((height + course, width))
    for top in range(0, height, course):
        row, x = steps[top:top + course], 0
        while x < width:
            length = int(rng.integers(*lengths))
            length = width - x if width - x - length < lengths[0] else length
            block = row[:, x:x + length]
            block += rng.choice([-1, 0, 0, 0, 1])
            block[0] += 1
            block[-2, :length // 2 + 1] -= 0.7
            block[-1], block[:, 0] = -2.4, -2
            block[0, 1] = block[-2, -1] = -1
            x += length
        row[:] = np.roll(row, rng.integers(width), 1)
    return np.asarray(steps[:height] + 0.55 * blotches(width, height, (width // 3, height // 2), key))


def cobbles(size: int, count: int) -> tuple[Array, Array]:
    """Steps about 0 for rounded setts, and for each texel the offset of the middle of its stone."""
    rng = seeded("cobbles", count)
    row, column = np.divmod(np.arange(count * count), count)
    middles = np.stack([row, column + row % 2 / 2], -1) + rng.uniform(-0.22, 0.22, (count * count, 2))
    places = np.moveaxis(np.mgrid[:size, :size], 0, -1)
    offsets = (middles * size / count - places[:, :, None] + size / 2) % size - size / 2
    distances = (np.abs(offsets) ** 3).sum(-1) ** (1 / 3)
    stone, nearest = distances.argmin(-1), np.sort(distances, -1)
    joint = nearest[..., 1] - nearest[..., 0] < 0.95
    steps = rng.choice([-1.0, 0, 0, 0, 0, 1], count * count)[stone]
    steps += 1.0 * np.roll(joint, 1, 0) - 0.9 * np.roll(joint, -1, 0)
    own = np.take_along_axis(offsets, stone[..., None, None], 2)[:, :, 0]
    return np.where(joint, -2, steps), np.round(own).astype(int)


def turf(size: int) -> Array:
    """Steps about 0 for blades of grass."""
    rng = seeded("turf")
    steps = np.zeros((size, size))
    for x, y in rng.integers(0, size, (size * size // 26, 2)):
        light = rng.choice([-1, 1, 1])
        for dx, dy in ((0, 0), (0, -1), (0, -2), (2, 0), (2, -1))[:rng.choice([3, 5])]:
            steps[(y + dy) % size, (x + dx) % size] = light
        steps[(y + 1) % size, x] = -1
    return steps


def boards(width: int, height: int, board: int, key: object) -> Array:
    """Steps about 0 for upright planks."""
    rng = seeded("boards", key)
    steps = np.tile(np.repeat(rng.choice([-0.8, 0, 0, 0.8], width // board + 1), board)[:width], (height, 1))
    steps += 0.8 * blotches(width, height, (width, max(height // 9, 1)), key)
    steps[:, ::board] = -2.4
    return np.asarray(steps)


def _roof(material: p.Material, step: float) -> Canvas:
    rng = seeded("roof", material.ramp)
    tile = np.array([[-2, -2, -2, -2, -2], [-1, -1, 0, 0, -1], [-1, 0, 0, 1, 0], [-1, 0, 1, 1, 0],
                     [-2, 0, 1, 2, 0], [-3, -1, 1, 1, -1]])
    rows = [np.roll(np.hstack([tile + rng.choice([-1, 0, 0, 0, 1]) for _ in range(12)]), row % 2 * 2, 1)
            for row in range(10)]
    return Canvas.of(material, step + np.vstack(rows) * 0.85 + 0.7 * blotches(60, 60, (3, 3), "weather"))


def _thatch() -> Canvas:
    straws = blotches(60, 60, (60, 10), "straw")
    layers = (np.arange(60)[:, None] + 2 * blotches(60, 60, (30, 6), "ends")) % 12
    return Canvas.of(p.THATCH, 3 + np.minimum(layers, 7) * 0.36 + straws * 1.2)


def _wall() -> Canvas:
    steps = masonry(120, 80, 8, (10, 19), "wall")
    wall = Canvas.of(p.COBBLE, 4 + steps)
    moss = blotches(120, 80, (6, 6), "moss") + 0.5 * blotches(120, 80, (40, 40), "tufts") - steps * 0.16
    return wall.fill(moss > 0.72, p.GRASS, 2.6 + steps * 0.6)


def _water() -> Canvas:
    steps = 2.7 + 0.9 * blotches(160, 160, (5, 5), "deep")
    swell = np.tile(blotches(160, 40, (10, 10), "swell"), (4, 1)) + 0.6 * blotches(160, 160, (8, 8), "cross")
    return Canvas.of(p.WATER, steps + 0.9 * swell)


def _stripes(material: p.Material) -> Canvas:
    cloth = Canvas.of(p.WHITE, 5.7 + 0.6 * blotches(24, 24, (6, 6), "cloth"))
    return cloth.fill(cloth.x % 12 < 6, material, 4.2 + 0.6 * blotches(24, 24, (6, 6), "cloth"))


@functools.cache
def surfaces() -> dict[str, Canvas]:
    grain = blotches(40, 40, (4, 40), "grain")
    return {
        "clay": _roof(p.CLAY, 4.8), "slate": _roof(p.SLATE, 4.8), "copper": _roof(p.TEAL, 4.8),
        "thatch": _thatch(), "wall": _wall(), "water": _water(),
        "ashlar": Canvas.of(p.COBBLE, 5.2 + 0.8 * masonry(80, 40, 10, (13, 22), "ashlar")),
        "steps": Canvas.of(p.COBBLE, 4.2 + 0.8 * masonry(80, 40, 5, (13, 22), "steps")),
        "brick": Canvas.of(p.CLAY, 4.4 + 0.8 * masonry(40, 40, 4, (5, 8), "brick")),
        "planks": Canvas.of(p.WOOD, 4.6 + boards(60, 60, 5, "planks")),
        "deck": Canvas.of(p.WOOD, 4.8 + boards(80, 60, 8, "deck").T),
        "beam": Canvas.of(p.BEAM, 4.8 + 1.2 * grain), "wood": Canvas.of(p.WOOD, 5 + 1.2 * grain),
        "iron": Canvas.of(p.IRON, 3.6 + grain), "gold": Canvas.of(p.GOLD, 5 + grain),
        "hull": Canvas.of(p.TEAL, 4.6 + 0.8 * boards(40, 40, 4, "hull").T),
        "red": _stripes(p.RED), "blue": _stripes(p.BLUE), "green": _stripes(p.TEAL),
    }
