"""Writes the Tiled map."""

import base64
import zlib
from collections.abc import Hashable
from pathlib import Path

import numpy as np

from ..camera import TILE_HEIGHT, TILE_WIDTH
from ..ground import Terrain
from ..tiled import Layer
from .layout import Layout
from .plan import DEPTH, MIDDLE, SIZE, is_low
from .tilesets import is_wet, write_tilesets

_GIDS_PER_TILESET = 1000
_TINTS = {"woods": "#c4d4d0", "deep woods": "#94acb8"}
"""The woods darken away from the clearing."""
_AFLOAT = 0.02
"""This lifts the lilies over the water."""
_UNSEEN = "collision", "water", "low water"

Stratum = tuple[str, Layer, dict[str, bool | float | str]]


def _layers(layout: Layout) -> list[Stratum]:
    """From the bottom up."""
    def things(near: float, far: float) -> Layer:
        return {cell: key for cell, key in layout.things.items() if near <= layout.gloom[cell] < far}

    storey: list[Stratum] = [
        ("ground", layout.ground, {"shape": "flat", "castsShadows": False}),
        ("details", layout.details, {"castsShadows": False, "elevation": _AFLOAT}),
        ("things", things(-SIZE, 1), {}),
        # The woods are two layers only for their tints. With a shape, their trees are ordered by place alone.
        ("woods", things(1, 4.5), {"shape": "card"}),
        ("deep woods", {**things(4.5, SIZE), **layout.far_trees}, {"shape": "card"})]
    wet: Layer = {cell: ("water", key) for cell, key in layout.ground.items() if is_wet(key[0])}
    storey.append(("water", wet, {"shape": "flat", "castsShadows": False}))
    low = [(f"low {name}", {cell: key for cell, key in tiles.items() if is_low(*cell)},
            properties | {"elevation": float(properties.get("elevation", 0)) - DEPTH})
           for name, tiles, properties in storey]
    high = [(name, {cell: key for cell, key in tiles.items() if not is_low(*cell)}, properties)
            for name, tiles, properties in storey]
    barred = dict.fromkeys(layout.barred, ((Terrain.SOIL,) * 4, 0))
    return [*low, high[0], ("banks", layout.banks, {"elevation": -DEPTH}), *high[1:],
            ("collision", barred, {"elevation": -DEPTH, "height": DEPTH + 1})]


def write_map(folder: Path) -> None:
    layout = Layout()
    layers = _layers(layout)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>',
             f'<map version="1.8" orientation="isometric" renderorder="right-down" width="{SIZE}" '
             f'height="{SIZE}" tilewidth="{TILE_WIDTH}" tileheight="{TILE_HEIGHT}" infinite="0" '
             f'nextlayerid="{len(layers) + 1}" nextobjectid="1">']
    gids: dict[Hashable, int] = {}
    for number, (source, keys) in enumerate(write_tilesets(folder, layout.ground.values()).items()):
        first = 1 + number * _GIDS_PER_TILESET
        lines.append(f' <tileset firstgid="{first}" source="{source}"/>')
        gids.update({key: first + i for i, key in enumerate(keys)})
    for number, (name, tiles, properties) in enumerate(layers, 1):
        data = np.zeros((SIZE, SIZE), "<u4")
        for (column, row), key in tiles.items():
            data[row + MIDDLE, column + MIDDLE] = gids[key]
        lines += [f' <layer id="{number}" name="{name}" width="{SIZE}" height="{SIZE}" '
                  f'tintcolor="{_TINTS.get(name.removeprefix("low "), "#ffffff")}" '
                  f'visible="{int(name not in _UNSEEN)}">', "  <properties>",
                  *(f'   <property name="{key}" type="{type(value).__name__.replace("str", "string")}" '
                    f'value="{str(value).lower()}"/>' for key, value in properties.items()),
                  "  </properties>", '  <data encoding="base64" compression="zlib">'
                  f"{base64.b64encode(zlib.compress(data.tobytes(), 9)).decode()}</data>", " </layer>"]
    (folder / "village.tmx").write_text("\n".join([*lines, "</map>\n"]), encoding="utf-8")
