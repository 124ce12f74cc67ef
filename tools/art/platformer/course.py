"""The course as numbers. All are in tiles, with x to the right and z up from the bottom of the map."""

from dataclasses import dataclass

from .canvas import Point

WIDTH, HEIGHT = 224, 36


@dataclass(frozen=True)
class Land:
    """All that is under a line."""
    stuff: str
    top: tuple[Point, ...]
    arches: tuple[tuple[float, float, float, float], ...] = ()
    """Openings: middle, width, sill and crown."""


def _stack(stuff: str, left: float, right: float, z: float) -> Land:
    return Land(stuff, ((left, z), (right, z)))


LANDS = (
    Land("masonry", ((122, 13), (131, 13)), ((124.5, 3, 0, 11.5), (128.5, 3, 0, 11.5))),
    Land("masonry", ((134, 14), (143, 14)), ((136.5, 3, 0, 12.5), (140.5, 3, 0, 12.5))),
    Land("masonry", ((152, 14), (157, 14)), ((154.5, 3, 0, 12.5),)),
    _stack("rock", 101, 103, 6), _stack("rock", 106, 109, 7),
    Land("rock", ((157, 14), (160, 14), (164, 16), (168, 16))),
    _stack("rock", 171, 174, 16), Land("rock", ((177, 15), (182, 15), (182, 20), (187, 20))),
    Land("rock", ((199, 19), (203, 19), (205, 21), (224, 21))),
    Land("earth", ((0, 5), (20, 5), (24, 7), (28, 7), (29, 6), (32, 6), (32, 5), (35, 5), (35, 6), (42, 6),
                   (42, 0), (52, 0), (52, 6), (60, 6), (60, 8), (64, 8), (64, 7), (66, 7), (66, 8), (70, 8),
                   (72, 6), (81, 6), (81, 0), (91, 0), (91, 6), (99, 6), (99, 0), (112, 0), (112, 13),
                   (122, 13))),
)
BACK_WALLS = (
    Land("rock", ((96, 5), (96.5, 9), (98, 9.5), (98.5, 13), (100, 13.5), (100.5, 16), (102.8, 16.5),
                  (103, 15), (106, 15), (106.2, 17), (110, 17.5), (111, 16), (114, 15.5), (115, 12))),
    Land("rock", ((98, 7.5), (100.5, 8), (101, 10.5), (102.5, 11), (103, 10))),
    Land("rock", ((106, 11), (106.5, 12.5), (108.5, 12), (109, 9.5), (112.5, 9))),
    Land("masonry", ((54, 8), (55, 8), (55, 10), (56, 10), (56, 10.5), (59, 10.5), (59, 9.5), (60, 9.5),
                     (60, 9), (61, 9)), ((57.5, 2, 0, 9.25),)),
    Land("masonry", ((123, 15), (124, 15), (124, 18), (125, 18), (125, 19), (129, 19), (129, 18.5),
                     (130, 18.5), (130, 16), (131, 16)), ((127, 3, 13, 17.5), (124.5, 3, 0, 11.5),
                                                          (128.5, 3, 0, 11.5))),
    Land("masonry", ((135, 17), (136, 17), (136, 21), (137, 21), (137, 22.5), (140, 22.5), (140, 22),
                     (141, 22), (141, 20), (142, 20), (142, 16), (143, 16)),
         ((139, 2, 14, 17), (138.5, 1.5, 18.5, 21.25), (136.5, 3, 0, 12.5), (140.5, 3, 0, 12.5))),
    Land("masonry", ((146.5, 10.5), (147.5, 10.5), (147.5, 11.5), (148.5, 11.5))),
    Land("rock", ((166, 14), (169, 13.5), (170, 12), (175, 12.5), (176, 14), (178, 14))),
    Land("rock", ((186, 16), (188, 15.5), (189, 13), (190.5, 12.5), (191, 9))),
    Land("rock", ((195, 9), (195.5, 13), (197, 13.5), (197.5, 16.5), (200, 17))),
)

# Left, right and height.
WATERS = ((42, 52, 4), (81, 91, 4), (99, 112, 4), (122, 157, 9), (168, 199, 11))
BRIDGES = ((42, 46, 6), (48, 52, 6))
SHELVES = ((134, 136, 16), (136, 141, 18), (207, 210, 23), (210, 213, 25), (207, 210, 27))
BRANCHES = ((77, 84, 12), (87, 94, 12))
THORNS = ((64, 66, 7), (118, 120, 13), (165, 166, 16))
GALLERY = (211, 217, 29)
WATERFALL = (103, 106, 4, 15)
COTTAGE, LIGHTHOUSE = 6.5, 214

SPAWN, KEEPER = 10.5, 13.5
LANTERNS = (17.5, 53.5, 96, 114.5, 158.5, 184.5)
SPRINGS = (75, 180.5)
# Sheet, x and the way that it walks.
FOES = (("snail", 37, 3.5), ("snail", 66.8, 2.5), ("beetle", 124.5, 4.5), ("beetle", 137, 4),
        ("snail", 153, 3), ("beetle", 207, 4))
# The middle of the deck's top, its way along x and z, and the seconds for that.
RAFTS = ((82.75, 6, 6.5, 0, 3.2), (110.5, 7, 0, 6, 3.2), (144.75, 14, 5.5, 0, 2.6),
         (188.75, 20, 3, 0, 2), (196.5, 17, 0, 3, 2))


def _arc(x: float, z: float, reach: float = 1.5) -> tuple[Point, ...]:
    return (x - reach, z - 0.8), (x, z), (x + reach, z - 0.8)


GEMS = (
    (22, 6.4), (24, 7.4), (26, 7.4), *_arc(33.5, 8.2), *_arc(47, 8.2), (59.5, 8.6), *_arc(65, 10.2),
    (75, 9.5), (75, 12), (81, 12.4), (85.5, 14), (90, 12.4), (84.5, 6.6), (87.5, 6.6),
    (100, 8), (104.5, 9), (110.5, 9.5), (110.5, 12), *_arc(119, 15.2), (132.5, 15.4), (137.5, 18.4),
    (139.5, 18.4), (146, 14.6), (149, 14.6), (162, 15.5), (169.5, 18.2), (175.5, 17.8), (180.5, 18.5),
    (180.5, 21), (191, 20.6), (194.3, 21.6), (204, 20.5), (211.5, 25.4),
)


def slopes() -> list[tuple[Point, Point]]:
    return [(a, b) for land in LANDS for a, b in zip(land.top, land.top[1:]) if a[0] != b[0] and a[1] != b[1]]


def flats() -> list[tuple[float, float, float]]:
    """The level stretches of dry ground: left, right and height."""
    return [(a[0], b[0], a[1]) for land in LANDS for a, b in zip(land.top, land.top[1:])
            if a[1] == b[1] > 0]


def ground(x: float) -> float:
    """The height of the land, which is 0 where there is none."""
    return max((a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]) for land in LANDS
                for a, b in zip(land.top, land.top[1:]) if a[0] <= x < b[0]), default=0)
