"""The parts that sounds are made from: instruments, filters and mixing."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..noise import seeded
from ..vectors import Array, smoothstep

RATE = 22050


def times(seconds: float) -> Array:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """Of a MIDI note number."""
    return float(440 * 2 ** ((note - 69) / 12))


def envelope(seconds: float, attack: float, decay: float) -> Array:
    """Rises from silence, dies away with the time constant `decay`, and ends in silence."""
    t = times(seconds)
    return np.asarray(smoothstep(0, attack, t) * np.exp(-t / decay) * smoothstep(t[-1], 0.75 * t[-1], t))


def tone(pitch: Array, harmonics: Sequence[float] = (1,)) -> Array:
    """`pitch` is in hertz at each sample."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    return np.asarray(sum(level * np.sin(n * phase) for n, level in enumerate(harmonics, 1)))


def glide(seconds: float, *pitches: float) -> Array:
    """A pitch that passes through each of `pitches` at even times."""
    return np.asarray(np.exp(np.interp(times(seconds), np.linspace(0, seconds, len(pitches)),
                                       np.log(pitches))))


def band(sound: Array, low: float, high: float) -> Array:
    """A gentle band-pass. It wraps round, so a loop stays seamless."""
    f = np.maximum(np.fft.rfftfreq(len(sound), 1 / RATE), 1e-3)
    return np.fft.irfft(np.fft.rfft(sound) / ((1 + (low / f) ** 4) * (1 + (f / high) ** 4)), len(sound))


def noise(seconds: float, low: float, high: float, key: object) -> Array:
    """Loops, and seldom passes 1."""
    sound = band(seeded("sound", key).normal(size=len(times(seconds))), low, high)
    return np.asarray(sound / (3 * sound.std()))


def _struck(note: float, seconds: float, partials: Iterable[tuple[float, float, float]]) -> Array:
    """Each partial is a frequency ratio, a level and a decay time."""
    t, pitch = times(seconds), hertz(note)
    return np.asarray(sum(level * np.sin(2 * np.pi * pitch * ratio * t) * envelope(seconds, 0.004, decay)
                          for ratio, level, decay in partials if pitch * ratio < 0.4 * RATE))


def pluck(note: float, seconds: float) -> Array:
    return _struck(note, seconds, ((n, np.sin(n * 0.85) / n ** 1.4, seconds / (2.4 + n * 1.1))
                                   for n in range(1, 9)))


def bell(note: float, seconds: float) -> Array:
    return _struck(note, seconds, ((1, 1, seconds / 4), (2, 0.22, seconds / 6), (4.02, 0.1, seconds / 14)))


def horn(note: float, seconds: float) -> Array:
    t = times(seconds)
    pitch = hertz(note) * (1 + 0.005 * smoothstep(0.15, 0.5, t) * np.sin(2 * np.pi * 5.5 * t))
    return np.asarray(tone(pitch, (0.8, 0.45, 0.25, 0.11, 0.05)) * envelope(seconds, 0.025, seconds))


def flute(note: float, seconds: float) -> Array:
    t = times(seconds)
    pitch = hertz(note) * (1 + 0.004 * smoothstep(0.1, 0.4, t) * np.sin(2 * np.pi * 5 * t))
    return np.asarray(tone(pitch, (1, 0.14, 0.07)) * envelope(seconds, 0.035, 1.5 * seconds))


def mix(seconds: float, parts: Iterable[tuple[float, Array]]) -> Array:
    """Adds each sound at its time. What passes the end wraps round to the start."""
    total = np.zeros_like(times(seconds))
    for start, sound in parts:
        total[(round(start * RATE) + np.arange(len(sound))) % len(total)] += sound
    return total


def reverb(sound: Array, decay: float, wet: float) -> Array:
    """Its tail wraps round, so a sound that does not loop must end in enough silence."""
    room = noise(5 * decay, 200, 2500, "room") * envelope(5 * decay, 0.03, decay)
    response = np.fft.rfft(room / np.linalg.norm(room), len(sound))
    return np.asarray(sound + wet * np.fft.irfft(np.fft.rfft(sound) * response, len(sound)))
