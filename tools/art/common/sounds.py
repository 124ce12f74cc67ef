"""Sets each sound's level, and writes it as WAV or, through oggenc, as Ogg Vorbis."""

import io
import subprocess
import wave
from pathlib import Path

import numpy as np

from ..vectors import Array, smoothstep
from . import cues, loops
from .synth import RATE

_CUES = {
    "step.wav": (cues.step, 0.3), "jump.wav": (cues.jump, 0.45), "pickup.wav": (cues.pickup, 0.5),
    "spring.wav": (cues.spring, 0.55), "squash.wav": (cues.squash, 0.6), "talk.wav": (cues.talk, 0.3),
    "cluck.wav": (cues.cluck, 0.5), "light.ogg": (cues.light, 0.6), "breach.ogg": (cues.breach, 0.75),
    "fall.ogg": (cues.fall, 0.4), "errand.ogg": (cues.errand, 0.55), "finish.ogg": (cues.finish, 0.7),
}
"""What makes each file, and its peak."""
_LOOPS = {"fire.ogg": (loops.fire, 0.5), "rain.ogg": (loops.rain, 0.3), "village.ogg": (loops.village, 0.45),
          "market.ogg": (loops.market, 0.45)}


def save_sound(sound: Array, peak: float, path: Path) -> None:
    memory = io.BytesIO()
    with wave.open(memory, "wb") as file:
        file.setparams((1, 2, RATE, len(sound), "NONE", ""))
        file.writeframes(np.round(sound * (32767 * peak / np.abs(sound).max())).astype("<i2").tobytes())
    if path.suffix == ".wav":
        path.write_bytes(memory.getvalue())
    else:
        subprocess.run(["oggenc", "-Q", "-q", "0", "--serial", "1", "-o", str(path), "-"],
                       input=memory.getvalue(), check=True)


def write_sounds(folder: Path) -> None:
    for name, (make, peak) in _CUES.items():
        sound = make()
        from_end = np.minimum(np.arange(len(sound)), np.arange(len(sound))[::-1])
        save_sound(sound * smoothstep(0, 0.002 * RATE, from_end), peak, folder / name)
    for name, (make, peak) in _LOOPS.items():
        save_sound(make(), peak, folder / name)
