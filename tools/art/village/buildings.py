"""The larger things that villagers have built."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..models.building import chimney, door, masonry, roof, timber_frame, walls, window
from ..models.trees import foliage
from ..vectors import Rng, polar, rotation, vec
from .paint import ROSE_LIGHT

HOUSE = 5.0, 4.0
EAVES, RISE, DOORWAY, LINTEL = 2.1, 1.75, 1.3, 1.65
CHIMNEY = -1.9, -0.3, EAVES + RISE - 0.6
CUT = 0.62
"""Above this the house is cut away: just over its sill beam, and under its window boxes."""


def lantern(paper: p.Material) -> Model:
    """It hangs from the origin."""
    model = Model()
    model.rod((0, 0, -0.3), (0, 0, 0), 0.015, p.IRON)
    model.ball((0, 0, -0.17), (0.095, 0.095, 0.11), paper, 0.12)
    model.rod((0, 0, -0.08), (0, 0, -0.05), 0.055, p.IRON)
    return model


def _bay(rng: Rng, width: float, windows: int) -> Model:
    model = masonry(rng, width + 0.06, 0.42).place(timber_frame(width, 0.47, EAVES - 0.05, windows))
    model.box((0, 0.02, EAVES / 2), (width, 0.04, EAVES), p.PLASTER, 0.12)
    for i in range(windows):
        model.place(window(rng, p.RED, p.WHITE), (((i + 0.5) / windows - 0.5) * width, 0, 1.2))
    return model


def _house_top(rng: Rng) -> Model:
    length, span = HOUSE
    model, drop = Model(), RISE * 0.4 / span
    model.gable((0, 0, RISE / 2), (length, span, RISE), p.PLASTER, 0.1)
    model.place(roof(rng, length + 0.4, span + 0.4, RISE + drop, p.TEAL), (0, 0, 0.04 - drop))
    end = Model().place(window(rng, p.RED), (0, 0, 0.6))
    for x in (-1.3, -0.65, 0.65, 1.3):
        end.beam((x, 0, 0), (x, 0, RISE * (1 - abs(x) * 2 / span) - 0.04), (0.09, 0.06), p.BEAM, 0.05)
    for face, _ in walls(length, span)[1::2]:
        model.place(end, *face)
    dormer = Model().place(window(rng), (0, 0, 0.4), scale=0.85)
    dormer.box((0, 0.45, 0.3), (0.8, 0.9, 0.8), p.PLASTER, 0.1)
    cap = roof(rng, 1.3, 1.1, 0.46, p.TEAL)
    cap.gable((0, 0, 0.25), (1.1, 0.8, 0.35), p.PLASTER)
    dormer.place(cap, (0, 0.55, 0.62), rotation("z", 90))
    for x in (-0.8, 1.2):
        model.place(dormer, (x, 0.3 - span / 2, 0.32))
    return model


def house(rng: Rng) -> Model:
    """The roof and the facing of the walls, with an open doorway."""
    length, span = HOUSE
    model, wing = Model(), (length - DOORWAY) / 2
    for side in (-1, 1):
        model.place(_bay(rng, wing, 1), (side * (length - wing) / 2, -span / 2, 0))
        model.place(lantern(p.LAMPLIGHT), (side * 0.8, -span / 2 - 0.14, 1.62))
    model.box((0, 0.02 - span / 2, (LINTEL + EAVES) / 2), (DOORWAY, 0.04, EAVES - LINTEL), p.PLASTER, 0.12)
    model.beam((-0.75, -span / 2, LINTEL), (0.75, -span / 2, LINTEL), (0.14, 0.14), p.BEAM, 0.15)
    for (face, width), windows in zip(walls(length, span)[1:], (2, 3, 2)):
        model.place(_bay(rng, width, windows), *face)
    for z in np.linspace(0.7, 1.8, 6):
        foliage(model, rng, vec(length / 2, rng.normal(-span / 2 + 0.1, 0.1), z), 0.16, p.LEAF, 0.055)
    return model.place(_house_top(rng), (0, 0, EAVES)).place(chimney(rng, 1.0), CHIMNEY)


def inner_walls(rng: Rng, yaw: int) -> Model:
    """The walls as they are seen from inside. The two that are nearest to that yaw's camera are cut low."""
    model = Model()
    for side, (face, width) in enumerate(walls(HOUSE[0] - 0.2, HOUSE[1] - 0.2)):
        wall, height = Model(), CUT - 0.02 if (side - yaw) % 4 < 2 else EAVES - 0.1
        half = width / 2
        runs = ((-half, -DOORWAY / 2), (DOORWAY / 2, half)) if side == 0 else ((-half, half),)
        for left, right in runs:
            wall.box(((left + right) / 2, 0, height / 2 - 0.02), (right - left + 0.08, 0.1, height - 0.04),
                     p.PLASTER, 0.12)
            for z in (0.09, 0.55, height - 0.04):
                wall.beam((left - 0.05, 0.01, z), (right + 0.05, 0.01, z), (0.13, 0.08), p.BEAM, 0.25)
            for x in np.linspace(left, right, round((right - left) / 1.25) + 1):
                wall.beam((x, 0.02, 0), (x, 0.02, height), (0.1, 0.12), p.BEAM, 0.2)
        if height > CUT and side == 0:
            wall.box((0, 0, (LINTEL + height) / 2), (DOORWAY, 0.12, height - LINTEL), p.BEAM, 0.25)
        elif height > CUT and side != 3:
            wall.place(window(rng, p.RED), (-0.6, 0.04, 1.25), rotation("z", 180))
        model.place(wall, *face)
    return model


