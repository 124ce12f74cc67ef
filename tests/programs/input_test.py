"""--input and --record-input, with no display and in a real window."""

import json
import re
import subprocess
import unittest

from desktop import Desktop, wait_for
from support import BUILD, ROOT, SANDBOX, ProgramTest, png_size, write_png

PROBE = BUILD / "bin" / "relief-input-probe"
SCRIPT = 'relief-input 1\n2 click 220 60\n3 text "Zoë"\n4 hold Right 6\n'
DESK = BUILD / "bin" / "relief-desk-probe"


class WithoutDisplay(ProgramTest):
    def probe(self, *arguments, **options):
        return self.run_program(PROBE, "--screenshot", "shot.png", *arguments, **options)

    def test_a_click_in_an_unseen_frame_gets_past_the_title_screen(self):
        self.write("in.txt", SCRIPT)
        self.assertIn("ticks 11 started 3 name 'Zoë' place 6 0", self.probe("--input", "in.txt").stdout)
        self.assertIn("ticks 7 started 3 name 'Zoë' place 3 0",
                      self.probe("--input", "in.txt", "--ticks", 7).stdout)
        self.assertIn("started 3",
                      self.probe("--input", "in.txt", "--size", "900x400", PROBE_CANVAS="1").stdout)
        self.write("in.txt", SCRIPT.replace("220", "120"))
        self.assertIn("started 0 name ''", self.probe("--input", "in.txt").stdout)

    def test_what_is_typed_in_a_frame_with_no_step_reaches_the_next_step(self):
        self.write("in.txt", 'relief-input 1\n2 click 220 60\n6 text "a"\n7 text "b"\n8 text "c"\n12 end')
        self.assertIn("name 'abc'", self.probe("--input", "in.txt", PROBE_SKIP="1").stdout)

    def test_a_run_with_no_window_saves_only_in_a_folder_that_it_is_given(self):
        for options, saves in (((), []), (("--user-folder", "mine"), [self.folder / "mine" / "probe.save"])):
            self.probe(*options, PROBE_SAVE="1", XDG_DATA_HOME=str(self.folder / "home"))
            self.assertEqual(list(self.folder.rglob("*.save")), saves)

    def test_an_image_keeps_what_an_unseen_frame_has_drawn_into_it(self):
        self.probe("--ticks", 0, PROBE_MAP="1")
        for status, environment in ((0, {"PROBE_MAP": "1"}), (1, {})):
            self.run_program(PROBE, "--ticks", 5, "--expect", "shot.png", status=status, **environment)

    def test_a_bad_script_ends_the_game_and_nothing_is_written(self):
        self.write("in.txt", SCRIPT + "5 tap Spacebar\n")
        message = self.probe("--input", "in.txt", "--record-input", "out.txt", status=1).stderr
        self.assertIn("in.txt: line 5: expected a button", message)
        self.assertIn("gone.txt: cannot read", self.probe("--input", "gone.txt", status=1).stderr)
        self.assertEqual([file.name for file in self.folder.iterdir()], ["in.txt"])

    def test_no_file_that_the_run_read_is_replaced(self):
        self.write("in.txt", SCRIPT)
        (self.folder / "link.txt").symlink_to("in.txt")
        art = write_png(self.folder / "art.png", 1, [[1, 2, 3]]).read_bytes()
        for output in ("in.txt", "link.txt", "art.png", "shot.png"):
            self.probe("--input", "in.txt", "--record-input", output, status=2, PROBE_ART="art.png")
        self.run_program(PROBE, "--input", "in.txt", "--screenshot", "link.txt", status=2)
        self.assertEqual((self.folder / "in.txt").read_text(), SCRIPT)
        self.assertEqual((self.folder / "art.png").read_bytes(), art)
        self.assertIn("in.txt/out", self.probe("--record-input", "in.txt/out", status=1).stderr)

    def test_a_trace_nests_passes_in_frames_and_replaces_no_input(self):
        self.write("in.txt", SCRIPT)
        self.probe("--input", "in.txt", "--trace", "trace.json")
        events = json.loads((self.folder / "trace.json").read_text())["traceEvents"]
        spans = {event["name"]: event for event in events if event["ph"] == "X"}
        self.assertEqual(sum(event["name"] == "step" for event in events), 11)
        draw, solid = spans["draw"], spans["solid"]
        self.assertTrue(draw["ts"] <= solid["ts"] < solid["ts"] + solid["dur"] <= draw["ts"] + draw["dur"])
        self.assertIn("frame", spans)
        art = write_png(self.folder / "art.png", 1, [[1, 2, 3]]).read_bytes()
        for output in ("in.txt", "art.png", "shot.png"):
            self.probe("--input", "in.txt", "--trace", output, status=2, PROBE_ART="art.png")
        self.assertEqual((self.folder / "art.png").read_bytes(), art)

    def test_a_game_that_exits_with_an_error_keeps_its_trace(self):
        self.probe("--trace", "t.json", status=1, PROBE_ART="gone.png")
        self.assertIn("traceEvents", (self.folder / "t.json").read_text())

    def test_expect_takes_a_tolerance_and_a_mask(self):
        self.probe("--size", "320x180")
        self.run_program(PROBE, "--size", "320x180", "--expect", "shot.png", "--tolerance", "loose", status=2)
        write_png(self.folder / "grey.png", 320, [[3] * 960] * 180)
        button = [0] * 600 + [255] * 120 + [0] * 240
        write_png(self.folder / "mask.png", 320, [[0] * 960] * 50 + [button] * 20 + [[0] * 960] * 110)
        for options, status in ((("--tolerance", "cross-driver"), 1), (("--mask", "mask.png"), 1),
                                (("--tolerance", "cross-driver", "--mask", "mask.png"), 0)):
            self.run_program(PROBE, "--expect", "grey.png", *options, status=status)

    def test_the_sandbox_takes_its_keys_and_clicks_from_a_script(self):
        def controls(script):
            self.write("in.txt", "relief-input 1\n" + script + "\n30 end")
            self.run_program(SANDBOX, ROOT / "tests/samples/levels/version-1-entities.json", "--size",
                             "160x120", "--input", "in.txt", "--record", "run.json", "--out", "shot.png")
            return (self.folder / "run.json").read_text()
        idle, walked = controls(""), controls("0 down D")
        self.assertEqual(len({idle, walked, controls("2 click 100 80"), controls("0 down D\n9 tap P")}), 4)
        self.assertEqual(controls("0 hold D 5\n10 tap R"), controls("10 tap R"))


