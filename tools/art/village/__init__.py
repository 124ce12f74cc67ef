"""The Lamplighter: an isometric village, from afternoon into night. It shares the hamlet's art."""

from pathlib import Path

from .level import write_level
from .scenery import write_scenery
from .sheets import write_sheets
from .stag import write_stag
from .textures import write_textures
from .tilemap import write_map


def write(assets: Path) -> None:
    folder = assets / "village"
    folder.mkdir(parents=True, exist_ok=True)
    write_map(folder)
    write_sheets(folder)
    write_textures(folder)
    write_stag(folder / "stag.spz")
    write_level(folder / "village.json", write_scenery(folder))
