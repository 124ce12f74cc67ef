"""The compilers of each target, and the flags that everything built for it shares."""

import os
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .cache import ROOT, Failure, cache_folder, key_of, made_once, run, say

# The Binaryen that conda-forge pairs with this Emscripten is too old to optimise its output.
EMSCRIPTEN, BINARYEN = "emscripten=4.0.9", "binaryen=121"
OLD_GLIBC_GCC = "gxx_impl_linux-64=12 sysroot_linux-64=2.17"
SECTIONS = ["-ffunction-sections", "-fdata-sections"]


@dataclass(frozen=True)
class Toolchain:
    target: str
    cc: str
    cxx: str
    ar: str
    strip: str | None
    optimisation: str
    flags: list[str]
    link_flags: list[str]
    cmake: dict[str, str]
    runtimes: dict[str, Path]  # The licences of what the compiler links into every program.

    @cached_property
    def folder(self) -> Path:
        """Holds all that is built with this compiler."""
        version = run([self.cxx, "--version"]).splitlines()
        return cache_folder() / f"{self.target}-{key_of(self.cxx, [it for it in version if ' (' in it][:1])}"


def native_optimisation() -> str:
    return os.environ.get("RELIEF_OPTIMISATION") or "-O2"


def program(name: str) -> str:
    found = shutil.which(name)
    if not found:
        raise Failure(f"{name} is not on the PATH")
    return found


def debian_notice(package: str) -> Path:
    return Path("/usr/share/doc") / package / "copyright"


def conda_folder(packages: str) -> Path:
    return cache_folder() / re.sub("[= ]", "-", packages)


def conda_prefix(packages: str) -> Path:
    def install(folder: Path) -> None:
        if not shutil.which("micromamba"):
            raise Failure("the web needs Emscripten 4, and neither emcc nor micromamba is on the PATH. "
                          "Activate an emsdk, or install micromamba, which then fetches Emscripten.")
        say(f"Installing {packages} from conda-forge")
        run(["micromamba", "create", "--quiet", "--yes", "--prefix", folder, "-c", "conda-forge",
             *packages.split()])
        # conda-forge's GCC would have each program look for libraries in this folder.
        for specs in folder.glob("lib/gcc/*/*/specs"):
            text = re.sub(r"-rpath \S*/lib\b", "", specs.read_text())
            specs.unlink()  # It may be a hard link into micromamba's own cache.
            specs.write_text(text)

    return made_once(conda_folder(packages), install)


def find_emscripten() -> Path:
    """Returns Emscripten's folder, and sets the variables that one from conda-forge needs."""
    if emcc := shutil.which("emcc"):
        version = re.search(r"(\d+)\.\d+\.\d+", run([emcc, "-dumpversion"]))
        if version and int(version[1]) >= 4:
            return Path(run([Path(emcc).with_name("em-config"), "EMSCRIPTEN_ROOT"]).splitlines()[-1])
        say(f"{emcc} is older than Emscripten 4, so it is not used")
    prefix = conda_prefix(EMSCRIPTEN)
    os.environ["EM_BINARYEN_ROOT"] = str(conda_prefix(BINARYEN))
    os.environ["PATH"] += f"{os.pathsep}{prefix / 'bin'}"
    os.environ.setdefault("EMSDK_PYTHON", sys.executable)
    return (prefix / "bin" / "emcc").resolve().parent


def web_setting(name: str) -> list[str]:
    found = re.search(rf"(?m)^set\({name}\s([^)]*)\)", (ROOT / "cmake" / "web.cmake").read_text())
    if not found:
        raise Failure(f"cmake/web.cmake does not set {name}")
    return found[1].split()


def web() -> Toolchain:
    home = find_emscripten()
    system = home / "system" / "lib"
    return Toolchain(
        "web", str(home / "emcc"), str(home / "em++"), str(home / "emar"), None,
        " ".join(web_setting("RELIEF_WEB_OPTIMISATION")), web_setting("RELIEF_WEB_COMPILE_FLAGS"), [],
        {"CMAKE_TOOLCHAIN_FILE": str(home / "cmake/Modules/Platform/Emscripten.cmake")},
        {"Emscripten": home / "LICENSE", "musl": system / "libc/musl/COPYRIGHT",
         "libc++, libc++abi and compiler-rt": system / "libcxx/LICENSE.TXT"})


def windows() -> Toolchain:
    def tool(name: str) -> str:
        return program(f"x86_64-w64-mingw32-{name}")

    cc, cxx = tool("gcc-posix"), tool("g++-posix")
    cmake = {"CMAKE_SYSTEM_NAME": "Windows", "CMAKE_SYSTEM_PROCESSOR": "AMD64",
             "CMAKE_RC_COMPILER": tool("windres"), "CMAKE_C_COMPILER": cc, "CMAKE_CXX_COMPILER": cxx}
    cmake |= {f"CMAKE_FIND_ROOT_PATH_MODE_{kind}": "ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")}
    return Toolchain("windows", cc, cxx, tool("ar"), tool("strip"), native_optimisation(), ["-Wa,-mbig-obj"],
                     ["-static", "-Wl,--no-insert-timestamp"], cmake,
                     {"MinGW-w64 and winpthreads": debian_notice("mingw-w64-common"),
                      "libstdc++ and libgcc": debian_notice("gcc-mingw-w64-base")})


def linux() -> Toolchain:
    """A program needs the glibc that it was linked with, or a later one. So conda-forge's GCC, which comes
    with an old one, is preferred to the system's."""
    if shutil.which("micromamba") or (conda_folder(OLD_GLIBC_GCC) / ".done").exists():
        tools = f"{conda_prefix(OLD_GLIBC_GCC)}/bin/x86_64-conda-linux-gnu-"
    else:
        say("micromamba is not on the PATH, so the system's GCC is used, and players will need its glibc")
        tools = ""
    cc, cxx = program(f"{tools}gcc"), program(f"{tools}g++")
    return Toolchain(
        "linux", cc, cxx, program(f"{tools}ar"), program(f"{tools}strip"), native_optimisation(),
        [*SECTIONS, "-fPIC", "-pthread"],
        ["-static-libstdc++", "-static-libgcc", "-Wl,--gc-sections,--as-needed,--allow-shlib-undefined"],
        {"CMAKE_C_COMPILER": cc, "CMAKE_CXX_COMPILER": cxx},
        {"libstdc++ and libgcc": debian_notice("libstdc++6")})


TOOLCHAINS: dict[str, Callable[[], Toolchain]] = {"linux": linux, "windows": windows, "web": web}
