"""What only another process can show of saved games: a kill, and the compiler's errors."""

import os
import subprocess
import time
import unittest

from support import BUILD, ROOT, ProgramTest

SAVER = BUILD / "bin" / "relief-saver"


class Saves(ProgramTest):
    def test_a_game_that_is_killed_while_it_saves_leaves_a_whole_save(self):
        for attempt in range(25):
            with subprocess.Popen([SAVER, self.folder / "game.save", "1000"],
                                  stdout=subprocess.PIPE) as saver:
                self.assertEqual(saver.stdout.readline(), b"saved\n")
                time.sleep(attempt * 0.0004)
                saver.kill()
            self.run_program(SAVER, "game.save", 0)

    def test_a_type_that_cannot_be_saved_gives_one_readable_error(self):
        includes = [f"-I{ROOT}/engine/{layer}/include" for layer in ("core", "sim", "render")]
        for field, words in (("const char* name;", "plain data"), ("std::string name;", "plain data"),
                             ("struct A { int a; }; struct B : A { int b; } b;", "has no base"),
                             ("int bits : 3;", "bit-field"),
                             ("std::optional<relief::render::ImageId> images[2];", "asset's id")):
            source = self.write("game.cpp", f"""
                #include <relief/render/detail/asset_number.hpp>
                #include <relief/sim/save.hpp>
                struct Hero {{ int health; {field} }};
                void save(relief::sim::Simulation& state) {{
                  state.entities.set<Hero>(state.spawn());
                  (void)relief::sim::SaveFormat().add<Hero>("hero").write(state);
                }}""")
            output = self.run_program(os.environ["CXX"], "-std=c++20", "-fsyntax-only", *includes, source,
                                      status=1).stderr
            [error] = (line for line in output.splitlines() if "error:" in line)
            self.assertIn(words, error)


if __name__ == "__main__":
    unittest.main()
