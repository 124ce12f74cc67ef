"""Finds the includes and the names in C++ text, skipping comments and literals.

Conditionals are not evaluated: the rules must hold in every configuration.
"""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from enum import Enum, auto


class Form(Enum):
    QUOTED = auto()
    ANGLED = auto()
    MACRO = auto()


@dataclass(frozen=True)
class Directive:
    line: int
    form: Form
    header: str  # Without its quotes or brackets.

    def __str__(self) -> str:
        if self.form is Form.MACRO:
            return self.header
        return f"<{self.header}>" if self.form is Form.ANGLED else f'"{self.header}"'


@dataclass(frozen=True)
class Name:
    line: int
    text: str
    previous: str  # The name that directly precedes this one, through `::` or blanks; else empty.
    is_scope: bool  # Followed by `::`.


_BLOCK_COMMENT = r"/\*.*?(?:\*/|\Z)"
_GAP = rf"(?:[ \t\f\v]|{_BLOCK_COMMENT})*+"
_TOKEN = re.compile(
    rf"""
      (?P<include> ^{_GAP} (?P<hash>\#|%:) {_GAP} (?:include_next|include|import)\b {_GAP}
                   (?: "(?P<quoted>[^"\n]*)" | <(?P<angled>[^>\n]*)> | (?P<macro>\w*) ) )
    | (?P<comment> //[^\n]* | {_BLOCK_COMMENT} )
    | (?P<raw>     (?:u8|[uUL])?R" (?P<delimiter>[^\s()\\]{{0,16}}) \( )
    | (?P<literal> "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' )
    | (?P<number>  \d (?:'?\w|\.)* )  # So that the separator in 1'000 opens no character literal.
    | (?P<name>    \w+ ) (?P<scope> (?:\s|{_BLOCK_COMMENT})*+ :: )?
    | \S
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


class _SplicedText:
    """Text with its line continuations joined, and the way back to positions in the original."""

    def __init__(self, original: str) -> None:
        self._original = original
        self._newlines = [match.start() for match in re.finditer("\n", original)]
        self._spliced_starts = [0]
        self._original_starts = [0]
        continuation = re.compile(r"\\[ \t]*\n")
        for match in continuation.finditer(original):
            self._spliced_starts.append(self._spliced_starts[-1] + match.start() - self._original_starts[-1])
            self._original_starts.append(match.end())
        self.text = continuation.sub("", original)

    def line_at(self, position: int) -> int:
        return bisect_left(self._newlines, self._to_original(position)) + 1

    def end_of_raw_string(self, body: int, delimiter: str) -> int:
        """Searches the original, because continuations do not apply inside a raw string."""
        terminator = f'){delimiter}"'
        found = self._original.find(terminator, self._to_original(body))
        return len(self.text) if found < 0 else self._to_spliced(found) + len(terminator)

    def _to_original(self, position: int) -> int:
        piece = bisect_right(self._spliced_starts, position) - 1
        return position - self._spliced_starts[piece] + self._original_starts[piece]

    def _to_spliced(self, position: int) -> int:
        piece = bisect_right(self._original_starts, position) - 1
        return position - self._original_starts[piece] + self._spliced_starts[piece]


def _directive(token: re.Match[str], line: int) -> Directive:
    if token["quoted"] is not None:
        return Directive(line, Form.QUOTED, token["quoted"])
    if token["angled"] is not None:
        return Directive(line, Form.ANGLED, token["angled"])
    return Directive(line, Form.MACRO, token["macro"])


def scan(text: str) -> tuple[list[Directive], list[Name]]:
    source = _SplicedText(text)
    directives: list[Directive] = []
    names: list[Name] = []
    position = 0
    previous = ""
    while token := _TOKEN.search(source.text, position):
        position = token.end()
        if token["include"]:
            directives.append(_directive(token, source.line_at(token.start("hash"))))
        elif token["raw"]:
            position = source.end_of_raw_string(position, token["delimiter"])
        elif token["name"]:
            names.append(Name(source.line_at(token.start()), token["name"], previous, bool(token["scope"])))
        if not token["comment"]:
            previous = token["name"] or ""
    return directives, names
