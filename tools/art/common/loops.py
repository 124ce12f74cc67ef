"""Sounds that repeat without a seam: every part wraps round from the end to the start."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..noise import seeded
from ..vectors import Array
from .synth import bell, envelope, flute, glide, mix, noise, pluck, reverb, times, tone

Parts = Iterator[tuple[float, Array]]

_SCALE = {"1": 0, "2": 2, "3": 4, "5": 7, "6": 9, "8": 12, "9": 14, "t": 16}
"""Degrees of the major pentatonic scale, in semitones. In a tune, a dash holds the note for one more step."""

_LULLABY = "3-5-6- 5--32- 1-2-3- 2----- 3-5-8- 6--53- 2-3-21 1-----"
_LULLABY_CHORDS = ((50, 57, 66), (45, 52, 59), (47, 54, 62), (45, 52, 57),
                   (50, 57, 66), (43, 50, 59), (45, 52, 57), (50, 57, 62))
_JIG = "135653 5-85-3 235532 3--2-- 135653 5-89-8 653232 1--1-5 8-98-6 5-65-3 6-8653 2--2-5 8-9t98 6-85-3 " \
       "235632 1-----"
_G, _C, _D, _E = (55, 62, 71), (48, 64, 67), (50, 62, 69), (52, 64, 71)
_JIG_CHORDS = _G, _G, _D, _E, _G, _C, _D, _G, _C, _G, _E, _D, _G, _C, _D, _G


def melody(tune: str, key: int, step: float, play: Callable[[float, float], Array], ring: float) -> Parts:
    """Each note lasts `ring` seconds longer than it is held."""
    steps = tune.replace(" ", "")
    for i, degree in enumerate(steps):
        if degree != "-":
            held = len(steps) - i - len(steps[i + 1:].lstrip("-"))
            yield i * step, (1 if i % 3 == 0 else 0.8) * play(key + _SCALE[degree], held * step + ring)


def broken_chords(chords: Sequence[Sequence[int]], pattern: Sequence[int], step: float, ring: float) -> Parts:
    for i, note in enumerate(chord[voice] for chord in chords for voice in pattern):
        yield i * step, (1 if i % len(pattern) == 0 else 0.6) * pluck(note, ring)


def _crickets(seconds: float) -> Parts:
    rng = seeded("crickets")
    for pitch, chirps, level in ((3900, 29, 1.0), (4400, 22, 0.5)):
        t = times(0.14)
        chirp = np.sin(2 * np.pi * pitch * t) * np.sin(np.pi * t * 4 / 0.14) ** 2 * envelope(0.14, 0.03, 1)
        for i in range(chirps):
            if rng.random() < 0.75:
                yield (i + rng.uniform(0, 0.15)) * seconds / chirps, level * rng.uniform(0.6, 1) * chirp


def _birds(seconds: float) -> Parts:
    rng = seeded("birds")
    songs = ((0.07, 4, (2600, 3600)), (0.16, 2, (3400, 3700, 2700)), (0.045, 7, (3900, 3100)))
    for i in range(9):
        length, count, pitches = songs[i % len(songs)]
        start, shift = (i + rng.uniform(0, 0.6)) * seconds / 9, rng.uniform(0.88, 1.08)
        for n in range(count):
            chirp = tone(glide(length, *pitches) * shift * 0.985 ** n) * envelope(length, length / 3, 1)
            yield start + 1.5 * n * length, rng.uniform(0.6, 1) * chirp


def fire() -> Array:
    rng = seeded("fire")
    roar = noise(3, 70, 420, "roar") * (1 + 0.5 * noise(3, 0.5, 6, "flicker"))
    crackles = [(start, rng.uniform(0.4, 1) ** 3 * noise(0.03, 700, rng.uniform(1500, 4200), i)
                 * envelope(0.03, 0.001, 0.005)) for i, start in enumerate(rng.uniform(0.02, 2.95, 42))]
    return np.asarray(0.4 * roar + 0.035 * noise(3, 900, 3000, "hiss") + 1.2 * mix(3, crackles))


def rain() -> Array:
    rng = seeded("rain")
    wash = noise(6, 500, 3200, "wash") * (1 + 0.2 * noise(6, 0.1, 0.7, "gusts"))
    drops = [(start, rng.uniform(0.3, 1) ** 3 * tone(glide(0.04, pitch, 1.4 * pitch))
              * envelope(0.04, 0.002, 0.008))
             for start, pitch in zip(rng.uniform(0, 6, 150), rng.uniform(700, 2400, 150))]
    return np.asarray(0.5 * wash + 0.35 * noise(6, 90, 500, "far") + 0.55 * mix(6, drops))


def village() -> Array:
    seconds = 20.0
    step = seconds / (6 * len(_LULLABY_CHORDS))
    tune = mix(seconds, melody(_LULLABY, 74, step, pluck, 1.3))
    harp = mix(seconds, broken_chords(_LULLABY_CHORDS, (0, 1, 2), 2 * step, 3))
    return reverb(tune + 0.75 * harp + 0.05 * mix(seconds, _crickets(seconds)), 0.35, 0.35)


def market() -> Array:
    seconds = 19.2
    step = seconds / (6 * len(_JIG_CHORDS))
    pipe = mix(seconds, melody(_JIG, 67, step, flute, 0.02))
    chimes = mix(seconds, melody(_JIG, 79, step, bell, 0.3))
    lute = mix(seconds, broken_chords(_JIG_CHORDS, (0, 1, 2, 1, 2, 1), step, 0.9))
    shake = noise(0.08, 2500, 5000, "shaker") * envelope(0.08, 0.01, 0.025)
    shaker = mix(seconds, ((3 * i * step, shake) for i in range(2 * len(_JIG_CHORDS))))
    birds = mix(seconds, _birds(seconds))
    return reverb(0.5 * pipe + 0.22 * chimes + 0.7 * lute + 0.12 * shaker + 0.11 * birds, 0.2, 0.22)
