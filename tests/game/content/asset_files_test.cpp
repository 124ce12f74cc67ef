// Files that are loaded once, and again when they are saved.
#include <relief/core/file.hpp>
#include <relief/game/asset_files.hpp>
#include <relief/game/audio.hpp>
#include <relief/game/loading.hpp>
#include <relief/game/world.hpp>

#include "support/files.hpp"
#include "support/sheets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

// Each save has a later time than the last, however coarse the file system's clock is.
struct SavedFiles {
  template <class Content>
  std::filesystem::path save(const std::string& name, const Content& content) {
    std::filesystem::path file = folder.write(name, content);
    std::filesystem::last_write_time(file, time += std::chrono::seconds(2));
    return file;
  }
  std::filesystem::path saveSample(const std::string& name, const std::string& sample) {
    return save(name, take(readFile(inRepository("tests/samples/" + sample))));
  }

  Folder folder;
  std::filesystem::file_time_type time = std::filesystem::file_time_type::clock::now();
  render::Scene scene;
  AssetFiles files{scene.assets()};
};

TEST_CASE_METHOD(SavedFiles,
                 "a file of each kind is loaded once, by any path, and is freed when it is removed") {
  const std::size_t empty = scene.assets().memory().total();
  const std::array paths{save("a.png", pictureOfLetters("RG")), saveSample("a.glb", "models/skinned.glb"),
                         saveSample("a.aseprite", "sheets/layers.aseprite"),
                         saveSample("s.glb", "models/splats.glb"), inRepository("assets/ui/pixel.ttf")};
  const auto loadAll = [&](const char* detour) {
    const auto path = [&](int i) { return paths.at(i).parent_path() / detour / paths.at(i).filename(); };
    return std::tuple(take(files.image(path(0))), take(files.texture(path(0))), take(files.model(path(1))),
                      take(files.sheet(path(2))), take(files.splats(path(3))), take(files.font(path(4))));
  };
  const auto first = loadAll("");
  CHECK(loadAll(".") == first);
  CHECK(files.reloadChanged().empty());
  for (const std::filesystem::path& path : paths) files.remove(path);
  CHECK(scene.assets().memory().total() == empty);
  CHECK(errorOf(files.image(folder.path() / "none.png")) == Containing{"none.png"});
}

TEST_CASE_METHOD(SavedFiles, "a saved texture, font or set of splats keeps its id and has the new content") {
  const render::TextureId texture = take(files.texture(save("a.png", pictureOfLetters("RG"))));
  static_cast<void>(take(files.font(saveSample("a.ttf", "../../assets/ui/pixel.ttf"))));
  static_cast<void>(take(files.splats(save("a.splat", std::string(32, '\x3f')))));
  const render::AssetMemory before = scene.assets().memory();
  save("a.png", pictureOfLetters("B/W/R"));
  save("a.ttf", take(readFile(folder.path() / "a.ttf")) + std::string(4000, '\0'));
  save("a.splat", std::string(96, '\x3f'));
  CHECK(files.reloadChanged().size() == 3);
  CHECK(scene.assets().textureSize(texture) == glm::ivec2(1, 3));
  CHECK(scene.assets().memory().fonts == before.fonts + 4000);
  CHECK(scene.assets().memory().splats == 3 * before.splats);
}

TEST_CASE_METHOD(SavedFiles, "a saved image keeps its id, and a broken save changes nothing") {
  const std::filesystem::path file = save("a.png", pictureOfLetters("RG"));
  const render::ImageId image = take(files.image(file));
  const Warnings errors;
  save("a.png", std::string("half a file"));
  CHECK(files.reloadChanged().empty());
  CHECK(files.reloadChanged().empty());
  CHECK(std::ranges::count(errors.text, '\n') == 1);
  CHECK(lettersOfImage(scene, image) == "RG");
  save("a.png", pictureOfLetters("B/W"));
  CHECK(files.reloadChanged() == std::vector{file});
  CHECK(lettersOfImage(scene, image) == "B/W");
}

TEST_CASE_METHOD(SavedFiles,
                 "a saved model keeps its id and frees its old parts, and a sheet keeps its old clips") {
  const render::ModelId model = take(files.model(saveSample("a.glb", "models/skinned.glb")));
  const render::SpriteSheet* sheet = take(files.sheet(saveSample("a.aseprite", "sheets/layers.aseprite")));
  const render::Clip& clip = sheet->clips.at(0);
  const render::ImageId frame = sheet->frames.at(0).image;
  saveSample("a.glb", "models/animated.glb");
  saveSample("a.aseprite", "sheets/tiles.aseprite");
  CHECK(files.reloadChanged().size() == 2);
  CHECK(scene.assets().contains(scene.model(model).meshes.at(0).at(0).mesh));
  render::Assets fresh;
  AssetFiles freshFiles(fresh);
  static_cast<void>(take(freshFiles.model(folder.path() / "a.glb")));
  CHECK(scene.assets().memory().meshes == fresh.memory().meshes);
  CHECK(scene.assets().memory().models == fresh.memory().models);
  CHECK((sheet->frames[0].image != frame && scene.assets().contains(frame)));
  for (const render::Clip::Step& step : clip.steps) CHECK(step.frame < sheet->frames.size());
}

TEST_CASE_METHOD(SavedFiles, "a live load runs again when a file that its level names is saved") {
  save("a.png", pictureOfLetters("R"));
  const auto level = save("level.json", std::string(R"({"relief": 1, "sprites": [{"image": "a.png"}]})"));
  LiveLoad<World> live([&] { return loadWorld(level); });
  const auto art = [&] {
    const World world = take(live.poll(60).value());
    return lettersOfImage(world.scene,
                          world.scene.sprite(std::get<render::SpriteId>(world.things.at(0).thing)).image);
  };
  CHECK(art() == "R");
  CHECK_FALSE(live.poll(60));
  save("a.png", std::string("half a file"));
  CHECK(errorOf(live.poll(60).value()) == Containing{"a.png"});
  save("a.png", pictureOfLetters("G"));
  CHECK(art() == "G");
}

TEST_CASE_METHOD(SavedFiles,
                 "a sound is loaded once, fades out when it is removed or saved, and is then freed") {
  Audio audio(AudioOutput::Memory);
  const std::filesystem::path file = saveSample("a.wav", "sounds/tone.wav");
  const SoundId sound = take(audio.load(file));
  const std::size_t bytes = audio.memory();
  CHECK(take(audio.load(folder.path() / "." / "a.wav")) == sound);
  audio.remove(sound);
  const auto playAWhile = [&] {
    const VoiceId voice = audio.play(sound, {.loops = true});
    static_cast<void>(audio.mix(500));
    return voice;
  };
  CHECK((audio.isPlaying(playAWhile()) && audio.memory() == bytes));

  saveSample("a.wav", "sounds/pair.flac");
  CHECK(audio.reloadChanged() == 1);
  const VoiceId voice = playAWhile();
  CHECK((audio.isPlaying(voice) && audio.memory() != bytes));
  audio.remove(sound);
  CHECK_FALSE(audio.isPlaying(voice));
  const std::vector<glm::vec2> fading = audio.mix(500);
  CHECK((fading[20] != glm::vec2(0) && fading.back() == glm::vec2(0)));
  CHECK(audio.memory() == 0);
  CHECK_FALSE(audio.play(sound));

  Audio other(AudioOutput::Memory);
  CHECK(misuseOf([&] { return audio.play(take(other.load(file))); }) == "UnknownSound");
}

}  // namespace
}  // namespace relief::test
