"""The web packages, in Chromium. tools/check-ports makes them."""

import base64
import gzip
import json
import re
import unittest
import urllib.parse

from browser import Browser, Server
from desktop import wait_for
from support import BUILD, KEEPER_FILES, ROOT, TACTICS, ProgramTest, png_size, tactics_pictures

JUDGE = ROOT / "build" / "bin" / "relief"
PLAYED = ROOT / "tests" / "sandbox"
EMPTY = {"/empty.json": b'{"relief": 1, "view": {"mode": "top"}}'}
# This notes the loudest sample that the page has played.
LISTEN = """window.loudest = 0;
const startSource = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function(...values) {
  if (this.context.state == 'running') loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
  startSource.apply(this, values);
};"""


class Page(ProgramTest):
    flags = ()

    def setUp(self):
        super().setUp()
        self.server = self.enterContext(Server(BUILD))
        self.browser = self.enterContext(Browser(self.folder, *self.flags))
        self.browser.resize(400, 300)

    def open(self, package, *arguments, files=None, before="", profile=""):
        packed = {str(name): base64.b64encode(data).decode() for name, data in (files or {}).items()}
        query = urllib.parse.urlencode([("arg", word) for word in arguments])
        self.browser.open(f"{self.server.url}/{package}/?{query}", before + f"""
            window.reliefSetUp = module => (module.preRun ??= []).push(() => {{
              module.ENV.RELIEF_PROFILE = '{profile}';
              for (const [name, data] of Object.entries({json.dumps(packed)})) {{
                module.FS.mkdirTree(name.replace(/[^/]*$/, ''));
                module.FS.writeFile(name, Uint8Array.from(atob(data), it => it.charCodeAt()));
              }}
            }});""")

    def state(self):
        return self.browser.evaluate("document.body.dataset.state")

    def text(self):
        return self.browser.evaluate("document.body.innerText")

    def expect_state(self, state):
        wait_for(lambda: self.state() in (state, "failed"), lambda: f"{state}: {self.browser.console}", 900)
        self.assertEqual(self.state(), state, f"{self.text()}\n" + "\n".join(self.browser.console))

    def expect_title(self, pattern):
        def title():
            self.assertNotEqual(self.state(), "failed", self.browser.console)
            return self.browser.evaluate("document.title")
        return wait_for(lambda: re.search(pattern, title()), lambda: f"{pattern} in {title()}", 300)

    def expect_no_errors(self):
        errors = [line for line in self.browser.console if re.search("^(error|warning)|INVALID_", line)]
        self.assertEqual(errors, [])

    def fetch(self, name, to):
        data = self.browser.evaluate(
            f"btoa(Array.from(Module.FS.readFile('{name}'), it => String.fromCharCode(it)).join(''))")
        to.write_bytes(base64.b64decode(data))
        return to

    def compare(self, expected, actual, tolerance, *options):
        result = self.run_program(JUDGE, "compare", expected, actual, "--tolerance", tolerance, *options)
        print(expected.name, result.stdout, end="")


