"""The clock tower, the windmill, the arch, the fountain and the hen house."""

import numpy as np

from .. import palette as p
from ..vectors import polar, rotation
from . import facades
from .canvas import Canvas, blotches
from .flora import scatter_leaves
from .houses import HOUSES, roof
from .mesh import Mesh, Motion
from .props import wall_lantern
from .surfaces import boards

_FULL_TURN = [0.0, 90, 180, 270, 360]


def _dial() -> Canvas:
    dial = Canvas(34, 34)
    dial.fill(dial.oval(17, 17, 17, 17), p.BEAM, 2).raised(dial.oval(17, 17, 16, 16), p.GOLD, 4)
    dial.fill(dial.oval(17, 17, 13.5, 13.5), p.PLASTER, 8)
    for hour in range(12):
        x, y, _ = polar(hour * np.pi / 6, 1)
        inner = 11 if hour % 3 else 9.5
        dial.fill(dial.stroke((17 + x * inner, 17 + y * inner), (17 + x * 12, 17 + y * 12), 1.7), p.IRON, 3)
    return dial.fill(dial.stroke((17, 17), (11, 21), 2.2), p.IRON, 1)


def tower() -> Mesh:
    """Three units square, about the origin."""
    mesh, front, side = Mesh(), facades.stone_wall(60, 48, "tower"), facades.stone_wall(60, 48, "flank")
    facades.door(front, 30, p.TEAL, 10)
    facades.window(side, 30, 14, None, True, 3)
    scatter_leaves(front, front.x < 6 + 9 * blotches(60, 48, (6, 5), "ivy") + front.y * 0.1, p.LEAF, 5, "ivy")
    stage = facades.plastered(56, 42, HOUSES["bakery"].paint, "stage")
    stage.raised(np.abs(stage.x - 27.5) > 23 - 2 * (stage.y // 5 % 2), p.COBBLE, 5 - 2.0 * (stage.y % 5 == 4))
    stage.paste(_dial(), 11, 5)
    for degrees in range(0, 360, 90):
        turn = rotation("z", degrees)
        mesh.panel(side if degrees else front, turn @ (0, -1.5, 0), degrees)
        mesh.panel(stage, turn @ (0, -1.4, 2.5), degrees)
        mesh.box("wall", turn @ (1.45, 1.45, 0), (0.5, 0.5, 1.7), "ashlar")
        mesh.box("ashlar", turn @ (1.1, 1.1, 4.7), (0.4, 0.4, 1.3))
    for z in (2.36, 4.6):
        mesh.box("ashlar", (0, 0, z), (3.2, 3.2, 0.18))
    for x in (-0.9, 0.9):
        mesh.place(wall_lantern(), (x, -1.5, 1.3))
    mesh.lathe("gold", (0, 0, 5), [(0.55, 0), (0.38, 0.2), (0.3, 0.7), (0, 0.9)])
    mesh.lathe("copper", (0, 0, 5.95), [(2.4, 0), (1.3, 0.7), (0, 2.8)], 4)
    hand = Mesh()
    hand.box("iron", (0, 0, -0.12), (0.08, 0.04, 0.7))
    mesh.moving.append((hand, (0, -1.45, 3.5), Motion(60, _FULL_TURN, (0, 1, 0))))
    return mesh


def windmill() -> Mesh:
    mesh, sails, cloth = Mesh(), Mesh(), Canvas(15, 40)
    cloth.rect(0, 0, 11, 36, p.PLASTER, 7.4 + 0.7 * blotches(15, 40, (3, 6), "sails"))
    cloth.fill((cloth.x % 7 == 0) | (cloth.y % 6 == 0), p.WOOD, 4)
    paint = HOUSES["cottage"].paint
    mesh.lathe("wall", (0, 0, 0), [(1.75, 0), (1.62, 1)])
    mesh.lathe(facades.overhung(facades.plastered(24, 48, paint, "mill")), (0, 0, 0), [(1.6, 1), (1.15, 3.4)])
    mesh.lathe("beam", (0, 0, 0), [(1.68, 0.95), (1.68, 1.08), (1.5, 1.1)])
    mesh.lathe("clay", (0, 0, 3.3), [(1.45, 0), (0.95, 0.9), (0, 1.7)])
    porch = facades.stone_wall(26, 36, "porch")
    facades.door(porch, 13, p.RED)
    mesh.box("wall", (0, -1.3, 0), (1.3, 0.7, 1.8), "clay")
    mesh.panel(porch, (0, -1.67, 0))
    mesh.bar("beam", (0, -2.1, 3.7), (0, -0.8, 3.7), 0.26)
    for degrees in range(20, 380, 90):
        turn = rotation("y", degrees)
        sails.bar("wood", (0, 0, 0), turn @ (0, 0, 2.55), 0.1)
        sails.face(cloth, *(turn @ corner for corner in
                            ((0, 0, 0.5), (0.75, 0.12, 0.5), (0.75, 0.12, 2.5), (0, 0, 2.5))))
    mesh.moving.append((sails, (0, -1.95, 3.7), Motion(14, _FULL_TURN, (0, -1, 0))))
    return mesh


def arch() -> Mesh:
    """It spans three units, with its front at the origin."""
    mesh, face = Mesh(), facades.stone_wall(84, 72, "arch")
    angle = np.arctan2(42 - face.y, face.x - 41.5)
    face.raised(face.oval(42, 42, 36, 30) & (face.y < 43), p.COBBLE, 6.4 - 3.0 * (angle * 4.14 % 1 < 0.14))
    face.raised(face.area(38, 10, 8, 10), p.GOLD, 4)
    facades.overhung(face)
    face.pixels[face.oval(42, 42, 30, 23) | face.area(12, 42, 60, 30)] = 0
    growth = blotches(84, 72, (9, 6), "roses") * 12 + 24 - np.hypot(face.x - 80, face.y * 0.6 - 4)
    scatter_leaves(face, growth > 0, p.LEAF, 5, "roses", p.BLOSSOM)
    for y in (0, 0.7):
        mesh.panel(face, (0, y, 0))
    for x in (-1.8, 1.8):
        mesh.box("wall", (x, 0.35, 0), (0.6, 0.66, 3.6))
        mesh.place(wall_lantern(), (x, 0, 1.4))
    return mesh.place(roof("clay", 0.8, 4.2, 0.4, facades.stone_wall(16, 10, "cap"), 0.2), (0, 0.35, 3.6), 90)


def fountain() -> Mesh:
    mesh, pool, fall = Mesh(), Canvas(52, 52), Canvas(8, 20)
    rings = np.sin(np.hypot(pool.x - 25.5, pool.y - 25.5) * 1.1 + 2 * blotches(52, 52, (6, 6), "pool"))
    pool.fill(pool.x >= 0, p.WATER, 4.6 + 1.1 * rings)
    fall.fill((fall.x == 3) | ((fall.x == 4) & (fall.y % 5 > 1)), p.WATER, 7 + 1.0 * (fall.y % 4 == 0))
    origin = (0, 0, 0)
    mesh.lathe("ashlar", origin, [(1.75, 0), (1.75, 0.08), (1.5, 0.08)])
    mesh.lathe("wall", origin, [(1.5, 0.08), (1.5, 0.42)])
    mesh.lathe("ashlar", origin, [(1.58, 0.42), (1.58, 0.54), (1.3, 0.54), (1.3, 0.38)], top=pool)
    mesh.lathe("ashlar", origin, [(0.36, 0.38), (0.18, 0.7), (0.2, 1.05), (0.72, 1.3), (0.72, 1.4),
                                  (0.6, 1.4), (0.6, 1.36)], top=pool)
    mesh.lathe("ashlar", origin, [(0.14, 1.36), (0.1, 1.75), (0.3, 1.9)], top=pool)
    mesh.lathe("gold", origin, [(0.05, 1.9), (0.13, 2.05), (0, 2.25)], 6)
    mesh.lathe(fall, origin, [(0.92, 0.38), (0.74, 1.36)])
    return mesh


def hen_house() -> Mesh:
    mesh, front = Mesh(), Canvas.of(p.RED, 4 + 0.6 * boards(30, 18, 4, "coop"))
    peak = Canvas.of(p.RED, 3.6 + 0.6 * boards(30, 12, 4, "coop"))
    mesh.box(front, (0, 0, 0.35), (1.5, 1.3, 0.9))
    hole = Canvas(12, 14)
    hole.fill(hole.oval(6, 9, 6, 9), p.WHITE, 6).fill(hole.oval(6, 9, 4.6, 7.6), p.BEAM, 0)
    mesh.panel(hole, (0, -0.67, 0.38))
    for x in (-0.65, 0.65):
        mesh.box("beam", (x, 0, 0), (0.12, 1.2, 0.35))
    mesh.face("deck", (-0.25, -1.3, 0), (0.25, -1.3, 0), (0.25, -0.65, 0.38), (-0.25, -0.65, 0.38))
    return mesh.place(roof("thatch", 1.5, 1.3, 0.6, peak, 0.2), (0, 0, 1.25))
