#include "fuzz/targets.hpp"

#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/game/audio.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/preferences.hpp>
#include <relief/game/replay_file.hpp>
#include <relief/game/splat_file.hpp>
#include <relief/game/terrain.hpp>
#include <relief/game/world_stream.hpp>

#include "input/script_player.hpp"
#include "saves/save_envelope.hpp"
#include "sim/siege.hpp"

namespace relief::test {
namespace {

namespace fs = std::filesystem;

fs::path samplesIn(const std::string& folder) {
  return fs::path(RELIEF_SOURCE_DIR) / "tests/samples" / folder;
}

void expectThat(bool holds, const std::string& what) {
  if (!holds) throw std::logic_error(what);
}

Result<void> openAs(const fs::path& file, game::MapOrder order) {
  return game::loadWorld(file, order).map([](game::World&& world) {
    world.advance(0.15);
    world.scrollTo({3, -2, 0});
    static_cast<void>(world.view());
  });
}

Result<void> openWorld(const fs::path& file) { return openAs(file, game::MapOrder::Painted); }

Result<void> openMap(const fs::path& file) {
  return openWorld(file).and_then([&] { return openAs(file, game::MapOrder::Placed); });
}

Result<void> openTerrains(const fs::path& file) {
  return game::loadWorld(file, game::MapOrder::Placed).map([](game::World&& world) {
    sim::Simulation simulation;
    for (int i = 0; i < 6 && !world.maps.empty(); ++i) {
      static_cast<void>(
          game::paintTerrain(world, {0, 0, {i % 3, i % 2}, "Land", i < 4 ? "Rock" : ""}, &simulation));
      static_cast<void>(game::paintTerrain(world, {0, 1, {i % 3, i % 2}, "Fence", "Rail"}, &simulation));
    }
  });
}

// A level's own file is reached through its project.
Result<void> openLdtkLevel(const fs::path& file) {
  fs::copy_file(file, file.parent_path() / "Well.ldtkl", fs::copy_options::overwrite_existing);
  return game::loadWorld(file.parent_path() / "../cave.ldtk", game::MapOrder::Placed, {}, "Well")
      .map([](game::World&& world) { static_cast<void>(world.view()); });
}

// For a sheet that names no image.
Result<void> openSheet(const fs::path& file) {
  fs::copy_file(file.parent_path() / "hash.png", fs::path(file).replace_extension(".png"),
                fs::copy_options::skip_existing);
  return openWorld(file);
}

Result<void> openLevel(const fs::path& file) {
  return game::LevelDocument::read(file).and_then([&](const game::LevelDocument& level) {
    const auto saved = game::LevelDocument::parse(level.text(), file);
    expectThat(saved && saved->digest() == level.digest(), "saving changed the level");
    game::LevelDocument moved = level;
    if (moved.move({"brushes", 0}, {0, 0, 0}))
      expectThat(moved.text() == level.text(), "an edit lost something");
    return game::loadWorld(level).map([](const game::World&) {});
  });
}

Result<void> openPatch(const fs::path& file) {
  static const auto kLevel = game::LevelDocument::read(samplesIn("levels/version-1-entities.json"));
  return game::applyPatch(kLevel.value(), readFile(file).value(), file).map([](const game::LevelDocument&) {
  });
}

Result<void> openReplay(const fs::path& file) {
  return game::readReplay(file).map([](const sim::Recording&) {});
}

Result<void> openInput(const fs::path& file) {
  return game::parseInputScript(readFile(file).value(), file).map([&](const game::InputScript& script) {
    expectThat(game::parseInputScript(game::inputScriptText(script), file) == script,
               "saving changed the script");
    game::ScriptPlayer().play(script.events, {1.5f, glm::ivec2(640, 360)});
  });
}

Result<void> openSplats(const fs::path& file) {
  return game::readSplats(file).map([](const render::SplatSet&) {});
}

Result<void> openSound(const fs::path& file) {
  game::Audio streaming(game::AudioOutput::Memory);
  if (streaming.stream(file, {.loops = true})) static_cast<void>(streaming.mix(4096));
  return game::Audio(game::AudioOutput::None).load(file).map([](game::SoundId) {});
}

// A checksum would stop nearly every changed input, so those of versions 1 to 3 are given unpacked.
Result<void> openSpz(const fs::path& file) {
  const std::string bytes = readFile(file).value_or("");
  if (bytes.size() > 4 && bytes.substr(0, 4) == "NGSP" && bytes[4] < 4) {
    gzFile packed = gzopen(file.string().c_str(), "wb1");
    gzwrite(packed, bytes.data(), static_cast<unsigned>(bytes.size()));
    gzclose(packed);
  }
  return openWorld(file);
}

// Hardly any changed save has the right checksum, so its values are also tried under one that is made for
// them.
Result<void> openSave(const fs::path& file) {
  constexpr std::size_t kHeader = 24;
  constexpr std::size_t kChecksum = 8;
  const std::string bytes = readFile(file).value();
  const bool isStreamed = bytes.find("relief.map") != std::string::npos;
  const sim::SaveFormat format = isStreamed ? game::WorldStream::saveFormat() : Siege::format();
  Result<sim::Simulation> loaded = format.read(bytes, file);
  if (!loaded && bytes.size() > kHeader + kChecksum)
    loaded = format.read(sim::sealSave(bytes.substr(kHeader, bytes.size() - kHeader - kChecksum)), file);
  if (!loaded) return fail(loaded.error());
  expectThat(format.read(format.write(*loaded).value()).value().hash() == loaded->hash(),
             "the hash has changed");
  sim::Snapshot snapshot;
  loaded->capture(snapshot);
  loaded->colliders.updateTriggers();
  loaded->entities.create();
  return {};
}

Result<void> openPreferences(const fs::path& file) {
  game::Preferences preferences;
  return preferences.read(file).map([&] {
    expectThat(preferences.write(file) && preferences.read(file), "what was written cannot be read");
  });
}

// The text is also set, wrapped narrowly, as a player's name would be.
Result<void> openMarkup(const fs::path& file) {
  static render::Scene scene;
  static const render::FontId kFont =
      scene.addFont(fs::path(RELIEF_SOURCE_DIR) / "assets/ui/pixel.ttf").value();
  const std::string text = readFile(file).value();
  const render::TextLayout layout = scene.overlay().layOut(text, {.font = kFont, .width = 40});
  expectThat(layout.characters.back().offset == text.size(), "the last caret is not at the end");
  const render::Markup markup{{{"gold", {.color = kWhite}}, {"coin", {.image = render::ImageId::White}}}};
  const auto runs = markup.parse(text, {std::string_view(text).substr(0, 40)});
  if (!runs) return fail(runs.error().code(), file, "", runs.error().message());
  scene.overlay().richText(*runs, {0, 0}, {.font = kFont, .width = 40});
  scene.clearSubmitted();
  return {};
}

template <class Wanted>
std::vector<fs::path> filesIn(const fs::path& folder, const Wanted& wanted) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (wanted(entry.path().filename().string())) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::span<const FuzzTarget> fuzzTargets() {
  static const std::vector<FuzzTarget> kTargets{
      {"level", "levels", {".json"}, openLevel},
      {"patch", "patches", {".json"}, openPatch},
      {"replay", "replays", {".json"}, openReplay},
      {"save", "saves", {".save"}, openSave},
      {"preferences", "preferences", {".json"}, openPreferences},
      {"markup", "markup", {".txt"}, openMarkup},
      {"input", "inputs", {".txt"}, openInput},
      {"tiled-xml", "tiled", {".tmx"}, openMap},
      {"tiled-json", "tiled", {".tmj"}, openMap},
      {"tiled-world", "worlds", {".world"}, openMap},
      {"terrains", "terrains", {".tmx", ".tmj"}, openTerrains},
      {"ldtk", "ldtk", {".ldtk"}, openMap},
      {"ldtk-level", "ldtk/cave", {".ldtkl"}, openLdtkLevel},
      {"sheet", "sheets", {".json"}, openSheet},
      {"aseprite", "sheets", {".aseprite"}, openWorld},
      {"gltf", "models", {".gltf", ".glb"}, openWorld},
      {"ply", "splats", {".ply"}, openWorld},
      {"spz", "splats", {".spz", ".ngsp"}, openSpz},
      {"splat", "splats", {".splat"}, openWorld},
      {"sog", "splats", {".json", ".sog"}, openWorld},
      {"image", "images", {".tga", ".bmp", ".gif", ".psd"}, openWorld},
      {"gltf-splats", "models", {"splats.glb"}, openSplats},
      {"sound", "sounds", {".wav", ".ogg", ".opus", ".flac"}, openSound}};
  return kTargets;
}

std::vector<fs::path> FuzzTarget::seeds() const {
  return filesIn(samplesIn(folder), [&](const std::string& file) {
    return std::ranges::any_of(endings, [&](const std::string& ending) { return file.ends_with(ending); });
  });
}

std::vector<fs::path> FuzzTarget::findings() const {
  return filesIn(samplesIn("found"), [&](const std::string& file) { return file.starts_with(name + "."); });
}

FuzzBench::FuzzBench(const FuzzTarget& target)
    : target_(target),
      folder_(fs::temp_directory_path() / ("relief-fuzz-" + std::to_string(std::random_device{}()))) {
  fs::copy(samplesIn(""), folder_, fs::copy_options::recursive);
}

FuzzBench::~FuzzBench() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

bool FuzzBench::feed(std::string_view bytes) {
  const fs::path file = folder_ / target_.folder / ("input" + target_.endings.front());
  std::ofstream(file, std::ios::binary) << bytes;
  const LogRedirect quiet([](LogLevel, std::string_view) {});
  const Result<void> opened = target_.open(file);
  if (!opened)
    expectThat(!opened.error().file().empty() && !opened.error().cause().empty(), opened.error().message());
  return opened.has_value();
}

}  // namespace relief::test
