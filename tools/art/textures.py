"""Textures that repeat, for brushes: stonework with its normal map, and a lattice."""

from pathlib import Path

import numpy as np
from PIL import Image

from . import palette
from .noise import seeded, value_noise
from .vectors import Array, smoothstep, unit

SIDE = 64


def _save(colour: Array, alpha: Array | float, path: Path) -> None:
    picture = np.dstack([colour, np.broadcast_to(alpha, colour.shape[:2])])
    Image.fromarray(np.round(np.clip(picture, 0, 1) * 255).astype(np.uint8)).save(path, optimize=True)


def _stonework() -> tuple[Array, Array]:
    """The colours, and the heights in texels, of four courses of two stones."""
    y, x = np.mgrid[:SIDE, :SIDE] + 0.5
    course = (y // 16).astype(int)
    along = (x + 16 * course) % SIDE
    to_joint = np.minimum(16 - np.abs(along % 32 - 16), 8 - np.abs(y % 16 - 8))
    grain = value_noise(np.dstack([x, y]) / 4, "stonework", period=SIDE // 4)
    tone = seeded("stones").uniform(0.62, 0.85, (4, 2))[course, (along // 32).astype(int)]
    colours = palette.STONE.colour(np.where(to_joint < 1, 0.42, tone + 0.04 * grain))
    return colours, 1.5 * smoothstep(0, 3, to_joint) + 0.25 * grain


def _normal_map(heights: Array) -> Array:
    across, down = ((np.roll(heights, -1, axis) - np.roll(heights, 1, axis)) / 2 for axis in (1, 0))
    return (128 + 127 * unit(np.dstack([-across, down, np.ones_like(heights)]))) / 255


def write_textures(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    colours, heights = _stonework()
    _save(colours, 1, folder / "stone.png")
    _save(_normal_map(heights), 1, folder / "stone-normal.png")

    y, x = np.mgrid[:SIDE, :SIDE]
    upright, level = (x + 5) % 32 < 10, (y + 5) % 32 < 10
    _save(palette.WOOD.colour(np.where(upright, 0.6, 0.48)), upright | level, folder / "lattice.png")
