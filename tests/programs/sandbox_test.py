"""The sandbox, with no display and in a real window. Its title tells the test what it is doing."""

import json
import re
import shutil
import subprocess
import unittest

from desktop import Desktop, wait_for
from support import BUILD, RELIEF, ROOT, SANDBOX, ProgramTest, png_size, write_png

YARD = json.loads((ROOT / "tests" / "samples" / "levels" / "version-1-entities.json").read_text())
PLAYED = ROOT / "tests" / "sandbox"


class WithoutDisplay(ProgramTest):
    def test_it_saves_the_demo_and_prints_the_path(self):
        picture = self.folder / self.run_program(SANDBOX, "--size", "320x200").stdout.strip()
        self.assertEqual(png_size(picture), (320, 200))

    def test_each_scene_is_as_its_golden_part_way_through_its_play_through(self):
        for golden in sorted(PLAYED.glob("*.png")):
            scene, ticks = golden.stem.split("-")
            self.run_program(SANDBOX, scene, "--replay", PLAYED / f"{scene}.json", "--ticks", ticks,
                             "--size", "%dx%d" % png_size(golden), "--expect", golden)
        self.assertEqual(len(list(PLAYED.glob("*.png"))), 4)

    def test_the_number_of_job_threads_changes_no_picture_or_hash(self):
        golden = next(PLAYED.glob("diorama-*.png"))
        for threads in ("1", "5", "0"):
            result = self.run_program(SANDBOX, "diorama", "--replay", PLAYED / "diorama.json", "--ticks",
                                      golden.stem.split("-")[1], "--size", "%dx%d" % png_size(golden),
                                      "--expect", golden, RELIEF_THREADS=threads)
            self.assertEqual("RELIEF_THREADS is ignored" in result.stderr, threads == "0")

    def test_the_first_sprite_takes_twenty_lines(self):
        self.assertLessEqual(len((ROOT / "examples" / "first_sprite.cpp").read_text().splitlines()), 20)
        for name, size in (("small.png", "64x32"), ("large.png", "320x200")):
            self.run_program(BUILD / "bin" / "first-sprite", "--screenshot", name, "--size", size)
        self.assertEqual(png_size(self.folder / "small.png"), (64, 32))
        self.assertGreater((self.folder / "large.png").stat().st_size, 2000)

    def test_the_bones_example_sways(self):
        for ticks in (1, 60):
            self.run_program(BUILD / "bin" / "bones", "--screenshot", f"{ticks}.png", "--size", "320x200",
                             "--ticks", ticks)
        self.relief("compare", "1.png", "60.png", "--pixels", 2000, status=1)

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

    def open(self, *arguments, settings=("--size", "400x300", "--quality", "full")):
        self.sandbox = self.desktop.launch(SANDBOX, *settings, *arguments, stderr=subprocess.PIPE)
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

    def press_slowly(self, key, device="key"):
        """Holds it until the title has shown that a frame saw it, by a move of the pointer."""
        for action, x, cell in (("down", 56, "cell -5 -1"), ("up", 24, "cell -6 -1")):
            if device == "mouse" and action == "down":
                x, cell = 24, "cell -6 0"
            self.xdotool(device + action, key)
            self.point_at(x, 150 + (16 if cell.endswith(" 0") else -16))
            self.expect(cell)

    def expect_picture(self, *arguments):
        """Waits until the window shows what the sandbox saves when given these."""
        self.run_program(SANDBOX, "--size", "400x300", "--out", "expected.png", *arguments)
        wait_for(lambda: self.desktop.run(RELIEF, "compare", self.folder / "expected.png",
                                          self.desktop.screenshot(self.window, self.folder / "shot.png")),
                 lambda: "the same picture")

    def save(self, name, text):
        """In one step, so that the sandbox sees no half of it."""
        return self.write("draft", text).replace(self.folder / name)

    def close(self, has_errors=False):
        self.xdotool("key", "Escape")
        messages = self.sandbox.communicate(timeout=120)[1]
        self.assertEqual(self.sandbox.returncode, 0, messages)
        # The driver's messages are among them.
        self.assertEqual(bool(re.search("(?m)^(error|warning)", messages)), has_errors, messages)
        return messages

    def test_the_window_shows_what_is_drawn_with_no_display(self):
        for path in ("4.1", "4.3"):
            self.open("platformer", "--gl", path, "--paused")
            self.expect_picture("platformer")
            self.close()

    def test_on_a_software_driver_it_says_that_it_draws_fewer_pixels_and_the_pointer_still_fits(self):
        self.open(self.write("empty.json", '{"relief": 1, "view": {"mode": "top"}}'),
                  settings=("--size", "800x600"))
        self.point_at(400 + 2 * 150, 300 + 2 * 80)
        self.expect("top 400x300 .* cell 4 2 . light settings")
        self.assertIn("the settings are lighter", self.close())

    def test_tab_leads_through_the_scenes_and_each_is_played(self):
        self.open(settings=("--size", "400x300"))
        for scene, key, place in (("village", "w", r"hero -?\d\.\d -[12]"),
                                  ("diorama", "d", r"hero -[12]\.\d 5\.9"),
                                  ("platformer", "d", r"hero 1[2-9]\.\d 0\.0 5\.0")):
            self.expect(f"{scene}.json \\| [a-z]+ 400x300")
            self.xdotool("keydown", key)
            self.expect(place)
            self.xdotool("keyup", key, "key", "Tab")
        self.close()

    def test_the_inspector_edits_what_is_clicked_with_undo_and_save(self):
        file = self.write("wall.json", """{"relief": 1, "view": {"mode": "top"},
            "brushes": [{"id": "wall", "min": [-6, -2, 0], "max": [-5, 2, 2]}]}""")
        self.open(file)
        self.xdotool("key", "F1")
        self.point_at(200 - 176, 150 - 16)
        self.expect("cell -6 -1")

        def saved_after(*keys):
            for key in (*keys, "ctrl+s"):
                self.press_slowly(key)
            return [(brush["min"][0], brush.get("drawOrder"))
                    for brush in json.loads(file.read_text())["brushes"]]
        self.press_slowly("1", "mouse")
        self.assertEqual(saved_after("ctrl+Right", "ctrl+equal"), [(-5.5, 1)])
        self.assertEqual(len(saved_after("ctrl+d")), 2)
        self.assertEqual(saved_after("ctrl+z", "ctrl+z"), [(-5.5, None)])
        self.xdotool("key", "F1", "keydown", "a")
        self.expect(r"hero -4\.[23] 0\.0")
        self.xdotool("keyup", "a")
        self.close()

    def test_the_example_with_its_own_window_draws_and_moves(self):
        example = self.desktop.launch(BUILD / "bin" / "own-window")
        window = wait_for(lambda: self.xdotool("search", "--name", "Own window"), lambda: "the window")
        shots = set()
        wait_for(lambda: shots.add(self.desktop.screenshot(window, self.folder / "shot.png").read_bytes())
                 or len(shots) > 3, lambda: "a moving picture")
        self.xdotool("windowactivate", "--sync", window, "keydown", "Escape")
        self.assertEqual(example.wait(timeout=120), 0)

    def test_a_run_through_edits_of_the_look_replays_under_every_view(self):
        level = YARD | {"view": {"mode": "top"}}
        file = self.save("yard.json", json.dumps(level))
        self.open(file, "--record", self.folder / "run.json")
        self.xdotool("keydown", "d")
        self.expect(r"hero 1\.[78] 0\.0 0\.0")
        self.save("yard.json", "{")
        self.expect("ERROR .*yard.json: line 1.*cut short.* hero 1")
        self.xdotool("key", "b")
        self.expect("coins 1")
        self.xdotool("keyup", "d")
        look = {"view": {"mode": "side"}, "brushes": level["brushes"][::-1]}
        self.save("yard.json", json.dumps(level | look))
        self.expect(r"yard.json \| side .* coins 1")
        self.close(has_errors=True)

        replay = [SANDBOX, file, "--replay", "run.json", "--size", "64x64", "--out", "end.png"]
        for view in ({"mode": "iso"}, {"mode": "side"}, {"mode": "top"},
                     {"mode": "free", "eye": [0, -9, 9], "fov": 40}):
            self.save("yard.json", json.dumps(level | {"view": view}))
            self.run_program(*replay)
        run = json.loads((self.folder / "run.json").read_text())
        self.save("run.json", json.dumps(run | {"changes": run["changes"][:1]}))
        self.assertRegex(self.run_program(*replay, status=1).stderr, r"run.json: tick [1-9]\d*: the run")
        self.save("yard.json", json.dumps(level | {"brushes": level["brushes"][:2]}))
        self.assertIn("tick 0: it was recorded in another", self.run_program(*replay, status=1).stderr)

    def test_a_click_finds_a_way_round_and_a_saved_wall_moves(self):
        text = """{"relief": 1, "view": {"mode": "top"},
            "brushes": [{"min": [%d, -2, 0], "max": [%d, 2, 2]}]}"""
        self.open(self.save("wall.json", text % (1, 2)))
        self.point_at(200 + 96, 150)
        self.expect("cell 3 0")
        self.xdotool("click", 1)
        self.expect(r"hero 3\.0 0\.0 0\.0")
        self.xdotool("keydown", "a")
        self.expect(r"hero 2\.[23] 0\.0 0\.0")
        self.save("wall.json", text % (-2, -1))
        self.expect(r"hero -0\.[78] 0\.0 0\.0")
        self.xdotool("keyup", "a")
        self.close()

    def test_a_click_on_a_ledge_leads_up_the_ramp_to_it(self):
        self.open(self.save("yard.json", json.dumps(YARD)))
        self.point_at(200, 150 - 74)
        self.expect("cell -6 -6")
        self.xdotool("click", 1)
        self.expect(r"hero -3\.9 4\.0 1\.5")
        self.close()

    def test_a_saved_map_image_or_shader_shows_and_a_broken_one_changes_nothing(self):
        text = """<map orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">
            <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tile.png"/></tileset>
            <layer><data encoding="csv">%s</data></layer></map>"""
        shaders = shutil.copytree(ROOT / "shaders", self.folder / "shaders")
        arguments = self.save("map.tmx", text % "1,0"), "--shaders", shaders, "--paused", "--bare"
        write_png(self.folder / "tile.png", 32, [[200, 0, 0] * 32] * 32)
        self.open(*arguments)
        self.save("map.tmx", text % "1,1")
        self.expect_picture(*arguments)
        write_png(self.folder / "tile.png", 32, [[0, 0, 200] * 32] * 32)
        self.expect_picture(*arguments)
        page = (shaders / "drawables/quads/quad_texel.glsl").read_text()
        self.assertIn("page), vec3(0.0)", page)
        self.save("shaders/drawables/quads/quad_texel.glsl",
                  page.replace("page), vec3(0.0)", "page).gbra, vec3(0.0)"))
        self.expect_picture(*arguments)
        good = shutil.copytree(shaders, self.folder / "good")
        self.save("shaders/drawables/quads/quad_texel.glsl", "oops")
        self.expect("ERROR .*shaders")
        self.expect_picture(arguments[0], "--shaders", good, "--bare")
        self.close(has_errors=True)

    def test_a_saved_effect_shows_and_so_does_one_that_was_broken_and_is_mended(self):
        text = "void effect(inout Pixel pixel) { pixel.color.rgb = vec3(%s); }"
        self.save("tint.glsl", text % "1.0, 0.0, 0.0")
        level = self.write("level.json", """{"relief": 1, "effects": {"tint": {"file": "tint.glsl"}},
            "brushes": [{"min": [-2, -2, -1], "max": [2, 2, 0], "effect": "tint"}]}""")
        self.open(level, "--paused", "--bare")
        self.save("tint.glsl", text % "0.0, 1.0, 0.0")
        self.expect_picture(level, "--paused", "--bare")
        self.save("tint.glsl", "oops")
        self.expect("ERROR .*tint")
        self.save("tint.glsl", text % "0.0, 0.0, 1.0")
        self.expect_picture(level, "--paused", "--bare")
        self.close(has_errors=True)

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

    def test_in_a_side_on_map_the_hero_falls_to_the_ground_and_runs_to_a_wall(self):
        write_png(self.folder / "stone.png", 16, [bytes([128] * 48)] * 16)
        self.open("--side-on", self.write("ledge.tmx", """
            <map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16">
              <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1">
                <image source="stone.png" width="16" height="16"/></tileset>
              <layer name="collision" width="8" height="6"><data encoding="csv">%s</data></layer>
            </map>""".strip() % ",".join("00000010" * 5 + "11111111")))
        self.expect(r"side 400x300 \| hero \S+ \S+ -5\.0")
        self.xdotool("keydown", "d")
        self.expect(r"hero 5\.8 \S+ -5\.0")
        self.xdotool("keyup", "d")
        self.close()

    def test_zoom_resize_and_minimise(self):
        self.open(self.write("errand.json", """{"relief": 1, "view": {"mode": "top"},
            "entities": [{"type": "errand", "properties": {"text": "Wait"}}]}"""))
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

    def test_a_dense_display_makes_no_window_larger_than_the_desktop(self):
        self.desktop.set_dots_per_inch(192)
        self.open(self.write("empty.json", '{"relief": 1}'),
                  settings=("--size", "640x360", "--quality", "full"))
        self.expect(r" 102\dx57\d ")
        self.close()


if __name__ == "__main__":
    unittest.main()
