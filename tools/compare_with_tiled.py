"""Compares Relief's picture of each map with Tiled's own export. tools/compare-with-tiled sets it up."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

LEVELS = 3
LARGEST_SHARE = 0.001


def differing_share(tiled: Path, relief: Path) -> float:
    """Of the pixels that either picture draws. The colour of a fully transparent pixel does not count."""
    first, second = (np.asarray(Image.open(file).convert("RGBA"), np.int16) for file in (tiled, relief))
    if first.shape != second.shape:
        return 1.0
    first_draws, second_draws = first[..., 3] > 0, second[..., 3] > 0
    difference = np.abs(first - second)
    largest = np.where(first_draws & second_draws, difference.max(axis=2), difference[..., 3])
    return np.count_nonzero(largest > LEVELS) / max(np.count_nonzero(first_draws | second_draws), 1)


def measure(arguments: argparse.Namespace, file: Path, folder: Path) -> float:
    tiled, relief = (folder / f"{file.stem}-{side}.png" for side in ("tiled", "relief"))
    hidden = [word for name in arguments.hide_layer for word in ("--hide-layer", name)]
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
    subprocess.run(["tmxrasterizer", *hidden, file, tiled], check=True, env=environment)
    subprocess.run([arguments.relief, "render", file, "--out", relief, "--map", arguments.map], check=True)
    return differing_share(tiled, relief)


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/compare-with-tiled")
    parser.add_argument("maps", metavar="MAP", type=Path, nargs="+")
    parser.add_argument("--relief", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--hide-layer", metavar="NAME", action="append", default=[],
                        help="leave a layer out of Tiled's export, such as one of plain objects")
    parser.add_argument("--map", choices=("painted", "placed", "side-on"), default="painted",
                        help="how Relief draws it")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="keep the pictures here")
    arguments = parser.parse_args()
    Image.MAX_IMAGE_PIXELS = None

    status = 0
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        for file in arguments.maps:
            try:
                share = measure(arguments, file, folder)
            except subprocess.CalledProcessError as error:
                print(f"{file}: {error.cmd[0]} failed", file=sys.stderr)
                status = 1
                continue
            print(f"{share:8.3%}  {file}")
            if share > LARGEST_SHARE:
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
