"""Builds a recipe into a prefix of its own, where CMake finds it."""

import os
import shlex
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from .cache import Failure, key_of, made_once, run, say, write_if_changed
from .sources import source_of, version_of
from .toolchains import Toolchain, debian_notice


@dataclass(frozen=True)
class Recipe:
    """A library's own build system is passed over: it would spend longer probing than Relief's part of the
    library takes to compile. Lists of patterns are separated by blanks."""

    name: str  # The library is lib<name>.a.
    package: str  # Debian's source package, or with no sources the installed package of the headers.
    headers: Mapping[str, str]  # Each pattern's files go to that folder of include/.
    licences: str = ""
    sources: str = ""
    without: str = ""  # These file names are left out of the sources.
    unity: bool = False  # The sources are compiled as one.
    includes: str = ""
    flags: str = ""
    written: Mapping[str, str] = field(default_factory=dict)  # Headers that configuring would make.
    private: Mapping[str, str] = field(default_factory=dict)  # Likewise, for its own sources alone.
    written_source: str = ""
    needs: Sequence[str] = ()
    cmake_package: str | None = None  # For those that CMake has no module to find.
    cmake_target: str = ""
    cmake_properties: str = ""
    is_systems: bool = False  # The player's machine has it, so it needs no notice.
    header_folder: str = ""  # Its headers are included as from this folder of include/.


@dataclass(frozen=True)
class Library:
    recipe: Recipe
    prefix: Path
    version: str
    licences: list[Path]


def defines(*names: str, **values: object) -> str:
    return "".join(f"#define {name} {value}\n" for name, value in (dict.fromkeys(names, 1) | values).items())


def each(pattern: str, names: str) -> str:
    return " ".join(pattern.format(name) for name in names.split())


def matches(folder: Path, patterns: str) -> list[Path]:
    files = []
    for pattern in patterns.split():
        found = sorted(folder.glob(pattern))
        if not found:
            raise Failure(f"{folder} has no {pattern}; the recipes are written for Debian 12's versions")
        files += found
    return files


def install_headers(recipe: Recipe, source: Path, include: Path) -> None:
    include.mkdir(parents=True)
    for patterns, folder in recipe.headers.items():
        for header in matches(source, patterns):
            # A pattern with ** keeps the folders below that.
            base = source / patterns.split("**")[0] if "**" in patterns else header.parent
            copy = include / folder / header.relative_to(base)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(header, copy)
    for name, text in recipe.written.items():
        write_if_changed(include / name, text)


def write_cmake_package(recipe: Recipe, version: str, prefix: Path) -> None:
    folder = prefix / "lib" / "cmake" / str(recipe.cmake_package)
    include = prefix / "include" / recipe.header_folder
    location = f'IMPORTED_LOCATION "{prefix}/lib/lib{recipe.name}.a"' if recipe.sources else ""
    write_if_changed(folder / f"{recipe.cmake_package}Config.cmake", f"""\
if(NOT TARGET {recipe.cmake_target})
  add_library({recipe.cmake_target} {"STATIC" if recipe.sources else "INTERFACE"} IMPORTED)
  set_target_properties({recipe.cmake_target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "{include}"
                        {location} {recipe.cmake_properties})
endif()
""")
    write_if_changed(folder / f"{recipe.cmake_package}ConfigVersion.cmake", f"""\
string(REGEX MATCH "[0-9]+(\\\\.[0-9]+)+" PACKAGE_VERSION "{version}")
if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
""")


def for_ninja(words: Iterable[str | Path]) -> str:
    return shlex.join(map(str, words)).replace("$", "$$")


def compile_library(recipe: Recipe, source: Path, toolchain: Toolchain, prefixes: list[Path]) -> None:
    """Builds into the first prefix. The work folder outlives an interrupted run, so the next one resumes."""
    say(f"Building {recipe.package} for {toolchain.target}")
    work = prefixes[0].with_name(prefixes[0].name + ".work")
    work.mkdir(exist_ok=True)
    files = [file for file in matches(source, recipe.sources)
             if not any(fnmatch(file.name, pattern) for pattern in recipe.without.split())]
    if recipe.unity:
        whole = work / f"whole{files[0].suffix}"
        write_if_changed(whole, "".join(f'#include "{file}"\n' for file in files))
        files = [whole]
    for name, text in recipe.private.items():
        write_if_changed(work / name, text)
    if recipe.written_source:
        write_if_changed(work / "written.c", recipe.written_source)
        files.append(work / "written.c")
    flags = [*toolchain.optimisation.split(), *toolchain.flags, "-DNDEBUG", "-w", "-ffp-contract=off", "-I.",
             f"-I{prefixes[0]}/include/{recipe.header_folder}",
             *(f"-I{prefix}/include" for prefix in prefixes),
             *(f"-I{source / folder}" for folder in recipe.includes.split()), *shlex.split(recipe.flags)]
    objects = [f"{number}-{file.stem}.o" for number, file in enumerate(files)]
    lines = ["rule compile", f"  command = $compiler {for_ninja(flags)} -c $source -o $out"]
    for file, name in zip(files, objects):
        compiler = [toolchain.cc] if file.suffix == ".c" else [toolchain.cxx, "-std=c++17"]
        lines += [f"build {name}: compile", f"  compiler = {for_ninja(compiler)}",
                  f"  source = {for_ninja([file])}"]
    write_if_changed(work / "build.ninja", "\n".join(lines) + "\n")
    run(["ninja", "--quiet", *ninja_jobs()], work)
    (prefixes[0] / "lib").mkdir(exist_ok=True)
    run([toolchain.ar, "rcs", prefixes[0] / "lib" / f"lib{recipe.name}.a", *objects], work)
    shutil.rmtree(work)


def ninja_jobs() -> list[str]:
    return ["-j", os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)]


def build_library(recipe: Recipe, toolchain: Toolchain, needs: list[Library]) -> Library:
    if recipe.licences:
        source, version = source_of(recipe.package), version_of(recipe.package)
        licences = matches(source, recipe.licences)
    else:
        source, licences = Path("/usr/include"), [debian_notice(recipe.package)]
        version = run(["dpkg-query", "--show", "--showformat=${Version}", recipe.package])
    prefixes = [library.prefix for library in needs]

    def make(prefix: Path) -> None:
        install_headers(recipe, source, prefix / "include")
        if recipe.sources:
            compile_library(recipe, source, toolchain, [prefix, *prefixes])
        if recipe.cmake_package:
            write_cmake_package(recipe, version, prefix)

    compiled_with = (toolchain.optimisation, toolchain.flags) if recipe.sources else ()
    key = key_of([it for it in vars(recipe).items() if it[1]], version, compiled_with, prefixes)
    return Library(recipe, made_once(toolchain.folder / "libraries" / f"{recipe.name}-{key}", make), version,
                   licences)


def build_libraries(recipes: Iterable[Recipe], toolchain: Toolchain) -> list[Library]:
    """Each recipe must come after those that it needs."""
    built: dict[str, Library] = {}
    for recipe in recipes:
        built[recipe.name] = build_library(recipe, toolchain, [built[name] for name in recipe.needs])
    return list(built.values())
