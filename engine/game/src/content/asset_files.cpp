#include <deque>
#include <map>
#include <relief/core/file.hpp>
#include <relief/core/file_watch.hpp>
#include <relief/core/log.hpp>
#include <relief/game/art_file.hpp>
#include <relief/game/asset_files.hpp>
#include <relief/game/model_file.hpp>
#include <relief/game/sheet_file.hpp>
#include <relief/game/splat_file.hpp>

#include "content/io/source.hpp"

namespace relief::game {
namespace {

namespace fs = std::filesystem;

// The paths of one file lead to the same.
fs::path identityOfFile(const fs::path& file) {
  std::error_code code;
  const fs::path real = fs::weakly_canonical(fs::absolute(file, code), code);
  return code ? file : real;
}

// What has been loaded from one file in one way.
struct LoadedFile {
  fs::path file;
  render::Assets holder, parts;  // The second has a model's meshes, materials and textures.
  // It makes the asset, or gives it new content.
  std::function<Result<void>(LoadedFile&)> load;
  FileWatch watch;
  std::optional<std::uint32_t> id;
  std::unique_ptr<render::SpriteSheet> sheet;
  std::deque<std::vector<render::Clip>> oldClips;

  template <class Id>
  Result<void> keep(const Result<Id>& added) {
    return withName(added.map([this](Id given) { id = static_cast<std::uint32_t>(given); }));
  }
  [[nodiscard]] Result<void> withName(const Result<void>& outcome) const {
    if (outcome || !outcome.error().file().empty()) return outcome;
    return fail(outcome.error().code(), file, "", outcome.error().message());
  }
};

Result<void> loadImageOf(LoadedFile& loaded) {
  return readArtFile(loaded.file).and_then([&](const Pixels& pixels) {
    if (!loaded.id) return loaded.keep(loaded.holder.addImage(pixels));
    return loaded.withName(
        loaded.holder.replace(render::ImageId{*loaded.id}, pixels, {{0, 0}, pixels.size()}));
  });
}

Result<void> loadTextureOf(LoadedFile& loaded) {
  return readArtFile(loaded.file).and_then([&](Pixels&& pixels) {
    if (!loaded.id) return loaded.keep(loaded.holder.addTexture(std::move(pixels)));
    return loaded.withName(loaded.holder.replace(render::TextureId{*loaded.id}, std::move(pixels)));
  });
}

Result<void> loadSplatsOf(LoadedFile& loaded) {
  return readSplats(loaded.file).and_then([&](const render::SplatSet& set) {
    if (!loaded.id) return loaded.keep(loaded.holder.addSplatSet(set));
    return loaded.withName(loaded.holder.replace(render::SplatSetId{*loaded.id}, set));
  });
}

// A reader adds to a scene of its own here, so what it has added before a fault goes with that.
Result<void> loadModelOf(LoadedFile& loaded, ModelMaterials materials) {
  render::Scene scene({}, loaded.holder);
  return loadModel(loaded.file, scene, materials).map([&](render::ModelId read) {
    if (loaded.id) {
      loaded.holder.replace(render::ModelId{*loaded.id}, scene.model(read));
    } else {
      loaded.id = static_cast<std::uint32_t>(loaded.holder.addModel(scene.model(read)));
    }
    scene.assets().remove(read);
    loaded.parts = loaded.holder.share();
    loaded.parts.take(scene.assets());
  });
}

Result<void> loadEffectOf(LoadedFile& loaded, render::Effect effect) {
  return guardedLoad(loaded.file, [&] {
    return readFile(loaded.file).map([&](std::string&& bytes) {
      effect.name = loaded.file.string();
      effect.code = Source(loaded.file, std::move(bytes)).text();
      if (loaded.id) {
        loaded.holder.replace(static_cast<render::EffectId>(*loaded.id), std::move(effect));
      } else {
        loaded.id = static_cast<std::uint32_t>(loaded.holder.addEffect(std::move(effect)));
      }
    });
  });
}

// Players point at clips and count frames and steps, so old clips stay where they are and no list shrinks.
Result<void> loadSheetOf(LoadedFile& loaded) {
  render::Scene scene({}, loaded.holder);
  return loadSheet(loaded.file, scene).map([&](render::SpriteSheet&& read) {
    loaded.holder.take(scene.assets());
    if (!loaded.sheet) loaded.sheet = std::make_unique<render::SpriteSheet>();
    render::SpriteSheet& sheet = *loaded.sheet;
    read.frames.resize(std::max(read.frames.size(), sheet.frames.size()),
                       render::SheetFrame(read.frames.back()));
    read.all.steps.resize(std::max(read.all.steps.size(), sheet.all.steps.size()),
                          render::Clip::Step(read.all.steps.back()));
    loaded.oldClips.push_back(std::move(sheet.clips));
    sheet = std::move(read);
  });
}

}  // namespace

struct AssetFiles::State {
  enum class Way : std::uint8_t { Image, Texture, Model, PbrModel, Effect, Splats, Font, Sheet };

