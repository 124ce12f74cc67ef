"""The tilesets of the starter game's glade."""

from collections.abc import Hashable, Iterable, Mapping

import numpy as np

from .. import ground
from .. import palette as p
from ..camera import Frame
from ..catalogue import GROUND_FRAME
from ..ground import Corners, Terrain
from ..models import plants, props, trees
from ..noise import seeded, value_noise
from ..render import sprite
from ..tiled import Tile, Tileset
from ..vectors import Array
from .posterise import posterised

_PROP_FRAME = Frame(64, 96, 32, 80)
_BANK_FRAME = Frame(64, 68, 32, 16)
_TREE_FRAME = Frame(96, 144, 48, 128)


def _tileset(name: str, frame: Frame, columns: int, colours: int, tiles: Mapping[Hashable, Tile]) -> Tileset:
    pictures = posterised(np.array([tile.picture for tile in tiles.values()]), colours)
    return Tileset(name, frame, columns, {key: Tile(picture, tile.properties)
                                          for (key, tile), picture in zip(tiles.items(), pictures)})


def ground_tileset(used: Iterable[tuple[Corners, int]]) -> Tileset:
    return _tileset("tiles", GROUND_FRAME, 6, 22, {
        (corners, variant): Tile(ground.paint(corners, variant),
                                 {"solid": True} if corners.count(Terrain.WATER) > 1 else {})
        for corners, variant in sorted(used)})


def _bank() -> Array:
    """The earth under a cell's two near edges: turf that hangs over soil, and stones beneath."""
    y, x = np.indices((_BANK_FRAME.height, _BANK_FRAME.width)) + 0.5
    along = np.abs(x - 32)
    depth = y - 32 + along / 2
    place = np.dstack([along / 32, depth / 32])
    light = np.where(x < 32, 0.0, -0.13)
    turf = 4 + 3 * value_noise(place[..., :1] * 12, "turf", 12)
    soil = 0.66 - depth / 70 + 0.12 * value_noise(place * (4, 12), "strata", 4) - 0.25 * (depth < turf + 2)
    colour = p.SOIL.colour(soil + light)
    for across, down, radius in ((7, 15, 3), (22, 12, 2), (16, 25, 5.5), (28, 22, 3.5), (5, 27, 4.5)):
        stone = np.hypot(along - across, 1.2 * (depth - down - (along - across) / 3)) < radius
        colour[stone] = p.STONE.colour(0.62 - down / 80 - 0.2 * (depth - down) / radius + light)[stone]
    colour[depth < turf] = p.GRASS.colour(0.45 - depth / 30 + light)[depth < turf]
    inside = (depth > -2) & (depth < 31 + 4 * value_noise(place[..., :1] * 5, "foot", 5))
    return np.asarray(np.dstack([colour, np.ones_like(x)]) * inside[..., None])


def bank_tileset() -> Tileset:
    return _tileset("bank", _BANK_FRAME, 1, 15, {"bank": Tile(_bank(), {"shape": "flat"})})


def prop_tileset() -> Tileset:
    obstacles = {
        "bush": trees.bush(seeded("bush"), p.LEAF, 0.54),
        "roses": trees.bush(seeded("bush-rose"), p.LEAF, 0.47, p.BLOSSOM),
        "boulder": props.rocks(seeded("boulder"), 0.42), "lamp": props.lamp_post(), "bench": props.bench()}
    undergrowth = {
        "daisies": plants.flowers(seeded("daisies"), p.WHITE, 6),
        "poppies": plants.flowers(seeded("poppies"), p.RED, 6), "tufts": plants.tufts(seeded("tufts"), 4),
        "reeds": plants.reeds(seeded("reeds")), "toadstools": plants.toadstools(seeded("toadstools"))}
    tiles: dict[Hashable, Tile] = {
        name: Tile(sprite(model, _PROP_FRAME), {"shape": "card", "solid": True})
        for name, model in obstacles.items()}
    for name, model in undergrowth.items():
        tiles[name] = Tile(sprite(model, _PROP_FRAME), {"shape": "card"})
    tiles["lilies"] = Tile(sprite(plants.lilies(seeded("lilies"), True), _PROP_FRAME), {"shape": "flat"})
    return _tileset("props", _PROP_FRAME, 6, 32, tiles)


def tree_tileset() -> Tileset:
    models = {"ash": trees.broadleaf(seeded("ash"), p.LEAF, 2.9, 0.9),
              "fir": trees.pine(seeded("fir"), 3.1, 0.85),
              "cherry": trees.broadleaf(seeded("cherry"), p.BLOSSOM, 2.6, 0.9)}
    return _tileset("trees", _TREE_FRAME, 3, 15, {
        name: Tile(sprite(model, _TREE_FRAME, samples=2), {"shape": "card", "solid": True})
        for name, model in models.items()})
