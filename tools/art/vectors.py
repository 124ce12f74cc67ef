"""Array types and small vector helpers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Vec = Sequence[float] | Array
Rng = np.random.Generator


def vec(x: float, y: float, z: float) -> Array:
    return np.array([x, y, z], dtype=float)


def unit(v: Vec) -> Array:
    """Normalises along the last axis."""
    return np.asarray(v / np.maximum(np.linalg.norm(v, axis=-1, keepdims=True), 1e-9))


def polar(angle: float, radius: float, z: float = 0.0) -> Array:
    """The point at `angle` radians round the z axis."""
    return vec(radius * np.cos(angle), radius * np.sin(angle), z)


def rotation(axis: str, degrees: float) -> Array:
    """A counter-clockwise turn about "x", "y" or "z"."""
    i, j = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    matrix = np.eye(3)
    matrix[[i, i, j, j], [i, j, i, j]] = cos, -sin, sin, cos
    return matrix


def aim(direction: Vec) -> Array:
    """A rotation that takes +z to `direction` and keeps +x level."""
    z = unit(direction)
    x = unit(vec(-z[1], z[0], 0)) if abs(z[2]) < 0.9999 else vec(1, 0, 0)
    y = vec(-z[2] * x[1], z[2] * x[0], z[0] * x[1] - z[1] * x[0])
    return np.array([x, y, z]).T


def smoothstep(low: float, high: float, x: Array) -> Array:
    t = np.clip((x - low) / (high - low), 0.0, 1.0)
    return np.asarray(t * t * (3 - 2 * t))
