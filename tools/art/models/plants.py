"""Small plants and crops."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..vectors import Array, Rng, aim, polar, rotation, vec


def _spots(rng: Rng, count: int, radius: float) -> list[Array]:
    start = rng.uniform(0, 6.3)
    return [polar(start + i * 2.4 + rng.normal(0, 0.3), radius * np.sqrt((i + 0.5) / count))
            for i in range(count)]


def _blades(model: Model, rng: Rng, root: Array, count: int, height: float, material: p.Material) -> None:
    for _ in range(count):
        lean = polar(rng.uniform(0, 6.3), rng.uniform(0.02, 0.14))
        model.rod(root + lean * 0.3, root + lean + (0, 0, height * rng.uniform(0.6, 1.1)), 0.022, material,
                  rng.uniform(0.08, 0.3), taper=0.2)


def tufts(rng: Rng, count: int) -> Model:
    model = Model()
    for spot in _spots(rng, count, 0.38):
        _blades(model, rng, spot, 7, 0.24, p.GRASS)
    return model


def flowers(rng: Rng, petals: p.Material, count: int, radius: float = 0.42) -> Model:
    model = Model()
    for spot in _spots(rng, count, radius):
        head = spot + (0, 0, rng.uniform(0.14, 0.3))
        _blades(model, rng, spot, 3, 0.17, p.LEAF)
        model.rod(spot, head, 0.012, p.LEAF, 0.1)
        for i in range(5):
            model.ball(head + polar(i * 1.257, 0.04), (0.03, 0.03, 0.022), petals, 0.08)
        model.ball(head + (0, 0, 0.015), 0.022, p.GOLD)
    return model


def reeds(rng: Rng) -> Model:
    model = Model()
    for spot in _spots(rng, 7, 0.3):
        _blades(model, rng, spot, 5, 0.6, p.LIME)
        tip = spot * 1.3 + (0, 0, rng.uniform(0.55, 0.9))
        model.rod(spot, tip, 0.012, p.LIME, 0.1)
        model.ball(tip, (0.032, 0.032, 0.09), p.BARK, 0.05)
    return model


def lilies(rng: Rng, bloom: bool) -> Model:
    model = Model()
    spots = _spots(rng, 4, 0.42)
    for spot in spots:
        radius = rng.uniform(0.1, 0.17)
        model.rod(spot, spot + (0, 0, 0.02), radius, p.LEAF, rng.uniform(-0.12, 0))
    if bloom:
        for i in range(6):
            out = polar(i * 1.05, 0.05, 0.06)
            model.ball(spots[0] + out, (0.03, 0.02, 0.06), p.BLOSSOM, 0.25, aim(out))
    return model


def toadstools(rng: Rng) -> Model:
    model = Model()
    for spot in _spots(rng, 3, 0.26):
        size = rng.uniform(0.07, 0.12)
        cap = spot + (0, 0, size * 1.6)
        model.rod(spot, cap, size * 0.35, p.WHITE, 0.2)
        model.ball(cap, vec(1, 1, 0.6) * size, p.RED, -0.1)
        for i in range(4):
            model.ball(cap + polar(i * 1.6, size * 0.55, size * 0.45), 0.018, p.WHITE)
    return model


def cabbages(rng: Rng) -> Model:
    model = Model()
    for x in (-0.25, 0.25):
        model.ball((x, 0, 0.14), 0.125, p.LIME, 0.1)
        for i in range(7):
            out = polar(i * 0.9 + rng.normal(0, 0.1), 0.13, 0.08)
            model.ball(out + (x, 0, 0), (0.09, 0.11, 0.025), p.NEEDLE, 0.2, aim(out * (-1, -1, 2)))
    return model


def pumpkin(rng: Rng) -> Model:
    model = Model()
    for i in range(9):
        model.ball(polar(i * 0.7, 0.11, 0.15), (0.12, 0.08, 0.15), p.ORANGE, 0, rotation("z", i * 40))
    model.rod((0, 0, 0.26), (0.03, 0, 0.38), 0.025, p.LEAF)
    for spot in _spots(rng, 10, 0.42):
        model.ball(spot + (0, 0, 0.05), (0.09, 0.09, 0.02), p.LEAF, 0, aim(rng.normal(0, 0.3, 3) + (0, 0, 1)))
    return model


def sunflowers(rng: Rng) -> Model:
    model = Model()
    face = aim((0.35, -0.8, 0.5))
    for x in (-0.25, 0.22):
        head = vec(x, -0.04, rng.uniform(0.75, 1.05))
        model.rod((x, 0, 0), head, 0.02, p.LEAF, 0.1)
        for i in range(6):
            out = polar(i * 2.4, 0.1, 0.04)
            model.ball(out + (x, 0, 0.12 + i * 0.09), (0.06, 0.015, 0.11), p.LEAF, 0.08, aim(out))
        for i in range(10):
            model.ball(head + face @ polar(i * 0.63, 0.1, 0.02), (0.045, 0.045, 0.015), p.GOLD, 0, face)
        model.ball(head + face[:, 2] * 0.03, (0.07, 0.07, 0.035), p.BEAM, -0.1, face)
    return model
