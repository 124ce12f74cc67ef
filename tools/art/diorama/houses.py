"""Timber-framed houses. A house's origin is the middle of the foot of its front wall."""

from dataclasses import dataclass

import numpy as np

from .. import palette as p
from ..vectors import Array, vec
from . import facades
from .canvas import TEXELS, Canvas
from .facades import Paintwork
from .mesh import Mesh
from .props import awning, wall_lantern

DEPTH = 3.8
_GROUND_FLOOR, _UPPER_FLOOR, _JETTY = 2.0, 1.5, 0.3


@dataclass(frozen=True)
class House:
    width: float
    bays: str
    """Of the ground floor."""
    paint: Paintwork
    roof: str
    gabled: bool
    """Its gable faces the street."""
    storeys: int = 2
    awning: str = ""

    @property
    def eaves(self) -> float:
        return _GROUND_FLOOR + _UPPER_FLOOR * (self.storeys - 1)

    @property
    def rise(self) -> float:
        return self.width * 0.5 if self.gabled else 1.8

    @property
    def chimney(self) -> Array:
        """Where the smoke comes out."""
        return vec(self.width * 0.28, 1.5, self.eaves + self.rise + (-0.1 if self.gabled else 0.45))


HOUSES = {
    "bakery": House(5, "sds", Paintwork(p.PLASTER, 6.6, p.RED, p.RED), "clay", False, awning="red"),
    "inn": House(3.8, "wd", Paintwork(p.THATCH, 7.4, p.TEAL, p.BLOSSOM), "slate", True),
    "weaver": House(3.6, "dw", Paintwork(p.BLOSSOM, 7, p.BLUE, p.GOLD), "clay", True),
    "chandler": House(4, "sd", Paintwork(p.PLASTER, 7, p.BLUE, p.VIOLET), "copper", True, awning="blue"),
    "cottage": House(4.6, "wdw", Paintwork(p.PLASTER, 6.6, p.TEAL, p.RED), "thatch", False, 1),
    "store": House(4.6, "wdw", Paintwork(p.SKIN, 7, p.WOOD, p.ORANGE), "slate", False),
}


def _texels(*sizes: float) -> list[int]:
    return [round(size * TEXELS) for size in sizes]


def roof(surface: str, span: float, length: float, rise: float, wall: Canvas, overhang: float = 0.3) -> Mesh:
    """A flared roof with its ridge along y, centred on the origin."""
    mesh, half, reach = Mesh(), Mesh(), length / 2 + overhang
    profile = [(span / 2 + overhang, -0.06), (span * 0.36, rise * 0.28 + 0.12), (0.0, rise + 0.14)]
    for (x0, z0), (x1, z1) in zip(profile, profile[1:]):
        half.face(surface, (x0, -reach, z0), (x0, reach, z0), (x1, reach, z1), (x1, -reach, z1))
        for y in (-reach, reach):
            half.bar("wood", (x0, y, z0 - 0.04), (x1, y, z1 - 0.04), 0.1, 0.18)
    half.bar("beam", (profile[0][0] - 0.04, -reach, -0.12), (profile[0][0] - 0.04, reach, -0.12), 0.1)
    half.face(wall, (-span / 2, -length / 2, 0), (span / 2, -length / 2, 0), (0, -length / 2, rise))
    mesh.bar(surface, (0, -reach - 0.08, rise + 0.15), (0, reach + 0.08, rise + 0.15), 0.2, 0.16)
    return mesh.place(half).place(half, degrees=180)


def _walls(mesh: Mesh, front: Canvas, side: Canvas, y: float, z: float) -> None:
    width, depth = front.width / TEXELS, side.width / TEXELS
    mesh.panel(front, (0, y, z))
    mesh.panel(front, (0, y + depth, z), 180)
    for sign in (-1, 1):
        mesh.panel(side, (sign * width / 2, y + depth / 2, z), sign * 90)


