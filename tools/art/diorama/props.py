"""The market's small models."""

import numpy as np

from .. import palette as p
from ..noise import seeded
from ..vectors import vec
from .canvas import Canvas
from .mesh import Mesh, Motion
from .surfaces import boards, surfaces

SWAY = np.sin(np.linspace(0, 2 * np.pi, 13))
"""The keys of a swing to and fro."""


def awning(cloth: str, width: float, depth: float, rise: float) -> Mesh:
    """It rises backwards from a scalloped front edge, which is centred on the origin."""
    mesh, half = Mesh(), width / 2
    sag = (depth * 0.5, rise * 0.4)
    for (y0, z0), (y1, z1) in (((0, 0), sag), (sag, (depth, rise))):
        mesh.face(cloth, (-half, y0, z0), (half, y0, z0), (half, y1, z1), (-half, y1, z1))
    fringe = Canvas(round(width * 20), 5)
    column = fringe.x - fringe.width // 2
    seen = fringe.y < np.array([3, 4, 5, 5, 4, 3])[column % 6]
    fringe.pixels = surfaces()[cloth].pixels[fringe.y, column % 24] * seen[..., None]
    mesh.panel(fringe, (0, 0, -0.25))
    return mesh


def wall_lantern() -> Mesh:
    mesh, glass = Mesh(), Canvas.of(p.IRON, np.full((6, 5), 2))
    glass.rect(1, 0, 3, 5, p.LAMPLIGHT, 7)
    mesh.lathe(glass, (0, -0.22, 0), [(0.11, 0), (0.16, 0.28)], 4)
    mesh.lathe("iron", (0, -0.22, 0), [(0.21, 0.28), (0, 0.44)], 4)
    return mesh


def _heap(goods: p.Material) -> Canvas:
    heap = Canvas.of(goods, np.full((16, 14), 1))
    inks = {"l": (goods, 7), "m": (goods, 5), "d": (goods, 3)}
    for y in range(-1, 16, 3):
        for x in range(y % 2 * 2 - 2, 14, 4):
            heap.stamp(".ml. mmmm dmmd .dd.", x, y, inks)
    heap.fill(~heap.area(1, 0, 12, 15), p.WOOD, 6)
    return heap


def stall(cloth: str, goods: tuple[p.Material, ...]) -> Mesh:
    mesh = Mesh()
    mesh.box("planks", (0, -0.1, 0), (2.3, 0.9, 0.55))
    for x, kind in zip((-0.75, 0, 0.75), goods):
        mesh.face(_heap(kind), (x - 0.35, -0.68, 0.56), (x + 0.35, -0.68, 0.56), (x + 0.35, 0.1, 0.9),
                  (x - 0.35, 0.1, 0.9))
    for x in (-1.15, 1.15):
        mesh.face("wood", (x, -0.68, 0.55), (x, 0.1, 0.55), (x, 0.1, 0.9))
        for y, top in ((-0.5, 1.95), (0.6, 2.3)):
            mesh.bar("wood", (x, y, 0), (x, y, top), 0.09)
    return mesh.place(awning(cloth, 2.6, 1.35, 0.5), (0, -0.62, 1.92))


def barrel() -> Mesh:
    mesh, staves = Mesh(), Canvas.of(p.WOOD, 4.6 + 0.7 * boards(6, 8, 3, "staves"))
    staves.rect(0, 2, 6, 1, p.IRON, 5)
    staves.rect(0, 3, 6, 1, p.IRON, 3)
    mesh.lathe(staves, (0, 0, 0), [(0.28, 0), (0.36, 0.38), (0.29, 0.76)])
    mesh.lathe("beam", (0, 0, 0), [(0.29, 0.76), (0.25, 0.76), (0.25, 0.71)], top="planks")
    return mesh


