#include "../../engine/game/src/inspector/level_editor.hpp"

#include <relief/core/file.hpp>
#include <relief/game/world.hpp>

#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

struct Edited {
  Folder folder;
  std::filesystem::path file =
      folder.write("level.json", R"({"relief": 1, "sprites": [{"position": [1, 2, 3]}],
    "brushes": [{"id": "wall", "min": [0, 0, 0], "max": [4, 1, 2]}]})");
  LevelEditor editor{take(LevelDocument::read(file))};

  [[nodiscard]] World shown() { return take(loadWorld(editor.takeChange().value())); }
};

TEST_CASE_METHOD(Edited, "each edit shows once, and is undone and done again with its selection") {
  const std::string first = editor.level().digest();
  editor.select(LevelEntry{"brushes", 0});
  editor.move({0, 0, 1});
  CHECK(shown().brushes.at(0).brush.max == glm::vec3(4, 1, 3));
  CHECK(!editor.takeChange());
  editor.duplicate({0, 5, 0});
  editor.setDrawOrder(3);
  const World two = shown();
  CHECK(two.brushes.at(1).brush.min == glm::vec3(0, 5, 1));
  CHECK(two.brushes.at(1).brush.finish.drawOrder == 3);
  CHECK(two.brushes.at(0).brush.finish.drawOrder == 0);
  editor.breach({{1, -1, 0}, {2, 2, 9}});
  CHECK(shown().brushes.size() == 3);

  editor.undo();
  CHECK(editor.selected() == LevelEntry{"brushes", 1});
  for (int i = 0; i < 9; ++i) editor.undo();
  CHECK(editor.level().digest() == first);
  editor.redo();
  editor.select(LevelEntry{"sprites", 0});
  editor.move({1, 0, 0});
  CHECK(editor.level().get("/sprites/0/position") == "[2.0,2.0,3.0]");
  CHECK(!editor.canRedo());
}

TEST_CASE_METHOD(Edited, "an edit that fails says why and changes nothing") {
  editor.select(LevelEntry{"brushes", 0});
  editor.setDrawOrder(128);
  CHECK(editor.note() == Containing{"127"});
  editor.breach({{9, 9, 9}, {10, 10, 10}});
  CHECK(editor.note() == Containing{"no breachable brush"});
  CHECK((!editor.canUndo() && !editor.takeChange() && editor.isSaved()));
}

TEST_CASE_METHOD(Edited, "a save reaches the file, and another program's save can be undone") {
  editor.select(LevelEntry{"brushes", 0});
  editor.move({1, 0, 0});
  CHECK(!editor.isSaved());
  editor.save();
  const std::string saved = take(LevelDocument::read(file)).digest();
  CHECK((editor.isSaved() && saved == editor.level().digest()));
  editor.move({1, 0, 0});
  const std::string unsaved = editor.level().digest();
  editor.follow(take(LevelDocument::read(file)));
  CHECK(editor.takeChange().value().digest() == unsaved);

  folder.write("level.json", "{ half of an edit");
  editor.save();
  CHECK(editor.note() == Containing{"another program"});
  CHECK(std::filesystem::file_size(file) == 17);
  editor.follow(take(LevelDocument::read(folder.write("level.json", R"({"relief": 1})"))));
  CHECK(editor.level().get("/brushes") == "null");
  editor.undo();
  CHECK(editor.level().digest() == unsaved);
}

TEST_CASE_METHOD(Edited, "an edit that the game hands back is still to be saved") {
  editor.select(LevelEntry{"brushes", 0});
  editor.move({1, 0, 0});
  editor.follow(editor.takeChange().value());
  CHECK(!editor.isSaved());
  editor.save();
  CHECK(take(LevelDocument::read(file)).digest() == editor.level().digest());
}

TEST_CASE_METHOD(Edited,
                 "a save leaves a comment with its entry, and keeps a setting that the digest leaves out") {
  const std::string sprites =
      "\"sprites\": [{\"position\": [1, 0, 0]},\n// the well\n{\"position\": [5, 0, 0]}]}";
  editor = LevelEditor(take(LevelDocument::read(folder.write("level.json", "{\"relief\": 1, " + sprites))));
  editor.select(LevelEntry{"sprites", 0});
  editor.duplicate({0, 1, 0});
  editor.select(LevelEntry{"sprites", 2});
  editor.move({1, 0, 0});
  editor.save();
  CHECK(take(readFile(file)) == editor.level().text());

  LevelDocument other = take(LevelDocument::read(file));
  take(other.set("/shadows/lights", "8"));
  take(other.save(file));
  editor.move({1, 0, 0});
  editor.save();
  const LevelDocument stored = take(LevelDocument::read(file));
  CHECK(stored.get("/shadows/lights") == "8.0");
  CHECK(stored.get("/sprites/2/position/0") == "7.0");
  CHECK(editor.note().empty());
}

}  // namespace
}  // namespace relief::test
