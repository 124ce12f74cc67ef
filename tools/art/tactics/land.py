"""Turns a plan into a level, and paints its ground."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from .. import palette as p
from ..diorama.canvas import TEXELS, Canvas, blotches
from ..diorama.flora import plants
from ..diorama.level import Level
from ..diorama.surfaces import cobbles, masonry, turf
from ..noise import seeded
from ..vectors import Array
from .plans import Plan

_MARGIN = 7
"""The ground and the forest go on for so many cells round the plan."""
_GROUNDS = ".,_^~=sS"
_TREES = {"T": "amber", "O": "lime", "F": "fir"}
_FOLK = {"1": "knight", "2": "ranger", "3": "witch", "g": "slime", "r": "raider", "p": "poacher",
         "K": "chief"}
_FLOWERS = ("grass", "grass", "grass", "daisies", "poppies", "lavender")


def _rectangles(mask: Array) -> Iterator[tuple[int, int, int, int]]:
    """Covers the mask, whose first index is y, and yields each west, south, east and north."""
    left = mask.copy()
    for y, x in np.argwhere(mask):
        if left[y, x]:
            width = int(np.argmin(np.append(left[y, x:], False)))
            height = int(np.argmin(np.append(left[y:, x:x + width].all(axis=1), False)))
            left[y:y + height, x:x + width] = False
            yield x - _MARGIN, y - _MARGIN, x + width - _MARGIN, y + height - _MARGIN


class Land:
    def __init__(self, name: str, plan: Plan) -> None:
        self.name, self.plan, self.level = name, plan, Level(plants())
        self.rng = seeded("tactics", name)
        self.cells = np.array([list(row) for row in reversed(plan.cells.split())])
        under = [[self._ground_in(row, x) for x in range(len(row))] for row in self.cells]
        self.ground = np.pad(np.array(under), _MARGIN, "edge")
        beyond = np.pad(np.zeros(self.cells.shape, bool), _MARGIN, constant_values=True)
        self.ground[beyond & np.isin(self.ground, list("^_"))] = "."

    @staticmethod
    def _ground_in(row: Array, x: int) -> str:
        """A thing stands on the nearest dry ground in its row."""
        if row[x] in _GROUNDS:
            return str(row[x])
        if row[x] in "%#EFTO":
            return {"%": "^", "#": "_", "E": ","}.get(row[x], ".")
        return str(row[min((i for i, cell in enumerate(row) if cell in ".,_^"), key=lambda i: abs(i - x))])

    def _covered(self, grounds: str, canvas: Canvas) -> Array:
        """Returns how much of each texel's surroundings is of those grounds."""
        cells = np.isin(self.ground, list(grounds))[::-1]
        share: Array = cells[canvas.y // TEXELS, canvas.x // TEXELS].astype(float)
        for axis in (0, 1):
            share = np.mean([np.roll(share, step, axis) for step in range(-8, 9)], axis=0)
        return share

    def _picture(self) -> Canvas:
        height, width = np.multiply(self.ground.shape, TEXELS)
        canvas = Canvas(width, height)

        def tiled(tile: Array) -> Array:
            return np.asarray(tile[canvas.y % tile.shape[0], canvas.x % tile.shape[1]])

        blades, patches = tiled(turf(80)), blotches(width, height, (16, 16), self.name)
        ragged = 0.14 * blotches(width, height, (90, 90), "edges") - 0.05 * blades
        canvas.fill(canvas.x >= 0, p.GRASS, 4 + blades + np.round(patches * 0.9 + blades * 0.15))
        worn = self._covered(",_=~", canvas) + ragged
        canvas.fill(worn > 0.33, p.DIRT, 4.6 + 0.5 * np.roll(blades, 7, 1) - (worn < 0.45))
        steps, offsets = (tiled(part) for part in cobbles(80, 10))
        paved = self._covered("_sS", canvas)[(canvas.y + offsets[..., 0]) % height,
                                             (canvas.x + offsets[..., 1]) % width] > 0.45
        canvas.fill(paved, p.COBBLE, 4.6 + 0.75 * steps).fill(paved & (steps == -2) & (patches > 0.1),
                                                              p.GRASS, 3)
        canvas.fill(self._covered("^", canvas) > 0.2, p.COBBLE,
                    4.6 + 0.7 * tiled(masonry(120, 80, 10, (13, 24), "keep")))
        # A brush's texture repeats from the world's origin.
        canvas.pixels = np.roll(canvas.pixels, (_MARGIN * TEXELS, -_MARGIN * TEXELS), (0, 1))
        return canvas

    def _build_ground(self) -> None:
        level, (rows, columns) = self.level, self.ground.shape
        for grounds, top in ((".,_sS", 0), ("^", 1)):
            for west, south, east, north in _rectangles(np.isin(self.ground, list(grounds))):
                level.brush("wall", (west, south, -1), (east, north, top - 0.04))
                level.add("brushes", min=(west, south, top - 0.04), max=(east, north, top),
                          image=f"{self.name}-ground.png",
                          repeat=(columns, rows), lighting="painted", cutsAway=False)
        for west, south, east, north in _rectangles(self.ground == "s"):
            for step in range(4):
                level.brush("steps", (west, south + step / 2, step / 4), (east, north + 1, (step + 1) / 4))
        for west, south, east, north in _rectangles(self.ground == "="):
            level.brush("deck", (west - 0.2, south, -0.1), (east + 0.2, north, 0.03), lighting="painted")
            for x in np.arange(west, east, 1.5):
                for y in (south, north):
                    level.model("fence", (x, y, 0), scale=(0.75, 1, 0.8), cutsAway=False)
        low, high = (-_MARGIN, -_MARGIN), (columns - _MARGIN, rows - _MARGIN)
        level.brush("water", (*low, -1.2), (*high, -0.9), lighting="painted", solid=False, castsShadows=False)
        wet = np.argwhere(self.ground == "~")[:, ::-1] - _MARGIN
        level.add("water", min=wet.min(axis=0), max=wet.max(axis=0) + 1, height=-0.35, color="#287088",
                  reflect=0.25,
                  waves=0.05, clarity=0.5, foam=0.18, mirrors=False)

    def _build_walls(self) -> None:
        cells = np.pad(self.cells, _MARGIN)
        for sign, foot, top in (("#", 0, 1.7), ("%", 1, 2.6), ("w", 0, 0.6)):
            for west, south, east, north in _rectangles(cells == sign):
                self.level.brush("wall", (west + 0.1, south + 0.1, foot), (east - 0.1, north - 0.1, top))
                self.level.brush("ashlar", (west, south, top), (east, north, top + 0.12))
                for brush in self.level.lists["brushes"][-2:]:
                    brush["cutsAway"] = sign != "w"
            for y, x in np.argwhere(self.cells == sign):
                if sign != "w" and (x + y) % 2 == 0:
                    self.level.brush("ashlar", (x + 0.12, y + 0.12, top + 0.12),
                                     (x + 0.88, y + 0.88, top + 0.5))
                    self.level.lists["brushes"][-1]["cutsAway"] = True
        for west, south, east, north in _rectangles(cells == "X"):
            is_low = east - west < 3
            self.level.block(((west + east) / 2, (south + north) / 2, 0),
                             (east - west, north - south, 0.9 if is_low else 4))
        for model, at, degrees in self.plan.buildings:
            if model == "fountain":
                self.level.model(model, at, degrees, scale=0.7)
            else:
                self.level.model(model, at, degrees)

    def _add_fire(self, at: Array) -> None:
        self.level.model("barrel", at, solid=(0.7, 0.7, 0.9), color="#70707c", scale=(1, 1, 0.8))
        self.level.add("lights", position=at + (0, 0, 1.35), color="#ffa048", intensity=1.7, radius=4.2)
        self.level.add("emitters", position=at + (0, 0, 0.75), shape="sphere", radius=0.2, rate=45,
                       life=(0.35, 0.7),
                       warmup=1, velocity=(0, 0, 1.1), turbulence=0.8, size=(0.16, 0.3),
                       sizeOverLife=(1, 0.8, 0.1),
                       image="textures/puff.png", colorOverLife=("#ffe699", "#ff9030", "#c0301800"),
                       blend="add",
                       seed=int(at[0] + 31 * at[1]))

    def _add_thing(self, sign: str, at: Array, chests: Iterator[str]) -> None:
        level = self.level
        if sign in _TREES:
            is_shrub = sign == "F" and self.rng.random() < 0.4
            level.plant("bush" if is_shrub else _TREES[sign], at, 1
                        if is_shrub else self.rng.uniform(0.48, 0.66), cutsAway=True)
            level.block(at, (0.8, 0.8, 2.5))
        elif sign in "bh":
            level.plant("hay" if sign == "h" else str(self.rng.choice(["bush", "broom", "roses"])), at, 0.85)
            level.block(at, (0.8, 0.8, 0.8))
        elif sign in "BC":
            level.model("barrel" if sign == "B" else "crates", at, solid=(0.8, 0.8, 0.9), scale=1
                        if sign == "B" else 0.7)
        elif sign == "L":
            level.add("sprites", sheet="actors/lantern.json", animation="on", position=at, size=(0.8, 2.3),
                      lighting="unlit")
            level.add("lights", position=at + (0, 0, 1.9), color="#ffb060", intensity=1.4, radius=4.5,
                      shadows=False)
            level.block(at, (0.5, 0.5, 0.9))
        elif sign == "f":
            self._add_fire(at)
        elif sign == "$":
            level.add("entities", type="chest", position=at, properties={"item": next(chests)})
        elif sign == "E":
            level.add("entities", type="exit", position=at)
        elif sign in _FOLK:
            level.add("entities", type="unit", position=at, properties={"kind": _FOLK[sign]})
        elif sign == "." and self.rng.random() < 0.3:
            level.plant(str(self.rng.choice(_FLOWERS)), at + (*self.rng.uniform(-0.4, 0.4, 2), 0), 0.8,
                        castsShadows=False)

    def _add_things(self) -> None:
        rows, columns = self.cells.shape
        chests = iter(self.plan.chests)
        for y in reversed(range(-_MARGIN + 1, rows + _MARGIN - 1)):
            for x in range(-_MARGIN + 1, columns + _MARGIN - 1):
                ground = self.ground[y + _MARGIN, x + _MARGIN]
                at = np.array([x + 0.5, y + 0.5, ground == "^"])
                if 0 <= x < columns and 0 <= y < rows:
                    self._add_thing(self.cells[y, x], at, chests)
                elif ground == "." and self.rng.random() < 0.14:
                    self.level.plant(str(self.rng.choice(["fir", "fir", "amber", "oak"])), at,
                                     self.rng.uniform(0.55, 0.75), cutsAway=True)
        corners = (-0.1, -0.1, 0), (columns + 0.1, -0.1, 0), (columns + 0.1, rows + 0.1, 0), (-0.1,
                                                                                              rows + 0.1, 0)
        for start, end in zip(corners, corners[1:] + corners[:1]):
            self.level.add("entities", type="fence", position=np.add(start, end) / 2,
                           size=(*(np.abs(np.subtract(end, start))[:2] + 0.1), 0.9))
        west, south, east, north = self.plan.known
        self.level.add("entities", type="known", position=((west + east) / 2, (south + north) / 2, 0),
                       size=(east - west, north - south, 0))
        is_night = self.name == "keep"
        self.level.add("emitters", position=(columns / 2, rows / 2, 1.6), shape="box", box=(columns, rows, 3),
                       rate=16,
                       life=(4, 6), warmup=6, turbulence=0.4, size=(0.05, 0.09), spin=(-120, 120),
                       wind=(0, 0, 0) if is_night else (-0.7, -0.3, -0.25), blend="add"
                       if is_night else "alpha",
                       color="#c8f080" if is_night else "#eea23c",
                       colorOverLife=("#ffffff00", "#ffffff", "#ffffff", "#ffffff00"))

    def write(self, folder: Path) -> None:
        self._picture().save(folder / f"{self.name}-ground.png")
        self._build_ground()
        self._build_walls()
        self._add_things()
        for entry in (entry for entries in self.level.lists.values() for entry in entries):
            for key in ("image", "file", "sheet"):
                if "/" in entry.get(key, ""):
                    entry[key] = "../diorama/" + entry[key]
        self.level.write(self.plan.settings, folder / f"{self.name}.json")
