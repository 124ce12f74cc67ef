"""The cottage and the lighthouse."""

import numpy as np

from .. import palette as p
from ..noise import seeded
from .canvas import Canvas, Point, noise, opaque, ramp, tone
from .plants import vine
from .stonework import boulders, bricks
from .trees import clump


def _stones(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    wall = Canvas(width, height)
    stones = boulders(16, 24, 3).at(*wall.grid())
    wall.shade(~wall.mask, ramp(p.STONE), np.where(stones.joint, 1, 2.6 + stones.luck * 1.5 + stones.relief))
    canvas.paste(wall, x, y)


def _beam(canvas: Canvas, start: Point, end: Point) -> None:
    canvas.line([start, end], tone(p.BEAM, 3), 3)
    canvas.line([(x - (start[1] != end[1]), y - (start[1] == end[1])) for x, y in (start, end)],
                tone(p.BEAM, 6))


def _window(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    canvas.rect(x - 1, y - 1, width + 2, height + 2, tone(p.BEAM, 1))
    for row in range(height):
        canvas.rect(x, y + row, width, 1, tone(p.LAMPLIGHT, 3 + 3 * row // height))
    canvas.rect(x + width // 2, y, 1, height, tone(p.BEAM, 3))
    canvas.rect(x, y + height // 2 - 1, width, 1, tone(p.BEAM, 3))
    canvas.rect(x - 2, y + height + 1, width + 4, 2, tone(p.WOOD, 4))


def _door(canvas: Canvas, x: int, foot: int, paint: p.Material) -> None:
    for out, colour in ((10, tone(p.STONE, 4)), (8, tone(p.BEAM, 0)), (7, tone(paint, 3))):
        canvas.oval(x, foot - 20, out, out, colour)
        canvas.rect(x - out, foot - 20, out * 2 + 1, 20, colour)
    for across in (-4, 0, 4):
        canvas.rect(x + across, foot - 25, 1, 25, tone(paint, 2))
        canvas.rect(x + across + 1, foot - 24, 1, 24, tone(paint, 4))
    for up in (6, 15):
        canvas.rect(x - 7, foot - up, 8, 1, tone(p.IRON, 1))
    canvas.oval(x, foot - 20, 3, 3, tone(p.BEAM, 1))
    canvas.oval(x, foot - 20, 2, 2, tone(p.LAMPLIGHT, 4))
    canvas.rect(x + 4, foot - 11, 2, 2, tone(p.GOLD, 6))


def _roof(canvas: Canvas, corners: list[Point]) -> None:
    roof = Canvas(canvas.width, canvas.height)
    roof.polygon(corners, opaque(p.INK))
    x, y = roof.grid()
    sag = y + np.round(2 * np.cos(x / 24)).astype(int)
    row, across = sag // 5, x + sag // 5 * 3
    luck = seeded("tiles").random((64, 64))[row, across // 6]
    edge = (sag % 5 == 4) | ((sag % 5 == 3) & (across % 6 % 5 == 0))
    steps = np.where(edge, 1, 2.7 + luck * 1.6 + (sag % 5 == 2) * 0.8 - (across % 6 == 0))
    mask = roof.mask
    roof.shade(mask, ramp(p.CLAY), steps)
    roof.shade(mask & (noise(x / 13, y / 7, "roof") + luck * 0.4 > 0.72), ramp(p.LEAF), steps)
    canvas.paste(roof.outline(tone(p.CLAY, 0)))


def cottage() -> Canvas:
    canvas, rng = Canvas(152, 116), seeded("cottage")
    x, y = canvas.grid()
    canvas.shade((x > 13) & (x < 138) & (y > 60), ramp(p.PLASTER),
                 3.2 + noise(x / 6, y / 4, "plaster") * 0.6 - (y < 76) - (y < 73))
    _stones(canvas, 12, 104, 128, 12)
    for post in (15, 56, 78, 136):
        _beam(canvas, (post, 66), (post, 103))
    _beam(canvas, (14, 103), (137, 103))
    _beam(canvas, (57, 102), (77, 72))
    _stones(canvas, 34, 6, 14, 30)
    canvas.rect(32, 4, 18, 3, tone(p.STONE, 4))
    _roof(canvas, [(24, 26), (128, 26), (138, 52), (149, 69), (2, 69), (14, 52)])
    canvas.rect(23, 24, 107, 3, tone(p.CLAY, 5))
    canvas.rect(23, 24, 107, 1, tone(p.CLAY, 7))
    canvas.polygon([(106, 26), (134, 68), (134, 72), (79, 72), (79, 68)], tone(p.PLASTER, 3))
    canvas.line([(80, 70), (106, 31), (133, 70)], tone(p.PLASTER, 1), 6)
    for start, end in (((80, 71), (135, 71)), ((106, 30), (106, 44)), ((92, 52), (92, 70)),
                       ((120, 52), (120, 70))):
        _beam(canvas, start, end)
    for side in (-1, 1):
        verge = [(106, 22), (106 + side * 18, 50), (106 + side * 36, 71)]
        canvas.line(verge, tone(p.BEAM, 2), 6)
        canvas.line([(u, v - 3) for u, v in verge], tone(p.CLAY, 4 - side), 3)
    _window(canvas, 101, 50, 11, 13)
    _window(canvas, 115, 81, 13, 14)
    _window(canvas, 27, 80, 17, 15)
    for shutter in (20, 46):
        canvas.rect(shutter, 79, 5, 17, tone(p.TEAL, 3))
        for slat in range(81, 95, 3):
            canvas.rect(shutter + 1, slat, 3, 1, tone(p.TEAL, 5))
    _door(canvas, 95, 116, p.TEAL)
    canvas.rect(24, 99, 23, 4, tone(p.WOOD, 3))
    for i in range(8):
        canvas.stamp(23 + i * 3, 94 + i % 2, ".P. gPg .g.", {"P": tone(p.BLOSSOM, 4 + i % 3),
                                                             "g": tone(p.LEAF, 4)})
    for left in (6, 11, 16, 58, 64, 135, 141):
        canvas.paste(vine(rng, int(rng.integers(10, 32)), ramp(p.LEAF)), left - 2, 68)
    for place in ((9, 68, 7), (14, 108, 10), (66, 111, 9), (139, 110, 9)):
        clump(canvas, rng, place, ramp(p.LEAF), 4)
    return canvas


def lighthouse() -> Canvas:
    """The tower up to its gallery, whose deck is 128 texels above the ground."""
    canvas, rng = Canvas(104, 144), seeded("lighthouse")
    x, y = canvas.grid()
    across = (x - 51.5) / (21 + (y - 16) * 0.07 + np.maximum(y - 110, 0) ** 2 / 300)
    tower = (np.abs(across) < 1) & (y > 16)
    stones = bricks().at(x * 2, y * 2 + 1)
    light = 1.2 - 3.2 * (across + 0.4) ** 2 * 0.55 - stones.joint * 0.7 + stones.luck * 0.6 - (y < 34) * 1.3
    canvas.shade(tower, ramp(p.WHITE), 2.8 + light)
    canvas.shade(tower & ((y + across * 9) // 24 % 2 == 1), ramp(p.RED), 2.7 + light * 0.8)
    stones = bricks().at(x, y)
    canvas.shade(tower & (y >= 120), ramp(p.STONE), np.where(stones.joint, 1, 2.6 + light + stones.relief))
    _door(canvas, 52, 144, p.BLUE)
    _window(canvas, 55, 84, 7, 11)
    _window(canvas, 45, 46, 7, 11)
    for side in (-1, 1):
        _beam(canvas, (51.5 + side * 21, 40), (51.5 + side * 41, 21))
    canvas.rect(4, 16, 96, 5, tone(p.WOOD, 3))
    canvas.rect(4, 16, 96, 2, tone(p.WOOD, 7))
    canvas.rect(4, 21, 96, 1, tone(p.WOOD, 0))
    for post in range(5, 100, 6):
        canvas.rect(post, 5, 1, 11, tone(p.IRON, 2))
    canvas.rect(4, 4, 96, 1, tone(p.IRON, 6))
    canvas.rect(4, 5, 96, 1, tone(p.IRON, 2))
    for place in ((20, 138, 10), (82, 138, 11), (78, 126, 7)):
        clump(canvas, rng, place, ramp(p.LEAF), 4)
    return canvas
