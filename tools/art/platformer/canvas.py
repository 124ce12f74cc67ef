"""A small picture that is drawn on texel by texel, in whole steps of the palette's ramps."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from .. import images
from .. import palette as p
from ..noise import value_noise
from ..vectors import Array

TILE = 16
Colour = tuple[int, ...]
Point = tuple[float, float]
CLEAR = (0, 0, 0, 0)
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def opaque(colour: Array) -> Colour:
    return (*(int(round(channel * 255)) for channel in colour), 255)


@cache
def tone(material: p.Material, step: float, alpha: int = 255) -> Colour:
    """Steps run from 0, the darkest, to 8."""
    return (*opaque(material.colour(np.array(step / 8)))[:3], alpha)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return tuple(round(x + (y - x) * share) for x, y in zip(a, b))


def ramp(material: p.Material) -> list[Colour]:
    return [tone(material, step) for step in range(9)]


def noise(x: Array, y: Array | float, key: object, period: int = 32) -> Array:
    return value_noise(np.stack(np.broadcast_arrays(x, y), axis=-1), key, period)


def shifted(values: Array, right: int, down: int) -> Array:
    """What moves in repeats the edge."""
    rows, columns = (np.clip(np.arange(n) - by, 0, n - 1) for n, by in zip(values.shape, (down, right)))
    return np.asarray(values[rows][:, columns])


def grown(mask: Array) -> Array:
    return np.asarray(mask | shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1)
                      | shifted(mask, 0, -1))


def _ink(colour: Colour) -> tuple[int, int, int, int]:
    red, green, blue, alpha = (*colour, 255)[:4]
    return red, green, blue, alpha


class Canvas:
    """x runs right and y down. Methods that change the whole picture return it."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.image = Image.new("RGBA", (width, height))
        self._draw = ImageDraw.Draw(self.image)

    @staticmethod
    def of(pixels: Array) -> "Canvas":
        canvas = Canvas(pixels.shape[1], pixels.shape[0])
        canvas.image.paste(Image.fromarray(pixels.astype(np.uint8)))
        return canvas

    @property
    def pixels(self) -> Array:
        return np.array(self.image)

    @property
    def mask(self) -> Array:
        return np.asarray(self.pixels[..., 3] > 0)

    def grid(self) -> tuple[Array, Array]:
        y, x = np.indices((self.height, self.width))
        return x, y

    def dither(self) -> Array:
        """Ordered thresholds, from -0.5 to 0.5."""
        x, y = self.grid()
        return np.asarray(_BAYER[y % 4, x % 4] - 0.5)

    def dot(self, x: float, y: float, colour: Colour) -> None:
        self._draw.point((round(x), round(y)), _ink(colour))

    def rect(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        self._draw.rectangle((round(x), round(y), round(x + width) - 1, round(y + height) - 1), _ink(colour))

    def oval(self, x: float, y: float, rx: float, ry: float, colour: Colour) -> None:
        self._draw.ellipse((round(x - rx), round(y - ry), round(x + rx), round(y + ry)), _ink(colour))

    def line(self, points: Sequence[Point], colour: Colour, width: int = 1) -> None:
        self._draw.line([(round(x), round(y)) for x, y in points], _ink(colour), width)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon([(round(x), round(y)) for x, y in points], _ink(colour))

    def stamp(self, x: float, y: float, art: str, key: Mapping[str, Colour]) -> None:
        """Each word of `art` is a row, and each letter that `key` has is a texel."""
        for row, letters in enumerate(art.split()):
            for column, letter in enumerate(letters):
                if letter in key:
                    self.dot(round(x) + column, round(y) + row, key[letter])

    def paste(self, other: "Canvas", x: float = 0, y: float = 0) -> None:
        self.image.paste(other.image, (round(x), round(y)), Image.fromarray(other.mask))

    def shade(self, mask: Array, colours: Sequence[Colour], steps: Array | float = 0) -> None:
        """Paints each texel of `mask` with the colour that its step picks."""
        index = np.broadcast_to(np.clip(np.round(steps), 0, len(colours) - 1).astype(int), mask.shape)
        pixels = self.pixels
        pixels[mask] = np.array(colours, np.uint8)[index[mask]]
        self.image.paste(Image.fromarray(pixels))

    def wash(self, colour: Colour, share: Array | float) -> "Canvas":
        """Mixes a colour into what is there."""
        pixels = self.pixels
        mask = pixels[..., 3] > 0
        shares = np.broadcast_to(share, mask.shape)[mask][:, None]
        pixels[mask, :3] = np.round(pixels[mask, :3] * (1 - shares) + np.array(colour[:3]) * shares)
        self.image.paste(Image.fromarray(pixels))
        return self

    def outline(self, colour: Colour = opaque(p.INK)) -> "Canvas":
        self.shade(grown(self.mask) & ~self.mask, [colour])
        return self

    def mirrored(self) -> "Canvas":
        return Canvas.of(self.pixels[:, ::-1])

    def glow(self) -> "Canvas":
        """The emissive map: the texels in lamplight or in the palest teal."""
        pixels = self.pixels
        lit = np.zeros(pixels.shape[:2], bool)
        for colour in (*ramp(p.LAMPLIGHT), tone(p.TEAL, 7), tone(p.TEAL, 8)):
            lit |= (pixels == colour).all(axis=-1)
        pixels[..., :3] = pixels[..., :3] * lit[..., None] * 0.85
        pixels[..., 3] = 255
        return Canvas.of(pixels)

    def save(self, path: Path) -> None:
        picture = self.pixels / 255
        picture[..., :3] *= picture[..., 3:]
        images.save(picture, path)


def packed(cells: Sequence[Canvas], columns: int) -> Canvas:
    return Canvas.of(images.sheet([cell.pixels for cell in cells], columns))
