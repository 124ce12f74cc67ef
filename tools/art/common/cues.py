"""Sounds that play once."""

import numpy as np

from ..noise import seeded
from ..vectors import Array
from .synth import bell, envelope, glide, horn, mix, noise, pluck, reverb, times, tone


def _thud(seconds: float, high: float, low: float) -> Array:
    return np.asarray(tone(glide(seconds, high, low, low), (1, 0.3)) * envelope(seconds, 0.004, seconds / 4))


def _puff(seconds: float, low: float, high: float, attack: float = 0.004) -> Array:
    return np.asarray(noise(seconds, low, high, (low, high)) * envelope(seconds, attack, seconds / 4))


def step() -> Array:
    return mix(0.11, [(0, 0.6 * _thud(0.08, 170, 90)), (0, _puff(0.1, 250, 1300)),
                      (0.025, 0.25 * _puff(0.08, 1200, 3000, 0.012))])


def jump() -> Array:
    return np.asarray(tone(glide(0.2, 250, 470, 640), (1, 0.2, 0.12)) * envelope(0.2, 0.008, 0.1))


def pickup() -> Array:
    return mix(0.18, [(0, 0.7 * bell(81, 0.14)), (0.04, bell(88, 0.14))])


def spring() -> Array:
    t = times(0.45)
    pitch = glide(0.45, 150, 330, 440, 520) * (1 + 0.22 * np.exp(-t / 0.25) * np.sin(2 * np.pi * 21 * t))
    return np.asarray(tone(pitch, (1, 0.35, 0.15, 0.06)) * envelope(0.45, 0.006, 0.2))


def squash() -> Array:
    pop = tone(glide(0.1, 280, 720)) * envelope(0.1, 0.006, 0.04)
    return mix(0.22, [(0, _thud(0.2, 420, 110)), (0, 0.7 * _puff(0.14, 400, 1700)), (0.09, 0.4 * pop)])


def talk() -> Array:
    return np.asarray(tone(glide(0.07, 390, 440, 410), (1, 0.4, 0.22, 0.06)) * envelope(0.07, 0.008, 0.05))


def cluck() -> Array:
    def call(seconds: float, *pitches: float) -> Array:
        rasp = 1 + 0.35 * np.sin(2 * np.pi * 75 * times(seconds))
        voice = tone(glide(seconds, *pitches), (0.6, 1, 0.6, 0.2, 0.22, 0.06))
        return np.asarray(voice * rasp * envelope(seconds, 0.008, 0.6 * seconds))

    return mix(0.5, [(0, 0.7 * call(0.07, 450, 380, 290)), (0.12, 0.75 * call(0.07, 470, 400, 300)),
                     (0.26, call(0.23, 400, 660, 680, 630, 590, 480))])


def light() -> Array:
    """A strike, the rush of the flame, and a few sparks."""
    rng = seeded("sparks")
    sparks = [(start, 0.3 * (1 - start) * _puff(0.02, 900, rng.uniform(2000, 4000), 0.001))
              for start in rng.uniform(0.15, 0.9, 12)]
    return mix(1.1, [(0, 0.3 * _puff(0.1, 1200, 3500)), (0.03, 1.5 * _puff(1, 90, 600, 0.16)),
                     (0.08, 0.6 * _puff(0.7, 500, 1800, 0.14)), *sparks])


def breach() -> Array:
    """A blow, and falling rubble."""
    rng = seeded("rubble")
    rubble = [(start, 0.5 * (1 - start) * _puff(0.07, pitch, 1.6 * pitch, 0.002))
              for start, pitch in zip(rng.uniform(0.08, 0.85, 22), rng.uniform(350, 1500, 22))]
    return mix(1.3, [(0, _thud(0.6, 130, 52)), (0, _puff(1.25, 50, 380)), (0, 0.6 * _puff(0.3, 400, 2200)),
                     *rubble])


def fall() -> Array:
    pitch = glide(0.7, 820, 560, 210) * (1 + 0.02 * np.sin(2 * np.pi * 11 * times(0.7)))
    return mix(0.9, [(0, tone(pitch, (1, 0.12)) * envelope(0.7, 0.03, 0.7)),
                     (0.64, 0.6 * _thud(0.25, 160, 70))])


def errand() -> Array:
    notes = [(0.09 * i, bell(note, 0.9)) for i, note in enumerate((74, 78, 81, 86))]
    return reverb(mix(1.6, notes), 0.12, 0.25)


def finish() -> Array:
    chords = ((0, 0.14, (57, 69)), (0.15, 0.14, (62, 74)), (0.3, 0.14, (66, 78)), (0.45, 0.3, (62, 66, 81)),
              (0.78, 0.14, (67, 71, 79)), (0.93, 0.28, (69, 73, 81)), (1.23, 1.3, (62, 69, 78, 86)))
    horns = [(start, horn(note, seconds) * (1 if note == notes[-1] else 0.5))
             for start, seconds, notes in chords for note in notes]
    sparkle = [(1.3 + 0.08 * i, 0.3 * bell(note, 0.9)) for i, note in enumerate((86, 90, 93, 98))]
    return reverb(mix(3.2, [*horns, *sparkle, (0.45, pluck(50, 0.8)), (1.23, pluck(50, 1.4))]), 0.16, 0.3)
