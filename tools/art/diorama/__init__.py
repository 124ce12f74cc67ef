"""Market Morning: a terraced harbour town of 3D buildings, with pixel-art people in it."""

from pathlib import Path

from .. import palette as p
from . import animals, atmosphere, boats, houses, items, landmarks, planting, props, story, terrain, town
from .clouds import clouds
from .flora import plants
from .glb import write_glb
from .ground import ground_map, meadow
from .level import Level
from .mesh import Mesh
from .people import PEOPLE, person_clips
from .sheets import Clips, write_sheet
from .surfaces import surfaces


def _models() -> dict[str, Mesh]:
    return {name: houses.build(name) for name in houses.HOUSES} | {
        "tower": landmarks.tower(), "windmill": landmarks.windmill(), "arch": landmarks.arch(),
        "fountain": landmarks.fountain(), "hen-house": landmarks.hen_house(),
        "fruit-stall": props.stall("red", (p.RED, p.LIME, p.ORANGE)),
        "flower-stall": props.stall("green", (p.BLOSSOM, p.GOLD, p.VIOLET)),
        "fish-stall": props.stall("blue", (p.SLATE, p.SKIN, p.WHITE)),
        "barrel": props.barrel(), "crates": props.crates(), "fence": props.fence(), "bench": props.bench(),
        "post": props.post(), "pole": props.pole(), "bunting": props.bunting(), "laundry": props.laundry(),
        "rowing-boat": boats.rowing_boat(), "sailing-boat": boats.sailing_boat(),
        "clouds": clouds()}


def _actors() -> dict[str, Clips]:
    return {name: person_clips(person) for name, person in PEOPLE.items()} | {
        "white-hen": animals.hen_clips(p.WHITE, 6), "brown-hen": animals.hen_clips(p.AMBER, 5),
        "cat": animals.cat_clips(), "gull": animals.gull_clips(), "apple": items.apple_clips(),
        "key": items.key_clips(), "lantern": items.lantern_clips(), "bell": items.bell_clips()}


def write(assets: Path) -> None:
    out = assets / "diorama"
    for folder in ("textures", "plants", "models", "actors"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    level = Level(plants())
    textures = surfaces() | {"ground": ground_map(), "meadow": meadow(), "crate": props.crate_side(20),
                             "puff": atmosphere.puff()}
    for folder, pictures in (("textures", textures), ("plants", level.plants)):
        for name, picture in pictures.items():
            picture.save(out / folder / f"{name}.png")
    for name, mesh in _models().items():
        write_glb(mesh, out / "models" / f"{name}.glb")
    for name, clips in _actors().items():
        write_sheet(clips, out / "actors" / f"{name}.json")
    for stage in (story.populate, terrain.lay_out, town.build, planting.plant, atmosphere.add_air):
        stage(level)
    level.write(atmosphere.SETTINGS, out / "diorama.json")
