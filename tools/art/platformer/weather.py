"""Rain, splashes, spray, smoke and fireflies."""

from pathlib import Path

from .. import palette as p
from . import course
from .canvas import TILE, Canvas, Point, tone

Entry = dict[str, object]
_SPLASH = "x......x .x.x..x. ..x..x.. ...xx..."


def write_pictures(folder: Path) -> None:
    streak = Canvas(1, 8)
    for y in range(8):
        streak.dot(0, y, tone(p.WHITE, 8, 255 - y * 28))
    streak.save(folder / "rain.png")
    splash = Canvas(8, 4)
    splash.stamp(0, 0, _SPLASH, {"x": tone(p.WHITE, 8)})
    splash.save(folder / "splash.png")
    puff = Canvas(16, 16)
    for x, y, radius, alpha in ((7, 8, 7, 110), (6, 7, 5, 190), (10, 9, 3, 190), (6, 6, 3, 255)):
        puff.oval(x, y, radius, radius, tone(p.WHITE, 8, alpha))
    puff.save(folder / "puff.png")


def _rain(name: str, center: Point, y: float, rate: int, speed: float, size: float, color: str) -> Entry:
    return {"id": f"sky-{name}", "position": [center[0] + 4, y, center[1] + 12], "shape": "box",
            "box": [48, 0.1, 2], "rate": rate, "life": round(25 / speed, 2), "warmup": 2, "seed": rate,
            "velocity": [-speed / 5, 0, -speed], "speed": [speed * 0.9, speed * 1.15], "image": "rain.png",
            "facing": "velocity", "size": size, "stretch": 0.018, "color": color}


def _fireflies(x: float) -> Entry:
    return {"position": [x, -0.4, course.ground(x) + 2], "shape": "box", "box": [14, 0, 3], "rate": 2.5,
            "life": [3, 5], "warmup": 5, "turbulence": 0.9, "drag": 1, "size": 1.5 / TILE, "blend": "add",
            "colorOverLife": ["#e9ec8500", "#e9ec85", "#e9ec8560", "#e9ec85", "#e9ec8500"], "seed": int(x)}


def emitters(center: Point) -> list[Entry]:
    """`center` is that of the level's view, to which the rain keeps."""
    left, right, foot, _ = course.WATERFALL
    return [
        _rain("near", center, -2, 110, 22, 0.45, "#c8e4f058"),
        _rain("breaking", center, -0.3, 170, 19, 0.4, "#c8e4f0a0") | {
            "collide": "die", "splash": {"image": "splash.png", "size": 0.6, "seconds": 0.25}},
        _rain("far", center, 2, 480, 15, 0.3, "#abc8d060"),
        {"id": "smoke", "position": [course.COTTAGE - 2.2, 0.65, course.ground(course.COTTAGE) + 7],
         "rate": 4,
         "life": [2.5, 3.5], "warmup": 4, "velocity": [-0.3, 0, 0.8], "turbulence": 0.3, "image": "puff.png",
         "size": [0.7, 1], "sizeOverLife": [0.5, 1.6], "colorOverLife": ["#abc8d040", "#abc8d000"]},
        {"id": "spray", "position": [(left + right) / 2, -0.3, foot + 0.2], "shape": "box",
         "box": [3, 0, 0.2],
         "rate": 14, "life": [0.9, 1.5], "warmup": 2, "velocity": [0, 0, 1], "spread": 60,
         "image": "puff.png",
         "size": [0.7, 1.2], "sizeOverLife": [0.6, 1.5], "colorOverLife": ["#c8f0f050", "#c8f0f000"]},
        *(_fireflies(x) for x in (27, 60, 76, 95, 138))]
