"""Checks what a packaged program needs from the player's machine."""

import re
from fnmatch import fnmatch
from pathlib import Path

from .cache import Failure, run
from .toolchains import Toolchain

# The C library, the window system, GL and sound.
ON_ANY_LINUX = ("ld-linux* libc.so.* libm.so.* libdl.so.* libpthread.so.* librt.so.* libX*.so.* libxcb*.so.* "
                "libwayland-*.so.* libGL.so.* libGLX.so.* libOpenGL.so.* libEGL.so.* libasound.so.* "
                "libpulse*.so.*")


def check_linux(files: list[Path]) -> str:
    """Returns a sentence that says which glibc is needed."""
    allowed = [*ON_ANY_LINUX.split(), *(file.name for file in files)]
    versions = []
    for file in files:
        listing = run(["readelf", "--dynamic", "--version-info", "--wide", file], variables={"LC_ALL": "C"})
        for needed in re.findall(r"\(NEEDED\).*\[(.*)\]", listing):
            if not any(fnmatch(needed, pattern) for pattern in allowed):
                raise Failure(f"{file.name} needs {needed}, which a player may not have; link that "
                              "statically")
        versions += [(int(major), int(minor)) for major, minor in re.findall(r"GLIBC_(\d+)\.(\d+)", listing)]
    return "It needs glibc {}.{} or later.".format(*max(versions)) if versions else ""


def check_windows(files: list[Path], toolchain: Toolchain) -> str:
    for file in files:
        listing = run([toolchain.ar.removesuffix("ar") + "objdump", "-p", file], variables={"LC_ALL": "C"})
        # Windows' own libraries are not named lib*.dll, as MinGW's are.
        for needed in re.findall(r"DLL Name: (lib.*)", listing):
            if not file.with_name(needed).exists():
                raise Failure(f"{file.name} needs {needed}, which a player does not have; link that "
                              "statically")
    return "It needs 64-bit Windows 10, version 1903 or later."
