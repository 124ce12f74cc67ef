"""The house's floor and the garden wall, and the unseen brushes that make depth art solid."""

import itertools

import numpy as np

from ..noise import seeded
from . import plan
from .buildings import CUT, DOORWAY, EAVES, LINTEL
from .plan import DEPTH, UNSEEN, Entry
from .stonework import BRIDGE_LENGTH, deck_height

Span = tuple[float, float]


def _box(columns: Span, rows: Span, heights: Span) -> Entry:
    return {"min": np.round([columns[0], -rows[1], heights[0]], 3).tolist(),
            "max": np.round([columns[1], -rows[0], heights[1]], 3).tolist(), "breachable": False}


def _brush(columns: Span, rows: Span, heights: Span, image: str, **more: object) -> Entry:
    return _box(columns, rows, heights) | {"image": f"{image}.png", "repeat": [2, 2]} | more


def _unseen(columns: Span, rows: Span, heights: Span) -> Entry:
    return _box(columns, rows, heights) | {"color": UNSEEN}


def _house() -> list[Entry]:
    left, right, top, bottom = plan.HOUSE[0], plan.HOUSE[1] + 0.98, plan.HOUSE[2], plan.HOUSE[3] + 0.98
    door = (plan.HOUSE[0] + plan.HOUSE[1] + 1) / 2
    jambs, front, height = (door - DOORWAY / 2, door + DOORWAY / 2), (bottom - 0.16, bottom), EAVES - 0.1
    brushes = [_brush((left, right), (top, bottom), (0, 0.03), "boards", cutsAway=False, lighting="painted"),
               _unseen(jambs, front, (LINTEL, height)),
               _unseen((left, left + 0.16), (top, bottom), (0, height)),
               _unseen((left, right), (top, top + 0.16), (0, height))]
    columns: Span
    rows: Span
    for columns, rows in (((left, jambs[0]), front), ((jambs[1], right), front),
                          ((right - 0.16, right), (top, bottom))):
        brushes += [_unseen(columns, rows, (0, CUT - 0.02)), _unseen(columns, rows, (CUT + 0.02, height))]
    return brushes


def _deck() -> list[Entry]:
    left, _, top, bottom = plan.BRIDGE
    brushes = []
    for x in np.arange(0, BRIDGE_LENGTH, 0.25):
        z = deck_height(x + 0.125 - BRIDGE_LENGTH / 2)
        brushes.append(_unseen((left + x, left + x + 0.25), (top, bottom + 1), (z - 0.14, z)))
    return brushes


def _stairs() -> list[Entry]:
    """Each step is a tread on a riser."""
    brushes = []
    for (column, row), step in itertools.product(plan.STAIRS, range(4)):
        near, z = row + (step + 1) / 2, -0.25 * (step + 1)
        brushes += [_unseen((column + 0.04, column + 1.96), (near - 0.54, near - 0.04), (-DEPTH, z - 0.06)),
                    _unseen((column, column + 2), (near - 0.54, near), (z - 0.06, z))]
    return brushes


def _garden_wall() -> list[Entry]:
    """Ragged, and nowhere higher than a breach, but for the corner piers and the far sides."""
    rng, (left, right, top, bottom) = seeded("garden wall"), plan.GARDEN
    brushes = []
    for along_x, line, low in ((True, top, 1.5), (False, left, 1.5), (True, bottom, 0.75),
                               (False, right, 0.75)):
        first, last = (left, right) if along_x else (top, bottom)
        joints = first + 0.5 + np.array([0, 1, 1.6, 2.4, 3.6, 4.2, 5, 6]) * (last - first) / 6
        for run, courses in zip(zip(joints, joints[1:]), rng.permutation([0, 1, 1, 2, 2, 3, 1])):
            columns, rows = (run, (line + 0.25, line + 0.75))[::1 if along_x else -1]
            height = low + 0.25 * courses
            brushes += [_brush(columns, rows, (0, height), "ruin", breachable=True),
                        _brush(columns, rows, (height, height + 0.06), "coping", breachable=True,
                               lighting="painted")]
    for column, row, height in ((left, top, 2.5), (right, top, 2.25), (left, bottom, 2),
                                (right, bottom, 1.25)):
        for inset, heights, image in ((0.12, (0, height), "ruin"), (0.04, (height, height + 0.14), "coping")):
            brushes.append(_brush((column + inset, column + 1 - inset), (row + inset, row + 1 - inset),
                                  heights, image))
    return brushes


def brushes() -> list[Entry]:
    return _house() + _deck() + _stairs() + _garden_wall()
