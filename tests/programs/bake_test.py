"""`relief bake`, and its sheets beside the models that they were drawn from."""

import base64
import json
import struct
import unittest

from support import ROOT, ProgramTest, png_size

MILL = ROOT / "assets" / "diorama" / "models" / "windmill.glb"
COTTAGE = MILL.with_name("cottage.glb")
SKINNED = ROOT / "tests" / "samples" / "models" / "skinned.glb"


class Bake(ProgramTest):
    def picture(self, name, view, **things):
        level = {"relief": 1, "view": {"pixelsPerUnit": 24, "center": [0, 0, 0]} | view, "ambient": "#404858",
                 "sun": {"direction": [-0.5, 0.8, -1]}, "lights": [{"position": [2, -2, 2], "radius": 6}],
                 "brushes": [{"min": [-9, -9, -1], "max": [9, 9, 0], "color": "#80a070"},
                             {"min": [0.3, -3, 0], "max": [0.8, 3, 2.5], "color": "#c08060"}]}
        self.write(f"{name}.json", json.dumps(level | things))
        self.relief("render", f"{name}.json", "--out", f"{name}.png", "--size", "400x400")

    def test_the_sprite_differs_from_its_model_in_under_1_percent_of_a_lit_picture(self):
        # From above, the mill's sails are seen edge-on, and no picture holds them.
        # The last view is off the grid of pixels, where fine detail needs a finer picture.
        for model, mode, yaw, shift in ((MILL, "iso", 0, 0), (MILL, "iso", 90, 0), (MILL, "side", 0, 0),
                                        (COTTAGE, "top", 0, 0), (MILL, "iso", 0, 0.014)):
            with self.subTest(mode=mode, yaw=yaw, shift=shift):
                self.relief("bake", model, "--out", "sheet.json", "--view", mode,
                            "--pixels-per-unit", 96 if shift else 24, "--directions", 4 if yaw else 1)
                view = {"mode": mode, "yaw": yaw, "center": [shift, 0, shift]}
                self.picture("model", view, models=[{"file": str(model)}])
                self.picture("baked", view, sprites=[{"sheet": "sheet.json", "shape": "depth",
                                                      "yaws": 4 if yaw else 1}])
                self.picture("bare", view)
                limits = ("--levels", 8, "--pixels", 400 * 400 // 100)
                self.relief("compare", "model.png", "baked.png", *limits)
                self.relief("compare", "model.png", "bare.png", *limits, status=1)

    def test_each_direction_has_its_rest_pose_and_the_frames_of_the_animation(self):
        result = self.relief("bake", SKINNED, "--out", "twist.json", "--directions", 16,
                             "--animation", "twist", "--fps", 3, "--pixels-per-unit", 9.5)
        sheet = json.loads((self.folder / "twist.json").read_text())
        tags = {tag["name"]: tag["to"] - tag["from"] + 1 for tag in sheet["meta"]["frameTags"]}
        self.assertLessEqual({"rest_sw", "twist", "twist_e", "twist_22.5deg"}, set(tags))
        count = 16 * (1 + tags["twist"])
        self.assertEqual(len(sheet["frames"]), count)
        self.assertIn(f"frame {count} of {count}", result.stderr)
        width, height = png_size(self.folder / "twist-color.png")
        for image in ("normal", "depth"):
            self.assertEqual(png_size(self.folder / f"twist-{image}.png"), (width, height))
        area = sum(frame["frame"]["w"] * frame["frame"]["h"] for frame in sheet["frames"])
        self.assertLess(width * height, 2 * area)
        self.assertTrue(all(frame["trimmed"] for frame in sheet["frames"]))
        self.relief("check", "twist.json")

    def test_a_baked_clip_has_the_pose_of_its_model_at_the_same_time(self):
        self.relief("bake", SKINNED, "--out", "twist.json", "--view", "side", "--animation", "twist",
                    "--fps", 60, "--pixels-per-unit", 32)
        for name, things in (("model", {"models": [{"file": str(SKINNED)}]}),
                             ("baked", {"sprites": [{"sheet": "twist.json", "animation": "twist"}]})):
            self.write(f"{name}.json", json.dumps({"relief": 1, "view": {"mode": "side"}} | things))
            self.relief("render", f"{name}.json", "--out", f"{name}.png", "--size", "240x240", "--ticks", 45)
        self.relief("compare", "model.png", "baked.png", "--levels", 8, "--pixels", 100)

    def test_glass_has_the_normals_and_depths_of_its_nearest_surface(self):
        corners = base64.b64encode(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).decode()
        for name, mode, alpha in (("solid", "OPAQUE", 1), ("glass", "BLEND", 0.3)):
            self.write(f"{name}.gltf", json.dumps({
                "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
                "materials": [{"alphaMode": mode, "doubleSided": True,
                               "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, alpha]}}],
                "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                               "min": [0, 0, 0], "max": [1, 1, 0]}],
                "bufferViews": [{"buffer": 0, "byteLength": 36}],
                "buffers": [{"byteLength": 36, "uri": f"data:;base64,{corners}"}]}))
            self.relief("bake", f"{name}.gltf", "--out", f"{name}.json")
        for image, status in (("normal", 0), ("depth", 0), ("color", 1)):
            self.relief("compare", f"solid-{image}.png", f"glass-{image}.png", status=status)

    def test_bad_requests_are_refused_with_their_cause_and_write_nothing(self):
        for options, status, cause in ((("--animation", "run"), 1, 'named "run"; it has "twist"'),
                                       (("--pixels-per-unit", 1e6), 1, "too large; give --pixels-per-unit"),
                                       (("--directions", 33), 2, "--directions"),
                                       (("--pixels-per-unit", 0), 2, "--pixels-per-unit")):
            with self.subTest(options=options):
                result = self.relief("bake", SKINNED, "--out", "a.json", *options, status=status)
                self.assertIn(cause, result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_it_never_writes_over_a_file_of_the_model(self):
        samples = SKINNED.parent
        (self.folder / "a-color.png").write_bytes((samples / "painted.bin").read_bytes())
        self.write("model.gltf", (samples / "painted.gltf").read_text().replace("painted.bin", "a-color.png"))
        self.relief("bake", "model.gltf", "--out", "a.json", status=2)
        self.assertEqual((self.folder / "a-color.png").read_bytes(), (samples / "painted.bin").read_bytes())


if __name__ == "__main__":
    unittest.main()
