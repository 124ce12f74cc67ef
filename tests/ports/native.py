"""What holds for a package of Linux and of Windows alike. tools/check-ports makes the packages."""

import gzip
import json
import shutil

from desktop import Desktop, wait_for
from support import BUILD, KEEPER_FILES, ROOT, TACTICS, ProgramTest, png_size

PLAYED = ROOT / "tests" / "sandbox"
SCRIPTS = "José Ελένη 世界 🙂"


class NativePackage(ProgramTest):
    """A subclass says how its programs are named and started."""

    suffix = ""
    launcher = ()
    environment = {"LIBGL_ALWAYS_SOFTWARE": "1"}

    def program(self, package, name=None):
        return BUILD / package / f"{name or package}{self.suffix}"

    def start(self, program, *arguments, status=0):
        return self.run_program(*self.launcher, program, *arguments, status=status, **self.environment)

    def screen(self):
        desktop = self.enterContext(Desktop(self.folder))
        desktop.start()
        return desktop

    def relief(self, *arguments, **options):
        return self.start(self.program("sandbox", "relief"), *arguments, **options)

    def sandbox(self, *arguments, **options):
        return self.start(self.program("sandbox", "relief-sandbox"), *arguments, **options)

    def probe(self, *arguments, **options):
        return self.start(self.program("probe"), *arguments, **options)

    def assert_draws_the_starter(self, program):
        self.start(program, "--size", "640x360", "--ticks", 60, "--screenshot", "starter.png")
        self.relief("compare", ROOT / "sandbox/starter/tests/golden.png", "starter.png", "--tolerance",
                    "cross-driver")

    def test_the_goldens(self):
        self.relief("golden", ROOT / "tests/golden", "--tolerance", "cross-driver",
                    "--report", BUILD / "goldens.html")

    def test_each_play_through_has_the_recorded_state_hashes(self):
        for scene in ("village", "platformer", "diorama"):
            self.sandbox(scene, "--replay", PLAYED / f"{scene}.json", "--size", "64x64", "--out", "end.png")
        self.sandbox("tactics", "--input", TACTICS / "play.txt", "--user-folder", "user", "--size", "640x400",
                     "--out", "end.png")
        self.assertEqual((self.folder / "user/game.save").read_bytes(), (TACTICS / "keep.save").read_bytes())

    def test_saves_text_and_music_are_as_on_linux_and_the_players_folder_lasts(self):
        self.environment = self.environment | {"XDG_DATA_HOME": str(self.folder)}
        first, second = (self.start(self.program("keeper"), *KEEPER_FILES).stdout.splitlines()
                         for _ in range(2))
        self.assertEqual(first[:3], ["hashes 1 1", "text 1 1", "music 1"])
        self.assertEqual(int(second[3].split()[1]), int(first[3].split()[1]) + 1)

    def test_a_wrong_hash_is_noticed(self):
        replay = json.loads((PLAYED / "platformer.json").read_text())
        last = next(value for value in replay.values() if isinstance(value, list) and "hash" in value[-1])[-1]
        last["hash"] = "0" * 16
        result = self.sandbox("platformer", "--replay", self.write("wrong.json", json.dumps(replay)),
                              "--size", "64x64", "--out", "end.png", status=1)
        self.assertIn(f"tick {last['tick']}:", result.stderr)

    def test_every_library_reads_its_format(self):
        samples = [file for pattern in ("draco.glb", "meshopt.glb", "*.sog", "*.spz", "*.jpg", "*.webp")
                   for file in sorted((ROOT / "tests/samples").rglob(pattern))[:1]]
        self.assertGreaterEqual(len(samples), 4)
        for sample in samples:
            self.relief("check", sample)

    def test_every_codec_gives_the_same_sound(self):
        files = [
            ROOT / "tests/samples/sounds" / f"pair{end}" for end in ("-ms.wav", ".flac", ".ogg", ".opus")]
        lines = self.start(self.program("listener"), *files).stdout.splitlines()
        wanted, *others = ([int(word) for word in line.split()] for line in lines)
        self.assertGreater(min(wanted), 50)
        self.assertEqual(len(others), 3)
        for levels in others:
            for level, reference in zip(levels, wanted):
                self.assertAlmostEqual(level / reference, 1, delta=0.1)

    def test_the_sandbox_is_heard(self):
        """SDL's disk driver stands in for a sound card."""
        desktop, heard = self.screen(), self.folder / "heard.raw"
        game = desktop.launch("env", "SDL_AUDIODRIVER=disk", f"SDL_DISKAUDIOFILE={heard}", *self.launcher,
                              self.program("sandbox", "relief-sandbox"), "platformer", "--size", "160x100")
        self.addCleanup(game.terminate)
        wait_for(lambda: heard.exists() and any(heard.read_bytes()), lambda: "the rain")

    def test_a_format_that_is_left_out_names_its_option(self):
        tiled = (
            '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><layer '
            'width="1" height="1"><data encoding="base64" compression="zstd">AAAA</data></layer></map>')
        for option, name, content in (
                ("GLTF", "a.glb", b"glTF" + bytes(20)), ("GLTF", "a.gltf", b'{"asset": {"version": "2.0"}}'),
                ("SPLATS", "a.ply", b"ply\nformat ascii 1.0\n"), ("SPLATS", "a.spz", gzip.compress(b"NGSP")),
                ("TILED_WORLDS", "a.world", b'{"type": "world"}'),
                ("LDTK", "a.ldtk", b'{"jsonVersion": "1.5.3"}'),
                ("JPEG", "a.jpg", b"\xff\xd8\xff\xe0"), ("WEBP", "a.webp", b"RIFF\4\0\0\0WEBP"),
                ("STB_IMAGE", "a.gif", b"GIF89a" + bytes(20)), ("ZSTD", "a.tmx", tiled.encode())):
            (self.folder / name).write_bytes(content)
            self.assertRegex(self.probe("load", name, status=1).stderr, f"{name}: .*RELIEF_WITH_{option} off")

    def test_the_starter_runs_renamed_and_moved_and_installed(self):
        home = shutil.copytree(BUILD / "starter", self.folder / SCRIPTS)
        renamed = (home / f"starter{self.suffix}").rename(home / f"игра{self.suffix}")
        self.assert_draws_the_starter(renamed)

        (home / "bin").mkdir()
        (home / "share/starter").mkdir(parents=True)
        installed = renamed.rename(home / "bin" / renamed.name)
        lost = self.start(installed, "--screenshot", "lost.png", status=1).stderr.replace("\\", "/")
        for place in ("bin/assets", "share/starter/assets", "bin/assets/glade.json"):
            self.assertIn(f"{SCRIPTS}/{place}", lost)
        (home / "assets").rename(home / "share/starter/assets")
        self.assert_draws_the_starter(installed)

    def test_a_game_that_does_not_declare_its_assets_has_them(self):
        self.assertEqual(self.probe("asset", "greeting.txt").stdout, "hello\n")
        self.assertRegex(
            self.probe("asset", "gone.txt", status=1).stderr, r"probe.assets.gone\.txt: cannot read")

    def test_arguments_and_paths_in_any_script(self):
        self.assertEqual(self.probe("echo", SCRIPTS).stdout, SCRIPTS + "\n")
        (self.folder / SCRIPTS).mkdir()
        shutil.copy(ROOT / "assets/hero.png", self.folder / SCRIPTS / "勇者.png")
        self.relief("render", f"{SCRIPTS}/勇者.png", "--out", f"{SCRIPTS}/новая/绘.png")
        self.assertEqual(png_size(self.folder / SCRIPTS / "новая/绘.png"), png_size(ROOT / "assets/hero.png"))
        self.assertIn("なし.json: cannot read", self.relief("check", "なし.json", status=1).stderr)

    def test_a_save_replaces_the_file_even_while_it_is_read(self):
        for command in ("save", "save-while-read"):
            file = self.write("сохранение.txt", "old and longer")
            self.probe(command, file.name)
            self.assertEqual(file.read_text(), "new")
            self.assertEqual(list(self.folder.iterdir()), [file])
        file.chmod(0o444)
        self.assertIn("read-only", self.probe("save", file.name, status=1).stderr)

    def test_the_notices_name_what_is_linked_and_no_more(self):
        sandbox, starter = ((BUILD / name / "THIRD-PARTY-NOTICES.txt").read_text()
                            for name in ("sandbox", "starter"))
        for text in ("\nRelief\n", "FreeType Project", "\nglfw3 ", "\nlibsdl2 ",
                     "GCC Runtime Library Exception"):
            self.assertIn(text.lower(), starter.lower())
        for text in ("Independent JPEG Group", "\ndraco ", "\nimgui "):
            self.assertIn(text, sandbox)
            self.assertNotIn(text, starter)

    def test_text_is_typed_repeated_cut_and_pasted_and_the_cursor_changes(self):
        def press(title, *action):
            desktop.run("xdotool", "windowactivate", "--sync", window, *action)
            wait_for(lambda: title in desktop.run("xdotool", "getwindowname", window), lambda: title)

        desktop = self.screen()
        mappings = self.write("pads.txt", "03000000010000000200000000000000,Pad,a:b0,\n")
        game = desktop.launch(*self.launcher, self.program("desk"), mappings, "Desk")
        self.addCleanup(game.terminate)
        window = wait_for(lambda: desktop.run("xdotool", "search", "--onlyvisible", "--name", "Desk W <>"),
                          lambda: "the window")
        press("<Qi>", "type", "Qi")
        press("<>", "key", "ctrl+a", "ctrl+x")
        press("<QiQi>", "key", "ctrl+v", "sleep", 0.5, "key", "ctrl+v")
        press("<QiQiaaa", "keydown", "a")
        desktop.run("xdotool", "keyup", "a", "mousemove", "--window", window, 10, 10, "key", "F2")
        wait_for(lambda: desktop.cursor() == (23, 11, 7, 5), desktop.cursor)
        desktop.run("xdotool", "key", "F3")
        wait_for(lambda: desktop.cursor() != (23, 11, 7, 5), lambda: "the crosshair")

    def test_the_starter_takes_keys_in_a_window(self):
        desktop = self.screen()
        game = desktop.launch(*self.launcher, self.program("starter"), "--size", "640x360")
        window = wait_for(lambda: desktop.run("xdotool", "search", "--onlyvisible", "--name", "^Starter$"),
                          lambda: "the window")

        def has_quit():
            desktop.run("xdotool", "windowfocus", window, "key", "Escape")
            return game.poll() is not None

        wait_for(has_quit, lambda: "Escape to end the game")
        self.assertEqual(game.returncode, 0)
