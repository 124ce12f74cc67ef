"""Mesa forgives what stricter drivers refuse, so the goldens' shaders go to Khronos's compiler."""

import math
import os
import re
import unittest

from support import BUILD, ROOT, ProgramTest

MORE = [f"[#{name}_test]" for name in ("marks", "overlay", "pick", "post")]  # what no level asks for
STAGES = {"VS": "vert", "FS": "frag", "CS": "comp"}


class Shaders(ProgramTest):
    def check(self, version, profile, stages):
        # Mesa dumps only what it compiles, so no binary may come from the engine's cache.
        settings = {"RELIEF_PROFILE": profile, "MESA_SHADER_DUMP_PATH": str(self.folder),
                    "LIBGL_ALWAYS_SOFTWARE": "1", "XDG_CACHE_HOME": str(self.folder / "cache"),
                    "MESA_SHADER_CACHE_DIR": os.environ.get("XDG_CACHE_HOME", str(self.folder))}
        self.relief("golden", ROOT / "tests" / "golden", "--gl", version, **settings)
        self.run_program(BUILD / "bin" / "relief-tests", "--filenames-as-tags", ",".join(MORE),
                         RELIEF_TEST_GL=version, **settings)
        files = []
        for dump in list(self.folder.glob("*.glsl")):
            text, stage = dump.read_text(), STAGES[dump.name[:2]]
            self.assertTrue(text.startswith(f"#version {version.replace('.', '')}0 core"))
            files.append(self.write(f"{dump.stem}.{stage}", text))
        self.assertEqual({file.suffix for file in files}, stages)
        self.assertGreater(len(files), 30)
        self.run_program("glslangValidator", *files)
        if profile != "software":  # The general ones have every varying.
            rows = [self.varying_rows(file) for file in files if file.suffix == ".vert"]
            self.assertIn(max(rows), range(12, 16))

    def varying_rows(self, file):
        """OpenGL promises 15 rows of four numbers. A float fits beside a vec3, and a vec2 beside another."""
        text = self.run_program("glslangValidator", "-E", file).stdout
        kinds = re.findall(r"\bout\s+(float|[iu]?vec\d)\s+v[A-Z]\w*\s*;", text)
        floats, pairs, triples, fours = (sum(kind.endswith(end) for kind in kinds) for end in "t234")
        return fours + triples + math.ceil((2 * pairs + max(floats - triples, 0)) / 4)

    def test_the_specialised_ones_of_a_software_driver_are_valid(self):
        self.check("4.1", "software", {".vert", ".frag"})

    def test_the_general_ones_for_opengl_4_1_are_valid(self):
        self.check("4.1", "gpu,strict", {".vert", ".frag"})

    def test_the_general_ones_for_opengl_4_3_are_valid(self):
        self.check("4.3", "gpu", {".vert", ".frag", ".comp"})


class WebFunctions(unittest.TestCase):
    def test_a_page_has_just_those_that_the_renderer_calls(self):
        loader = (BUILD / "engine/render/generated/src/gl.c").read_text()
        parts = re.findall(r"static void glad_gl_load_GL_ES_VERSION.*?\n}", loader, flags=re.DOTALL)
        in_es = set(re.findall(r"context->(\w+) = ", "".join(parts)))
        sources = "".join(file.read_text() for file in (ROOT / "engine/render/src/gpu").iterdir())
        listed = (ROOT / "engine/game/src/platform/web/web_functions.cpp").read_text()
        self.assertEqual(set(re.findall(r"\bGL\(([A-Z]\w+)\)", listed)),
                         set(re.findall(r"\bgl\.(\w+)", sources)) & in_es)


if __name__ == "__main__":
    unittest.main()
