"""The parallax layers. Each repeats along x."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .. import palette as p
from ..noise import seeded
from ..vectors import Array
from .canvas import Canvas, Colour, mix, noise, shifted, tone
from .plants import fern, vine
from .trees import crown, fir

MIST = mix(tone(p.SLATE, 6), tone(p.TEAL, 6), 0.42)
GLOOM = mix(tone(p.SLATE, 2), tone(p.TEAL, 2), 0.7)
_WIDTH = 640
_SILHOUETTE = [mix(tone(p.IRON, 0), tone(p.NEEDLE, 1.2), step / 8) for step in (1, 1, 1, 1, 2, 2, 4, 6, 7)]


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
    canvas.shade(y >= 0, colours, (y - 44) / 6.6 + streaks * 0.9 + canvas.dither() * 0.5)
    for level, size, step, cover in ((166, 4, 15, 0.4), (146, 7, 11, 0.55), (122, 11, 8, 1), (101, 15, 5, 1),
                                     (78, 19, 3, 1), (50, 22, 1, 1)):
        bank = Canvas(_WIDTH, 360)
        swell = _swell(x[0], 5, level)
        for left in rng.integers(0, _WIDTH, 1500 // size):
            if swell[left] < cover * 1.4 - 0.7:
                radius = size * rng.uniform(0.3, 0.8)
                middle = level - swell[left] * size * 0.7 + rng.uniform(-0.6, 0.5) * size
                for turn in (-_WIDTH, 0, _WIDTH):
                    bank.oval(left + turn, middle, radius * (1.2 + 8 / size), radius * 0.75, dusk)
        mask = bank.mask
        if cover == 1:
            mask |= y < level - swell * size * 0.7
        under = sum(~shifted(mask, 0, -reach) * 1.0 for reach in (1, 3 + size // 4))
        canvas.shade(mask, colours, step + under)
    return canvas


def _range(canvas: Canvas, foot: int, peaks: tuple[tuple[int, int], ...], body: Colour, snow: int) -> None:
    """Peaks, by their x and height, with a lit face and a shaded one. Snow lies above `snow`."""
    x, y = canvas.grid()
    hills, up = Canvas(_WIDTH, canvas.height), foot - y
    crags = noise(x / 8, y / 6, "crags", 80) + 0.6 * noise(x / 4, y / 3, "scree", 160)
    for middle, tall in peaks:
        across = (x - middle + _WIDTH / 2) % _WIDTH - _WIDTH / 2
        ridge = tall - np.abs(across) ** 0.87 * 1.1 + 4 * _swell(x, 32, middle) + 1.5 * _swell(x, 128, middle)
        spine = across - (tall - up) * (0.25 + 0.45 * noise(up / 9, 0, middle))
        gullies = noise(across / (tall - up + 14).clip(4) * 4.5 + crags * 0.25, up / 22, (middle, "gullies"))
        lit = np.where(spine > 0, gullies > -0.35, gullies > 0.55)
        white = up + gullies * 9 + crags * 4 > snow
        hills.shade((up >= 0) & (up < ridge), [body, mix(body, tone(p.SLATE, 7), 0.25), tone(p.SLATE, 6),
                                               mix(tone(p.SLATE, 8), tone(p.BLOSSOM, 7), 0.3)],
                    lit + white * 2)
    _sink(hills, mix(MIST, body, 0.2), foot - 22, foot + 8)
    canvas.paste(hills)


def mountains() -> Canvas:
    """Two ranges across a bay, and the boats that wait for the beacon."""
    canvas, horizon = Canvas(_WIDTH, 260), 80
    x, y = canvas.grid()
    sea = _between([mix(MIST, tone(p.SLATE, 8), 0.6), mix(MIST, tone(p.WATER, 1), 0.5),
                    mix(GLOOM, tone(p.WATER, 0), 0.6)], 5)
    ripples = noise(x / 10, y / 1.01, "sea", 64)
    canvas.shade(y >= horizon, sea, np.sqrt(np.abs(y - horizon)) * 0.9 + ripples * 0.7
                 - (ripples < -0.75) * 2)
    _range(canvas, horizon, ((60, 62), (10, 46), (118, 44), (430, 40), (490, 56), (560, 38)),
           mix(tone(p.SLATE, 4), MIST, 0.15), 40)
    _range(canvas, horizon + 4, ((90, 26), (160, 20), (610, 30), (400, 18), (520, 22)), tone(p.SLATE, 3), 99)
    for left, down in ((236, 2), (300, 14), (352, -3)):
        canvas.stamp(left, horizon + down, """......k...... .....sk...... ....sskS..... ....sskSS....
            ...ssskSS.... ..sssskSSS... .ssssskSSSS.. L.....k...... kkkkkkkkkkkkk .kkkkkkkkkk..
            ............. l.rrrrrrrr... ............. l...rrrr.....""",
                     {"k": tone(p.SLATE, 1), "s": tone(p.SLATE, 4), "S": tone(p.SLATE, 8),
                      "r": tone(p.SLATE, 4),
                      "L": tone(p.LAMPLIGHT, 6), "l": tone(p.THATCH, 6)})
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
        _sink(row, mix(body, MIST, 0.34), foot - tall * 0.5, foot + 16)
        canvas.paste(row)
    return canvas


def far_woods() -> Canvas:
    return _woods("far", ((62, 26, 0.42), (88, 44, 0.56)))


def near_woods() -> Canvas:
    return _woods("near", ((122, 92, 0.76), (160, 70, 0.92)))


def foreground() -> Canvas:
    canvas = Canvas(_WIDTH * 3 // 2, 110)
    for i, (x, size) in enumerate(((10, 110), (70, 76), (330, 90), (560, 110), (630, 70), (790, 80))):
        _around(canvas, fern(i, 0, size, _SILHOUETTE), x, 110 - size)
    return canvas


def eaves() -> Canvas:
    """Leaves that hang into the top of the view."""
    canvas, rng = Canvas(200, 150), seeded("eaves")
    for x in (52, 70, 118, 131, 150):
        canvas.paste(vine(rng, int(rng.integers(24, 56)), _SILHOUETTE), x, 84)
    crown(canvas, rng, (100, 48, 96), _SILHOUETTE, 5)
    return canvas


@dataclass(frozen=True)
class Backdrop:
    name: str
    paint: Callable[[], Canvas]
    top: int
    """Texels under the top of a view 240 high, when that is at the bottom of the map."""
    parallax: tuple[float, float]


BEHIND = (Backdrop("sky", sky, -72, (0.03, 0.05)), Backdrop("mountains", mountains, 42, (0.08, 0.07)),
          Backdrop("far-woods", far_woods, 70, (0.22, 0.55)),
          Backdrop("near-woods", near_woods, 46, (0.42, 0.8)))
BEFORE = Backdrop("foreground", foreground, 138, (1.35, 1.2))
