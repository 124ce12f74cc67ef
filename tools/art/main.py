"""The command line."""

import argparse
from pathlib import Path

from . import (catalogue, common, diorama, effects, hamlet, images, level, platformer, statue, tactics,
               textures, tiled, village)


def main() -> None:
    parser = argparse.ArgumentParser(description="Regenerate the art and the levels.")
    parser.add_argument("--out", type=Path, default=Path(__file__).resolve().parents[2] / "assets",
                        metavar="DIR", help="where to write (default: the repository's assets/)")
    out: Path = parser.parse_args().out
    folder = out / "hamlet"
    folder.mkdir(parents=True, exist_ok=True)

    layers, ground_tiles = hamlet.lay_out()
    tilesets = [catalogue.ground_tileset(ground_tiles), catalogue.prop_tileset(), *catalogue.tree_tilesets()]
    for tileset in tilesets:
        tiled.write_tileset(tileset, folder)
    start = hamlet.MIDDLE + hamlet.START[0], hamlet.MIDDLE + hamlet.START[1]
    tiled.write_map(folder / "hamlet.tmx", hamlet.SIZE, tilesets, layers, start)
    level.write_cottages(folder)
    level.write_day(folder / "hamlet.json", "hamlet.tmx")
    level.write_dusk(folder / "dusk.json", "hamlet.tmx")
    textures.write_textures(out / "textures")
    effects.write_effects(out / "effects")
    statue.write_statue(out / "statue.spz")
    images.save(catalogue.hero_sheet(), out / "hero.png")
    for package in (common, village, diorama, platformer, tactics):
        package.write(out)
