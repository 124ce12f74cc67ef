"""Things that burn or glow. A phase runs from 0 to 1 through a clip, and None is unlit."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..vectors import Array, Vec, polar, rotation, vec
from .paint import FIRE, FOXFIRE

TORCH_HEIGHT = 1.62
BRAZIER_HEIGHT = 0.95


def fire(phase: float) -> Model:
    """Tongues about a unit tall, with a pale heart on the viewer's side."""
    model = Model()
    for i in range(5):
        beat = 2 * np.pi * (phase + i * 0.4)
        root = polar(i * 1.57, 0.17 * (i > 0), 0.15)
        height = (0.55 if i else 0.9) + 0.16 * np.sin(beat)
        model.ball(root, 0.2, p.LAMPLIGHT, -0.3)
        model.rod(root, root * 0.7 + (0.07 * np.cos(beat), 0.07 * np.cos(beat), height), 0.2,
                  p.LAMPLIGHT, -0.22, taper=0.03)
    model.ball((0.2, -0.2, 0.36), (0.15, 0.15, 0.24 + 0.04 * np.cos(2 * np.pi * phase)), p.LAMPLIGHT, 0.05)
    return model


def _basket(model: Model, z: float, radius: float, phase: float | None, metal: p.Material) -> Model:
    model.rod((0, 0, z - radius), (0, 0, z - radius * 0.3), radius * 0.4, metal, 0.05, taper=2.3)
    for i in range(8):
        model.rod(polar(i * np.pi / 4, radius * 0.85, z - radius * 0.4),
                  polar(i * np.pi / 4, radius * 1.15, z + radius * 0.3), 0.022, metal, 0.1, taper=0.6)
        model.ball(polar(i * 2.4, radius * 0.5, z - radius * 0.2), radius * 0.32,
                   p.BARK if phase is None else FIRE, -0.1)
    return model if phase is None else model.place(fire(phase), (0, 0, z - radius * 0.3), scale=radius * 3)


def torch(phase: float | None) -> Model:
    model = Model()
    for i in range(5):
        model.rock(polar(i * 1.26, 0.13, 0.05), (0.1, 0.1, 0.12), p.STONE, rotation("z", i * 50))
    model.rod((0, 0, 0), (0, 0, TORCH_HEIGHT - 0.15), 0.066, p.BEAM, 0.12, taper=0.75)
    for z in (0.4, 1.25):
        model.rod((0, 0, z), (0, 0, z + 0.06), 0.07, p.IRON, 0.15)
    return _basket(model, TORCH_HEIGHT, 0.17, phase, p.IRON)


def brazier(phase: float | None) -> Model:
    model = Model()
    for low, high, radius in ((0, 0.12, 0.42), (0.12, 0.22, 0.3), (0.22, 0.55, 0.17), (0.55, 0.63, 0.26)):
        model.rod((0, 0, low), (0, 0, high), radius, p.STONE, 0.05)
    return _basket(model, BRAZIER_HEIGHT, 0.36, phase, p.GOLD)


def ember(phase: float) -> Model:
    model, at = Model(), vec(0, 0, 0.42 + 0.04 * np.sin(2 * np.pi * phase))
    model.rock(at, (0.16, 0.16, 0.13), FIRE)
    for i in range(3):
        model.ball(at + polar((phase + i) * 2 * np.pi / 3, 0.27, 0.1), 0.028, p.LAMPLIGHT, 0.3)
    return model.place(fire(phase), at, scale=0.38)


def mushroom(model: Model, root: Array, lean: Vec, radius: float, cap: p.Material, tone: float) -> None:
    top = root + lean
    model.rod(root, top, radius * 0.3, p.WHITE, 0.15, taper=0.7)
    model.ball(top, vec(1, 1, 0.3) * radius, cap, tone - 0.15)
    model.ball(top + (0, 0, radius * 0.15), vec(0.88, 0.88, 0.58) * radius, cap, tone)
    for i in range(6):
        model.ball(top + polar(i * 1.1, radius * 0.58, radius * 0.54), radius * 0.13, cap, tone + 0.45)


def glow_cap(phase: float) -> Model:
    model, pulse = Model(), float(np.sin(2 * np.pi * phase))
    mushroom(model, vec(0, 0, 0), (0, 0, 0.4 + 0.02 * pulse), 0.23, FOXFIRE, 0.25 + 0.08 * pulse)
    mushroom(model, vec(0.15, 0.05, 0), (0.1, 0.08, 0.18), 0.12, FOXFIRE, 0.25 - 0.08 * pulse)
    for i in range(3):
        rise = (phase + i / 3) % 1
        model.ball(polar(i * 2.1, 0.2, 0.55 + 0.4 * rise), 0.035 * (1.1 - rise), FOXFIRE, 0.4)
    return model
