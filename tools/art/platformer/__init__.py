"""The Rainy Road: a side-on platformer in pixel art."""

from pathlib import Path

from . import actors, people, weather
from .level import write_level
from .sheets import write_sheet
from .tiled_map import write_map


def write(assets: Path) -> None:
    folder = assets / "platformer"
    (folder / "sheets").mkdir(parents=True, exist_ok=True)
    for clips in (people.hero, people.keeper, actors.snail, actors.beetle, actors.gem, actors.spring,
                  actors.lantern, actors.beacon):
        write_sheet(clips(), folder / f"sheets/{clips.__name__}.json")
    write_sheet(actors.raft(), folder / "sheets/raft.json", below=11)
    weather.write_pictures(folder)
    write_map(folder / "road.tmx")
    write_level(folder / "platformer.json", "road.tmx")