class Goldens(Page):
    def test_the_goldens(self):
        files = {f"/{file.relative_to(ROOT)}": file.read_bytes()
                 for folder in ("tests/golden", "tests/samples", "assets")
                 for file in (ROOT / folder).rglob("*") if file.is_file()}
        self.open("command", "golden", "/tests/golden", "--tolerance", "cross-driver",
                  "--report", "/report.html", files=files, profile="gpu")
        wait_for(lambda: self.state() != "loading", lambda: "the goldens", 1500)
        print("\n".join(self.browser.console))
        self.fetch("/report.html", BUILD / "goldens.html")
        self.expect_state("ended")
        self.assertEqual(sum(line.startswith("ok ") for line in self.browser.console),
                         len(list((ROOT / "tests/golden").glob("*.json"))))

    def play(self, scene, replay, *arguments):
        self.open("sandbox", scene, "--replay", "/replay.json", "--out", "/end.png", *arguments,
                  files={"/replay.json": replay})

    def test_each_scene_is_as_its_golden_part_way_through_its_play_through(self):
        for golden in sorted(PLAYED.glob("*.png")):
            scene, ticks = golden.stem.split("-")
            self.play(scene, (PLAYED / f"{scene}.json").read_bytes(), "--ticks", ticks,
                      "--size", "%dx%d" % png_size(golden))
            self.expect_state("ended")
            # SwiftShader has 4 subpixel bits, so some rows of an unfiltered texture take the next texel.
            width, height = png_size(golden)
            self.compare(golden, self.fetch("/end.png", BUILD / golden.name), "cross-driver",
                         "--pixels", str(width * height // 400))

    def test_each_play_through_has_the_recorded_state_hashes(self):
        for scene in ("village", "diorama", "platformer"):
            self.play(scene, (PLAYED / f"{scene}.json").read_bytes(), "--size", "64x64")
            self.expect_state("ended")
        self.play_tactics("--user-folder", "/own", "--size", "640x400")
        self.assertEqual(self.fetch("/own/game.save", self.folder / "game.save").read_bytes(),
                         (TACTICS / "keep.save").read_bytes())

    def play_tactics(self, *arguments):
        self.open("sandbox", "tactics", "--input", "/play.txt", "--out", "/end.png", *arguments,
                  files={"/play.txt": (TACTICS / "play.txt").read_bytes()})
        self.expect_state("ended")

    def test_a_fight_of_tactics_is_as_its_golden(self):
        width, height = png_size(golden := TACTICS / "fight.png")
        self.play_tactics("--ticks", tactics_pictures()["fight"], "--size", f"{width}x{height}")
        self.compare(golden, self.fetch("/end.png", BUILD / "tactics.png"), "cross-driver", "--pixels",
                     str(width * height // 400))

    def test_a_wrong_hash_is_noticed(self):
        text = (PLAYED / "platformer.json").read_text()
        last = re.findall('"([0-9a-f]{16})"', text)[-1]
        self.play("platformer", text.replace(last, "0" * 16).encode())
        self.expect_state("failed")
        self.assertIn("no longer the one that was recorded", self.text())


class Playing(Page):
    def test_the_starters_code_is_small(self):
        code = [file for suffix in ("html", "js", "wasm") for file in (BUILD / "starter").glob(f"*.{suffix}")]
        self.assertEqual(len(code), 3)
        self.assertLess(sum(len(gzip.compress(file.read_bytes())) for file in code), 1_300_000)

    def test_the_starter_shows_its_download_and_is_played(self):
        self.server.held = ".wasm"
        self.open("starter")
        wait_for(lambda: 0.1 < self.browser.evaluate("bar.checkVisibility() && bar.value") < 0.9,
                 lambda: "the bar")
        self.server.release.set()
        self.expect_state("playing")
        self.expect_title("^Starter$")
        self.assertFalse(self.browser.evaluate("crossOriginIsolated"))
        self.browser.key("Escape")
        self.expect_state("ended")
        self.expect_no_errors()

    def test_the_starter_saves_by_touch_and_keys_and_the_browser_keeps_the_save(self):
        def has_save():
            return self.browser.evaluate("Module.FS.analyzePath('/user/Starter/glade.save').exists")

        self.browser.resize(640, 360)
        self.open("starter")
        self.expect_state("playing")
        self.assertFalse(has_save())
        self.browser.call("Emulation.setTouchEmulationEnabled", enabled=True)
        self.browser.touch("Start", (320, 194))
        self.browser.touch("End")
        # Another tab saves meanwhile.
        self.browser.evaluate("""indexedDB.open('/user/Starter').onsuccess = ({target: {result}}) => {
            const change = result.transaction('FILE_DATA', 'readwrite');
            const file = {timestamp: new Date(), mode: 0o100666, contents: new Uint8Array(1)};
            change.objectStore('FILE_DATA').put(file, '/user/Starter/other.save');
            change.oncomplete = () => { window.isStored = true; };
          }; 0""")
        wait_for(lambda: self.browser.evaluate("!!window.isStored"), lambda: "the other tab's save")
        for key in ("Escape", "ArrowDown", "Enter"):
            self.browser.frames(4)
            self.browser.key(key)
        wait_for(has_save, lambda: "the save")
        self.browser.frames(30)
        self.open("starter")
        self.expect_state("playing")
        self.assertTrue(has_save())
        self.assertTrue(self.browser.evaluate("Module.FS.analyzePath('/user/Starter/other.save').exists"))
        self.expect_no_errors()

    def test_a_field_takes_typed_and_pasted_text_and_a_key_is_rebound(self):
        def press(*keys):
            for key in keys:
                self.browser.key(key)
                self.browser.frames(3)

        self.browser.resize(640, 400)
        self.open("sandbox", "tactics", "--user-folder", "/own", "--quality", "light")
        self.expect_state("playing")
        self.browser.frames(30)  # The page plays before the game has laid out its title.
        press("ArrowDown", "Enter", "Enter", "Backspace")
        self.browser.call("Input.dispatchKeyEvent", type="keyDown", code="KeyQ", key="é")
        self.browser.evaluate("""{ const clipboardData = new DataTransfer();
                                   clipboardData.setData('text', 'a\\nb');
                                   dispatchEvent(new ClipboardEvent('paste', {clipboardData})); }""")
        press("Shift", "Enter", *["ArrowDown"] * 5, "Enter", "NumpadAdd", "Escape")
        settings = json.loads(self.fetch("/own/settings.json", self.folder / "settings.json").read_text())
        self.assertEqual((settings["settings"]["name"], settings["bindings"]["act"][0]),
                         ("Aldriéa b", "KeypadAdd"))
        self.expect_no_errors()

    def test_four_pads_are_told_apart_and_the_cursor_and_the_clipboard_are_set(self):
        self.open("desk", "/none.txt", "Desk", before="""
            window.pads = [0, 1, 2, 3].map(index => ({
              index, id: 'Pad', connected: true, mapping: 'standard', timestamp: 0, axes: [0, 0, 0, 0],
              buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))}));
            navigator.getGamepads = () => pads;
            navigator.clipboard.writeText = async text => { window.copied = text; };""")
        self.expect_title("^Desk W <>$")
        self.browser.evaluate("for (const it of [1, 3]) pads[it].buttons[3] = {pressed: true, value: 1}")
        self.expect_title("<> pad 1 pad 3$")
        self.browser.evaluate("dispatchEvent(new FocusEvent('blur'))")
        self.expect_title("<>$")
        self.browser.evaluate("dispatchEvent(new FocusEvent('focus'))")
        for key, cursor in (("F2", r"^url\(.*\) 7 5, auto$"), ("F3", "^crosshair$")):
            self.browser.key(key)
            self.browser.frames(3)
            self.assertRegex(self.browser.evaluate("canvas.style.cursor"), cursor)
        self.browser.call("Input.dispatchKeyEvent", type="keyDown", code="KeyQ", key="é")
        self.expect_title("<é>")
        self.browser.key("ControlLeft", "down")
        for letter in "ax":
            self.browser.call("Input.dispatchKeyEvent", type="keyDown", code=f"Key{letter.upper()}",
                              key=letter, modifiers=2)
            self.browser.frames(3)
        self.assertEqual(self.browser.evaluate("window.copied"), "é")
        self.expect_no_errors()

    def test_it_is_silent_until_a_key_and_command_leaves_no_key_stuck(self):
        self.open("desk", "/none.txt", "Ear")
        self.expect_title(" silent$")
        self.browser.key("KeyD", "down")
        self.expect_title(" heard D$")
        # macOS never reports that D came up under Command.
        for code in ("MetaLeft", "ShiftLeft"):
            self.browser.call("Input.dispatchKeyEvent", type="keyDown", code=code, key=code, modifiers=4)
        self.expect_title(" heard D Shift$")
        self.browser.key("MetaLeft", "up")
        self.expect_title(" heard Shift$")
        self.expect_no_errors()

    def test_saves_text_and_music_are_as_on_linux_and_the_players_folder_lasts(self):
        for run in (1, 2):
            self.open("keeper", *(f"/{file.name}" for file in KEEPER_FILES),
                      files={f"/{file.name}": file.read_bytes() for file in KEEPER_FILES})
            self.expect_state("ended")
            self.assertEqual(self.browser.console[-4:], ["hashes 1 1", "text 1 1", "music 1", f"run {run}"])

    def test_the_canvas_follows_the_page_and_its_pixel_ratio_and_so_do_mouse_and_touch(self):
        self.open("sandbox", "/empty.json", "--quality", "full", files=EMPTY)
        self.expect_title("top 400x300")
        self.browser.mouse("Moved", 200 + 150, 150 + 80)
        self.expect_title(r"cell 4 2 ")
        self.browser.resize(300, 200, 2)
        self.expect_title("top 600x400")
        self.browser.call("Emulation.setTouchEmulationEnabled", enabled=True)
        self.browser.touch("Start", (150 - 80, 100 - 48))
        self.expect_title("cell -3 -2 ")
        self.browser.touch("End")
        self.expect_title(r"hero -2\.\d 1\.\d")
        self.expect_no_errors()

    def test_tab_leads_through_the_scenes_while_frames_go_on_and_sound_starts_with_a_key(self):
        self.open("sandbox", before=LISTEN)
        self.expect_title(r"village.json \| [a-z]+ 400x300")
        self.assertEqual(self.browser.evaluate("loudest"), 0)
        for scene, key, place in (("village", "KeyW", r"hero -?\d\.\d -[12]"),
                                  ("diorama", "KeyD", r"hero -[12]\.\d 5\.9"),
                                  ("platformer", "KeyD", r"hero 1[2-9]\.\d 0\.0 5\.0")):
            self.expect_title(f"{scene}.json \\| [a-z]+ 400x300")
            self.browser.key(key, "down")
            self.expect_title(place)
            self.browser.key(key, "up")
            self.browser.screenshot(BUILD / f"played-{scene}.png")
            self.browser.key("Tab")
        # The title is set by a frame of the old scene, between two slices of the load.
        self.expect_title(r"village.json \| loading \d+% \| side")
        self.assertGreater(self.browser.evaluate("loudest"), 0.01)
        self.expect_no_errors()

    def test_it_survives_a_lost_context_with_the_inspector_open(self):
        self.open("sandbox", "platformer", "--paused", "--quality", "full")
        self.expect_title("platformer.json .* fps")
        before = self.browser.screenshot(self.folder / "before.png")
        self.browser.evaluate(
            "void (window.switcher = canvas.getContext('webgl2').getExtension('WEBGL_lose_context'))")
        for name in ("first", "second"):
            self.browser.key("F1")
            self.browser.frames(4)
            self.browser.evaluate("switcher.loseContext()")
            self.expect_state("lost")
            self.browser.evaluate("switcher.restoreContext()")
            self.expect_state("playing")
            self.browser.frames(4)
            self.browser.screenshot(BUILD / f"restored-{name}.png")
        self.run_program(JUDGE, "compare", before, BUILD / "restored-first.png", status=1)
        self.compare(before, BUILD / "restored-second.png", "exact")
        self.expect_no_errors()

    def test_a_script_may_leave_the_context_in_any_state_between_frames(self):
        self.open("sandbox", "platformer", "--paused", "--quality", "full")
        self.expect_title("platformer.json .* fps")
        before = self.browser.screenshot(self.folder / "before.png")
        for call in ("colorMask(true, false, true, true)", "enable(gl.RASTERIZER_DISCARD)",
                     "viewport(5, 5, 9, 9)", "bindBufferBase(gl.UNIFORM_BUFFER, 0, null)",
                     "depthFunc(gl.NEVER)", "pixelStorei(gl.UNPACK_SKIP_PIXELS, 3)",
                     "activeTexture(gl.TEXTURE14); gl.bindTexture(gl.TEXTURE_2D_ARRAY, null)",
                     "bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer())"):
            with self.subTest(call):
                self.browser.evaluate(f"{{ const gl = canvas.getContext('webgl2'); gl.{call}; }}")
                self.browser.frames(3)
                self.compare(before, self.browser.screenshot(self.folder / "after.png"), "exact")
        self.expect_no_errors()

    def test_a_script_finds_the_defaults_of_opengl_between_frames(self):
        self.open("sandbox", "platformer", "--paused")
        self.expect_title("platformer.json .* fps")
        for name, default in (("CURRENT_PROGRAM", "null"), ("VERTEX_ARRAY_BINDING", "null"),
                              ("ACTIVE_TEXTURE", "gl.TEXTURE0"), ("DEPTH_TEST", "false"), ("BLEND", "false")):
            self.browser.frames(3)
            self.assertTrue(self.browser.evaluate(
                f"(gl => gl.getParameter(gl.{name}) === {default})(canvas.getContext('webgl2'))"), name)

    def test_a_page_that_no_one_else_draws_on_keeps_its_settings(self):
        self.open("site/play", "first_sprite")
        self.expect_state("playing")
        self.browser.frames(3)
        self.browser.evaluate("{ const gl = canvas.getContext('webgl2'), own = gl.cullFace;"
                              "window.resets = 0; gl.cullFace = face => { ++resets; own.call(gl, face); }; }")
        self.browser.frames(5)
        self.assertEqual(self.browser.evaluate("resets"), 0)
        self.browser.evaluate("canvas.getContext('webgl2').depthMask(true)")
        self.browser.frames(5)
        self.assertEqual(self.browser.evaluate("resets"), 1)

    def test_a_world_streams_to_the_same_state_hash_and_an_ldtk_project_opens(self):
        files = {f"/{file.relative_to(ROOT)}": file.read_bytes() for folder in ("terrains", "ldtk")
                 for file in (ROOT / "tests/samples" / folder).rglob("*") if file.is_file()}
        self.open("walker", "/tests/samples/terrains/strip.world", files=files)
        self.expect_state("ended")
        self.expect_no_errors()
        self.open("command", "render", "/tests/samples/ldtk/cave.ldtk", "--out", "/cave.png", files=files)
        self.expect_state("ended")
        self.run_program(JUDGE, "render", ROOT / "tests/samples/ldtk/cave.ldtk", "--out", "native.png")
        self.compare(self.folder / "native.png", self.fetch("/cave.png", self.folder / "web.png"), "exact")

    def test_a_missing_file_is_named_on_the_page(self):
        self.open("sandbox", "gone.tmx")
        self.expect_state("failed")
        self.assertIn("gone.tmx: cannot read", self.text())


class Manual(Page):
    def test_the_search_finds_a_page(self):
        self.browser.call("Page.navigate", url=f"{self.server.url}/site/index.html?q=upgrade+retire")
        results = "document.querySelector('.md-search-result')?.textContent ?? ''"
        wait_for(lambda: "Saved games" in self.browser.evaluate(results), lambda: "the search's results", 60)

    def test_each_example_of_the_gallery_is_as_its_golden(self):
        names = re.findall(r"play/index\.html\?arg=(\w+)", (BUILD / "site/docs/gallery.html").read_text())
        self.assertEqual(sorted(names), sorted(it.stem for it in (ROOT / "tests/gallery").glob("*.png")))
        for name in names:
            with self.subTest(name):
                width, height = png_size(golden := ROOT / f"tests/gallery/{name}.png")
                self.open("site/play", name, "--input", "/in.txt", "--size", f"{width}x{height}",
                          "--screenshot", "/end.png",
                          files={"/in.txt": golden.with_suffix(".txt").read_bytes()})
                self.expect_state("ended")
                self.compare(golden, self.fetch("/end.png", BUILD / golden.name), "cross-driver",
                             "--pixels", str(width * height // 400))


class WithoutWebGl(Page):
    flags = ("--disable-webgl2",)

    def test_the_page_explains_itself(self):
        self.open("starter")
        self.expect_state("failed")
        self.assertIn("needs WebGL 2", self.text())


if __name__ == "__main__":
    unittest.main()
