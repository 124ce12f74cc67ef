"""The relief command, as a script sees it."""

import json
import shutil
import signal
import subprocess
import unittest

from support import NO_DRIVER, RELIEF, ROOT, SANDBOX, ProgramTest, png_size, write_png

DEMO = ROOT / "assets" / "hamlet" / "hamlet.json"
LIT = ROOT / "tests" / "golden" / "lit-iso.json"
MAPS = ROOT / "tests" / "samples" / "tiled"


class Render(ProgramTest):
    def test_a_level_is_1280_by_720_with_its_stats(self):
        result = self.relief("render", DEMO, "--out", "a.png", "--stats", "stats.json")
        self.assertEqual(result.stderr, "")
        self.assertEqual(png_size(self.folder / "a.png"), (1280, 720))
        stats = json.loads((self.folder / "stats.json").read_text())
        self.assertEqual([stats[key] for key in ("drawCalls", "sprites", "particles", "splats", "cascades")],
                         [2, 6, 0, 0, []])
        self.assertTrue(stats["glRenderer"])

    def test_a_number_with_leading_zeros_is_decimal(self):
        self.write("a.json", '{"relief": 1, "emitters": [{"rate": 60, "life": 9}]}')
        for ticks in ("0100", "008"):
            self.relief("render", "a.json", "--out", "a.png", "--size", "32x32", "--stats", "s.json",
                        "--ticks", ticks)
            self.assertEqual(json.loads((self.folder / "s.json").read_text())["particles"], int(ticks))

    def test_a_lit_level_has_its_cascades_and_passes_in_the_stats(self):
        self.relief("render", LIT, "--out", "a.png", "--size", "320x180", "--stats", "stats.json")
        stats = json.loads((self.folder / "stats.json").read_text())
        self.assertEqual([stats[key] for key in ("lights", "shadowedLights")], [2, 2])
        near, far, whole = stats["cascades"]
        self.assertEqual(near["far"], far["near"])
        self.assertEqual(near["far"] - near["near"], far["far"] - far["near"])
        self.assertLess(near["texelSize"], whole["texelSize"] / 2)
        passes = stats["passes"]
        self.assertEqual([row["name"] for row in passes],
                         ["plan", "particles", "sort", "shadows", "shafts", "solid", "translucent", "post",
                          "overlay"])
        self.assertEqual(sum(row["drawCalls"] for row in passes), stats["drawCalls"])
        self.assertTrue(all(row["ms"] > 0 and row["triangles"] > 0 for row in passes[3:7]))

    def test_each_debug_view_is_a_picture_of_its_own(self):
        pictures = set()
        for show in ([], *(["--show", name] for name in "depth normal shadow cascades overdraw".split())):
            self.relief("render", LIT, "--out", "a.png", "--size", "160x90", *show)
            pictures.add((self.folder / "a.png").read_bytes())
        self.assertEqual(len(pictures), 6)

    def test_both_paths_give_the_same_pixels(self):
        for path in ("4.1", "4.3"):
            self.relief("render", DEMO, "--out", f"{path}.png", "--size", "400x300", "--ticks", 5,
                        "--gl", path, "--stats", "stats.json")
            self.assertEqual(json.loads((self.folder / "stats.json").read_text())["glPath"], path)
        self.assertEqual(png_size(self.folder / "4.1.png"), (400, 300))
        self.relief("compare", "4.1.png", "4.3.png", "--levels", 0)

    def test_a_map_or_image_comes_out_whole(self):
        export = MAPS / "exports" / "layers.png"
        for file in (MAPS / "layers.tmx", export):
            self.relief("render", file, "--out", "a.png")
            self.relief("compare", export, "a.png")

    def test_bad_input_names_file_place_and_cause_and_keeps_the_old_picture(self):
        old = self.write("old.png", "old")
        self.write("cut.json", DEMO.read_text()[:100])
        self.write("cut.tmx", (MAPS / "layers.tmx").read_text()[:500])
        self.write("wrong.json", '{"relief": 1,\n "background": 7}')
        (self.folder / "cut.png").write_bytes((MAPS / "art" / "tree.png").read_bytes()[:200])
        for name, message in (("gone.json", "cannot read the file: No such file"),
                              ("cut.json", r"line 4, column \d+: the file is cut short"),
                              ("cut.tmx", r"line \d+, column \d+: the XML is cut short"),
                              ("cut.png", "byte 33: the PNG is cut short"),
                              ("wrong.json", "line 2, background: expected a colour")):
            for command in (["check", name], ["render", name, "--out", old]):
                with self.subTest(command=command):
                    self.assertRegex(self.relief(*command, status=1).stderr, f"{name}: {message}")
        self.relief("render", DEMO, "--out", old, "--stats", old / "stats.json", "--size", "8x8", status=1)
        self.assertEqual(old.read_text(), "old")

    def test_no_context_says_what_to_install(self):
        for environment in (NO_DRIVER, {"MESA_GL_VERSION_OVERRIDE": "3.3", "LIBGL_ALWAYS_SOFTWARE": "1"}):
            result = self.relief("render", DEMO, "--out", "a.png", status=1, **environment)
            self.assertRegex(result.stderr, "no usable OpenGL context.*apt install .*libgl1-mesa-dri")

    def test_a_path_that_the_driver_lacks_is_an_error(self):
        only_41 = {"MESA_GL_VERSION_OVERRIDE": "4.1", "LIBGL_ALWAYS_SOFTWARE": "1"}
        result = self.relief("render", DEMO, "--out", "a.png", "--gl", "4.3", status=1, **only_41)
        self.assertIn("4.3", result.stderr)


