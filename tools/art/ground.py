"""Paints ground tiles from the terrain at their four corners."""

from enum import IntEnum

import numpy as np

from . import palette as p
from .camera import TILE_HEIGHT, TILE_WIDTH
from .noise import seeded, value_noise
from .vectors import Array, smoothstep


class Terrain(IntEnum):
    GRASS = 0
    MOSS = 1
    DIRT = 2
    COBBLES = 3
    SOIL = 4
    WATER = 5
    DEEP = 6
    DECK = 7


Corners = tuple[Terrain, ...]
"""Top, right, left and bottom on the screen."""

_STONES = 3
"""Cobbles along a tile's edge."""


def _cell_position(up: float = 0.0) -> Array:
    """(column, row) within the cell of the point `up` pixels above each pixel's centre."""
    y, x = np.indices((TILE_HEIGHT, TILE_WIDTH)) + 0.5
    across, down = x / TILE_WIDTH - 0.5, (y - up) / TILE_HEIGHT
    return np.stack([down + across, down - across], axis=-1)


def _steps(level: Array) -> Array:
    """Holds levels to a few shades, which reads as painted and compresses well."""
    return np.asarray(np.round(level * 32) / 32)


class _Tile:
    """Large features depend on the variant only away from the edges, so that any two variants join."""

    def __init__(self, corners: Corners, variant: int) -> None:
        self.corners, self.variant = corners, variant
        self.rng = seeded("ground", [int(c) for c in corners], variant)
        self.at = _cell_position()

    def noise(self, key: str, period: int, at: Array) -> Array:
        inner = smoothstep(0.5, 0.28, np.abs(at - 0.5)).prod(axis=-1)
        own = value_noise(at * period, (key, self.variant, [int(c) for c in self.corners]), period)
        return np.asarray(own * inner + 0.6 * value_noise(at * period, key, period) * (1 - inner))

    def share(self, at: Array, *terrains: Terrain) -> Array:
        """The corners' membership of `terrains`, blended over the tile."""
        top, right, left, bottom = (float(corner in terrains) for corner in self.corners)
        u, v = at[..., 0], at[..., 1]
        return np.asarray((top * (1 - u) + right * u) * (1 - v) + (left * (1 - u) + bottom * u) * v)

    def cover(self, *terrains: Terrain, up: float = 0.0, rough: float = 0.16) -> Array:
        """Positive inside a ragged patch of `terrains`."""
        at = _cell_position(up)
        ragged = self.noise("edge", 3, at) + 0.4 * self.noise("fray", 8, at)
        return np.asarray(self.share(at, *terrains) - 0.5 + rough * ragged)

    def specks(self, density: float) -> Array:
        return np.asarray(self.rng.random(self.at.shape[:2]) < density, dtype=float)

    def grass(self) -> Array:
        moss = smoothstep(-0.45, 0.45, self.cover(Terrain.MOSS, rough=0.2))
        level = 0.62 - 0.16 * moss + 0.03 * self.noise("grass", 4, self.at)
        for density, strength in ((0.022, 0.08), (0.022, -0.065)):
            roots = self.specks(density)
            level += strength * (roots + np.roll(roots, -1, 0) - 0.6 * np.roll(roots, 1, 0))
        return np.asarray(level)

    def dirt(self) -> Array:
        pebbles = self.specks(0.008)
        pebbles += np.roll(pebbles, 1, 1)
        return np.asarray(0.63 + 0.045 * self.noise("dirt", 5, self.at) + 0.13 * pebbles
                          - 0.13 * np.roll(pebbles, 1, 0) - 0.05 * self.specks(0.06))

    def cobbles(self) -> tuple[Array, Array]:
        """The level, and which pixels a stone or its joint covers. Stones are kept or dropped whole."""
        jitter = seeded("cobbles").uniform(-0.27, 0.27, (_STONES, _STONES, 2))
        cells = np.indices((_STONES + 2, _STONES + 2)).reshape(2, -1).T - 1
        wrapped = tuple((cells % _STONES).T)
        centres = (cells + 0.5 + jitter[wrapped]) / _STONES
        offsets = self.at[:, :, None] - centres
        distance = np.linalg.norm(offsets, axis=-1)
        stone, ordered = distance.argmin(axis=-1), np.sort(distance, axis=-1)
        gap = np.minimum(ordered[..., 1] - ordered[..., 0], 0.27 - ordered[..., 0])
        tones = self.rng.normal(0, 0.055, len(cells)) * (np.abs(centres - 0.5).max(axis=1) < 0.39)
        slope = (self.at - centres[stone]) @ (-0.75, -0.25)
        level = 0.4 + smoothstep(0.0, 0.07, gap) * (0.26 + tones[stone] + 0.55 * slope)
        return level, (self.share(centres, Terrain.COBBLES) > 0.45)[stone]

    def soil(self) -> Array:
        return np.asarray(0.52 + 0.13 * np.cos(self.at[..., 1] * 4 * np.pi + 0.6)
                          + 0.07 * self.noise("soil", 12, self.at) + 0.12 * self.specks(0.04))

    def water(self, shore: Array) -> Array:
        deep = self.share(self.at, Terrain.DEEP)
        glints = self.specks(0.0025)
        glints[:, -5:] = 0
        ripples = sum(np.roll(glints, i, 1) * s for i, s in enumerate((0.07, 0.14, 0.17, 0.14, 0.07)))
        return np.asarray(0.5 - 0.17 * deep + 0.17 * smoothstep(0.5, 0.0, shore) + ripples
                          + 0.025 * self.noise("water", 4, self.at))

    def on_deck(self, up: float = 0.0) -> Array:
        return self.share(np.round(np.clip(_cell_position(up), 0, 1)), Terrain.DECK) > 0.5

    def deck(self) -> Array:
        along = self.at[..., 0] * 4
        tones = seeded("planks", self.variant).normal(0, 0.04, 4)[along.astype(int) % 4]
        grain = value_noise(self.at * (24, 2), "planks", 24)
        return np.asarray(0.8 + tones + 0.04 * grain - 0.28 * (along % 1 > 0.8))


