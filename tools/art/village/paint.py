"""Pictures of models: frames that fit them, and maps of what glows."""

from dataclasses import replace

import numpy as np

from .. import palette as p
from ..camera import Frame, dimetric
from ..model import Model
from ..raycast import cast, reach
from ..vectors import Array

FIRE = replace(p.ORANGE, glows=True)
ROSE_LIGHT = replace(p.RED, glows=True)
FOXFIRE = replace(p.TEAL, glows=True)
SPRAY = replace(p.WATER, glows=True)
WITCHLIGHT = replace(p.VIOLET, glows=True)


def fit(*models: Model) -> Frame:
    """A frame of even size that holds each model and its foot."""
    camera = dimetric(Frame(0, 0, 0, 0))
    corners = np.array([camera.project(solid.centre) + side * reach(solid, camera)
                        for model in models for solid in model.solids for side in (-1, 1)] + [np.zeros(3)])
    left, top = (2 * int(value / 2) + 4 for value in -corners.min(axis=0)[:2])
    right, bottom = (2 * int(value / 2) + 4 for value in corners.max(axis=0)[:2])
    return Frame(left + right, top + bottom, left, top)


def glows(model: Model) -> bool:
    return any(solid.material.glows for solid in model.solids)


def glow(model: Model, frame: Frame) -> Array:
    """An emissive map: the colours of the glowing solids that are seen, on black."""
    light = np.zeros((frame.height, frame.width, 3))
    if glows(model):
        depth, index = cast(model, dimetric(frame, 2))
        colours = np.array([solid.material.colour(np.array(0.5 + solid.tone)) * solid.material.glows
                            for solid in model.solids])
        fine = colours[index] * np.isfinite(depth)[..., None]
        light = fine.reshape(frame.height, 2, frame.width, 2, 3).mean(axis=(1, 3))
    return np.dstack([light, np.ones(light.shape[:2])])
