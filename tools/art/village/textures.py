"""Textures that repeat, for brushes, and a wisp of mist."""

from pathlib import Path

import numpy as np

from .. import images
from .. import palette as p
from ..noise import seeded, value_noise
from ..vectors import Array, smoothstep

_SIDE = 96
_Y, _X = np.mgrid[:_SIDE, :_SIDE] + 0.5


def _noise(across: int, down: int) -> Array:
    """With so many waves each way; `across` is a multiple of `down`."""
    return value_noise(np.dstack([_X * across, _Y * down]) / _SIDE, ("texture", across), down)


def _courses(rows: int, stones: int) -> tuple[Array, Array]:
    """How far each texel is from a joint, and a shade that lights each stone from above."""
    rng, height = seeded("courses", rows), _SIDE / rows
    row = (_Y // height).astype(int)
    joints = (np.arange(stones) + rng.uniform(-0.22, 0.22, (rows, stones))
              + np.arange(rows)[:, None] / 2) * _SIDE / stones
    past = (_X[..., None] - joints[row]) % _SIDE
    along = np.minimum(past, _SIDE - past).min(axis=-1)
    across = height / 2 - np.abs(_Y % height - height / 2)
    inset = 2.5 - np.hypot(np.maximum(2.5 - along, 0), np.maximum(2.5 - across, 0))
    return inset, rng.normal(0, 0.065, (rows, stones))[row, past.argmin(axis=-1)] - _Y % height / height / 9


def _stone(material: p.Material, rows: int, stones: int, moss: float) -> Array:
    """`moss` runs from 0 for none to 1 for half of it. It starts in the joints."""
    inset, shade = _courses(rows, stones)
    level = 0.46 + smoothstep(0.0, 1.4, inset) * (0.24 + 0.8 * shade + 0.035 * _noise(24, 24))
    mossy = 0.7 * _noise(3, 3) + 0.3 * _noise(24, 24) - 0.06 * inset > 0.9 - moss
    return np.where(mossy[..., None], p.GRASS.colour(0.46 + np.round(_noise(48, 48) * 2) / 24),
                    material.colour(np.round(level * 24) / 24))


def _boards() -> Array:
    inset, shade = _courses(8, 2)
    return p.WOOD.colour(np.round((0.66 + shade * 0.6 + 0.04 * _noise(24, 3).T
                                   - 0.25 * (inset < 0.6)) * 32) / 32)


def _mist() -> Array:
    x, y = _X / _SIDE * 2 - 1, _Y / _SIDE * 2 - 1
    alpha = smoothstep(1, 0.1, np.hypot(x, y)) * (0.7 + 0.3 * _noise(4, 4))
    return np.dstack([alpha[::3]] * 4)


def write_textures(folder: Path) -> None:
    for name, colour in (("ruin", _stone(p.STONE, 8, 5, 0.45)), ("coping", _stone(p.STONE, 2, 3, 1)),
                         ("boards", _boards())):
        images.save(np.dstack([colour, np.ones((_SIDE, _SIDE))]), folder / f"{name}.png")
    images.save(_mist(), folder / "mist.png")
