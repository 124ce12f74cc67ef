"""A virtual screen with a window manager, on which a test can press keys and read pixels."""

import contextlib
import ctypes
import os
import struct
import subprocess
import time

from support import NO_DISPLAY, write_png


def wait_for(probe, what, seconds=120):
    """The first true value that `probe` gives. The limit only ends a test that has already failed."""
    end = time.monotonic() + seconds
    while not (value := probe()):
        if time.monotonic() > end:
            raise AssertionError(f"waited in vain for {what()}")
        time.sleep(0.05)
    return value


class Desktop(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.environment = dict(NO_DISPLAY)

    def start(self):
        server = self.launch("Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-fbdir", self.folder,
                             "-nocursor", "-noreset", "-nolisten", "tcp", stdout=subprocess.PIPE)
        self.environment["DISPLAY"] = ":" + server.stdout.readline().strip()
        self.environment["XDG_CACHE_HOME"] = str(self.folder)
        self.launch("openbox", "--config-file", os.devnull, "--startup", f"touch '{self.folder}/ready'")
        wait_for((self.folder / "ready").exists, lambda: "the window manager")

    def launch(self, *command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        process = self.enter_context(subprocess.Popen([str(word) for word in command], env=self.environment,
                                                      stdout=stdout, stderr=stderr, text=True))
        self.callback(process.terminate)
        return process

    def run(self, *command):
        return subprocess.run([str(word) for word in command], env=self.environment, capture_output=True,
                              text=True, check=False).stdout.strip()

    def set_dots_per_inch(self, dots):
        self.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s",
                 "-set", "RESOURCE_MANAGER", f"Xft.dpi: {dots}")

    def cursor(self):
        """Returns the width, the height and the hot spot of the cursor that is shown."""
        x11, fixes = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXfixes.so.3")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        fixes.XFixesGetCursorImage.restype = ctypes.POINTER(ctypes.c_ushort)
        display = ctypes.c_void_p(x11.XOpenDisplay(self.environment["DISPLAY"].encode()))
        shape = tuple(fixes.XFixesGetCursorImage(display)[2:6])
        x11.XCloseDisplay(display)
        return shape

    def screenshot(self, window, file):
        report = self.run("xwininfo", "-id", window)
        lines = dict(line.strip().partition(":")[::2] for line in report.splitlines())
        left, top, width, height = (int(lines[key]) for key in
                                    ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"))
        dump = (self.folder / "Xvfb_screen0").read_bytes()  # X Window Dump: a header, a palette, then BGRX
        header = struct.unpack_from(">25I", dump)
        first, stride = header[0] + 12 * header[19] + 4 * left, header[12]
        rows = []
        for y in range(top, top + height):
            stored = dump[first + y * stride:first + y * stride + 4 * width]
            rows.append(bytearray(3 * width))
            rows[-1][0::3], rows[-1][1::3], rows[-1][2::3] = stored[2::4], stored[1::4], stored[0::4]
        return write_png(file, width, rows)
