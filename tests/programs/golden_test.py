"""relief golden, and the case blind-golden: the project's goldens repeat exactly, and can fail."""

import json
import shutil
import unittest
from xml.etree import ElementTree

from support import NO_DRIVER, ROOT, ProgramTest, png_size, write_png

GOLDENS = ROOT / "tests" / "golden"


class BlindGolden(ProgramTest):
    def test_twenty_runs_with_other_thread_counts_are_identical(self):
        reports = set()
        for run in range(20):
            # A report holds each picture as it was drawn.
            self.relief("golden", GOLDENS, "--report", "report.html", LP_NUM_THREADS=str(run % 10))
            reports.add((self.folder / "report.html").read_text())
        self.assertEqual(len(reports), 1)

    def outcome(self, name, plant, status):
        """Runs a copy of one golden, after `plant` has changed its sprites, which it gets by id."""
        level = json.loads((GOLDENS / f"{name}.json").read_text())
        for entry in level["sprites"] + level["maps"]:
            entry.update({key: str(GOLDENS / entry[key]) for key in ("image", "file") if key in entry})
        sprites = {sprite.get("id", index): sprite for index, sprite in enumerate(level["sprites"])}
        plant(sprites)
        self.write("level.json", json.dumps(level | {"sprites": list(sprites.values())}))
        shutil.copy(GOLDENS / f"{name}.png", self.folder / "level.png")
        message = self.relief("golden", ".", status=status).stderr
        self.relief("golden", ".", "--tolerance", "cross-driver", status=status)
        return message

    def test_an_untouched_copy_passes(self):
        for name in ("side", "iso-village", "lit-village"):
            self.assertEqual(self.outcome(name, lambda sprites: None, 0), "")

    def test_a_one_pixel_seam_fails(self):
        def part(sprites):
            sprites["ground-right"]["position"][0] += 1 / 32
        self.assertRegex(self.outcome("side", part, 1), r"within 1x\d+ at \(240, ")

    def test_a_lost_6_by_6_sprite_fails(self):
        self.assertIn("within 6x6", self.outcome("iso-village", lambda sprites: sprites.pop("firefly"), 1))

    def test_a_swapped_pair_fails(self):
        def swap(sprites):
            sprites["rug-under"], sprites["rug-over"] = sprites["rug-over"], sprites["rug-under"]
        self.assertIn("pixels differ", self.outcome("iso-village", swap, 1))

    def test_a_lost_shadow_fails(self):
        message = self.outcome("iso-village", lambda sprites: sprites.pop("inn-shadow"), 1)
        self.assertIn("pixels differ", message)

    def test_a_lost_sun_shadow_fails(self):
        message = self.outcome("lit-village", lambda sprites: sprites[1].update(castsShadows=False), 1)
        self.assertIn("pixels differ", message)

    def test_no_context_is_a_failure(self):
        self.assertIn("no usable OpenGL", self.relief("golden", GOLDENS, status=1, **NO_DRIVER).stderr)


