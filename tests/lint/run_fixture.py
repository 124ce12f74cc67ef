"""Unpacks one fixture into a temporary folder, lints it and checks the whole report.

Usage: run_fixture.py LINT FIXTURE

A fixture is a head, then files:

    # What the fixture shows.
    status 1
    expect engine/core/src/a.cpp:1: rule 1 (layer-order): core includes
    --- engine/core/src/a.cpp
    #include <relief/sim/world.hpp>

Standard error must have exactly one line for each `expect`, in order, that starts with its text.
`arguments A B` adds arguments after ROOT, and `--- PATH -> TARGET` makes a symbolic link.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def unpack(sections: list[str], root: Path) -> None:
    for section in sections:
        title, _, content = section.partition("\n")
        name, _, link_target = title.partition(" -> ")
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if link_target:
            path.symlink_to(link_target)
        else:
            # Escapes stand for the bytes that editors and git would not leave alone.
            path.write_bytes(content.replace("<CR>", "\r").replace("<BOM>", "\ufeff").encode())


def values(head: str, key: str) -> list[str]:
    return re.findall(rf"^{key} (.*)$", head, re.MULTILINE)


def main(lint: str, fixture: str) -> int:
    head, *sections = re.split(r"^--- ", Path(fixture).read_text(encoding="utf-8"), flags=re.MULTILINE)
    [status] = map(int, values(head, "status"))
    expected = values(head, "expect")
    arguments = " ".join(values(head, "arguments")).split()

    with tempfile.TemporaryDirectory() as root:
        unpack(sections, Path(root))
        run = subprocess.run([sys.executable, lint, root, *arguments], capture_output=True, text=True)
    reported = run.stderr.replace(root, "ROOT").splitlines()

    report_matches = len(reported) == len(expected) and all(map(str.startswith, reported, expected))
    summary_matches = len(run.stdout.splitlines()) == (1 if status == 0 else 0)
    if run.returncode == status and report_matches and summary_matches:
        return 0
    print(f"expected status {status} and:", *expected, sep="\n  ")
    print(f"got status {run.returncode} and:", *reported, *run.stdout.splitlines(), sep="\n  ")
    return 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], sys.argv[2]))
