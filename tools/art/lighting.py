"""How much of the sun and of the sky a point sees."""

import numpy as np

from .camera import TO_SUN, Camera, Frame
from .model import Model
from .raycast import Surface, cast, reach
from .vectors import Array

_SHADOW_TEXELS_PER_UNIT = 64
_OCCLUSION_RADIUS = 0.32


def _disc(count: int) -> Array:
    """Points spread evenly over the unit disc."""
    i = np.arange(count)
    angle = i * np.pi * (3 - 5 ** 0.5)
    return np.asarray(np.column_stack([np.cos(angle), np.sin(angle)]) * np.sqrt((i[:, None] + 0.5) / count))


def _sample(picture: Array, at: Array) -> Array:
    x, y = at.astype(int).T
    return np.asarray(picture[np.clip(y, 0, picture.shape[0] - 1), np.clip(x, 0, picture.shape[1] - 1)])


def sunlight(model: Model, points: Array, softness: float, taps: int = 6) -> Array:
    """The lit fraction of each point, from a shadow map blurred over `softness` units."""
    probe = Camera(TO_SUN, _SHADOW_TEXELS_PER_UNIT, Frame(0, 0, 0, 0))
    centres = probe.project(np.array([s.centre for s in model.solids]))
    extents = np.array([reach(s, probe) for s in model.solids])
    low, high = (centres - extents).min(axis=0) - 3, (centres + extents).max(axis=0) + 3
    sun = Camera(TO_SUN, _SHADOW_TEXELS_PER_UNIT,
                 Frame(int(high[0] - low[0]), int(high[1] - low[1]), int(-low[0]), int(-low[1])))
    depth, _ = cast(model, sun)
    seen = sun.project(points)
    lit = [_sample(depth, seen[:, :2] + offset) > seen[:, 2] - 0.03
           for offset in _disc(taps) * softness * _SHADOW_TEXELS_PER_UNIT]
    return np.asarray(np.mean(lit, axis=0))


def skylight(surface: Surface, camera: Camera, taps: int = 14) -> Array:
    """Ambient light in 0..1, less where nearby surfaces or the ground close a point in."""
    seen = camera.project(surface.position)
    depth = np.minimum(surface.depth, 1e3)
    disc = _disc(taps)
    offsets = disc * np.linalg.norm(disc, axis=1, keepdims=True)
    closed = np.zeros(len(seen))
    for offset in np.round(offsets * _OCCLUSION_RADIUS * np.linalg.norm(camera.matrix[0])):
        rise = _sample(depth, seen[:, :2] + offset) - seen[:, 2]
        to_other = camera.inverse[:, :2] @ offset + rise[:, None] * camera.inverse[:, 2]
        distance = np.sqrt(np.einsum("ni,ni->n", to_other, to_other)) + 1e-6
        facing = np.einsum("ni,ni->n", to_other, surface.normal) / distance
        closed += np.clip(facing - 0.1, 0, 1) / (1 + (distance / (2 * _OCCLUSION_RADIUS)) ** 2)
    near_ground = np.exp(-surface.position[:, 2] / 0.15) * (1 - surface.normal[:, 2])
    return np.asarray(np.clip(1 - 2.2 * closed / taps - 0.4 * near_ground, 0, 1))
