"""The sandbox's game of tactics, played by its script from the title to the end."""

import json
import unittest

from support import SANDBOX, TACTICS, ProgramTest, png_size, tactics_pictures


class PlayThrough(ProgramTest):
    def play(self, *arguments, script=TACTICS / "play.txt"):
        return self.run_program(SANDBOX, "tactics", "--input", script, *arguments)

    def test_it_is_as_its_goldens_on_the_way(self):
        pictures = tactics_pictures()
        self.assertEqual(sorted(pictures), sorted(golden.stem for golden in TACTICS.glob("*.png")))
        for name, ticks in pictures.items():
            golden = TACTICS / f"{name}.png"
            result = self.play("--ticks", ticks, "--size", "%dx%d" % png_size(golden), "--expect", golden,
                               "--user-folder", name)
            self.assertEqual(result.stderr, "")
        self.assertEqual((self.folder / "ending/game.save").read_bytes(),
                         (TACTICS / "keep.save").read_bytes())
        settings = json.loads((self.folder / "ending/settings.json").read_text())
        self.assertEqual((settings["settings"]["name"], settings["bindings"]["bag"]),
                         ("[Zoë]", ["B", "PadX"]))

    def test_the_key_that_moves_the_focus_cannot_be_bound(self):
        lines = (TACTICS / "play.txt").read_text(encoding="utf-8").replace("47 tap B", "47 tap Tab")
        self.play("--ticks", "102", "--size", "854x480", "--out", "end.png", "--user-folder", "own",
                  script=self.write("keys.txt", lines))
        settings = json.loads((self.folder / "own/settings.json").read_text())
        self.assertEqual(settings["bindings"]["bag"], ["I", "PadX"])

    def test_a_click_walks_the_party_and_a_damaged_save_is_left_as_it_is(self):
        def save_after(clicks):
            lines = [f"{4 * i} tap Enter" for i in range(1, 8)] + clicks + ["200 tap Escape", "204 tap Down",
                                                                            "208 tap Enter"]
            self.play("--size", "640x360", "--out", "end.png", "--user-folder", "own",
                      script=self.write("keys.txt", "\n".join(["relief-input 1", *lines])))
            saved = self.folder / "own/game.save"
            return saved.rename(self.folder / "last.save").read_bytes()

        self.assertNotEqual(save_after([]), save_after(["40 click 200 170"]))
        damaged = self.write("own/game.save", "RELIEFSV")
        self.play("--size", "640x400", "--out", "end.png", "--user-folder", "own",
                  script=self.write("keys.txt", "relief-input 1\n2 tap Enter\n9 end"))
        self.assertEqual(damaged.read_text(), "RELIEFSV")


if __name__ == "__main__":
    unittest.main()
