"""Lays out a package, and moves it into the user's folder without harming what else is there."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from .cache import ROOT, Failure, run
from .libraries import Library
from .projects import Shipped
from .toolchains import Toolchain, debian_notice

RECORD = ".relief-package.json"
NOTICES = "THIRD-PARTY-NOTICES.txt"
# These two licences ask for a sentence in the documentation.
CREDITS = {"freetype": "Portions of this software are copyright the FreeType Project. All rights reserved.",
           "jpeg": "This software is based in part on the work of the Independent JPEG Group."}


def notice_section(name: str, text: str) -> str:
    rule = "=" * 79
    return f"\n{rule}\n{name}\n{rule}\n\n{text}\n"


def notices(toolchain: Toolchain, libraries: Sequence[Library]) -> str:
    def read(file: Path) -> str:
        if not file.exists():
            raise Failure(f"the licence {file} is missing, so the notices cannot be made")
        return file.read_text(errors="replace").strip()

    parts = {"Relief": read(ROOT / "LICENSE"),
             "The OpenGL loader, by glad": read(debian_notice("python3-glad"))}
    for library in (it for it in libraries if not it.recipe.is_systems):
        credit = [CREDITS[library.recipe.name]] if library.recipe.name in CREDITS else []
        texts = [*credit, *map(read, library.licences)]
        parts[f"{library.recipe.package} {library.version}"] = "\n\n".join(texts)
    parts |= {name: read(file) for name, file in toolchain.runtimes.items()}
    # Debian's notices refer to the common licences by a path that a player does not have.
    everything = "".join(parts.values())
    parts |= {str(file): read(file) for file in sorted(Path("/usr/share/common-licenses").glob("*[-0-9]"))
              if str(file) in everything}
    return "This program is built with the software below, under these terms.\n" + "".join(
        notice_section(name, text) for name, text in parts.items())


def copy_assets(shipped: Sequence[Shipped], stage: Path) -> None:
    """Programs share one folder, so theirs are merged. Links are followed, and hidden files stay behind."""
    def copy(source: str, destination: str) -> None:
        if Path(destination).exists() and Path(destination).read_bytes() != Path(source).read_bytes():
            raise Failure(f"two programs have different assets named {Path(destination).relative_to(stage)}")
        shutil.copyfile(source, destination)

    for assets in sorted({item.assets for item in shipped if item.assets}):
        if not assets.is_dir():
            raise Failure(f"the folder of assets, {assets}, does not exist")
        shutil.copytree(assets, stage / "assets", ignore=shutil.ignore_patterns(".*"), copy_function=copy,
                        dirs_exist_ok=True)


def copy_programs(shipped: Sequence[Shipped], toolchain: Toolchain, stage: Path) -> None:
    for item in shipped:
        if toolchain.strip:
            run([toolchain.strip, "--strip-unneeded", "-o", stage / item.file.name, item.file])
        elif item.kind == "program":
            for suffix in (".js", ".wasm", ".data"):
                if item.file.with_suffix(suffix).exists():
                    shutil.copyfile(item.file.with_suffix(suffix), stage / item.file.with_suffix(suffix).name)
            page = item.file.name if (stage / "index.html").exists() else "index.html"
            shutil.copyfile(item.file, stage / page)


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def recorded_in(out: Path) -> dict[str, list[str]]:
    """Returns the files that earlier runs put there, each with the digests that it may have."""
    try:
        record = json.loads((out / RECORD).read_text())
        return {name: list(digests) for name, digests in record["files"].items() if record["version"] == 1
                and (out / name).resolve().is_relative_to(out)}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def deliver(stage: Path, out: Path) -> None:
    """Replaces or removes a file only if it is still as an earlier run left it."""
    old = recorded_in(out)
    new = {file.relative_to(stage).as_posix(): [digest(file)]
           for file in sorted(stage.rglob("*")) if file.is_file()}

    def has(name: str, digests: list[str]) -> bool:
        return (out / name).is_file() and not (out / name).is_symlink() and digest(out / name) in digests

    def is_ours(name: str) -> bool:
        return has(name, old.get(name, []))

    # A file of the user's that is the same as the package's, such as a licence, serves, and stays theirs.
    new = {name: digests for name, digests in new.items() if is_ours(name) or not has(name, digests)}

    def is_in_the_way(name: str) -> bool:
        folders = [out / folder for folder in Path(name).parents[:-1]]
        return (any(it.is_symlink() or (it.exists() and not it.is_dir()) for it in folders)
                or (((out / name).exists() or (out / name).is_symlink()) and not is_ours(name)))

    if foreign := [name for name in new if is_in_the_way(name)]:
        raise Failure(f"{out} has files that this tool did not make, or that have been changed since, "
                      f"where the package goes: {', '.join(foreign[:5])}. Move them, or use another folder.")
    out.mkdir(parents=True, exist_ok=True)

    def record(files: dict[str, list[str]]) -> None:
        (out / RECORD).write_text(json.dumps({"version": 1, "files": files}, indent=0))

    stale = [name for name in old if name not in new and is_ours(name)]
    record({name: old.get(name, []) + new.get(name, []) for name in old | new})  # in case this run is killed
    for name in stale:
        (out / name).unlink()
        for folder in Path(name).parents[:-1]:
            if not any((out / folder).iterdir()):
                (out / folder).rmdir()
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        draft = out / f"{RECORD}.part"
        shutil.copy(stage / name, draft)
        draft.replace(out / name)
    record(new)
