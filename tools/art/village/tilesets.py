"""The hamlet's tilesets, and the village's own for what those lack."""

from collections.abc import Collection, Hashable, Mapping
from pathlib import Path
from xml.etree import ElementTree

from .. import catalogue, ground, images, render, tiled
from .. import palette as p
from ..camera import Frame
from ..ground import Corners
from ..model import Model
from ..models.trees import bush
from ..noise import seeded
from ..tiled import Tile, Tileset
from . import relief, wilds
from .paint import WITCHLIGHT, glow
from .plan import DEPTH

_FRAME = Frame(80, 112, 40, 92)

# The hamlet's tiles, in the order of its catalogue.
_HAMLET_TREES = "oak ash birch maple cherry apple pine fir".split()
_HAMLET_PROPS = """fence-ew fence-ns fence-ne fence-nw fence-es fence-sw fence-n fence-e fence-s fence-w
    rail-ew rail-e rail-w bush bush-lime bush-berry bush-rose boulder rock stump barrel crate crates woodpile
    haystack well lamp signpost bench sunflowers wall-low wall daisies buttercups poppies violets tuft tufts
    reeds toadstools pebbles cabbages pumpkin lily-pads lilies""".split()
_IN_RELIEF = """well woodpile signpost bench crates fence-ew fence-ns fence-ne fence-nw fence-es fence-sw
    fence-e fence-w""".split()
"""These look so different from each side that they have depth art for each yaw."""

Piece = tuple[Model, Mapping[str, bool | float | str]]


def _pieces() -> dict[Hashable, Piece]:
    rng = seeded("village tiles")
    obstacles = {
        "thicket": bush(rng, p.NEEDLE, 0.66), "sacks": wilds.sacks(), "beehive": wilds.beehive(),
        "scarecrow": wilds.scarecrow(), "planter-red": wilds.planter(rng, p.RED),
        "planter-gold": wilds.planter(rng, p.GOLD), "column": wilds.column(rng, 1.7),
        "menhir": wilds.menhir(rng, 1.7), "menhir-low": wilds.menhir(rng, 1.1),
        "fungi-tall": wilds.fungi(rng, WITCHLIGHT, 1.0)}
    plants = {
        "fern": wilds.fern(rng, p.LEAF), "fern-lime": wilds.fern(rng, p.LIME),
        "lupins": wilds.lupins(rng, p.VIOLET), "foxgloves": wilds.lupins(rng, p.BLOSSOM),
        "grass": wilds.long_grass(rng, p.GRASS, 0.38), "wheat": wilds.wheat(rng), "barley": wilds.wheat(rng),
        "fungi": wilds.fungi(rng, WITCHLIGHT, 0.3)}
    litter = {
        "petals": wilds.litter(rng, p.BLOSSOM, 0), "leaves": wilds.litter(rng, p.AMBER, -0.1),
        "clover": wilds.litter(rng, p.LEAF, -0.2), "flagstones": wilds.flagstones(rng)}
    pieces: dict[Hashable, Piece] = {}
    for name, model in (obstacles | plants | litter).items():
        pieces[name] = model, {"shape": "flat" if name in litter else "card", "solid": name in obstacles}
    for faces, count in (("s", 4), ("e", 2), ("se", 2)):
        for variant in range(count):
            pieces["bank", faces, variant] = wilds.bank(rng, faces), {"shape": "box", "height": DEPTH}
    return pieces


def _write_wilds(folder: Path) -> Tileset:
    pieces = _pieces()
    tileset = Tileset("wilds", _FRAME, 10, {
        key: Tile(render.sprite(model, _FRAME, 0.45 * bool(properties.get("solid"))), properties)
        for key, (model, properties) in pieces.items()}, {"emissiveMap": "wilds-glow.png"})
    tiled.write_tileset(tileset, folder)
    images.save(images.sheet([glow(model, _FRAME) for model, _ in pieces.values()], tileset.columns),
                folder / "wilds-glow.png")
    return tileset


def _write_yard(folder: Path) -> Tileset:
    """These take the place of the hamlet's tiles of the same names. Each is followed by its other yaws."""
    frame, obstacles = catalogue.PROP_FRAME, catalogue.obstacles()
    models = [yaw for name in _IN_RELIEF for yaw in relief.yaws(obstacles[name][0])]
    art = relief.paint(folder, "yard", models, frame)
    tiles: dict[Hashable, Tile] = {}
    for index, picture in enumerate(art.pictures):
        name, yaw = _IN_RELIEF[index // 4], index % 4
        tiles[(name, yaw) if yaw else name] = Tile(picture, {} if yaw else {"solid": True, "yaws": 4})
    maps = {"depthMap": art.depth_map, "depthRange": "{}, {}".format(*art.depth_range)}
    tileset = Tileset("yard", frame, len(tiles), tiles, maps)
    tiled.write_tileset(tileset, folder)
    return tileset


def _write_far_trees(folder: Path) -> None:
    """These are the hamlet's trees, for where no walker goes. They are not solid."""
    tree = ElementTree.parse(folder.parent / "hamlet" / "trees.tsx")
    root = tree.getroot()
    root.set("name", "far-trees")
    for tile in root.findall("tile"):
        root.remove(tile)
    for image in root.findall("image"):
        image.set("source", "../hamlet/trees.png")
    ElementTree.indent(tree, " ")
    tree.write(folder / "far-trees.tsx", encoding="UTF-8", xml_declaration=True)


def is_wet(corners: Corners) -> bool:
    return ground.Terrain.WATER in corners or ground.Terrain.DEEP in corners


def write_tilesets(folder: Path, used: Collection[tuple[Corners, int]]) -> dict[str, list[Hashable]]:
    """Each tileset's path from the map, with the keys of its tiles."""
    terrain = Tileset("ground", catalogue.GROUND_FRAME, 16,
                      {key: Tile(ground.paint(*key)) for key in sorted(set(used))})
    tiled.write_tileset(terrain, folder)
    outlines = Tileset("water", catalogue.GROUND_FRAME, 16,
                       {("water", key): Tile(ground.open_water(*key))
                        for key in sorted(set(used)) if is_wet(key[0])})
    tiled.write_tileset(outlines, folder)
    _write_far_trees(folder)
    return {"ground.tsx": list(terrain.tiles), "wilds.tsx": list(_write_wilds(folder).tiles),
            "../hamlet/props.tsx": list(_HAMLET_PROPS), "../hamlet/trees.tsx": list(_HAMLET_TREES),
            "far-trees.tsx": [("far", name) for name in _HAMLET_TREES],
            "yard.tsx": list(_write_yard(folder).tiles), "water.tsx": list(outlines.tiles)}
