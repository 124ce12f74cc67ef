"""Writes Tiled's tilesets and isometric maps."""

import xml.etree.ElementTree as ET
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from . import images
from .camera import TILE_HEIGHT, TILE_WIDTH, Frame
from .vectors import Array

Cell = tuple[int, int]
Layer = Mapping[Cell, Hashable]
"""The key of the tile in each (column, row) that has one."""


@dataclass(frozen=True)
class Tile:
    picture: Array
    properties: Mapping[str, bool | float | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Tileset:
    name: str
    frame: Frame
    """Its foot lands on the centre of a cell."""
    columns: int
    tiles: Mapping[Hashable, Tile]
    properties: Mapping[str, str] = field(default_factory=dict)
    """Those whose names end in "Map" are files."""

    @property
    def slots(self) -> int:
        """Tiled counts the empty cells of the sheet's last row as tiles."""
        return len(self.tiles) + -len(self.tiles) % self.columns


def _element(parent: ET.Element | None, tag: str, **attributes: object) -> ET.Element:
    element = ET.Element(tag, {name: str(value) for name, value in attributes.items()})
    if parent is not None:
        parent.append(element)
    return element


def _write(root: ET.Element, path: Path) -> None:
    ET.indent(root, " ")
    path.write_bytes(ET.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n")


def write_tileset(tileset: Tileset, folder: Path) -> None:
    frame = tileset.frame
    picture = images.sheet([tile.picture for tile in tileset.tiles.values()], tileset.columns)
    images.save(picture, folder / f"{tileset.name}.png")
    root = _element(None, "tileset", version="1.8", name=tileset.name, tilewidth=frame.width,
                    tileheight=frame.height, tilecount=tileset.slots, columns=tileset.columns)
    x, y = TILE_WIDTH // 2 - frame.foot_x, frame.height - frame.foot_y - TILE_HEIGHT // 2
    if x or y:
        _element(root, "tileoffset", x=x, y=y)
    if tileset.properties:
        properties = _element(root, "properties")
        for name, text in tileset.properties.items():
            _element(properties, "property", name=name, type="file" if name.endswith("Map") else "string",
                     value=text)
    _element(root, "image", source=f"{tileset.name}.png", width=picture.shape[1], height=picture.shape[0])
    for number, tile in enumerate(tileset.tiles.values()):
        if tile.properties:
            properties = _element(_element(root, "tile", id=number), "properties")
            for name, value in sorted(tile.properties.items()):
                if isinstance(value, str):
                    _element(properties, "property", name=name, value=value)
                else:
                    _element(properties, "property", name=name, type=type(value).__name__,
                             value=str(value).lower())
    _write(root, folder / f"{tileset.name}.tsx")


def write_map(path: Path, size: int, tilesets: Sequence[Tileset], layers: Mapping[str, Layer],
              start: tuple[float, float]) -> None:
    """A square map. `start` is the spawn point in columns and rows."""
    root = _element(None, "map", version="1.8", orientation="isometric", renderorder="right-down", width=size,
                    height=size, tilewidth=TILE_WIDTH, tileheight=TILE_HEIGHT, infinite=0,
                    nextlayerid=len(layers) + 2, nextobjectid=2)
    gids: dict[Hashable, int] = {None: 0}
    first = 1
    for tileset in tilesets:
        _element(root, "tileset", firstgid=first, source=f"{tileset.name}.tsx")
        gids.update({key: first + i for i, key in enumerate(tileset.tiles)})
        first += tileset.slots
    for number, (name, cells) in enumerate(layers.items(), 1):
        layer = _element(root, "layer", id=number, name=name, width=size, height=size)
        rows = (",".join(str(gids[cells.get((column, row))]) for column in range(size))
                for row in range(size))
        _element(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    markers = _element(root, "objectgroup", id=len(layers) + 1, name="markers", visible=0)
    _element(_element(markers, "object", id=1, name="start", type="spawn", x=f"{start[0] * TILE_HEIGHT:g}",
                      y=f"{start[1] * TILE_HEIGHT:g}"), "point")
    _write(root, path)
