"""The starter game's map, and the level that lights it."""

import itertools
import json
import xml.etree.ElementTree as ET
from pathlib import Path

from .. import tiled
from ..camera import PIXELS_PER_UNIT, TILE_HEIGHT
from ..ground import Corners, Terrain
from ..noise import seeded
from ..tiled import Cell
from . import glade_tiles

_SIZE = 14
# At the corners of the cells.
_TERRAIN = """
...............
...............
...............
.........~~....
........~~~~...
....##..~~~~...
...####..~~~...
...####........
.....#######...
.....#....###..
.....#.........
.....##........
......#........
...............
..............."""
_THINGS = """
FbAbFbAFbCbFbb
bFm,A.m,.,..dr
Am.*.d..|..|*b
F,C.p....~..,o
b.dB......~..b
Ap...........r
Fm....L.|..|.b
b,d..........b
C*...@.......r
b.d,..p.d....b
Fo.p...,..d.,b
b,m.d..p.o...o
A.*,...d.,*mdb
bbrbobbrbbrbbr"""
_TERRAINS = {".": Terrain.GRASS, "#": Terrain.DIRT, "~": Terrain.WATER}
_TILES = {"A": "ash", "F": "fir", "C": "cherry", "b": "bush", "r": "roses", "o": "boulder", "L": "lamp",
          "B": "bench", "d": "daisies", "p": "poppies", ",": "tufts", "|": "reeds", "m": "toadstools",
          "~": "lilies"}
_SPAWN, _GEM = "@", "*"


def _cells(drawing: str) -> dict[Cell, str]:
    return {(column, row): letter for row, line in enumerate(drawing.split())
            for column, letter in enumerate(line)}


def _middles(letter: str) -> list[tuple[float, float]]:
    return [(column + 0.5, row + 0.5) for (column, row), found in _cells(_THINGS).items() if found == letter]


def _ground() -> dict[Cell, tuple[Corners, int]]:
    grid, rng = _cells(_TERRAIN), seeded("glade")
    tiles = {}
    for column, row in itertools.product(range(_SIZE), repeat=2):
        corners = tuple(_TERRAINS[grid[column + i, row + j]] for j in (0, 1) for i in (0, 1))
        tiles[column, row] = corners, int(rng.integers(2)) if set(corners) == {Terrain.GRASS} else 0
    return tiles


def _add_gems(path: Path) -> None:
    root = ET.parse(path).getroot()
    markers = next(root.iter("objectgroup"))
    del markers.attrib["visible"]
    for column, row in _middles(_GEM):
        gem = ET.SubElement(markers, "object", id=str(len(markers) + 1), type="gem",
                            x=f"{column * TILE_HEIGHT:g}", y=f"{row * TILE_HEIGHT:g}")
        ET.SubElement(gem, "point")
    root.set("nextobjectid", str(len(markers) + 1))
    ET.indent(root, " ")
    path.write_bytes(ET.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n")


def _write_level(path: Path) -> None:
    middle = _SIZE // 2
    level = {
        "relief": 1,
        "view": {"mode": "iso", "center": [middle, -middle, 0], "pixelsPerUnit": round(PIXELS_PER_UNIT, 6)},
        "background": "#1f2444",
        "ambient": "#7480b8",
        "sun": {"direction": [-1, -0.2, -0.6], "color": "#ffc088", "intensity": 0.6},
        "lights": [{"position": [column, -row, 1.6], "color": "#ffb050", "intensity": 1.5, "radius": 4.5}
                   for column, row in _middles("L")],
        "maps": [{"file": "glade.tmx", "lighting": "painted",
                  "layers": {"bank": {"castsShadows": False, "receivesShadows": False}}}],
        "emitters": [{"id": "fireflies", "position": [middle, -middle, 1], "shape": "box", "box": [13, 13, 1],
                      "rate": 8, "life": [3, 5], "warmup": 5, "turbulence": 0.3, "drag": 1, "size": 0.05,
                      "blend": "add", "colorOverLife": ["#ffe69900", "#ffe699", "#ffe699", "#ffe69900"]}]}
    fields = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in level.items())
    path.write_text("{\n" + fields + "\n}\n", encoding="utf-8")


def write_glade(folder: Path) -> None:
    ground = _ground()
    tilesets = (glade_tiles.ground_tileset(set(ground.values())), glade_tiles.prop_tileset(),
                glade_tiles.tree_tileset(), glade_tiles.bank_tileset())
    for tileset in tilesets:
        tiled.write_tileset(tileset, folder)
    layers: dict[str, tiled.Layer] = {
        "bank": {cell: "bank" for cell in ground if _SIZE - 1 in cell}, "ground": ground,
        "things": {cell: _TILES[letter] for cell, letter in _cells(_THINGS).items() if letter in _TILES}}
    tiled.write_map(folder / "glade.tmx", _SIZE, tilesets, layers, _middles(_SPAWN)[0])
    _add_gems(folder / "glade.tmx")
    _write_level(folder / "glade.json")
