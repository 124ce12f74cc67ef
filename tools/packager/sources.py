"""Fetches Debian's source packages, through a private copy of the machine's own list of sources."""

import re
import shutil
import tempfile
from functools import cache
from pathlib import Path

from .cache import Failure, attempt, cache_folder, locked, made_once, run, say

SYSTEM_APT = Path("/etc/apt")


def as_source_list(text: str) -> str:
    """Turns the `deb` entries of either of apt's formats into `deb-src` ones."""
    text = re.sub(r"(?m)^[ \t]*deb-src\s.*$", "", text)
    text = re.sub(r"(?m)^[ \t]*deb(?=\s)", "deb-src", text)
    return re.sub(r"(?mi)^Types:.*$", "Types: deb-src", text)


@cache
def apt_options() -> list[str]:
    """Updates the private lists, and returns the options by which apt uses those in place of the system's."""
    if not shutil.which("apt-get"):
        raise Failure("the libraries' sources come from apt, which this system lacks; "
                      "use a Debian 12 container, or see docs/shipping.md for a native build")
    home = cache_folder() / "apt"
    settings = {"Dir::Etc::SourceList": "/dev/null", "Dir::Etc::SourceParts": home / "parts",
                "Dir::State::Lists": home / "lists", "Dir::Cache": home / "cache", "Acquire::Retries": 3}
    options = [f"-o{name}={value}" for name, value in settings.items()]
    with locked(home):
        for name in ("parts", "lists/partial", "cache"):
            (home / name).mkdir(parents=True, exist_ok=True)
        for stale in (home / "parts").iterdir():
            stale.unlink()
        for file in [*SYSTEM_APT.glob("sources.list"), *SYSTEM_APT.glob("sources.list.d/*")]:
            if file.suffix in (".list", ".sources"):
                (home / "parts" / file.name).write_text(as_source_list(file.read_text()))
        attempt(["apt-get", *options, "update"])  # A repository with no sources fails, and is not needed.
    return options


def versions_of(package: str) -> list[str]:
    """Returns the versions that apt knows, the newest first."""
    listing = attempt(["apt-cache", *apt_options(), "showsrc", "--only-source", package])[1]
    versions = set(re.findall(r"(?m)^Version: (.*)$", listing))
    return sorted(versions, key=lambda version: sum(
        attempt(["dpkg", "--compare-versions", version, "lt", other])[0] for other in versions - {version}))


def fetch(package: str, folder: Path) -> None:
    cause = "apt knows no such source package. The recipes are written for Debian 12."
    versions = versions_of(package)
    for version in versions:
        with tempfile.TemporaryDirectory(dir=folder.parent) as downloads:
            with locked(cache_folder() / "apt"):
                fetched, cause = attempt(["apt-get", *apt_options(), "source", "--download-only",
                                          "--only-source", f"{package}={version}"], Path(downloads))
            if fetched:
                # apt has checked the files against the signed index.
                run(["dpkg-source", "--no-check", "--no-copy", "-x", *Path(downloads).glob("*.dsc"), folder])
                (folder / ".version").write_text(version)
                if version != versions[0]:
                    say(f"warning: the mirror lacks {package} {versions[0]}, so {version} is used")
                return
    raise Failure(f"cannot fetch the source of {package}: {cause}")


def source_of(package: str) -> Path:
    """Returns the folder of the unpacked and patched source."""
    return made_once(cache_folder() / "sources" / package, lambda folder: fetch(package, folder))


def version_of(package: str) -> str:
    return (source_of(package) / ".version").read_text()
