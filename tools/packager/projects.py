"""Builds Relief for a target, once for each set of options, and a game's project against it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .cache import HERE, ROOT, Failure, attempt, key_of, locked, run, say
from .libraries import Library, build_libraries
from .recipes import NEVER_BUILT, recipes_for
from .toolchains import Toolchain

Settings = Mapping[str, str | Path]


@dataclass(frozen=True)
class Engine:
    left_out: list[str]
    prefix: Path
    libraries: list[Library]


@dataclass(frozen=True)
class Shipped:
    kind: str  # This is "program" or "library".
    target: str
    file: Path
    assets: Path | None


def shared_settings(toolchain: Toolchain, libraries: Sequence[Library]) -> Settings:
    prefixes = ";".join(str(library.prefix) for library in libraries)
    settings = {**toolchain.cmake, "CMAKE_BUILD_TYPE": "Release", "CMAKE_INSTALL_LIBDIR": "lib",
                "CMAKE_PREFIX_PATH": prefixes, "CMAKE_EXE_LINKER_FLAGS": " ".join(toolchain.link_flags)}
    settings["RELIEF_stb_LIBRARY"] = "OFF"  # Only Debian's build of ImGui needs it.
    if toolchain.target != "linux":
        settings["CMAKE_FIND_ROOT_PATH"] = prefixes
    for language in ("C", "CXX"):
        settings[f"CMAKE_{language}_FLAGS"] = " ".join(toolchain.flags)
        settings[f"CMAKE_{language}_FLAGS_RELEASE"] = f"{toolchain.optimisation} -DNDEBUG"
        if shutil.which("ccache"):
            settings[f"CMAKE_{language}_COMPILER_LAUNCHER"] = "ccache"
    return settings


def configure(source: Path, build: Path, settings: Settings) -> tuple[bool, str]:
    """Forgets what CMake has found whenever the settings change, since its libraries may then have moved."""
    options = [f"-D{name}={value}" for name, value in settings.items()]
    stamp = build / "relief-settings.txt"
    is_same = stamp.exists() and stamp.read_text() == key_of(options)
    stamp.unlink(missing_ok=True)
    succeeded, output = attempt(["cmake", "-S", source, "-B", build, "-G", "Ninja", "--no-warn-unused-cli",
                                 "--log-level=WARNING", *([] if is_same else ["--fresh"]), *options])
    if succeeded:
        stamp.write_text(key_of(options))
    return succeeded, output


def build(folder: Path, what: str, targets: Sequence[str] = ()) -> None:
    # With paths relative to the build folder, ccache serves one set of options from another.
    with subprocess.Popen(
            ["cmake", "--build", folder, "--target", *(targets or ["all"]), "--", "--quiet", "-k0"],
            env={**os.environ, "CCACHE_BASEDIR": str(folder)}, stdout=subprocess.PIPE) as done:
        for line in done.stdout or ():
            # No game has every function that cmake/web.cmake lists.
            if b"Asyncify removelist contained a non-matching pattern" not in line:
                sys.stderr.buffer.write(line)
                sys.stderr.buffer.flush()
    if done.returncode != 0:
        raise Failure(f"{what} did not build; its build folder is {folder}")


def build_engine(toolchain: Toolchain, left_out: list[str]) -> Engine:
    libraries = build_libraries(recipes_for(toolchain.target, left_out), toolchain)
    home = toolchain.folder / "relief" / f"{ROOT.name}-{key_of(ROOT, left_out)}"
    off = [
        "RELIEF_BUILD_PROGRAMS", "RELIEF_BUILD_TESTS",
        *(f"RELIEF_WITH_{it}" for it in left_out + NEVER_BUILT)]
    with locked(home):
        say(f"Building Relief for {toolchain.target} in {home / 'build'}")
        succeeded, output = configure(ROOT, home / "build", {**shared_settings(toolchain, libraries),
                                                             **dict.fromkeys(off, "OFF")})
        if not succeeded:
            raise Failure(f"Relief cannot be configured for {toolchain.target}:\n{output.rstrip()}")
        build(home / "build", "Relief")
        run(["cmake", "--install", home / "build", "--prefix", home / "prefix"])
    return Engine(left_out, home / "prefix", libraries)


def configure_game(game: Path, folder: Path, toolchain: Toolchain) -> Engine:
    """Only the game's own CMake code can tell its options, so that is run until it asks for Relief."""
    asked = folder / "relief-left-out.txt"

    def try_with(engine: Engine | None) -> tuple[bool, str]:
        # Before its options are known, a game can find the libraries that every Relief has.
        libraries = engine.libraries if engine else build_libraries(recipes_for(toolchain.target), toolchain)
        asked.unlink(missing_ok=True)
        return configure(game, folder, {
            **shared_settings(toolchain, libraries), "CMAKE_PROJECT_INCLUDE": HERE / "hook.cmake",
            "RELIEF_CHECKOUT": ROOT, "RELIEF_BUILT": engine.prefix if engine else "",
            "RELIEF_BUILT_WITHOUT": " ".join(engine.left_out) if engine else "", "BUILD_TESTING": "OFF",
            "CMAKE_BUILD_WITH_INSTALL_RPATH": "ON", "CMAKE_INSTALL_RPATH": "$ORIGIN"})

    engine = None
    # An earlier run's options are tried first, unless the project has been edited since. Otherwise the first
    # try only learns them.
    is_known = asked.exists() and asked.stat().st_mtime >= (game / "CMakeLists.txt").stat().st_mtime
    succeeded, output = (False, "") if is_known else try_with(None)
    while asked.exists() and (engine is None or asked.read_text().split() != engine.left_out):
        engine = build_engine(toolchain, asked.read_text().split())
        succeeded, output = try_with(engine)
        if succeeded:
            return engine
    if succeeded:
        raise Failure(f"{game / 'CMakeLists.txt'} does not ask for Relief")
    raise Failure(f"{game} cannot be configured for {toolchain.target}:\n{output.rstrip()}")


@contextmanager
def built_game(game: Path, toolchain: Toolchain) -> Iterator[tuple[list[Shipped], list[Library]]]:
    """Gives what was built, which no other run changes until the block ends."""
    folder = toolchain.folder / "games" / f"{game.name}-{key_of(ROOT, game)}"
    with locked(folder):
        engine = configure_game(game, folder, toolchain)
        rows = (line.split("\t") for line in (folder / "relief-shipped.txt").read_text().splitlines())
        shipped = [Shipped(kind, target, Path(file), Path(assets) if assets else None)
                   for kind, target, file, assets in rows]
        if not any(item.kind == "program" for item in shipped):
            raise Failure(f"{game / 'CMakeLists.txt'} makes no program")
        say(f"Building {game.name} for {toolchain.target} in {folder}")
        build(folder, game.name, [item.target for item in shipped])
        yield shipped, engine.libraries
