"""Writes the animated sheets, in Aseprite's JSON form."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from .. import images, render
from ..model import Model
from ..vectors import rotation
from . import buildings, flames, folk, wilds
from .paint import fit

Clip = tuple[Sequence[Model], int]
"""The poses, and the milliseconds that each is shown."""

_HEADINGS = {"se": 0, "e": 45, "ne": 90, "n": 135, "s": 315}


def _loop(pose: Callable[[float], Model], count: int, milliseconds: int) -> Clip:
    return [pose(i / count) for i in range(count)], milliseconds


def _facings(clips: Mapping[str, Clip], ways: Sequence[str]) -> dict[str, Clip]:
    return {f"{name}_{way}": ([Model().place(pose, turn=rotation("z", _HEADINGS[way])) for pose in poses], ms)
            for way in ways for name, (poses, ms) in clips.items()}


def _write(path: Path, clips: Mapping[str, Clip], outline: float = 0.0, samples: int = 3) -> None:
    steps = [(pose, milliseconds) for poses, milliseconds in clips.values() for pose in poses]
    frame, columns = fit(*(pose for pose, _ in steps)), min(len(steps), 12)
    pictures = [render.sprite(pose, frame, outline=outline, samples=samples) for pose, _ in steps]
    images.save(images.sheet(pictures, columns), path.with_suffix(".png"))
    pivot = {"x": round(frame.foot_x / frame.width, 5), "y": round(frame.foot_y / frame.height, 5)}
    frames = [{"frame": {"x": i % columns * frame.width, "y": i // columns * frame.height, "w": frame.width,
                         "h": frame.height}, "pivot": pivot, "duration": milliseconds}
              for i, (_, milliseconds) in enumerate(steps)]
    tags, first = [], 0
    for name, (poses, _) in clips.items():
        tags.append({"name": name, "from": first, "to": first + len(poses) - 1})
        first += len(poses)
    path.write_text(json.dumps({"frames": frames, "meta": {"frameTags": tags}}, separators=(",", ":")) + "\n",
                    encoding="utf-8")


def _walker(pose: Callable[[bool, float], Model], idle: tuple[int, int], walk: tuple[int, int],
            ways: Sequence[str]) -> dict[str, Clip]:
    return _facings({"idle": _loop(partial(pose, False), *idle), "walk": _loop(partial(pose, True), *walk)},
                    ways)


def write_sheets(folder: Path) -> None:
    _write(folder / "hero.json", _walker(folk.lamplighter, (4, 300), (8, 65), list(_HEADINGS)), 0.7)
    for name in folk.VILLAGERS:
        _write(folder / f"{name}.json",
               _walker(partial(folk.villager, name), (2, 650), (6, 130), ("se", "ne")), 0.7)
    _write(folder / "hen.json", _walker(folk.hen, (6, 190), (4, 80), ("se", "ne")), 0.6)
    for name, lamp in (("torch", flames.torch), ("brazier", flames.brazier)):
        _write(folder / f"{name}.json", {"off": ([lamp(None)], 1000), "on": _loop(lamp, 5, 90)}, 0.25)
    _write(folder / "ember.json", {"idle": _loop(flames.ember, 6, 110)})
    _write(folder / "glow-cap.json", {"idle": _loop(flames.glow_cap, 6, 170)}, 0.3)
    _write(folder / "ducks.json", {"bob": _loop(folk.duck, 4, 320)})
    _write(folder / "sails.json", {"turn": _loop(buildings.sails, 12, 150)}, samples=2)
    _write(folder / "falls.json", {"pour": _loop(wilds.falls, 5, 100)}, samples=2)