def open_water(corners: Corners, variant: int) -> Array:
    """This is a white tile that covers just the water of what paint() gives."""
    tile = _Tile(corners, variant)
    shore, sunk = (tile.cover(Terrain.WATER, Terrain.DEEP, up=up, rough=0.12) for up in (0, 5))
    return np.asarray(np.ones(4) * ((shore > 0) & (sunk > 0))[..., None])


def paint(corners: Corners, variant: int) -> Array:
    """One tile: an opaque diamond that holds exactly the pixels whose centres lie in the cell."""
    tile = _Tile(corners, variant)
    colour = np.zeros((TILE_HEIGHT, TILE_WIDTH, 3))

    def lay(where: Array, material: p.Material, level: Array) -> None:
        colour[where] = material.colour(_steps(level))[where]

    inside = ((tile.at >= 0) & (tile.at < 1)).all(axis=-1)
    blades = tile.specks(0.2)
    fringe = 0.07 * (blades + np.roll(blades, -1, 0))
    bare = tile.cover(Terrain.DIRT, Terrain.COBBLES, Terrain.SOIL) + 0.06 - fringe
    lay(inside, p.GRASS, tile.grass() + 0.07 * smoothstep(-0.3, 0, bare))
    lay(bare > 0, p.DIRT, tile.dirt() - 0.15 * smoothstep(0.2, 0, bare))
    lay(tile.cover(Terrain.SOIL, rough=0.08) > 0, p.SOIL, tile.soil())
    level, paved = tile.cobbles()
    lay(paved, p.COBBLE, level)

    # The water lies a few pixels below the land, so the far bank shows its earth.
    wet = Terrain.WATER, Terrain.DEEP
    if any(corner in wet for corner in corners):
        shore, sunk = (tile.cover(*wet, Terrain.DECK, up=up, rough=0.12) for up in (0, 5))
        lay((shore > -0.1 + fringe) & (bare <= 0), p.GRASS, tile.grass() + 0.12)
        lay(shore > 0, p.DIRT, 0.36 + 0.1 * tile.noise("bank", 9, tile.at) - 0.6 * shore)
        foam = 0.2 * (sunk < 0.06)
        lay((shore > 0) & (sunk > 0), p.WATER, tile.water(sunk) + foam - 0.25 * tile.on_deck(9))

    lay(tile.on_deck(4), p.BEAM, tile.deck() - 0.3)
    lay(tile.on_deck(), p.WOOD, tile.deck())
    return np.asarray(np.dstack([colour, np.ones(inside.shape)]) * inside[..., None])
