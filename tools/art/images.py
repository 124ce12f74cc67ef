"""Packs pictures into sheets and writes them as indexed PNGs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from .vectors import Array


def sheet(pictures: Sequence[Array], columns: int) -> Array:
    """Lays pictures of one size out in rows."""
    cells = [*pictures, *[np.zeros_like(pictures[0])] * (-len(pictures) % columns)]
    return np.vstack([np.hstack(cells[i:i + columns]) for i in range(0, len(cells), columns)])


def _nearest(colours: Array, palette: Array) -> Array:
    return np.asarray(np.argmin((palette ** 2).sum(axis=1) - 2 * colours @ palette.T, axis=1))


def _reduce(colours: Array, counts: Array, size: int) -> Array:
    """At most `size` colours that stand for the given ones: k-means, started from points far apart."""
    if len(colours) <= size:
        return colours
    weights = np.sqrt(counts)
    chosen, error = [], np.full(len(colours), 1e9)
    for _ in range(size):
        chosen.append(colours[np.argmax(error * weights)])
        error = np.minimum(error, ((colours - chosen[-1]) ** 2).sum(axis=1))
    palette = np.array(chosen)
    for _ in range(5):
        owner = _nearest(colours, palette)
        total = np.bincount(owner, weights, size)
        sums = np.column_stack([np.bincount(owner, weights * channel, size) for channel in colours.T])
        palette[total > 0] = sums[total > 0] / total[total > 0, None]
    return palette


def save(picture: Array, path: Path) -> None:
    """Writes a premultiplied picture with straight alpha. Clear and opaque pixels stay exactly so."""
    pixels = np.round(np.clip(picture, 0, 1) * 85).astype(np.uint8) * 3
    packed, inverse, counts = np.unique(pixels.view(np.uint32).ravel(), return_inverse=True,
                                        return_counts=True)
    colours = packed.view(np.uint8).reshape(-1, 4).astype(float)
    alpha = colours[:, 3]
    palette, index = np.zeros((1, 4)), np.zeros(len(colours), np.uint8)
    for group, size in ((alpha == 255, 175), ((alpha > 0) & (alpha < 255), 80)):
        if group.any():
            entries = _reduce(colours[group], counts[group], size)
            index[group] = len(palette) + _nearest(colours[group], entries)
            palette = np.vstack([palette, entries])
    palette[1:, :3] *= 255 / palette[1:, 3:]
    table = np.round(np.clip(palette, 0, 255)).astype(np.uint8)
    image = Image.frombytes("P", (picture.shape[1], picture.shape[0]), index[inverse].tobytes())
    image.putpalette(table[:, :3].tobytes())
    image.save(path, optimize=True, bits=8, transparency=table[:, 3].tobytes())
