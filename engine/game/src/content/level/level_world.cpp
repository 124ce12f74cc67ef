#include <fmt/format.h>

#include <algorithm>
#include <relief/core/file.hpp>
#include <relief/game/splat_file.hpp>

#include "content/level/canonical.hpp"
#include "content/level/level_animated.hpp"
#include "content/level/level_effects.hpp"
#include "content/optional_readers.hpp"
#include "content/ramp_solids.hpp"
#include "content/worlds/whole_set.hpp"

namespace relief::game {
namespace {

// Counts the lists that take time to load.
std::size_t listsIn(const Level& level) {
  return std::ranges::count(std::array{level.maps.empty(), level.sprites.empty(), level.brushes.empty(),
                                       level.emitters.empty(), level.clouds.empty(), level.models.empty()},
                            false);
}

class LevelBuilder {
 public:
  LevelBuilder(const Level& level, const render::Assets& store, std::vector<StreamedSet>* streamed)
      : level_(level),
        streamed_(streamed),
        world_{
            .scene = render::Scene(level.settings, store), .camera = level.camera, .digest = level.digest} {}

  World build() {
    for (const auto& named : level_.effects) attempt([&] { effects_.add(named.first, named.second); });
    // Maps first: their objects are sprites too, and the level's own sprites win ties with them.
    addAll("maps", level_.maps, [this](const LevelMap& map) { addMap(map); });
    render::Camera unturned = level_.camera;
    unturned.yawDegrees = 0;
    const render::ArtViewId artView =
        take(world_.scene.addArtView(level_.artView.value_or(unturned)), "view");
    addAll("sprites", level_.sprites, [&](const LevelSprite& sprite) { addSprite(sprite, artView); });
    addAll("brushes", level_.brushes, [this](const LevelBrush& brush) { addBrush(brush); });
    addAll("emitters", level_.emitters, [this](const LevelEmitter& emitter) { addEmitter(emitter); });
    addAll("splats", level_.clouds, [this](const LevelCloud& cloud) { addCloud(cloud); });
    addAll("models", level_.models,
           [this](const LevelModel& model) { animated_.addModel(model, effects_.idOf(model.effect)); });
    addWater();
    addObstacles();
    render::Environment environment = level_.environment;
    for (const EffectUse& use : level_.postEffects)
      attempt([&] { environment.post.effects.push_back(effects_.idOf(use)); });
    if (level_.gradeTable) attempt([&] { environment.post.grade.table = gradeTable(); });
    refuseAll(std::move(faults_));
    world_.spawns.insert(world_.spawns.end(), level_.entities.begin(), level_.entities.end());
    for (const render::Light& light : level_.lights) world_.scene.addLight(light);
    if (!environment.sun) environment.sun = animated_.sun();
    world_.scene.setEnvironment(environment);
    world_.scrollTo(world_.camera.center);
    world_.camera.ySort = level_.ySort.value_or(std::ranges::any_of(
        level_.maps, [](const LevelMap& map) { return map.settings.plane == render::GridPlane::XY; }));
    world_.summary =
        fmt::format("a level with {}, {}, {} brush{}, {}, {}, {}, {}, {} and {}",
                    counted(level_.sprites.size(), "sprite"), counted(level_.maps.size(), "map"),
                    level_.brushes.size(), level_.brushes.size() == 1 ? "" : "es",
                    counted(level_.models.size(), "model"), counted(level_.emitters.size(), "emitter"),
                    counted(splats_, "splat"), counted(level_.lights.size(), "light"),
                    fmt::format("{} entit{}", world_.spawns.size(), world_.spawns.size() == 1 ? "y" : "ies"),
                    counted(world_.solids.size(), "solid"));
    return std::move(world_);
  }

 private:
  [[nodiscard]] Place placeOf(const std::string& path) const { return level_.document->placeOf(path); }

  template <class T>
  [[nodiscard]] T take(Result<T> result, const std::string& path) const {
    return takeAt(level_, std::move(result), path);
  }

  // Returns whether it went well.
  template <class Work>
  bool attempt(const Work& work) {
    try {
      work();
      return true;
    } catch (const Refusal& refusal) {
      if (refusal.error.code() == ErrorCode::Cancelled) throw Cancellation();
      faults_.push_back(refusal.error);
    } catch (const Misuse&) {
      if (faults_.empty()) throw;  // otherwise it is of a value that is listed already
    }
    return false;
  }

