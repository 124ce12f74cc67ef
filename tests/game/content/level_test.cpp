#include <relief/core/file.hpp>
#include <relief/game/world.hpp>

#include "scene/scene_data.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;
using namespace render;

Result<World> load(std::string_view text) {
  Folder folder;
  folder.write("Art/é sheet.png", Pixels({64, 32}, kWhite));
  return loadWorld(folder.write("level.json", text));
}

// A level with these members after its version.
Result<World> level(const std::string& members) { return load("{\"relief\": 1,\n" + members + "}"); }
std::string faultOfSprite(const std::string& members) {
  return errorOf(level("\"sprites\": [{},\n{" + members + "}]"));
}

TEST_CASE("a level needs only its version, and has the defaults") {
  const World world = take(load(R"({"relief": 1})"));
  CHECK(world.kind == FileKind::Level);
  CHECK(world.camera.mode == ProjectionMode::Iso);
  CHECK(world.camera.iso == IsoSteps::dimetric());
  CHECK(world.camera.center == glm::dvec3(0));
  CHECK(world.camera.pixelsPerUnit == 32);
  CHECK(world.scene.settings().background == kBlack);
  CHECK(world.scene.settings().blending == Blending::Linear);
  CHECK(take(world.view()).size == glm::ivec2(1280, 720));
}

TEST_CASE("the sample of format version 1 opens whole, with no warning and the same digest") {
  const Warnings warnings;
  const World world = take(loadWorld(inRepository("tests/samples/levels/version-1.json")));
  CHECK(warnings.text == "");
  CHECK(world.digest == "c1d4af9cb3f3f794c6ed5f0c58097887");
  CHECK(world.camera.eyeOffset == glm::dvec3(9, -8, 7.5));
  CHECK(world.camera.fovDegrees == 30);
  CHECK(world.camera.farDistance == 90.0f);
  CHECK(world.scene.settings().background == Color{0x20, 0x30, 0x40});
  REQUIRE(world.solids.size() == 10);
  for (const sim::Aabb box : {sim::Aabb{{2, -1, 0}, {3, 0, 2}}, {{0.75f, -5.25f, 0}, {1.25f, -4.75f, 1}}})
    CHECK(std::ranges::count(world.solids, sim::obbOf(box), &sim::Collider::box) == 1);
  const SpriteRecord& sign = world.scene.data().sprites.kept().front();
  CHECK(sign.position == glm::vec3(4.5f, -1, 0));
  CHECK(sign.layer == 1);
  CHECK(sign.drawOrder == 3);
  CHECK(sign.forward == 0.1f);
  CHECK(sign.filtered());
}

