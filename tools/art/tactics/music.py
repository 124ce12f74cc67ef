"""Two tunes in a minor key: one for the road, and one for a fight."""

from pathlib import Path

from ..common.loops import broken_chords, melody
from ..common.sounds import save_sound
from ..common.synth import envelope, flute, glide, horn, mix, noise, pluck, reverb, tone
from ..vectors import Array

_A_MINOR, _C, _F, _G, _E_MINOR = (45, 52, 60), (48, 55, 64), (41, 48, 57), (43, 50, 59), (40, 47, 55)
_ROAD = "6---8-9- t---9-8- 9-8-6-5- 6------- 3---5-6- 8---6-5- 3-5-2-3- 6-------"
_FIGHT = "6-66-8-6 9-8-6-5- 6-66-8-9 t---9--- t-tt-9-8 9-8-6-5- 3-5-6-8- 6---6---"


def _road() -> Array:
    seconds = 25.6
    chords = _A_MINOR, _C, _G, _A_MINOR, _F, _C, _E_MINOR, _A_MINOR
    pipe = mix(seconds, melody(_ROAD, 60, seconds / 64, flute, 0.05))
    harp = mix(seconds, broken_chords(chords, (0, 1, 2, 1), seconds / 32, 2.2))
    return reverb(0.5 * pipe + harp, 0.35, 0.35)


def _fight() -> Array:
    seconds = 12.8
    step = seconds / 64
    chords = _A_MINOR, _G, _F, _C, _C, _G, _E_MINOR, _A_MINOR
    drum = tone(glide(0.25, 120, 55, 50)) * envelope(0.25, 0.003, 0.07)
    snare = noise(0.1, 900, 4000, "snare") * envelope(0.1, 0.002, 0.025)
    beat = mix(seconds, ((i * step, 0.3 * snare if i % 4 == 2 else drum) for i in range(64)
                         if i % 8 in (0, 2, 3, 4, 6)))
    strings = mix(seconds, broken_chords(chords, (0, 0, 1, 0, 2, 0, 1, 0), step, 0.4))
    tune = mix(seconds, melody(_FIGHT, 60, step, horn, 0.02)) + 0.3 * mix(seconds, melody(_FIGHT, 72, step,
                                                                                          pluck, 0.3))
    return reverb(0.6 * tune + 0.8 * strings + 0.9 * beat, 0.16, 0.2)


def write(folder: Path) -> None:
    save_sound(_road(), 0.45, folder / "road.ogg")
    save_sound(_fight(), 0.5, folder / "fight.ogg")
