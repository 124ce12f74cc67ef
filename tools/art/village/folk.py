"""The lamplighter, the villagers and a hen. All face +x; a phase runs from 0 to 1 through a clip."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .. import palette as p
from ..model import Model
from ..models.hero import hero
from ..vectors import Array, polar, rotation, vec

Dress = Callable[[Model, Model, Array], None]
"""Adds clothes to a body and a head, and something for the left hand to hold."""


def _swing(walking: bool, phase: float) -> float:
    return float(np.cos(2 * np.pi * phase)) * walking


def _breathe(model: Model, phase: float) -> Model:
    sink = vec(0, 0, 0.016 * (np.cos(2 * np.pi * phase) - 1))
    model.solids = [replace(s, centre=s.centre + sink) if s.centre[2] > 0.45 else s for s in model.solids]
    return model


def lamplighter(walking: bool, phase: float) -> Model:
    """The hero, with a lantern that swings from a pole over his shoulder."""
    model = hero(phase) if walking else _breathe(hero(None), phase)
    tip = vec(-0.52, -0.16, 1.42 - 0.03 * abs(_swing(walking, phase)))
    model.rod((-0.12, -0.14, 0.6), tip, 0.02, p.WOOD, 0.1)
    lantern = Model()
    lantern.rod((0, 0, -0.14), (0, 0, 0), 0.085, p.IRON, 0.15, taper=0.1)
    lantern.ball((0, 0, -0.21), (0.075, 0.075, 0.095), p.LAMPLIGHT, 0.15)
    lantern.rod((0, 0, -0.32), (0, 0, -0.29), 0.06, p.IRON, 0.15)
    model.place(lantern, tip, rotation("y", np.sin(2 * np.pi * phase) * (16 if walking else 5)))
    return Model().place(model, scale=0.92)


def _face(hair: p.Material, tone: float) -> Model:
    head = Model()
    head.ball((0, 0, 0), (0.19, 0.195, 0.185), p.SKIN, 0.2)
    head.ball((0.188, 0, -0.03), 0.03, p.SKIN, 0.1)
    head.ball((-0.06, 0, 0.02), (0.18, 0.205, 0.19), hair, tone)
    for side in (-1, 1):
        head.ball((0.165, side * 0.078, 0.015), (0.02, 0.024, 0.04), p.IRON, -0.4)
    for angle in (-1.1, -0.55, 0, 0.55, 1.1):
        head.ball(polar(angle, 0.125, 0.125), (0.06, 0.06, 0.045), hair, tone)
    return head


def _elder(body: Model, head: Model, hand: Array) -> None:
    body.rod((0, 0, 0.1), (0, 0, 0.6), 0.25, p.VIOLET, -0.1, taper=0.7)
    body.rod((0, 0, 0.1), (0, 0, 0.15), 0.256, p.GOLD)
    head.rod((0.13, 0, -0.08), (0.22, 0, -0.48), 0.13, p.WHITE, 0.25, taper=0.15)
    top = vec(hand[0] + 0.1, hand[1] + 0.05, 1.4)
    body.rod((hand[0], hand[1], 0.02), top, 0.025, p.WOOD)
    body.ball(top, 0.06, p.GOLD, 0.1)


def _baker(body: Model, head: Model, hand: Array) -> None:
    body.rod((0, 0, 0.14), (0, 0, 0.6), 0.28, p.RED, -0.05, taper=0.62)
    body.ball((0.14, 0, 0.45), (0.12, 0.17, 0.28), p.WHITE, 0.2)
    head.rod((-0.02, 0, 0.12), (-0.04, 0, 0.26), 0.15, p.WHITE, 0.15)
    head.ball((-0.05, 0, 0.3), (0.2, 0.2, 0.1), p.WHITE, 0.1)
    body.ball(hand + (0.04, 0, 0.05), (0.2, 0.055, 0.055), p.THATCH, 0.15, rotation("y", -40))


def _farmer(body: Model, head: Model, hand: Array) -> None:
    body.rod((0, 0, 0.3), (0, 0, 0.66), 0.2, p.SLATE, 0.1, taper=0.85)
    head.ball((0.17, 0, -0.08), (0.04, 0.11, 0.03), p.BARK, 0.1)
    head.ball((-0.05, 0, 0.15), (0.32, 0.32, 0.035), p.THATCH, 0.05, rotation("y", -16))
    head.ball((-0.06, 0, 0.2), (0.16, 0.16, 0.12), p.THATCH, 0.1)
    body.rod(hand - (0, 0, 0.45), hand + (0, 0, 0.75), 0.02, p.WOOD, 0.1)
    body.box(hand + (0, 0, 0.75), (0.03, 0.2, 0.03), p.IRON, 0.4)
    for y in (-0.09, 0, 0.09):
        body.rod(hand + (0, y, 0.75), hand + (0, y, 1.0), 0.016, p.IRON, 0.4, taper=0.4)


def _child(body: Model, head: Model, hand: Array) -> None:
    body.rod((0, 0, 0.28), (0, 0, 0.62), 0.27, p.TEAL, 0.15, taper=0.6)
    for side in (-1, 1):
        head.ball((-0.06, side * 0.25, -0.06), (0.07, 0.07, 0.14), p.ORANGE, 0.05)
        head.ball((-0.05, side * 0.21, 0.08), 0.05, p.WHITE, 0.2)
    body.rod(hand - (0, 0, 0.22), hand - (0, 0, 0.08), 0.09, p.THATCH, taper=1.4)


VILLAGERS: dict[str, tuple[Dress, p.Material, p.Material, float]] = {
    "elder": (_elder, p.VIOLET, p.WHITE, 0.92), "baker": (_baker, p.RED, p.BEAM, 0.9),
    "farmer": (_farmer, p.LIME, p.BARK, 0.96), "child": (_child, p.TEAL, p.ORANGE, 0.72)}
"""Each one's dress, cloth, hair and scale."""


