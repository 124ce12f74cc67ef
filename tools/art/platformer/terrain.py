"""Paints the land from its outline: stones that darken inwards, turf, roots and vines."""

from collections.abc import Sequence

import numpy as np

from .. import palette as p
from ..noise import seeded
from ..vectors import Array
from .canvas import CLEAR, TILE, Canvas, grown, mix, noise, opaque, ramp, shifted, tone
from .course import HEIGHT, WIDTH, Land
from .plants import vine
from .stonework import PERIOD, Stones, boulders, bricks

_DEEP = mix(opaque(p.SHADOW), tone(p.IRON, 0), 0.55)
_DARKS = [_DEEP, mix(_DEEP, tone(p.SOIL, 1), 0.25), mix(_DEEP, tone(p.SOIL, 1), 0.55)]
_EARTH = [*_DARKS, *(mix(tone(p.SOIL, step), _DEEP, 0.1) for step in (1, 2, 3, 4, 5, 6))]
_ROCK = [_DEEP, mix(_DEEP, tone(p.SLATE, 1), 0.4),
         *(mix(tone(p.STONE, step), tone(p.SLATE, step), 0.4) for step in (0, 0.8, 1.6, 2.4, 3.2, 4, 5))]
_MASONRY = [_DEEP, *(tone(p.STONE, step) for step in (0, 0.8, 1.6, 2.4, 3.2, 4, 4.8, 5.6))]
_TURF = [*(tone(p.LEAF, step) for step in (0, 1, 2, 3, 4, 5)), tone(p.GRASS, 6), tone(p.GRASS, 8)]
_MARGIN = TILE