def _window_box(mesh: Mesh, plants: Canvas, x: float, y: float, z: float) -> None:
    mesh.box("wood", (x, y - 0.1, z - 0.16), (0.8, 0.2, 0.16))
    mesh.panel(plants, (x, y - 0.22, z - 0.24))


def _upper_floor(mesh: Mesh, house: House, name: str, plants: Canvas) -> None:
    width, depth, height = _texels(house.width, DEPTH + _JETTY, _UPPER_FLOOR)
    bays, half = round(house.width / 1.7), house.width / 2
    _walls(mesh, facades.timbered(width, height, bays, house.paint, name),
           facades.timbered(depth, height, 2, house.paint, (name, "side")), -_JETTY, _GROUND_FLOOR)
    for z in (_GROUND_FLOOR, house.eaves):
        mesh.bar("beam", (-half - 0.08, -_JETTY, z), (half + 0.08, -_JETTY, z), 0.16)
    for x in (-half, half):
        mesh.bar("beam", (x, -_JETTY, _GROUND_FLOOR), (x, -_JETTY, house.eaves), 0.16)
        mesh.bar("beam", (x * 0.97, 0, _GROUND_FLOOR - 0.55), (x * 0.97, -_JETTY, _GROUND_FLOOR), 0.12)
    for i in range(bays):
        _window_box(mesh, plants, (i + 0.5) * house.width / bays - half, -_JETTY, _GROUND_FLOOR + 0.46)


def _dormer(house: House) -> Mesh:
    mesh, front = Mesh(), facades.plastered(18, 16, house.paint, "dormer")
    facades.window(front, 9, 3, None, True, 4, 10)
    _walls(mesh, front, facades.plastered(24, 16, house.paint, "cheek"), 0, 0)
    peak = facades.plastered(18, 9, house.paint, "peak")
    return mesh.place(roof(house.roof, 0.9, 1.5, 0.45, peak, 0.15), (0, 0.75, 0.8))


def _roof(mesh: Mesh, house: House, name: str) -> None:
    jetty = _JETTY * (house.storeys - 1)
    span, length = (house.width, DEPTH + jetty) if house.gabled else (DEPTH + jetty, house.width)
    width, height = _texels(span, house.rise)
    mesh.place(roof(house.roof, span, length, house.rise, facades.gable(width, height, house.paint, name)),
               (0, (DEPTH - jetty) / 2, house.eaves), 0 if house.gabled else 90)
    if not house.gabled:
        mesh.place(_dormer(house), (-house.width * 0.16, 0.15 - jetty, house.eaves + 0.3))
    mesh.box("brick", house.chimney - (0, 0, 1.6), (0.55, 0.55, 1.35))
    mesh.box("ashlar", house.chimney - (0, 0, 0.3), (0.7, 0.7, 0.12))
    mesh.lathe("brick", house.chimney, [(0.17, -0.2), (0.14, 0.05)], 6, "iron")


def build(name: str) -> Mesh:
    house, mesh = HOUSES[name], Mesh()
    width, depth, height = _texels(house.width, DEPTH, _GROUND_FLOOR)
    plants = facades.blooms(18, house.paint.flowers)
    _walls(mesh, facades.ground_floor(width, height, house.bays, house.paint, name),
           facades.ground_floor(depth, height, "ww", house.paint, (name, "side")), 0, 0)
    places = ((np.arange(len(house.bays)) + 0.5) / len(house.bays) - 0.5) * (house.width - 0.3)
    for x, bay in zip(places, house.bays):
        if bay == "d":
            mesh.box("ashlar", (x, -0.15, 0), (1.1, 0.3, 0.08))
            mesh.place(wall_lantern(), (x + 0.72, 0, 1.15))
        elif bay == "s":
            mesh.place(awning(house.awning, 1.5, 0.65, 0.3), (x, -0.65, 1.62))
        else:
            _window_box(mesh, plants, x, 0, 0.62)
    if house.storeys > 1:
        _upper_floor(mesh, house, name, plants)
    _roof(mesh, house, name)
    return mesh
