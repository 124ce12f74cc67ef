"""What Relief uses of each library, and how that is compiled."""

import re
from collections.abc import Callable, Collection

from .libraries import Recipe, defines, each
from .sound_recipes import flac, ogg, opus, opusfile, sdl, vorbis, vorbisfile
from .sources import source_of


def header_libraries(target: str) -> list[Recipe]:
    recipes = [
        Recipe("glm", "libglm-dev", {"glm/**/*.*": "glm"}, cmake_package="glm", cmake_target="glm::glm"),
        Recipe("expected", "libexpected-dev", {"tl/*.hpp": "tl"}, cmake_package="tl-expected",
               cmake_target="tl::expected"),
        Recipe("spdlog", "libspdlog-dev", {"spdlog/**/*.h": "spdlog"}, cmake_package="spdlog",
               cmake_target="spdlog::spdlog", cmake_properties="INTERFACE_LINK_LIBRARIES fmt::fmt"),
        Recipe("json", "nlohmann-json3-dev", {"nlohmann/**/*.hpp": "nlohmann"}, cmake_package="nlohmann_json",
               cmake_target="nlohmann_json::nlohmann_json"),
        Recipe("cli11", "libcli11-dev", {"CLI/*.hpp": "CLI"}, cmake_package="CLI11",
               cmake_target="CLI11::CLI11"),
        Recipe("stb", "libstb-dev", {"stb/*.h": "stb"}),
        Recipe("xxhash", "libxxhash-dev", {"xxhash.h": ""}),
        Recipe("fast_float", "libfast-float-dev", {"fast_float/*.h": "fast_float"})]
    if target == "linux":
        recipes += [Recipe("x11", "libx11-dev", {"X11/**/*.h": "X11"}, is_systems=True),
                    Recipe("egl", "libegl-dev", {"EGL/*.h": "EGL", "KHR/*.h": "KHR"}, is_systems=True),
                    Recipe("alsa", "libasound2-dev", {"alsa/**/*.h": "alsa"}, is_systems=True),
                    Recipe("pulse", "libpulse-dev", {"pulse/*.h": "pulse"}, is_systems=True)]
    return recipes


def fmt(_: str) -> Recipe:
    return Recipe("fmt", "fmtlib", {"include/fmt/*.h": "fmt"}, "LICENSE.rst", "src/format.cc",
                  cmake_package="fmt", cmake_target="fmt::fmt")


def zlib(_: str) -> Recipe:
    return Recipe("z", "zlib", {"zlib.h zconf.h": ""}, "LICENSE", "*.c", without="gz* infback.c")


def png(_: str) -> Recipe:
    settings = (source_of("libpng1.6") / "scripts/pnglibconf.h.prebuilt").read_text()
    return Recipe("png", "libpng1.6", {"png.h pngconf.h": ""}, "LICENSE", "png*.c",
                  without="pngtest.c", written={"pnglibconf.h": settings}, needs=["z"])


def freetype(_: str) -> Recipe:
    # Relief hints with a font's own instructions, so the auto-hinter is left out, as are SDF and SVG.
    drivers = ["tt", "t1", "cff", "t1cid", "winfnt", "pcf", "bdf"]
    modules = [("FT_Driver_ClassRec", f"{name}_driver_class") for name in drivers]
    modules += [
        ("FT_Module_Class", f"{name}_module_class") for name in ("psaux", "psnames", "pshinter", "sfnt")]
    modules += [("FT_Renderer_Class", f"ft_{name}_renderer_class") for name in ("smooth", "raster1")]
    return Recipe(
        "freetype", "freetype", {"include/**/*.h": ""}, "docs/FTL.TXT src/bdf/README src/pcf/README",
        "src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c "
        "src/base/ftsystem.c src/truetype/truetype.c src/type1/type1.c src/cff/cff.c src/cid/type1cid.c "
        "src/winfonts/winfnt.c src/pcf/pcf.c src/bdf/bdf.c src/psaux/psaux.c src/psnames/psnames.c "
        "src/pshinter/pshinter.c src/sfnt/sfnt.c src/smooth/smooth.c src/raster/raster.c src/gzip/ftgzip.c "
        "src/lzw/ftlzw.c",
        flags="-DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB -DFT_CONFIG_OPTION_USE_PNG",
        written={"freetype/config/ftmodule.h": "".join(f"FT_USE_MODULE({kind}, {name})\n"
                                                       for kind, name in modules)},
        needs=["z", "png"])


