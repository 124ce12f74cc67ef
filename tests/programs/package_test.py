"""Installs Relief, and builds other projects against it: tests/package, the starter and the tutorial."""

import os
import re
import shutil
import unittest

from support import BUILD, ROOT, ProgramTest, png_size

CMAKE = os.environ["RELIEF_CMAKE"]
CTEST, CPACK = (shutil.which(name, path=os.path.dirname(CMAKE)) for name in ("ctest", "cpack"))


class Package(ProgramTest):
    def build(self, target, *options):
        self.run_program(CMAKE, "--install", BUILD, "--prefix", "installed")
        (self.folder / "installed").rename(self.folder / "moved")
        self.run_program(CMAKE, "-S", ROOT / "tests" / "package", "-B", "build", "-G", "Ninja",
                         f"-DCMAKE_PREFIX_PATH={self.folder / 'moved'}", *options)
        self.run_program(CMAKE, "--build", "build", "--target", target)
        return self.folder / "build" / target

    def assert_continues_on_a_changed_map(self, game):
        def play(script):
            self.run_program("build/starter", "--input", script, "--screenshot", "end.png",
                             "--user-folder", "own")

        play(game / "tests/continued.txt")
        [map_file] = game.glob("assets/**/glade.tmx")
        text = map_file.read_text()
        self.assertIn('type="gem"', text)
        map_file.write_text(text.replace('type="gem"', 'type="rock"', 1))
        play(self.write("continue.txt", "relief-input 1\n1 tap Enter\n9 end"))
        map_file.write_text(text)

    def test_the_sim_needs_no_gl_window_or_image_library(self):
        absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("glfw3", "PNG", "ZLIB", "pugixml")]
        program = self.build("walk", "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed", *absent)
        self.assertEqual(self.run_program(program).stdout, "1.5\n")
        self.assertNotRegex(self.run_program("ldd", program).stdout, "libE?GL|glfw|png|X11")

    def test_a_game_draws_and_compares_with_the_installed_library(self):
        program = self.build("first_picture")
        self.run_program(program, status=1)
        self.assertEqual(png_size(self.folder / "actual.png"), (320, 180))
        (self.folder / "actual.png").rename(self.folder / "expected.png")
        self.run_program(program)
        self.run_program(self.folder / "moved" / "bin" / "relief", "check", "expected.png")
        self.run_program(CMAKE, "--build", "build", "--target", "visit_all")
        self.assertEqual(self.run_program(program.with_name("visit_all")).stdout, "76\n")

    def test_the_starter_builds_from_the_package_and_its_own_packages_work_with_all_else_gone(self):
        self.run_program(CPACK, "--config", BUILD / "CPackConfig.cmake", "-B", "made")
        [package] = (self.folder / "made").glob("relief_*.deb")
        self.assertIn("libglm-dev", self.run_program("dpkg-deb", "--field", package, "Depends").stdout)
        self.run_program("dpkg-deb", "--extract", package, "root")
        shutil.unpack_archive(next((self.folder / "made").glob("relief-*.tar.gz")), self.folder / "unpacked")
        [sandbox] = self.folder.glob("unpacked/*/bin/relief-sandbox")
        self.run_program(sandbox, "platformer", "--size", "64x64", "--out", "scene.png")

        shutil.copytree(self.folder / "root/usr/share/relief/starter", self.folder / "my, game")
        self.run_program(CMAKE, "-S", "my, game", "-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
                         f"-DCMAKE_PREFIX_PATH={self.folder / 'root/usr'}")
        self.run_program(CMAKE, "--build", "build")
        self.assertIn("out of 3", self.run_program(CTEST, "--test-dir", "build", "--no-tests=error").stdout)
        pictures = self.folder / "my, game/tests"
        stale = shutil.copy(pictures / "golden.png", pictures / "first-gem.png")
        self.run_program(CTEST, "--test-dir", "build", "-R", "first-gem", status=8)
        self.run_program(CMAKE, "--build", "build", "--target", "update-first-gem")
        self.relief("compare", ROOT / "sandbox/starter/tests/first-gem.png", stale)
        self.assert_continues_on_a_changed_map(self.folder / "my, game")
        self.run_program(CPACK, "--config", "build/CPackConfig.cmake", "-B", "shipped")
        golden = shutil.copy(self.folder / "my, game/tests/golden.png", self.folder)
        for folder in ("my, game", "build", "root"):
            shutil.rmtree(self.folder / folder)
        self.run_program("dpkg-deb", "--extract", next(self.folder.glob("shipped/*.deb")), "games")
        shutil.unpack_archive(next(self.folder.glob("shipped/*.tar.gz")), self.folder / "games")
        programs = list(self.folder.glob("games/*/bin/starter"))
        self.assertEqual(len(programs), 2)
        for program in programs:
            self.run_program(program, "--size", "640x360", "--ticks", 60, "--expect", golden)
        self.assertIn("the picture differs",
                      self.run_program(programs[0], "--size", "640x360", "--expect", golden, status=1).stderr)
        self.assertIn("--ticks: expected", self.run_program(programs[0], "--ticks", "-1", status=2).stderr)
        self.assertIn("no display", self.run_program(programs[0], status=1).stderr)

    def test_the_starter_takes_relief_as_a_part_of_its_own_build(self):
        """It stops short of compiling the engine a second time."""
        self.run_program(CMAKE, "-S", ROOT / "sandbox/starter", "-B", "build", "-G", "Ninja",
                         "-DRELIEF_GIT_URL=unused", f"-DFETCHCONTENT_SOURCE_DIR_RELIEF={ROOT}")
        steps = self.run_program("ninja", "-C", "build", "-t", "commands").stdout
        self.assertIn("librelief_game.a", steps)
        self.assertNotRegex(steps, "relief-sandbox|relief-tests")

    def test_a_cross_build_runs_its_goldens_through_its_emulator(self):
        """The game is never built, and the emulator only prints its arguments."""
        self.write("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.25)
            project(game NONE)
            include("{ROOT}/cmake/golden.cmake")
            add_executable(game IMPORTED)
            set_target_properties(game PROPERTIES IMPORTED_LOCATION /game.exe
                                                  CROSSCOMPILING_EMULATOR "${{EMULATOR}}")
            enable_testing()
            relief_add_golden_test(start TARGET game EXPECT "a b.png" TICKS 0 ${{MORE}})""")
        configure = CMAKE, "-B", "build", "-G", "Ninja", "-DCMAKE_SYSTEM_NAME=Windows"
        self.run_program(*configure, "-DEMULATOR=echo;wine", "-DMORE=MASK;m.png;ARGS;level2")
        words = f"wine /game.exe level2 --ticks 0 --mask {self.folder}/m.png --tolerance cross-driver"
        self.assertIn(f"{words} --expect {self.folder}/a b.png",
                      self.run_program(CTEST, "--test-dir", "build", "-V").stdout)
        self.assertIn(f"{words} --screenshot {self.folder}/a b.png",
                      self.run_program(CMAKE, "--build", "build", "--target", "update-goldens").stdout)
        self.run_program(*configure, "-DEMULATOR=")
        self.assertIn("Disabled", self.run_program(CTEST, "--test-dir", "build").stdout)
        self.assertIn("unknown arguments: TICK",
                      self.run_program(*configure, "-DMORE=TICK;3", status=1).stderr)

    def test_the_tutorial_works_as_it_is_written(self):
        self.run_program(CMAKE, "--install", BUILD, "--prefix", "home/.local")
        page = (ROOT / "docs/tutorial.md").read_text()
        shots = []
        for name, language, text in re.findall(r"(?ms)^(?:`(\S+)`\n)?```(\w+)\n(.*?)^```", page):
            if language != "sh":
                self.write(name, text)
                continue
            script = re.sub(r"(?m)^build/game$", "build/game --size 320x180 --screenshot shot.png", text)
            result = self.run_program("bash", "-ec", script, HOME=str(self.folder / "home"))
            self.assertEqual(result.stderr, "")
            if script != text:
                shots.append((self.folder / "shot.png").read_bytes())
        self.assertEqual(len(set(shots)), 4)


if __name__ == "__main__":
    unittest.main()
