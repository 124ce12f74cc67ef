"""The plan of the terraces, and one picture of all their ground from above."""

import numpy as np

from .. import palette as p
from ..vectors import Array
from .canvas import TEXELS, Canvas, blotches
from .surfaces import cobbles, masonry, turf

SEA, QUAY, SQUARE, STREET, CREST = -0.7, 0.0, 1.0, 3.0, 4.5
EDGE = 40
"""The town reaches this far to either side."""

TERRACES = ((-EDGE, 0, EDGE, 4, QUAY), (-EDGE, 4, EDGE, 14, SQUARE), (-EDGE, 14, 5, 17, SQUARE),
            (5, 14, EDGE, 17, STREET), (-EDGE, 17, EDGE, 24, STREET), (-EDGE, 24, 5, 31, STREET),
            (5, 24, EDGE, 31, CREST), (-EDGE, 31, 5, 36, CREST), (5, 31, EDGE, 36, CREST),
            (-EDGE, 36, EDGE, 41, 6.0), (-EDGE, 41, EDGE, 60, 8.0))
"""West, south, east, north and height."""

MAP_SIZE = (48, 32)
FOUNTAIN = (-4.5, 8.5)
_PAVED = ((-30, -1, 30, 4.2), (-17.5, 4, 5.2, 13.5), (-13, 13, -11, 23), (2, 13, 5, 23), (-30, 22.3, 5, 26.4),
          (4, 20, 12.4, 22.4), (9, 22, 12, 25), (7.3, 24, 13.7, 29))
_TRAILS = (((5, 9), (15, 9), 1.5), ((15.2, 9), (17, 9), 3.4), ((9, 8), (11, 10), 2.6),
           ((11, 20.5), (15.5, 17.2), 1.2), ((5, 18.5), (9, 17.2), 1.0))


def height_at(x: float, y: float) -> float:
    return next((z for west, south, east, north, z in TERRACES if west <= x < east and south <= y < north),
                SEA)


def is_paved(x: float, y: float) -> bool:
    return any(west < x < east and south < y < north for west, south, east, north in _PAVED)


def _tiled(tile: Array, canvas: Canvas) -> Array:
    return np.asarray(tile[canvas.y % tile.shape[0], canvas.x % tile.shape[1]])


def _paving(ground: Canvas, x: Array, y: Array, patches: Array) -> None:
    steps, offsets = (_tiled(part, ground) for part in cobbles(80, 10))
    stone_x, stone_y = x + offsets[..., 1] / TEXELS, y - offsets[..., 0] / TEXELS
    inside = np.max([np.minimum(np.minimum(stone_x - west, east - stone_x),
                                np.minimum(stone_y - south, north - stone_y))
                     for west, south, east, north in _PAVED], axis=0)
    ground.fill(inside > -0.25 + 0.2 * patches, p.DIRT, 3)
    paved = inside > 0
    ground.fill(paved, p.COBBLE, 4.6 + 0.75 * steps)
    ground.fill(paved & (steps == -2) & (patches + 0.5 - inside * 0.4 > 0.25), p.GRASS, 3)
    ground.fill(y < 4, p.COBBLE, 4.4 + 0.7 * _tiled(masonry(120, 78, 13, (13, 24), "quay"), ground))
    radius, angle = np.hypot(x - FOUNTAIN[0], y - FOUNTAIN[1]), np.arctan2(y - FOUNTAIN[1], x - FOUNTAIN[0])
    ring = np.floor(radius / 0.4)
    along = angle / (2 * np.pi) * (ring * 5 + 3)
    joint = (radius % 0.4 < 0.06) | (along % 1 < 0.12)
    setts = np.where(joint, -2, np.sin(np.floor(along) * 12.9 + ring * 7.1) * 0.8)
    ground.fill(ring < 8, p.COBBLE, 5.4 + setts)
    ground.fill((ring == 7) | (ring == 5), p.DIRT, 4.4 + setts)


def ground_map() -> Canvas:
    """It repeats from the world's origin, as a brush's texture does."""
    width, height = MAP_SIZE[0] * TEXELS, MAP_SIZE[1] * TEXELS
    ground = Canvas(width, height)
    x, y = (ground.x + 0.5) / TEXELS - MAP_SIZE[0] / 2, (height - ground.y - 0.5) / TEXELS
    blades, patches = _tiled(turf(80), ground), blotches(width, height, (20, 20), "meadow")
    ground.fill(x < EDGE, p.GRASS, 4 + blades + np.round(patches * 0.9 + blades * 0.15))
    for start, end, across in _TRAILS:
        way = np.subtract(end, start)
        along = np.clip(((x - start[0]) * way[0] + (y - start[1]) * way[1]) / (way @ way), 0, 1)
        worn = across / 2 - np.hypot(x - start[0] - along * way[0], y - start[1] - along * way[1])
        worn += 0.3 * patches - 0.16 * blades
        ground.fill(worn > 0, p.DIRT, 4.8 + 0.5 * np.roll(blades, 7, 1) - (worn < 0.14))
    _paving(ground, x, y, patches)
    for west, south, east, _, _ in TERRACES[1:7]:
        ground.shade((x > west) & (x < east) & (y < south) & (y > south - 0.3) & (south in (4, 14, 17)))
    ground.pixels = np.roll(ground.pixels, width // 2, 1)
    return ground


def meadow() -> Canvas:
    return Canvas.of(p.GRASS, 3.6 + turf(80) + 0.7 * blotches(80, 80, (3, 3), "far"))
