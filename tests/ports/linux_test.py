"""The packages for Linux, and how tools/package treats the folder that it writes to."""

import re
import shutil
import unittest
from pathlib import Path

import native
from packager.cache import Failure
from packager.dependencies import check_linux
from packager.output import deliver
from support import BUILD, ROOT, ProgramTest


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

    def test_a_program_that_needs_another_library_is_refused(self):
        with self.assertRaisesRegex(Failure, "cmake needs lib.*link that statically"):
            check_linux([Path("/usr/bin/cmake")])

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
