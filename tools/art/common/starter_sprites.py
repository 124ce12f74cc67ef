"""The starter game's hero and gem."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from .. import images
from .. import palette as p
from ..camera import Frame
from ..model import Model
from ..models.hero import hero
from ..render import sprite
from ..vectors import rotation
from .posterise import posterised

_FRAME = Frame(40, 72, 20, 63)
_HEADINGS = {"s": -45, "se": 0, "e": 45, "ne": 90, "n": 135}
_GEM = """
....ooooooo....
...o7986653o...
..o799876543o..
.o78987765432o.
o9999888777665o
o5677666554321o
.o56766654321o.
..o567665321o..
...o5765431o...
....o57642o....
.....o663o.....
......o6o......
.......o......."""
"""Digits are places on the ramp."""


def _breathing_out() -> Model:
    model = hero(None)
    model.solids = [replace(solid, centre=solid.centre - (0, 0, 0.028)) if solid.centre[2] > 0.5 else solid
                    for solid in model.solids]
    return model


def write_hero(folder: Path) -> None:
    """A row for each facing, with its idle clip and then its walk."""
    actions = {"idle": (600, [hero(None), _breathing_out()]), "walk": (100, [hero(i / 6) for i in range(6)])}
    pivot = {"x": _FRAME.pivot[0], "y": 1 - _FRAME.pivot[1]}
    columns = sum(len(poses) for _, poses in actions.values())
    frames: list[object] = []
    pictures, tags = [], []
    for way, heading in _HEADINGS.items():
        for action, (duration, poses) in actions.items():
            tags.append({"name": f"{action}_{way}", "from": len(frames), "to": len(frames) + len(poses) - 1})
            for pose in poses:
                row, column = divmod(len(frames), columns)
                place = {"x": column * _FRAME.width, "y": row * _FRAME.height, "w": _FRAME.width,
                         "h": _FRAME.height}
                frames.append({"frame": place, "duration": duration, "pivot": pivot})
                turned = Model().place(pose, turn=rotation("z", heading), scale=0.92)
                pictures.append(sprite(turned, _FRAME, outline=0.8))
    images.save(posterised(images.sheet(pictures, columns), 18), folder / "hero.png")
    sheet = {"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}}
    (folder / "hero.json").write_text(json.dumps(sheet, separators=(",", ":")) + "\n", encoding="utf-8")


def write_gem(folder: Path) -> None:
    inks = {str(level): np.append(p.GOLD.colour(np.array(0.1 + level / 10)), 1) for level in range(10)}
    inks |= {".": np.zeros(4), "o": np.append(p.INK, 1)}
    images.save(np.array([[inks[letter] for letter in row] for row in _GEM.split()]), folder / "gem.png")