def windmill(rng: Rng) -> Model:
    model = Model()
    model.rod((0, 0, 0), (0, 0, 3.3), 1.1, p.PLASTER, 0.08, taper=0.68)
    for course in range(5):
        for degrees in (np.arange(20) + course / 2) * 18:
            model.box(polar(np.radians(degrees), 1.08 - course * 0.02, 0.1 + course * 0.2),
                      (0.16, 0.32, 0.19), p.STONE, rng.normal(0.05, 0.05), rotation("z", degrees))
    model.rod((0, 0, 2.0), (0, 0, 2.1), 0.93, p.BEAM, 0.1)
    for row in range(6):
        for angle in np.linspace(0, 2 * np.pi, 26 - 3 * row, endpoint=False):
            model.beam(polar(angle, 1.02 - row * 0.17, 3.2 + row * 0.21),
                       polar(angle, max(0.76 - row * 0.17, 0), 3.46 + row * 0.21), (0.24, 0.05), p.CLAY,
                       rng.normal(-0.08, 0.05))
    model.place(door(rng, p.BLUE), (1.13, 0, 0), rotation("z", 90), 0.9)
    for degrees, radius, z in ((0, 0.95, 1.5), (90, 0.83, 2.55), (180, 0.95, 1.5), (270, 0.83, 2.55)):
        turn = rotation("z", degrees)
        model.place(window(rng), turn @ vec(0, -radius, z), turn, 0.8)
    return model


def sails(phase: float) -> Model:
    """They face -y, and make a quarter of a turn in a loop."""
    sail, model = Model(), Model()
    sail.beam((0, 0, 0), (0, 0, 2.2), (0.08, 0.08), p.BEAM, 0.15)
    sail.box((0.27, 0.03, 1.35), (0.48, 0.02, 1.6), p.PLASTER, 0.15)
    for z in np.linspace(0.55, 2.15, 5):
        sail.box((0.24, 0, z), (0.6, 0.03, 0.04), p.BEAM, 0.3)
    for i in range(4):
        model.place(sail, (0, 0, 3.2), rotation("y", 90 * (i + phase)))
    model.rod((0, 0.4, 3.2), (0, -0.12, 3.2), 0.13, p.BEAM, 0.2)
    return model


