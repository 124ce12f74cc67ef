"""Where the buildings and their furniture stand."""

from collections.abc import Sequence

import numpy as np

from ..vectors import Array, rotation, vec
from .ground import FOUNTAIN, SEA, SQUARE, STREET, height_at
from .houses import HOUSES
from .level import Level

Place = tuple[float, float]

PADDOCK = ((6, 7.9), (6, 6.2), (7.6, 4.7), (11.6, 4.7), (14, 7), (18, 7), (18, 11), (14, 11), (12, 13),
           (7.6, 13), (6, 11.6), (6, 10.1))
"""Its gate is at the west, and it narrows into the pen at the east."""

_HOMES = (("store", -15.4, 13), ("inn", -9, 13), ("bakery", -4.55, 13.1), ("weaver", -0.2, 13),
          ("weaver", -14.6, 26), ("cottage", -10.3, 26.1), ("chandler", -5.8, 26), ("bakery", -1.2, 26.1),
          ("inn", 3.1, 26))
_FAR_HOMES = (("chandler", -19.8, 13), ("bakery", -24.6, 13.2), ("inn", -29.4, 13), ("cottage", -19.6, 6),
              ("weaver", -24.2, 5.6), ("store", -29, 6), ("cottage", 23, 7.5), ("inn", 28, 7),
              ("store", -19.2, 26), ("inn", -23.8, 26), ("cottage", -28.6, 26), ("cottage", 19.5, 28.5),
              ("weaver", 25, 27.5), ("store", 27, 18), ("chandler", -12, 32), ("store", -3, 32),
              ("cottage", 3.5, 32.2), ("weaver", -20, 32))


def on_ground(x: float, y: float, above: float = 0) -> Array:
    return vec(x, y, height_at(x, y) + above)


def chimneys() -> list[Array]:
    """Those that smoke."""
    return [on_ground(x, y) + HOUSES[name].chimney for name, x, y in (_HOMES[i] for i in (0, 2, 3, 5))]


def _stretch(level: Level, name: str, length: float, start: Array, end: Array, **more: object) -> None:
    """Fits a model that runs along x between two points at one height."""
    x, y, _ = end - start
    level.add("models", file=f"models/{name}.glb", position=start, rotation=np.degrees(np.arctan2(y, x)),
              scale=(np.hypot(x, y) / length, 1, 1), lighting="painted", **more)


def _fence(level: Level, corners: Sequence[Place], z: float) -> None:
    for first, second in zip(corners, corners[1:]):
        start, end = vec(*first, z), vec(*second, z)
        posts = np.linspace(start, end, max(1, round(float(np.linalg.norm(end - start)) / 2.2)) + 1)
        for here, there in zip(posts, posts[1:]):
            _stretch(level, "fence", 2, here, there, cutsAway=False)
        level.barrier(start, end)


def _market(level: Level) -> None:
    level.model("fountain", on_ground(*FOUNTAIN), solid=(2.8, 1.3, 2))
    for degrees in (45, 90, 135):
        level.block(on_ground(*FOUNTAIN), (2.8, 1.3, 2), degrees)
    for name, x, y, degrees in (("fruit-stall", -10, 9.6, 12), ("flower-stall", 0.9, 9.6, -12),
                                ("fish-stall", -15, 9.8, 20), ("fish-stall", 2.5, 3.2, 0)):
        level.model(name, on_ground(x, y), degrees, (2.4, 1.3, 2))
    level.model("arch", (3.5, 13, SQUARE))
    for x in (1.7, 5.3):
        level.block((x, 13.4, SQUARE), (0.6, 0.9, 4))
    for (x, y), ends in (((-12.3, 5.2), ((-10.9, 12.7), (-16.6, 12.7))), ((4.6, 5.2), ((1.6, 12.7),))):
        level.model("pole", on_ground(x, y), solid=(0.2, 0.2, 2))
        for end in ends:
            _stretch(level, "bunting", 6, on_ground(x, y, 3.05), vec(*end, SQUARE + 3.05))
    for start, end in (((-8.6, 11.2), (-0.6, 11.2)),):
        _stretch(level, "bunting", 6, on_ground(*start, 3.05), on_ground(*end, 3.05))
        for foot in (start, end):
            level.model("pole", on_ground(*foot), solid=(0.2, 0.2, 2))


