"""The palette. A material is a ramp from cool shadow to warm light, and a surface texture."""

from dataclasses import dataclass

import numpy as np

from .vectors import Array


def rgb(code: str) -> Array:
    return np.array(list(bytes.fromhex(code))) / 255.0


@dataclass(frozen=True)
class Material:
    ramp: str
    """sRGB colours, darkest first."""
    grain: float = 0.05
    """How far the texture moves a point along the ramp."""
    frequency: tuple[float, float, float] = (14, 14, 14)
    """Of the texture, along each of a solid's own axes."""
    glows: bool = False

    def colour(self, level: Array) -> Array:
        """The colours at places 0..1 along the ramp."""
        stops = np.array([rgb(code) for code in self.ramp.split()])
        places = np.linspace(0, 1, len(stops))
        return np.stack([np.interp(level, places, channel) for channel in stops.T], axis=-1)


SHADOW = rgb("122436")
INK = rgb("221a2b")
BACKGROUND = "#16262b"

GRASS = Material("1f4740 38693f 5c903f 86b04a bfd468")
DIRT = Material("4a3735 7d5b43 ae8758 d0ad74 ecd6a0")
SOIL = Material("2a1f27 46302d 674635 8a6343 ad8758")
WATER = Material("1b3f63 246487 3590a5 6fc0b8 e0f5e4")
COBBLE = Material("3e3c48 6d6665 9c9283 c4b89f e9dfc2")

LEAF = Material("112c33 1e4d3c 3b7a3e 76aa43 c5da68", 0.03)
LIME = Material("1a3835 37633a 6b973b abc44a e9ec85", 0.03)
AMBER = Material("42222e 87392c cc692c eea23c fcdc78", 0.03)
BLOSSOM = Material("4d2d50 94507a d5829d f4b6bf ffeae0", 0.03)
NEEDLE = Material("0d222e 153c3d 235f4b 478a58 97bf72", 0.05)
BARK = Material("201a24 3d2c2d 604433 886542 b08d5c", 0.16, (26, 26, 3))
BIRCH = Material("353748 74758a b4b1ac e2dccb fbf6e4", 0.3, (5, 5, 20))

WOOD = Material("2e2128 593b30 8c613d bb8d54 e3bf80", 0.09, (30, 30, 3))
BEAM = Material("1d1620 37252a 57392f 7a5338 a0764a", 0.07, (30, 30, 3))
STONE = Material("272b3c 4b5163 7c7f86 aeaa9e ded7bd", 0.09, (11, 11, 11))
PLASTER = Material("4f4760 90818a cbb9a3 f0dfb9 fff6da", 0.04, (5, 5, 5))
CLAY = Material("341c2b 68292f a64535 d6713f f2aa68", 0.05)
SLATE = Material("1a2038 2c3b5c 456185 6c90ab abc8d0", 0.05)
THATCH = Material("3a2829 70492e ac7d39 d9b053 f6e08c", 0.12, (45, 45, 3))
IRON = Material("12131f 222538 383e52 5b6478 939cab", 0.02)
TEAL = Material("14283a 1b4a58 27767b 4ea59a 9ad5b8", 0.04)
LAMPLIGHT = Material("a04a22 e08a30 ffc455 ffe699 fffbe0", 0.15, (6, 6, 6), glows=True)

RED = Material("3d142c 82203a c93a3c ee6a4a ffab7a", 0.02)
BLUE = Material("1b1d47 2b3a82 3f64bd 6c9be2 b4d6f7", 0.02)
VIOLET = Material("2a1c4a 523889 8462c2 b396e6 e4d2fa", 0.02)
GOLD = Material("5c3426 a86a26 e5a92e fbd651 fff5a8", 0.02)
ORANGE = Material("4a1f28 953724 dc6823 f79b36 ffd27a", 0.02)
WHITE = Material("555a7c 9a9db8 d8d6d8 f8f3e6 ffffff", 0.02)
SKIN = Material("7a4048 c07862 eeab84 fcd0a4 ffecca", 0.0)
