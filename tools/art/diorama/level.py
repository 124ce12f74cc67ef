"""Collects a level's lists, and writes them one entry to a line."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ..vectors import Vec
from .canvas import TEXELS, Canvas
from .surfaces import surfaces

Entry = dict[str, Any]


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(item) for item in value]
    if isinstance(value, float | np.number):
        number = round(float(value), 3)
        return int(number) if number.is_integer() else number
    return value


def _text(value: Any) -> str:
    return json.dumps(_plain(value), separators=(",", ":"))


class Level:
    def __init__(self, plants: dict[str, Canvas]) -> None:
        self.plants = plants
        self.lists: dict[str, list[Entry]] = {}

    def add(self, key: str, **entry: object) -> None:
        self.lists.setdefault(key, []).append(entry)

    def brush(self, surface: str, low: Vec, high: Vec, **more: object) -> None:
        picture = surfaces()[surface]
        self.add("brushes", min=low, max=high, image=f"textures/{surface}.png",
                 repeat=(picture.width / TEXELS, picture.height / TEXELS), breachable=False, cutsAway=False,
                 **more)

    def model(self, name: str, at: Vec, degrees: float = 0, solid: Vec | None = None, **more: object) -> None:
        """`solid` is the size of a block to stand in its place."""
        self.add("models", file=f"models/{name}.glb", position=at, lighting="painted",
                 **({"rotation": degrees} if degrees else {}), **more)
        if solid is not None:
            self.block(at, solid, degrees)

    def block(self, at: Vec, size: Vec, degrees: float = 0) -> None:
        self.add("entities", type="block", position=at, size=size,
                 **({"rotation": degrees} if degrees else {}))

    def barrier(self, start: Vec, end: Vec) -> None:
        """An unseen wall, too high to step on."""
        x, y, _ = np.subtract(end, start)
        self.block(np.add(start, end) / 2, (np.hypot(x, y) + 0.2, 0.2, 2), np.degrees(np.arctan2(y, x)))

    def plant(self, name: str, at: Vec, scale: float = 1, **more: object) -> None:
        picture = self.plants[name]
        self.add("sprites", image=f"plants/{name}.png", position=np.round(at, 2),
                 size=np.round(np.multiply((picture.width, picture.height), scale / TEXELS), 2),
                 lighting="painted", sway=0 if name == "hay" else 0.4 if picture.height > 2 * TEXELS else 2,
                 **more)

    def write(self, settings: Entry, path: Path) -> None:
        parts = [f'"{key}":{_text(value)}' for key, value in settings.items()]
        parts += [f'"{key}":[\n' + ",\n".join(map(_text, entries)) + "\n]"
                  for key, entries in self.lists.items()]
        path.write_text("{\n" + ",\n".join(parts) + "\n}\n")
