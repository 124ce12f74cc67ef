"""The five layer rules. Each is independent, so one line may break several."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from . import layout
from .graph import Chain, Graph, Include, all_includes, cycles, shortest_chain
from .layout import LAYERS, is_public, is_under, layer_of, render_module_of
from .libraries import ANYWHERE, Library
from .names import projection_name
from .resolver import Other


class Rule(IntEnum):
    LAYER_ORDER = 1
    NO_PROJECTION = 2
    THIRD_PARTY = 3
    NO_GPU = 4
    MODULES = 5


@dataclass(frozen=True, order=True)
class Breach:
    path: str
    line: int
    rule: Rule
    cause: str

    def __str__(self) -> str:
        name = self.rule.name.lower().replace("_", "-")
        return f"{self.path}:{self.line}: rule {self.rule.value} ({name}): {self.cause}"


def find_breaches(graph: Graph) -> list[Breach]:
    checks = (_check_layer_order, _check_no_projection, _check_third_party, _check_no_gpu, _check_modules)
    return sorted({breach for check in checks for breach in check(graph)})


def _at(include: Include, rule: Rule, cause: str) -> Breach:
    return Breach(include.includer, include.directive.line, rule, cause)


def _along(chain: Chain, rule: Rule, cause: str) -> Breach:
    steps = [f"{include.includer}:{include.directive.line}" for include in chain]
    return _at(chain[0], rule, f"{cause}: {' -> '.join(steps)} -> {chain[-1].path}")


def _routes(graph: Graph, is_start: Callable[[str], bool], is_goal: Callable[[str], bool]) -> Iterator[Chain]:
    for include in all_includes(graph):
        if is_start(include.includer) and (chain := shortest_chain(graph, include, is_goal)):
            yield chain


def _check_layer_order(graph: Graph) -> Iterator[Breach]:
    for path in graph:
        if is_under(path, "engine") and layer_of(path) is None:
            yield Breach(path, 1, Rule.LAYER_ORDER, f"the file is in none of the layers {', '.join(LAYERS)}")
    for include in all_includes(graph):
        if include.target is Other.UNCHECKABLE:
            cause = f"the macro include '{include.directive}' cannot be checked; name the header"
            yield _at(include, Rule.LAYER_ORDER, cause)
        elif include.path and (fault := _layer_fault(include.includer, include.path)):
            yield _at(include, Rule.LAYER_ORDER, fault)
    for cycle in cycles(graph):
        yield _along(cycle, Rule.LAYER_ORDER, "include cycle")
    for chain in _routes(graph, lambda path: is_under(path, layout.REFERENCE), _is_engine):
        yield _along(chain, Rule.LAYER_ORDER, "the reference must share no code with the engine")


def _is_engine(path: str) -> bool:
    return is_under(path, "engine")


def _layer_fault(includer: str, header: str) -> str | None:
    own, other = layer_of(includer), layer_of(header)
    if is_under(includer, *layout.WHITE_BOX_FOLDERS):
        return None
    if other is None:
        return f"{own} includes {header}, which is in no layer" if own else None
    if own and LAYERS.index(other) > LAYERS.index(own):
        return f"{own} includes {header}, against the order {' -> '.join(LAYERS)}"
    if is_public(header):
        return None
    if own != other:
        return f"{header} is private to {other}"
    return f"a public header includes the private {header}" if is_public(includer) else None


def _check_no_projection(graph: Graph) -> Iterator[Breach]:
    def is_bound(path: str) -> bool:
        return layer_of(path) in layout.PROJECTION_FREE_LAYERS

    for chain in _routes(graph, is_bound, lambda path: layer_of(path) == "render"):
        yield _along(chain, Rule.NO_PROJECTION, f"{layer_of(chain[0].includer)} reaches a render header")
    for path in filter(is_bound, graph):
        for name in graph[path].names:
            if shown := projection_name(name):
                cause = f"{layer_of(path)} names '{shown}'; projections, cameras and screens belong to render"
                yield Breach(path, name.line, Rule.NO_PROJECTION, cause)


def _check_third_party(graph: Graph) -> Iterator[Breach]:
    for include in all_includes(graph):
        if fault := _third_party_fault(include):
            yield _at(include, Rule.THIRD_PARTY, f"{include.directive}: {fault}")


def _third_party_fault(include: Include) -> str | None:
    if isinstance(include.target, Library):
        return _library_fault(include.includer, include.target)
    if include.target is Other.PLATFORM and is_public(include.includer):
        return "a public header may not expose a platform header"
    if include.target is Other.UNKNOWN and _is_engine(include.includer):
        return "unknown header; if it is a library's, add it to the table in tools/layer_lint/libraries.py"
    return None


def _library_fault(includer: str, library: Library) -> str | None:
    if library.folders == ANYWHERE or is_under(layout.as_if_in_src(includer), *library.folders):
        return None
    if is_under(includer, *layout.WHITE_BOX_FOLDERS) and not library.binds_tests:
        return None
    if is_public(includer):
        return f"a public header may not expose {library.name}"
    if not library.folders:
        return f"{library.name} may be included nowhere"
    return f"{library.name} may be included only in {', '.join(library.folders)}"


def _check_no_gpu(graph: Graph) -> Iterator[Breach]:
    def is_bound(path: str) -> bool:
        return render_module_of(path) in layout.GPU_FREE_MODULES

    for chain in _routes(graph, is_bound, lambda path: render_module_of(path) == "gpu"):
        yield _along(chain, Rule.NO_GPU, f"{render_module_of(chain[0].includer)} reaches gpu")


def _check_modules(graph: Graph) -> Iterator[Breach]:
    for include in all_includes(graph):
        if include.path and (fault := _module_fault(include.includer, include.path)):
            yield _at(include, Rule.MODULES, fault)


def _module_fault(includer: str, header: str) -> str | None:
    if not _is_engine(includer):
        return None
    if layout.is_content(includer) and layer_of(header) == "game" and not layout.is_content(header):
        return f"content is a target of its own, and {header} is no part of it"
    if render_module_of(includer) in layout.GENERIC_MODULES and layout.is_of_one_drawable(header):
        return f"{render_module_of(includer)} serves every drawable, and {header} belongs to one"
    is_outside = not is_under(includer, layout.OCCLUSION_CLIPPING) and includer != layout.ITS_ONE_USER
    if is_outside and is_under(header, layout.OCCLUSION_CLIPPING):
        return f"occlusion clipping must stay removable, so only {layout.ITS_ONE_USER} may include it"
    return None
