"""The entities that the sandbox's rules play."""

from ..camera import PIXELS_PER_UNIT
from . import buildings, plan
from .flames import BRAZIER_HEIGHT, TORCH_HEIGHT
from .plan import DEPTH, Entry, middle, spot
from .scenery import HOUSE_MIDDLE

_ERRANDS = (
    ("Talk to the elder by the well", "elder", 1),
    ("Fetch an ember from the green-roofed house", "ember", 1),
    ("Light the village torches", "torch", len(plan.TORCHES)),
    ("Gather glow-caps in the hollow and by the woods", "glow-cap", len(plan.GLOW_CAPS)),
    ("Break the old wall over the bridge (B) and light the shrine", "shrine", 1))

_LINES: dict[str, Entry] = {
    "elder": {"name": "Elder Maud", "roam": 0, "wants": "torch", "count": len(plan.TORCHES),
              "says": "Night is near, lamplighter. Take an ember from my hearth, under the green roof.",
              "thanks": "Every torch alight! Only the stag still waits in the dark."},
    "baker": {"name": "Bess the baker", "roam": 0, "wants": "glow-cap", "count": len(plan.GLOW_CAPS),
              "says": "Glow-caps grow down in the mist. Five would make a fine pie.",
              "thanks": "Lovely! A pie you can find in the dark."},
    "farmer": {"name": "Farmer Odo", "roam": 1.5, "wants": "torch", "count": len(plan.TORCHES),
               "says": "Don't miss the torch by the mill. My hens hate the dark.",
               "thanks": "That's better. We'll all sleep well tonight."},
    "child": {"name": "Pip", "roam": 1.5, "wants": "shrine", "count": 1,
              "says": "There's a stone stag behind that wall! One good shove would do it. Press B.",
              "thanks": "I saw him blink. I did!"}}


def _actor(role: str, sheet: str, position: list[float], **properties: object) -> Entry:
    return {"type": role, "position": position,
            "properties": {"sheet": f"{sheet}.json", "texels": round(PIXELS_PER_UNIT, 6), **properties}}


def _blocks() -> list[Entry]:
    """The high ground, in strips that end at the brink of the hollow, and the statue."""
    far = 26
    strips = (-far, far), *plan.BRINK, (far, 0)
    blocks: list[Entry] = [
        {"type": "block", "position": [(left + right) / 2, (far - brink) / 2, -DEPTH],
         "size": [right - left, far + brink, DEPTH]} for (left, brink), (right, _) in zip(strips, strips[1:])]
    return [*blocks, {"type": "block", "position": spot(*plan.STATUE), "size": [1.3, 1.3, 2]}]


def entities() -> list[Entry]:
    length, span = buildings.HOUSE
    overhang = 0.28
    errands: list[Entry] = [{"type": "errand", "properties": {"text": text, "kind": kind, "count": count}}
                            for text, kind, count in _ERRANDS]
    return [
        _actor("spawn", "hero", middle(plan.START), title="The Lamplighter", ambience="village",
               floor=-DEPTH),
        *errands,
        *(_actor("person", name, middle(cell), kind=name, **_LINES[name])
          for name, cell in plan.FOLK.items()),
        *(_actor("hen", "hen", middle(cell)) for cell in plan.HENS),
        _actor("pickup", "ember", middle((plan.HOUSE[0] + 1, plan.HOUSE[2] + 1), 0.03), kind="ember",
               glow="#ff9040"),
        *(_actor("pickup", "glow-cap", middle(cell), kind="glow-cap", glow="#70f0d8")
          for cell in plan.GLOW_CAPS),
        *(_actor("lamp", "torch", middle(cell), kind="torch", needs="ember", count=1, radius=5,
                 flame=[0, 0, TORCH_HEIGHT + 0.15], scatter=0.8) for cell in plan.TORCHES),
        _actor("lamp", "brazier", middle(plan.BRAZIER), kind="shrine", needs="torch", count=len(plan.TORCHES),
               radius=6, flame=[0, 0, BRAZIER_HEIGHT + 0.3]),
        {"type": "room", "position": spot(*HOUSE_MIDDLE),
         "size": [round(length + 2 * overhang, 2), round(span + 2 * overhang, 2), 5.5],
         "properties": {"cut": buildings.CUT}},
        *_blocks()]
