"""The errands, and the entities that they are about."""

from ..vectors import Vec
from .ground import SQUARE
from .level import Level
from .town import on_ground

_TEXELS = 22
_ERRANDS = (("Say good morning to the baker", "baker", 1),
            ("Shoo the hens into their pen, east of the square", "hen", 6),
            ("Find apples for the pies, all over town", "apple", 8),
            ("Light the harbour lanterns", "lantern", 3),
            ("Climb to the clock tower and ring the market bell", "bell", 1))
_HENS = ((8.2, 6.6), (10.6, 6.2), (8.4, 11.2), (11, 11.6), (9.6, 8.8), (11.8, 8))
_APPLES = ((-15.5, 11.5, 0), (-11.5, 15.75, 1.25), (15.5, 2.5, 0), (-15.5, 1.5, 0), (9.5, 15.5, 0),
           (18.5, 16.5, 0), (-15.5, 24.5, 0), (-1.5, 24.5, 0))
"""The last number is the height of a stair."""


def _actor(level: Level, role: str, sheet: str, at: Vec, **properties: object) -> None:
    level.add("entities", type=role, position=at,
              properties={"sheet": f"actors/{sheet}.json", "texels": _TEXELS, **properties})


def _townsfolk(level: Level) -> None:
    _actor(level, "person", "baker", on_ground(-6.5, 11.3), name="Bram the baker", kind="baker", roam=0.4,
           says="Morning! No eggs, no apples, no pies. Would you start with those runaway hens?",
           wants="apple", count=8, thanks="Eight beauties! The first slice is yours.")
    _actor(level, "person", "farmer", on_ground(4.4, 7.2), name="Tilda", roam=0.6,
           says="They run straight away from you. Get behind them and walk them home.",
           wants="hen", count=6, thanks="All six, and not a feather lost. Thank you!")
    _actor(level, "person", "captain", on_ground(-1.2, 1.4), name="Captain Orrin", roam=1,
           says="The boats are still out in the mist. Three lanterns would bring them in.",
           wants="lantern", count=3, thanks="There, they have seen us. Fresh fish by eight!")
    _actor(level, "person", "grocer", on_ground(-10.4, 7.7), name="Nadia", roam=0.7,
           says="My apple cart tipped over on the hill. They rolled everywhere, even down the alley.")
    _actor(level, "person", "girl", on_ground(-0.2, 7.2), name="Pip", roam=1.4,
           says="Something shines behind the crates at the top of the big stairs. I saw it!")
    _actor(level, "person", "granny", on_ground(-6, 24.4), name="Granny Moss", roam=1.4,
           says="Seventy years I have lived up here, and the mornings still surprise me.")
    _actor(level, "person", "keeper", on_ground(12.8, 26.2), name="Wick the clock keeper", roam=0.5,
           says="No bell until the harbour is lit. And have you seen my golden key?",
           wants="key", count=1, thanks="My key! Now the clock will never be late again.")
    _actor(level, "person", "cat", on_ground(-7.8, 6.4), name="Marmalade", roam=1.2, says="Mrrp.")


def populate(level: Level) -> None:
    _actor(level, "spawn", "hero", on_ground(-3.5, 5.9), title="Market Morning", ambience="market")
    for text, kind, count in _ERRANDS:
        level.add("entities", type="errand", properties={"text": text, "kind": kind, "count": count})
    _townsfolk(level)
    for i, (x, y) in enumerate(_HENS):
        _actor(level, "hen", ("white-hen", "brown-hen")[i % 2], on_ground(x, y))
    level.add("entities", type="pen", position=(16.1, 9, SQUARE), size=(3.8, 4, 2))
    for x, y, above in _APPLES:
        _actor(level, "pickup", "apple", on_ground(x, y, above), kind="apple", glow="#ff9060")
    _actor(level, "pickup", "key", on_ground(-0.5, 20.5), kind="key", glow="#ffd860")
    for at in ((-9.5, -4.4, 0.02), (1.5, 0.5, 0), (8.5, -3.4, 0.02)):
        _actor(level, "lamp", "lantern", at, kind="lantern", flame=(0, -0.1, 1.8), radius=4)
    _actor(level, "lamp", "bell", on_ground(8.2, 26.4), kind="bell", needs="lantern", count=3,
           flame=(0, -0.1, 2.3), radius=5)
    for at in ((-8, -5, 0.5), (4, -0.1, 0.5), (10, -2, 0.5), (-5.5, -0.1, 0.5)):
        level.add("sprites", sheet="actors/gull.json", animation="idle", speed=1 + at[0] / 30, position=at,
                  size=(16 / _TEXELS, 12 / _TEXELS), flipX=at[0] > 0, lighting="painted")