  Result<LoadedFile*> find(const fs::path& file, Way way, std::function<Result<void>(LoadedFile&)> load) {
    const std::pair key(identityOfFile(file), way);
    if (const auto known = files.find(key); known != files.end()) return &known->second;
    LoadedFile made{file, store.share(), store.share(), std::move(load)};
    return made.watch.record([&] { return made.load(made); }).map([&] {
      return &files.emplace(key, std::move(made)).first->second;
    });
  }

  template <class Id>
  Result<Id> idOf(const fs::path& file, Way way, std::function<Result<void>(LoadedFile&)> load) {
    return find(file, way, std::move(load)).map([](const LoadedFile* loaded) {
      return static_cast<Id>(loaded->id.value_or(0));
    });
  }

  render::Assets store;
  std::map<std::pair<fs::path, Way>, LoadedFile> files;
};

AssetFiles::AssetFiles(const render::Assets& store) : state_(std::make_unique<State>(State{store.share()})) {}
AssetFiles::AssetFiles(AssetFiles&&) noexcept = default;
AssetFiles& AssetFiles::operator=(AssetFiles&&) noexcept = default;
AssetFiles::~AssetFiles() = default;

Result<render::ImageId> AssetFiles::image(const fs::path& file) {
  return state_->idOf<render::ImageId>(file, State::Way::Image, loadImageOf);
}
Result<render::TextureId> AssetFiles::texture(const fs::path& file) {
  return state_->idOf<render::TextureId>(file, State::Way::Texture, loadTextureOf);
}
Result<render::ModelId> AssetFiles::model(const fs::path& file) { return model(file, ModelMaterials::Matte); }
Result<render::ModelId> AssetFiles::model(const fs::path& file, ModelMaterials materials) {
  return state_->idOf<render::ModelId>(
      file, materials == ModelMaterials::Pbr ? State::Way::PbrModel : State::Way::Model,
      [materials](LoadedFile& loaded) { return loadModelOf(loaded, materials); });
}
Result<render::EffectId> AssetFiles::effect(const fs::path& file, render::Effect settings) {
  return state_->idOf<render::EffectId>(
      file, State::Way::Effect,
      [settings = std::move(settings)](LoadedFile& loaded) { return loadEffectOf(loaded, settings); });
}
Result<render::SplatSetId> AssetFiles::splats(const fs::path& file) {
  return state_->idOf<render::SplatSetId>(file, State::Way::Splats, loadSplatsOf);
}
Result<render::FontId> AssetFiles::font(const fs::path& file, std::optional<render::FontId> fallback) {
  return state_->idOf<render::FontId>(file, State::Way::Font, [fallback](LoadedFile& loaded) {
    return loaded.id ? loaded.holder.replace(render::FontId{*loaded.id}, loaded.file)
                     : loaded.keep(loaded.holder.addFont(loaded.file, fallback));
  });
}
Result<const render::SpriteSheet*> AssetFiles::sheet(const fs::path& file) {
  return state_->find(file, State::Way::Sheet, loadSheetOf)
      .map([](const LoadedFile* loaded) -> const render::SpriteSheet* { return loaded->sheet.get(); });
}

void AssetFiles::remove(const fs::path& file) {
  const fs::path identity = identityOfFile(file);
  auto& files = state_->files;
  files.erase(files.lower_bound({identity, State::Way::Image}),
              files.upper_bound({identity, State::Way::Sheet}));
}

std::vector<fs::path> AssetFiles::reloadChanged() {
  std::vector<fs::path> reloaded;
  for (auto& entry : state_->files) {
    LoadedFile& loaded = entry.second;
    if (!loaded.watch.changed()) continue;
    if (const Result<void> outcome = loaded.watch.record([&] { return loaded.load(loaded); }); outcome) {
      reloaded.push_back(loaded.file);
    } else {
      log(LogLevel::Error, outcome.error().message());
    }
  }
  return reloaded;
}

}  // namespace relief::game
