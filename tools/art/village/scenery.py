"""Paints the level's sprites, and places them."""

from pathlib import Path

from .. import images, render
from .. import palette as p
from ..catalogue import COTTAGE_FRAME, COTTAGES
from ..model import Model
from ..models.building import window
from ..models.cottages import cottage
from ..noise import seeded
from . import buildings, furniture, plan, wilds
from .paint import fit, glow, glows
from .plan import Entry, spot

HOUSE_MIDDLE = (plan.HOUSE[0] + plan.HOUSE[1] + 1) / 2, (plan.HOUSE[2] + plan.HOUSE[3] + 1) / 2
HEARTH = plan.HOUSE[0] + 0.48, plan.HOUSE[2] + 1.7


def _paint(folder: Path, name: str, model: Model, *box: float, solid: bool = True) -> Entry:
    """Without a box it is a card that stops nothing."""
    frame = fit(model)
    images.save(render.sprite(model, frame, samples=2 if frame.width > 160 else 3), folder / f"{name}.png")
    entry: Entry = {"image": f"{name}.png", "pivot": [round(share, 5) for share in frame.pivot]}
    if glows(model):
        images.save(glow(model, frame), folder / f"{name}-glow.png")
        entry["emissiveMap"] = f"{name}-glow.png"
    return entry | {"shape": "box", "box": box, "solid": solid} if box else entry


def _cottages(folder: Path) -> list[Entry]:
    for name, design in COTTAGES.items():
        images.save(glow(cottage(seeded(name), design), COTTAGE_FRAME), folder / f"{name}-glow.png")
    return [{"image": f"../hamlet/{name}.png", "emissiveMap": f"{name}-glow.png",
             "pivot": COTTAGE_FRAME.pivot,
             "position": spot(column + COTTAGES[name].size[0] / 2, row + COTTAGES[name].size[1] / 2),
             "shape": "box", "box": COTTAGES[name].box, "solid": True} for name, column, row in plan.COTTAGES]


def _house(folder: Path) -> list[Entry]:
    rng, left, top = seeded("house"), plan.HOUSE[0], plan.HOUSE[2]
    shell = _paint(folder, "house", buildings.house(rng), *buildings.HOUSE, 4.2, solid=False)
    pane = Model().place(window(rng, p.RED), (0, 0, 1.25))
    inside = [
        _paint(folder, "hearth", furniture.hearth(rng), 0.6, 1.5, 2) | {"position": spot(*HEARTH, 0.03)},
        _paint(folder, "dresser", furniture.dresser(rng), 1.2, 0.4, 1.7)
        | {"position": spot(left + 1.9, top + 0.38, 0.03)},
        _paint(folder, "bed", furniture.bed(), 0.85, 1.65, 0.5)
        | {"position": spot(left + 4.3, top + 1, 0.03)},
        _paint(folder, "table", furniture.table())
        | {"position": spot(left + 3.2, top + 0.95, 0.03), "solid": True, "box": [0.6, 0.6, 0.6]},
        _paint(folder, "rug", furniture.rug()) | {"position": spot(left + 2, top + 2, 0.03), "shape": "flat"},
        _paint(folder, "pane", pane, 0.9, 0.04, 1.6, solid=False)
        | {"position": spot(left + 3.3, top + 0.17)}]
    return [shell | {"position": spot(*HOUSE_MIDDLE)}, *(entry | {"cutsAway": False} for entry in inside)]


def _bridge(folder: Path) -> list[Entry]:
    left, _, top, bottom = plan.BRIDGE
    length = buildings.BRIDGE_LENGTH
    return [_paint(folder, f"bridge-{side}", buildings.parapet(seeded(side), side == "near"), length, 0.3,
                   1.2)
            | {"position": spot(left + length / 2, row), "cutsAway": False}
            for side, row in (("far", top - 0.1), ("near", bottom + 1.1))]


def _outdoors(folder: Path) -> list[Entry]:
    rng = seeded("outdoors")
    mill_column, mill_row = plan.WINDMILL
    entries: list[Entry] = [
        _paint(folder, "windmill", buildings.windmill(rng))
        | {"position": spot(*plan.WINDMILL), "solid": True, "box": [2, 2, 3]},
        {"sheet": "sails.json", "animation": "turn", "position": spot(mill_column, mill_row + 1.15),
         "shape": "box", "box": [4.6, 0.1, 5.5]},
        {"sheet": "falls.json", "animation": "pour", "position": spot(8, 7.06), "shape": "box",
         "box": [2.8, 0.2, plan.DEPTH + 0.02], "castsShadows": False, "cutsAway": False},
        _paint(folder, "cart", buildings.cart(rng), 1.8, 0.9, 1)
        | {"position": spot(plan.CART[0] + 0.9, plan.CART[1] + 0.5)},
        _paint(folder, "tent", buildings.tent(), 1.8, 1.8, 1.3)
        | {"position": spot(plan.TENT[0] + 1, plan.TENT[1] + 1)}]
    wares = (("bread", p.RED, (p.THATCH, p.WOOD, p.THATCH)), ("fruit", p.BLUE, (p.RED, p.LIME, p.ORANGE)))
    for (column, row), (name, cloth, goods) in zip(plan.STALLS, wares):
        entries.append(_paint(folder, f"{name}-stall", buildings.stall(rng, cloth, goods), 1.9, 0.9, 1.9)
                       | {"position": spot(column + 1, row + 0.5)})
    garland = _paint(folder, "garland", buildings.garland(plan.GARLAND_LENGTH), plan.GARLAND_LENGTH, 0.05,
                     2.8, solid=False)
    entries += [garland | {"position": spot(*at), "cutsAway": False} for at in plan.GARLANDS]
    entries += [{"sheet": "ducks.json", "animation": "bob", "position": spot(*at), "flipX": bool(i % 2),
                 "castsShadows": False} for i, at in enumerate(plan.DUCKS)]
    ivy = _paint(folder, "ivy", wilds.ivy(rng))
    left, right, top, bottom = plan.GARDEN
    entries += [ivy | {"position": spot(column + 1, row + 1)} for column, row in (
        (left, bottom), (right, bottom), (right, top), (left + 2.5, top - 0.1), (left - 0.1, top + 2))]
    return entries


def write_scenery(folder: Path) -> list[Entry]:
    return [entry | {"lighting": "painted"}
            for part in (_cottages, _house, _bridge, _outdoors) for entry in part(folder)]
