"""The packages for Linux, and how tools/package treats the folder that it writes to."""

import re
import shutil
import subprocess
import unittest
from pathlib import Path

import native
from desktop import Desktop, wait_for
from packager.cache import Failure
from packager.dependencies import check_linux
from packager.output import deliver
from support import BUILD, ROOT, ProgramTest

TWO_MONITORS = """Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 16384
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  SubSection "Display"
    Virtual 1440 600
  EndSubSection
EndSection
Section "ServerFlags"
  Option "AutoAddDevices" "false"
EndSection
"""


class Linux(native.NativePackage):
    def test_it_needs_only_the_c_library_and_the_window_system(self):
        for program in (self.program("starter"), self.program("sandbox", "relief-sandbox")):
            listing = self.run_program("readelf", "--dynamic", program).stdout
            self.assertLessEqual(
                set(re.findall(r"NEEDED.*\[(.*?)\.so", listing)),
                {"libc", "libm", "libdl", "libpthread", "librt", "ld-linux-x86-64", "libX11"})
            self.assertLessEqual(set(re.findall(r"PATH.*\[(.*)\]", listing)), {"$ORIGIN"})
            if shutil.which("micromamba"):
                self.assertRegex(check_linux([program]), r"glibc 2\.1[0-7] or later")

    def test_the_gpu_bundle_passes_wherever_it_is_put(self):
        self.run_program(ROOT / "tools/gpu-bundle", "--out", "made")
        (self.folder / "made").rename(self.folder / "moved")
        result = self.run_program("moved/run", "report.html", "--frames", 1, "sprites-frame")
        self.assertIn("Every step passed.", result.stdout)

    def test_a_program_that_needs_another_library_is_refused(self):
        with self.assertRaisesRegex(Failure, "cmake needs lib.*link that statically"):
            check_linux([Path("/usr/bin/cmake")])

    def test_full_screen_takes_the_monitor_that_the_window_is_on(self):
        desktop = self.enterContext(Desktop(self.folder))
        server = desktop.launch("Xorg", "-displayfd", "1", "-config", self.write("xorg.conf", TWO_MONITORS),
                                "-logfile", self.folder / "xorg.log", "-noreset", "-nolisten", "tcp",
                                "-novtswitch", "-sharevts", stdout=subprocess.PIPE)
        desktop.environment["DISPLAY"] = ":" + server.stdout.readline().strip()
        desktop.run("xrandr", "--addmode", "DUMMY1", "800x600")
        desktop.run("xrandr", "--output", "DUMMY0", "--primary", "--mode", "640x480",
                    "--output", "DUMMY1", "--mode", "800x600", "--pos", "640x0")
        desktop.launch("openbox", "--config-file", "/dev/null", "--startup", f"touch '{self.folder}/ready'")
        wait_for((self.folder / "ready").exists, lambda: "the window manager")
        desktop.launch(self.program("sandbox", "relief-sandbox"), "platformer", "--size", "320x200")
        window = wait_for(lambda: desktop.run("xdotool", "search", "--name", "^Relief.*fps"),
                          lambda: "a frame")

        def wait_for_place(pattern):
            def place():
                return desktop.run("xdotool", "getwindowgeometry", window)
            wait_for(lambda: re.search(f"(?s)Position: {pattern}", place()), place)

        for left, monitor in ((900, "640,0 .*800x600"), (100, "0,0 .*640x480")):
            windowed = f"{left // 10}.,.*320x200"  # The frame adds a pixel or two.
            desktop.run("xdotool", "windowmove", window, left, 100)
            wait_for_place(windowed)
            for place in (monitor, windowed):
                desktop.run("xdotool", "windowfocus", window, "key", "F11")
                wait_for_place(place)

    def test_a_game_that_fetches_relief_gets_this_checkout(self):
        game = shutil.copytree(ROOT / "sandbox/starter", BUILD / "fetching game", dirs_exist_ok=True)
        project = game / "CMakeLists.txt"
        project.write_text(project.read_text().replace('RELIEF_GIT_URL ""', 'RELIEF_GIT_URL "unused"'))
        self.assertIn('"unused"', project.read_text())
        self.run_program(ROOT / "tools/package", "linux", game, "--out", "my package")
        self.assert_draws_the_starter(self.folder / "my package/starter")


class OutputFolder(ProgramTest):
    def deliver(self, **files):
        stage = self.folder / "stage"
        shutil.rmtree(stage, ignore_errors=True)
        (stage / "assets").mkdir(parents=True)
        for name, text in files.items():
            (stage / "assets" / name).write_text(text)
        deliver(stage, self.folder / "out")

    def contents(self):
        return {file.name: file.read_text() for file in (self.folder / "out/assets").iterdir()}

    def test_its_own_files_are_replaced_or_removed_and_others_are_kept(self):
        self.deliver(kept="1", dropped="1", edited="1")
        self.write("out/assets/mine", "2")
        self.write("out/assets/edited", "2")
        self.deliver(kept="1", mine="2")
        self.deliver(kept="3")
        self.assertEqual(self.contents(), {"kept": "3", "mine": "2", "edited": "2"})

    def test_nothing_is_written_if_a_file_is_in_the_way(self):
        self.deliver(first="1", edited="1")
        self.write("out/assets/mine", "2")
        self.write("out/assets/edited", "2")
        for name in ("mine", "edited"):
            with self.assertRaisesRegex(Failure, f"assets/{name}"):
                self.deliver(first="3", **{name: "3"})
        self.assertEqual(self.contents(), {"first": "1", "mine": "2", "edited": "2"})

    def test_it_does_not_write_through_a_link(self):
        (self.folder / "out").mkdir()
        (self.folder / "elsewhere").mkdir()
        (self.folder / "out/assets").symlink_to(self.folder / "elsewhere")
        with self.assertRaises(Failure):
            self.deliver(first="1")

    def test_wrong_folders_are_refused(self):
        package = (ROOT / "tools/package", "linux")
        self.assertIn("no CMakeLists.txt", self.run_program(*package, ".", "--out", "out", status=1).stderr)
        self.assertIn("not a folder",
                      self.run_program(*package, "--out", self.write("a", ""), status=1).stderr)


if __name__ == "__main__":
    unittest.main()