  template <class Entry, class Add>
  void addAll(const char* list, const std::vector<Entry>& entries, const Add& add) {
    if (entries.empty()) return;
    lists_.next();
    LoadSteps steps(entries.size());
    for (std::size_t index = 0; index < entries.size(); ++index) {
      steps.next();
      const std::size_t before = world_.things.size();
      attempt([&] { add(entries[index]); });
      if (!faults_.empty()) continue;
      for (WorldThing& thing : std::span(world_.things).subspan(before)) {
        thing.entry = {list, index};
        if (thing.id.empty()) thing.id = idOf(*level_.document, list, index);
      }
    }
  }

  // The maps of art that goes into the atlas must have its size.
  bool canOpen(const ImageNames& names, const std::string& path, bool mustFit) {
    const Pixels* color = nullptr;
    bool all =
        attempt([&] { color = names.color ? images_.sheetOf(names.color, path + ".image") : nullptr; });
    const auto openMap = [&](const std::optional<std::string>& name, const char* key, bool isDepth = false) {
      if (!name) return;
      all = attempt([&] {
              const Pixels& map = *images_.sheetOf(name, path + key, isDepth);
              if (mustFit && color != nullptr && map.size() != color->size())
                placeOf(path + key).refuse(otherSize(*name, map, *color));
            }) &&
            all;
    };
    openMap(names.normal, ".normalMap");
    openMap(names.emissive, ".emissiveMap");
    openMap(names.depth, ".depthMap", true);
    openMap(names.roughness, ".roughnessMap");
    openMap(names.metalness, ".metalnessMap");
    openMap(names.occlusion, ".occlusionMap");
    return all;
  }

  template <class Has>
  void warnOfUnknownLayers(const LevelMap& entry, const Has& has) const {
    for (const auto& [name, placing] : entry.settings.layers) {
      if (has(name)) continue;
      placeOf(entry.path + ".layers." + name)
          .warn(fmt::format("{} has no layer named {}", entry.file.value_or(""), inQuotes(name)));
    }
  }

  MapSettings settingsOf(const LevelMap& entry) {
    MapSettings settings = entry.settings;
    for (const auto& [layer, use] : entry.effects) settings.layers[layer].effect = effects_.idOf(use);
    return settings;
  }

  // A world's maps lose ties to all that has no band, so the plain maps before it take the band below its
  // own.
  MapSettings withTieBand(const LevelMap& entry) {
    if (tieBand_ == 0) {
      placeOf(entry.path)
          .refuse(fmt::format("a level names at most {} worlds", -kLowestTieBand / 2),
                  ErrorCode::Unsupported);
    }
    render::Scene& scene = world_.scene;
    for (const WorldThing& thing : std::span(world_.things).subspan(bandedThings_)) {
      if (const auto* sprite = std::get_if<render::SpriteId>(&thing.thing))
        scene.setTieOrder(*sprite, firstSpriteTieOf(tieBand_));
      if (const auto* id = std::get_if<render::TileLayerId>(&thing.thing)) {
        render::TileLayer layer = scene.tileLayer(*id);
        layer.tieOrder = firstLayerTieOf(tieBand_);
        scene.updateTileLayer(*id, layer);
      }
    }
    MapSettings settings = settingsOf(entry);
    settings.tieBand = tieBand_ + 1;
    tieBand_ += 2;
    return settings;
  }