class Check(ProgramTest):
    def test_it_needs_no_opengl_and_prints_a_digest(self):
        result = self.relief("check", DEMO, **NO_DRIVER)
        self.assertRegex(result.stdout, r"a level with 6 sprites, 1 map.*\ndigest: [0-9a-f]{32}\n")
        self.assertEqual(result.stderr, "")

    def test_each_fault_has_a_line(self):
        level = self.write("bad.json", '{"relief": 1, "background": 3,\n"sprites": [{"image": "gone.png"}]}')
        self.assertRegex(self.relief("check", level.name, status=1).stderr,
                         r"^error: bad.json: line 1, background.*\nerror: bad.json: line 2, .*gone.png.*\n$")


class DiffAndPatch(ProgramTest):
    def test_a_patch_takes_a_level_to_the_other_in_place_and_only_once(self):
        text = '{"relief": 1, "brushes": [{"id": "rug", "min": [0,0,0], "max": [1,1,1], "drawOrder": %d}]}'
        level, other = self.write("a.json", text % 0), self.write("b.json", text % 3)
        changes = self.relief("diff", level, other, "--patch", "p.json", **NO_DRIVER).stdout
        self.assertEqual(json.loads(changes),
                         {"look": ["brushes[rug]: drawOrder"], "simulation": [], "brushOrder": ["rug"]})
        self.assertEqual(self.relief("patch", level, "p.json", "--out", level).stdout, changes)
        self.assertEqual(json.loads(level.read_text()), json.loads(other.read_text()))
        saved = level.read_bytes()
        again = self.relief("patch", level, "p.json", "--out", level, status=1)
        self.assertIn("patched already", again.stderr)
        self.relief("diff", level, other, "--patch", level, status=2)
        self.relief("diff", level, "gone.json", "--patch", "q.json", status=1)
        self.assertEqual(level.read_bytes(), saved)
        self.assertEqual({file.name for file in self.folder.iterdir()}, {"a.json", "b.json", "p.json"})


class Compare(ProgramTest):
    def test_a_difference_is_status_1_with_its_place_and_a_picture(self):
        write_png(self.folder / "a.png", 2, [[9] * 6, [9] * 6])
        write_png(self.folder / "b.png", 2, [[9] * 6, [9] * 5 + [12]])
        result = self.relief("compare", "a.png", "b.png", "--diff", "diff.png", status=1, **NO_DRIVER)
        self.assertIn("1 pixel differs by more than 2 levels (up to 3), within 1x1 at (1, 1)", result.stderr)
        self.assertEqual(png_size(self.folder / "diff.png"), (2, 2))
        self.relief("compare", "a.png", "b.png", "--levels", 3)
        self.assertIn("gone.png", self.relief("compare", "a.png", "gone.png", status=1).stderr)


