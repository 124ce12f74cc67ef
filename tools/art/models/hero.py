"""The hero, who faces +x."""

import numpy as np

from .. import palette as p
from ..model import Model
from ..vectors import polar, rotation, vec

_HIP = 0.46


def _head() -> Model:
    model = Model()
    model.ball((0, 0, 0), (0.19, 0.195, 0.185), p.SKIN, 0.2)
    model.ball((0.188, 0, -0.03), 0.028, p.SKIN, 0.15)
    model.ball((-0.06, 0, 0.02), (0.18, 0.205, 0.19), p.BARK, 0.1)
    for side in (-1, 1):
        model.ball((0.165, side * 0.078, 0.015), (0.02, 0.024, 0.04), p.IRON, -0.4)
        model.ball((0.02, side * 0.19, -0.02), 0.04, p.SKIN, 0.1)
    for angle in (-1.1, -0.55, 0, 0.55, 1.1):
        model.ball(polar(angle, 0.125, 0.125), (0.06, 0.06, 0.045), p.BARK, 0.15)
    cap = Model()
    cap.ball((0, 0, 0), (0.2, 0.21, 0.07), p.RED, -0.05)
    cap.rod((0, 0, 0), (-0.07, 0, 0.2), 0.18, p.RED, taper=0.35)
    cap.ball((-0.09, 0, 0.2), 0.062, p.WHITE, 0.1)
    return model.place(cap, (-0.04, 0, 0.135), rotation("y", -20))


def _body(swing: float) -> Model:
    model = Model()
    model.rod((0, 0, 0.4), (0, 0, 0.82), 0.185, p.BLUE, 0.08, taper=0.72)
    model.ball((0, 0, 0.8), (0.135, 0.18, 0.1), p.BLUE, 0.1)
    model.rod((0, 0, 0.53), (0, 0, 0.59), 0.177, p.BEAM)
    model.box((0.172, 0, 0.56), (0.03, 0.07, 0.07), p.GOLD, 0.1)
    model.ball((0, 0, 0.885), (0.15, 0.155, 0.055), p.GOLD, 0.12)
    model.ball((0.135, 0.04, 0.79), (0.03, 0.045, 0.1), p.GOLD, 0.1)
    model.box((-0.185, 0, 0.68), (0.13, 0.23, 0.25), p.WOOD, 0.05)
    model.box((-0.195, 0, 0.77), (0.14, 0.24, 0.09), p.WOOD, 0.18)
    for side in (-1, 1):
        shoulder = vec(0, side * 0.17, 0.8)
        hand = shoulder + rotation("y", side * swing * 36) @ vec(0.01, side * 0.06, -0.29)
        model.ball(shoulder, 0.066, p.WHITE, 0.05)
        model.rod(shoulder, hand, 0.06, p.WHITE, 0.05, taper=0.8)
        model.ball(hand, 0.052, p.SKIN, 0.1)
    return model.place(_head(), (0.01, 0, 1.09), rotation("y", -8))


def hero(phase: float | None) -> Model:
    """`phase` runs 0..1 through two steps of the walk; None stands still."""
    swing = 0.0 if phase is None else float(np.cos(2 * np.pi * phase))
    passing = 0.0 if phase is None else float(-np.sin(2 * np.pi * phase))
    bob = 0.035 * abs(passing) - 0.025 * abs(swing)
    model = Model().place(_body(swing), (0, 0, bob))
    for side in (-1, 1):
        lift = 0.1 * max(0.0, side * passing)
        hip, ankle = vec(0, side * 0.08, _HIP + bob), vec(side * swing * 0.2, side * 0.085, 0.06 + lift)
        knee = (hip + ankle) / 2 + (0.015 + lift * 0.8, 0, 0)
        model.rod(hip, knee, 0.068, p.IRON, 0.25, taper=0.85)
        model.ball(knee, 0.06, p.IRON, 0.25)
        model.rod(knee, ankle, 0.062, p.BEAM, 0.2, taper=0.9)
        model.ball(ankle + (0.035, 0, -0.005), (0.105, 0.062, 0.055), p.BEAM, 0.2)
    return model
