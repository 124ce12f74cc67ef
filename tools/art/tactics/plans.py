"""The two maps, a character for each cell, with north at the top.

Ground: . grass   , dirt   _ paving   ~ water   = bridge   ^ terrace   s S its stairs, from the south
Walls: # high   % on the terrace   w low   X a building's place
Things: T O F trees   b bush   h hay   B barrel   C crates   L lamp   f fire   $ chest   E the way on
People: 1 2 3 the party   g slime   r raider   p poacher   K the chief
"""

from dataclasses import dataclass

from ..diorama.level import Entry


@dataclass(frozen=True)
class Plan:
    cells: str
    # Each has its model, its origin and its turn.
    buildings: tuple[tuple[str, tuple[float, float, float], float], ...]
    chests: tuple[str, ...]
    """These are their items, from the north."""
    known: tuple[int, int, int, int]
    """The party remembers the cells from this west and south to this east and north."""
    settings: Entry


_FORD = """
FFOFFTFFOFTFF~~~FTFFOFFEFFF
FO..T....O.b.~~~.b...F,,,.F
F...XXXXX...T~~~..T..w,p,wF
T...XXXXX....~~~b....w,,,wO
F...XXXXX..h.~~~..$..,,,..F
O...XXXXX....~~~.....,r,.CF
F.bL__B___b..~~~.O..,,,..BT
F.________..~~~.....,,...bF
T.__XX____L.~~~..w.,,,g...F
F.__XX___1,,===,,,,,,,....O
O._____2__,,===,,,,,..T...F
F.C______3..~~~.bww...b...F
F.B.,,.....b~~~~....g.....T
T...,,..h....~~~..h.......F
F.XXX,,...O..~~~~.....O.$.F
O.XXX,.......b~~~.b.......O
F.XXX..T...$..~~~....T...bF
FT...b....b...~~~~.F....F.F
FFOFFTFFOFFTFFF~~~FFTFFOFFF
"""

_KEEP = """
FFFF%%%%%%%%%%%%%%%%%FFFF
FF..%^^f^^XXX^^f^^^$%..FF
F...%^^^^^XXX^^^^^^^%...F
F.F.%^p^^^XXX^^^^C^^%.F.F
F...%^^^^^^K^^^^^^p^%...F
F...%B^^f^^^^^f^^^^^%..FF
FF..#____SSSSS______#...F
F...#_C__sssss___B__#.F.F
F.F.#______________$#...F
F...#__r____f____r__w...F
F...w__________ww____.g.F
FF..._ww____________#...F
F.$.#___B_____C_____#..FF
F...######f__f###w###...F
F.g...b...,,,,....b...F.F
FF...F...L,,,,.F.......FF
F~~~......,1,,.....F....F
F~~~~.b...2,3,..b....F..F
FF~~~..F..,,,,L...F....FF
FFFFFFFFFF,,,,FFFFFFFFFFF
"""

_VIEW: Entry = {"relief": 1, "view": {"mode": "iso", "pixelsPerUnit": 60}}

PLANS = {
    "ford": Plan(_FORD, (("cottage", (6.5, 13.1, 0), 0), ("fountain", (5, 10, 0), 0),
                         ("windmill", (3.5, 3.5, 0), 90)),
                 ("longbow", "potion", "potion"), (-6, -6, 22, 25), _VIEW | {
        "background": "#1b1a2e",
        "sky": {"zenith": "#8490cc", "horizon": "#b098a8", "ground": "#786880"},
        "sun": {"direction": (-0.8, 0.25, -0.5), "color": "#ffc888", "intensity": 1.2},
        "wind": {"direction": (-1, -0.3), "strength": 0.6, "gusts": 1},
        "shadows": {"softness": 2, "lights": 0},
        "post": {"bloom": {"threshold": 0.85, "intensity": 0.4}, "toneMapping": "soft",
                 "grade": {"exposure": 1.02, "contrast": 1.08, "saturation": 0.95, "vignette": 0.35}}}),
    "keep": Plan(_KEEP, (("tower", (11.5, 17.5, 1), 0),), ("potion", "potion", "sunblade"), (3, -6, 23, 22),
                 _VIEW | {
        "background": "#0c0e1e",
        "sky": {"zenith": "#4c5c9c", "horizon": "#48507c", "ground": "#383850"},
        "sun": {"direction": (-0.5, 0.55, -0.7), "color": "#90a8f0", "intensity": 0.55},
        "wind": {"direction": (-1, -0.3), "strength": 0.4, "gusts": 1},
        "shadows": {"softness": 2},
        "post": {"bloom": {"threshold": 0.8, "intensity": 0.6}, "toneMapping": "soft",
                 "grade": {"exposure": 1.15, "contrast": 1.12, "vignette": 0.4}}}),
}
