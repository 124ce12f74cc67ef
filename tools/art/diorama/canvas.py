"""A pixel-art picture, painted in whole steps of the palette's ramps."""

import functools
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from .. import images
from ..noise import value_noise
from ..palette import INK, Material
from ..vectors import Array

TEXELS = 20
"""To a unit, in the town."""

Step = float | Array
"""0 is the darkest colour of a ramp, and 8 the lightest."""

Inks = Mapping[str, tuple[Material, int]]


@functools.cache
def _ramp(material: Material) -> Array:
    return np.column_stack([material.colour(np.linspace(0, 1, 9)), np.ones(9)])


def tone(material: Material, step: Step) -> Array:
    return np.asarray(_ramp(material)[np.clip(np.round(step), 0, 8).astype(int)])


def blotches(width: int, height: int, cells: tuple[int, int], key: object) -> Array:
    """Noise in -1..1 with so many cells across and down. It tiles where those are equal."""
    y, x = np.mgrid[:height, :width]
    return value_noise(np.stack([x * cells[0] / width, y * cells[1] / height], -1), key, max(cells))


class Canvas:
    """Rows run down. What is painted with a material that glows is also kept for an emissive map."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels = np.zeros((height, width, 4))
        self.glow = np.zeros((height, width), bool)
        self.y, self.x = np.mgrid[:height, :width]

    @classmethod
    def of(cls, material: Material, steps: Array) -> "Canvas":
        return cls(steps.shape[1], steps.shape[0]).fill(np.ones(steps.shape, bool), material, steps)

    def fill(self, mask: Array, material: Material, step: Step) -> "Canvas":
        self.pixels[mask] = tone(material, step[mask] if isinstance(step, np.ndarray) else step)
        self.glow[mask] = material.glows
        return self

    def area(self, x: float, y: float, width: float, height: float) -> Array:
        return np.asarray((self.x >= x) & (self.x < x + width) & (self.y >= y) & (self.y < y + height))

    def oval(self, x: float, y: float, across: float, down: float) -> Array:
        return np.asarray(((self.x + 0.5 - x) / across) ** 2 + ((self.y + 0.5 - y) / down) ** 2 <= 1)

    def stroke(self, start: tuple[float, float], end: tuple[float, float], width: float) -> Array:
        dx, dy = end[0] - start[0], end[1] - start[1]
        x, y = self.x + 0.5 - start[0], self.y + 0.5 - start[1]
        along = np.clip((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-9), 0, 1)
        return np.asarray(np.hypot(x - along * dx, y - along * dy) <= width / 2)

    def rect(self, x: float, y: float, width: float, height: float, material: Material, step: Step) -> None:
        self.fill(self.area(x, y, width, height), material, step)

    def shade(self, mask: Array, depth: float = 1) -> None:
        """Darkens towards a cool shadow."""
        self.pixels[mask & ~self.glow, :3] *= np.array([0.8, 0.77, 0.84]) ** depth

    def raised(self, mask: Array, material: Material, step: Step) -> None:
        """Fills a shape with a lit upper edge, and a shadow below it."""
        self.shade(np.roll(mask, (1, -1), (0, 1)) | np.roll(mask, 1, 0))
        self.fill(mask, material, step + 1.0 * ~np.roll(mask, (1, -1), (0, 1)))

    def stamp(self, pattern: str, x: int, y: int, inks: Inks) -> "Canvas":
        """Rows are parted by white space, and a full stop is clear."""
        for row, letters in enumerate(pattern.split(), y):
            for column, letter in enumerate(letters, x):
                if letter != "." and 0 <= row < self.height and 0 <= column < self.width:
                    self.pixels[row, column] = tone(*inks[letter])
                    self.glow[row, column] = inks[letter][0].glows
        return self

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        place = np.s_[y:y + other.height, x:x + other.width]
        seen = other.pixels[..., 3] > 0
        self.pixels[place][seen] = other.pixels[seen]
        self.glow[place][seen] = other.glow[seen]

    def outlined(self) -> "Canvas":
        """Adds a dark line round the art, tinted by the colour inside it."""
        padded = np.pad(self.pixels, ((1, 1), (1, 1), (0, 0)))
        for near in (padded[2:, 1:-1], padded[:-2, 1:-1], padded[1:-1, 2:], padded[1:-1, :-2]):
            edge = (self.pixels[..., 3] == 0) & (near[..., 3] > 0)
            self.pixels[edge] = near[edge] * (0.16, 0.12, 0.14, 1) + (*INK * 0.8, 0)
        return self

    def save(self, path: Path) -> None:
        images.save(self.pixels, path)

    def save_glow(self, path: Path) -> None:
        images.save(np.where(self.glow[..., None], self.pixels, (0.0, 0.0, 0.0, 1.0)), path)
