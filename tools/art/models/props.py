"""Rocks, fences and the things that villagers leave about. Each fits one cell."""

from collections.abc import Sequence

import numpy as np

from .. import palette as p
from ..model import Model
from ..vectors import Rng, polar, rotation, vec
from .building import masonry, roof, walls


def rocks(rng: Rng, size: float) -> Model:
    model = Model()
    for at, scale in ((vec(0, 0, 0), size), (polar(rng.uniform(-0.4, 0.3), size * 0.95), size * 0.45),
                      (polar(rng.uniform(-2.2, -1.5), size * 1.1), size * 0.3)):
        model.rock(at + (0, 0, 0.3 * scale), vec(1.1, 0.95, 1) * scale, p.STONE,
                   rotation("z", rng.uniform(0, 360)))
    return model


def fence(rng: Rng, arms: Sequence[tuple[int, int]], material: p.Material = p.WOOD) -> Model:
    """A post with rails that run to the cell's edge in each of the directions `arms`."""
    model = Model()
    model.beam((0, 0, 0), (0, 0, 0.68), (0.13, 0.13), material, rng.normal(0.03, 0.02))
    for x, y in arms:
        for z in (0.24, 0.5):
            model.beam((0, 0, z), (x * 0.51, y * 0.51, z), (0.05, 0.1), material, 0.08)
    return model


def wall_block(rng: Rng, height: float) -> Model:
    model = Model()
    model.box((0, 0, height / 2 - 0.02), (0.9, 0.9, height - 0.04), p.STONE, -0.25)
    for face, width in walls(0.88, 0.88):
        model.place(masonry(rng, width + 0.1, height - 0.12), *face)
    for x in (-0.25, 0.25):
        split = rng.uniform(-0.15, 0.15)
        for low, high in ((-0.5, split), (split, 0.5)):
            model.box((x, (low + high) / 2, height - 0.065), (0.48, high - low - 0.02, 0.13), p.STONE,
                      rng.normal(-0.08, 0.04))
    return model


def barrel(rng: Rng) -> Model:
    model = Model()
    for i in range(14):
        angle, tone = i * np.pi / 7, rng.normal(0, 0.04)
        for z in (0, 0.66):
            model.beam(polar(angle, 0.205, z), polar(angle, 0.26, 0.33), (0.11, 0.04), p.WOOD, tone)
    model.rod((0, 0, 0), (0, 0, 0.62), 0.21, p.WOOD, -0.05)
    for z in (0.14, 0.47):
        model.rod((0, 0, z), (0, 0, z + 0.05), 0.268, p.IRON, 0.15)
    return model


def crate(rng: Rng) -> Model:
    model = Model()
    for offset in (-0.195, -0.065, 0.065, 0.195):
        model.beam((-0.26, offset, 0.27), (0.26, offset, 0.27), (0.125, 0.54), p.WOOD, rng.normal(0, 0.04))
    side = Model()
    for z in (0.04, 0.53):
        side.beam((-0.29, 0, z), (0.29, 0, z), (0.06, 0.08), p.WOOD, 0.08)
    for start, end in ((-0.25, -0.25), (0.25, 0.25), (-0.23, 0.23)):
        side.beam((start, 0, 0.04), (end, 0, 0.53), (0.065, 0.065), p.WOOD, 0.08)
    for face, _ in walls(0.54, 0.54):
        model.place(side, *face)
    return model


def crate_stack(rng: Rng) -> Model:
    return crate(rng).place(crate(rng), (0, 0, 0.57), rotation("z", 25), 0.72)


def well(rng: Rng) -> Model:
    model = Model()
    for course in range(3):
        for i in range(11):
            degrees = (i + course / 2) * 360 / 11
            model.box(polar(np.radians(degrees), 0.43, 0.085 + course * 0.17), (0.17, 0.27, 0.16), p.STONE,
                      rng.normal(0.05, 0.05), rotation("z", degrees))
    model.rod((0, 0, 0), (0, 0, 0.33), 0.4, p.WATER, -0.2)
    for x in (-0.42, 0.42):
        model.beam((x, 0, 0.5), (x, 0, 1.6), (0.09, 0.09), p.WOOD)
    model.rod((-0.5, 0, 1.02), (0.56, 0, 1.02), 0.04, p.WOOD, 0.1)
    model.rod((-0.12, 0, 1.02), (0.12, 0, 1.02), 0.07, p.THATCH, 0.1)
    model.rod((0, -0.06, 0.7), (0, -0.06, 1.0), 0.015, p.THATCH, 0.1)
    model.rod((0, -0.06, 0.56), (0, -0.06, 0.74), 0.08, p.WOOD, 0.1, taper=1.3)
    return model.place(roof(rng, 1.7, 1.3, 0.55, p.CLAY), (0, 0, 1.36), scale=0.6)


