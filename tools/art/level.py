"""Writes the hamlet's level files and the cottage sprites that they name."""

import json
from pathlib import Path

from . import images
from .camera import PIXELS_PER_UNIT
from .catalogue import COTTAGE_FRAME, COTTAGE_SHADOW_FRAME, COTTAGES
from .hamlet import HOUSES, MIDDLE, PLACED
from .models.cottages import cottage
from .noise import seeded
from .palette import BACKGROUND
from .render import ground_shadow, sprite

Entry = dict[str, object]


def write_cottages(folder: Path) -> None:
    for name, plan in COTTAGES.items():
        model = cottage(seeded(name), plan)
        images.save(sprite(model, COTTAGE_FRAME, samples=2), folder / f"{name}.png")
        images.save(ground_shadow(model, COTTAGE_SHADOW_FRAME, 0.36, 0.09), folder / f"{name}-shadow.png")


def _cottage(name: str) -> Entry:
    (column, row), box = HOUSES[name], COTTAGES[name].box
    position = MIDDLE + column + box[0] / 2, -(MIDDLE + row + box[1] / 2), 0
    return {"id": name, "image": f"{name}.png", "position": position, "pivot": COTTAGE_FRAME.pivot,
            "shape": "box", "box": box, "solid": True}


def _write(path: Path, settings: Entry, lists: dict[str, list[Entry]]) -> None:
    view = {"mode": "iso", "center": [MIDDLE, -MIDDLE, 0], "pixelsPerUnit": round(PIXELS_PER_UNIT, 6)}
    head = {"relief": 1, "view": view, "background": BACKGROUND, **settings}
    fields = [f'  "{key}": {json.dumps(value)}' for key, value in head.items()]
    for key, entries in lists.items():
        rows = ",\n".join(f"    {json.dumps(entry)}" for entry in entries)
        fields.append(f'  "{key}": [\n{rows}\n  ]')
    path.write_text("{\n" + ",\n".join(fields) + "\n}\n", encoding="utf-8")


def write_day(path: Path, map_file: str) -> None:
    """Unlit, with painted shadows."""
    sprites: list[Entry] = []
    for name in HOUSES:
        house = _cottage(name)
        sprites += [{"id": f"{name}-shadow", "image": f"{name}-shadow.png", "position": house["position"],
                     "pivot": COTTAGE_SHADOW_FRAME.pivot, "shape": "flat"}, house]
    _write(path, {"maps": [{"file": map_file}]}, {"sprites": sprites})


def write_dusk(path: Path, map_file: str) -> None:
    """A low sun, mist, and a light in each lamp."""
    settings: Entry = {
        "ambient": "#5c68a0",
        "sun": {"direction": [-1, -0.35, -0.42], "color": "#ffc088", "intensity": 0.7},
        "fog": {"color": "#6078b0", "density": 0.04, "falloff": 0.7, "shafts": 0.25, "shade": 0.5},
        "maps": [{"file": map_file, "lighting": "painted", "layers": {"shade": {"visible": False}}}]}
    lights: list[Entry] = [
        {"position": [MIDDLE + column + 0.5, -(MIDDLE + row + 0.5), 1.6], "color": "#ffb050",
         "intensity": 1.6, "radius": 4.5} for column, row in PLACED["lamp"]]
    _write(path, settings, {"lights": lights,
                            "sprites": [_cottage(name) | {"lighting": "painted"} for name in HOUSES]})
