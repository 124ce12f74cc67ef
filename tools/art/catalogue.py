"""Which models become which tiles and sheets."""

import itertools
from collections.abc import Hashable, Iterable

from . import ground, images
from . import palette as p
from .camera import TILE_HEIGHT, TILE_WIDTH, Frame
from .ground import Corners, Terrain
from .model import Model
from .models import plants, props, trees
from .models.cottages import Cottage
from .models.hero import hero
from .noise import seeded
from .render import ground_shadow, sprite
from .tiled import Tile, Tileset
from .vectors import Array, rotation

GROUND_FRAME = Frame(TILE_WIDTH, TILE_HEIGHT, TILE_WIDTH // 2, TILE_HEIGHT // 2)
PROP_FRAME = Frame(64, 96, 32, 80)
TREE_FRAME = Frame(128, 208, 64, 192)
TREE_SHADE_FRAME = Frame(224, 96, 48, 56)
COTTAGE_FRAME = Frame(256, 256, 128, 192)
COTTAGE_SHADOW_FRAME = Frame(512, 256, 256, 128)
HERO_FRAME = Frame(64, 80, 32, 68)

COTTAGES = {
    "inn": Cottage((4, 3), p.CLAY, p.TEAL, p.RED, ("WDW", "WW"), dormer=True),
    "thatched-cottage": Cottage((3, 4), p.THATCH, p.BLUE, p.BLOSSOM, ("DW", "W W"), ridge_along_y=True),
    "stone-cottage": Cottage((3, 3), p.SLATE, p.RED, p.GOLD, ("WW", "DW"), stone=True),
}

FENCE_ARMS = {"n": (0, 1), "e": (1, 0), "s": (0, -1), "w": (-1, 0)}
"""A fence or rail tile is named for the world directions in which its rails run."""

_WALL_HEIGHTS = {"wall-low": 0.5, "wall": 1.0}
_WALK_FRAMES = 6
_TRANSITIONS = ((Terrain.GRASS, Terrain.MOSS), (Terrain.GRASS, Terrain.DIRT), (Terrain.DIRT, Terrain.COBBLES),
                (Terrain.GRASS, Terrain.COBBLES), (Terrain.GRASS, Terrain.WATER),
                (Terrain.WATER, Terrain.DEEP))


def ground_tileset(used: Iterable[tuple[Corners, int]]) -> Tileset:
    """Every transition between the common pairs of terrains, and the (corners, variant) that a map uses."""
    keys = {(corners, 0) for pair in _TRANSITIONS for corners in itertools.product(pair, repeat=4)}
    tiles: dict[Hashable, Tile] = {}
    for corners, variant in sorted(keys.union(used), key=lambda key: (sorted(set(key[0])), key)):
        wet = sum(corner in (Terrain.WATER, Terrain.DEEP) for corner in corners)
        tiles[corners, variant] = Tile(ground.paint(corners, variant), {"solid": True} if wet >= 2 else {})
    return Tileset("ground", GROUND_FRAME, 16, tiles)


def tree_tilesets() -> tuple[Tileset, Tileset]:
    """The trees, and for each one a flat shadow keyed ("shade", name)."""
    models = {
        "oak": trees.broadleaf(seeded("oak"), p.LEAF, 3.8, 1.1, tone=-0.09),
        "ash": trees.broadleaf(seeded("ash"), p.LEAF, 3.2, 1.0, tone=-0.03),
        "birch": trees.broadleaf(seeded("birch"), p.LIME, 3.7, 0.85, bark=p.BIRCH),
        "maple": trees.broadleaf(seeded("maple"), p.AMBER, 3.4, 1.05),
        "cherry": trees.broadleaf(seeded("cherry"), p.BLOSSOM, 2.9, 1.05),
        "apple": trees.broadleaf(seeded("apple"), p.LIME, 2.5, 0.88, fruit=p.RED),
        "pine": trees.pine(seeded("pine"), 4.4, 1.1),
        "fir": trees.pine(seeded("fir"), 3.1, 0.85),
    }
    return (
        Tileset("trees", TREE_FRAME, 4, {
            name: Tile(sprite(model, TREE_FRAME, contact=0.48, samples=2), {"solid": True})
            for name, model in models.items()}),
        Tileset("shade", TREE_SHADE_FRAME, 4, {
            ("shade", name): Tile(ground_shadow(model, TREE_SHADE_FRAME, 0.3, 0.1), {"shape": "flat"})
            for name, model in models.items()}),
    )


def obstacles() -> dict[str, tuple[Model, float]]:
    """Each model, with the radius of its contact shadow."""
    fences = {"fence-" + arms: (props.fence(seeded(arms), [FENCE_ARMS[arm] for arm in arms]), 0.2)
              for arms in ("ew", "ns", "ne", "nw", "es", "sw", "n", "e", "s", "w")}
    rails = {"rail-" + arms: (props.fence(seeded(arms), [FENCE_ARMS[arm] for arm in arms], p.BEAM), 0.0)
             for arms in ("ew", "e", "w")}
    return fences | rails | {
        "bush": (trees.bush(seeded("bush"), p.LEAF, 0.48), 0.64),
        "bush-lime": (trees.bush(seeded("bush-lime"), p.LIME, 0.38), 0.54),
        "bush-berry": (trees.bush(seeded("bush-berry"), p.LEAF, 0.42, p.RED), 0.58),
        "bush-rose": (trees.bush(seeded("bush-rose"), p.LEAF, 0.42, p.BLOSSOM), 0.58),
        "boulder": (props.rocks(seeded("boulder"), 0.42), 0.62),
        "rock": (props.rocks(seeded("rock"), 0.26), 0.42),
        "stump": (props.stump(), 0.42),
        "barrel": (props.barrel(seeded("barrel")), 0.42),
        "crate": (props.crate(seeded("crate")), 0.54),
        "crates": (props.crate_stack(seeded("crates")), 0.54),
        "woodpile": (props.woodpile(seeded("woodpile")), 0.62),
        "haystack": (props.haystack(seeded("haystack")), 0.64),
        "well": (props.well(seeded("well")), 0.66),
        "lamp": (props.lamp_post(), 0.3),
        "signpost": (props.signpost(), 0.22),
        "bench": (props.bench(), 0.52),
        "sunflowers": (plants.sunflowers(seeded("sunflowers")), 0.0),
    }


def _undergrowth() -> dict[str, Model]:
    petals = {"daisies": p.WHITE, "buttercups": p.GOLD, "poppies": p.RED, "violets": p.VIOLET}
    return {name: plants.flowers(seeded(name), colour, 6) for name, colour in petals.items()} | {
        "tuft": plants.tufts(seeded("tuft"), 2),
        "tufts": plants.tufts(seeded("tufts"), 4),
        "reeds": plants.reeds(seeded("reeds")),
        "toadstools": plants.toadstools(seeded("toadstools")),
        "pebbles": props.rocks(seeded("pebbles"), 0.12),
        "cabbages": plants.cabbages(seeded("cabbages")),
        "pumpkin": plants.pumpkin(seeded("pumpkin")),
    }


def prop_tileset() -> Tileset:
    tiles: dict[Hashable, Tile] = {}
    for name, (model, contact) in obstacles().items():
        tiles[name] = Tile(sprite(model, PROP_FRAME, contact), {"shape": "card", "solid": True})
    for name, height in _WALL_HEIGHTS.items():
        tiles[name] = Tile(sprite(props.wall_block(seeded(name), height), PROP_FRAME),
                           {"shape": "box", "height": height, "solid": True})
    for name, model in _undergrowth().items():
        tiles[name] = Tile(sprite(model, PROP_FRAME), {"shape": "card"})
    for name, bloom in (("lily-pads", False), ("lilies", True)):
        tiles[name] = Tile(sprite(plants.lilies(seeded(name), bloom), PROP_FRAME), {"shape": "flat"})
    return Tileset("props", PROP_FRAME, 11, tiles)


def hero_sheet() -> Array:
    """A row for each heading from 45 degrees, counter-clockwise; standing, then the walk, along each row."""
    poses = [hero(None), *(hero(i / _WALK_FRAMES) for i in range(_WALK_FRAMES))]
    return images.sheet([sprite(Model().place(pose, turn=rotation("z", 45 * (row + 1)), scale=0.92),
                                HERO_FRAME, contact=0.36, outline=0.7)
                         for row in range(8) for pose in poses], len(poses))
