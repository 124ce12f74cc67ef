"""Paints models as depth art, with a picture for each of the camera's four yaws."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from .. import images, render
from ..camera import Frame, dimetric
from ..model import Model
from ..raycast import cast
from ..vectors import Array, rotation
from .paint import glow, glows


def yaws(*models: Model) -> list[Model]:
    """Turns a model, or one model for each yaw, so that the first yaw's camera sees what each would."""
    return [Model().place(models[yaw % len(models)], turn=rotation("z", -90 * yaw)) for yaw in range(4)]


def _depths(model: Model, frame: Frame, samples: int) -> Array:
    """Units towards the viewer. A pixel whose middle misses the model takes the nearest of its samples."""
    middles, _ = cast(model, dimetric(frame))
    fine, _ = cast(model, dimetric(frame, samples))
    nearest = fine.reshape(frame.height, samples, frame.width, samples).min(axis=(1, 3))
    return -np.where(np.isfinite(middles), middles, nearest)


def _hardened(picture: Array) -> Array:
    """Makes each premultiplied texel opaque or empty, which spares the art a translucent pass."""
    alpha = picture[..., 3:]
    return np.where(alpha >= 0.45, picture / np.maximum(alpha, 0.45), 0)


@dataclass(frozen=True)
class DepthArt:
    pictures: list[Array]
    depth_map: str
    depth_range: tuple[float, float]
    emissive_map: str | None


def paint(folder: Path, name: str, models: Sequence[Model], frame: Frame) -> DepthArt:
    """Writes the maps of the pictures as they lie side by side. The engine casts the shadows in such art."""
    samples = 2 if frame.width > 160 else 3
    pictures = [_hardened(render.sprite(model, frame, samples=samples, shadows=False)) for model in models]
    depths = np.hstack([_depths(model, frame, samples) for model in models])
    drawn = np.isfinite(depths) & (np.hstack(pictures)[..., 3] > 0)
    low, high = round(float(depths[drawn].min()) - 0.05, 2), round(float(depths[drawn].max()) + 0.05, 2)
    values = np.round((np.where(drawn, depths, low) - low) / (high - low) * 255).astype(np.uint8)
    Image.fromarray(values).save(folder / f"{name}-depth.png", optimize=True)
    emissive = f"{name}-glow.png" if any(glows(model) for model in models) else None
    if emissive:
        images.save(np.hstack([glow(model, frame) for model in models]), folder / emissive)
    return DepthArt(pictures, f"{name}-depth.png", (low, high), emissive)