class InWindow(ProgramTest):
    def setUp(self):
        super().setUp()
        self.desktop = self.enterContext(Desktop(self.folder))
        self.desktop.start()

    def xdotool(self, *arguments):
        return self.desktop.run("xdotool", *arguments)

    def record(self, size, button):
        game = self.desktop.launch(PROBE, "--size", size, "--ticks", 5,
                                   "--record-input", self.folder / "in.txt", stdout=subprocess.PIPE)
        window = wait_for(lambda: self.xdotool("search", "--name", "Probe false"), lambda: "the window")
        self.xdotool("windowactivate", "--sync", window)
        for action, title in ((("mousemove", "--window", window, *button, "click", 1), "true ''"),
                              (("type", 'Hi "x'), "'Hi \"x'"), (("click", 4), "false 1"),
                              (("keydown", "Right"), "true 1")):
            self.xdotool(*action)
            wait_for(lambda: title in self.xdotool("getwindowname", window), lambda: title)
        self.xdotool("keyup", "Right", "key", "Escape")
        state = game.communicate(timeout=120)[0]
        self.assertEqual(game.returncode, 0)
        return state

    def check_playback(self, state, **environment):
        for size in ((), ("--size", "500x460")):
            self.assertEqual(self.run_program(PROBE, "--input", "in.txt", "--screenshot", "shot.png", *size,
                                              "--record-input", "again.txt", **environment).stdout, state)
            self.assertEqual((self.folder / "again.txt").read_text(), (self.folder / "in.txt").read_text())
        shown = self.desktop.run(PROBE, "--input", self.folder / "in.txt", "--size", "700x300")
        self.assertEqual(shown, state.strip())

    def test_a_recording_plays_back_to_the_same_state_at_any_size(self):
        self.check_playback(self.record("400x300", (260, 120)))
        self.run_program(PROBE, "--input", "in.txt", "--screenshot", "shot.png")
        self.assertEqual(png_size(self.folder / "shot.png"), (400, 300))

    def test_so_does_one_of_a_canvas_between_bars(self):
        self.desktop.environment["PROBE_CANVAS"] = "1"
        self.check_playback(self.record("640x500", (440, 190)), PROBE_CANVAS="1")

    def test_a_frame_rate_that_is_missed_lowers_the_resolution(self):
        self.desktop.launch(DESK, self.write("none.txt", ""), "Slow")
        window = wait_for(lambda: self.xdotool("search", "--name", "Slow . <>$"), lambda: "the window")
        self.xdotool("windowactivate", "--sync", window, "key", "F4")
        wait_for(lambda: "lowered" in self.xdotool("getwindowname", window), lambda: "a lower resolution")

    def test_a_french_keyboard_labels_keys_repeats_and_pastes_between_games_and_cursors_change(self):
        def press(window, title, *action):
            self.xdotool("windowactivate", "--sync", window, *action)
            wait_for(lambda: re.search(title, self.xdotool("getwindowname", window)), lambda: title)

        self.xdotool("key", "shift")  # The server takes on the layout of the first device that types.
        self.desktop.run("setxkbmap", "fr")
        good = self.write("good.txt", "03000000010000000200000000000000,Pad,a:b0,platform:Linux,\n")
        windows = []
        for name in ("First", "Second"):
            self.desktop.launch(DESK, good, name)
            windows.append(wait_for(lambda: self.xdotool("search", "--name", f"{name} Z <>"), lambda: name))
        press(windows[0], "<zé>", "type", "zé")
        press(windows[0], "<>", "key", "ctrl+a", "ctrl+x")
        press(windows[1], "<zé>", "key", "ctrl+v")
        press(windows[1], "<zézé>", "key", "shift+Insert")
        press(windows[1], "<zézéaaa", "keydown", "a")
        self.xdotool("keyup", "a", "mousemove", "--window", windows[1], 10, 10, "key", "F2")
        wait_for(lambda: self.desktop.cursor() == (23, 11, 7, 5), lambda: "the image")
        self.xdotool("key", "F3")
        wait_for(lambda: self.desktop.cursor() != (23, 11, 7, 5), lambda: "the crosshair")
        mappings = self.write("bad.txt", good.read_text() + "0300,Pad,a:b0,\n")
        bad = self.desktop.launch(DESK, mappings, "", stderr=subprocess.PIPE)
        self.assertIn("bad.txt: a mapping was passed over", bad.communicate(timeout=120)[1])


if __name__ == "__main__":
    unittest.main()
