"""Trunks, crowns of leaves, and the trees that are made of them."""

from collections.abc import Sequence

import numpy as np

from .. import palette as p
from ..noise import seeded
from ..vectors import Rng
from .canvas import TILE, Canvas, Colour, noise, ramp, shifted, tone
from .plants import vine

Knot = tuple[float, float, float]
_SPRAYS = (".xx.. xxxx. .xxxx ..x.x", "..xx. .xxxx xxxx. x.x..", ".xxx. xxxxx x.xx. ..x..", "xx. xxx .xx")


def limb(canvas: Canvas, knots: Sequence[Knot], key: object) -> None:
    """Bark along a smooth line through places and radii, mossy where it faces up."""
    path = np.array(knots, float)
    for _ in range(4):
        cut = np.stack([path[:-1] * 0.75 + path[1:] * 0.25, path[:-1] * 0.25 + path[1:] * 0.75], axis=1)
        path = np.vstack([path[:1], cut.reshape(-1, 3), path[-1:]])
    run = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path[:, :2], axis=0).T))])
    x, y = canvas.grid()
    best = np.full(x.shape, 1e9)
    right, down, across, along, radius = (np.ones(x.shape) for _ in range(5))
    before = path[0]
    for distance in np.arange(1, run[-1]):
        here = np.array([np.interp(distance, run, column) for column in path.T])
        box = tuple(slice(max(int(c - here[2] - 1), 0), max(int(c + here[2] + 2), 0)) for c in here[1::-1])
        dx, dy = x[box] - here[0], y[box] - here[1]
        nearer = np.hypot(dx, dy) < np.minimum(best[box], here[2])
        way, before = here - before, here
        for field, value in ((best, np.hypot(dx, dy)), (right, dx), (down, dy), (along, distance),
                             (across, dx * way[1] - dy * way[0]), (radius, here[2])):
            field[box] = np.where(nearer, value, field[box])
    mask = best < 1e9
    light = -(right * 0.8 + down) / radius
    grain = noise(across / np.sqrt(radius) * 1.5 + along / 30, along / 17, key)
    steps = 2.6 + light * 1.7 + np.where(np.abs(grain) < 0.13, -1.8, grain * 0.9)
    canvas.shade(mask, ramp(p.BARK), steps)
    moss = mask & (noise(x / 9, y / 15, key) * 0.7 + grain * 0.3 + light * 0.7 > 0.55)
    canvas.shade(moss, ramp(p.LEAF), 2.2 + light + ~shifted(moss, 0, 1))


def clump(canvas: Canvas, rng: Rng, place: Knot, colours: Sequence[Colour], light: float) -> None:
    """A mound of leaves, lit from the upper left."""
    x, y, radius = place
    canvas.oval(x, y + 1, radius * 0.9, radius * 0.6, colours[max(round(light - 2.4), 0)])
    sprays = []
    for _ in range(int(radius * radius * 0.5)):
        angle, out = rng.uniform(0, 2 * np.pi), np.sqrt(rng.random())
        u, v = out * np.cos(angle), out * np.sin(angle)
        step = light - 0.7 - v * 2 - u * 0.7 + rng.uniform(-0.45, 0.45)
        sprays.append((int(np.clip(round(step), 0, 8)), x + u * radius - 2, y + v * radius * 0.68 - 2))
    for step, left, top in sorted(sprays):
        canvas.stamp(left, top, _SPRAYS[rng.integers(len(_SPRAYS))], {"x": colours[step]})


def crown(canvas: Canvas, rng: Rng, place: Knot, colours: Sequence[Colour], light: float) -> None:
    """A dome of clumps."""
    x, y, radius = place
    count = int(radius * radius / 105) + 3
    turns = [(np.sqrt((i + 0.5) / count), i * 2.4 + radius) for i in range(count)]
    for v, u in sorted((out * np.sin(a), out * np.cos(a)) for out, a in turns)[::-1]:
        size = min(rng.uniform(11, 19), radius * 0.6)
        clump(canvas, rng, (x + u * (radius - size), y + v * (radius - size) * 0.62, size), colours,
              light - v * 1.1 - u * 0.5)


