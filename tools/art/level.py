"""Writes the hamlet's level file and the cottage sprites that it names."""

import json
from pathlib import Path

from . import images
from .camera import PIXELS_PER_UNIT
from .catalogue import COTTAGE_FRAME, COTTAGE_SHADOW_FRAME, COTTAGES
from .hamlet import HOUSES, MIDDLE
from .models.cottages import cottage
from .noise import seeded
from .palette import BACKGROUND
from .render import ground_shadow, sprite


def write_cottages(folder: Path) -> None:
    for name, plan in COTTAGES.items():
        model = cottage(seeded(name), plan)
        images.save(sprite(model, COTTAGE_FRAME, samples=2), folder / f"{name}.png")
        images.save(ground_shadow(model, COTTAGE_SHADOW_FRAME, 0.36, 0.09), folder / f"{name}-shadow.png")


def write_level(path: Path, map_file: str) -> None:
    sprites: list[dict[str, object]] = []
    for name, (column, row) in HOUSES.items():
        box = COTTAGES[name].box
        position = MIDDLE + column + box[0] / 2, -(MIDDLE + row + box[1] / 2), 0
        sprites.append({"id": f"{name}-shadow", "image": f"{name}-shadow.png", "position": position,
                        "pivot": COTTAGE_SHADOW_FRAME.pivot, "shape": "flat"})
        sprites.append({"id": name, "image": f"{name}.png", "position": position,
                        "pivot": COTTAGE_FRAME.pivot, "shape": "box", "box": box, "solid": True})
    head = {"relief": 1,
            "view": {"mode": "iso", "center": [MIDDLE, -MIDDLE, 0],
                     "pixelsPerUnit": round(PIXELS_PER_UNIT, 6)},
            "background": BACKGROUND, "maps": [{"file": map_file}]}
    fields = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in head.items())
    entries = ",\n".join(f"    {json.dumps(entry)}" for entry in sprites)
    path.write_text(f'{{\n{fields}  "sprites": [\n{entries}\n  ]\n}}\n', encoding="utf-8")
