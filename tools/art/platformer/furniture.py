"""Things of wood and stone beside the road."""

import numpy as np

from .. import palette as p
from ..noise import seeded
from .canvas import TILE, Canvas, noise, ramp, shifted, tone


def planks(canvas: Canvas, left: int, top: int, length: int) -> None:
    """A deck six texels thick, with a bright top that says it can be stood on."""
    rng = seeded("planks", length)
    canvas.rect(left, top + 3, length, 3, tone(p.BEAM, 3))
    canvas.rect(left, top + 5, length, 1, tone(p.BEAM, 0))
    for x in range(left, left + length, 8):
        step = int(rng.integers(4, 6))
        canvas.rect(x, top, 8, 4, tone(p.WOOD, 1))
        canvas.rect(x, top, 7, 3, tone(p.WOOD, step))
        canvas.rect(x, top, 7, 1, tone(p.WOOD, step + 3))
        canvas.dot(x + 3, top + 2, tone(p.WOOD, 2))


def _post(canvas: Canvas, x: int, top: int, height: int) -> None:
    for column, step in enumerate((4, 3, 1)):
        canvas.rect(x + column, top, 1, height, tone(p.WOOD, step))
    canvas.rect(x, top, 3, 1, tone(p.WOOD, 6))


def bridge(tiles: int) -> Canvas:
    """On piles, with a rope rail. Its deck is 16 texels under the top."""
    length = tiles * TILE
    canvas = Canvas(length, 64)
    canvas.line([(4, 22), (length - 5, 46)], tone(p.BEAM, 3), 2)
    canvas.line([(4, 46), (length - 5, 22)], tone(p.BEAM, 4), 2)
    rope = [(4 + (length - 9) * t, 4 + 20 * t * (1 - t)) for t in np.linspace(0, 1, 9)]
    canvas.line(rope, tone(p.THATCH, 5))
    for x, y in rope[1:-1]:
        canvas.line([(x, y + 1), (x, 16)], tone(p.THATCH, 2))
    for x in (3, length - 6):
        _post(canvas, x, 1, 63)
        canvas.rect(x, 4, 3, 2, tone(p.THATCH, 6))
    planks(canvas, 0, 16, length)
    return canvas


def shelf(tiles: int, legs: int) -> Canvas:
    """Scaffolding, whose deck is 16 texels under the top."""
    length = tiles * TILE
    canvas = Canvas(length, 16 + legs * TILE)
    for x, way in ((5, 1), (length - 8, -1)):
        canvas.line([(x + 1, 33), (x + 1 + way * 12, 20)], tone(p.BEAM, 4), 2)
        _post(canvas, x, 13, canvas.height)
        canvas.rect(x, 31, 3, 2, tone(p.THATCH, 5))
    planks(canvas, 0, 16, length)
    return canvas


def fence() -> Canvas:
    canvas = Canvas(52, 16)
    for y in (5, 10):
        canvas.line([(0, y), (24, y + 1), (51, y - 1)], tone(p.WOOD, 2), 2)
        canvas.line([(0, y), (24, y + 1), (51, y - 1)], tone(p.WOOD, 4))
    for i, x in enumerate((3, 17, 32, 46)):
        _post(canvas, x, 1 + i % 2, 16)
    return canvas


def signpost(mark: str) -> Canvas:
    canvas = Canvas(24, 26)
    _post(canvas, 9, 1, 26)
    canvas.polygon([(2, 4), (17, 4), (22, 9), (17, 14), (2, 14)], tone(p.WOOD, 5))
    canvas.line([(2, 4), (17, 4), (21, 8)], tone(p.WOOD, 7))
    canvas.line([(2, 14), (17, 14), (22, 9)], tone(p.WOOD, 2))
    canvas.stamp(6, 7, mark, {"x": tone(p.WOOD, 1)})
    canvas.stamp(2, 3, "GGGGg gg.g. g....", {"G": tone(p.LEAF, 6), "g": tone(p.LEAF, 4)})
    return canvas.outline()


