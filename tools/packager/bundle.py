"""The command line of tools/gpu-bundle."""

import argparse
import shutil
import sys
from pathlib import Path

from .cache import HERE, ROOT, Failure, attempt
from .cli import lay_out, write_folder
from .output import NOTICES, notice_section
from .toolchains import debian_notice

MOST_BYTES = 60_000_000
# EGL's dispatcher, and X11's libraries, which the programs link but do not call with no display.
FALLBACKS = {"libEGL.so.1": "libegl1", "libGLdispatch.so.0": "libglvnd0", "libX11.so.6": "libx11-6",
             "libxcb.so.1": "libxcb1", "libXau.so.6": "libxau6", "libXdmcp.so.6": "libxdmcp6",
             "libbsd.so.0": "libbsd0", "libmd.so.0": "libmd0"}


def fill(stage: Path, out: Path) -> str:
    lay_out("linux", HERE / "gpu_bundle", stage, out)
    for folder in ("golden", "samples"):
        shutil.copytree(ROOT / "tests" / folder, stage / "tests" / folder)
    shutil.copytree(ROOT / "tests/sandbox", stage / "tests/sandbox",
                    ignore=shutil.ignore_patterns("*.cpp", "*.png"))
    (stage / "fallback").mkdir()
    with (stage / NOTICES).open("a") as notices:
        for library, package in FALLBACKS.items():
            shutil.copyfile(Path("/usr/lib/x86_64-linux-gnu") / library, stage / "fallback" / library)
            notices.write(notice_section(package, debian_notice(package).read_text()))
    shutil.copy(HERE / "gpu_bundle" / "run", stage)
    is_known, commit = attempt(["env", "git", "describe", "--always", "--dirty"], ROOT)
    (stage / "VERSION").write_text(commit if is_known else "of an unknown commit\n")
    size = sum(file.stat().st_size for file in stage.rglob("*") if file.is_file())
    if size > MOST_BYTES:
        raise Failure(f"the bundle has {size / 1e6:.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f}")
    return f"It has {size / 1e6:.0f} MB. Copy it to the machine, and start `run` in it."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        prog="tools/gpu-bundle",
        description="Makes a folder that runs the goldens and benchmarks on a bare machine.")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="where the bundle goes")
    folder = parser.parse_args().out.resolve()
    sys.exit(write_folder(folder, lambda stage: fill(stage, folder)))
