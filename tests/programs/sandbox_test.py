"""The sandbox, with no display and in a real window. Its title tells the test what it is doing."""

import re
import subprocess
import unittest

from desktop import Desktop, wait_for
from support import RELIEF, SANDBOX, ProgramTest, png_size


class WithoutDisplay(ProgramTest):
    def test_it_saves_the_demo_and_prints_the_path(self):
        picture = self.folder / self.run_program(SANDBOX, "--size", "320x200").stdout.strip()
        self.assertEqual(png_size(picture), (320, 200))

    def test_bad_input_and_wrong_usage(self):
        self.assertIn("gone.tmx: cannot read", self.run_program(SANDBOX, "gone.tmx", status=1).stderr)
        self.run_program(SANDBOX, "--size", "big", status=2)


class InWindow(ProgramTest):
    def setUp(self):
        super().setUp()
        self.desktop = self.enterContext(Desktop(self.folder))
        self.desktop.start()

    def xdotool(self, *arguments):
        return self.desktop.run("xdotool", *arguments)

    def open(self, *arguments):
        self.sandbox = self.desktop.launch(SANDBOX, "--size", "400x300", *arguments, stderr=subprocess.PIPE)
        self.window = wait_for(lambda: self.sandbox.poll() or self.xdotool("search", "--name", "Relief.*fps"),
                               lambda: "the window")
        self.assertIsNone(self.sandbox.returncode)
        self.xdotool("windowactivate", "--sync", self.window)

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def expect(self, pattern):
        wait_for(lambda: re.search(pattern, self.title()), lambda: f"{pattern} in {self.title()}")

    def point_at(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y)

    def close(self):
        self.xdotool("key", "Escape")
        messages = self.sandbox.communicate(timeout=120)[1]
        self.assertEqual(self.sandbox.returncode, 0, messages)
        self.assertNotRegex(messages, "(?m)^(error|warning)")  # the driver's messages among them

    def test_the_window_shows_what_is_drawn_with_no_display(self):
        self.run_program(SANDBOX, "--size", "400x300", "--out", "expected.png")
        for path in ("4.1", "4.3"):
            self.open("--gl", path)
            wait_for(lambda: self.desktop.run(RELIEF, "compare", self.folder / "expected.png",
                                              self.desktop.screenshot(self.window, self.folder / "shot.png")),
                     lambda: "the same picture")
            self.close()

    def test_keys_and_mouse_walk_the_hero_and_solids_stop_it(self):
        self.open(self.write("wall.json", """{"relief": 1, "view": {"mode": "top"},
            "sprites": [{"position": [3, 0, 0], "shape": "box", "box": [1.1, 20, 2], "solid": true}]}"""))
        self.xdotool("keydown", "d")
        self.expect(r"hero 2\.2 0\.0 0\.0")
        self.xdotool("keyup", "d")
        self.point_at(200 - 80, 150 - 48)
        self.expect("cell -1 -2")  # once the camera has caught up
        self.xdotool("click", 1)
        self.expect(r"hero -(1\.0|0\.[3-9]) 1\.5 0\.0")
        for key, mode in (("1", "iso"), ("2", "side"), ("4", "free")):
            self.xdotool("key", key, "v")
            self.expect(rf"{mode} 400x300 \| hero -(1\.0|0\.[3-9]) 1\.5 0\.0")
        self.close()

    def test_zoom_resize_and_minimise(self):
        self.open(self.write("empty.json", '{"relief": 1, "view": {"mode": "top"}}'))
        self.point_at(200 + 150, 150 + 80)
        self.expect("cell 4 2")
        self.xdotool("click", "--repeat", 4, 4)
        self.expect("cell 2 1")
        self.xdotool("windowsize", self.window, 600, 440)
        self.expect("top 600x440")
        self.xdotool("windowminimize", self.window)
        self.expect("top 0x0")
        self.xdotool("windowactivate", "--sync", self.window)
        self.expect("top 600x440")
        self.close()

    def test_a_dense_display_gets_more_pixels_of_the_same_view(self):
        self.desktop.set_dots_per_inch(192)
        self.open(self.write("empty.json", '{"relief": 1, "view": {"mode": "top"}}'))
        self.point_at(2 * (200 + 150), 2 * (150 + 80))
        self.expect(r"top 800x600 .* cell 4 2")
        self.close()


if __name__ == "__main__":
    unittest.main()
