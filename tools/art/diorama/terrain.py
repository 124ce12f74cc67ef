"""The brushes of the terraces, stairs and piers, and the bounds of the walk."""

from .ground import CREST, EDGE, MAP_SIZE, QUAY, SEA, SQUARE, STREET, TERRACES
from .level import Level

_RISE, _TREAD = 0.25, 0.5


def _stairs(level: Level, west: float, east: float, top: float, low: float, high: float) -> None:
    """They climb along +y, and end at y = `top`."""
    count = round((high - low) / _RISE) - 1
    for i in range(count):
        y, z = top - (count - i) * _TREAD, low + (i + 1) * _RISE
        level.brush("steps", (west, y, low), (east, y + _TREAD, z - 0.06), color="#c8c0cc")
        level.brush("ashlar", (west, y - 0.04, z - 0.06), (east, y + _TREAD, z), lighting="painted")
    level.brush("ashlar", (west, top - 0.04, high - 0.06), (east, top + _TREAD, high + 0.01),
                lighting="painted")


def _parapet(level: Level, west: float, south: float, east: float, north: float, z: float,
             height: float = 0.36) -> None:
    level.brush("wall", (west, south, z), (east, north, z + height))
    level.brush("ashlar", (west - 0.05, south - 0.05, z + height),
                (east + 0.05, north + 0.05, z + height + 0.1))


def _cheeks(level: Level, west: float, east: float, south: float, north: float, low: float,
            high: float) -> None:
    """Stepped walls at both sides of a stair."""
    middle = (south + north) / 2
    for x in (west - 0.4, east):
        _parapet(level, x, south, x + 0.4, middle, low, (high - low) / 2 + 0.3)
        _parapet(level, x, middle, x + 0.4, north + 0.4, low, high - low + 0.55)


def _harbour(level: Level) -> None:
    level.brush("water", (-EDGE, -20, SEA - 0.4), (EDGE, 0, SEA - 0.2), solid=False, castsShadows=False,
                lighting="painted")
    level.add("water", id="harbour", min=(-EDGE, -20), max=(EDGE, 0), height=SEA, color="#287088",
              reflect=0.3, waves=0.06, clarity=0.6, foam=0.2)
    level.add("water", id="wet-square", min=(-17.5, 4.4), max=(5.2, 13.5), height=SQUARE + 0.01, wet=0.5,
              reflect=0.42, waves=0.004)
    level.brush("wall", (-EDGE, -0.03, SEA), (EDGE, 0, SEA + 0.25), solid=False, color="#608078")
    level.brush("ashlar", (-EDGE, -0.08, -0.14), (EDGE, 0.5, 0.01), lighting="painted")
    for west, east, south in ((-11, -8, -5), (7, 10, -4)):
        level.brush("deck", (west, south, -0.12), (east, 0, 0.02), lighting="painted")
        level.brush("beam", (west, south - 0.03, -0.26), (east, south + 0.1, 0))
        for x in (west, east):
            level.barrier((x, south, 0), (x, 0, 0))
            for y in (south, south / 2):
                level.model("post", (x, y, 0))
        level.barrier((west, south, 0), (east, south, 0))
    for west, east in ((-17, -11), (-8, 7), (10, 17)):
        level.barrier((west, 0, 0), (east, 0, 0))


def lay_out(level: Level) -> None:
    for west, south, east, north, z in TERRACES:
        level.brush("wall", (west, south, SEA - 0.2), (east, north, z - 0.04))
        image, repeat = ("ground", MAP_SIZE) if north <= MAP_SIZE[1] else ("meadow", (4, 4))
        level.add("brushes", min=(west, south, z - 0.04), max=(east, north, z), image=f"textures/{image}.png",
                  repeat=repeat, lighting="painted", breachable=False, cutsAway=False)
    _harbour(level)
    for west, east, top, low, high in ((-6, -3, 4, QUAY, SQUARE), (-15, -13, 4, QUAY, SQUARE),
                                       (9, 12, 24, STREET, CREST)):
        _stairs(level, west, east, top, low, high)
        _cheeks(level, west, east, top - ((high - low) / _RISE - 1) * _TREAD, top, low, high)
    _stairs(level, 2, 5, 17, SQUARE, STREET)
    _stairs(level, -13, -11, 17, SQUARE, STREET)
    for start, end, y, z in ((-EDGE, -15.4, 4, SQUARE), (-12.6, -6.4, 4, SQUARE), (-2.6, EDGE, 4, SQUARE),
                             (5, EDGE, 14, STREET), (5, 8.6, 24, CREST), (12.4, EDGE, 24, CREST)):
        _parapet(level, start, y, end, y + 0.35, z)
    _parapet(level, 5, 14.35, 5.35, 17, STREET)
    _parapet(level, 5, 24.35, 5.35, 31, CREST)
    _parapet(level, 1.6, 13.7, 2, 17, SQUARE, 2.36)
    for x, near, far, z in ((-17, 0, 4, QUAY), (17, 0, 4, QUAY), (-17, 4, 13, SQUARE), (5.6, 4, 6, SQUARE),
                            (5.6, 11.5, 14, SQUARE), (-17, 22, 26, STREET), (19, 14, 24, STREET),
                            (16, 24, 29, CREST)):
        level.barrier((x, near, z), (x, far, z))
    for start, end, line, z in ((-17, -13.1, 13.1, SQUARE), (-10.9, 1.9, 13.1, SQUARE),
                                (-17, 5, 26.1, STREET),
                                (5, 16, 29, CREST)):
        level.barrier((start, line, z), (end, line, z))
    for x in (-13.1, -10.9):
        level.block((x, 15, SQUARE), (0.2, 4, 4))
