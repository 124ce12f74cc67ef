// The JSON of Aseprite and TexturePacker, and sheets in levels.
#include <relief/core/file.hpp>
#include <relief/game/world.hpp>

#include "support/files.hpp"
#include "support/sheets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

std::filesystem::path sheetSample(const std::string& name) {
  return inRepository("tests/samples/sheets") / name;
}

TEST_CASE("a hash keeps the file's order, and with no image uses the PNG of its name") {
  const LoadedSheet sheet = take(sheetIn(sheetSample("hash.json")));
  CHECK(sheet.pictures == "RG/GG .../.BW B");
  CHECK(sheet.frame("run 10") == 1U);
  const render::Clip& run = *sheet.clip("run");
  CHECK((run.order == render::PlayOrder::PingPongReverse && run.repeats == 3));
  REQUIRE(run.steps.size() == 2);
  CHECK((run.steps[0].seconds == 0.25 && run.steps[1].seconds == 0.05));
  CHECK(run.steps[1].events == std::vector<std::string>{"step"});
  const render::Slice& panel = *sheet.slice("panel");
  CHECK(panel.at(0) == nullptr);
  CHECK(
      (panel.data == "wood" && panel.at(2)->pivot == glm::ivec2(1, 2) && panel.at(2)->center->origin.x == 1));
}

TEST_CASE("a pack's pages are read once each, with frames turned upright and untrimmed") {
  const LoadedSheet sheet = take(sheetIn(sheetSample("pack-0.json")));
  CHECK(sheet.pictures == ".RGR/.WB. W");
  REQUIRE(sheet.clip("spin")->steps.size() == 3);
  CHECK(sheet.clip("spin")->steps[0].frame == 1);
  CHECK(sheet.sprite(0).pivot == glm::vec2(0.25, 0.25));
  CHECK(sheet.sprite(0).scale == glm::vec2(0.5));
  CHECK(sheet.sprite(1, {.size = {{1, 1}}}).scale == glm::vec2(1));
  CHECK(take(sheetIn(sheetSample("textures.json"))).pictures == "WR GB");
}

TEST_CASE("a frame is cut to its polygon, may have fractions, and has the slice of its borders") {
  Folder folder;
  folder.write("a.png", pictureOfLetters("RRRB/RRBB/RBBB/GGGG"));
  const auto sheetWith = [&](const std::string& frame) {
    return take(sheetIn(folder.write("a.json", R"({"frames": {"a": {)" + frame + "}}}")));
  };
  const std::string corner = R"("verticesUV": [[0, 0], [3.2, 0], [0, 3.2]], "triangles": [[0, 1, 2]])";
  CHECK(sheetWith(R"("frame": {"x": 0, "y": 0, "w": 4, "h": 3}, )" + corner).pictures == "RRR./RR../R...");
  CHECK(sheetWith(R"("frame": {"x": 0, "y": 0, "w": 3, "h": 4}, "rotated": true, )" + corner).pictures ==
        ".../R../RR./RRR");
  CHECK(sheetWith(R"("frame": {"x": 2.5, "y": 2, "w": 1.5, "h": 1.5})").pictures == "BB/GG");
  const LoadedSheet panel = sheetWith(
      R"("frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "borders": {"left": 1, "top": 2, "right": 1, "bottom": 1})");
  CHECK(panel.slice("a")->at(0)->center == PixelRect{{1, 2}, {2, 1}});
}

TEST_CASE("tags find their frames after an export that left the empty ones out") {
  Folder folder;
  folder.write("a.png", pictureOfLetters("R"));
  const auto framesOfTag = [&](std::initializer_list<const char*> names, int from, int to) {
    std::string text = R"({"frames": {)";
    for (const char* name : names)
      text += '"' + std::string(name) + R"(": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},)";
    text += R"(}, "meta": {"frameTags": [{"name": "t", "from": )" + std::to_string(from) + R"(, "to": )" +
            std::to_string(to) + "}]}}";
    std::string frames;
    for (const render::Clip& clip : take(sheetIn(folder.write("a.json", text))).clips) {
      for (const render::Clip::Step& step : clip.steps) frames += std::to_string(step.frame);
    }
    return frames;
  };
  const Warnings warnings;
  CHECK(framesOfTag({"a 0.ase", "a 2.ase", "a 3.ase"}, 2, 2) == "1");
  CHECK(framesOfTag({"a 0.ase", "a 2.ase", "a 3.ase"}, 0, 4) == "012");
  CHECK(framesOfTag({"a 1.ase", "a 2.ase"}, 1, 1) == "0");
  CHECK(framesOfTag({"a_1", "a_2"}, 1, 1) == "1");
  CHECK(framesOfTag({"a_0", "a_2"}, 2, 2) == "1");
  CHECK(warnings.text == "");
  CHECK(framesOfTag({"a 0.ase", "a 2.ase"}, 1, 1) == "");
  CHECK(warnings.text == Containing{"none of its frames was exported"});
  CHECK(framesOfTag({"a_0", "a_2", "a_3"}, 2, 2) == "2");
  CHECK(warnings.text == Containing{"Ignore Empty"});
  CHECK(framesOfTag({"a_1", "a_2", "a_4"}, 2, 3) == "1");
  CHECK(warnings.text == Containing{"taken to count from 0"});
}

