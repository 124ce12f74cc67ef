"""The packages for Windows, under Wine on a virtual screen."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import native
from desktop import Desktop, wait_for
from support import BUILD

WINE = {"WINEPREFIX": str(BUILD / "wine"), "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8", "LIBGL_ALWAYS_SOFTWARE": "1"}


class Windows(native.NativePackage):
    suffix = ".exe"
    launcher = ("wine",)

    @classmethod
    def setUpClass(cls):
        cls.desktop = cls.enterClassContext(
            Desktop(Path(cls.enterClassContext(tempfile.TemporaryDirectory()))))
        cls.desktop.start()
        cls.desktop.environment |= WINE
        cls.environment = WINE | {"DISPLAY": cls.desktop.environment["DISPLAY"]}
        # Wine's services would otherwise start with each program, and keep its pipes open.
        (BUILD / "wine").mkdir(exist_ok=True)
        cls.desktop.callback(cls.desktop.run, "wineserver", "--kill")
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            subprocess.run(command, env=cls.desktop.environment, check=True, stdout=subprocess.DEVNULL,
                           stderr=subprocess.DEVNULL)

    def screen(self):
        return self.desktop

    def headers(self, program):
        return self.run_program("x86_64-w64-mingw32-objdump", "-p", program).stdout

    def test_a_game_has_no_console_and_the_command_has_one(self):
        for package in ("starter", "probe"):
            self.assertIn("(Windows GUI)", self.headers(self.program(package)))
        self.assertIn("(Windows CUI)", self.headers(self.program("sandbox", "relief")))

    def test_it_asks_for_the_discrete_gpu_and_needs_only_what_windows_has(self):
        for program in (self.program("starter"), self.program("probe"), self.program("sandbox", "relief")):
            headers = self.headers(program)
            self.assertIn("] NvOptimusEnablement", headers)
            self.assertIn("] AmdPowerXpressRequestHighPerformance", headers)
            self.assertLessEqual(
                set(re.findall(r"DLL Name: (.*)\.dll", headers.replace(".DLL", ".dll"))),
                {"KERNEL32", "msvcrt", "USER32", "GDI32", "SHELL32", "ADVAPI32", "ole32", "WINMM"})

    def test_a_reader_that_allows_it_is_left_with_the_whole_old_file(self):
        file = self.write("save.txt", "old")
        self.assertEqual(self.probe("save-while-shared", file.name).stdout, "old\n")
        self.assertEqual(file.read_text(), "new")
        self.assertEqual(list(self.folder.iterdir()), [file])

    def test_a_player_is_shown_why_a_game_fails(self):
        for arguments, cause in ((("asset", "gone.txt"), "gone.txt: cannot read"), (("throw", "a whim"),
                                                                                    "a whim")):
            # `start` gives a program no console and no pipes, as Explorer does.
            game = self.desktop.launch("wine", "start", "/wait", "/unix", self.program("probe"), *arguments)
            box = wait_for(
                lambda: self.desktop.run("xdotool", "search", "--onlyvisible", "--name", "^probe$"),
                lambda: "the message box")
            [log] = (BUILD / "wine/drive_c").rglob("probe.log")
            self.assertIn(cause, log.read_text())
            self.desktop.screenshot(box, BUILD / "message-box.png")

            def is_dismissed():
                self.desktop.run("xdotool", "windowfocus", box, "key", "Return")
                return game.poll() is not None

            wait_for(is_dismissed, lambda: "the game to end")


if __name__ == "__main__":
    unittest.main()
