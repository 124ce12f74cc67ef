"""What floats in the harbour."""

from .. import palette as p
from .canvas import Canvas, blotches
from .mesh import Mesh, Motion
from .props import SWAY


def _hull(length: float, beam: float, height: float, paint: str) -> Mesh:
    mesh = Mesh()
    side = [(-1, 0.55), (-0.55, 0.95), (0.1, 1), (0.62, 0.68)]
    outline = [*((x, -y) for x, y in side), (1, 0), *side[::-1]]

    def ring(long: float, wide: float, z: float, sheer: float) -> list[tuple[float, float, float]]:
        return [(x * long * length / 2, y * wide * beam / 2, z + sheer * (x + 0.2) ** 2) for x, y in outline]

    rim, inner = ring(1, 1, height, 0.2), ring(0.94, 0.84, height, 0.2)
    floor = ring(0.85, 0.7, height * 0.35, 0)
    mesh.loft(paint, ring(0.82, 0.65, -0.15, 0), rim)
    mesh.loft("wood", rim, inner)
    mesh.loft("beam", inner, floor)
    mesh.face("planks", *floor)
    for x in (-0.25, 0.12):
        mesh.box("wood", (x * length, 0, height * 0.7), (0.28, beam * 0.82, 0.05))
    return mesh


def _afloat(boat: Mesh, seconds: float, degrees: float) -> Mesh:
    return Mesh(moving=[(boat, (0, 0, 0), Motion(seconds, list(SWAY * degrees), (0.8, 0.6, 0)))])


def rowing_boat() -> Mesh:
    boat = _hull(2.6, 1.15, 0.36, "deck")
    boat.bar("wood", (-0.9, 0.2, 0.34), (0.8, -0.7, 0.5), 0.07)
    return _afloat(boat, 3.7, 3)


def sailing_boat() -> Mesh:
    boat, sail = _hull(4.6, 1.8, 0.6, "hull"), Canvas(44, 56)
    folds = 0.8 * blotches(44, 56, (6, 2), "sail") - 1.0 * (sail.x % 9 == 0)
    sail.fill(sail.x >= 0, p.PLASTER, 7.2 + folds)
    sail.fill((sail.y // 6 == 7) | (sail.y // 2 == 19), p.RED, 5 + folds)
    boat.bar("wood", (0.5, 0, 0.1), (0.5, 0, 4.3), 0.11)
    boat.bar("wood", (0.6, 0, 1.2), (-1.9, -0.5, 1.2), 0.08)
    boat.face(sail, (-1.8, -0.48, 1.25), (0.45, 0, 1.25), (0.45, 0, 4.1))
    boat.face(sail, (0.7, -0.3, 1.2), (2.2, 0, 1.05), (0.6, 0, 3.7))
    boat.face("red", (0.5, 0, 4.1), (0.5, 0, 4.35), (-0.2, 0, 4.2))
    boat.box("planks", (-1.5, 0, 0.2), (0.6, 0.6, 0.55))
    return _afloat(boat, 5.3, 2)
