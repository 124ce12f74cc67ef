"""Casts a camera's rays at a model and reports the surfaces that they meet."""

from dataclasses import dataclass

import numpy as np

from .camera import Camera
from .model import Model, Shape, Solid
from .noise import seeded
from .vectors import Array, unit

BEVEL = 0.025
"""The width, in units, over which a box's normals round its edges."""

_BOX_PLANES = np.array([[*(sign * axis), 1] for axis in np.eye(3) for sign in (1, -1)])
_ROCK_FACETS = np.column_stack([unit(seeded("facets").normal(size=(36, 3))), np.linspace(0.78, 0.92, 36)])
_PLANES = {
    Shape.BOX: _BOX_PLANES,
    Shape.GABLE: np.array([[1, 0, 0, 1], [-1, 0, 0, 1], [0, 0, -1, 1], [0, 1, 0.5, 0.5], [0, -1, 0.5, 0.5]]),
    Shape.ROCK: np.vstack([_BOX_PLANES, _ROCK_FACETS]),
}
"""Rows (a, b, c, d) of the half-spaces ax + by + cz <= d."""


@dataclass(frozen=True)
class Surface:
    """What a camera sees. `mask` and `depth` are pictures; the rest have a row for each covered pixel."""

    mask: Array
    depth: Array
    solid: Array
    position: Array
    local: Array
    """The position along the solid's own axes, in world units."""
    normal: Array


def _enter_planes(planes: Array, origin: Array, direction: Array) -> Array:
    near, far = np.full(origin.shape[:-1], -np.inf), np.full(origin.shape[:-1], np.inf)
    for plane in planes:
        rate = float(plane[:3] @ direction) or 1e-12
        t = (plane[3] - origin @ plane[:3]) / rate
        if rate < 0:
            near = np.maximum(near, t)
        else:
            far = np.minimum(far, t)
    return np.where(near <= far, near, np.inf)


def _enter_ball(origin: Array, direction: Array) -> Array:
    a, b = direction @ direction, origin @ direction
    discriminant = b * b - a * (np.einsum("...i,...i", origin, origin) - 1)
    return np.where(discriminant > 0, (-b - np.sqrt(np.abs(discriminant))) / a, np.inf)


def _enter_cone(taper: float, origin: Array, direction: Array) -> Array:
    slope, middle = (taper - 1) / 2, (taper + 1) / 2
    x, y, z = origin[..., 0], origin[..., 1], origin[..., 2]
    dx, dy, dz = direction
    radius = middle + slope * z
    a = (dx * dx + dy * dy - (slope * dz) ** 2) or 1e-12
    b = x * dx + y * dy - radius * slope * dz
    discriminant = b * b - a * (x * x + y * y - radius * radius)
    side = (-b - np.sqrt(np.abs(discriminant))) / a
    side = np.where((discriminant > 0) & (np.abs(z + side * dz) <= 1), side, np.inf)
    end = -1 if dz > 0 else 1
    cap = (end - z) / (dz or -1e-12)
    return np.where(np.hypot(x + cap * dx, y + cap * dy) <= middle + slope * end, cap, side)


def _enter(solid: Solid, origin: Array, direction: Array) -> Array:
    """How far along each ray the unit shape begins; infinite for a miss."""
    if solid.shape == Shape.BALL:
        return _enter_ball(origin, direction)
    if solid.shape == Shape.CONE:
        return _enter_cone(solid.taper, origin, direction)
    return _enter_planes(_PLANES[solid.shape], origin, direction)


def reach(solid: Solid, camera: Camera) -> Array:
    """Half the size of a box round the solid, on the camera's axes."""
    return np.asarray(np.abs(camera.matrix @ solid.turn) @ solid.half * max(1.0, solid.taper))


def cast(model: Model, camera: Camera) -> tuple[Array, Array]:
    """Pictures of the nearest depth (infinite for none) and of the index of the solid there."""
    size = camera.frame.width, camera.frame.height
    depth, index = np.full(size[::-1], np.inf), np.zeros(size[::-1], int)
    for number, solid in enumerate(model.solids):
        centre, extent = camera.project(solid.centre), reach(solid, camera)
        left, top = (max(0, int(centre[i] - extent[i])) for i in (0, 1))
        right, bottom = (min(size[i], int(centre[i] + extent[i]) + 1) for i in (0, 1))
        if left >= right or top >= bottom:
            continue
        across, down, forward = (solid.turn.T @ camera.inverse).T / solid.half
        origin = ((np.arange(left, right) + 0.5 - centre[0])[None, :, None] * across
                  + (np.arange(top, bottom) + 0.5 - centre[1])[:, None, None] * down)
        t = _enter(solid, origin, forward) + centre[2]
        window = np.s_[top:bottom, left:right]
        nearer = t < depth[window]
        depth[window][nearer] = t[nearer]
        index[window][nearer] = number
    return depth, index


def _local_normals(shape: Shape, local: Array, half: Array, taper: Array) -> Array:
    point = local / half
    if shape == Shape.BALL:
        return np.asarray(point / half)
    if shape == Shape.BOX:
        inset = (half - np.abs(local)) / np.minimum(BEVEL, half * 0.6)
        return np.asarray(np.sign(local) * np.clip(1 - inset, 0, 1))
    if shape in _PLANES:
        planes = _PLANES[shape]
        face = np.argmax(point @ planes[:, :3].T - planes[:, 3], axis=1)
        return np.asarray(planes[face, :3] / half)
    side = np.column_stack([unit(point[:, :2]), (1 - taper) / 2]) / half
    return np.where(np.abs(point[:, 2:]) > 0.9999, point * [0, 0, 1], side)


def trace(model: Model, camera: Camera) -> Surface:
    """The model's visible surface. Whatever lies below z = 0 is hidden by the ground."""
    depth, index = cast(model, camera)
    mask = depth <= camera.project(camera.ground())[..., 2]
    y, x = np.nonzero(mask)
    position = camera.unproject(np.column_stack([x + 0.5, y + 0.5, depth[mask]]))
    solid = index[mask]
    shapes, centre, half, turn, taper, bend = (
        np.array([getattr(s, name) for s in model.solids])[solid]
        for name in ("shape", "centre", "half", "turn", "taper", "bend"))
    local = np.einsum("nij,ni->nj", turn, position - centre)
    normal = np.zeros_like(local)
    for shape in Shape:
        rows = shapes == shape
        normal[rows] = _local_normals(shape, local[rows], half[rows], taper[rows])
    normal = unit(unit(np.einsum("nij,nj->ni", turn, normal)) + bend)
    return Surface(mask, np.where(mask, depth, np.inf), solid, position, local, normal)