def crate_side(size: int) -> Canvas:
    side = Canvas.of(p.WOOD, 4 + 0.7 * boards(size, size, 4, "crate"))
    side.raised(~side.area(2, 2, size - 4, size - 4) | side.stroke((0, size), (size, 0), 2.5), p.WOOD, 5.4)
    side.shade(~side.area(1, 0, size, size - 1), 2)
    return side


def crates() -> Mesh:
    mesh, one = Mesh(), Mesh()
    one.box(crate_side(14), (0, 0, 0), (0.7, 0.7, 0.7))
    mesh.box("planks", (0.45, -0.05, 0), (0.7, 0.7, 0.4), _heap(p.ORANGE))
    return mesh.place(one, (-0.35, 0, 0), 5).place(one, (-0.3, 0.05, 0.7), -14)


def fence() -> Mesh:
    """Two units along x from the origin."""
    mesh = Mesh()
    for x, height in ((0, 0.8), (1, 0.72), (2, 0.79)):
        mesh.box("wood", (x, 0, 0), (0.13, 0.13, height))
    for z in (0.27, 0.57):
        mesh.bar("wood", (0, -0.05, z), (2, -0.05, z + 0.02), 0.05, 0.11)
    return mesh


def bench() -> Mesh:
    mesh = Mesh()
    mesh.box("wood", (0, 0, 0.3), (1.4, 0.42, 0.07), "deck")
    mesh.box("wood", (0, 0.22, 0.5), (1.4, 0.06, 0.24))
    for x in (-0.55, 0.55):
        mesh.box("iron", (x, 0, 0), (0.08, 0.36, 0.3))
        mesh.box("iron", (x, 0.27, 0), (0.08, 0.06, 0.7))
    return mesh


def post() -> Mesh:
    """A mooring post, which reaches down into the water."""
    mesh = Mesh()
    mesh.lathe("beam", (0, 0, 0), [(0.15, -1), (0.14, 0.5)], 6, "wood")
    mesh.lathe("thatch", (0, 0, 0), [(0.18, 0.16), (0.18, 0.32)], 6, "thatch")
    return mesh


def pole() -> Mesh:
    mesh = Mesh()
    mesh.lathe("wood", (0, 0, 0), [(0.08, 0), (0.05, 3.1)], 5)
    mesh.lathe("gold", (0, 0, 3.1), [(0.04, 0), (0.1, 0.08), (0, 0.24)], 5)
    return mesh


def _hanging(picture: Canvas, degrees: float) -> Mesh:
    """Swings a picture about its top edge, which runs along x from the origin."""
    cloth = Mesh()
    cloth.panel(picture, (picture.width / 40, 0, -picture.height / 20))
    return Mesh(moving=[(cloth, (0, 0, 0), Motion(3.4, list(SWAY * degrees), (1, 0, 0)))])


def bunting() -> Mesh:
    """Six units long."""
    line = Canvas(120, 20)
    droop = np.round(10 * (1 - (line.x / 60 - 1) ** 2))
    line.fill(line.y == droop, p.BEAM, 5)
    for i, x in enumerate(range(6, 118, 9)):
        down = line.y - droop
        line.fill((down > 0) & (np.abs(line.x - x) < 3.9 - down * 0.46),
                  (p.RED, p.GOLD, p.TEAL, p.WHITE, p.BLUE)[i % 5], 5 + 1.0 * (line.x > x))
    return _hanging(line, 12)


def laundry() -> Mesh:
    line, rng = Canvas(60, 22), seeded("laundry")
    line.rect(0, 1, 60, 1, p.BEAM, 5)
    for x, width, cloth in ((4, 15, p.WHITE), (22, 9, p.BLUE), (34, 7, p.BLOSSOM), (44, 12, p.WHITE)):
        line.rect(x, 1, width, rng.integers(11, 20), cloth, 6 - 1.0 * ((line.x + line.y // 6) % 5 == 0))
    mesh = _hanging(line, 16)
    for end in (0, 3):
        mesh.bar("wood", vec(end, 0, -1.7), vec(end, 0, 0.1), 0.08)
    return mesh
