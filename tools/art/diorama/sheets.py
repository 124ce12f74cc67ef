"""Writes clips as a sprite sheet in Aseprite's JSON, with a pivot at the feet."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from .. import images
from .canvas import Canvas

Clips = Mapping[str, Sequence[tuple[Canvas, int]]]
"""Each frame with its milliseconds. All frames of a sheet have one size."""

_COLUMNS = 8


def write_sheet(clips: Clips, path: Path) -> None:
    pictures = list(dict.fromkeys(picture for clip in clips.values() for picture, _ in clip))
    columns = min(_COLUMNS, len(pictures))
    images.save(images.sheet([picture.pixels for picture in pictures], columns), path.with_suffix(".png"))
    frames: list[object] = []
    tags = []
    for name, clip in clips.items():
        tags.append({"name": name, "from": len(frames), "to": len(frames) + len(clip) - 1})
        for picture, milliseconds in clip:
            row, column = divmod(pictures.index(picture), columns)
            frames.append({"frame": {"x": column * picture.width, "y": row * picture.height,
                                     "w": picture.width, "h": picture.height},
                           "duration": milliseconds, "pivot": {"x": 0.5, "y": 1}})
    meta = {"image": path.with_suffix(".png").name, "frameTags": tags}
    path.write_text(json.dumps({"frames": frames, "meta": meta}, separators=(",", ":")) + "\n")
