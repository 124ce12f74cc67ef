"""Paints the nine-slice frames and the ground marker."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image

from .. import palette as p
from ..vectors import Array, smoothstep

# The top left corner of each frame. Its last row and column stretch.
_PANEL = """
.oooo....
oGGGGoooo
oGWoGgbbb
oGooGiiii
oGGGgifff
.ogiiffff
.obiffGff
.obifffff
.obifffff"""
_BUBBLE = """
.....oooo
...oowwww
..owwwccc
.owwccccc
.owcccccc
owwcccccc
owccccccc
owccccccc
owccccccc"""
_KEY = """
..oooooooo..
.owwwwwwwwo.
owccccccccwo
owccccccccwo
owccccccccwo
owccccccccwo
owccccccccwo
owccccccccwo
owccccccccwo
osccccccccso
.osssssssso.
..oooooooo.."""


def _ink(material: p.Material, level: float, alpha: float = 1.0) -> Array:
    return np.append(material.colour(np.array(level)), alpha)


def _letters(drawing: str) -> Array:
    return np.array([list(row) for row in drawing.split()])


def _frame(corner: str) -> Array:
    quarter = np.pad(_letters(corner), (0, 3), "edge")
    return np.pad(quarter, (0, len(quarter)), "symmetric")


def _painted(letters: Array, inks: Mapping[str, Array]) -> Array:
    known = {".": np.zeros(4), "o": np.append(p.INK, 1), **inks}
    return np.array([[known[letter] for letter in row] for row in letters])


def _panel() -> Array:
    return _painted(_frame(_PANEL), {
        "W": _ink(p.GOLD, 1), "G": _ink(p.GOLD, 0.62), "g": _ink(p.GOLD, 0.3), "b": _ink(p.WOOD, 0.8),
        "i": _ink(p.SLATE, 0.14, 0.94), "f": _ink(p.SLATE, 0, 0.9)})


def _bubble() -> Array:
    letters = _frame(_BUBBLE)
    letters[16:][letters[16:] == "w"] = "s"
    return _painted(letters, {"w": _ink(p.WHITE, 1), "c": _ink(p.PLASTER, 0.98), "s": _ink(p.PLASTER, 0.6)})


def _key() -> Array:
    return _painted(_letters(_KEY),
                    {"w": _ink(p.WHITE, 1), "c": _ink(p.WHITE, 0.68), "s": _ink(p.WHITE, 0.27)})


def _marker() -> Array:
    x, y = np.abs(np.indices((64, 64)) - 31.5)
    radius, along, across = np.hypot(x, y), np.maximum(x, y), np.minimum(x, y)
    ring = smoothstep(2.6, 1, np.abs(radius - 23))
    glow = 0.3 * smoothstep(8, 0, np.abs(radius - 23))
    ticks = smoothstep(0.8, -0.8, across - 0.3 * (along - 15)) * smoothstep(30, 28.5, along)
    return np.dstack([np.ones((64, 64, 3)), 1 - (1 - ring) * (1 - glow) * (1 - ticks)])


def write_interface(folder: Path) -> None:
    for name, paint in {"panel": _panel, "bubble": _bubble, "key": _key, "marker": _marker}.items():
        Image.fromarray(np.round(paint() * 255).astype(np.uint8)).save(folder / f"{name}.png", optimize=True)
