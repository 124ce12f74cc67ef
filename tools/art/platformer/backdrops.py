"""The parallax layers. Each repeats along x."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .. import palette as p
from ..noise import seeded
from ..vectors import Array
from .canvas import Canvas, Colour, mix, noise, shifted, tone
from .plants import fern
from .trees import crown, fir

MIST = mix(tone(p.SLATE, 6), tone(p.TEAL, 6), 0.42)
GLOOM = mix(tone(p.SLATE, 2), tone(p.TEAL, 2), 0.7)
_WIDTH = 640


def _between(stops: list[Colour], steps: int) -> list[Colour]:
    return [mix(a, b, i / steps) for a, b in zip(stops, stops[1:]) for i in range(steps)] + stops[-1:]


def _swell(x: Array, waves: int, key: object) -> Array:
    return noise(x * waves / _WIDTH, 0, key, waves)


def _around(canvas: Canvas, piece: Canvas, x: float, y: float) -> None:
    for turn in (-1, 0, 1):
        canvas.paste(piece, round(x) + turn * canvas.width, y)


def _sink(canvas: Canvas, colour: Colour, start: float, end: float) -> None:
    """Bands of mist that thicken downwards."""
    x, y = canvas.grid()
    share = (y + 5 * _swell(x, 8, start) - start) / (end - start)
    canvas.wash(colour, np.clip(np.round(share * 6 + canvas.dither() * 0.5) / 6, 0, 1))


def sky() -> Canvas:
    """Banks of rain cloud, whose undersides catch the last of the sunset."""
    canvas, rng = Canvas(_WIDTH, 360), seeded("sky")
    x, y = canvas.grid()
    dusk = mix(tone(p.BLOSSOM, 6), tone(p.GOLD, 8), 0.55)
    colours = _between([tone(p.SLATE, 0.8), mix(tone(p.SLATE, 2), tone(p.TEAL, 2), 0.4),
                        mix(tone(p.SLATE, 4), tone(p.TEAL, 4), 0.35), mix(MIST, tone(p.SLATE, 6), 0.5),
                        mix(tone(p.SLATE, 7), dusk, 0.45), dusk], 4)
    streaks = noise(x / 80, y / 5, "streaks", 8)
    canvas.shade(y >= 0, colours, (y - 48) / 7.4 + streaks * 0.9 + canvas.dither() * 0.5)
    for level, size, step, cover in ((166, 4, 14, 0.5), (150, 7, 11, 0.6), (128, 11, 8, 0.8), (104, 15, 5, 1),
                                     (78, 19, 3, 1), (50, 22, 1, 1)):
        bank = Canvas(_WIDTH, 360)
        swell = _swell(x[0], 5, level)
        for left in rng.integers(0, _WIDTH, 900 // size):
            if swell[left] < cover * 1.4 - 0.7:
                radius, middle = size * rng.uniform(0.4, 1), level - swell[left] * size + rng.uniform(-3, 3)
                for turn in (-_WIDTH, 0, _WIDTH):
                    bank.oval(left + turn, middle - radius * 0.2, radius * 2.2, radius * 0.7, dusk)
        mask = bank.mask
        if cover == 1:
            mask = np.logical_or.accumulate(mask[::-1], axis=0)[::-1]
        under = sum(~shifted(mask, 0, -reach) * 1.0 for reach in (1, 3 + size // 4))
        canvas.shade(mask, colours, step + under)
    return canvas


def mountains() -> Canvas:
    """Two ranges across a bay."""
    canvas, horizon = Canvas(_WIDTH, 260), 80
    x, y = canvas.grid()
    sea = _between([mix(MIST, tone(p.SLATE, 7), 0.6), mix(MIST, GLOOM, 0.45), GLOOM], 4)
    ripples = noise(x / 16, y / 1.01, "sea", 40)
    canvas.shade(y >= horizon, sea, np.sqrt(np.abs(y - horizon)) * 0.6 + ripples * 0.9 - (ripples < -0.7) * 2)
    for tall, far, foot in ((70, 0.25, 0), (44, 0.55, 5)):
        ridge = sum((0.5 - np.abs(_swell(x[0], waves, (tall, waves)))) * 5 / waves for waves in (5, 13, 40))
        peak = np.maximum(tall * (0.22 + 0.6 * ridge + 0.4 * _swell(x[0], 3, tall)), 0)
        mask = (y > horizon + foot - peak) & (y <= horizon + foot)
        wander = np.round(noise(x / 20, y / 7, "gullies") * 9 + (y - horizon + peak) * 0.35).astype(int)
        lit = (np.roll(peak, -4) > np.roll(peak, 4))[(x + wander) % _WIDTH]
        body = mix(tone(p.SLATE, 6), tone(p.SLATE, 2.5), far)
        hills = Canvas(_WIDTH, 260)
        hills.shade(mask, [body, mix(body, tone(p.SLATE, 7), 0.2)], lit * 1)
        _sink(hills, mix(MIST, body, 0.35), horizon - 26, horizon + 14)
        canvas.paste(hills)
    return canvas


def _woods(key: str, rows: tuple[tuple[int, int, float], ...]) -> Canvas:
    """Rows of trees: the height of their feet, their own, and how far they are out of the mist."""
    canvas, rng = Canvas(_WIDTH, 280), seeded(key)
    x, y = canvas.grid()
    for foot, tall, near in rows:
        row = Canvas(_WIDTH, 280)
        body = mix(MIST, mix(GLOOM, tone(p.NEEDLE, 1), 0.5), near)
        colours = [mix(body, MIST, 0.05 * min(step, 5)) for step in range(9)]
        hill = foot + 14 * _swell(x[0], 4, (key, foot))
        for left in rng.permutation(np.arange(0, _WIDTH, tall // 4)):
            height = int(tall * rng.uniform(0.55, 1.1))
            tree = fir(int(left), height, colours)
            if rng.random() < 0.25 and tall > 50:
                tree = Canvas(height, height)
                tree.rect(height / 2 - 2, height * 0.6, 4, height, colours[0])
                crown(tree, rng, (height / 2, height * 0.66, height * 0.42), colours, 2)
            _around(row, tree, left + rng.uniform(-5, 5), hill[left] - height)
        row.shade(y > hill - tall * 0.14, colours)
        _sink(row, mix(body, MIST, 0.42), foot - tall * 0.5, foot + 16)
        canvas.paste(row)
    return canvas


def far_woods() -> Canvas:
    return _woods("far", ((52, 26, 0.3), (84, 44, 0.45)))


def near_woods() -> Canvas:
    return _woods("near", ((116, 92, 0.68), (156, 70, 0.86)))


def foreground() -> Canvas:
    canvas = Canvas(_WIDTH * 3 // 2, 110)
    dark = [mix(tone(p.IRON, 0), tone(p.NEEDLE, 0), 0.5)] * 5 + [tone(p.NEEDLE, 0.2), tone(p.NEEDLE, 0.9)] * 2
    for i, (x, size) in enumerate(((10, 110), (70, 76), (330, 84), (560, 120), (630, 70), (790, 64))):
        _around(canvas, fern(i, 0, size, dark), x, 96 - size)
        for spread in (0.3, 0.5, 0.7):
            canvas.oval(x + size * spread, 110, size * 0.2, 22, dark[0])
    return canvas


@dataclass(frozen=True)
class Backdrop:
    name: str
    paint: Callable[[], Canvas]
    top: int
    """Texels under the top of a view 240 high, when that is at the bottom of the map."""
    parallax: tuple[float, float]


BEHIND = (Backdrop("sky", sky, -72, (0.03, 0.05)), Backdrop("mountains", mountains, 42, (0.08, 0.07)),
          Backdrop("far-woods", far_woods, 70, (0.22, 0.55)), Backdrop("near-woods", near_woods, 46, (0.42, 0.8)))
BEFORE = Backdrop("foreground", foreground, 162, (1.35, 1.2))
