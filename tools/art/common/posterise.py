"""Gives pictures hard edges and few colours, so that they make very small files."""

from pathlib import Path

import numpy as np
from PIL import Image

from ..vectors import Array


def posterised(picture: Array, count: int) -> Array:
    """The colours are found by k-means, started from points far apart, so that small accents survive."""
    solid = picture[..., 3] >= 0.5
    colours = picture[solid, :3] / picture[solid, 3:]
    palette = np.zeros((count, 3))
    error = np.ones(len(colours))
    for entry in palette:
        entry[:] = colours[error.argmax()]
        error = np.minimum(error, ((colours - entry) ** 2).sum(axis=1))
    for _ in range(8):
        owner = ((palette ** 2).sum(axis=1) - 2 * colours @ palette.T).argmin(axis=1)
        for i in np.unique(owner):
            palette[i] = colours[owner == i].mean(axis=0)
    result = np.zeros_like(picture)
    result[solid] = np.column_stack([palette[owner], np.ones(len(owner))])
    return result


def trim_palette(path: Path) -> None:
    """Rewrites a posterised PNG without the unused end of its palette."""
    with Image.open(path) as image:
        palette = (image.getpalette() or [])[:3 * (int(np.asarray(image).max()) + 1)]
        trimmed = Image.frombytes("P", image.size, image.tobytes())
    trimmed.putpalette(palette)
    trimmed.save(path, optimize=True, transparency=0)
