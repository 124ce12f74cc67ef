"""Writes clips as a sheet in Aseprite's JSON, with pivots."""

import json
from pathlib import Path

from .canvas import Canvas, packed

Clips = dict[str, list[tuple[Canvas, int]]]
"""By name, frames of one size and their milliseconds."""


def write_sheet(clips: Clips, path: Path, below: int = 1) -> None:
    """`below` is the number of rows of each frame that are under its pivot."""
    steps = [step for clip in clips.values() for step in clip]
    width, height = steps[0][0].width, steps[0][0].height
    columns = min(len(steps), max(256 // width, 1))
    packed([picture for picture, _ in steps], columns).save(path.with_suffix(".png"))
    frames = [{"frame": {"x": i % columns * width, "y": i // columns * height, "w": width, "h": height},
               "duration": ms, "pivot": {"x": 0.5, "y": round(1 - below / height, 6)}}
              for i, (_, ms) in enumerate(steps)]
    tags, first = [], 0
    for name, clip in clips.items():
        tags.append({"name": name, "from": first, "to": first + len(clip) - 1})
        first += len(clip)
    sheet = {"frames": frames, "meta": {"image": path.with_suffix(".png").name, "frameTags": tags}}
    path.write_text(json.dumps(sheet, separators=(",", ":")) + "\n", encoding="utf-8")
