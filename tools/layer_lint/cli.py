"""The command line: arguments in, report and exit status out."""

import argparse
import sys
from pathlib import Path

from .graph import load_graph
from .rules import find_breaches

EXIT_CLEAN = 0
EXIT_BREACH = 1
EXIT_USAGE = 2


def main(arguments: list[str], default_root: Path) -> int:
    parser = argparse.ArgumentParser(
        prog="lint-includes",
        description="Check the layer rules of docs/layers.md.",
        epilog="Exit status: 0 clean, 1 a rule is broken, 2 wrong usage or an unreadable tree.",
    )
    parser.add_argument(
        "root", metavar="ROOT", nargs="?", type=Path, default=default_root,
        help="the folder that holds engine/ (default: this repository)",
    )
    root: Path = parser.parse_args(arguments).root

    try:
        if not (root / "engine").is_dir():
            parser.error(f"{root} has no engine/ folder")
        graph = load_graph(root.resolve())
    except OSError as error:
        print(f"lint-includes: cannot read {error.filename}: {error.strerror}", file=sys.stderr)
        return EXIT_USAGE

    breaches = find_breaches(graph)
    for breach in breaches:
        print(breach, file=sys.stderr)
    if breaches:
        return EXIT_BREACH
    includes = sum(len(source.includes) for source in graph.values())
    print(f"lint-includes: all five layer rules hold (files: {len(graph)}, includes: {includes})")
    return EXIT_CLEAN