def harfbuzz(_: str) -> Recipe:
    # Relief gives it whole font files, and shapes under a lock. Apple's own tables are left out.
    return Recipe("harfbuzz", "harfbuzz", {"src/hb*.h": "harfbuzz"}, "COPYING", "src/harfbuzz.cc",
                  flags="-Os -fno-exceptions -fno-rtti -fno-threadsafe-statics "
                        "-DHB_LEAN -DHB_NO_AAT -DHB_NO_MT")


def fribidi(_: str) -> Recipe:
    config = defines(FRIBIDI='"fribidi"', FRIBIDI_NAME='"GNU FriBidi"', FRIBIDI_BUGREPORT='""',
                     FRIBIDI_VERSION='"1.0"', FRIBIDI_INTERFACE_VERSION_STRING='"4"', FRIBIDI_SIZEOF_INT=4,
                     FRIBIDI_ENTRY="extern")
    return Recipe("fribidi", "fribidi", {"lib/fribidi*.h": "fribidi"}, "COPYING",
                  each("lib/fribidi-{}.c", "bidi bidi-types brackets run"), header_folder="fribidi",
                  flags="-DHAVE_STDLIB_H -DHAVE_STRING_H -DHAVE_STRINGIZE -DSTDC_HEADERS",
                  written={"fribidi/fribidi-config.h": "#pragma once\n" + config})


def jpeg(_: str) -> Recipe:
    public = defines("D_ARITH_CODING_SUPPORTED", "MEM_SRCDST_SUPPORTED", JPEG_LIB_VERSION=62,
                     BITS_IN_JSAMPLE=8, LIBJPEG_TURBO_VERSION="2.1.5", LIBJPEG_TURBO_VERSION_NUMBER=2001005)
    private = defines(BUILD='""', INLINE="inline", THREAD_LOCAL="__thread", SIZEOF_SIZE_T="__SIZEOF_SIZE_T__",
                      FALLTHROUGH="")
    return Recipe(
        "jpeg", "libjpeg-turbo", {"jpeglib.h jmorecfg.h jerror.h": ""}, "LICENSE.md README.ijg",
        "jd*.c jidct*.c jquant?.c jaricom.c jcomapi.c jerror.c jmemmgr.c jmemnobs.c jutils.c jsimd_none.c",
        without="*ext.c *565.c *-tj.c jdatadst.c jdtrans.c",
        written={"jconfig.h": public, "jconfigint.h": private,
                 "jversion.h": (source_of("libjpeg-turbo") / "jversion.h.in").read_text()})


def webp(_: str) -> Recipe:
    return Recipe(
        "webp", "libwebp", {"src/webp/decode.h src/webp/types.h": "webp"}, "COPYING PATENTS",
        "src/dec/*.c src/dsp/*.c src/utils/*.c", includes=".",
        without="*enc* cost* ssim* bit_writer* quant_levels_utils.c *mips* *_msa.c *_neon.c *_sse41.c")


def zstd(_: str) -> Recipe:
    return Recipe("zstd", "libzstd", {"lib/zstd.h lib/zstd_errors.h": ""}, "LICENSE",
                  "lib/common/*.c lib/decompress/*.c", without="pool.c threading.c",
                  flags="-DZSTD_DISABLE_ASM -DDYNAMIC_BMI2=0", cmake_package="zstd",
                  cmake_target="zstd::libzstd_static")


