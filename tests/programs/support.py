"""What the tests of the programs share. CTest says where they are, in RELIEF_BUILD_DIR."""

import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["RELIEF_BUILD_DIR"])
RELIEF = BUILD / "bin" / "relief"
SANDBOX = BUILD / "bin" / "relief-sandbox"
NO_DISPLAY = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
NO_DRIVER = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/no/such/driver.json"}


def write_png(file, width, rows):
    """Each row is bytes of red, green and blue."""
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, len(rows), 8, 2, 0, 0, 0)
    data = b"IDAT" + zlib.compress(b"".join(b"\0" + bytes(row) for row in rows))
    file.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(data) + chunk(b"IEND"))
    return file


TACTICS = ROOT / "tests" / "sandbox" / "tactics"
KEEPER_FILES = (ROOT / "tests/samples/saves/version-1.save",
                Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"),
                ROOT / "tests/samples/sounds/pair.ogg")


def tactics_pictures():
    """Returns the tick of each picture that the play-through's comments name."""
    lines = (line.split() for line in (TACTICS / "play.txt").read_text(encoding="utf-8").splitlines())
    return {words[2]: words[3] for words in lines if words[:2] == ["#", "picture"]}


def png_size(file):
    return struct.unpack(">II", file.read_bytes()[16:24])


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def run_program(self, *command, status=0, **environment):
        """Runs it in the test's folder with no display, and checks the exit status."""
        result = subprocess.run([str(word) for word in command], cwd=self.folder, check=False,
                                env=NO_DISPLAY | environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}{result.stderr}")
        return result

    def relief(self, *arguments, **options):
        return self.run_program(RELIEF, *arguments, **options)
