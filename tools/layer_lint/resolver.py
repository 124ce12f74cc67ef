"""Decides what an include refers to.

The search is wider than the compiler's: it also looks in other layers' src/ folders, so that adding an
include path in CMake cannot hide a breach. A header that is missing from the tree is placed by its name.
"""

import os
import posixpath
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from .layout import GENERATED_HEADERS, LAYERS, MODULES, SCANNED_FOLDERS, is_under, layer_of
from .lexer import Directive, Form
from .libraries import Library, find_library
from .system_headers import is_platform, is_standard

_OWN_SUFFIXES = (".hpp", ".inl", ".inc", ".ipp", ".cpp")


@dataclass(frozen=True)
class ProjectFile:
    path: str  # Need not exist.


class Other(Enum):
    FREE = auto()  # The standard library, or a generated header that belongs to no layer.
    PLATFORM = auto()
    UNKNOWN = auto()
    UNCHECKABLE = auto()


Target = ProjectFile | Library | Other


def resolve(root: Path, includer: str, directive: Directive) -> Target:
    if directive.form is Form.MACRO:
        return Other.UNCHECKABLE
    header = posixpath.normpath(directive.header.replace("\\", "/"))
    if library := find_library(header):
        return library
    if directive.form is Form.ANGLED and (system := _system_header(header)):
        return system
    if path := _find_in_tree(root, includer, header):
        return ProjectFile(path)
    if header in GENERATED_HEADERS:
        place = GENERATED_HEADERS[header]
        return ProjectFile(place) if place else Other.FREE
    if system := _system_header(header):
        return system
    if path := _place_by_layout(includer, header):
        return ProjectFile(path)
    if library := _library_behind_prefix(header):
        return library
    if path := _place_near_includer(root, includer, header, directive.form):
        return ProjectFile(path)
    return Other.UNKNOWN


def _system_header(header: str) -> Other | None:
    if is_standard(header):
        return Other.FREE
    return Other.PLATFORM if is_platform(header) else None


def _own_folders(includer: str) -> list[str]:
    """The includer's folder, then its layer's src/ or, outside the engine, each folder above it."""
    folders = [str(folder) for folder in Path(includer).parents]
    layer = layer_of(includer)
    return [folders[0], f"engine/{layer}/src", f"engine/{layer}"] if layer else folders[:-1]


def _find_in_tree(root: Path, includer: str, header: str) -> str | None:
    layer_folders = [f"engine/{layer}/{part}" for part in ("include", "src") for layer in LAYERS]
    for folder in [*_own_folders(includer), *layer_folders, "engine", "."]:
        candidate = os.path.normpath(root / folder / header)
        if os.path.isfile(candidate):
            real = Path(candidate).resolve()  # A symbolic link is the file that it points at.
            if real.is_relative_to(root):
                return real.relative_to(root).as_posix()
    return None


def _place_by_layout(includer: str, header: str) -> str | None:
    """Places a missing header whose name holds a landmark: relief/<layer>, a layer or a module."""
    parts = [part for part in header.split("/") if part != ".."]
    if len(parts) < 2:
        return None
    tail = "/".join(parts)
    if parts[0] == "relief" and parts[1] in LAYERS:
        return f"engine/{parts[1]}/include/{tail}"
    if parts[0] in SCANNED_FOLDERS:
        return tail
    if parts[0] in LAYERS:
        beside = _beside(includer, header)
        if is_under(beside, f"engine/{layer_of(includer)}/include/relief/{parts[0]}"):
            return f"engine/{parts[0]}/include/relief/{tail}"
        return f"engine/{tail}"
    for layer, modules in MODULES.items():
        if parts[0] in modules:
            is_relative = header.startswith("../") and layer == layer_of(includer)
            beside = _beside(includer, header)
            return beside if is_relative and layer_of(beside) == layer else f"engine/{layer}/src/{tail}"
    return None


def _library_behind_prefix(header: str) -> Library | None:
    """Recognises /usr/include/GL/gl.h and ../vendor/glad/gl.h."""
    parts = header.split("/")
    tails = ("/".join(parts[start:]) for start in range(1, len(parts)))
    return next(filter(None, map(find_library, tails)), None)


def _place_near_includer(root: Path, includer: str, header: str, form: Form) -> str | None:
    """Places a missing header that looks like the project's own; anything else is third-party."""
    if header.startswith("../"):
        return _beside(includer, header)
    if form is Form.ANGLED or header.startswith("/") or not header.endswith(_OWN_SUFFIXES):
        return None
    for folder in _own_folders(includer):
        if os.path.isdir(root / folder / posixpath.dirname(header)):
            return f"{folder}/{header}"
    return None


def _beside(includer: str, header: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(includer), header))
