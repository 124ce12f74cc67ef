"""Cottages, built from a short description."""

from dataclasses import dataclass

from .. import palette as p
from ..model import Model
from ..vectors import Rng, rotation
from .building import chimney, door, masonry, roof, timber_frame, walls, window

_EAVES = 2.0
_INSET = 0.3
"""Walls stand inside the footprint, so that steps and window boxes stay within it."""


@dataclass(frozen=True)
class Cottage:
    size: tuple[int, int]
    """The footprint, in cells along x and y."""
    roofing: p.Material
    paint: p.Material
    blooms: p.Material
    fronts: tuple[str, str]
    """The bays of the -y and +x walls, left to right: D is a door and W a window."""
    stone: bool = False
    dormer: bool = False
    ridge_along_y: bool = False
    rise: float = 1.45

    @property
    def box(self) -> tuple[float, float, float]:
        return *self.size, round(_EAVES + self.rise, 3)


def _front(rng: Rng, plan: Cottage, width: float, bays: str) -> Model:
    model = masonry(rng, width + 0.1, _EAVES, p.COBBLE) if plan.stone else masonry(rng, width + 0.1, 0.42)
    if not plan.stone:
        model.place(timber_frame(width, 0.47, _EAVES - 0.05, len(bays)))
    for i, bay in enumerate(bays):
        x = ((i + 0.5) / len(bays) - 0.5) * width
        if bay == "D":
            model.place(door(rng, plan.paint), (x, 0, 0))
        elif bay == "W":
            model.place(window(rng, plan.paint, plan.blooms), (x, 0, 1.1))
    return model


def _dormer(rng: Rng, plan: Cottage) -> Model:
    model = Model()
    model.box((0, 0.45, 0.3), (0.8, 0.9, 0.8), p.PLASTER)
    top = roof(rng, 1.3, 1.1, 0.46, plan.roofing)
    top.gable((0, 0, 0.25), (1.1, 0.8, 0.35), p.PLASTER)
    model.place(top, (0, 0.55, 0.62), rotation("z", 90))
    return model.place(window(rng), (0, 0, 0.4), scale=0.85)


def _top(rng: Rng, plan: Cottage, length: float, span: float) -> Model:
    """Everything above the walls, with the ridge along x."""
    model = Model()
    overhang = 0.2
    drop = plan.rise * overhang / (span / 2)
    model.gable((0, 0, plan.rise / 2), (length, span, plan.rise), p.BEAM if plan.stone else p.PLASTER)
    model.place(roof(rng, length + 2 * overhang, span + 2 * overhang, plan.rise + drop, plan.roofing),
                (0, 0, 0.04 - drop))
    end = Model().place(window(rng), (0, 0, 0.45), scale=0.8)
    boards = 13 if plan.stone else 3
    for i in range(boards):
        x = ((i + 0.5) / boards - 0.5) * span
        end.beam((x, 0, 0), (x, 0, plan.rise * (1 - abs(x) / (span / 2)) - 0.04),
                 (span / boards - 0.02 if plan.stone else 0.09, 0.06), p.WOOD if plan.stone else p.BEAM,
                 rng.normal(0.05, 0.04))
    for face, _ in walls(length, span)[1::2]:
        model.place(end, *face)
    if plan.dormer:
        model.place(_dormer(rng, plan), (0.35, 0.12 - span / 2, 0.2))
    return model.place(chimney(rng, 1.0), (0.65 - length / 2, -0.3, plan.rise - 0.6))


def back_walls(rng: Rng, plan: Cottage) -> Model:
    """The facing of the two walls that only a camera which has turned can see."""
    model = Model()
    for (face, width), bays in zip(walls(plan.size[0] - _INSET, plan.size[1] - _INSET)[2:], plan.fronts):
        model.place(_front(rng, plan, width, bays.replace("D", " ")), *face)
    return model


def cottage(rng: Rng, plan: Cottage) -> Model:
    x, y = plan.size[0] - _INSET, plan.size[1] - _INSET
    model = Model()
    model.box((0, 0, _EAVES / 2), (x, y, _EAVES), p.COBBLE if plan.stone else p.PLASTER,
              -0.1 if plan.stone else 0.12)
    for (face, width), bays in zip(walls(x, y), plan.fronts):
        model.place(_front(rng, plan, width, bays), *face)
    if plan.ridge_along_y:
        return model.place(_top(rng, plan, y, x), (0, 0, _EAVES), rotation("z", 90))
    return model.place(_top(rng, plan, x, y), (0, 0, _EAVES))
