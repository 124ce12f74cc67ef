"""Images for particles."""

from pathlib import Path

import numpy as np

from . import images
from .noise import value_noise
from .palette import LAMPLIGHT, WHITE
from .vectors import Array, smoothstep

SIDE = 48
FRAMES = 8


def _places() -> tuple[Array, Array]:
    """Of each texel, from -1 to 1, with y up."""
    steps = (np.arange(SIDE) + 0.5) / SIDE * 2 - 1
    x, y = np.meshgrid(steps, -steps)
    return x, y


def _picture(colour: Array, alpha: Array) -> Array:
    return np.dstack([colour * alpha[..., None], alpha])


def _puff(frame: int) -> Array:
    """Billows, and wears thin from frame to frame."""
    x, y = _places()
    age = frame / (FRAMES - 1)
    points = np.dstack([x, y, np.full_like(x, 0.5 * age)])
    lumps = 0.7 * value_noise(points * 2.3, "puff") + 0.3 * value_noise(points * 5.1, "wisp")
    depth = 0.78 - np.hypot(x, y) + 0.24 * lumps
    alpha = smoothstep(0, 0.35 + 0.3 * age, depth) * (1 - age * smoothstep(0.4, -0.6, lumps))
    return _picture(WHITE.colour(0.72 + 0.18 * y + 0.2 * lumps), alpha)


def _glow() -> Array:
    heat = np.clip(1 - np.hypot(*_places()), 0, 1)
    return _picture(LAMPLIGHT.colour(heat * 1.3), heat ** 2)


def _ring() -> Array:
    alpha = smoothstep(0.14, 0.03, np.abs(np.hypot(*_places()) - 0.82))
    return _picture(np.ones((SIDE, SIDE, 3)), alpha)


def write_effects(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    images.save(images.sheet([_puff(frame) for frame in range(FRAMES)], 4), folder / "smoke.png")
    images.save(_glow(), folder / "glow.png")
    images.save(_ring(), folder / "ring.png")