def _pattern(x: Array, y: Array, size: int, key: str) -> Array:
    """Noise that repeats as the stones do."""
    rows, columns = np.indices((PERIOD, PERIOD))
    return np.asarray(noise(columns / size, rows / size, key, PERIOD // size)[y % PERIOD, x % PERIOD])


def _depth(mask: Array, most: int) -> Array:
    """How far each texel is from the air."""
    depth, air = np.zeros(mask.shape), ~mask
    for _ in range(most):
        depth += ~air
        air = grown(air)
    return depth


def _under_air(mask: Array) -> Array:
    rows = np.arange(len(mask))[:, None]
    return np.asarray(rows - np.maximum.accumulate(np.where(mask, -99, rows), axis=0) - 1)


class _Painter:
    """Paints one land on a canvas that starts `left` texels into the map."""

    def __init__(self, land: Land) -> None:
        self.land = land
        self.left = max(int(land.top[0][0] * TILE) - _MARGIN, 0)
        right = min(int(land.top[-1][0] * TILE) + _MARGIN, WIDTH * TILE)
        self.canvas = Canvas(right - self.left, HEIGHT * TILE)
        self.x, self.y = self.canvas.grid()
        self.x += self.left
        self.mask = self._shape()
        self.depth = _depth(self.mask, 56)

    def _shape(self) -> Array:
        """Its sides are rough, but for a lip of turf at each ledge."""
        x, z = (self.x + 0.5) / TILE, HEIGHT - (self.y + 0.5) / TILE
        places, heights = zip(*self.land.top)
        surface = np.interp(x, places, heights)
        mask = z < np.interp(x, places, heights, 0, 0)
        if self.land.stuff != "masonry":
            rough = x + (boulders(7, 11, 2.5).at(self.x, self.y).luck - 0.5) * 0.4
            rough = np.clip(rough, 0, WIDTH - 0.01)
            mask = np.where(z > surface - 0.4, mask, z < np.interp(rough, places, heights, 0, 0))
        for (left, top), (right, other) in zip(self.land.top, self.land.top[1:]):
            if top == other > 0:
                mask |= np.hypot(x - np.clip(x, left + 0.1, right - 0.1), z - top + 0.25) < 0.25
        for middle, width, sill, crown in self.land.arches:
            mask &= (np.hypot(x - middle, np.maximum(z - crown + width / 2, 0)) > width / 2) | (z < sill)
        return np.asarray(mask)

    def _depth_of(self, stones: Stones) -> Array:
        """That of each stone's middle, so that the dark comes on stone by stone."""
        return np.asarray(self.depth[np.clip(self.y + stones.to_middle[..., 0], 0, self.canvas.height - 1),
                                     np.clip(self.x - self.left + stones.to_middle[..., 1], 0,
                                             self.canvas.width - 1)])

    def earth(self) -> None:
        stones = boulders(12, 16, 2).at(self.x, self.y)
        light = np.clip(1 - (self._depth_of(stones) + stones.luck * 22 - 12) / 44, 0, 1)
        steps = np.round(1 + light * 4.6) + np.round(stones.relief * (0.45 + light * 0.8))
        sunk = (light == 0) & (stones.luck * 7 % 1 > 0.4)
        steps = np.where(light == 0, 1 + (stones.relief > 0.9), steps)
        self.canvas.shade(self.mask, _EARTH, np.where(stones.joint | sunk, np.round(light * 3), steps))
        grey = self.mask & ~stones.joint & (stones.luck * 13 % 1 > 0.88)
        self.canvas.shade(grey, _ROCK, np.round(1.6 + light * 4) + np.round(stones.relief * (0.6 + light)))
        self._roots()

    def _roots(self) -> None:
        rng, roots = seeded("roots"), Canvas(self.canvas.width, self.canvas.height)
        for column in range(20, roots.width - 20, 43):
            if not self.mask[:, column].any():
                continue
            x, y = column + rng.uniform(-12, 12), float(self.mask[:, column].argmax() + 4)
            lean, length = rng.uniform(-0.8, 0.8), int(rng.integers(8, 19))
            for i in range(length):
                lean = lean * 0.7 + rng.uniform(-1, 1)
                step = [(x, y), (x := x + lean * 2, y := y + 2.5)]
                roots.line(step, tone(p.WOOD, round(4 - 4 * i / length)), 2 if i < length * 0.55 else 1)
                if i % 5 == 4:
                    roots.line([(x, y), (x - lean * 5, y + 2), (x - lean * 8, y + 7)], tone(p.WOOD, 1))
        roots.shade(~self.mask, [CLEAR])
        self.canvas.shade(shifted(roots.mask, 1, 1) & self.mask, [_DARKS[1]])
        self.canvas.paste(roots)

    def rock(self) -> None:
        stones = boulders(5, 9, 3.5).at(self.x, self.y)
        light = np.clip(1 - (self._depth_of(stones) + stones.luck * 30 - 12) / 76, 0, 1)
        facet = stones.to_middle[..., 1] * 0.5 + stones.to_middle[..., 0] + 5 * _pattern(
            self.x, self.y, 4, "facets") < -2
        steps = np.round(1.4 + light * 4.4) + np.round(stones.relief * (0.55 + light * 1.2)) - facet * (
            light > 0.2)
        self.canvas.shade(self.mask, _ROCK, np.where(stones.joint, np.round(light * 2), steps))
        self._moss(stones, 0.3)

    def masonry(self) -> None:
        stones = bricks().at(self.x, self.y)
        steps = np.round(6.4 - stones.luck * 1.8 - self._depth_of(stones) / 14) + np.round(stones.relief)
        steps -= _pattern(self.x, self.y, 2, "pits") > 0.62
        self.canvas.shade(self.mask, _MASONRY, np.where(stones.joint, 2, steps))
        for middle, width, _, crown in self.land.arches:
            across, up = self.x + 0.5 - middle * TILE, (HEIGHT - crown + width / 2) * TILE - self.y - 0.5
            out = np.hypot(across, up) - width * TILE / 2
            turn = np.arctan2(up, across) / np.pi * (round(width * 1.8) * 2 + 1)
            ring = np.where((turn % 1 < 0.15) | (out > 7), 2, 6 + np.floor(turn) % 2 + (out > 5.8))
            self.canvas.shade(self.mask & (up > 0) & (out < 8), _MASONRY, ring)
        self._moss(stones, 0.15)

    def _moss(self, stones: Stones, rarity: float) -> None:
        damp = _pattern(self.x, self.y, 16, "damp") + 0.3 * _pattern(self.x, self.y, 2, "tufts")
        moss = self.mask & (damp + 0.3 * stones.relief - self.depth / 60 > rarity + 0.15)
        moss &= ~stones.joint & (_pattern(self.x, self.y, 1, "specks") > -0.7)
        self.canvas.shade(moss, _TURF, 2 + ~shifted(moss, 0, 1) * 2 - ~shifted(moss, 0, -1) * 1)

    def turf(self, thickness: float) -> None:
        """Grass on all that is open to the sky, with a ragged hem and blades above."""
        tops = self.mask.argmax(axis=0)
        ledge = np.minimum.reduce([np.roll(np.where(tops > 0, tops, 9999), by) for by in range(-4, 5)])
        tops = np.where((tops - ledge < 14) | (np.roll(tops, 5) == tops)
                        | (np.roll(tops, -5) == tops), tops, -99)
        crown = self.mask & (self.y - tops < 14)
        below = _under_air(self.mask)
        columns = self.x[0] % 64
        rng = seeded("turf")
        scallops = np.abs(np.sin(columns * np.pi / 8 + 1.6 * noise(columns / 8, 0, "hem", 8)))
        hem = np.round(thickness + 3.5 * scallops + 2.5 * noise(columns / 16, 0, "turf", 4)
                       + (rng.random(64) > 0.8)[columns] * 2)
        inner = np.round(hem * 0.35 + rng.integers(0, 3, 64)[columns])
        self.canvas.wash(_DEEP, (crown & (below < hem + 3)) * 0.55)
        steps = np.select([below < 1, below < 2, below < inner + 1, below < hem - 2, below < hem - 1],
                          [7, 6, 5, 4, 3], 2)
        self.canvas.shade(crown & (below < hem), _TURF, steps)
        blades = rng.choice([0, 0, 0, 1, 1, 2, 3], 64)[columns] * (tops > 0)
        self.canvas.shade((self.y < tops) & (self.y >= tops - blades), _TURF, 5 + (self.y == tops - 1))

    def vines(self) -> None:
        rng = seeded("vines", self.left)
        places = [(x + side * rng.uniform(0.1, 1.4), z) for x, z in self.land.top for side in (-1, 1)]
        places += [(middle + rng.uniform(-0.4, 0.4) * width, crown + 0.3)
                   for middle, width, _, crown in self.land.arches for _ in range(3)]
        for x, z in places:
            column, row = round(x * TILE) - self.left, round((HEIGHT - z) * TILE) + 4
            if z > 0 and 8 < column < self.canvas.width - 8 and self.mask[row, column]:
                self.canvas.paste(vine(rng, int(rng.integers(14, 48)), ramp(p.LEAF)), column - 4, row)

    def paint(self) -> Canvas:
        {"earth": self.earth, "rock": self.rock, "masonry": self.masonry}[self.land.stuff]()
        self.canvas.wash(_DEEP, (self.depth == 1) * 0.6)
        self.vines()
        self.turf(2 if self.land.stuff == "masonry" else 5)
        return self.canvas


def terrain(lands: Sequence[Land]) -> Canvas:
    """A picture as large as the map."""
    canvas = Canvas(WIDTH * TILE, HEIGHT * TILE)
    for land in lands:
        painter = _Painter(land)
        canvas.paste(painter.paint(), painter.left)
    return canvas
