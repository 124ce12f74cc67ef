"""The cache outside the checkout, and how commands are run in it."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HERE = Path(__file__).resolve().parent

Command = Sequence[str | Path]


class Failure(Exception):
    """Carries a message for the user, who gets no traceback."""


def install_packages(*groups: str) -> None:
    """Installs what is missing of those groups of tools/packages.txt."""
    script = 'source "$0" && install_packages "$@"'
    if subprocess.run(["bash", "-c", script, ROOT / "tools" / "setup.sh", *groups]).returncode != 0:
        raise Failure("the packages that this needs could not be installed")


def cache_folder() -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "relief"
    return Path(os.environ.get("RELIEF_CACHE") or usual).resolve()


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def key_of(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:10]


def attempt(command: Command, folder: Path | None = None,
            variables: Mapping[str, str] | None = None) -> tuple[bool, str]:
    """Returns whether the command succeeded, and all that it printed."""
    try:
        done = subprocess.run(command, cwd=folder, env={**os.environ, **(variables or {})}, errors="replace",
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    return done.returncode == 0, done.stdout


def run(command: Command, folder: Path | None = None, variables: Mapping[str, str] | None = None) -> str:
    succeeded, output = attempt(command, folder, variables)
    if not succeeded:
        raise Failure(f"{' '.join(map(str, command[:3]))} failed:\n{output.rstrip()}")
    return output


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other runs out of the folder. The system drops the lock if this run is killed."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for another run, which is using {folder}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def made_once(folder: Path, make: Callable[[Path], object]) -> Path:
    """Has `make` create the folder, unless a run has finished doing so. Half-made ones are made again."""
    done = folder / ".done"
    if not done.exists():
        with locked(folder):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)
                make(folder)
                done.touch()
    return folder


def write_if_changed(file: Path, text: str) -> None:
    """Leaves an equal file alone, so that nothing which depends on it is built again."""
    if not file.exists() or file.read_text() != text:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
