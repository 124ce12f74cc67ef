"""The light through the evening, and what drifts in it."""

from ..catalogue import COTTAGES
from . import buildings, plan
from .plan import DEPTH, Entry, spot
from .scenery import HEARTH, HOUSE_MIDDLE

HOURS = (
    (0, (0.3, 0.8, -0.8), "#ffe2b0", 0.74, "#7c88ac", "#c4d4dc", 0.018),
    (40, (0.45, 0.82, -0.55), "#ffcc90", 0.66, "#6874a4", "#b8bcd4", 0.022),
    (70, (0.62, 0.74, -0.38), "#ffb070", 0.46, "#506098", "#8890c0", 0.028),
    (105, (0.7, 0.64, -0.42), "#f09888", 0.2, "#465690", "#6880b8", 0.036),
    (150, (0.7, 0.45, -0.75), "#88b0ff", 0.22, "#344480", "#5070b0", 0.042))
"""Seconds, the sun's direction, colour and intensity, the sky's colour, and the fog's colour and density."""

_GLOW = {"image": "../effects/glow.png", "sampling": "filtered", "blend": "add"}


def _sky(colour: str) -> Entry:
    """It is the same all round, since the art has its own shade. The water mirrors it."""
    return {"zenith": colour, "horizon": colour, "ground": colour}


def daylight() -> Entry:
    _, direction, colour, intensity, sky, fog, density = HOURS[0]
    return {"sky": _sky(sky), "sun": {"direction": direction, "color": colour, "intensity": intensity},
            "fog": {"color": fog, "density": density, "falloff": 1.5}}


def hours() -> list[Entry]:
    names = "seconds", "sun", "sunColor", "sunIntensity", "zenith", "fog", "fogDensity"
    return [{"type": "hour", "properties": dict(zip(names, hour)) | _sky(hour[4])} for hour in HOURS]


def lights() -> list[Entry]:
    def lamp(position: list[float], radius: float, intensity: float, colour: str = "#ffb060") -> Entry:
        return {"position": position, "radius": radius, "color": colour, "intensity": intensity}

    def door(column: float, row: float, east: float, south: float) -> Entry:
        """The light falls from under the lintel, out over the ground."""
        return lamp(spot(column, row, 1.35), 3.5, 1.8) | {
            "direction": [east, -south, -1], "angle": 44, "softness": 0.5}

    return [lamp(spot(HEARTH[0] + 1.1, HEARTH[1], 1.0), 4.6, 0.9),
            door(HOUSE_MIDDLE[0], plan.HOUSE[3] + 1.15, 0, 1), door(-6.1, -4.8, 0, 1), door(-8.2, 1.2, 0, 1),
            door(-8.8, 5.3, 1, 0), door(7.2, -10.8, 1, 0),
            lamp(spot(plan.STATUE[0] + 1, plan.STATUE[1] + 1, 2.4), 3.6, 0.3, "#90d8ff") | {"shadows": False}]


def _chimneys() -> list[list[float]]:
    x, y, z = buildings.CHIMNEY
    tops = [spot(HOUSE_MIDDLE[0] + x, HOUSE_MIDDLE[1] - y, z + 1.35)]
    for name, column, row in plan.COTTAGES:
        design = COTTAGES[name]
        width, depth = design.size
        x, y = (0.3, 0.8 - depth / 2) if design.ridge_along_y else (0.8 - width / 2, -0.3)
        tops.append(spot(column + width / 2 + x, row + depth / 2 - y, design.box[2] + 0.75))
    return tops


def _mist(column: float, row: float, box: tuple[float, float], rate: float, size: float) -> Entry:
    return {"position": spot(column, row, 0.55), "shape": "box", "box": [*box, 0.3], "rate": rate,
            "life": [9, 13], "warmup": 13, "wind": [0.1, 0.08, 0], "image": "mist.png",
            "sampling": "filtered",
            "size": [size, size * 1.5], "softness": 0.7, "lighting": "painted",
            "colorOverLife": ["#e0ecff00", "#e0ecff48", "#e0ecff48", "#e0ecff00"]}


def emitters() -> list[Entry]:
    puff = {"image": "../effects/smoke.png", "frames": [4, 2], "sampling": "filtered", "angle": [0, 360],
            "lighting": "painted", "warmup": 5}
    smoke = [puff | {"position": top, "rate": 5, "life": [3.5, 5], "velocity": [0, 0, 0.45], "spread": 14,
                     "wind": [0.2, 0.16, 0], "turbulence": 0.15, "size": [0.5, 0.7], "spin": [-20, 20],
                     "sizeOverLife": [0.45, 1.3, 2], "colorOverLife": ["#ffffffb0", "#ffffff70", "#ffffff00"]}
             for top in _chimneys()]
    fireflies = [_GLOW | {"position": spot(column, row, 0.9), "shape": "box", "box": [side, side, 1.2],
                          "rate": side * side / 22, "life": [3, 6], "warmup": 6, "turbulence": 0.5, "drag": 1,
                          "size": [0.16, 0.26], "colorOverLife": ["#d8ff7000", "#d8ff70", "#d8ff7050",
                                                                  "#d8ff70", "#d8ff7000"]}
                 for column, row, side in ((10, 13, 13), (15, -4, 8), (-5, 11, 8), (8, 0, 9))]
    others: list[Entry] = [
        _mist(10, 13, (16, 9), 1.3, 4), _mist(8.3, -6, (1.5, 18), 0.5, 2.6),
        puff | {"position": [8, -7.4, 0.15 - DEPTH], "shape": "box", "box": [2.6, 0.3, 0.1], "rate": 8,
                "life": [1, 1.8], "velocity": [0, -0.25, 0.3], "size": [0.5, 0.8], "sizeOverLife": [0.5, 1.4],
                "colorOverLife": ["#ffffff90", "#ffffff00"]},
        *({"position": spot(column, row, 0.01), "shape": "box", "box": [1.5, length, 0], "rate": length * 1.2,
           "life": [1.2, 2], "warmup": 2, "velocity": [0, -0.4, 0], "facing": "ground", "size": [0.25, 0.5],
           "image": "../effects/ring.png", "sampling": "filtered", "sizeOverLife": [0.2, 1],
           "lighting": "painted", "colorOverLife": ["#e0f5e400", "#e0f5e470", "#e0f5e400"]}
          for column, row, length in ((8.2, -4, 5), (8.2, 4, 4), (8.2, 9, 3))),
        _GLOW | {"position": spot(HEARTH[0] + 0.4, HEARTH[1], 0.3), "shape": "box", "box": [0.1, 0.4, 0.1],
                 "rate": 14, "life": [0.4, 0.6], "warmup": 1, "velocity": [0, 0, 0.8], "size": [0.3, 0.45],
                 "sizeOverLife": [1, 0.3], "colorOverLife": ["#ffd080", "#ff602000"]},
        *({"position": spot(column + 0.5, row + 0.5, 1.8), "shape": "sphere", "radius": 1, "rate": 2,
           "life": 4, "warmup": 4, "wind": [0.4, 0.1, -0.42], "turbulence": 0.4, "size": 0.06,
           "spin": [-200, 200], "color": "#f4b6bf", "lighting": "painted"}
          for column, row in plan.PLACED["cherry"])]
    return [entry | {"seed": seed} for seed, entry in enumerate([*smoke, *fireflies, *others])]
