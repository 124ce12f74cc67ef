"""The painted walls of buildings."""

from dataclasses import dataclass

import numpy as np

from .. import palette as p
from ..noise import seeded
from .canvas import Canvas, blotches
from .flora import scatter_leaves
from .surfaces import boards, masonry


@dataclass(frozen=True)
class Paintwork:
    plaster: p.Material
    step: float
    trim: p.Material
    flowers: p.Material


def window(wall: Canvas, x: int, top: int, shutters: p.Material | None, lit: bool, half: int = 5,
           height: int = 13) -> None:
    if shutters:
        wall.raised(wall.area(x - half - 5, top - 1, 2 * half + 11, height + 2), shutters,
                    4 - 1.0 * (wall.y % 3 == 0))
    wall.raised(wall.area(x - half - 1, top - 1, 2 * half + 3, height + 2), p.BEAM, 2)
    pane, down = wall.area(x - half, top, 2 * half + 1, height), (wall.y - top) / height
    if lit:
        wall.fill(pane, p.LAMPLIGHT, 1.4 + 4 * down - 2.0 * (np.abs(wall.x - x) > half - 2 + 3 * down))
    else:
        wall.fill(pane, p.SLATE, 5 - 3 * down + 2.0 * ((wall.x + wall.y) % 9 < 2))
    wall.fill(pane & (((wall.x - x) % 6 == 0) | (wall.y == top + height // 2 - 1)), p.BEAM, 3)
    wall.raised(wall.area(x - half - 2, top + height, 2 * half + 5, 2), p.WOOD, 4)


def door(wall: Canvas, x: int, paint: p.Material, half: int = 8) -> None:
    spring = wall.height - 31 + half
    surround = wall.oval(x, spring, half + 3, half + 3) | wall.area(x - half - 3, spring, 2 * half + 6, 40)
    wall.raised(surround, p.COBBLE, 6 - 2.5 * ((wall.y + np.abs(wall.x - x) // 3) % 5 == 0))
    leaf = wall.oval(x, spring, half, half) | wall.area(x - half, spring, 2 * half, 40)
    wall.fill(leaf, paint, 3.8 + 0.7 * boards(wall.width, wall.height, 4, "door"))
    wall.shade(leaf & ~np.roll(leaf, (2, -1), (0, 1)), 3)
    for y in (spring + 3, spring + 16):
        wall.rect(x - half, y, half + 2, 1, p.IRON, 2)
    wall.rect(x + half - 4, spring + 9, 2, 2, p.GOLD, 6)
    wall.fill(wall.oval(x, spring - 2, 3.2, 3.2), p.BEAM, 1)
    wall.fill(wall.oval(x, spring - 2, 2.2, 2.2), p.LAMPLIGHT, 4)


def overhung(wall: Canvas) -> Canvas:
    """Adds the shade of eaves."""
    wall.shade(wall.y < 3)
    wall.shade(wall.y < 6 + wall.x % 2)
    return wall


def stone_wall(width: int, height: int, key: object) -> Canvas:
    wall = Canvas.of(p.COBBLE, 5 + 0.8 * masonry(width, height, 5, (7, 13), key))
    wall.shade(wall.y > height - 5 + 3 * blotches(width, height, (12, 3), key))
    return wall


def plastered(width: int, height: int, paint: Paintwork, key: object) -> Canvas:
    wear = blotches(width, height, (width // 9, height // 7), key)
    wall = Canvas.of(paint.plaster, paint.step + 0.62 * wear)
    return wall.fill(wear < -0.72, p.CLAY, 6 + 0.6 * masonry(width, height, 3, (5, 7), key))


def ground_floor(width: int, height: int, bays: str, paint: Paintwork, key: object) -> Canvas:
    """In `bays`, d is a door, w a window and s a shop window."""
    wall, rng = stone_wall(width, height, key), seeded("ground floor", key)
    if rng.random() < 0.5:
        wall.paste(plastered(width - 10, height - 12, paint, key), 5, 0)
    for i, bay in enumerate(bays):
        x = round((i + 0.5) * (width - 6) / len(bays)) + 3
        if bay == "d":
            door(wall, x, paint.trim)
        elif bay == "s":
            window(wall, x, 13, None, True, 11, 16)
            for loaf in range(x - 8, x + 10, 6):
                wall.raised(wall.oval(loaf, 28, 2.8, 2.4) & (wall.y < 29), p.ORANGE, 4)
        else:
            window(wall, x, 13, paint.trim, rng.random() < 0.75)
    side = rng.choice([3, width - 3])
    ivy = np.abs(wall.x - side) < 5 + 9 * blotches(width, height, (8, 5), key) + wall.y * 0.1
    scatter_leaves(wall, ivy, p.LEAF, 4.6, key)
    return overhung(wall)


def timbered(width: int, height: int, bays: int, paint: Paintwork, key: object) -> Canvas:
    wall, rng = plastered(width, height, paint, key), seeded("timbered", key)
    bay, rail = width / bays, height - 10
    frame = (wall.y < 2) | (wall.y >= height - 3) | wall.area(0, rail, width, 2)
    for i in range(bays):
        left, middle, right = i * bay, (i + 0.5) * bay, (i + 1) * bay
        frame |= (np.abs(wall.x + 0.5 - left) < 1.6) | (np.abs(wall.x + 0.5 - right) < 1.6)
        for side in (left, right):
            frame |= wall.stroke((side, rail), (middle, height), 2.2)
            if bay > 32:
                frame |= wall.stroke((side, 9), (side + np.sign(middle - side) * 8, 0), 2.2)
    wall.raised(frame, p.BEAM, 3.6 + 0.7 * blotches(width, height, (14, 9), key))
    overhung(wall)
    for i in range(bays):
        window(wall, round((i + 0.5) * bay), rail - 14, paint.trim if bay > 26 else None, rng.random() < 0.6)
    return wall


def gable(width: int, height: int, paint: Paintwork, key: object) -> Canvas:
    wall, middle = plastered(width, height, paint, key), width // 2
    frame = (wall.y >= height - 3) | wall.area(0, height - 23, width, 2) | wall.area(middle - 1, 0, 3, height)
    for side in (-1, 1):
        frame |= wall.area(middle + side * 12 - 1, height - 23, 3, 23)
        frame |= wall.stroke((middle + side * 12, height - 17), (middle + side * 28, height), 2.4)
    wall.raised(frame, p.BEAM, 3.6)
    window(wall, middle, height - 18, None, True, 4, 11)
    wall.shade(wall.y < np.abs(wall.x - middle) * height / middle + 8)
    return wall


def blooms(width: int, flowers: p.Material) -> Canvas:
    """What grows in a window box."""
    plants, rng = Canvas(width, 11), seeded("blooms", flowers.ramp)
    scatter_leaves(plants, plants.oval(width / 2, 5, width / 2 - 1, 3.5), p.LEAF, 5, width)
    for x in range(1, width - 2, 3):
        plants.stamp("Ff fd", x, int(rng.integers(0, 5)), {"F": (flowers, 7), "f": (flowers, 5),
                                                           "d": (flowers, 4)})
    return plants