class OtherBackEnd(ProgramTest):
    """It has drawn into a folder, so no OpenGL is needed."""

    def setUp(self):
        super().setUp()
        for folder in ("stored", "drawn"):
            (self.folder / folder).mkdir()

    def bar(self, name, left, right, level=200):
        row = [0, 0, 0] * left + [level] * 3 * (right - left) + [0, 0, 0] * (30 - right)
        return write_png(self.folder / name, 30, [row] * 20)

    def judge(self, *arguments, status):
        return self.relief("golden", "stored", "--actual", "drawn", *arguments, status=status, **NO_DRIVER)

    def test_compare_takes_a_tolerance_that_levels_refine_and_a_mask(self):
        pair = self.bar("a.png", 5, 10), self.bar("b.png", 6, 11, 204)
        self.relief("compare", *pair, "--tolerance", "exact", status=1)
        self.relief("compare", *pair, "--tolerance", "cross-driver")
        self.relief("compare", *pair, "--levels", 3, "--tolerance", "cross-driver", status=1)
        self.relief("compare", *pair, "--tolerance", "loose", status=2)
        self.relief("compare", *pair, "--mask", self.bar("mask.png", 5, 11))
        self.relief("compare", *pair, "--mask", self.bar("mask.png", 5, 10), status=1)
        self.relief("compare", *pair, "--mask", "mask.png", "--diff", "mask.png", status=2)
        self.assertIn("gone.png", self.relief("compare", *pair, "--mask", "gone.png", status=1).stderr)

    def test_junit_says_how_far_each_picture_differs(self):
        odd = 'lost <&"\x01é'
        for name in ("moved", odd, "masked", "undrawn"):
            self.bar(f"stored/{name}.png", 5, 10)
        self.bar("drawn/moved.png", 5, 11)
        self.bar(f"drawn/{odd}.png", 0, 0)
        self.bar("drawn/masked.png", 0, 0)
        self.bar("stored/masked.mask.png", 5, 10)
        self.judge("--tolerance", "cross-driver", "--junit", "out.xml", status=1)
        suite = ElementTree.parse(self.folder / "out.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("4", "2"))
        cases = {case.get("name"): (case.find("failure") is None,
                                    {p.get("name"): int(p.get("value")) for p in case.iter("property")})
                 for case in suite}
        self.assertEqual(cases["moved"], (True, {"changed": 20, "largest": 200, "differing": 0}))
        self.assertEqual(cases["masked"], (True, {"changed": 0, "largest": 0, "differing": 0}))
        self.assertEqual(cases["undrawn"], (False, {}))
        self.assertFalse(cases[odd.replace("\x01", "\ufffd")][0])

    def test_only_the_pictures_of_levels_count_and_no_input_is_lost(self):
        self.assertIn("nothing was checked", self.judge(status=1).stderr)
        self.write("stored/a.json", '{"relief": 1}')
        for name in ("stored/a.png", "stored/art.png", "drawn/a.png"):
            self.bar(name, 5, 10)
        self.judge(status=0)
        self.judge("--junit", "drawn/a.png", status=2)
        self.judge("--junit", "out", "--report", "out", status=2)
        self.judge("--update", status=2)
        self.relief("golden", "stored", "--actual", "stored", status=1)


class Update(ProgramTest):
    def level(self, name, background):
        self.write(name, json.dumps({"relief": 1, "background": background}))

    def test_a_missing_picture_fails_until_it_is_written(self):
        self.assertIn("holds no level", self.relief("golden", ".", status=1).stderr)
        self.level("a.json", "#102030")
        self.write("sheet.json", '{"frames": []}')
        self.assertIn("a.png", self.relief("golden", ".", status=1).stderr)
        self.relief("golden", ".", "--update", "--size", "24x16")
        self.relief("golden", ".")
        self.assertEqual(png_size(self.folder / "a.png"), (24, 16))

    def test_the_report_shows_a_failure_first_with_three_pictures(self):
        self.level("a.json", "#102030")
        self.level("b<.json", "#102030")
        self.relief("golden", ".", "--update", "--size", "8x8")
        self.level("b<.json", "#102036")
        self.relief("golden", ".", "--report", "report.html", status=1)
        report = (self.folder / "report.html").read_text()
        self.assertRegex(report, r"(?s)1 of 2 .*b&lt;.json: failed.*a.json: passed")
        for picture in ("expected", "actual", "difference"):
            self.assertEqual(report.count(f'<img alt="{picture}" src="data:image/png;base64,iVBOR'), 2)

    def test_an_update_never_replaces_art(self):
        self.level("a.json", "#102030")
        write_png(self.folder / "hero.png", 2, [[200, 0, 0] * 2] * 2)
        art = (self.folder / "hero.png").read_bytes()
        self.write("hero.json", '{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}')
        self.relief("golden", ".", "--update", "--size", "8x8")
        self.write("hero.json", '{"relief": 1, "sprites": [{"image": "hero.png"}]}')
        self.assertIn("uses hero.png as art", self.relief("golden", ".", status=1).stderr)
        self.assertIn("hero.png: it was read as art", self.relief("golden", ".", "--update", status=2).stderr)
        self.level("hero.json", "#102030")
        self.write("other.json", '{"relief": 1, "sprites": [{"image": "hero.png"}]}')
        self.assertIn("hero.png: it was read as art", self.relief("golden", ".", "--update", status=2).stderr)
        for report in ("hero.png", "a.png", "other.json"):
            self.assertIn("was read as art or input", self.relief("golden", ".", "--report", report,
                                                                  status=2).stderr)
        (self.folder / "other.json").unlink()
        self.write("hero.json", '{"sprites": []}')
        self.assertIn("hero.json", self.relief("golden", ".", "--update", status=1).stderr)
        self.assertEqual((self.folder / "hero.png").read_bytes(), art)

    def test_an_update_writes_nothing_if_one_picture_or_the_report_cannot_be_written(self):
        self.level("a.json", "#102030")
        self.level("b.json", "#405060")
        self.relief("golden", ".", "--update", "--report", "a.json", status=2)
        (self.folder / "b.png").mkdir()
        self.relief("golden", ".", "--update", status=1)
        self.assertFalse((self.folder / "a.png").exists())

    def test_an_update_writes_nothing_while_a_level_is_broken(self):
        self.level("a.json", "#102030")
        self.write("b.json", '{"relief": 1')
        self.assertIn("error: ./b.json: line 1", self.relief("golden", ".", "--update", status=1).stderr)
        self.assertFalse((self.folder / "a.png").exists())


if __name__ == "__main__":
    unittest.main()
