"""The examples of the gallery, each played by its script."""

import re
import unittest

from support import BUILD, ROOT, ProgramTest, png_size

GALLERY = BUILD / "bin" / "relief-gallery"


class Gallery(ProgramTest):
    def test_each_example_is_in_the_manual_and_is_as_its_golden(self):
        names = self.run_program(GALLERY, status=2).stderr.split(":")[1].split()
        self.assertEqual(re.findall(r"examples/(\w+)\.cpp", (ROOT / "docs/gallery.md").read_text()), names)
        for name in names:
            with self.subTest(name):
                golden = ROOT / "tests/gallery" / f"{name}.png"
                result = self.run_program(GALLERY, name, "--input", golden.with_suffix(".txt"),
                                          "--size", "%dx%d" % png_size(golden), "--expect", golden)
                self.assertEqual(result.stderr, "")


if __name__ == "__main__":
    unittest.main()
