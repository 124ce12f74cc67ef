"""The view, the morning light, and what drifts in the air."""

import numpy as np

from .. import palette as p
from ..vectors import Array, vec
from .canvas import Canvas, blotches
from .ground import FOUNTAIN, SEA
from .level import Entry, Level
from .outlook import GAZE, SUN
from .town import chimneys, on_ground

_CENTRE = vec(-3.5, 7.5, 1.6)

SETTINGS: Entry = {
    "relief": 1,
    "view": {"mode": "free", "center": _CENTRE, "eye": _CENTRE - GAZE, "fov": 29},
    "background": "#c9b9b0",
    "sky": {"zenith": "#8c9cd0", "horizon": "#b0a8b8", "ground": "#888090"},
    "ambientOcclusion": {"radius": 0.8, "strength": 0.8},
    "wind": {"direction": (-1, -0.3), "strength": 0.6, "gusts": 1},
    "sun": {"direction": SUN, "color": "#ffd49a", "intensity": 1.15},
    "shadows": {"cascades": 2, "softness": 2, "viewDistance": 55, "lights": 0},
    "fog": {"color": "#606080", "density": 0.009, "falloff": 0.06, "shafts": 0.8, "shade": 0.9},
    "post": {"bloom": {"threshold": 0.85, "intensity": 0.5, "spread": 0.75},
             "focus": {"offset": 1.5, "range": 4.5, "fade": 8, "blur": 0.007, "tilt": 1},
             "toneMapping": "soft",
             "grade": {"exposure": 1.05, "contrast": 1.15, "saturation": 1.08, "vignette": 0.4}},
}


def puff() -> Canvas:
    cloud = Canvas(14, 14)
    lumps = np.hypot(cloud.x - 6.5, cloud.y - 6.5) + 1.6 * blotches(14, 14, (4, 4), "puff")
    return cloud.fill(lumps < 5.6, p.WHITE, 6 + (cloud.x - cloud.y) / 6)


def _smoke(level: Level, at: Array, seed: int) -> None:
    level.add("emitters", position=at, rate=3, life=(3, 4), warmup=4, seed=seed, velocity=(0, 0, 0.5),
              spread=14, wind=(-0.3, 0, 0), turbulence=0.2, image="textures/puff.png", size=(0.5, 0.7),
              sizeOverLife=(0.4, 1.3, 1.9), colorOverLife=("#ffffffa0", "#ffffff58", "#ffffff00"),
              lighting="painted")


def add_air(level: Level) -> None:
    level.model("clouds", (0, 0, 0), cutsAway=False, color="#687ca0")  # Only the water shows them.
    for seed, chimney in enumerate(chimneys()):
        _smoke(level, chimney, seed)
    twinkle = ("#ffffff00", "#ffffff", "#ffffff60", "#ffffff", "#ffffff00")
    level.add("emitters", id="sky-motes", position=_CENTRE + (0, 0, 2), shape="box", box=(26, 18, 5), rate=26,
              life=(4, 7), warmup=7, wind=(-0.2, -0.05, 0.04), turbulence=0.15, size=(0.03, 0.06),
              color="#ffe0a0", colorOverLife=twinkle, blend="add", receivesShadows=True)
    level.add("emitters", position=(0, -6, SEA + 0.08), shape="box", box=(56, 11, 0), rate=130,
              life=(0.6, 1.4),
              warmup=2, size=(0.04, 0.09), color="#fff0c8", colorOverLife=twinkle, blend="add")
    level.add("emitters", position=on_ground(*FOUNTAIN, 2.2), rate=70, life=0.85, warmup=1, speed=(1.7, 2.1),
              spread=34, gravity=(0, 0, -9), size=(0.04, 0.07), color="#d8f8f4")
    for x, y in ((6.2, 12.9), (14.8, 27.2)):
        level.add("emitters", position=on_ground(x, y, 2.8), shape="sphere", radius=1.3, rate=4, life=6,
                  warmup=6, wind=(-0.8, -0.45, -0.45), turbulence=0.5, size=(0.06, 0.09), spin=(-120, 120),
                  color="#f4b6bf")
    for x, y in ((-4.5, 11.9), (-9, 12), (3.5, 12.2), (-15, 12), (10.5, 27), (-1.2, 25), (-10, 25)):
        level.add("lights", position=on_ground(x, y, 1.4), color="#ffb060", intensity=0.8, radius=3.4,
                  shadows=False)
