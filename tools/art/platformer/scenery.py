"""Which trees, buildings and plants stand where."""

from dataclasses import dataclass

from .. import palette as p
from ..noise import seeded
from . import buildings, course, furniture, trees
from .backdrops import GLOOM, MIST, eaves
from .canvas import TILE, Canvas, mix, ramp


@dataclass(frozen=True)
class Prop:
    picture: str
    x: float
    z: float
    """Of the middle of its foot."""
    mirrored: bool = False


GROVE_PARALLAX, EAVES_PARALLAX = (0.7, 1), (1.3, 0)
_SHELF_LEGS = (2, 4, 2, 4, 4)
_STANDING = {
    "fir": (1, 27.5, 40, 62, 69, 117, 161.5, 220.5), "small-fir": (16, 30.5, 72.5, 120.5, 166.5, 202, 222.5),
    "giant": (77.5, 93.5), "oak": (21.5, 55.5), "birch": (36.5, 113.5),
    "cottage": (course.COTTAGE,), "lighthouse": (course.LIGHTHOUSE,),
    "bush": (0.5, 25.5, 39, 62.5, 73.5, 97, 116.5, 166, 218.5),
    "shrub": (19, 31, 53, 68, 79.5, 92.5, 121, 173, 185.5, 200.5, 206.5),
    "fence": (14, 17, 219, 222), "barrel": (1.5, 12, 217), "column": (121.3, 153, 156.3), "stump": (58, 142),
    "boulder": (26.8, 67.5, 157.8, 221), "pebble": (33, 41, 107.5, 172, 183),
    "sign": (19.2, 98.2, 167.2), "up-sign": (73.2, 178.6)}


def pictures() -> dict[str, Canvas]:
    haze = mix(GLOOM, MIST, 0.12)
    made = {
        "fir": trees.fir(0, 132, ramp(p.NEEDLE)[1:]).wash(haze, 0.2),
        "small-fir": trees.fir(1, 76, ramp(p.NEEDLE)[1:]).wash(haze, 0.1),
        "giant": trees.oak(0, 250, 15, p.LEAF), "oak": trees.oak(1, 160, 10, p.LEAF),
        "birch": trees.oak(2, 112, 5, p.AMBER),
        "far-oak": trees.oak(3, 250, 9, p.NEEDLE).wash(haze, 0.58),
        "far-fir": trees.fir(2, 190, ramp(p.NEEDLE)).wash(haze, 0.62),
        "bush": trees.bush(0, 26, p.NEEDLE), "shrub": trees.bush(1, 16, p.LEAF),
        "cottage": buildings.cottage(), "lighthouse": buildings.lighthouse(),
        "fence": furniture.fence(), "barrel": furniture.barrel(),
        "column": furniture.column(46), "stump": furniture.column(24),
        "boulder": furniture.boulder(34, 20), "pebble": furniture.boulder(18, 10),
        "sign": furniture.signpost("......x.. .......x. xxxxxxxxx .......x. ......x.."),
        "up-sign": furniture.signpost("....x.... ...xxx... ..x.x.x.. ....x.... ....x...."),
        "bridge": furniture.bridge(4), "crystals": furniture.crystals(), "fossil": furniture.fossil(),
        "eaves": eaves()}
    made |= {f"bough-{right - left}": trees.bough(right - left) for left, right, _ in course.BRANCHES}
    return made | {f"shelf-{right - left}-{legs}": furniture.shelf(right - left, legs)
                   for (left, right, _), legs in zip(course.SHELVES, _SHELF_LEGS)}


def props() -> list[Prop]:
    """From back to front."""
    placed = [Prop(name, x, course.ground(x) - 1 / TILE * (name != "lighthouse"),
                   i % 2 == 1 and "sign" not in name)
              for name, places in _STANDING.items() for i, x in enumerate(places)]
    placed += [Prop("bridge", (left + right) / 2, z - 3) for left, right, z in course.BRIDGES]
    placed += [Prop(f"bough-{right - left}", (left + right) / 2, z - 3, i == 1)
               for i, (left, right, z) in enumerate(course.BRANCHES)]
    shelves = [Prop(f"shelf-{right - left}-{legs}", (left + right) / 2, z - legs)
               for (left, right, z), legs in zip(course.SHELVES, _SHELF_LEGS)]
    return placed + shelves[::-1]


def grove() -> list[Prop]:
    """Misty trees between the road and the backdrops, which end before the ruins."""
    places = (-5, 19, 27, 39, 45, 50, 61, 66, 72)
    return [Prop("far-fir" if i % 3 == 1 else "far-oak", x, 2 + i * 0.7 % 1.5, i % 2 == 1)
            for i, x in enumerate(places)]


def buried() -> list[Prop]:
    places = ((5, 0.8), (16, 0.6), (25, 2), (38, 1.2), (57, 1.5), (63, 3.4), (69, 2.2), (76, 1), (95, 1.2),
              (116, 8), (118, 4), (162, 10), (209, 16.5), (217, 15.5))
    return [Prop("fossil" if i % 3 == 1 else "crystals", x, z, i % 2 == 1) for i, (x, z) in enumerate(places)]


def overhead() -> list[Prop]:
    """They keep to the top of the view, through the deep wood."""
    return [Prop("eaves", x, 11.6 + i % 2 * 0.6, i % 2 == 1) for i, x in enumerate((56, 77, 93, 112))]


def plants(key: str, share: float) -> dict[tuple[int, int], str]:
    """By the cell that each grows in."""
    rng, cells = seeded("plants", key), {}
    low = ("grass", "grass", "grass", "daisies")
    woodland = (*low, "fern", "fern", "bracken", "sedge", "bluebells", "foxgloves", "toadstools", "glowcaps")
    for left, right, z in course.flats():
        for x in range(int(left), int(right)):
            taken = any(abs(x + 0.5 - spring) < 1.5 for spring in course.SPRINGS) or any(
                start <= x < end for start, end, _ in course.THORNS)
            if rng.random() < share and not taken:
                kinds = low if key == "front" or 3 < x < 11 else woodland if x < 157 else (*low, "sedge",
                                                                                           "bluebells")
                cells[x, int(z)] = str(rng.choice(kinds))
    if key == "front":
        return cells | {(x, z): f"thorns{x % 2}" for left, right, z in course.THORNS
                        for x in range(left, right)}
    return cells | {(x, z): "rushes" for left, right, z in course.WATERS[:3] for x in (left, right - 1)}
