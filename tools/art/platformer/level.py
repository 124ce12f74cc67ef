"""Writes the level: its light, and the entities that make it a game."""

import json
from pathlib import Path

from . import course, weather
from .canvas import TILE
from .course import HEIGHT, WIDTH, ground
from .weather import Entry

_CENTER = (13.5, 7.5)
_DECK = 0.4


def _actor(kind: str, sheet: str, x: float, z: float | None = None, /, **properties: object) -> Entry:
    """It stands on the ground, unless it is given a height."""
    dress: Entry = {"sheet": f"sheets/{sheet}.json"}
    return {"type": kind, "position": [x, 0, round(ground(x) if z is None else z, 3)],
            "properties": dress | properties}


def _box(kind: str, left: float, right: float, bottom: float, top: float) -> Entry:
    return {"type": kind, "position": [round((left + right) / 2, 3), 0, bottom],
            "size": [round(right - left, 3), 1, round(top - bottom, 3)]}


def _entities() -> list[Entry]:
    return [
        _actor("spawn", "hero", course.SPAWN, title="The Rainy Road", ambience="rain"),
        {"type": "errand", "properties": {"text": "Gather 20 gems for the lamp", "kind": "gem", "count": 20}},
        {"type": "errand", "properties": {"text": "Climb the lighthouse and light the beacon",
                                          "kind": "beacon",
                                          "count": 1}},
        _actor("person", "keeper", course.KEEPER, name="Keeper Tolly", roam=0, wants="gem", count=20,
               says="The boats are out and my knees won't take the road. Twenty gems will light the beacon!",
               thanks="That's plenty! Now up to the lighthouse, and mind the snails."),
        *(_actor("lamp", "lantern", x, kind="lantern", flame=[0, -1, 1.75], radius=5.5)
          for x in course.LANTERNS),
        _actor("lamp", "beacon", course.LIGHTHOUSE, course.GALLERY[2], kind="beacon", needs="gem", count=20,
               flame=[0, -1.5, 1.6], radius=14) | {"position": [course.LIGHTHOUSE, 0.1, course.GALLERY[2]]},
        *(_actor("pickup", "gem", x, z, kind="gem", glow="#ffd060") for x, z in course.GEMS),
        *(_actor("spring", "spring", x) for x in course.SPRINGS),
        *(_actor("foe", sheet, x, dx=dx, speed=0.8 if sheet == "snail" else 1.7)
          for sheet, x, dx in course.FOES),
        *(_actor("platform", "raft", x, z - _DECK, dx=dx, dz=dz, seconds=seconds, oneWay=True)
          | {"size": [3, 1, _DECK]} for x, z, dx, dz, seconds in course.RAFTS),
        *(_box("hazard", left + 0.2, right - 0.2, z, z + 0.5) for left, right, z in course.THORNS),
        *(_box("hazard", left, right, 0, z - 0.4) for left, right, z in course.WATERS),
        _box("block", -1, 0, 0, HEIGHT + 8), _box("block", WIDTH, WIDTH + 1, 0, HEIGHT + 8)]


def _lights() -> list[Entry]:
    """Those of the windows."""
    places = ((course.COTTAGE - 2.5, 1.6, 4), (course.COTTAGE + 2.5, 1.8, 5), (course.LIGHTHOUSE, 1.5, 4.5))
    return [{"position": [x, -0.8, ground(x) + up], "color": "#ffa850", "intensity": 0.85, "radius": radius,
             "shadows": False} for x, up, radius in places]


def write_level(path: Path, map_file: str) -> None:
    settings: Entry = {
        "relief": 1,
        "view": {"mode": "side", "center": [_CENTER[0], 0, _CENTER[1]], "pixelsPerUnit": 3 * TILE,
                 "pixelArt": TILE},
        "background": "#1e2742", "ambient": "#b0c4de",
        "post": {"bloom": {"threshold": 0.75, "intensity": 0.45, "spread": 0.7}, "toneMapping": "soft",
                 "grade": {"vignette": 0.35}},
        "maps": [{"file": map_file, "plane": "xz", "position": [0, 0, HEIGHT], "lighting": "painted",
                  "castsShadows": False, "receivesShadows": False, "cutsAway": False}]}
    fields = [f'  "{key}": {json.dumps(value)}' for key, value in settings.items()]
    water: list[Entry] = [{"min": [left, -0.45], "max": [right, 0.45], "height": z + 0.05, "depth": z,
                           "clarity": 20, "waves": 0.06, "foam": 0} for left, right, z in course.WATERS]
    for key, entries in (("lights", _lights()), ("water", water), ("emitters", weather.emitters(_CENTER)),
                         ("entities", _entities())):
        rows = ",\n".join(f"    {json.dumps(entry)}" for entry in entries)
        fields.append(f'  "{key}": [\n{rows}\n  ]')
    path.write_text("{\n" + ",\n".join(fields) + "\n}\n", encoding="utf-8")