def villager(name: str, walking: bool, phase: float) -> Model:
    dress, cloth, hair, scale = VILLAGERS[name]
    swing = _swing(walking, phase)
    body, head, model = Model(), _face(hair, 0.12), Model()
    body.rod((0, 0, 0.42), (0, 0, 0.82), 0.19, cloth, taper=0.72)
    body.ball((0, 0, 0.8), (0.14, 0.19, 0.1), cloth, 0.05)
    for side in (-1, 1):
        shoulder = vec(0, side * 0.17, 0.8)
        hand = shoulder + rotation("y", side * swing * 26 - 12) @ vec(0.01, side * 0.09, -0.28)
        body.rod(shoulder, hand, 0.068, cloth, 0.08, taper=0.8)
        body.ball(hand, 0.054, p.SKIN, 0.1)
        lift = 0.08 * walking * max(0.0, -side * np.sin(2 * np.pi * phase))
        ankle = vec(side * swing * 0.17, side * 0.085, 0.06 + lift)
        model.rod((0, side * 0.08, 0.44), ankle, 0.066, p.BEAM, 0.2, taper=0.85)
        model.ball(ankle + (0.04, 0, 0), (0.105, 0.062, 0.055), p.BEAM, 0.15)
    dress(body, head, hand)
    model.place(body.place(head, (0.01, 0, 1.08), rotation("y", -8)), (0, 0, -0.035 * abs(swing)))
    return Model().place(model if walking else _breathe(model, phase), scale=scale)


def hen(walking: bool, phase: float) -> Model:
    """Standing still, it pecks."""
    swing, peck = _swing(walking, phase), 0.0 if walking else max(0.0, -float(np.cos(2 * np.pi * phase)))
    body, model = Model(), Model()
    body.ball((0, 0, 0.05), (0.17, 0.125, 0.12), p.WHITE, 0.15)
    body.ball((-0.16, 0, 0.16), (0.06, 0.05, 0.12), p.WHITE, 0.1, rotation("y", -25))
    head = vec(0.13 + 0.03 * swing, 0, 0.22)
    body.rod((0.08, 0, 0.08), head, 0.07, p.WHITE, 0.2, taper=0.7)
    body.ball(head, 0.066, p.WHITE, 0.2)
    body.ball(head + (0, 0, 0.075), (0.055, 0.022, 0.04), p.RED, 0.05)
    body.ball(head + (0.05, 0, -0.06), 0.025, p.RED)
    body.rod(head + (0.05, 0, 0), head + (0.13, 0, -0.01), 0.028, p.GOLD, 0.1, taper=0.1)
    for side in (-1, 1):
        body.ball((-0.02, side * 0.11, 0.06), (0.11, 0.035, 0.07), p.PLASTER)
        body.ball(head + (0.03, side * 0.052, 0.012), 0.015, p.IRON, -0.4)
        model.rod((0, side * 0.05, 0.15), (side * swing * 0.08, side * 0.05, 0), 0.016, p.GOLD)
    return model.place(body, (0, 0, 0.18), rotation("y", 62 * peck))


def duck(phase: float) -> Model:
    """Afloat, with two ducklings behind."""
    model = Model()
    for i, (x, y, scale, down) in enumerate(((0, 0, 1.0, p.WHITE), (-0.45, 0.08, 0.5, p.GOLD),
                                             (-0.75, -0.06, 0.5, p.GOLD))):
        bird = Model()
        bird.ball((0, 0, 0.04), (0.2, 0.13, 0.11), down, 0.05)
        bird.rod((-0.1, 0, 0.07), (-0.28, 0, 0.17), 0.07, down, 0.05, taper=0.1)
        bird.ball((0.14, 0, 0.22), 0.085, down, 0.15)
        bird.ball((0.24, 0, 0.2), (0.06, 0.035, 0.02), p.ORANGE, 0.1)
        bird.ball((0.17, -0.07, 0.24), 0.016, p.IRON, -0.4)
        model.place(bird, (x, y, 0), rotation("y", 9 * np.sin(2 * np.pi * (phase + i / 3))), scale)
    return model
