"""Trees, bushes and flowers, as cards lit from the upper right."""

import numpy as np

from .. import palette as p
from ..noise import seeded
from ..vectors import Array
from .canvas import Canvas, Step, blotches

_LEAVES = (".ll. lmmm .mmd ..d.", ".l. lml dmd .d.", "ll.. mmml .dmm ..d.")


def scatter_leaves(canvas: Canvas, mask: Array, leaf: p.Material, step: Step, key: object,
                   flower: p.Material | None = None) -> None:
    """Covers a shape with overlapping sprigs, whose tips roughen its edge."""
    rng = seeded("leaves", key)
    steps = np.broadcast_to(step, mask.shape)
    canvas.fill(mask, leaf, steps - 1.2)
    for y, x in np.argwhere(mask & (rng.random(mask.shape) < 0.13))[::-1]:
        own = round(steps[y, x] + rng.uniform(-0.45, 0.45))
        inks = {"l": (leaf, own + 1), "m": (leaf, own), "d": (leaf, own - 1)}
        canvas.stamp(_LEAVES[rng.integers(3)], x - 1, y - 1, inks)
    if flower:
        inks = {"l": (flower, 7), "m": (flower, 5), "d": (flower, 3)}
        for y, x in np.argwhere(mask & (steps > 3) & (rng.random(mask.shape) < 0.022)):
            canvas.stamp("ml dm", x, y, inks)


def _crown(canvas: Canvas, middle: float, across: float, down: float, leaf: p.Material, key: object,
           flower: p.Material | None = None) -> None:
    rng = seeded("crown", key)
    size, count = min(across, down) * 0.3 + 2, 26 if across > 20 else 9
    spots = [(np.cos(i * 2.4) * np.sqrt((i + 0.5) / count), np.sin(i * 2.4) * np.sqrt((i + 0.5) / count))
             for i in range(count)]
    for i, (u, v) in enumerate(sorted(spots, key=lambda spot: float(-np.hypot(*spot) - spot[1] * 0.7))):
        radius = size * rng.uniform(0.8, 1.15)
        x, y = canvas.width / 2 + u * (across - size * 1.3), middle + v * (down - size)
        light = ((canvas.x - x) * 0.5 - (canvas.y - y) * 1.1) / radius
        scatter_leaves(canvas, canvas.oval(x, y, radius * 1.2, radius * 0.9), leaf,
                       4.2 + 0.9 * u - 1.3 * v + 1.9 * light, (key, i), flower)


def _tree(width: int, height: int, leaf: p.Material, fruit: p.Material | None = None) -> Canvas:
    tree, middle = Canvas(width, height), width / 2
    bend = middle + 1.6 * np.sin(tree.y / 8)
    girth = width / 22 + 3.5 * np.exp((tree.y - height) / 3.5)
    wood = (np.abs(tree.x - bend) < girth) & (tree.y > height * 0.4)
    for side in (-1, 1):
        wood |= tree.stroke((middle, height * (0.8 + side * 0.03)), (middle + side * width / 4, height / 2),
                            3.4)
    tree.fill(wood, p.BARK, 3.6 + np.clip((tree.x - bend) / 2.5, -1.5, 2)
              + 1.3 * blotches(width, height, (width // 2, 10), "bark"))
    tree.shade(wood & (tree.y < height * 0.78), 2)
    _crown(tree, height * 0.38, middle - 3, height * 0.35, leaf, (width, leaf.ramp), fruit)
    return tree


def _fir() -> Canvas:
    tree = Canvas(52, 100)
    tree.rect(24, 80, 5, 20, p.BARK, tree.x - 23.0)
    for tier in range(7, -1, -1):
        down, across = tree.y - 2 - tier * 9.5, tree.x - 26
        skirt = (np.abs(across) < down * (0.42 + tier * 0.1)) & (down < 19
                                                                 + 2.2 * np.sin(across * 0.9 + tier))
        scatter_leaves(tree, skirt, p.NEEDLE, 1.2 + down * 0.22 + across * 0.09, ("fir", tier))
    return tree


def _bush(width: int, height: int, leaf: p.Material, flower: p.Material | None = None) -> Canvas:
    bush = Canvas(width, height)
    _crown(bush, height * 0.62, width / 2 - 2, height * 0.52, leaf, ("bush", width), flower)
    return bush


def _tuft(height: int, flower: p.Material | None = None, head: str = ".m. mcl .d.") -> Canvas:
    tuft, rng = Canvas(18, height), seeded("tuft", height, flower and flower.ramp)
    for x in range(4, 15, 2):
        tip = (x + (x - 9) * 0.4 + rng.uniform(-1, 1), rng.uniform(2, height * 0.6))
        tuft.fill(tuft.stroke((x, height), tip, 1.2), p.GRASS, 7.4 - 5 * tuft.y / height + x % 4 / 3)
        if flower and x % 4 == 0:
            tuft.stamp(head, round(tip[0]) - 1, round(tip[1]) - 2,
                       {"l": (flower, 7), "m": (flower, 6), "d": (flower, 4), "c": (p.GOLD, 5),
                        "b": (p.BARK, 3)})
    return tuft


def _potted(flower: p.Material) -> Canvas:
    pot = Canvas(18, 22)
    pot.fill((np.abs(pot.x - 8.5) < 8.5 - pot.y / 4.5) & (pot.y > 13), p.CLAY, 3 + pot.x / 4)
    pot.rect(3, 13, 12, 2, p.CLAY, 7)
    scatter_leaves(pot, pot.oval(9, 8, 6.5, 5), p.LEAF, 7 - pot.y / 4, "pot")
    for x, y in ((3, 6), (7, 2), (12, 4), (8, 7), (13, 9)):
        pot.stamp(".l. mlm .m.", x, y, {"l": (flower, 7), "m": (flower, 5)})
    return pot


def _hay() -> Canvas:
    hay = Canvas(36, 30)
    straw = blotches(36, 30, (30, 6), "hay")
    heap = hay.oval(18, 30, 16, 27) | (hay.oval(18, 30, 18, 29) & (straw > 0.3))
    return hay.fill(heap, p.THATCH, 5.4 + 1.4 * straw + (hay.x - 18) / 11 - hay.y / 20 - (hay.y % 9 < 1))


def plants() -> dict[str, Canvas]:
    spike = ".l. .m. lmd .m. mmd"
    return {
        "oak": _tree(88, 96, p.LEAF), "lime": _tree(72, 84, p.LIME), "amber": _tree(72, 84, p.AMBER),
        "cherry": _tree(72, 76, p.BLOSSOM), "orchard": _tree(56, 62, p.LIME, p.RED), "fir": _fir(),
        "bush": _bush(36, 24, p.LEAF), "roses": _bush(32, 22, p.LEAF, p.BLOSSOM),
        "broom": _bush(28, 20, p.LIME, p.GOLD), "hay": _hay(), "grass": _tuft(9), "reeds": _tuft(14),
        "daisies": _tuft(11, p.WHITE), "poppies": _tuft(12, p.RED, "mm. dbm .d."),
        "lavender": _tuft(16, p.VIOLET, spike), "sunflowers": _tuft(28, p.GOLD, ".lml. mbbbl mbbbm .dmd."),
        "geranium": _potted(p.RED), "violets": _potted(p.VIOLET),
    }
