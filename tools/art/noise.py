"""Repeatable randomness: named generators and value noise."""

import itertools
import zlib

import numpy as np

from .vectors import Array, Rng, smoothstep


def seeded(*key: object) -> Rng:
    """A generator that depends on `key` alone, so that changing one picture leaves the others as they are."""
    return np.random.default_rng(zlib.crc32(repr(key).encode()))


def value_noise(points: Array, key: object, period: int = 32) -> Array:
    """Smooth noise in -1..1 at points of any dimension (the last axis), repeating every `period` units."""
    dimensions = points.shape[-1]
    lattice = seeded("noise", key).uniform(-1, 1, (period,) * dimensions)
    cell = np.floor(points).astype(int)
    blend = smoothstep(0, 1, points - cell)
    total = np.zeros(points.shape[:-1])
    for corner in itertools.product((0, 1), repeat=dimensions):
        value = lattice[tuple((cell[..., i] + side) % period for i, side in enumerate(corner))]
        for i, side in enumerate(corner):
            value = value * (blend[..., i] if side else 1 - blend[..., i])
        total += value
    return total
