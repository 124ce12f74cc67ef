"""The Stolen Bell: two maps for a game of tactics, built from the diorama's models, plants and textures."""

from pathlib import Path

from ..diorama.sheets import write_sheet
from . import actors, icons, music
from .land import Land
from .plans import PLANS


def write(assets: Path) -> None:
    out = assets / "tactics"
    out.mkdir(parents=True, exist_ok=True)
    for name, clips in actors.sheets().items():
        write_sheet(clips, out / f"{name}.json")
    write_sheet(icons.items(), out / "items.json")
    for name, picture in icons.pictures().items():
        picture.save(out / f"{name}.png")
    for name, plan in PLANS.items():
        Land(name, plan).write(out)
    music.write(out)
