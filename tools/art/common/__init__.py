"""What every scene shares: the font, the interface and the sounds. Also the starter game's assets."""

import shutil
from pathlib import Path

from .font import write_font
from .glade import write_glade
from .interface import write_interface
from .posterise import trim_palette
from .sounds import write_sounds
from .starter_sprites import write_gem, write_hero


def write(assets: Path) -> None:
    ui, sounds, starter = assets / "ui", assets / "sounds", assets.parent / "sandbox/starter/assets"
    for folder in (ui, sounds, starter):
        folder.mkdir(parents=True, exist_ok=True)
    write_font(ui / "pixel.ttf")
    write_interface(ui)
    write_sounds(sounds)
    write_hero(starter)
    write_gem(starter)
    write_glade(starter)
    for picture in starter.glob("*.png"):
        trim_palette(picture)
    for shared in (ui / "pixel.ttf", sounds / "pickup.wav"):
        shutil.copyfile(shared, starter / shared.name)
