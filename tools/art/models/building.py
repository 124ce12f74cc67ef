"""Parts of buildings. A wall's parts are made on the plane y = 0, facing -y, centred on x = 0."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..vectors import Array, Rng, aim, rotation, unit, vec
from .plants import flowers

Placement = tuple[Array, Array]


def walls(size_x: float, size_y: float) -> list[tuple[Placement, float]]:
    """The placement and width of a box's four walls. The first two face the viewer: -y, then +x."""
    sizes = size_x, size_y
    turns = [rotation("z", 90 * i) for i in range(4)]
    return [((turn @ vec(0, -sizes[1 - i % 2] / 2, 0), turn), sizes[i % 2]) for i, turn in enumerate(turns)]


def masonry(rng: Rng, width: float, height: float, material: p.Material = p.STONE) -> Model:
    model = Model()
    courses = max(1, round(height / 0.2))
    for course in range(courses):
        lengths = rng.uniform(0.6, 1.4, max(2, round(width / 0.34) + course % 2))
        joints = (np.append(0, np.cumsum(lengths)) / lengths.sum() - 0.5) * width
        for left, right in zip(joints, joints[1:]):
            model.box(((left + right) / 2, 0, (course + 0.5) * height / courses),
                      (right - left - 0.02, rng.uniform(0.08, 0.12), height / courses - 0.02), material,
                      rng.normal(0.04, 0.05))
    return model


def timber_frame(width: float, low: float, high: float, bays: int) -> Model:
    model = Model()
    for z in (low, high):
        model.beam((-width / 2, 0, z), (width / 2, 0, z), (0.1, 0.11), p.BEAM, 0.05)
    for x in np.linspace(-width / 2, width / 2, bays + 1):
        model.beam((x, 0, low), (x, 0, high), (0.11, 0.11), p.BEAM, 0.05)
        for side in (-0.3, 0.3):
            if abs(x + side) < width / 2:
                model.beam((x, 0, high - 0.35), (x + side, 0, high), (0.07, 0.07), p.BEAM, 0.05)
    return model


def window(rng: Rng, shutters: p.Material | None = None, blooms: p.Material | None = None) -> Model:
    """Centred on z = 0."""
    model = Model()
    model.box((0, -0.04, 0), (0.42, 0.06, 0.48), p.LAMPLIGHT, -0.05)
    for side, thickness in ((-1, 0.055), (0, 0.03), (1, 0.055)):
        model.box((side * 0.22, -0.06, 0), (thickness, 0.06, 0.53), p.BEAM, 0.1)
        model.box((0, -0.06, side * 0.25), (0.49, 0.06, thickness), p.BEAM, 0.1)
        if shutters and side:
            model.box((side * 0.35, -0.07, 0), (0.19, 0.05, 0.53), shutters)
    if blooms:
        model.beam((-0.3, -0.15, -0.36), (0.3, -0.15, -0.36), (0.18, 0.14), p.WOOD)
        for x in (-0.2, 0, 0.2):
            model.place(flowers(rng, blooms, 3, 0.09), (x, -0.18, -0.38), scale=0.85)
    return model


def door(rng: Rng, paint: p.Material) -> Model:
    model = Model()
    for x in np.linspace(-0.24, 0.24, 4):
        model.beam((x, -0.05, 0.05), (x, -0.05, 1.32), (0.15, 0.07), paint, rng.normal(-0.03, 0.025))
    for x in (-0.37, 0.37):
        model.beam((x, -0.06, 0), (x, -0.06, 1.35), (0.1, 0.12), p.BEAM, 0.1)
    model.beam((-0.47, -0.07, 1.37), (0.47, -0.07, 1.37), (0.15, 0.12), p.BEAM, 0.1)
    for z in (0.35, 1.05):
        model.box((-0.12, -0.09, z), (0.38, 0.02, 0.045), p.IRON)
    model.ball((0.2, -0.11, 0.68), 0.04, p.GOLD)
    model.box((0, -0.08, 0.04), (0.84, 0.22, 0.08), p.STONE, 0.05)
    return model


def chimney(rng: Rng, height: float) -> Model:
    model = Model()
    model.box((0, 0, height / 2), (0.38, 0.38, height), p.STONE, -0.2)
    for face, width in walls(0.36, 0.36):
        model.place(masonry(rng, width + 0.08, height), *face)
    model.box((0, 0, height + 0.04), (0.56, 0.56, 0.09), p.STONE)
    model.rod((0, 0, height), (0, 0, height + 0.3), 0.13, p.CLAY, taper=0.85)
    model.rod((0, 0, height), (0, 0, height + 0.305), 0.08, p.IRON, -0.6)
    return model


def _tiles(model: Model, rng: Rng, length: float, eave: Array, ridge: Array, material: p.Material) -> None:
    slope = ridge - eave
    rows, columns = round(float(np.linalg.norm(slope)) / 0.24), round(length / 0.23)
    for row in range(rows):
        joints = np.unique(np.clip((np.arange(columns + 2) - row % 2 / 2) / columns, 0, 1) - 0.5) * length
        for left, right in zip(joints, joints[1:]):
            x = (left + right) / 2
            model.beam(eave + slope * (row + rng.normal(0, 0.06)) / rows + (x, 0, 0.12),
                       eave + slope * min(1, (row + 1.3) / rows) + (x, 0, 0.03),
                       (right - left - 0.012, 0.045), material, rng.normal(-0.16, 0.045))


def _thatch(model: Model, rng: Rng, length: float, eave: Array, ridge: Array) -> None:
    slope, rows = ridge - eave, 6
    for row in range(rows):
        for x in np.linspace(-length / 2, length / 2, round(length / 0.055)):
            low = eave + slope * (row + rng.normal(0, 0.06)) / rows + (x, 0, 0.18)
            high = eave + slope * min(1, (row + 1.5) / rows) + (x + rng.normal(0, 0.02), 0, 0.06)
            model.ball(low + (high - low) * 0.36, (0.06, 0.075, 0.33), p.THATCH, rng.normal(-0.1, 0.04),
                       aim(high - low), bend=unit(eave + (0, 0, 1.5)))


def roof(rng: Rng, length: float, span: float, rise: float, material: p.Material) -> Model:
    """A pitched roof with its ridge along x and its eaves at z = 0."""
    half = Model()
    eave, ridge = vec(0, -span / 2, 0), vec(0, 0, rise)
    half.beam(eave, ridge, (length - 0.06, 0.06), p.BEAM)
    for x in (-length / 2 + 0.03, length / 2 - 0.03):
        half.beam(eave + (x, 0, -0.03), ridge + (x, 0, -0.03), (0.07, 0.14), p.BEAM, 0.15)
    if material is p.THATCH:
        _thatch(half, rng, length, eave, ridge)
    else:
        _tiles(half, rng, length, eave, ridge, material)
    model = Model().place(half).place(half, turn=rotation("z", 180))
    joints = np.linspace(-length / 2, length / 2, round(length / 0.3) + 1)
    radius = 0.19 if material is p.THATCH else 0.09
    for left, right in zip(joints, joints[1:]):
        model.rod(ridge + (left, 0, 0.09), ridge + (right, 0, 0.09), radius, material,
                  rng.normal(-0.06, 0.03), taper=1.15)
    return model
