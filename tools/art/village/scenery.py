"""Paints the level's sprites, and places them."""

from pathlib import Path

from .. import images, render
from .. import palette as p
from ..catalogue import COTTAGES
from ..model import Model
from ..models.cottages import Cottage, back_walls, cottage
from ..noise import seeded
from . import buildings, furniture, plan, relief, stonework, wilds
from .paint import fit, glow, glows
from .plan import Entry, spot

HOUSE_MIDDLE = (plan.HOUSE[0] + plan.HOUSE[1] + 1) / 2, (plan.HOUSE[2] + plan.HOUSE[3] + 1) / 2
HEARTH = plan.HOUSE[0] + 0.48, plan.HOUSE[2] + 1.7


def _paint(folder: Path, name: str, model: Model, *box: float) -> Entry:
    """Without a box it is a card."""
    frame = fit(model)
    images.save(render.sprite(model, frame, samples=2 if frame.width > 160 else 3), folder / f"{name}.png")
    entry: Entry = {"image": f"{name}.png", "pivot": [round(share, 5) for share in frame.pivot]}
    if glows(model):
        images.save(glow(model, frame), folder / f"{name}-glow.png")
        entry["emissiveMap"] = f"{name}-glow.png"
    return entry | {"shape": "box", "box": box} if box else entry


def _sculpt(folder: Path, name: str, *models: Model, solid: tuple[float, ...] = ()) -> Entry:
    """Paints depth art from one model, or from one for each yaw. `solid` is the box that stops walkers."""
    turned = relief.yaws(*models)
    frame = fit(*turned)
    art = relief.paint(folder, name, turned, frame)
    images.save(images.sheet(art.pictures, 4), folder / f"{name}.png")
    entry: Entry = {"image": f"{name}.png", "pivot": [round(share, 5) for share in frame.pivot], "yaws": 4,
                    "shape": "depth", "depthMap": art.depth_map, "depthRange": art.depth_range}
    if art.emissive_map:
        entry["emissiveMap"] = art.emissive_map
    return entry | {"box": solid, "solid": True} if solid else entry


def _cottages(folder: Path) -> list[Entry]:
    def whole(name: str, design: Cottage) -> Model:
        return cottage(seeded(name), design).place(back_walls(seeded(name, "back"), design))

    art = {name: _sculpt(folder, name, whole(name, design),
                         solid=design.box) for name, design in COTTAGES.items()}
    return [art[name] | {"position": spot(column + COTTAGES[name].size[0] / 2,
                                          row + COTTAGES[name].size[1] / 2)}
            for name, column, row in plan.COTTAGES]


def _house(folder: Path) -> list[Entry]:
    rng, left, top = seeded("house"), plan.HOUSE[0], plan.HOUSE[2]
    shell = _sculpt(folder, "house", buildings.house(rng))
    inside = [
        _sculpt(folder, "inner-walls", *(buildings.inner_walls(rng, yaw) for yaw in range(4)))
        | {"position": spot(*HOUSE_MIDDLE), "castsShadows": False},
        _sculpt(folder, "hearth", furniture.hearth(rng), solid=(0.6, 1.5, 2))
        | {"position": spot(*HEARTH, 0.03)},
        _sculpt(folder, "dresser", furniture.dresser(rng), solid=(1.2, 0.4, 1.7))
        | {"position": spot(left + 1.9, top + 0.38, 0.03)},
        _sculpt(folder, "bed", furniture.bed(), solid=(0.85, 1.65, 0.5))
        | {"position": spot(left + 4.3, top + 1, 0.03)},
        _sculpt(folder, "table", furniture.table(), solid=(0.6, 0.6, 0.6))
        | {"position": spot(left + 3.2, top + 0.95, 0.03)},
        _paint(folder, "rug", furniture.rug()) | {"position": spot(left + 2, top + 2, 0.03), "shape": "flat"}]
    return [shell | {"position": spot(*HOUSE_MIDDLE)}, *(entry | {"cutsAway": False} for entry in inside)]


def _stonework(folder: Path) -> list[Entry]:
    left, _, top, bottom = plan.BRIDGE
    length = stonework.BRIDGE_LENGTH
    stairs = _sculpt(folder, "stairs", stonework.stairs(seeded("stairs")))
    # The map's banks face the first yaw, and only this one faces west.
    bank = _sculpt(folder, "west-bank", wilds.bank(seeded("west bank"), "w"))
    entries: list[Entry] = [
        _sculpt(folder, "bridge", stonework.bridge(seeded("bridge")))
        | {"position": spot(left + length / 2, bottom)},
        *({"position": spot(left + length / 2, row), "box": [length, 0.3, 1.2], "solid": True,
           "color": plan.UNSEEN}
          for row in (top - 0.1, bottom + 1.1)),
        *(stairs | {"position": spot(column + 1, row + 1)} for column, row in plan.STAIRS),
        bank | {"position": spot(12.5, 7.5, -plan.DEPTH)}]
    return [entry | {"cutsAway": False} for entry in entries]


def _outdoors(folder: Path) -> list[Entry]:
    rng = seeded("outdoors")
    mill_column, mill_row = plan.WINDMILL
    entries: list[Entry] = [
        _sculpt(folder, "windmill", buildings.windmill(rng), solid=(2, 2, 3))
        | {"position": spot(*plan.WINDMILL)},
        {"sheet": "sails.json", "animation": "turn", "position": spot(mill_column, mill_row + 1.15),
         "shape": "box", "box": [4.6, 0.1, 5.5]},
        {"sheet": "falls.json", "animation": "pour", "position": spot(8, 7.06), "shape": "box",
         "box": [2.8, 0.2, plan.DEPTH + 0.02], "castsShadows": False, "cutsAway": False},
        _sculpt(folder, "cart", buildings.cart(rng), solid=(1.8, 0.9, 1))
        | {"position": spot(plan.CART[0] + 0.9, plan.CART[1] + 0.5)},
        _sculpt(folder, "tent", buildings.tent(), solid=(1.8, 1.8, 1.3))
        | {"position": spot(plan.TENT[0] + 1, plan.TENT[1] + 1)}]
    wares = (("bread", p.RED, (p.THATCH, p.WOOD, p.THATCH)), ("fruit", p.BLUE, (p.RED, p.LIME, p.ORANGE)))
    for (column, row), (name, cloth, goods) in zip(plan.STALLS, wares):
        stall = buildings.stall(rng, cloth, goods)
        entries.append(_sculpt(folder, f"{name}-stall", stall, solid=(1.9, 0.9, 1.9))
                       | {"position": spot(column + 1, row + 0.5)})
    garland = _paint(folder, "garland", buildings.garland(plan.GARLAND_LENGTH), plan.GARLAND_LENGTH,
                     0.05, 2.8)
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
            for part in (_cottages, _house, _stonework, _outdoors) for entry in part(folder)]
