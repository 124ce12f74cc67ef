"""Rule 2's vocabulary: the names that belong to projection."""

import re
from itertools import pairwise

from .lexer import Name

_WORD_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PROJECTION_WORD = re.compile(
    r"(?:projection|camera|(?:on|off|full)?screen(?:space|shot)?|viewport|ndc"
    r"|perspective|orthographic|unproject)s?"
)
# Alone these are ordinary geometry (an orthogonal basis, projecting onto an axis); in GLM they are a lens.
_GLM_PROJECTION = re.compile(r"(?:ortho|project|frustum)(?:[LR]H)?_?(?:ZO|NO)?|pickMatrix")


def projection_name(name: Name) -> str | None:
    """The name as a message should show it if it belongs to projection; otherwise None."""
    if name.text == "render" and (name.is_scope or name.previous in ("relief", "namespace")):
        return "relief::render"
    if name.previous == "glm" and _GLM_PROJECTION.fullmatch(name.text):
        return f"glm::{name.text}"
    parts = [part.lower() for part in _WORD_PART.findall(name.text)]
    compounds = [first + second for first, second in pairwise(parts)]  # viewPort, unProject
    return name.text if any(_PROJECTION_WORD.fullmatch(word) for word in parts + compounds) else None
