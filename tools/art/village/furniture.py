"""What stands in the house."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..models.building import masonry, walls
from ..vectors import Rng, polar
from .flames import fire


def hearth(rng: Rng) -> Model:
    """It opens towards +x."""
    model = Model()
    model.box((-0.22, 0, 0.5), (0.1, 1.3, 1.0), p.IRON, -0.2)
    model.box((0, 0, 0.03), (0.6, 1.5, 0.06), p.STONE, -0.1)
    for y, z, width, height in ((-0.6, 0, 0.26, 0.9), (0.6, 0, 0.26, 0.9), (0, 0.98, 1.1, 1.05)):
        model.box((-0.02, y, z + height / 2), (0.5, width, height), p.STONE, -0.2)
        for (at, turn), side in walls(0.5, width)[:2]:
            model.place(masonry(rng, side + 0.06, height), at + (-0.02, y, z), turn)
    model.box((0.03, 0, 0.95), (0.66, 1.6, 0.1), p.BEAM, 0.2)
    for y in (-0.2, 0.15):
        model.rod((-0.1, y, 0.12), (0.25, -y, 0.12), 0.06, p.BARK)
    for y, ware in ((-0.68, p.TEAL), (0.66, p.CLAY)):
        model.ball((0.2, y, 1.1), (0.08, 0.08, 0.11), ware, 0.15)
    return model.place(fire(0.2), (0.08, 0, 0.12), scale=0.6)


def bed() -> Model:
    model = Model()
    model.box((0, 0, 0.25), (0.8, 1.6, 0.2), p.WHITE)
    for y, height in ((-0.8, 0.5), (0.8, 0.8)):
        model.box((0, y, height / 2), (0.88, 0.07, height), p.WOOD)
    for i in range(4):
        for j in range(5):
            model.box((i * 0.21 - 0.315, j * 0.22 - 0.64, 0.3), (0.21, 0.22, 0.22),
                      p.BLUE if (i + j) % 2 else p.PLASTER, 0.05)
    model.ball((0, 0.55, 0.41), (0.3, 0.17, 0.08), p.WHITE, 0.15)
    return model


def dresser(rng: Rng) -> Model:
    model = Model()
    model.box((0, 0, 0.3), (1.2, 0.4, 0.6), p.WOOD)
    model.box((0, 0.17, 1.05), (1.2, 0.05, 0.95), p.BEAM, 0.1)
    for x in (-0.29, 0.29):
        model.box((x, -0.2, 0.3), (0.48, 0.03, 0.44), p.TEAL)
        model.box((x * 2, 0.05, 1.05), (0.05, 0.28, 0.95), p.WOOD)
    for z in (0.62, 1.05, 1.52):
        model.box((0, 0.04, z), (1.24, 0.32, 0.04), p.WOOD, 0.1)
        for i, x in enumerate(np.linspace(-0.42, 0.42, 5)):
            model.ball((x, -0.02, z + 0.11), (0.07, 0.07, rng.uniform(0.07, 0.14)),
                       (p.WHITE, p.CLAY, p.BLUE, p.GOLD)[(i + int(z * 5)) % 4], 0.2)
    return model


def table() -> Model:
    model = Model()
    for x, y, radius, height in ((0, 0, 0.42, 0.55), (-0.55, -0.1, 0.16, 0.3), (0.15, 0.55, 0.16, 0.3)):
        model.rod((x, y, height - 0.06), (x, y, height), radius, p.WOOD, 0.05)
        for i in range(3):
            model.rod(polar(i * 2.1, radius * 0.8) + (x, y, 0), (x, y, height - 0.05), 0.03, p.BEAM, 0.2)
    model.ball((0.12, -0.12, 0.6), (0.15, 0.08, 0.06), p.THATCH, 0.1)
    model.rod((-0.12, 0.1, 0.55), (-0.12, 0.1, 0.72), 0.03, p.WHITE, 0.2)
    model.ball((-0.12, 0.1, 0.78), (0.03, 0.03, 0.06), p.LAMPLIGHT, 0.3)
    return model


def rug() -> Model:
    """With a cat asleep on it."""
    model = Model()
    for i, wool in enumerate((p.RED, p.GOLD, p.RED, p.TEAL, p.PLASTER, p.RED)):
        model.rod((0, 0, 0), (0, 0, 0.01 + i * 0.001), 0.95 - i * 0.14, wool, -0.25)
    model.ball((0.1, 0.45, 0.09), (0.2, 0.15, 0.1), p.IRON, 0.1)
    model.ball((0.25, 0.33, 0.1), 0.085, p.IRON, 0.15)
    for offset in (-0.04, 0.04):
        model.rod((0.25 + offset, 0.33 + offset, 0.15), (0.25 + offset, 0.33 + offset, 0.25), 0.035, p.IRON,
                  0.15, taper=0.1)
    return model
