"""What every scene shares: the font, the interface and the sounds. Also the starter game's assets."""

from pathlib import Path

from .font import write_font


def write(assets: Path) -> None:
    (assets / "ui").mkdir(parents=True, exist_ok=True)
    write_font(assets / "ui/pixel.ttf")