class Usage(ProgramTest):
    def test_wrong_usage_is_status_2(self):
        render = ["render", DEMO, "--out", "a.png"]
        wrong = [[], ["paint"], ["render", DEMO], ["compare", "a.png"], [*render, "--gl", "3.3"],
                 [*render, "--ticks", "-1"], [*render, "--colour"], [*render, "--show", "fog"]]
        wrong += [[*render, "--size", size] for size in ("0x5", "12", "5x", "5x5x5", "-5x5", "99999x99999")]
        for arguments in wrong:
            with self.subTest(arguments=arguments):
                self.assertTrue(self.relief(*arguments, status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertIn("golden", self.relief("--help").stdout)

    def test_an_output_may_not_replace_an_input_or_another_output(self):
        level = self.write("level.json", '{"relief": 1}')
        picture = write_png(self.folder / "a.png", 1, [[1, 2, 3]])
        before = level.read_bytes(), picture.read_bytes()
        for arguments in (["render", level, "--out", "./level.json"],
                          ["render", level, "--out", "b", "--stats", "b"],
                          ["compare", picture, picture, "--diff", "a.png"]):
            self.assertIn("given twice", self.relief(*arguments, status=2).stderr)
        self.assertEqual((level.read_bytes(), picture.read_bytes()), before)
        self.relief("render", level, "--size", "8x8", "--out", "/dev/null", "--stats", "/dev/null")


class Saving(ProgramTest):
    def test_a_save_that_is_killed_or_finds_no_room_leaves_the_old_file_whole(self):
        brushes = [{"min": [i, 0, 0], "max": [i + 1, 1, 1]} for i in range(200)]
        old = self.write("old.json", json.dumps({"relief": 1, "brushes": brushes})).read_text()
        self.write("new.json", json.dumps({"relief": 1, "brushes": brushes[1:]}))
        self.relief("diff", "old.json", "new.json", "--patch", "patch.json")
        # Past a limit on the size of files, a write kills the program, or fails if that signal is ignored.
        save = f"ulimit -c 0 -f 2; exec '{RELIEF}' patch old.json patch.json --out old.json"
        self.run_program("env", "--default-signal=XFSZ", "bash", "-c", save, status=-signal.SIGXFSZ)
        self.assertEqual((self.folder / "old.json").read_text(), old)
        result = self.run_program("env", "--ignore-signal=XFSZ", "bash", "-c", save, status=1)
        self.assertIn("old.json: cannot write", result.stderr)
        self.assertEqual((self.folder / "old.json").read_text(), old)


class NothingIsLost(ProgramTest):
    def setUp(self):
        super().setUp()
        self.art = write_png(self.folder / "hero.png", 2, [[200, 0, 0] * 2] * 2).read_bytes()
        self.write("hero.json", '{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}')
        self.write("level.json", '{"relief": 1, "sprites": [{"sheet": "hero.json"}]}')

    def test_no_output_replaces_art_by_any_path_to_it(self):
        (self.folder / "soft.png").symlink_to("hero.png")
        (self.folder / "hard.png").hardlink_to(self.folder / "hero.png")
        for art in ("hero.png", "soft.png", "hard.png", "missing/../hero.png", self.folder / "hero.png"):
            for command in ([RELIEF, "render", "hero.json", "--out", art],
                            [RELIEF, "render", "level.json", "--out", "a.png", "--stats", art],
                            [SANDBOX, "level.json", "--size", "16x16", "--screenshot", art],
                            [SANDBOX, "level.json", "--screenshot", "a.png", "--record", art]):
                self.assertIn("was read as art or input", self.run_program(*command, status=2).stderr)
            self.relief("compare", "hero.png", "hero.png", "--diff", art, status=2)
        self.assertEqual((self.folder / "hero.png").read_bytes(), self.art)
        self.assertFalse((self.folder / "a.png").exists())

    def test_no_output_replaces_a_file_of_an_ldtk_project_that_its_picture_leaves_unread(self):
        shutil.copytree(MAPS.parent / "ldtk", self.folder / "ldtk")
        for level, file in (("Deep/Hall", "ldtk/cave/Well.ldtkl"), ("Well", "ldtk/sky.png")):
            self.relief("render", "ldtk/cave.ldtk", "--level", level, "--out", file, status=2)

    def test_output_that_is_lost_is_status_1(self):
        for command in ("check level.json", "diff level.json level.json", "--help"):
            result = self.run_program("bash", "-c", f"'{RELIEF}' {command} > /dev/full", status=1)
            self.assertIn("standard output", result.stderr)

    def test_standard_output_as_a_file_is_added_to(self):
        self.write("log", "before\n")
        self.run_program("bash", "-c", f"'{RELIEF}' diff level.json level.json --patch /dev/stdout >> log")
        self.assertRegex((self.folder / "log").read_text(), r'(?s)^before\n.*"reliefPatch".*"look"')

    def test_json_is_utf8_whatever_a_map_holds(self):
        (self.folder / "map.tmx").write_bytes(
            b'<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">'
            b'<imagelayer name="caf\xe9 \xed\xa0\x80&quot;"><image source="hero.png"/></imagelayer></map>')
        name = json.loads(self.relief("pick", "map.tmx", 1, 1).stdout)["layer"]
        self.assertRegex(name, '^caf. .*"$')


class Limits(ProgramTest):
    def test_particles_that_would_take_minutes_are_refused(self):
        self.write("a.json", '{"relief": 1, "emitters": [{"rate": 1000, "warmup": 3600, "life": 3600}]}')
        for path in ("4.1", "4.3"):
            result = self.relief("render", "a.json", "--out", "a.png", "--gl", path, status=1)
            self.assertRegex(result.stderr, 'a.json: its particles would take .* "warmup"')
        self.write("a.json", '{"relief": 1, "emitters": [{"rate": 1000, "warmup": 3600}]}')
        self.relief("render", "a.json", "--out", "a.png", "--size", "32x32")

    def test_shadow_maps_that_the_driver_cannot_hold_are_made_smaller(self):
        self.write("a.json", json.dumps({"relief": 1, "sun": {}, "shadows": {"cascades": 8,
                                                                             "resolution": 8192},
                                         "brushes": [{"min": [0, 0, 0], "max": [1, 1, 1]}]}))
        result = self.relief("render", "a.json", "--out", "a.png", "--size", "32x32")
        self.assertNotIn("GL", result.stderr)

    def test_a_file_too_large_for_memory_is_named(self):
        with (self.folder / "huge.tmx").open("wb") as file:
            file.truncate(1 << 30)
        result = subprocess.run(["bash", "-c", f"ulimit -v 800000; '{RELIEF}' check huge.tmx"],
                                cwd=self.folder,
                                capture_output=True, text=True, check=False)
        if "Sanitizer" in result.stderr:
            self.skipTest("a sanitizer cannot start within a limit on memory")
        self.assertEqual(result.returncode, 1)
        self.assertIn("huge.tmx: there is not enough memory", result.stderr)


class Pick(ProgramTest):
    def pick(self, file, x, y):
        return json.loads(self.relief("pick", file, x, y, "--size", "320x240").stdout)

    def test_it_names_the_thing_its_cell_face_and_point(self):
        write_png(self.folder / "tile.png", 32, [[200, 0, 0] * 32] * 32)
        self.write("map.tmx",
                   """<map orientation="orthogonal" width="2" height="2" tilewidth="32" tileheight="32">
            <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tile.png"/></tileset>
            <layer name="ground"><data encoding="csv">1,1,1,1</data></layer></map>""")
        level = self.write("level.json",
                           """{"relief": 1, "view": {"mode": "top"}, "maps": [{"file": "map.tmx"}],
            "brushes": [{"id": "block", "min": [-2, 0, 0], "max": [-1, 1, 2]}]}""")
        block = self.pick(level, 111, 103)
        for found, wanted in zip(block.pop("point"), (-48.5 / 32, 16.5 / 32, 2)):
            self.assertAlmostEqual(found, wanted, 3)
        self.assertEqual(block, {"kind": "brush", "id": "block", "entry": "brushes[0]", "layer": None,
                                 "cell": [-2, -1], "face": "top"})
        tile = self.pick(level, 200, 130)
        self.assertEqual((tile["kind"], tile["layer"], tile["cell"]), ("tile", "ground", [1, 0]))
        self.assertEqual(set(self.pick(level, 5, 5).values()), {None})
        self.assertIn("outside the picture", self.relief("pick", level, 1280, 0, status=1).stderr)
        self.relief("pick", level, "left", 0, status=2)


if __name__ == "__main__":
    unittest.main()
