"""Mesa forgives what stricter drivers refuse, so the goldens' shaders go to Khronos's compiler."""

import unittest

from support import BUILD, ROOT, ProgramTest

SOFTWARE_ONLY = "#define LIGHT_BLOCK_AS_TABLE\n"
MORE = [f"[#{name}_test]" for name in ("marks", "overlay", "pick", "post")]  # what no level asks for
STAGES = {"VS": "vert", "FS": "frag", "CS": "comp"}


class Shaders(ProgramTest):
    def check(self, version, stages):
        self.relief("golden", ROOT / "tests" / "golden", "--gl", version, LIBGL_ALWAYS_SOFTWARE="1",
                    MESA_SHADER_DUMP_PATH=str(self.folder))
        self.run_program(BUILD / "bin" / "relief-tests", "--filenames-as-tags", ",".join(MORE),
                         RELIEF_TEST_GL=version,
                         LIBGL_ALWAYS_SOFTWARE="1", MESA_SHADER_DUMP_PATH=str(self.folder))
        files = []
        for dump in list(self.folder.glob("*.glsl")):
            text, stage = dump.read_text(), STAGES[dump.name[:2]]
            self.assertTrue(text.startswith(f"#version {version.replace('.', '')}0 core"))
            files.append(self.write(f"{dump.stem}.{stage}", text))
            files.append(self.write(f"{dump.stem}-gpu.{stage}", text.replace(SOFTWARE_ONLY, "")))
        self.assertEqual({file.suffix for file in files}, stages)
        self.assertGreater(len(files), 60)
        self.run_program("glslangValidator", *files)

    def test_those_for_opengl_4_1_are_valid(self):
        self.check("4.1", {".vert", ".frag"})

    def test_those_for_opengl_4_3_are_valid(self):
        self.check("4.3", {".vert", ".frag", ".comp"})


if __name__ == "__main__":
    unittest.main()
