"""Rule 3's table: the folders that may include each third-party library."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from .layout import LAYERS

ANYWHERE = ("*",)


@dataclass(frozen=True)
class Library:
    name: str
    headers: str  # Blank-separated patterns for the name in the include.
    folders: tuple[str, ...]  # ANYWHERE includes public headers.
    binds_tests: bool = False  # Tests and benchmarks are otherwise free of the table.


_GPU = "engine/render/src/gpu"
_ASSETS = "engine/render/src/assets"
_PLATFORM = "engine/game/src/platform"
_CONTENT = "engine/game/src/content"
_SOUND_DEVICES = "engine/game/src/audio/devices"
_SOUND_FORMATS = "engine/game/src/audio/formats"
_ENGINE_SOURCES = tuple(f"engine/{layer}/src" for layer in LAYERS)

LIBRARIES = (
    Library("GLM", "glm/*", ANYWHERE),
    Library("expected", "tl/expected.hpp", ANYWHERE),
    Library("glad", "glad/* glad.h", (_GPU,), binds_tests=True),
    Library("GLFW", "GLFW/*", (_PLATFORM,), binds_tests=True),
    Library("EGL", "EGL/*", (_PLATFORM,), binds_tests=True),
    Library("Windows and macOS", "windows.h io.h mach-o/*", (_PLATFORM, "engine/core/src")),
    Library("Emscripten", "emscripten.h emscripten/*",
            (_PLATFORM, _SOUND_DEVICES, _CONTENT, "engine/core/src")),
    Library("Emscripten's WebGL", "webgl/*", (f"{_PLATFORM}/web",), binds_tests=True),
    Library("ImGui", "imgui/* imgui*.h backends/imgui*.h", ("engine/game/src/inspector",), binds_tests=True),
    Library("raw OpenGL", "GL/* GLES*/* OpenGL/*", ()),
    Library("stb", "stb/* stb_*.h", (_ASSETS,)),
    Library("libpng", "png.h libpng*/*", (_ASSETS,)),
    Library("libjpeg-turbo", "jpeglib.h jerror.h", (_ASSETS,)),
    Library("FreeType", "ft2build.h freetype/*", (_ASSETS,)),
    Library("HarfBuzz and FriBidi", "harfbuzz/* fribidi/*", ("engine/render/src/text",)),
    Library("libsndfile", "sndfile.h", (_SOUND_FORMATS,)),
    Library("Xiph's codecs", "FLAC/* ogg/* opus/* vorbis/*", (_SOUND_FORMATS,)),
    Library("utf8proc", "utf8proc.h", (_CONTENT,)),
    Library("fast_float", "fast_float/*", (_CONTENT,)),
    Library("zlib", "zlib.h", (_ASSETS, _CONTENT)),
    Library("zstd", "zstd.h zstd_errors.h", (_CONTENT,)),
    Library("libwebp", "webp/*", (_ASSETS,)),
    Library("libzip", "zip.h zipconf.h", (_CONTENT,)),
    Library("meshoptimizer", "meshoptimizer.h", (_CONTENT,)),
    Library("Draco", "draco/*", (_CONTENT,)),
    Library("pugixml", "pugixml.hpp", (_CONTENT,)),
    Library("nlohmann JSON", "nlohmann/*", (_CONTENT, "engine/game/src/input", "tools/relief")),
    Library("xxHash", "xxhash.h", (_CONTENT,)),
    Library("spdlog", "spdlog/*", ("engine/core/src",)),
    Library("fmt", "fmt/*", (*_ENGINE_SOURCES, "sandbox", "tools")),
    Library("CLI11", "CLI/*", ("tools/relief", "sandbox")),
    Library("Catch2", "catch2/*", ("tests",)),
    Library("SFML", "SFML/*", ("tools/benchmarks",)),
    Library("SDL2", "SDL2/* SDL.h SDL_*.h", (_SOUND_DEVICES, "tools/benchmarks")),
    Library("FCL", "fcl/*", ("tools/benchmarks",)),
    Library("Bullet", "BulletCollision/*", ("tools/benchmarks",)),
    Library("Box2D", "box2d/*", ("tools/benchmarks",)),
)


def find_library(header: str) -> Library | None:
    for library in LIBRARIES:
        if any(fnmatchcase(header, pattern) for pattern in library.headers.split()):
            return library
    return None
