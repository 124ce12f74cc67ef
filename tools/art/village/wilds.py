"""Banks, falling water, and what grows or lies about. Most fit one cell."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..models.plants import flowers, tufts
from ..models.trees import foliage
from ..noise import seeded
from ..vectors import Rng, aim, polar, rotation, vec
from .flames import mushroom
from .paint import FOXFIRE, SPRAY
from .plan import DEPTH


def bank(rng: Rng, faces: str) -> Model:
    """The rocky sides of a cell of high ground: "s" faces -y, "e" faces +x and "w" faces -x."""
    model = Model()
    for face in faces:
        side = Model()
        side.box((0, -0.42, DEPTH / 2 - 0.02), (1.02, 0.14, DEPTH - 0.04), p.SOIL, -0.1)
        for row, z in enumerate((0.2, 0.56, 0.9)):
            for x in (-0.25, 0.25) if row % 2 else (-0.36, 0, 0.36):
                side.rock((x + rng.normal(0, 0.04), rng.normal(-0.42, 0.03), z + rng.normal(0, 0.05)),
                          vec(0.36 if row % 2 else 0.28, 0.2, 0.27) * rng.uniform(0.85, 1.15), p.STONE,
                          rotation("y", rng.uniform(-30, 30)))
        for x in np.linspace(-0.46, 0.46, 7):
            side.ball((x, -0.48, DEPTH - 0.05), (0.13, rng.uniform(0.1, 0.22), 0.08), p.GRASS, -0.2)
        for x in rng.uniform(-0.5, 0.5, 26):
            side.rod((x, -0.6, DEPTH - 0.04), (x, -0.66, DEPTH - rng.uniform(0.14, 0.32)), 0.04, p.GRASS,
                     rng.normal(-0.08, 0.06), taper=0.2)
        x = rng.uniform(-0.35, 0.35)
        for z in np.arange(DEPTH - 0.2, rng.uniform(0.2, 1.0), -0.14):
            foliage(side, rng, vec(x + rng.normal(0, 0.05), -0.6, z), 0.1, p.LEAF, 0.05)
        model.place(side, turn=rotation("z", {"s": 0, "e": 90, "w": 270}[face]))
    return model


def falls(phase: float) -> Model:
    """Three cells wide, facing -y."""
    model, rng = Model(), seeded("falls")
    model.box((0, 0.05, DEPTH / 2), (2.6, 0.1, DEPTH), SPRAY, -0.05)
    for x in np.linspace(-1.25, 1.25, 20):
        start, tone = rng.random(), rng.uniform(0, 0.12)
        model.ball((x, 0.1, DEPTH - 0.06), (0.1, rng.uniform(0.2, 0.4), 0.08), SPRAY, tone + 0.05)
        for i in range(2):
            t = (start + (phase + i) / 2) % 1
            model.ball((x, -0.03, (DEPTH - 0.12) * (1 - t ** 1.4)), (0.035 + 0.04 * t, 0.04, 0.08 + 0.25 * t),
                       SPRAY, tone + 0.15 + 0.2 * t)
        model.ball((x, -0.08, 0.08), 0.15 + 0.06 * np.sin(2 * np.pi * (phase + start * 3)), SPRAY, 0.3 + tone)
    return model


def fern(rng: Rng, leaves: p.Material) -> Model:
    model = Model()
    for angle in np.arange(9) * 0.7 + rng.normal(0, 0.15, 9):
        length = rng.uniform(0.35, 0.55)
        for t in np.linspace(0.15, 1, 7):
            model.ball(polar(angle, length * t, 0.42 * np.sin(t * 2.2)), (0.03, 0.12 * (1.15 - t), 0.015),
                       leaves, 0.12 * t - 0.05, rotation("z", np.degrees(angle)))
    return model


def lupins(rng: Rng, petals: p.Material) -> Model:
    model = tufts(rng, 3)
    for i in range(6):
        root, height = polar(i * 2.4, 0.14 * np.sqrt(i + 0.5)), rng.uniform(0.45, 0.8)
        model.rod(root, root + (0, 0, height), 0.014, p.LEAF, 0.1)
        for j in range(12):
            model.ball(root + polar(j * 2.4, 0.045 - j * 0.003, height - 0.3 + j * 0.028), 0.032, petals,
                       j * 0.015)
    return model


def long_grass(rng: Rng, material: p.Material, height: float) -> Model:
    model = Model()
    for _ in range(46):
        root = polar(rng.uniform(0, 6.3), 0.45 * np.sqrt(rng.random()))
        model.rod(root, root * 1.2 + (0.04, 0.04, height * rng.uniform(0.5, 1)), 0.024, material,
                  rng.uniform(0.0, 0.2), taper=0.2)
    return model


def wheat(rng: Rng) -> Model:
    model = Model()
    for _ in range(70):
        root = rng.uniform(-0.48, 0.48, 3) * (1, 1, 0)
        tip = root + rng.normal(0.04, 0.04, 3) + (0, 0, 0.55)
        model.rod(root, tip, 0.014, p.THATCH, 0.1)
        model.ball(tip, (0.03, 0.03, 0.1), p.THATCH, rng.uniform(0.08, 0.28), aim(tip - root))
    return model


def litter(rng: Rng, material: p.Material, tone: float) -> Model:
    """Fallen leaves or petals, or clover."""
    model = Model()
    for _ in range(30):
        model.ball(polar(rng.uniform(0, 6.3), 0.6 * np.sqrt(rng.random()), 0.01), (0.055, 0.035, 0.01),
                   material, rng.normal(tone, 0.07), rotation("z", rng.uniform(0, 180)))
    return model


def flagstones(rng: Rng) -> Model:
    model = Model()
    for i in range(5):
        model.ball(polar(i * 2.4, 0.2 * np.sqrt(i + 0.3)), vec(1, 0.8, 0.3) * rng.uniform(0.06, 0.17),
                   p.COBBLE,
                   rng.normal(-0.2, 0.04), rotation("z", rng.uniform(0, 360)))
    return model


def fungi(rng: Rng, cap: p.Material, size: float) -> Model:
    model = Model()
    for i, scale in enumerate((1, 0.6, 0.42)):
        out = polar(i * 2.6 + rng.uniform(1.5, 2.5), 0.14 * i + 0.05)
        mushroom(model, out, out * size + (0, 0, size * scale), size * scale * 0.42, cap, -0.12)
    return model


def menhir(rng: Rng, height: float) -> Model:
    model = tufts(rng, 3)
    model.rock((0, 0, height * 0.38), (0.36, 0.27, height * 0.7), p.STONE, rotation("z", 45))
    for i in range(5):
        at = vec(0.19, -0.19, height * (0.25 + 0.08 * i))
        model.rod(at + vec(1, 1, 0) * 0.06 * (-1) ** i, at + (0, 0, height * 0.08), 0.02, FOXFIRE, 0.3)
    foliage(model, rng, vec(-0.15, -0.2, 0.15), 0.18, p.LEAF, 0.055)
    return model


def column(rng: Rng, height: float) -> Model:
    model = Model()
    model.box((0, 0, 0.09), (0.62, 0.62, 0.18), p.STONE)
    for i in range(10):
        at = polar(i * 0.63, 0.15)
        model.rod(at, at + (0, 0, height + 0.1 * np.sin(i * 0.63)), 0.075, p.STONE, 0.1)
    for z in np.arange(0.2, height * 0.8, 0.13):
        foliage(model, rng, polar(z * 5, 0.22, z), 0.1, p.LEAF, 0.05)
    return model


def scarecrow() -> Model:
    model = Model()
    model.rod((0, 0, 0), (0, 0, 1.2), 0.035, p.WOOD)
    model.rod((-0.4, -0.4, 1.0), (0.4, 0.4, 1.05), 0.04, p.THATCH, 0.2)
    model.rod((-0.3, -0.3, 1.0), (0.3, 0.3, 1.04), 0.075, p.RED)
    model.rod((0, 0, 0.5), (0, 0, 1.1), 0.2, p.RED, taper=0.65)
    model.ball((0, 0, 1.27), 0.16, p.ORANGE, 0.1)
    for offset in (-0.05, 0.05):
        model.ball((0.1 + offset, offset - 0.1, 1.28), 0.03, p.LAMPLIGHT, 0.2)
    model.ball((0, 0, 1.42), (0.24, 0.24, 0.03), p.BEAM, 0.1)
    model.rod((0, 0, 1.42), (-0.05, 0, 1.72), 0.13, p.BEAM, 0.1, taper=0.1)
    return model


def beehive() -> Model:
    model = Model()
    model.box((0, 0, 0.12), (0.5, 0.5, 0.24), p.WOOD)
    for i in range(6):
        radius = 0.26 * np.cos(i * 0.24)
        model.ball((0, 0, 0.29 + i * 0.08), (radius, radius, 0.07), p.THATCH, 0.05)
    model.ball((0.16, -0.16, 0.33), 0.055, p.IRON, -0.4)
    return model


def planter(rng: Rng, petals: p.Material) -> Model:
    model = Model()
    model.rod((0, 0, 0), (0, 0, 0.32), 0.22, p.CLAY, taper=1.3)
    foliage(model, rng, vec(0, 0, 0.4), 0.26, p.LEAF, 0.055)
    return model.place(flowers(rng, petals, 12, 0.27), (0, 0, 0.4))


def sacks() -> Model:
    model = Model()
    for x, y in ((-0.18, 0.14), (0.2, 0.12), (0.03, -0.2)):
        model.ball((x, y, 0.2), (0.2, 0.2, 0.27), p.DIRT, 0.1)
        model.rod((x, y, 0.42), (x, y, 0.56), 0.04, p.DIRT, 0.15, taper=2.4)
    return model


def ivy(rng: Rng) -> Model:
    """It hangs down a wall one unit high."""
    model = Model()
    for _ in range(9):
        z = rng.uniform(0.15, 1.15)
        foliage(model, rng, vec(1, 1, 0) * rng.normal(0, 0.16 * z) + (0, 0, z), 0.14, p.LEAF, 0.055, 0.03)
    return model
