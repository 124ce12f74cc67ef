"""Tilesets that grow as tiles are asked of them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from ..vectors import Array
from .canvas import TILE, Canvas, packed

Value = str | float | bool


def child(parent: Element, tag: str, **attributes: Value) -> Element:
    return SubElement(parent, tag, {key: f"{value:.10g}" if isinstance(value, float) else str(value)
                                    for key, value in attributes.items()})


def add_properties(owner: Element, values: Mapping[str, Value]) -> None:
    properties = SubElement(owner, "properties")
    for name, value in values.items():
        if isinstance(value, str):
            child(properties, "property", name=name, type="file" if ".png" in value else "string",
                  value=value)
        else:
            child(properties, "property", name=name, type="bool" if isinstance(value, bool) else "float",
                  value=str(value).lower())


class Tileset:
    """Square tiles on one sheet. Equal ones are kept once, and numbers are the map's."""

    def __init__(self, parent: Element, name: str, first: int, side: int = TILE) -> None:
        self.name, self.first, self.side = name, first, side
        self.element = child(parent, "tileset", firstgid=first, name=name, tilewidth=side, tileheight=side)
        self._tiles: list[Canvas] = []
        self._numbers: dict[bytes, int] = {}

    def add(self, frames: Sequence[Array], milliseconds: int = 0) -> int:
        key = b"".join(frame.tobytes() for frame in frames)
        if not any(frame[..., 3].any() for frame in frames):
            return 0
        if key not in self._numbers:
            start = len(self._tiles)
            self._numbers[key] = self.first + start
            moves = any((frame != frames[0]).any() for frame in frames)
            self._tiles += [Canvas.of(frame) for frame in (frames if moves else frames[:1])]
            if moves:
                animation = child(self.describe(self.first + start), "animation")
                for i in range(len(frames)):
                    child(animation, "frame", tileid=start + i, duration=milliseconds)
        return self._numbers[key]

    def cut(self, frames: Sequence[Canvas], milliseconds: int = 0) -> Array:
        """The rows of tiles that make up a picture."""
        pixels, side = [frame.pixels for frame in frames], self.side
        return np.array([[self.add([frame[y:y + side, x:x + side] for frame in pixels], milliseconds)
                          for x in range(0, frames[0].width, side)]
                         for y in range(0, frames[0].height, side)])

    def describe(self, number: int) -> Element:
        return child(self.element, "tile", id=number - self.first)

    def save(self, folder: Path, glows: bool = False) -> None:
        columns = min(len(self._tiles), 512 // self.side)
        sheet = packed(self._tiles, columns)
        sheet.save(folder / f"{self.name}.png")
        self.element.attrib |= {"tilecount": str(len(self._tiles)), "columns": str(columns)}
        self.element.insert(0, Element("image", source=f"{self.name}.png", width=str(sheet.width),
                                       height=str(sheet.height)))
        if glows:
            sheet.glow().save(folder / f"{self.name}-glow.png")
            add_properties(self.element, {"emissiveMap": f"{self.name}-glow.png"})
