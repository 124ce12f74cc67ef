"""Models: lists of solids, each an affine image of a unit shape that spans -1..1 on every axis."""

from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np

from .palette import Material
from .vectors import Array, Vec, aim


class Shape(IntEnum):
    BALL = 0
    BOX = 1
    CONE = 2
    """Radius 1 at z = -1, and the solid's `taper` at z = 1."""
    GABLE = 3
    """A triangular prism with its ridge along x."""
    ROCK = 4
    """An uneven, many-sided lump."""


@dataclass(frozen=True)
class Solid:
    shape: Shape
    centre: Array
    half: Array
    turn: Array
    material: Material
    tone: float = 0.0
    """Added to the place on the material's ramp."""
    taper: float = 1.0
    bend: Array = field(default_factory=lambda: np.zeros(3))
    """Added to the normals, so that many leaves shade as one mass."""


UPRIGHT = np.eye(3)


class Model:
    def __init__(self) -> None:
        self.solids: list[Solid] = []

    def _add(self, shape: Shape, centre: Vec, half: Vec | float, material: Material, tone: float,
             turn: Array, taper: float = 1.0, bend: Vec = (0, 0, 0)) -> None:
        self.solids.append(Solid(shape, np.array(centre, float), np.ones(3) * half, turn, material, tone,
                                 taper, np.array(bend, float)))

    def ball(self, centre: Vec, radii: Vec | float, material: Material, tone: float = 0.0,
             turn: Array = UPRIGHT, bend: Vec = (0, 0, 0)) -> None:
        self._add(Shape.BALL, centre, radii, material, tone, turn, bend=bend)

    def box(self, centre: Vec, size: Vec, material: Material, tone: float = 0.0,
            turn: Array = UPRIGHT) -> None:
        self._add(Shape.BOX, centre, np.divide(size, 2), material, tone, turn)

    def gable(self, centre: Vec, size: Vec, material: Material, tone: float = 0.0) -> None:
        self._add(Shape.GABLE, centre, np.divide(size, 2), material, tone, UPRIGHT)

    def rock(self, centre: Vec, radii: Vec, material: Material, turn: Array = UPRIGHT) -> None:
        self._add(Shape.ROCK, centre, radii, material, 0.0, turn)

    def rod(self, start: Vec, end: Vec, radius: float, material: Material, tone: float = 0.0,
            taper: float = 1.0) -> None:
        """A cylinder, or a cone whose radius at `end` is `taper` times that at `start`."""
        half = np.subtract(end, start) / 2
        self._add(Shape.CONE, half + start, (radius, radius, float(np.linalg.norm(half))), material, tone,
                  aim(half), taper)

    def beam(self, start: Vec, end: Vec, section: tuple[float, float], material: Material,
             tone: float = 0.0) -> None:
        """A box between two points with its grain along it; `section` is its level width and its depth."""
        along = np.subtract(end, start)
        self.box(along / 2 + start, (*section, float(np.linalg.norm(along))), material, tone, aim(along))

    def place(self, part: "Model", at: Vec = (0, 0, 0), turn: Array = UPRIGHT,
              scale: float = 1.0) -> "Model":
        """Adds a copy of `part`: scaled, turned, then moved."""
        self.solids += [replace(s, centre=turn @ s.centre * scale + at, half=s.half * scale,
                                turn=turn @ s.turn, bend=turn @ s.bend) for s in part.solids]
        return self