def libzip(target: str) -> Recipe:
    integers = "#include <inttypes.h>\n" + defines("ZIP_STATIC", _Nullable="", _Nonnull="")
    for bits in (8, 16, 32, 64):
        integers += f"typedef int{bits}_t zip_int{bits}_t;\ntypedef uint{bits}_t zip_uint{bits}_t;\n"
        integers += defines(
            **{f"ZIP_{it}": it for it in (f"INT{bits}_MIN", f"INT{bits}_MAX", f"UINT{bits}_MAX")})
    has = "FILENO FSEEKO FTELLO SNPRINTF STRCASECMP STRDUP STRTOLL STRTOULL STDBOOL_H STRINGS_H UNISTD_H"
    config = '#include "zipconf.h"\n' + defines(*(f"HAVE_{name}" for name in has.split()), SIZEOF_OFF_T=8,
                                                SIZEOF_SIZE_T="__SIZEOF_SIZE_T__")
    # The library's messages are the comments beside its error codes.
    errors = re.findall(r"#define ZIP_ER_\w+ \d+\s+/\* ([NSZ]) (.*?) \*/",
                        (source_of("libzip") / "lib/zip.h").read_text())
    kinds = {"N": "ZIP_ET_NONE", "S": "ZIP_ET_SYS", "Z": "ZIP_ET_ZLIB"}
    texts = ", ".join(f'"{text}"' for _, text in errors)
    messages = (f'#include "zipint.h"\nconst char *const _zip_err_str[] = {{{texts}}};\n'
                f"const int _zip_err_type[] = {{{', '.join(kinds[kind] for kind, _ in errors)}}};\n"
                f"const int _zip_nerr_str = {len(errors)};\n")
    writing = ("zip_add.c zip_add_dir.c zip_close.c zip_delete.c zip_dir_add.c zip_extra_field_api.c "
               "zip_fdopen.c zip_file_add.c zip_file_re* zip_file_set* zip_re* zip_set_* zip_unchange.c "
               "zip_unchange_a* zip_get_*comment.c zip_file_get_[ce]* zip_libzip_version.c zip_source_zip.c")
    foreign = "*_unix.c *mkstempm.c *stdio*" if target == "windows" else "*win32*"
    return Recipe("zip", "libzip", {"lib/zip.h": ""}, "LICENSE", "lib/*.c", includes="lib",
                  without=f"{writing} *crypto* *aes* *bzip2.c *xz.c *uwp.c {foreign}",
                  flags="-D_FILE_OFFSET_BITS=64", needs=["z"], written_source=messages,
                  written={"zipconf.h": "#pragma once\n" + integers}, private={"config.h": config})


def pugixml(_: str) -> Recipe:
    return Recipe("pugixml", "pugixml", {"src/*.hpp": ""}, "LICENSE.md", "src/pugixml.cpp",
                  flags="-DPUGIXML_NO_XPATH", cmake_package="pugixml", cmake_target="pugixml::pugixml")


def utf8proc(_: str) -> Recipe:
    header = defines("UTF8PROC_STATIC") + (source_of("utf8proc") / "utf8proc.h").read_text()
    return Recipe("utf8proc", "utf8proc", {}, "LICENSE.md", "utf8proc.c", flags="-DUTF8PROC_STATIC",
                  written={"utf8proc.h": header})


def meshoptimizer(_: str) -> Recipe:
    return Recipe("meshoptimizer", "meshoptimizer", {"src/meshoptimizer.h": ""}, "LICENSE.md",
                  "src/indexcodec.cpp src/vertexcodec.cpp src/vertexfilter.cpp")


