"""Writes the level file."""

import json
from pathlib import Path

from ..camera import PIXELS_PER_UNIT
from ..palette import BACKGROUND
from . import air, plan, play
from .brushes import brushes
from .plan import Entry


def write_level(path: Path, sprites: list[Entry]) -> None:
    settings: Entry = {
        "relief": 1,
        "view": {"mode": "iso", "center": [2, 1, 0], "pixelsPerUnit": round(PIXELS_PER_UNIT, 6)},
        "background": BACKGROUND,
        **air.daylight(),
        "shadows": {"cascades": 2, "lightResolution": 256},
        "bounce": {"spacing": 2, "rays": 96},
        "post": {"bloom": {"threshold": 0.8, "intensity": 0.55, "spread": 0.7}, "toneMapping": "soft",
                 "grade": {"exposure": 1.1, "contrast": 1.04, "saturation": 1.02, "vignette": 0.3}}}
    lists: dict[str, list[Entry]] = {
        "maps": [{"file": "village.tmx", "position": [-plan.MIDDLE, plan.MIDDLE, 0], "lighting": "painted",
                  "layers": {f"{level}{name}": {"facesViewer": True} for level in ("low ", "")
                             for name in ("details", "things", "woods", "deep woods")}}],
        "water": [{"tiles": name, "height": height + 0.01, "color": "#286880", "reflect": 0.45, "waves": 0.03,
                   "clarity": 2, "foam": 0.08}
                  for name, height in (("water", 0), ("low water", -plan.DEPTH))],
        "sprites": sprites,
        "brushes": brushes(),
        "splats": [{"file": "stag.spz", "up": "z", "position": plan.spot(*plan.STATUE), "lighting": "painted",
                    "castsShadows": True}],
        "lights": air.lights(),
        "emitters": air.emitters(),
        "entities": play.entities() + air.hours()}
    fields = [f'  "{key}": {json.dumps(value)}' for key, value in settings.items()]
    for key, entries in lists.items():
        rows = ",\n".join(f"    {json.dumps(entry)}" for entry in entries)
        fields.append(f'  "{key}": [\n{rows}\n  ]')
    path.write_text("{\n" + ",\n".join(fields) + "\n}\n", encoding="utf-8")
