"""Writes the Tiled map and its pictures."""

import base64
import itertools
import math
import zlib
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, indent

import numpy as np

from .. import palette as p
from ..vectors import Array
from . import backdrops, course, plants, scenery, water
from .canvas import TILE, Canvas, Point, mix, tone
from .course import HEIGHT, WIDTH
from .terrain import terrain
from .tilesets import Tileset, Value, add_properties, child

_MIRRORED = 1 << 31
_FIRST_PROP = 1
_LOWEST_CENTER = HEIGHT * TILE - 120


def _empty() -> Array:
    return np.zeros((HEIGHT, WIDTH), np.uint32)


class _Map:
    """Layers are added from back to front. An elevation is towards the viewer from the hero's plane."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.ids = folder, itertools.count(1)
        self.root = child(Element(""), "map", version="1.8", orientation="orthogonal",
                          renderorder="right-down",
                          width=WIDTH, height=HEIGHT, tilewidth=TILE, tileheight=TILE, infinite=0,
                          parallaxoriginx=0, parallaxoriginy=_LOWEST_CENTER)
        self.pictures = scenery.pictures()
        self._collect_props()
        self.marks = Tileset(self.root, "marks", 100)
        self.plants = Tileset(self.root, "plants", 200, 2 * TILE)
        self.water = Tileset(self.root, "water", 400)
        self.land = Tileset(self.root, "land", 1000)
        child(self.plants.element, "tileoffset", x=-TILE // 2, y=0)

    def _collect_props(self) -> None:
        (self.folder / "props").mkdir(exist_ok=True)
        tileset = child(self.root, "tileset", firstgid=_FIRST_PROP, name="props", tilewidth=256,
                        tileheight=256,
                        tilecount=len(self.pictures), columns=0)
        for i, (name, picture) in enumerate(self.pictures.items()):
            tile = child(tileset, "tile", id=i)
            picture.save(self.folder / f"props/{name}.png")
            if picture.glow().pixels[..., :3].any():
                picture.glow().save(self.folder / f"props/{name}-glow.png")
                add_properties(tile, {"emissiveMap": f"props/{name}-glow.png"})
            child(tile, "image", source=f"props/{name}.png", width=picture.width, height=picture.height)

    def _layer(self, tag: str, name: str, properties: dict[str, Value], **attributes: Value) -> Element:
        layer = child(self.root, tag, id=next(self.ids), name=name, **attributes)
        add_properties(layer, properties)
        return layer

    def add_backdrop(self, backdrop: backdrops.Backdrop, elevation: float) -> None:
        picture = backdrop.paint()
        picture.save(self.folder / f"{backdrop.name}.png")
        layer = self._layer("imagelayer", backdrop.name, {"elevation": elevation, "lighting": "unlit"},
                            offsetx=0, offsety=_LOWEST_CENTER - 120 + backdrop.top,
                            parallaxx=backdrop.parallax[0],
                            parallaxy=backdrop.parallax[1], repeatx=1)
        child(layer, "image", source=f"{backdrop.name}.png", width=picture.width, height=picture.height)

    def add_tiles(self, name: str, cells: Array, elevation: float, visible: bool = True,
                  lift: int = 0) -> None:
        layer = self._layer("layer", name, {"elevation": elevation}, width=WIDTH, height=HEIGHT,
                            visible=int(visible), offsety=-lift)
        data = child(layer, "data", encoding="base64", compression="zlib")
        data.text = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes(), 9)).decode()

    def add_props(self, name: str, props: list[scenery.Prop], elevation: float,
                  parallax: Point = (1, 1)) -> None:
        lighting = "painted" if parallax == (1, 1) else "unlit"
        layer = self._layer("objectgroup", name, {"elevation": elevation, "lighting": lighting},
                            draworder="index", parallaxx=parallax[0], parallaxy=parallax[1])
        for prop in props:
            picture = self.pictures[prop.picture]
            number = _FIRST_PROP + list(self.pictures).index(prop.picture)
            child(layer, "object", id=next(self.ids), gid=number + _MIRRORED * prop.mirrored,
                  x=round(prop.x * TILE - picture.width / 2), y=round((HEIGHT - prop.z) * TILE),
                  width=picture.width, height=picture.height)

    def add_plants(self, name: str, share: float, elevation: float) -> None:
        phases = [plants.swaying(i / 4) for i in range(4)]
        numbers = {kind: self.plants.add([phase[kind].pixels for phase in phases], 200 + 15 * i)
                   for i, kind in enumerate(phases[0])}
        numbers |= {kind: self.plants.add([picture.pixels]) for kind, picture in plants.still().items()}
        cells = _empty()
        for (x, z), kind in scenery.plants(name, share).items():
            cells[HEIGHT - 1 - z, x] = numbers[kind]
        self.add_tiles(f"{name} plants", cells, elevation)

    def add_water(self) -> None:
        phases = [i / water.FRAMES for i in range(water.FRAMES)]
        pool = self.water.cut([water.pool(phase) for phase in phases], 130)
        cells, banks = _empty(), _empty()
        for left, right, z in course.WATERS:
            rows = pool[np.minimum(np.arange(z), water.POOL_ROWS - 1)]
            for layer, columns in ((cells, np.arange(left, right)), (banks, np.array([left - 1, right]))):
                layer[HEIGHT - z:, columns] = rows[:, columns % water.POOL_COLUMNS]
        self.add_tiles("pools", cells, 0.25, lift=4)
        self.add_tiles("pools behind the banks", banks, -0.3, lift=4)
        fall, cells = self.water.cut([water.fall(phase) for phase in phases], 55), _empty()
        left, right, foot, lip = course.WATERFALL
        cells[HEIGHT - lip:HEIGHT - foot, left:right] = fall[[0, *(1 + i % 2 for i in range(lip - foot - 2)),
                                                              3]]
        self.add_tiles("waterfall", cells, -0.35)

    def add_colliders(self) -> None:
        """Hidden tiles, and a turned rectangle under each slope, where tiles' corners would catch a foot."""
        block, plank = Canvas(TILE, TILE), Canvas(TILE, TILE)
        block.rect(0, 0, TILE, TILE, tone(p.RED, 4, 128))
        plank.rect(0, 0, TILE, 6, tone(p.GOLD, 6, 128))
        solid, one_way = self.marks.add([block.pixels]), self.marks.add([plank.pixels])
        add_properties(self.marks.describe(solid), {"solid": True})
        tile = self.marks.describe(one_way)
        add_properties(tile, {"solid": True, "oneWay": True})
        child(child(tile, "objectgroup"), "object", id=1, x=0, y=0, width=TILE, height=6)
        cells = _empty()
        for x in range(WIDTH):
            height = course.ground(x + 0.5)
            cells[HEIGHT - (int(height) - (height % 1 > 0)):, x] = solid
        for left, right, z in (*course.BRIDGES, *course.SHELVES, *course.BRANCHES, course.GALLERY):
            cells[HEIGHT - z, left:right] = one_way
        self.add_tiles("solids", cells, 0, visible=False)
        ramps = self._layer("objectgroup", "ramps", {"solid": True})
        for (x0, z0), (x1, z1) in course.slopes():
            child(ramps, "object", id=next(self.ids), x=x0 * TILE, y=(HEIGHT - z0) * TILE,
                  width=math.hypot(x1 - x0, z1 - z0) * TILE, height=1.5 * TILE,
                  rotation=math.degrees(math.atan2(z0 - z1, x1 - x0)))

    def save(self, path: Path) -> None:
        for tileset in (self.marks, self.plants, self.water, self.land):
            tileset.save(self.folder, glows=tileset is self.plants)
        self.root.attrib |= dict.fromkeys(("nextlayerid", "nextobjectid"), str(next(self.ids)))
        indent(self.root, " ")
        ElementTree(self.root).write(path, encoding="UTF-8", xml_declaration=True)


def write_map(path: Path) -> None:
    made = _Map(path.parent)
    for i, backdrop in enumerate(backdrops.BEHIND):
        made.add_backdrop(backdrop, i - 8)
    made.add_props("grove", scenery.grove(), -3, scenery.GROVE_PARALLAX)
    walls = terrain(course.BACK_WALLS).wash(mix(backdrops.GLOOM, backdrops.MIST, 0.15), 0.45)
    made.add_tiles("back walls", made.land.cut([walls]), -0.7)
    made.add_props("props", scenery.props(), -0.6)
    made.add_plants("back", 0.8, -0.5)
    made.add_water()
    made.add_tiles("land", made.land.cut([terrain(course.LANDS)]), -0.2)
    made.add_props("buried", scenery.buried(), -0.15)
    made.add_plants("front", 0.22, 0.2)
    made.add_backdrop(backdrops.BEFORE, 3)
    made.add_props("eaves", scenery.overhead(), 3, scenery.EAVES_PARALLAX)
    made.add_colliders()
    made.save(path)