TEST_CASE("a sheet that is wrong is refused with its place, and a tag past its frames is a warning") {
  Folder folder;
  folder.write("a.png", pictureOfLetters("...../.RGB./....."));
  const auto sheetWith = [&](const std::string& frame, const std::string& rest = "") {
    return sheetIn(folder.write("a.json", R"({"frames": [{)" + frame + "}]" + rest + "}"));
  };
  const std::string whole = R"("frame": {"x": 0, "y": 0, "w": 5, "h": 3})";
  CHECK(errorOf(sheetWith(whole + R"(, "rotated": true)")) ==
        Containing{"a.json: line 1, frames[0].frame: 5x3 pixels at (0, 0) do not lie inside a.png"});
  CHECK(errorOf(sheetWith(R"("frame": {"x": 0})")) == Containing{R"("y" is missing)"});
  CHECK(errorOf(sheetWith(whole + R"(, "sourceSize": {"w": 60000, "h": 60000})")) ==
        Containing{"past the limit"});
  CHECK(errorOf(sheetWith(whole, R"(, "meta": {"image": "gone.png"})")) ==
        Containing{"gone.png: cannot read"});
  CHECK(errorOf(sheetWith(whole, R"(, "animations": {"x": ["y"]})")) ==
        Containing{R"(no frame is named "y")"});
  CHECK(take(sheetWith(whole, R"(, "meta": {"image": "C:\\art\\a.png"})")).frames.size() == 1);
  CHECK(take(sheetWith(whole + R"(, "spriteSourceSize": {"x": 0, "y": 0, "w": 3, "h": 1})")).pictures ==
        "RGB");
  const Warnings warnings;
  CHECK(take(sheetWith(whole, R"(, "meta": {"frameTags": [{"name": "run", "from": 0, "to": 1}]})"))
            .clips.empty());
  CHECK(warnings.text == Containing{R"(meta.frameTags[0]: the tag "run" is left out)"});
}

TEST_CASE("a level that names what a sheet lacks is told what it has") {
  const auto errorWith = [](const std::string& keys) {
    return errorOf(game::loadWorld(Folder().write("level.json", R"({"relief": 1, "sprites": [{"sheet": ")" +
                                                                    sheetSample("hash.json").string() +
                                                                    R"(", )" + keys + "}]}")));
  };
  CHECK(errorWith(R"("animation": "ran")") == Containing{R"(has no animation named "ran"; it has "run")"});
  CHECK(errorWith(R"("frame": 3)") == Containing{"has 3 frames"});
  CHECK(errorWith(R"("frame": "x")") == Containing{"sprites[0].frame: "});
  CHECK(errorWith(R"("image": "a.png")") == Containing{"not both"});
}

TEST_CASE("a frame that was cropped and kept its position is whole") {
  Folder folder;
  folder.write("a.png", pictureOfLetters("RGB"));
  CHECK(take(sheetIn(folder.write("a.json", R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 3, "h": 1},
    "spriteSourceSize": {"x": 2, "y": 0, "w": 3, "h": 1}, "sourceSize": {"w": 3, "h": 1}}]})")))
            .pictures == "RGB");
}

TEST_CASE("tags and events find their frames after an export that was split by tags") {
  Folder folder;
  folder.write("a.png", pictureOfLetters("R"));
  const auto clipsOf = [&](std::initializer_list<const char*> names, const std::string& tags) {
    std::string text = R"({"frames": {)";
    for (const char* name : names)
      text += "\"hero #" + std::string(name) + R"(.aseprite": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},)";
    text += R"(}, "meta": {"layers": [{"cels": [{"frame": 4, "data": "!"}]}], "frameTags": [)" + tags + "]}}";
    std::string clips;
    for (const render::Clip& clip : take(sheetIn(folder.write("a.json", text))).clips) {
      clips += " " + clip.name;
      for (const render::Clip::Step& step : clip.steps)
        clips += std::to_string(step.frame) + (step.events.empty() ? "" : step.events.front());
    }
    return clips;
  };
  const std::string apart = R"({"name": "idle", "from": 1, "to": 2}, {"name": "run", "from": 3, "to": 4})";
  const std::string nested = R"({"name": "all", "from": 0, "to": 2}, {"name": "end", "from": 1, "to": 1})";
  const Warnings warnings;
  CHECK(clipsOf({"idle 0", "idle 1", "run 0", "run 1"}, apart) == " idle01 run23!");
  // An export that is not split may name the innermost tags too.
  CHECK(clipsOf({"all 0", "end 1", "all 2"}, nested) == " all012 end1");
  CHECK(warnings.text == "");
  CHECK(clipsOf({"run 0", "run 1"}, apart) == " run01!");
  CHECK(warnings.text == Containing{R"("idle" is left out)"});
  CHECK(clipsOf({"all 0", "all 1", "all 2", "end"}, nested) == " all012 end3");
  CHECK(warnings.text == Containing{"tags overlap"});
}

}  // namespace
}  // namespace relief::test