def lamp_post() -> Model:
    model = Model()
    model.rod((0, 0, 0), (0, 0, 0.14), 0.16, p.STONE, taper=0.8)
    model.rod((0, 0, 0.14), (0, 0, 0.45), 0.075, p.IRON, taper=0.6)
    model.rod((0, 0, 0.4), (0, 0, 1.45), 0.036, p.IRON)
    model.box((0, 0, 1.45), (0.2, 0.2, 0.04), p.IRON)
    model.box((0, 0, 1.6), (0.19, 0.19, 0.27), p.LAMPLIGHT, 0.1)
    for i in range(4):
        model.rod(polar(i * np.pi / 2 + np.pi / 4, 0.13, 1.45), polar(i * np.pi / 2 + np.pi / 4, 0.15, 1.75),
                  0.014, p.IRON)
    model.rod((0, 0, 1.75), (0, 0, 1.9), 0.19, p.IRON, taper=0.1)
    model.ball((0, 0, 1.92), 0.035, p.IRON)
    return model


def signpost() -> Model:
    model = Model()
    model.beam((0, 0, 0), (0, 0, 1.2), (0.09, 0.09), p.WOOD, -0.05)
    model.beam((-0.2, -0.06, 1.0), (0.42, -0.06, 1.04), (0.04, 0.17), p.WOOD, 0.18)
    model.beam((0.06, 0.2, 0.76), (0.06, -0.42, 0.74), (0.04, 0.17), p.WOOD, 0.25)
    return model


def bench() -> Model:
    model = Model()
    for y, z, section in ((-0.09, 0.3, (0.15, 0.05)), (0.07, 0.3, (0.15, 0.05)), (0.16, 0.56, (0.04, 0.16))):
        model.beam((-0.48, y, z), (0.48, y, z), section, p.WOOD, 0.03)
    for x in (-0.38, 0.38):
        for y, top in ((-0.12, 0.28), (0.2, 0.64)):
            model.beam((x, y, 0), (x, y, top), (0.07, 0.07), p.BEAM, 0.1)
    return model


def _log(model: Model, start: Sequence[float], end: Sequence[float], radius: float) -> None:
    model.rod(start, end, radius, p.BARK, 0.05)
    model.rod(start, np.add(end, np.subtract(end, start) * 0.01), radius * 0.78, p.DIRT, 0.15)


def stump() -> Model:
    model = Model()
    _log(model, (0, 0, 0), (0, 0, 0.28), 0.2)
    for i in range(5):
        model.rod(polar(i * 1.26, 0.1, 0.12), polar(i * 1.26, 0.35, -0.02), 0.09, p.BARK, taper=0.4)
    return model


def woodpile(rng: Rng) -> Model:
    model = Model()
    for course, count in enumerate((4, 3, 2)):
        for i in range(count):
            x, z = (i - (count - 1) / 2) * 0.2, 0.1 + course * 0.17
            _log(model, (x, 0.3, z), (x, rng.normal(-0.3, 0.03), z), 0.1)
    return model


def haystack(rng: Rng) -> Model:
    model = Model()
    model.ball((0, 0, 0.2), (0.43, 0.43, 0.7), p.THATCH, -0.1)
    model.rod((0, 0, 0.8), (0, 0, 1.18), 0.025, p.WOOD)
    for _ in range(320):
        angle, t = rng.uniform(0, 6.3), rng.uniform(0.05, 1.5)
        model.rod(polar(angle, 0.45 * np.sin(t), 0.25 + 0.72 * np.cos(t)),
                  polar(angle + rng.normal(0, 0.1), 0.49 * np.sin(t + 0.4), 0.25 + 0.72 * np.cos(t + 0.4)),
                  0.025, p.THATCH, rng.normal(0.08, 0.05), taper=0.5)
    return model