def stall(rng: Rng, cloth: p.Material, wares: tuple[p.Material, ...]) -> Model:
    """Two cells long, with its counter towards -y."""
    model = Model()
    for x in (-0.88, 0.88):
        for y, top in ((-0.42, 1.55), (0.42, 1.85)):
            model.beam((x, y, 0), (x, y, top), (0.07, 0.07), p.WOOD)
    for i, x in enumerate(np.linspace(-0.88, 0.88, 9)):
        stripe = p.WHITE if i % 2 else cloth
        model.beam((x, -0.55, 1.53), (x, 0.5, 1.9), (0.22, 0.03), stripe, -0.08)
        model.ball((x, -0.55, 1.5), (0.11, 0.02, 0.13), stripe, 0.05)
        model.box((x * 0.92, -0.1, 0.27), (0.19, 0.7, 0.54), p.WOOD, rng.normal(0, 0.04))
    for x, ware in zip((-0.58, 0, 0.58), wares):
        model.box((x, -0.16, 0.58), (0.52, 0.6, 0.1), p.WOOD, 0.15)
        for _ in range(16):
            model.ball((x + rng.uniform(-0.18, 0.18), rng.uniform(-0.4, 0.05), rng.uniform(0.66, 0.74)), 0.07,
                       ware, rng.normal(0.15, 0.05))
    return model.place(lantern(p.LAMPLIGHT), (0.98, -0.5, 1.45))


def cart(rng: Rng) -> Model:
    model, wheel = Model(), Model()
    model.box((0, 0, 0.42), (1.3, 0.7, 0.06), p.WOOD)
    for i in range(12):
        wheel.beam(polar(i * np.pi / 6, 0.34), polar((i + 1.1) * np.pi / 6, 0.34), (0.06, 0.06), p.BEAM, 0.2)
        wheel.rod((0, 0, 0), polar(i * np.pi / 4, 0.33), 0.018, p.WOOD, 0.15)
    for y in (-0.36, 0.36):
        model.place(wheel, (-0.1, y * 1.25, 0.36), rotation("x", 90))
        model.rod((0.5, y, 0.42), (1.25, y * 0.8, 0.05), 0.03, p.WOOD)
        for z in (0.52, 0.68):
            model.beam((-0.66, y, z), (0.66, y, z), (0.04, 0.13), p.WOOD, rng.normal(0.03, 0.04))
    model.ball((-0.2, 0, 0.7), (0.5, 0.34, 0.36), p.THATCH, 0.05)
    for _ in range(90):
        at = vec(-0.2, 0, 0.75) + polar(rng.uniform(0, 6.3), rng.uniform(0, 0.36), rng.uniform(0.05, 0.3))
        model.rod(at, at + rng.normal(0, 0.13, 3) * (1, 1, 0.4), 0.018, p.THATCH, rng.normal(0.12, 0.06))
    for y in (-0.16, 0.17):
        model.ball((0.47, y, 0.6), (0.17, 0.17, 0.15), p.ORANGE, 0.05)
    return model


def garland(length: float) -> Model:
    """Pennants and paper lanterns on a line between two poles, along x."""
    model, count = Model(), round(length / 0.3)
    points = [vec(t * length / 2, 0, 2.05 + 0.5 * t * t) for t in np.linspace(-1, 1, count + 1)]
    for end in (points[0], points[-1]):
        model.rod(end * (1, 1, 0), end + (0, 0, 0.1), 0.05, p.WOOD, taper=0.7)
        model.ball(end + (0, 0, 0.13), 0.06, p.GOLD)
    for i, (a, b) in enumerate(zip(points, points[1:])):
        model.rod(a, b, 0.012, p.BEAM)
        if i % 3 == 1:
            model.place(lantern(ROSE_LIGHT if i % 2 else p.LAMPLIGHT), (a + b) / 2)
            continue
        for row in range(5):
            model.box((a + b) / 2 - (0, 0, 0.03 + row * 0.055), (0.23 - row * 0.048, 0.01, 0.056),
                      (p.RED, p.GOLD, p.TEAL, p.WHITE, p.BLUE)[i % 5], 0.05)
    return model


def tent() -> Model:
    model = Model()
    model.gable((0, 0, 0.62), (1.7, 1.7, 1.24), p.ORANGE, -0.05)
    for x in (-0.8, -0.27, 0.27, 0.8):
        model.gable((x, 0, 0.63), (0.13, 1.73, 1.26), p.PLASTER)
    model.gable((0.86, 0, 0.45), (0.03, 0.8, 0.9), p.LAMPLIGHT, -0.3)
    model.rod((-1, 0, 1.26), (1.05, 0, 1.26), 0.035, p.WOOD)
    model.rod((0.95, 0, 0), (0.95, 0, 1.4), 0.03, p.WOOD)
    return model
