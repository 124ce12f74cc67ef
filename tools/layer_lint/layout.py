"""What a path says about a file. Paths are relative to the root, with forward slashes."""

LAYERS = ("core", "sim", "render", "game")
PROJECTION_FREE_LAYERS = ("core", "sim")
GPU_FREE_MODULES = ("view", "assets", "scene", "shading", "drawables", "order", "plan", "lighting",
                    "scenery", "bounce", "software", "text")

# The folders under each layer's src/. They place a header that is missing from the tree.
MODULES = {
    "sim": ("transforms", "collision", "level"),
    "render": (*GPU_FREE_MODULES, "passes", "gpu"),
    "game": ("platform", "content", "golden", "inspector", "audio", "ui"),
}

# These serve every kind of drawable, so they include the files of none.
GENERIC_MODULES = ("shading", "order", "plan", "lighting", "scenery", "bounce", "passes", "gpu")
DRAWABLES = "engine/render/src/drawables"
# The engine must build with the first deleted, so only the second may include it.
OCCLUSION_CLIPPING, ITS_ONE_USER = "engine/render/src/software", "engine/render/src/passes/frame.cpp"
# The target Relief::content is this folder and these public headers.
CONTENT = "engine/game/src/content"
CONTENT_HEADERS = tuple(
    f"engine/game/include/relief/game/{name}.hpp"
    for name in ("art_file", "asset_files", "level_document", "level_entry", "loading", "model_file",
                 "replay_file", "save_file", "sheet_file", "splat_file", "terrain", "world", "world_stream",
                 "detail/sliced_task"))

SCANNED_FOLDERS = ("engine", "sandbox", "tests", "tools")
LINT_FIXTURES = "tests/lint"
REFERENCE = "tests/reference"
WHITE_BOX_FOLDERS = ("tests", "tools/benchmarks")  # These may use private headers.

# Headers that the build writes, and the place that each counts as. None: any file may include it.
GENERATED_HEADERS = {
    "relief_options.hpp": None,
    "shader_sources.hpp": "engine/render/src/shader_sources.hpp",
}


def is_under(path: str, *folders: str) -> bool:
    return any(path.startswith(folder + "/") for folder in folders)


def layer_of(path: str) -> str | None:
    return next((layer for layer in LAYERS if is_under(path, f"engine/{layer}")), None)


def is_public(path: str) -> bool:
    layer = layer_of(path)
    return layer is not None and is_under(path, f"engine/{layer}/include")


def render_module_of(path: str) -> str | None:
    for module in MODULES["render"]:
        parents = ("engine/render/src", "engine/render/include/relief/render", "engine/render")
        if is_under(path, *(f"{parent}/{module}" for parent in parents)):
            return module
    return None


def is_content(path: str) -> bool:
    return is_under(as_if_in_src(path), CONTENT) or path in CONTENT_HEADERS


def is_of_one_drawable(path: str) -> bool:
    return is_under(path, DRAWABLES) and "/" in path.removeprefix(DRAWABLES + "/")


def as_if_in_src(path: str) -> str:
    """Maps engine/<layer>/<module>/... to engine/<layer>/src/<module>/...; other paths are unchanged."""
    layer = layer_of(path)
    if layer is None or is_public(path) or is_under(path, f"engine/{layer}/src"):
        return path
    return path.replace(f"engine/{layer}/", f"engine/{layer}/src/", 1)
