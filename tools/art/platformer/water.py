"""Animated water, as strips that are cut into tiles. Each takes a phase from 0 to 1."""

import numpy as np

from .. import palette as p
from .canvas import TILE, Canvas, mix, noise, ramp, tone

FRAMES = 8
POOL_COLUMNS, POOL_ROWS = 4, 4


def pool(phase: float) -> Canvas:
    """It repeats along x, and its last row downwards."""
    canvas = Canvas(POOL_COLUMNS * TILE, POOL_ROWS * TILE)
    x, y = canvas.grid()
    turn = 2 * np.pi * phase
    depth = y - np.round(2 + 0.9 * np.sin(x * np.pi / 16 - turn) + 0.6 * np.sin(x * np.pi / 32 * 3 + turn))
    deep = mix(tone(p.WATER, 0), tone(p.NEEDLE, 0), 0.7)
    body = [(*mix(tone(p.WATER, 3), deep, i / 6)[:3], min(190 + i * 13, 255)) for i in range(7)]
    sway = np.sin(y * 0.9 + turn) * 2
    ripples = noise((x + sway) / 8, y / 1.3, "ripples", 8)
    canvas.shade(depth >= 0, body, np.where(y < 48, np.sqrt(y) * 0.92 + ripples * 0.5, 6))
    canvas.shade((depth > 2) & (ripples > 0.5 + y / 70), [tone(p.WATER, 4.5, 235)])
    canvas.shade((depth >= 0) & (depth < 2), ramp(p.WATER),
                 7 - depth * 2 + np.sin(x * np.pi / 8 + turn) * 0.7)
    return canvas


def fall(phase: float) -> Canvas:
    """Three tiles wide. Its rows are the lip, two that repeat, and the foam at the foot."""
    canvas = Canvas(3 * TILE, 4 * TILE)
    x, y = canvas.grid()
    flow = y - phase * 32
    streaks = noise(x / 1.6, flow / 16 + noise(x / 2.5, 0, "lag") * 2, "fall", 2) * 0.5 + noise(x / 3, 0,
                                                                                                "ropes")
    streaks += 0.9 * np.sin((flow / 32 + noise(x / 1.5, 0, "drops") * 2) * 2 * np.pi) ** 5
    edge = np.abs(x - 23.5) - 22.5 - np.sin(flow * np.pi / 16 + x)
    lip = np.maximum(1 - np.abs(y - 4) / 5, 0)
    canvas.shade((edge < 0) & (y > 0), ramp(p.WATER), 4.4 + streaks * 1.3 + (edge > -2) * 1.5 + lip * 2.4)
    for i in range(14):
        swell = np.sin(2 * np.pi * (phase + i * 0.37))
        canvas.oval(4 + i * 17 % 41, 58 - i % 3 * 2 - swell * 2, 3.5, 4 + swell,
                    tone(p.WATER, 7 + i // 6 / 2))
    return canvas