def draco(_: str) -> Recipe:
    features = ("MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER "
                "BACKWARDS_COMPATIBILITY")
    folders = """attributes compression compression/attributes compression/bit_coders compression/entropy
        compression/mesh compression/point_cloud core metadata"""
    files = """mesh/mesh mesh/corner_table mesh/mesh_attribute_corner_table mesh/mesh_misc_functions
        point_cloud/point_cloud"""
    return Recipe(
        "draco", "draco", {"src/draco/**/*.h": "draco"}, "LICENSE",
        f"{each('src/draco/{}/*.cc', folders)} {each('src/draco/{}.cc', files)}", unity=True, flags="-O1",
        without="*test* *encode.cc *encoder* *encoding* *kd_tree* point_cloud_sequential* "
                "property_table.cc structural* cycle_timer.cc shannon_entropy.cc",
        written={"draco/draco_features.h": defines(*each("DRACO_{}_SUPPORTED", features).split())})


def glfw(target: str) -> Recipe:
    if target == "web":  # Emscripten has its own, which cmake/web.cmake links.
        return Recipe("glfw", "glfw3", {}, "LICENSE.md", cmake_package="glfw3", cmake_target="glfw")
    own, flag, links = {
        "windows": ("src/win32_*.c src/wgl_context.c", "-D_GLFW_WIN32", "gdi32"),
        "linux": ("src/x11_*.c src/posix_*.c src/xkb_unicode.c src/glx_context.c src/linux_joystick.c",
                  "-D_GLFW_X11", "/usr/lib/x86_64-linux-gnu/libX11.so;dl;m;rt;pthread")}[target]
    shared = each("src/{}.c", "context init input monitor vulkan window egl_context osmesa_context")
    return Recipe("glfw", "glfw3", {"include/GLFW/*.h": "GLFW"}, "LICENSE.md", f"{shared} {own}", flags=flag,
                  needs=["x11"] if target == "linux" else [], cmake_package="glfw3", cmake_target="glfw",
                  cmake_properties=f'INTERFACE_LINK_LIBRARIES "{links}"')


def imgui(_: str) -> Recipe:
    return Recipe(
        "imgui", "imgui",
        {"*.h": "imgui", "backends/imgui_impl_glfw.h backends/imgui_impl_opengl3.h": "imgui/backends"},
        "LICENSE.txt", "imgui*.cpp backends/imgui_impl_glfw.cpp backends/imgui_impl_opengl3.cpp",
        without="imgui_demo.cpp", includes=".", needs=["glfw"],
        flags="-O1 -DGLFW_INCLUDE_NONE -DIMGUI_DISABLE_DEMO_WINDOWS -DIMGUI_DISABLE_METRICS_WINDOW "
        "-DIMGUI_DISABLE_WIN32_DEFAULT_IME_FUNCTIONS")


# Each recipe comes after those that it needs, with the RELIEF_WITH_ options of which any one calls for it.
COMPILED: list[tuple[Callable[[str], Recipe], str]] = [
    (fmt, ""), (zlib, ""), (png, ""), (freetype, ""), (pugixml, ""), (glfw, ""), (sdl, ""),
    (jpeg, "JPEG"), (webp, "WEBP"), (zstd, "ZSTD"), (libzip, "ZIP"), (utf8proc, "UTF8PROC"),
    (harfbuzz, "SHAPING"), (fribidi, "SHAPING"),
    (meshoptimizer, "MESHOPT"), (draco, "DRACO"), (imgui, "INSPECTOR"), (ogg, "VORBIS OPUS FLAC"),
    (vorbis, "VORBIS"), (vorbisfile, "VORBIS"), (opus, "OPUS"), (opusfile, "OPUS"), (flac, "FLAC")]
# libsndfile is under the LGPL, whose terms a static link would pass on to the game.
NEVER_BUILT = ["SNDFILE"]


def recipes_for(target: str, left_out: Collection[str] | None = None) -> list[Recipe]:
    """With no options given, returns those that cannot be left out."""
    def is_needed(options: str) -> bool:
        return not options or (left_out is not None and any(it not in left_out for it in options.split()))

    return header_libraries(target) + [recipe(target) for recipe, options in COMPILED
                                       if is_needed(options) and (target, recipe) != ("web", sdl)]
