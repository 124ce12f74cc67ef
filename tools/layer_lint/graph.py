"""The include graph of a tree: loading it and walking it."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .layout import LINT_FIXTURES, SCANNED_FOLDERS
from .lexer import Directive, Name, scan
from .resolver import ProjectFile, Target, resolve

_SOURCE_SUFFIXES = {
    ".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".mm",
}


@dataclass(frozen=True)
class Include:
    includer: str
    directive: Directive
    target: Target

    @property
    def path(self) -> str | None:
        """The included file, if it is one of the project's."""
        return self.target.path if isinstance(self.target, ProjectFile) else None


@dataclass(frozen=True)
class Source:
    includes: list[Include]
    names: list[Name]


Graph = dict[str, Source]
Chain = list[Include]  # Each include stands in the file that the one before it names.


def load_graph(root: Path) -> Graph:
    """Reads every C++ file, and every file that one of them includes, whatever its suffix."""
    graph: Graph = {}
    pending = [path for folder in SCANNED_FOLDERS for path in _source_files(root, root / folder)]
    while pending:
        path = pending.pop()
        if path in graph or path.startswith("../") or not os.path.isfile(root / path):
            continue
        directives, names = scan((root / path).read_text(encoding="utf-8-sig", errors="replace"))
        includes = [Include(path, directive, resolve(root, path, directive)) for directive in directives]
        graph[path] = Source(includes, names)
        pending += [include.path for include in includes if include.path]
    return dict(sorted(graph.items()))


def _source_files(root: Path, folder: Path) -> Iterator[str]:
    # A nested build tree is known by its cache and not by its name, which could be `buildings`.
    if not folder.is_dir() or folder == root / LINT_FIXTURES or (folder / "CMakeCache.txt").exists():
        return
    for entry in folder.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            yield from _source_files(root, entry)
        elif entry.suffix in _SOURCE_SUFFIXES:
            yield entry.relative_to(root).as_posix()


def all_includes(graph: Graph) -> Iterator[Include]:
    for source in graph.values():
        yield from source.includes


def shortest_chain(graph: Graph, first: Include, is_goal: Callable[[str], bool]) -> Chain | None:
    """The shortest chain that starts with `first` and ends at a goal."""
    chains = deque([[first]])
    seen = {first.includer}
    while chains:
        chain = chains.popleft()
        path = chain[-1].path
        if path is None:
            continue
        if is_goal(path):
            return chain
        if path in graph and path not in seen:
            seen.add(path)
            chains.extend([*chain, include] for include in graph[path].includes)
    return None


def cycles(graph: Graph) -> Iterator[Chain]:
    """A cycle for each include that lies on one, unless an earlier cycle has already shown it."""
    shown: set[Include] = set()
    included = {include.path for include in all_includes(graph)}
    for include in all_includes(graph):
        if include.includer in included and include not in shown:
            if cycle := shortest_chain(graph, include, include.includer.__eq__):
                shown.update(cycle)
                yield cycle
