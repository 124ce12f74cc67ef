// What an edit of a level keeps, and what it costs.
#include <fmt/format.h>

#include <relief/core/file.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/world.hpp>

#include "../../../engine/game/src/inspector/level_editor.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using game::LevelDocument;

LevelDocument parsed(const std::string& text) { return take(LevelDocument::parse(text, "level.json")); }

const std::string kCommented = R"(// The keep.
{
  "relief": 1, // the version
  "brushes": [
    // The floor.
    {"id": "floor", "max": [8, 8, 0], "min": [0, 0, -1]},
    {
      "id": "wall",
      /* As the
         artist wants it. */
      "color": "#ff0000",
      "max": [1, 8, 2], // high "enough"
      "min": [0, 0, 0]
    }, // west
    {"id": "a//b", "max": [3, 3, 1], "min": [2, 2, 0]} /* a crate */
    // More to come.
  ],
  "sun": {
    // Noon.
  }
}
// The end.
)";

TEST_CASE("comments are saved where they stood, and the digest ignores them") {
  const LevelDocument level = parsed(kCommented);
  CHECK(level.text() == kCommented);
  CHECK(level.digest() == parsed(R"({"relief": 1, "sun": {}, "brushes": [
    {"id": "floor", "max": [8, 8, 0], "min": [0, 0, -1]},
    {"id": "wall", "color": "#ff0000", "max": [1, 8, 2], "min": [0, 0, 0]},
    {"id": "a//b", "max": [3, 3, 1], "min": [2, 2, 0]}]})")
                              .digest());
}

TEST_CASE("comments stay with their entries through edits and patches, and outlast them") {
  const LevelDocument level = parsed(kCommented);
  LevelDocument edited = level;
  take(edited.duplicate("floor", {0, 0, -1}));
  take(edited.move({"brushes", 3}, {1, 0, 0}));
  take(edited.set("/brushes/2/id", R"("west")"));
  take(edited.set("/sun/intensity", "2"));
  for (const LevelDocument& result : {edited, take(applyPatch(level, makePatch(level, edited), "patch"))}) {
    CHECK(result.text() == Containing{"// The floor.\n    {\"id\": \"floor\", "});
    CHECK(result.text() == Containing{R"("min": [3, 2, 0]} /* a crate */)"});
    CHECK(result.text() == Containing{"}, // west"});
    CHECK(result.text() == Containing{"\"intensity\": 2\n    // Noon."});
  }
  edited.breach({glm::dvec3(-9), glm::dvec3(9)});
  for (const LevelDocument& result : {edited, take(applyPatch(level, makePatch(level, edited), "patch"))}) {
    for (const char* comment : {"The floor.", "artist", "enough", "// west", "a crate", "More to come."})
      CHECK(result.text() == Containing{comment});
    CHECK(parsed(result.text()).digest() == edited.digest());
  }
}

TEST_CASE("a comment between any two tokens is kept once, and changes nothing else") {
  const std::string plain =
      R"({ "relief" : 1 , "a/~" : [ 1 , { } , [ ] , null , ] , "lights" : [ ] , "view" : { )"
      R"("mode" : "iso" } , "sprites" : [ { "position" : [ 0 , 0 , 0 ] } , { "layer" : 2 } ] } )";
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    std::string text;
    int count = 0;
    for (const char letter : ' ' + plain) {
      text += letter == ' ' && random.oneIn(3) ? '\n' : letter;
      while (letter == ' ' && random.oneIn(4))
        text += random.oneIn(2) ? fmt::format("// <{}>\r\n", count++) : fmt::format("/* <{}> */", count++);
    }
    CAPTURE(text);
    const std::string saved = parsed(text).text();
    CHECK(std::ranges::count(saved, '<') == count);
    CHECK(parsed(saved).digest() == parsed(plain).digest());
    CHECK(std::ranges::count(parsed(saved).text(), '<') == count);
  }
}

TEST_CASE("the editor's save keeps a comment that was added to the file meanwhile") {
  Folder folder;
  const std::filesystem::path file = folder.write("level.json", kCommented);
  game::LevelEditor editor(take(LevelDocument::read(file)));
  editor.select(game::LevelEntry{"brushes", 0});
  editor.move({0, 0, 1});
  folder.write("level.json", "// New.\n" + kCommented);
  editor.save();
  CHECK(take(readFile(file)) == "// New.\n" + editor.level().text());
}

std::string rowOfBrushes(int count) {
  std::string text = R"({"relief": 1, "brushes": [)";
  for (int i = 0; i < count; ++i)
    text += fmt::format(R"({{"min": [{}, 0, 0], "max": [{}, 1, 1]}},)", i, i + 1);
  return text + "]}";
}

TEST_CASE("an edit of one entry, and its undo step, take little memory in a long list") {
  const LevelDocument level = parsed(rowOfBrushes(5000));
  LevelDocument edited = level;
  const std::size_t before = allocatedBytes();
  take(edited.move({"brushes", 4000}, {0, 2, 0}));
  CHECK(allocatedBytes() - before < 50'000);
  CHECK(edited.get("/brushes/4000/min/1") == "2.0");
  CHECK(level.get("/brushes/4000/min/1") == "0.0");
  CHECK(errorOf(edited.set("/brushes/4000/min/1", "9")) == Containing{"level.json: brushes[4000].min: "});
}

TEST_CASE("after any edits, a document has the digest of its text, and the pieces of its world") {
  Random random(8);
  LevelDocument level = parsed(rowOfBrushes(600));
  for (int edit = 0; edit < 300; ++edit) {
    const game::LevelEntry entry{"brushes", static_cast<std::size_t>(random.below(400))};
    const glm::dvec3 at = random.inside({0, 0, 0}, {600, 1, 1});
    if (random.oneIn(3)) take(level.duplicate(entry, {0, 0.1, 0}));
    if (random.oneIn(3)) take(level.move(entry, {0.3, 0, -0.0}));
    if (random.oneIn(3)) level.breach({at - 0.7, at + 0.7});
  }
  CHECK(level.digest() == take(game::loadWorld(level)).digest);

  level = parsed(R"({"relief": 1, "brushes": [{"min": [0, 0, 0], "max": [64, 64, 1]}]})");
  game::World world = take(game::loadWorld(level));
  for (int hole = 0; hole < 200; ++hole) {
    const glm::dvec3 at = glm::floor(random.inside({0, 0, 0}, {512, 512, 0})) / 8.0f;
    CHECK(level.breach({at, at + 1.0}) == world.breach({at, at + 1.0}));
  }
  const auto cornersOf = [](const game::World& own) {
    std::vector<std::array<float, 4>> corners;
    corners.reserve(own.brushes.size());
    for (const game::WorldBrush& piece : own.brushes)
      corners.push_back({piece.brush.min.x, piece.brush.min.y, piece.brush.max.x, piece.brush.max.y});
    std::ranges::sort(corners);
    return corners;
  };
  CHECK(cornersOf(world) == cornersOf(take(game::loadWorld(level))));
  CHECK(world.scene.findBrushes(glm::dvec3(-1), glm::dvec3(65)).size() == world.brushes.size());
}

}  // namespace
}  // namespace relief::test