def boulder(width: int, height: int) -> Canvas:
    canvas = Canvas(width, height)
    x, y = canvas.grid()
    u, v = (x - width / 2) / (width / 2 - 1), (y - height) / (height - 1)
    rough = noise(x / 6, y / 5, width)
    mask = np.abs(u) ** 2.4 + np.abs(v) ** 2.4 < 0.85 + rough * 0.18
    canvas.shade(mask, ramp(p.STONE), 1.3 - v * 2 - u + np.round(rough * 1.4) * 0.8)
    moss = mask & (-v - u * 0.3 + noise(x / 2, y / 4, height) * 0.2 > 0.72)
    canvas.shade(moss, ramp(p.LEAF), 4 + ~shifted(moss, 0, 1) * 2 - ~shifted(moss, 0, -1) * 2)
    return canvas.outline(tone(p.STONE, 0))


def column(height: int) -> Canvas:
    """Fluted, and broken off."""
    canvas = Canvas(20, height)
    x, y = canvas.grid()
    shaft = (np.abs(x - 9.5) < 6 + 2 * (y > height - 7) + (y > height - 4)) & (
        y > 4 + 4 * noise(x / 3, 0, height))
    flutes = (x % 3 == 0) & (y < height - 7)
    canvas.shade(shaft, ramp(p.STONE), 4.6 - np.abs(x - 7) * 0.3 - flutes - ((height - y) % 14 == 7) * 2)
    moss = shaft & (noise(x / 3, y / 6, height) + ~shifted(shaft, 0, 3) > 0.45)
    canvas.shade(moss, ramp(p.LEAF), 3 + ~shifted(moss, 0, 1) * 2)
    return canvas.outline(tone(p.STONE, 0))


def crystals() -> Canvas:
    """They glow in a hollow of the deep earth."""
    canvas = Canvas(36, 28)
    for radius, step in ((17, 0.12), (12, 0.3), (8, 0.55)):
        canvas.oval(18, 15, radius, radius * 0.7, tone(p.TEAL, 2, round(step * 255)))
    for x, lean, tall in ((13, -5, 8), (23, 5, 9), (18, -1, 15)):
        tip = x + lean, 21 - tall
        canvas.polygon([(x - 2, 21), (tip[0] - 2, tip[1] + 3), tip, (tip[0] + 2, tip[1] + 3), (x + 2, 21)],
                       tone(p.TEAL, 4))
        canvas.line([(x - 1, 20), (tip[0] - 1, tip[1] + 2)], tone(p.TEAL, 6))
        canvas.line([tip, (tip[0], tip[1] + 2)], tone(p.TEAL, 7))
    return canvas


def fossil() -> Canvas:
    canvas = Canvas(24, 24)
    x, y = canvas.grid()
    out, turn = np.hypot(x - 11.5, y - 11.5), np.arctan2(y - 11.5, x - 11.5) / (2 * np.pi)
    whorl = np.log2(out) * 1.1 - turn
    canvas.shade(whorl < 3.3, ramp(p.COBBLE),
                 np.where((whorl - 0.3) % 1 < 0.22, 0, 2 + (turn * 16 % 1 < 0.5) - (x + y > 26)))
    return canvas.wash(tone(p.STONE, 0), 0.5)


def barrel() -> Canvas:
    canvas = Canvas(16, 17)
    x, y = canvas.grid()
    body = (np.abs(x - 7.5) < 7 - ((y - 8.5) / 6) ** 2) & (y > 0)
    light = 4.6 - np.abs(x - 5) * 0.35
    canvas.shade(body, ramp(p.WOOD), light - (x % 3 == 0) + (y == 1) * 2)
    canvas.shade(body & np.isin(y, (4, 5, 12, 13)), ramp(p.IRON), light + (y % 2 == 0))
    return canvas.outline()
