"""Turns models into sprites: float pictures of premultiplied sRGB and alpha."""

import numpy as np

from .camera import TO_SUN, Camera, Frame, dimetric
from .lighting import skylight, sunlight
from .model import Model
from .noise import value_noise
from .palette import INK, SHADOW
from .raycast import Surface, trace
from .vectors import Array, smoothstep


def _shade(model: Model, surface: Surface, camera: Camera, shadows: bool) -> Array:
    facing = np.clip((surface.normal @ TO_SUN + 0.15) / 1.15, 0, 1)
    if shadows:
        sun = facing ** 0.8 * sunlight(model, surface.position + surface.normal * 0.03, 0.025)
    else:
        sun = 0.2 + 0.8 * facing ** 0.8
    sky = skylight(surface, camera) * (0.85 + 0.15 * surface.normal[:, 2])
    light = 0.09 + 0.37 * sky + 0.42 * sun
    tone = np.array([s.tone for s in model.solids])[surface.solid]
    colour = np.zeros_like(surface.position)
    for material in dict.fromkeys(s.material for s in model.solids):
        rows = np.array([s.material is material for s in model.solids])[surface.solid]
        point = surface.local[rows] * material.frequency + surface.solid[rows, None] * 3.7
        level = (0.6 if material.glows else light[rows]) + tone[rows]
        colour[rows] = material.colour(level + material.grain * value_noise(point, "grain"))
    return colour


def _tint(colour: Array, alpha: Array) -> Array:
    return np.asarray(np.append(colour, 1) * alpha[..., None])


def _over(top: Array, bottom: Array) -> Array:
    return np.asarray(top + bottom * (1 - top[..., 3:]))


def _grown(alpha: Array) -> Array:
    padded = np.pad(alpha, 1)
    return np.asarray(np.max([padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]], 0))


def sprite(model: Model, frame: Frame, contact: float = 0.0, outline: float = 0.0, samples: int = 3,
           shadows: bool = True) -> Array:
    """`contact` is the radius of a soft shadow round the foot, and `outline` the opacity of a dark rim.

    Without `shadows` the model does not shade itself, and its dark side is lighter.
    """
    camera = dimetric(frame, samples)
    surface = trace(model, camera)
    fine = np.zeros((*surface.mask.shape, 4))
    colours = _shade(model, surface, camera, shadows)
    fine[surface.mask] = np.column_stack([colours, np.ones(len(surface.solid))])
    picture: Array = fine.reshape(frame.height, samples, frame.width, samples, 4).mean(axis=(1, 3))
    if outline:
        picture = _over(picture, _tint(INK, _grown(picture[..., 3]) * outline))
    if contact:
        distance = np.linalg.norm(dimetric(frame).ground() - (0.04, 0.04, 0), axis=-1)
        picture = _over(picture, _tint(SHADOW, 0.42 * smoothstep(contact, contact * 0.45, distance)))
    return picture


def ground_shadow(model: Model, frame: Frame, opacity: float, softness: float) -> Array:
    """The shadow that the model casts on the ground, as a picture of its own."""
    points = dimetric(frame).ground()
    lit = sunlight(model, points.reshape(-1, 3), softness, taps=16).reshape(points.shape[:2])
    return _tint(SHADOW, opacity * (1 - lit))