TEST_CASE("the digest follows content, and not spelling, order or defaults written out") {
  const auto digest = [](const std::string& members) { return take(level(members)).digest; };
  const std::string plain = digest(R"("sprites": [{"position": [1, 2, 0], "color": "#ff8000"}])");
  CHECK(digest(R"("view": {"mode": "iso"}, "maps": [], "background": "#000000",
                  "sprites": [{"drawOrder": 0, "color": "#FF8000ff", "position": [1.0, 2e0, -0.0]}])") ==
        plain);
  CHECK(digest(R"("sprites": [{"position": [1, 2, 0], "color": "#ff8001"}])") != plain);
  CHECK(digest(R"("sprites": [{"position": [1, 2, 0], "color": "#ff8000", "drawOrder": 1}])") != plain);
}

TEST_CASE("a level reads the same as editors save it") {
  const std::string clean = "{\"relief\": 1,\n\"id\": \"a//b\", \"sprites\": [{\"size\": [1, 2]}]}";
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char letter : clean) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  const std::string noted =
      "// a note\r\n{\"relief\": 1,\r\n\"id\": \"a//b\", \"sprites\": [{\"size\": [1, 2,], /* , */},],}";
  for (const std::string& text : {"\xef\xbb\xbf" + clean, little, big, noted})
    CHECK(take(load(text)).digest == take(load(clean)).digest);
  CHECK(level(R"("sprites": [{"image": "art\\é SHEET.PNG"}])"));
}

TEST_CASE("an unknown key is a warning with its place and the nearest known key") {
  const Warnings warnings;
  take(level("\"backgrund\": \"#102030\",\n\"sprites\": [{\"colour\": \"#102030\"}]"));
  CHECK(
      warnings.text ==
      Containing{
          R"(level.json: line 2, backgrund: unknown key "backgrund"; the nearest known one is "background")"});
  CHECK(warnings.text ==
        Containing{R"(line 3, sprites[0].colour: unknown key "colour"; the nearest known one is "color")"});
}

TEST_CASE("an eye without the free mode is a warning") {
  const Warnings warnings;
  take(level(R"("view": {"eye": [1, 2, 3]})"));
  CHECK(warnings.text ==
        Containing{R"(line 2, view: "eye", "fov", "near" and "far" count only with "mode": "free")"});
}

TEST_CASE("a wrong value is refused with its file, line, path and cause") {
  CHECK(faultOfSprite(R"("drawOrder": 128)") ==
        Containing{"level.json: line 3, sprites[1].drawOrder: 128 is outside the range -128 to 127"});
  CHECK(faultOfSprite(R"("drawOrder": 0.5)") == Containing{"expected a whole number"});
  CHECK(faultOfSprite(R"("position": [1, 2])") ==
        Containing{"sprites[1].position: expected a list of 3 numbers, found [1,2]"});
  CHECK(faultOfSprite(R"("position": [1, "2", 3])") == Containing{"expected a number"});
  CHECK(faultOfSprite(R"("position": [1e999, 0, 0])") == Containing{"level.json: line 3"});
  CHECK(faultOfSprite(R"("position": [NaN, 0, 0])") == Containing{"line 3, column 15: not valid JSON"});
  CHECK(faultOfSprite(R"("size": [-1, 1])") == Containing{"sprites[1].size: -1 is outside"});
  CHECK(faultOfSprite(R"("color": "red")") == Containing{"sprites[1].color: expected a colour"});
  CHECK(faultOfSprite(R"("shape": "cube")") == Containing{R"(expected one of "card", "flat", "box")"});
  CHECK(faultOfSprite(R"("layer": 1, "layer": 2)") == Containing{R"(the key "layer" is given twice)"});
  CHECK(faultOfSprite(R"("image": "Art/é sheet.png", "rect": [60, 0, 8, 8])") ==
        Containing{"sprites[1].rect: it must have a size and lie inside"});
  CHECK(errorOf(level(R"("view": {"mode": "free"})")) ==
        Containing{R"(line 2, view: a "free" view needs an "eye")"});
  CHECK(errorOf(level(R"("view": {"mode": "free", "eye": [0, 0, 0]})")) ==
        Containing{"view: the eye is at the centre"});
  CHECK(errorOf(level(R"("sprites": {})")) == Containing{"sprites: expected a list"});
  CHECK(errorOf(level(R"("maps": [{}])")) == Containing{R"(maps[0]: a map needs a "file")"});
}

TEST_CASE("a missing or wrong file is named with the place that names it") {
  CHECK(faultOfSprite(R"("image": "gone.png")") == Containing{"level.json: line 3, sprites[1].image: "});
  CHECK(faultOfSprite(R"("image": "gone.png")") == Containing{"gone.png: cannot read the file"});
  CHECK(faultOfSprite(R"("image": "level.json")") ==
        Containing{"not a PNG, JPEG, WebP, BMP, TGA, GIF or PSD"});
  CHECK(errorOf(level(R"("maps": [{"file": "gone.tmx"}])")) == Containing{"line 2, maps[0].file: "});
  CHECK(errorOf(level(R"("maps": [{"file": "level.json"}])")) == Containing{"this is not a Tiled map"});
}

TEST_CASE("what is no level of this version is refused") {
  CHECK(errorOf(load("")) == Containing{"the file is empty"});
  CHECK(errorOf(load("hello")) == Containing{"line 1, column 1: not a level"});
  CHECK(errorOf(load("{}")) == Containing{R"(it needs "relief": 1)"});
  CHECK(errorOf(load(R"({"relief": 2})")) == Containing{"format version 2"});
  CHECK(errorOf(load(R"({"relief": 1} {})")) == Containing{"not valid JSON"});
  CHECK(errorOf(level("\"id\": " + std::string(100'000, '['))) == Containing{"nested more than 64 deep"});
}

TEST_CASE("a level cut short at any byte is refused with a place") {
  const std::string whole = take(readFile(inRepository("tests/samples/levels/version-1.json")));
  Folder folder;
  for (std::size_t size = 1; size <= whole.rfind('}'); ++size) {
    CAPTURE(size);
    REQUIRE(errorOf(loadWorld(folder.write("cut.json", whole.substr(0, size)))) ==
            Containing{"cut.json: line "});
  }
}

TEST_CASE("an image opens by its content, whatever its name") {
  Folder folder;
  const World world = take(loadWorld(folder.write("picture.json", Pixels({5, 3}, kWhite))));
  CHECK(world.kind == FileKind::Image);
  CHECK(take(world.view()).size == glm::ivec2(5, 3));
}

}  // namespace
}  // namespace relief::test
