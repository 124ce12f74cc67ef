"""Writes the renderer's table of line-breaking classes from the Unicode Character Database.

Usage: python3 tools/line_breaks.py [FOLDER]. The default folder is that of Debian's unicode-data.
"""

import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

OUT = Path(__file__).parent.parent / "engine/render/src/text/line_break_table.inc"


def ranges(file: Path) -> Iterator[tuple[int, str, str]]:
    """Yields each code point of the file with its value, and the category that begins its comment."""
    for line in file.read_text(encoding="utf-8").splitlines():
        fields, _, comment = line.partition("#")
        if fields.strip():
            points, value = (field.strip() for field in fields.split(";"))
            first, _, last = points.partition("..")
            for point in range(int(first, 16), int(last or first, 16) + 1):
                yield point, value, comment.split()[0]


def classes(folder: Path) -> list[str]:
    """Resolves the classes as rule LB1 says, and splits off those that rules LB30 and LB30b treat apart."""
    wide = {point for point, width, _ in ranges(folder / "EastAsianWidth.txt") if width in ("F", "W", "H")}
    pictures = {point for point, kind, _ in ranges(folder / "emoji/emoji-data.txt")
                if kind == "Extended_Pictographic"}
    found = ["AL"] * 0x110000
    for point, name, category in ranges(folder / "LineBreak.txt"):
        if name == "SA":
            name = "CM" if category in ("Mn", "Mc") else "AL"
        elif name == "OP" and point in wide:
            name = "OW"
        elif category == "Cn" and point in pictures:
            name = "EB"
        # The code tells the two kinds of Hangul syllable apart.
        found[point] = {"AI": "AL", "SG": "AL", "XX": "AL", "CJ": "NS", "NL": "BK", "H2": "H3"}.get(name,
                                                                                                    name)
    return found


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/unicode")
    found = classes(folder)
    entries = [f"{{0x{point:x},{name}}}," for point, name in enumerate(found)
               if point == 0 or name != found[point - 1]]
    version = (folder / "LineBreak.txt").read_text(encoding="utf-8").split()[1]
    OUT.write_text(
        f"// tools/line_breaks.py writes this from {version} of the Unicode Character Database, which is\n"
        "// copyright Unicode, Inc., under the Unicode License. Each entry starts a range of one class.\n"
        + textwrap.fill(" ".join(entries), 110) + "\n")


if __name__ == "__main__":
    main()
