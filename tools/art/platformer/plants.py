"""Small plants. Those that sway take a phase from 0 to 1."""

from collections.abc import Sequence

import numpy as np

from .. import palette as p
from ..noise import seeded
from ..vectors import Rng
from .canvas import Canvas, Colour, ramp, tone


def vine(rng: Rng, length: int, colours: Sequence[Colour]) -> Canvas:
    canvas, phase = Canvas(9, length + 4), rng.uniform(0, 6)
    stem = [(4 + 1.2 * np.sin(y / 6 + phase), y) for y in range(length)]
    canvas.line(stem, colours[2])
    for i, (x, y) in enumerate(stem[1::3]):
        step = int(rng.integers(3, 6))
        art, left = ("Ll. lld .d.", -3) if i % 2 else (".Ll dll .d.", 1)
        canvas.stamp(x + left, y, art, {"L": colours[step + 1], "l": colours[step], "d": colours[step - 2]})
    return canvas


def fern(key: int, phase: float, size: int = 32, colours: Sequence[Colour] = ramp(p.LEAF)) -> Canvas:
    rng, canvas = seeded("fern", key), Canvas(size, size)
    for lean, step in ((-0.15, 3), (0.35, 3), (-0.85, 4), (0.9, 4), (-0.45, 6), (0.1, 5), (0.6, 6)):
        x, y, angle = size / 2, float(size), lean * 0.7 + rng.uniform(-0.1, 0.1)
        length = int(size * rng.uniform(0.5, 0.68) * (1 - 0.25 * abs(lean)))
        for i in range(length):
            angle += (lean * 2.2 + 0.3 * np.sin(2 * np.pi * phase + lean)) / length
            x, y = x + np.sin(angle), y - np.cos(angle)
            if i % (2 if size < 40 else 4) == 0 and i > 2:
                reach = size / 11 * np.sin(np.pi * (i / length) ** 0.8)
                for side in (-1, 1):
                    way = angle + side * 1.15
                    canvas.line([(x, y), (x + reach * np.sin(way), y - reach * np.cos(way))],
                                colours[step - (side * lean > 0)], 1 if size < 40 else 2)
            canvas.dot(x, y, colours[step + 1])
    return canvas


def tuft(key: int, phase: float, height: float, head: str = "", petals: p.Material = p.WHITE) -> Canvas:
    """Blades of grass, some of which end in a flower or a bulrush."""
    rng, canvas = seeded("tuft", key), Canvas(32, 32)
    for i in range(11):
        x, tall = 16 + rng.uniform(-6, 6), height * rng.uniform(0.4, 0.85)
        flowers = bool(head) and i > 7
        if flowers:
            x, tall = 16 + (i - 9) * 4.5, height * rng.uniform(0.7, 1.1)
        lean = (x - 16) * 0.45 + height / 10 * (1 + np.sin(2 * np.pi * phase + i * 0.4))
        canvas.line([(x + lean * t * t, 32 - tall * t) for t in (0, 0.4, 0.7, 1)], tone(p.LEAF, 3 + i // 3))
        if flowers:
            canvas.stamp(x + lean - 1, 30 - tall, head,
                         {"P": tone(petals, 6), "p": tone(petals, 4), "y": tone(p.GOLD, 6)})
    return canvas


def toadstools(material: p.Material, lightest: int) -> Canvas:
    canvas = Canvas(32, 32)
    key = {"L": tone(material, lightest), "c": tone(material, lightest - 1), "d": tone(material, 3),
           "w": tone(p.WHITE, 6), "s": tone(p.PLASTER, 4), "t": tone(p.PLASTER, 2)}
    canvas.stamp(12, 22, "..LLc.. .LwLcc. LLccwcc ddddddd ..tt... ..st... ..st... ...st.. ...st.. ..sst..",
                 key)
    canvas.stamp(19, 26, ".LLc. Lwccc ddddd ..t.. .s... .s...", key)
    canvas.stamp(9, 28, "LLc ddd .s. .s.", key)
    return canvas


def thorns(key: int) -> Canvas:
    """A bramble one tile wide, in colours that no harmless plant has."""
    rng, canvas = seeded("thorns", key), Canvas(32, 32)
    for i in range(4):
        middle, reach, tall = 16 + rng.uniform(-4, 4), rng.uniform(4, 7), 11 - i * 2
        turns = np.linspace(0, np.pi, 8)
        stem = [(middle + reach * np.cos(a), 32 - tall * np.sin(a)) for a in turns]
        canvas.line(stem, tone(p.RED, i // 2), 2)
        canvas.line([(x, y - 1) for x, y in stem], tone(p.BLOSSOM, 1 + i // 2))
        for (x, y), a in list(zip(stem, turns))[1 + i % 2:-1:2]:
            tip = x + 4 * np.cos(a), y - 4 * np.sin(a)
            canvas.line([(x, y), tip], tone(p.RED, 5))
            canvas.dot(*tip, tone(p.BLOSSOM, 8))
    return canvas.outline()


def swaying(phase: float) -> dict[str, Canvas]:
    return {"fern": fern(0, phase), "bracken": fern(1, phase, colours=ramp(p.NEEDLE)),
            "grass": tuft(0, phase, 9), "sedge": tuft(1, phase, 15),
            "daisies": tuft(2, phase, 10, ".P. PyP .p."),
            "bluebells": tuft(3, phase, 12, ".P. PPp p.p", p.VIOLET),
            "foxgloves": tuft(4, phase, 20, ".P. .Pp Pp. .Pp Pp. pPp p.p", p.BLOSSOM),
            "rushes": tuft(5, phase, 24, ".P. .Pp .Pp .Pp .pp", p.BEAM)}


def still() -> dict[str, Canvas]:
    return {"toadstools": toadstools(p.ORANGE, 5), "glowcaps": toadstools(p.TEAL, 8),
            "thorns0": thorns(0), "thorns1": thorns(1)}
