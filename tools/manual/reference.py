"""Builds the API reference from the public headers, with Doxygen."""

import html
import re
import tempfile
from pathlib import Path

from packager.cache import ROOT, run

SETTINGS = """
PROJECT_NAME = Relief
PROJECT_BRIEF = "API reference"
INPUT = relief
RECURSIVE = YES
EXTRACT_ALL = YES
EXCLUDE_SYMBOLS = detail State
JAVADOC_AUTOBRIEF = YES
SORT_MEMBER_DOCS = NO
SHOW_USED_FILES = NO
VERBATIM_HEADERS = NO
GENERATE_TREEVIEW = YES
GENERATE_LATEX = NO
HAVE_DOT = NO
QUIET = YES
"""


def as_text(comment: str) -> str:
    """Keeps Doxygen from reading commands or HTML into a comment. Indented lines and spans are code."""
    if comment.startswith("   "):
        return "  " + comment
    parts = comment.split("`")
    parts[::2] = [re.sub(r"[\\@#%]", r"\\\g<0>", html.escape(part, quote=False)) for part in parts[::2]]
    return "`".join(parts)


def documented(header: str) -> str:
    """The headers have plain comments. The first is of the file, and one after code is of that code."""
    lines = ["/// \\file"]
    for line in header.splitlines():
        code, has_comment, comment = line.partition("//")
        if not has_comment or re.match(r" (-{4}|namespace|clang-format|NOLINT)", comment):
            lines.append(code)
        else:
            lines.append(f"{code}///{'<' if code.strip() else ''}{as_text(comment)}")
    return "\n".join(lines) + "\n"


def build_reference(out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for header in ROOT.glob("engine/*/include/relief/*/*.hpp"):
            copy = Path(folder, *header.parts[-3:])
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(documented(header.read_text()))
        Path(folder, "Doxyfile").write_text(f'{SETTINGS}STRIP_FROM_INC_PATH = .\nHTML_OUTPUT = "{out}"\n')
        run(["doxygen"], Path(folder))