def _clutter(level: Level) -> None:
    for x, y in ((-11.9, 10), (-7.3, 12.6), (-16.5, 5), (-16.4, 5.8), (2.7, 9.9), (-16.6, 0.6), (-16.7, 1.4),
                 (-11.8, 3.5), (-11.1, 3.6), (4.3, 3.5), (16.6, 0.6), (16.8, 1.4), (13, 3.5), (-10.5, -2.9),
                 (-16.6, 23), (-16.7, 23.8), (-3.9, 25.6), (17.9, 18.4), (19, 2.9), (-20, 3.3)):
        level.model("barrel", on_ground(x, y) if y > 0 else (x, y, 0), x * 40, (0.6, 0.6, 1))
    for x, y, degrees in ((-16.8, 2.9, 80), (-9.6, 3.4, 4), (16.8, 2.9, 100), (11.7, 3.4, -5), (0.1, 3.5, 0),
                          (-16.5, 7.4, 75), (-16.7, 25.1, 85), (-22, 3.2, 0), (22, 3.2, 10)):
        level.model("crates", on_ground(x, y), degrees, (1.5, 0.8, 1.4))
    for x, y in ((7.5, 3.6), (-8.3, 25.6), (7, 23.5), (14.3, 28.4), (-8.4, 4.9), (-0.6, 4.9)):
        level.model("bench", on_ground(x, y), solid=(1.4, 0.5, 1))
    for x in (-25, -20, -15, -5.5, -1, 4, 13, 19, 24):
        level.model("post", (x, -0.1, 0))
    for name, x, y, degrees in (("sailing-boat", -14.6, -2.2, 8), ("rowing-boat", -5.6, -1.3, -12),
                                ("sailing-boat", 13.6, -2.4, 172), ("rowing-boat", 5.4, -2.4, 70),
                                ("rowing-boat", -22, -1.5, 10), ("rowing-boat", 0.5, -5.5, 200)):
        level.model(name, (x, y, SEA), degrees, speed=1 + x / 80)


def _secret_garden(level: Level) -> None:
    """Behind the bakery. Its way in is stopped with crates, which can be breached."""
    _fence(level, ((-17, 22), (-13.1, 22), (-13.1, 17)), STREET)
    _fence(level, ((-10.9, 17), (-10.9, 22), (1.8, 22)), STREET)
    _fence(level, ((1.8, 17), (1.8, 18.9)), STREET)
    _fence(level, ((1.8, 21.1), (1.8, 22)), STREET)
    _fence(level, ((1.8, 17.2), (-3, 17.2), (-3, 22)), STREET)
    level.add("brushes", min=(1, 19, STREET), max=(2, 21, STREET + 1), image="textures/crate.png")
    for x, y, degrees in ((-9.6, 20.6, 8), (-7, 19.4, -10)):
        level.model("laundry", on_ground(x, y, 1.7), degrees)


def build(level: Level) -> None:
    for name, x, y in _HOMES:
        level.model(name, on_ground(x, y))
    for name, x, y in _FAR_HOMES:
        level.model(name, on_ground(x, y), cutsAway=False)
    level.model("tower", on_ground(10.5, 29.5), solid=(3.4, 3.4, 4))
    level.model("windmill", on_ground(16, 20), -18, (3, 3, 3))
    level.block(on_ground(16, 20) + rotation("z", -18) @ (0, -1.5, 0), (1.3, 0.6, 3), -18)
    level.model("hen-house", on_ground(16.6, 10.2), solid=(1.5, 1.3, 2))
    _fence(level, PADDOCK, SQUARE)
    _market(level)
    _clutter(level)
    _secret_garden(level)
