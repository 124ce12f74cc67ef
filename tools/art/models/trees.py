"""Trees and bushes."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..vectors import Array, Rng, aim, polar, unit, vec


def foliage(model: Model, rng: Rng, centre: Array, radius: float, material: p.Material,
            leaf: float = 0.085, tone: float = 0.0) -> None:
    """A rounded clump of leaves about a dark core."""
    model.ball(centre, vec(1, 1, 0.8) * radius * 0.88, material, tone - 0.06)
    for out in unit(rng.normal(size=(int(3.6 * (radius / leaf) ** 2), 3))):
        if out[2] > -0.6:
            facing = out + rng.normal(0, 0.35, 3) + (0, 0, 0.5)
            model.ball(centre + out * (1, 1, 0.8) * radius * rng.uniform(0.9, 1.08),
                       vec(0.8, 1.25, 0.3) * leaf, material, tone + rng.normal(0.03, 0.035), aim(facing),
                       bend=out * 1.6)


def _trunk(model: Model, rng: Rng, top: Array, radius: float, material: p.Material) -> None:
    model.rod((0, 0, -0.05), top, radius, material, taper=0.6)
    for angle in np.arange(5) * 1.26 + rng.uniform(0, 1):
        model.rod(polar(angle, radius * 0.2, 0.28), polar(angle, radius * 1.9, -0.03), radius * 0.65,
                  material, taper=0.4)


def broadleaf(rng: Rng, leaves: p.Material, height: float, spread: float, bark: p.Material = p.BARK,
              fruit: p.Material | None = None, tone: float = 0.0) -> Model:
    model = Model()
    fork = vec(rng.normal(0, 0.04), rng.normal(0, 0.04), height * 0.42)
    _trunk(model, rng, fork, spread * 0.16, bark)
    middle, rise = vec(0, 0, height * 0.61), height * 0.29
    foliage(model, rng, middle, spread * 0.6, leaves, tone=tone - 0.06)
    clumps = 15
    for i in range(clumps):
        z = 1 - 1.6 * i / (clumps - 1)
        out = polar(i * 2.4 + rng.normal(0, 0.2), np.sqrt(1 - z * z), z)
        centre = middle + out * (spread * 0.7, spread * 0.7, rise) * rng.uniform(0.88, 1.08)
        radius = spread * rng.uniform(0.32, 0.43)
        model.rod(fork * 0.75, centre, spread * 0.07, bark, taper=0.4)
        foliage(model, rng, centre, radius, leaves, tone=tone + 0.07 * z + 0.02)
        if fruit:
            for side in unit(rng.normal(size=(5, 3)) * (1, 1, 0.4)):
                model.ball(centre + side * radius * 1.05, 0.058, fruit, 0.15)
    return model


def pine(rng: Rng, height: float, spread: float) -> Model:
    model = Model()
    _trunk(model, rng, vec(0, 0, height * 0.6), 0.14, p.BARK)
    tiers = round(height * 1.7)
    for t in np.linspace(0, 1, tiers):
        z, radius = 0.8 + (height - 1.35) * t, spread * (1 - 0.8 * t)
        apex = vec(0, 0, z + 0.5 + radius * 0.45)
        model.rod((0, 0, z + 0.08), apex, radius * 0.72, p.NEEDLE, -0.06, taper=0.02)
        for angle in np.linspace(0, 2 * np.pi, int(8 + 16 * radius), endpoint=False) + rng.uniform(0, 1):
            tip = polar(angle, radius * rng.uniform(0.82, 1.05), z + rng.normal(0, 0.04))
            for along in np.linspace(0.87, 0.35, int(2 + 5 * radius)):
                direction = unit(tip - apex) + rng.normal(0, 0.16, 3) + (0, 0, 0.2)
                model.ball(apex + (tip - apex) * along + rng.normal(0, 0.025, 3), (0.065, 0.035, 0.19),
                           p.NEEDLE, 0.2 * along - 0.11 + 0.06 * t + rng.normal(0, 0.03), aim(direction),
                           bend=polar(angle, 1.1, 0.5))
    return model


def bush(rng: Rng, leaves: p.Material, size: float, berries: p.Material | None = None) -> Model:
    model = Model()
    centres = [vec(0, 0, size * 0.85), *(polar(i * 1.3, size * 0.5, size * 0.4) for i in range(5))]
    for centre in centres:
        radius = size * rng.uniform(0.48, 0.62)
        foliage(model, rng, centre, radius, leaves, leaf=0.062, tone=0.03)
        if berries:
            for out in unit(rng.normal(size=(9, 3)) + (0, 0, 0.6)):
                model.ball(centre + out * radius * (1.1, 1.1, 0.9), 0.04, berries, 0.12)
    return model
