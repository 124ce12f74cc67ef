"""The bridge and the stairs."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..models.plants import flowers
from ..models.trees import foliage
from ..vectors import Rng, rotation, vec
from .buildings import lantern
from .plan import DEPTH

BRIDGE_LENGTH = 6.0
PARAPET = 1.1
"""The parapets stand so far from the bridge's middle line."""


def deck_height(x: float) -> float:
    """Of the bridge, `x` from its middle."""
    return float(0.04 + 0.62 * np.cos(np.pi * x / BRIDGE_LENGTH) ** 1.4)


def _parapet(rng: Rng) -> Model:
    """One side of the bridge, along x, with the arch under it. Its outer face is towards -y."""
    model, half = Model(), BRIDGE_LENGTH / 2
    for course in range(7):
        z = 0.08 + 0.16 * course
        for x in np.arange(-half + 0.2 + course % 2 * 0.16, half - 0.1, 0.32):
            if z < deck_height(x) + 0.36 and np.hypot(x / 1.5, z / 0.62) > 1:
                model.box((x, 0, z), (0.31, rng.uniform(0.24, 0.28), 0.155), p.COBBLE, rng.normal(0, 0.06))
    joints = np.linspace(-half + 0.1, half - 0.1, 15)
    for a, b in zip(joints, joints[1:]):
        model.beam((a + 0.01, 0, deck_height(a) + 0.4), (b - 0.01, 0, deck_height(b) + 0.4), (0.35, 0.13),
                   p.STONE, rng.normal(0.02, 0.04))
    for angle in np.linspace(0.1, np.pi - 0.1, 17):
        at = vec(1.45 * np.cos(angle), 0, 0.58 * np.sin(angle))
        model.box(at, (0.22, 0.33, 0.22), p.STONE, rng.normal(0.12, 0.04), rotation("y", at[0] * 32))
    for x in (0.12 - half, half - 0.12):
        model.box((x, 0, 0.36), (0.4, 0.4, 0.72), p.STONE, 0.03)
        model.box((x, 0, 0.76), (0.48, 0.48, 0.09), p.STONE, 0.05)
        model.place(flowers(rng, p.RED, 7, 0.16), (x, 0, 0.76))
    for x in (-2.1, -1.85, 1.7):
        foliage(model, rng, vec(x, -0.12, deck_height(x) + rng.uniform(0.2, 0.4)), 0.17, p.LEAF, 0.055)
    return model


def _gate(rng: Rng) -> Model:
    """An arch across the crown of the bridge, which stands on the parapets."""
    model, spring = Model(), 1.75
    for y in (-PARAPET, PARAPET):
        for z in np.arange(0.8, spring - 0.1, 0.2):
            model.box((0, y, z), (rng.uniform(0.42, 0.46), 0.38, 0.19), p.STONE, rng.normal(0.05, 0.05))
        model.box((0, y, spring - 0.03), (0.54, 0.46, 0.1), p.STONE, 0.12)
    for degrees in np.linspace(8, 172, 15):
        keystone = abs(degrees - 90) < 1
        at = rotation("x", degrees) @ vec(0, PARAPET + 0.03 * keystone, 0) + (0, 0, spring)
        model.box(at, (0.4 + 0.08 * keystone, 0.3 + 0.12 * keystone, 0.235), p.STONE, rng.normal(0.08, 0.05),
                  rotation("x", degrees))
    for degrees in (2, 14, 27, 41, 58, 150, 166):
        at = rotation("x", degrees) @ vec(rng.normal(0, 0.13), PARAPET + 0.15, 0) + (0, 0, spring)
        foliage(model, rng, at, 0.16, p.BLOSSOM if degrees in (27, 150) else p.LEAF, 0.055)
    return model.place(lantern(p.LAMPLIGHT), (0, 0, spring + PARAPET - 0.17))


def bridge(rng: Rng) -> Model:
    """It runs along x, with its middle at the origin."""
    model = _gate(rng)
    for degrees in (0, 180):
        model.place(_parapet(rng), rotation("z", degrees) @ vec(0, -PARAPET, 0), rotation("z", degrees))
    for course, x in enumerate(np.arange(0.125, BRIDGE_LENGTH, 0.25) - BRIDGE_LENGTH / 2):
        top = deck_height(x) - 0.01
        model.box((x, 0, top - 0.11), (0.26, 2, 0.18), p.COBBLE, -0.25)
        joints = np.unique(np.clip(np.arange(-1.2, 1.5, 0.4) + course % 2 * 0.2, -1, 1).round(3))
        for near, far in zip(joints, joints[1:]):
            model.box((x, (near + far) / 2, top - 0.05), (0.235, far - near - 0.02, 0.1), p.COBBLE,
                      rng.normal(-0.08, 0.045))
    return model


def stairs(rng: Rng) -> Model:
    """Four steps down towards -y, two cells each way, on the floor of the hollow."""
    model = Model()
    for step in range(4):
        y, top = 0.77 - step / 2, DEPTH - 0.25 * (step + 1) - 0.01
        for z in np.arange(top - 0.19, -0.1, -0.25):
            joints = np.array([-0.96, *np.sort(rng.uniform(-0.15, 0.15, 3) + (-0.5, 0, 0.5)), 0.96])
            for left, right in zip(joints, joints[1:]):
                model.box(((left + right) / 2, y + 0.02, z), (right - left - 0.02, 0.49, 0.235), p.STONE,
                          rng.normal(-0.08, 0.05))
        joints = np.array([-1, *(rng.uniform(-0.15, 0.15, 2) + (-0.35, 0.35)), 1])
        for left, right in zip(joints, joints[1:]):
            model.box(((left + right) / 2, y, top - 0.04), (right - left - 0.02, 0.54, 0.08), p.COBBLE,
                      rng.normal(-0.04, 0.04))
        for x in (-0.95, 0.95):
            foliage(model, rng, vec(x, y + rng.uniform(0, 0.2), top + 0.02), rng.uniform(0.08, 0.14), p.LEAF,
                    0.045)
    return model
