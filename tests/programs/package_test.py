"""Installs Relief, and builds the programs in tests/package against it as another project would."""

import os
import unittest

from support import BUILD, ROOT, ProgramTest, png_size

CMAKE = os.environ["RELIEF_CMAKE"]


class Package(ProgramTest):
    def build(self, target, *options):
        self.run_program(CMAKE, "--install", BUILD, "--prefix", "installed")
        (self.folder / "installed").rename(self.folder / "moved")
        self.run_program(CMAKE, "-S", ROOT / "tests" / "package", "-B", "build", "-G", "Ninja",
                         f"-DCMAKE_PREFIX_PATH={self.folder / 'moved'}", *options)
        self.run_program(CMAKE, "--build", "build", "--target", target)
        return self.folder / "build" / target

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


if __name__ == "__main__":
    unittest.main()
