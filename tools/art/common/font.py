"""Builds the pixel font as TrueType. Its em is ten pixels, so it is crisp at sizes 10, 20 and 30."""

from collections.abc import Iterator
from pathlib import Path

from fontTools.fontBuilder import FontBuilder  # type: ignore[import]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import]
from fontTools.ttLib import newTable  # type: ignore[import]
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0  # type: ignore[import]

from .glyphs import CAP_HEIGHT, MISSING, X_HEIGHT, Glyph, glyphs, width

_PIXEL = 128
_EM, _ASCENT, _DESCENT, _SPACE = 10, 10, 2, 3
_TIMESTAMP = 3_786_912_000
"""The start of 2024, in seconds from 1904."""
_KERNED = {"A": "V", "V": "A.,", "T": "acdegmnopqrsuvwyz.,", "Y": "acdegoqs.,", "F": "aeo.,", "P": ".,",
           "L": "TVY", "r": ".,"}
"""Each letter, and those that stand a pixel closer after it."""

Point = tuple[int, int]


def _contours(glyph: Glyph) -> Iterator[list[Point]]:
    """The corners of each outline, with the ink on the right."""
    sides = {side for x, y in glyph for side in (((x, y), (x, y + 1)), ((x, y + 1), (x + 1, y + 1)),
                                                 ((x + 1, y + 1), (x + 1, y)), ((x + 1, y), (x, y)))}
    edges = {(a, b) for a, b in sides if (b, a) not in sides}
    while edges:
        start, at = min(edges)
        edges.remove((start, at))
        corners, dx, dy = [start], at[0] - start[0], at[1] - start[1]
        while at != start:
            turn = next(step for step in ((dy, -dx), (dx, dy), (-dy, dx))
                        if (at, (at[0] + step[0], at[1] + step[1])) in edges)
            if turn != (dx, dy):
                corners.append(at)
            dx, dy = turn
            edges.remove((at, (at[0] + dx, at[1] + dy)))
            at = at[0] + dx, at[1] + dy
        yield corners


def _outline(glyph: Glyph) -> object:
    pen = TTGlyphPen(None)
    for corners in _contours(glyph):
        first, *rest = [(x * _PIXEL, y * _PIXEL) for x, y in corners]
        pen.moveTo(first)
        for corner in rest:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


def _name(character: str) -> str:
    return f"uni{ord(character):04X}"


def _kerning() -> object:
    pairs = KernTable_format_0()
    pairs.coverage = 1
    pairs.kernTable = {(_name(a), _name(b)): -_PIXEL for a, after in _KERNED.items() for b in after}
    table = newTable("kern")
    table.version, table.kernTables = 0, [pairs]
    return table


def write_font(path: Path) -> None:
    characters = glyphs()
    named = {".notdef": MISSING} | {_name(character): glyph for character, glyph in characters.items()}
    ascent, descent = _ASCENT * _PIXEL, _DESCENT * _PIXEL
    builder = FontBuilder(_EM * _PIXEL, isTTF=True)
    builder.updateHead(created=_TIMESTAMP, modified=_TIMESTAMP, lowestRecPPEM=_EM)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap({ord(character): _name(character) for character in characters})
    builder.setupGlyf({name: _outline(glyph) for name, glyph in named.items()})
    builder.setupHorizontalMetrics({name: ((width(glyph) + 1 if glyph else _SPACE) * _PIXEL, 0)
                                    for name, glyph in named.items()})
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    builder.setupNameTable({"familyName": "Relief Pixel", "styleName": "Regular", "fullName": "Relief Pixel",
                            "psName": "ReliefPixel-Regular", "version": "Version 1.0"}, mac=False)
    builder.setupOS2(sTypoAscender=ascent, sTypoDescender=-descent, sTypoLineGap=0, usWinAscent=ascent,
                     usWinDescent=descent, sCapHeight=CAP_HEIGHT * _PIXEL, sxHeight=X_HEIGHT * _PIXEL,
                     fsType=0, fsSelection=0x40)
    builder.setupPost(keepGlyphNames=False)
    builder.font["kern"] = _kerning()
    builder.font.recalcTimestamp = False
    builder.save(str(path))
