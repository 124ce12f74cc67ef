// What holds for every format: files as people save them, and long loads.
#include <clocale>
#include <relief/game/level_document.hpp>
#include <relief/game/loading.hpp>
#include <thread>

#include "support/maps.hpp"
#include "support/sheets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

TEST_CASE("a name is found in any case and with its accents stored either way, but not without them") {
  Folder folder;
  folder.write("Caf\u00e9 art/\u0414\u043e\u043c \u0141.PNG", pictureOfLetters("R"));
  const auto load = [&](const std::string& name) {
    return loadWorld(
        folder.write("level.json", R"({"relief": 1, "sprites": [{"image": ")" + name + R"("}]})"));
  };
  CHECK(load("CAF\u00c9 ART\\\\\u0434\u041e\u041c \u0142.png"));
  CHECK(load("cafe\u0301 art/\u0414\u043e\u043c \u0141.png"));
  CHECK(errorOf(load("cafe art/\u0414\u043e\u043c \u0141.png")) == Containing{"cannot read"});
  CHECK(errorOf(load("https://relief.invalid/a.png")) == Containing{"it is a URL, and nothing is fetched"});
}

TEST_CASE("a map in UTF-16 or Latin-1 is the same map, and its DOCTYPE is not followed") {
  Folder folder;
  const std::string secret = folder.write("secret.txt", "found").string();
  const auto text = [](const std::string& name) {
    return mapText(kOrthogonal, csvLayer(name, "1,2,3,\r\n1,2,3"));
  };
  const auto nameIn = [](const std::string& map) { return take(loadMap(map)).maps.at(0).layers.at(0).name; };
  std::string wide = "\xff\xfe";
  for (const char letter : text("for\xeat")) wide += {letter, 0};
  CHECK(nameIn(wide) == "for\u00eat");
  CHECK(nameIn(R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + text("s\x9cur for\xeat")) ==
        "s\u0153ur for\u00eat");
  CHECK(nameIn(R"(<!DOCTYPE map SYSTEM "http://relief.invalid/map.dtd" [<!ENTITY x SYSTEM ")" + secret +
               R"(">]>)" + text("&x;")) == "&x;");
}

TEST_CASE("a locale with a decimal comma changes nothing that is read or saved") {
  Folder folder;
  const auto map = folder.write(
      "map.tmx", mapText(kOrthogonal, R"(<objectgroup><object x="0.5" y="2.25"/></objectgroup>)"));
  const auto read = [&] {
    const char* text = R"({"relief": 1, "view": {"center": [0.5, 1234.25, 0]}})";
    return std::pair(take(LevelDocument::parse(text, "level.json")).text(),
                     take(loadWorld(map)).spawns.at(0).transform.position);
  };
  const auto usual = read();
  setenv("LOCPATH", RELIEF_LOCALE_DIR, 1);
  REQUIRE(std::setlocale(LC_NUMERIC, "de_DE.UTF-8") != nullptr);
  const auto other = read();
  std::setlocale(LC_NUMERIC, "C");
  CHECK(other == usual);
}

std::string manyLayers() {
  std::string layers;
  for (int i = 0; i < 200; ++i) layers += csvLayer("floor", "1,2,3,1,2,3");
  return mapText(kOrthogonal, layers + R"(<imagelayer><image source="gone.png"/></imagelayer>)");
}

TEST_CASE("a load tells how far it is, and stops when it is cancelled") {
  Folder folder;
  folder.write("map.tmx", manyLayers());
  const auto level = folder.write(
      "level.json",
      R"({"relief": 1, "maps": [{"file": "map.tmx"}, {"file": "map.tmx"}, {"file": "map.tmx"}]})");
  for (const bool cancels : {false, true}) {
    LoadProgress progress;
    std::vector<float> shares;
    // Each map warns when it has been read, which is half of its work.
    const LogRedirect watch([&](LogLevel, std::string_view) {
      shares.push_back(progress.share());
      if (cancels) progress.cancel();
    });
    const Result<World> world = progress.follow([&] { return loadWorld(level); });
    REQUIRE(shares.size() == (cancels ? 1 : 3));
    for (std::size_t i = 0; i < shares.size(); ++i)
      CHECK(shares[i] == Near((static_cast<double>(i) + 0.5) / 3, 0.01));
    CHECK(world.has_value() != cancels);
    if (cancels) CHECK(world.error().code() == ErrorCode::Cancelled);
  }
}

TEST_CASE("a background load runs on another thread, and is cancelled when it is dropped") {
  Folder folder;
  const auto map = folder.write("map.tmx", manyLayers());
  std::thread::id worker;
  BackgroundLoad<World> load([&] {
    const Warnings quiet;
    worker = std::this_thread::get_id();
    return loadWorld(map);
  });
  CHECK(take(load.take()).maps.at(0).layers.size() == 200);
  CHECK(load.share() == 1);
  CHECK(worker != std::this_thread::get_id());

  ErrorCode outcome{};
  {
    const BackgroundLoad<void> endless([&] {
      const Warnings quiet;
      Result<World> world = loadWorld(map);
      while (world) world = loadWorld(map);
      outcome = world.error().code();
      return Result<void>();
    });
    CHECK(!endless.isDone(0.01));
  }
  CHECK(outcome == ErrorCode::Cancelled);
}

}  // namespace
}  // namespace relief::test
