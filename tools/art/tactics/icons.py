"""The items, and the pictures of the interface and of the marks on the ground."""

import numpy as np

from .. import palette as p
from ..diorama.canvas import Canvas
from ..diorama.sheets import Clips

_SIDE = 16


def _sword(metal: p.Material) -> Canvas:
    icon = Canvas(_SIDE, _SIDE)
    icon.fill(icon.stroke((5, 11), (13.4, 2.6), 3), metal, 4.0 + 3 * (icon.x + icon.y < 15))
    icon.fill(icon.stroke((2.4, 13.6), (5, 11), 2.2), p.WOOD, 3)
    return icon.fill(icon.stroke((3, 8.6), (7.4, 13), 2), p.GOLD, 5)


def _bow(wood: p.Material) -> Canvas:
    icon = Canvas(_SIDE, _SIDE)
    icon.fill(icon.stroke((2.5, 2.5), (13.5, 13.5), 0.9), p.WHITE, 5)
    limb = icon.oval(3.5, 12.5, 11, 11) & ~icon.oval(3, 13, 9.6, 9.6) & (icon.x >= icon.y) & (icon.x > 1)
    icon.fill(limb & (icon.y < 14), wood, 5.0 + icon.y % 2)
    icon.fill(icon.stroke((4, 12), (13, 3), 1), p.WOOD, 7)
    return icon.fill(icon.oval(13, 3, 1.6, 1.6), p.WHITE, 7)


def _staff() -> Canvas:
    icon = Canvas(_SIDE, _SIDE)
    icon.fill(icon.stroke((2.5, 13.5), (10, 6), 2.2), p.WOOD, 3.0 + (icon.x + icon.y < 15))
    return icon.fill(icon.oval(11, 5, 3.6, 3.6), p.ORANGE, 8 - 1.1 * np.hypot(icon.x - 11, icon.y - 3.5))


def _potion() -> Canvas:
    icon = Canvas(_SIDE, _SIDE)
    flask = icon.oval(8, 10, 5, 4.8) | icon.area(6, 3, 4, 4)
    icon.fill(flask, p.SLATE, 7).fill(flask & (icon.y > 7), p.RED, 6.5 - np.hypot(icon.x - 9, icon.y - 8) / 2)
    icon.rect(6, 1, 4, 2, p.WOOD, 5)
    icon.rect(10, 8, 1, 2, p.WHITE, 8)
    return icon


def _bell() -> Canvas:
    icon = Canvas(_SIDE, _SIDE)
    girth = np.interp(icon.y, (1, 2, 3, 5, 10, 12), (1, 1, 2.6, 3.8, 4.6, 6.8))
    icon.fill(icon.oval(8, 13, 1.8, 1.8), p.IRON, 6)
    return icon.fill((np.abs(icon.x - 7.5) < girth) & (icon.y > 0) & (icon.y < 13), p.GOLD,
                     7.4 - np.abs(icon.x - 9) / 1.8 - 2.0 * (icon.y == 10))


def items() -> Clips:
    drawn = {"sword": _sword(p.WHITE), "sunblade": _sword(p.GOLD), "bow": _bow(p.WOOD),
             "longbow": _bow(p.TEAL),
             "staff": _staff(), "potion": _potion(), "bell": _bell()}
    return {name: [(icon.outlined(), 1000)] for name, icon in drawn.items()}


def _plate(material: p.Material, step: float, is_sunk: bool = False) -> Canvas:
    """It is a nine-slice with a border of three texels."""
    plate = Canvas(8, 8)
    upper, lower = (-1.5, 1.5) if is_sunk else (1.6, -1.2)
    plate.fill(plate.area(1, 1, 6, 6), material, step + upper * (plate.y == 1) + lower * (plate.y == 6))
    return plate.outlined()


def _cell(rim: float, inside: float, corners_only: bool = False) -> Canvas:
    mark = Canvas(20, 20)
    x, y = np.abs(mark.x - 9.5), np.abs(mark.y - 9.5)
    edge = (np.maximum(x, y) > (7 if corners_only else 8)) & (np.minimum(x, y) > (4 if corners_only else 0))
    mark.pixels[...] = 1
    mark.pixels[..., 3] = np.where(np.maximum(x, y) > 9, 0, np.where(edge, rim, inside))
    return mark


def pictures() -> dict[str, Canvas]:
    return {"button": _plate(p.SLATE, 2.4), "button-lit": _plate(p.SLATE, 3.6),
            "button-down": _plate(p.SLATE, 2, True),
            "button-chosen": _plate(p.WOOD, 2.6), "well": _plate(p.IRON, 1.4, True),
            "cell": _cell(0.85, 0.3), "cursor": _cell(1, 0, True)}