  void addMap(const LevelMap& entry) {
    if (!entry.file) return;
    const std::filesystem::path file = level_.source->resolve(*entry.file);
    LoadSteps steps(2);
    steps.next();
    const Source source(file, take(readFile(file), entry.path + ".file"));
    const Place asker = entry.ldtkLevel.empty() ? Place{} : placeOf(entry.path + ".level");
    if (std::optional<MapSet> set = readMapSet(source, {MapOrder::Placed, entry.ldtkLevel, asker});
        kReadsMapSets && set) {
      MapPlacer placer(std::move(*set), withTieBand(entry));
      steps.next();
      if (streamed_ != nullptr) {
        const auto index = static_cast<std::size_t>(&entry - level_.maps.data());
        streamed_->push_back({std::move(placer), world_.maps.size(), LevelEntry{"maps", index},
                              std::string(idOf(*level_.document, "maps", index))});
        addOutlines(world_, streamed_->back().placer);
      } else {
        placeAll(world_, placer);
        warnOfUnknownLayers(entry, [&](const std::string& name) { return placer.hasSeenLayer(name); });
      }
      bandedThings_ = world_.things.size();
      return;
    }
    const TiledMap map = readTiledMap(source);
    if (entry.settings.plane == render::GridPlane::XZ &&
        map.orientation != TiledMap::Orientation::Orthogonal) {
      placeOf(entry.path + ".plane")
          .refuse(R"(this map lies on the ground; only an orthogonal one can stand in "xz")");
    }
    warnOfUnknownLayers(entry, [&](const std::string& name) {
      return std::ranges::find(map.layers, name, &TiledLayer::name) != map.layers.end();
    });
    steps.next();
    placeMap(world_, map, settingsOf(entry));
  }

  void addSprite(const LevelSprite& entry, render::ArtViewId levelArtView) {
    if (!canOpen(entry.art.images, entry.path, true)) return;
    render::Sprite sprite = entry.sprite;
    if (entry.art.images.color) sprite.image = images_.framesOf(entry.art, {1, 1}, entry.path).front();
    if (!entry.art.images.color && !entry.animation.sheet && entry.art.images.pbr())
      sprite.image = images_.whiteImageOf(entry.art.images, entry.path);
    sprite.effect = effects_.idOf(entry.effect);
    sprite.artView =
        entry.artView ? take(world_.scene.addArtView(*entry.artView), entry.path + ".artView") : levelArtView;
    world_.things.push_back(
        {entry.animation.sheet ? animated_.addSprite(entry, sprite) : world_.scene.addSprite(sprite)});
    if (entry.solid) {
      const glm::vec3 corner = sprite.position - glm::vec3(sprite.box.x, sprite.box.y, 0) / 2.0f;
      addSolid(levelSolid(sim::obbOf({corner, corner + sprite.box})), sprite.shape, world_.solids);
      world_.solidSources.resize(
          world_.solids.size(),
          {SolidSource::Kind::Sprite, static_cast<std::uint32_t>(&entry - level_.sprites.data())});
    }
  }

  void addBrush(const LevelBrush& entry) {
    if (!canOpen(entry.images, entry.path, false)) return;
    render::Brush brush = entry.brush;
    brush.finish.material = images_.materialOf(entry.images, entry.repeat, entry.sampling, entry.path);
    brush.finish.effect = effects_.idOf(entry.effect);
    world_.brushes.push_back(
        {entry.id, world_.scene.addBrush(brush), brush, entry.breachable, world_.brushes.size()});
    if (!entry.solid) return;
    world_.solids.push_back(levelSolid(sim::obbOf({brush.min, brush.max}), entry.oneWay));
    world_.solids.back().breachable = entry.breachable;
    world_.solidSources.push_back(
        {SolidSource::Kind::Brush, static_cast<std::uint32_t>(&entry - level_.brushes.data())});
  }

  std::vector<render::ImageId> particleFramesOf(const LevelArt& art, glm::ivec2 grid,
                                                const std::string& path) {
    std::vector<render::ImageId> frames = images_.framesOf(art, grid, path);
    const glm::ivec2 size = world_.scene.imageSize(frames.front());
    if (std::max(size.x, size.y) > render::kMaxTileImageSide) {
      placeOf(path + ".image")
          .refuse(fmt::format("a particle's frame is at most {} pixels a side, and this is {}x{}",
                              render::kMaxTileImageSide, size.x, size.y),
                  ErrorCode::Unsupported);
    }
    return frames;
  }

