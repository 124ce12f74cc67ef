"""Flat-faced models with z up and their fronts towards -y."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..vectors import Array, Vec, aim, polar, rotation, unit, vec
from .canvas import TEXELS, Canvas

Skin = str | Canvas
"""The name of a repeating surface, or a picture for this model's own atlas."""


@dataclass(frozen=True)
class Face:
    skin: Skin
    corners: Array
    """Anticlockwise, seen from outside."""
    texels: Array

    def normal(self) -> Array:
        return unit(np.cross(self.corners[1] - self.corners[0], self.corners[-1] - self.corners[0]))


@dataclass(frozen=True)
class Motion:
    """A loop of evenly spaced keys: places, or turns in degrees about `axis`."""
    seconds: float
    keys: Sequence[float] | Sequence[Vec]
    axis: Vec | None = None


@dataclass
class Mesh:
    faces: list[Face] = field(default_factory=list)
    moving: list[tuple["Mesh", Vec, Motion]] = field(default_factory=list)
    """Parts, each with its pivot."""

    def face(self, skin: Skin, *points: Vec) -> None:
        """A convex face. Its texture runs along its first edge; a picture's foot lies there."""
        corners = np.array(points, float)
        right = unit(corners[1] - corners[0])
        up = np.cross(unit(np.cross(right, corners[-1] - corners[0])), right)
        texels = corners @ np.array([right, -up]).T * TEXELS
        if isinstance(skin, Canvas):
            texels = (texels - texels.min(0)) / np.ptp(texels, axis=0) * (skin.width, skin.height)
        self.faces.append(Face(skin, corners, texels))

    def panel(self, picture: Canvas, foot: Vec, degrees: float = 0) -> None:
        """Stands a picture up at its own size, centred on `foot`."""
        half = polar(np.radians(degrees), picture.width / TEXELS / 2)
        up = vec(0, 0, picture.height / TEXELS)
        self.face(picture, foot - half, foot + half, foot + half + up, foot - half + up)

    def loft(self, skin: Skin, lower: Sequence[Vec], upper: Sequence[Vec]) -> None:
        """Joins two anticlockwise rings."""
        for i in range(len(lower)):
            tip = [] if np.allclose(upper[i], upper[i - 1]) else [upper[i - 1]]
            self.face(skin, lower[i - 1], lower[i], upper[i], *tip)

    def box(self, skin: Skin, foot: Vec, size: Vec, top: Skin | None = None) -> None:
        """With no underside, which is never seen."""
        ring = [foot + vec(x, y, 0) * size / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        lid = [corner + (0, 0, size[2]) for corner in ring]
        self.loft(skin, ring, lid)
        self.face(top or skin, *lid)

    def bar(self, skin: Skin, start: Vec, end: Vec, width: float, depth: float | None = None) -> None:
        """A square timber, with the grain along it."""
        way = np.subtract(end, start)
        ring = [start + aim(way) @ vec(x * width, y * (depth or width), 0) / 2
                for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        for i in range(4):
            self.face(skin, ring[i], ring[i] + way, ring[i - 1] + way, ring[i - 1])
        self.face(skin, *(ring[::-1] if way[1] > 0 and way[2] < 0.1 else [corner + way for corner in ring]))

    def lathe(self, skin: Skin, foot: Vec, profile: Sequence[tuple[float, float]], sides: int = 8,
              top: Skin | None = None) -> None:
        """Turns (radius, height) pairs about z, with a flat side to the front."""
        angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides - np.pi / 2
        rings = [[foot + polar(angle, radius, z) for angle in angles] for radius, z in profile]
        for lower, upper in zip(rings, rings[1:]):
            self.loft(skin, lower, upper)
        if top:
            self.face(top, *rings[-1])

    def place(self, other: "Mesh", at: Vec = (0, 0, 0), degrees: float = 0) -> "Mesh":
        turn = rotation("z", degrees)
        self.faces += [replace(face, corners=face.corners @ turn.T + at) for face in other.faces]
        return self