def oak(key: int, height: int, girth: float, leaves: p.Material) -> Canvas:
    spread = min(height * 0.44, 92)
    rng, canvas = seeded("oak", key), Canvas(int(spread) * 2 + 24, height)
    x, top = canvas.width / 2, spread * 0.66 + 4
    fork, bend = top + spread * 0.7, rng.uniform(-0.7, 0.7) * girth
    crown(canvas, rng, (x, top + 10, spread * 0.92), ramp(leaves), 1.4)
    for side in (-1, 1):
        limb(canvas, [(x, fork + 22 + side * 8, girth * 0.55),
                      (x + side * spread * 0.4, fork - 8, girth * 0.4),
                      (x + side * spread * 0.6, top, 2)], (key, side))
        limb(canvas, [(x + side * girth * 0.3, height - girth * 3, girth * 0.6),
                      (x + side * girth * 0.9, height - 5, girth * 0.5),
                      (x + side * girth * 2.5, height + 1, 2)], (key, side, "root"))
    limb(canvas, [(x, height + 6, girth * 1.25), (x + bend * 0.3, height - 25, girth),
                  (x + bend, (height + fork) / 2, girth * 0.9), (x - bend * 0.5, fork, girth * 0.8),
                  (x, top, girth * 0.4)], key)
    shadow = np.clip((fork + 8 - canvas.grid()[1]) / 40 + canvas.dither() * 0.15, 0, 0.7)
    canvas.wash(tone(leaves, 0), np.round(shadow * 4) / 5 * (canvas.grid()[1] > top))
    for _ in range(int(spread / 11)):
        canvas.paste(vine(rng, int(rng.uniform(0.3, 0.8) * spread), [tone(leaves, 0), *ramp(leaves)]),
                     x + rng.uniform(-0.75, 0.75) * spread, top + spread * 0.2)
    for u, v, size in ((-0.55, 0.14, 0.45), (0.55, 0.18, 0.45), (0, -0.2, 0.7)):
        crown(canvas, rng, (x + u * spread, top + v * spread, size * spread), ramp(leaves), 3.8)
    return canvas


def fir(key: int, height: int, colours: Sequence[Colour]) -> Canvas:
    rng, canvas = seeded("fir", key), Canvas(int(height * 0.52) + 8, height)
    x = canvas.width // 2
    canvas.polygon([(x, 2), (x + height / 45, height), (x - height / 45, height)], colours[0])
    for y in np.arange(height * 0.8, 0, -(4 + height / 24)):
        reach, drop = (2 + y * 0.28) * rng.uniform(0.8, 1.05), 4 + y * 0.1
        canvas.polygon([(x, y - 4), (x + reach * 0.8, y + drop), (x - reach * 0.8, y + drop)], colours[0])
        for u in sorted(rng.uniform(-1, 1, int(reach * 1.3) + 2), key=abs, reverse=True):
            end = x + u * reach, y + drop * rng.uniform(0.6, 1)
            step = int(np.clip(round(2 - u * 1.2 + rng.uniform(-0.6, 0.6)), 1, 4))
            canvas.line([(x + u * reach * 0.2, y - 3), (x + u * reach * 0.55, y + drop * 0.4), end],
                        colours[step])
            canvas.line([end, (end[0], end[1] + 2)], colours[step - 1])
    return canvas


def bush(key: int, radius: int, leaves: p.Material) -> Canvas:
    canvas = Canvas(radius * 2 + 8, radius + 4)
    crown(canvas, seeded("bush", key), (radius + 4, radius * 0.78 + 2, radius), ramp(leaves), 3.4)
    return canvas


def bough(tiles: int) -> Canvas:
    """It grows to the right, and is walked on 16 texels under the top of the picture."""
    length = tiles * TILE
    rng, canvas = seeded("bough", tiles), Canvas(length + 16, 64)
    for x in range(14, length, 19):
        canvas.paste(vine(rng, int(rng.integers(10, 34)), ramp(p.LEAF)), x, 22)
    clump(canvas, rng, (length + 1, 24, 11), ramp(p.LEAF), 3.6)
    limb(canvas, [(7, 23, 7), (length * 0.4, 21, 5), (length * 0.8, 20, 4), (length + 6, 19, 3)], tiles)
    for x in range(6, length + 8):
        canvas.rect(x, 16, 1, int(rng.integers(3, 6)), tone(p.LEAF, 4))
        canvas.rect(x, 16 - (x % 5 == 0), 1, 2, tone(p.GRASS, 7))
    return canvas
