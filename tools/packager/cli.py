"""The command line of tools/package."""

import argparse
import gzip
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from .cache import HERE, ROOT, Failure, install_packages, say
from .dependencies import check_linux, check_windows
from .output import NOTICES, copy_assets, copy_programs, deliver, notices
from .projects import built_game
from .toolchains import TOOLCHAINS

SANDBOX = HERE / "sandbox"


def describe_web(stage: Path) -> str:
    code = [*stage.glob("*.js"), *stage.glob("*.wasm")]
    return f"Its code is {sum(len(gzip.compress(file.read_bytes())) for file in code) / 1e6:.2f} MB gzipped."


def lay_out(target: str, game: Path, stage: Path, out: Path) -> str:
    """Builds the package in `stage`, and returns what there is to say of it."""
    if not (game / "CMakeLists.txt").is_file():
        raise Failure(f"{game} is not a CMake project: it has no CMakeLists.txt")
    if out.exists() and not out.is_dir():
        raise Failure(f"{out} is not a folder")
    install_packages("ports", f"ports-{target}")
    toolchain = TOOLCHAINS[target]()
    with built_game(game, toolchain) as (shipped, libraries):
        for assets in (item.assets.resolve() for item in shipped if item.assets):
            if out.is_relative_to(assets) or out / "assets" == assets:
                raise Failure(f"a package in {out} would overlap the game's own assets, {assets}")
        copy_programs(shipped, toolchain, stage)
    for licence in (ROOT if game.is_relative_to(HERE.parent) else game).glob("LICEN[CS]E*"):
        if licence.is_file():
            shutil.copyfile(licence, stage / licence.name)
    (stage / NOTICES).write_text(notices(toolchain, libraries))
    if any(library.recipe.name == "fribidi" for library in libraries):
        say("FriBidi is linked in, under the LGPL. docs/shipping.md says what that asks of a game, "
            "and how to leave it out.")
    if target == "web":  # A page has its assets in its .data file.
        return describe_web(stage)
    copy_assets(shipped, stage)
    programs = [stage / item.file.name for item in shipped]
    return check_linux(programs) if target == "linux" else check_windows(programs, toolchain)


def write_folder(out: Path, fill: Callable[[Path], str], what: str = "package") -> int:
    """Has `fill` make the files elsewhere, and delivers them if it succeeds. Returns the exit status."""
    try:
        with tempfile.TemporaryDirectory() as stage:
            remark = fill(Path(stage))
            deliver(Path(stage), out)
    except (Failure, OSError) as failure:
        say(f"error: {failure}")
        return 1
    except KeyboardInterrupt:
        say("Stopped. The next run goes on from here.")
        return 130
    print(f"The {what} is in {out}. {remark}".strip())
    return 0


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="tools/package",
        description="Builds a game against this checkout, into a folder that a player can run.",
        epilog="Libraries and build folders are kept in $RELIEF_CACHE, by default ~/.cache/relief.")
    parser.add_argument("target", choices=TOOLCHAINS)
    parser.add_argument("game", nargs="?", type=Path, default=SANDBOX, metavar="GAME_DIR",
                        help="the game's CMake project (default: the sandbox)")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="where the package goes")
    options = parser.parse_intermixed_args(arguments)
    out = options.out.resolve()
    return write_folder(out, lambda stage: lay_out(options.target, options.game.resolve(), stage, out))