  void addEmitter(const LevelEmitter& entry) {
    if (!canOpen(entry.art.images, entry.path, !entry.mesh)) return;
    render::Emitter emitter = entry.emitter;
    if (entry.mesh) {
      if (!meshes_.contains(*entry.mesh))
        meshes_.emplace(*entry.mesh, world_.scene.assets().shareMesh(meshOf(*entry.mesh)));
      emitter.mesh = {meshes_.at(*entry.mesh),
                      images_.materialOf(entry.art.images, {1, 1}, emitter.sampling, entry.path)};
    } else if (entry.art.images.color) {
      emitter.frames = particleFramesOf(entry.art, entry.frames, entry.path);
    }
    if (emitter.trail && entry.trailImage)
      emitter.trail->image = particleFramesOf({{entry.trailImage}}, {1, 1}, entry.path + ".trail").front();
    if (emitter.splash && entry.splashImage)
      emitter.splash->image = particleFramesOf({{entry.splashImage}}, {1, 1}, entry.path + ".splash").front();
    emitter.effect = effects_.idOf(entry.effect);
    world_.things.push_back({world_.emitters.emplace_back(world_.scene.addEmitter(emitter))});
  }

  void addWater() {
    std::vector<render::WaterId> ofOtherMaps;
    for (const LevelWater& entry : level_.water) {
      attempt([&] {
        for (bool isFirst = true; const render::Water& water : placedWater(entry, level_, world_))
          (std::exchange(isFirst, false) ? world_.water : ofOtherMaps)
              .push_back(world_.scene.addWater(water));
      });
    }
    world_.water.insert(world_.water.end(), ofOtherMaps.begin(), ofOtherMaps.end());
  }

  // Particles meet brushes as they are drawn, so that they pass through a breach.
  void addObstacles() {
    if (std::ranges::all_of(level_.emitters, [](const LevelEmitter& entry) {
          return entry.emitter.collide == render::Collide::None;
        }))
      return;
    std::vector<sim::Obb> boxes;
    for (std::size_t i = 0; i < std::min(world_.solids.size(), world_.solidSources.size()); ++i) {
      if (world_.solidSources[i].kind != SolidSource::Kind::Brush &&
          (world_.solids[i].layers & sim::kLevelLayer) != 0)
        boxes.push_back(world_.solids[i].box);
    }
    world_.scene.setObstacles(boxes);
  }

  void addCloud(const LevelCloud& entry) {
    if (!entry.file || splats_ > render::kMaxSceneSplats) return;
    const std::filesystem::path file = level_.source->resolve(*entry.file).lexically_normal();
    auto set = sets_.find(file);
    if (set == sets_.end()) {
      const render::SplatSet splats =
          take(readSplats(level_.source->resolve(*entry.file)), entry.path + ".file");
      set = sets_
                .try_emplace(file, take(world_.scene.assets().shareSplatSet(splats), entry.path + ".file"),
                             splats.splats.size())
                .first;
    }
    splats_ += set->second.second;
    if (splats_ > render::kMaxSceneSplats) {
      placeOf(entry.path)
          .refuse(fmt::format("with those before it, this makes {} splats, past the limit of {} in a level",
                              splats_, render::kMaxSceneSplats),
                  ErrorCode::Unsupported);
    }
    render::SplatCloud cloud = entry.cloud;
    cloud.set = set->second.first;
    world_.things.push_back({world_.clouds.emplace_back(world_.scene.addCloud(cloud))});
  }

  render::TextureId gradeTable() {
    const std::string path = "post.grade.table";
    const Pixels& table = *images_.sheetOf(level_.gradeTable, path);
    if (table.height() < 2 || table.width() / table.height() != table.height() ||
        table.width() % table.height() != 0) {
      placeOf(path).refuse(
          fmt::format("a table is N squares of N by N in a row, such as 256x16, and this is {}x{}",
                      table.width(), table.height()));
    }
    return take(world_.scene.assets().shareTexture(table), path);
  }

  const Level& level_;
  std::vector<StreamedSet>* streamed_;
  std::vector<Error> faults_ = *level_.faults;
  World world_;
  LevelImages images_{level_, world_.scene};
  LevelEffects effects_{level_, world_, images_};
  LevelAnimated animated_{level_, world_};
  LoadSteps lists_{listsIn(level_)};
  std::map<render::Primitive, render::MeshId> meshes_;
  std::map<std::filesystem::path, std::pair<render::SplatSetId, std::size_t>> sets_;  // and their sizes
  std::size_t splats_ = 0;
  int tieBand_ = kLowestTieBand;
  std::size_t bandedThings_ = 0;
};

}  // namespace

World levelWorld(const Level& level, const render::Assets& store, std::vector<StreamedSet>* streamed) {
  return LevelBuilder(level, store, streamed).build();
}

}  // namespace relief::game
