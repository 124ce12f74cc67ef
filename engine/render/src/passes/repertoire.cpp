#include "passes/repertoire.hpp"

#include <algorithm>

#include "plan/motes/mote_looks.hpp"

namespace relief::render {
namespace {

void listArt(const SceneData& scene, Repertoire& repertoire) {
  std::size_t index = 0;
  for (const std::span<const SpriteRecord> records : {scene.sprites.kept(), scene.sprites.submitted()}) {
    for (const SpriteRecord& sprite : records) {
      if (sprite.alive() && sprite.hasEffect()) repertoire.artEffects.insert(scene.sprites.effectOf(index));
      repertoire.hasFiltered = repertoire.hasFiltered || (sprite.alive() && sprite.filtered());
      ++index;
    }
  }
  for (const StoredLayer& layer : scene.tiles.layers()) {
    repertoire.artEffects.insert(layer.settings.effect);
    repertoire.hasFiltered = repertoire.hasFiltered || layer.settings.sampling == Sampling::Filtered;
  }
}

void listBodyKinds(const SceneData& scene, Repertoire& repertoire) {
  std::set<std::tuple<std::uint64_t, bool, bool>> known;
  const Slots<Body>& bodies = scene.bodies.all();
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    if (!bodies.isUsed(i)) continue;
    const Body& body = bodies[i];
    const BodyBatch batch{.mesh = body.mesh, .material = body.finish.material, .count = 1};
    if (!known.emplace(batchKeyOf(batch), body.blends, body.casts()).second) continue;
    BodyBatch caster = casterBatchOf(body, scene.library.material(batch.material));
    caster.count = 1;
    repertoire.bodies.push_back({batch, body.blends, body.casts(), false, caster});
  }
}

void listMoteKinds(const SceneData& scene, Repertoire& repertoire) {
  MoteGroup group{};
  std::vector<glm::uvec4> details;
  std::uint8_t all = MoteNeeds::kArt;
  const auto add = [&](std::uint8_t needs, bool isLarge) {
    all |= needs;
    if (isLarge) repertoire.moteNeeds.push_back(needs);
  };
  for (const std::uint32_t index : scene.emitters.order()) {
    const EmitterState& state = scene.emitters.all()[index];
    const Emitter& emitter = state.settings();
    repertoire.hasFiltered = repertoire.hasFiltered || emitter.sampling == Sampling::Filtered;
    if (emitter.mesh) {
      repertoire.bodies.push_back(
          {.batch = {.mesh = emitter.mesh->mesh, .material = emitter.mesh->material, .count = 1},
           .blends = isSeenThrough(emitter, scene.library),
           .isSwarm = true});
    } else {
      add(describeLook(state, scene, group, details),
          (emitter.rate * emitter.life.high) + static_cast<float>(emitter.burst) >= kManyMotes);
    }
  }
  if (all != MoteNeeds::kArt) repertoire.moteNeeds.push_back(all);
  for (const std::uint32_t index : scene.clouds.order()) {
    const Cloud& cloud = scene.clouds.all()[index];
    repertoire.hasCastingSplats = repertoire.hasCastingSplats || cloud.casts();
    add(describeLook(cloud, scene, group, details), scene.clouds.setOf(cloud).records.size() >= kManyMotes);
  }
  if (!scene.clouds.order().empty()) repertoire.moteNeeds.push_back(all);
}

}  // namespace

Repertoire Repertoire::of(const SceneData& scene) {
  Repertoire repertoire{scene.identity};
  listArt(scene, repertoire);
  listBodyKinds(scene, repertoire);
  listMoteKinds(scene, repertoire);
  return repertoire;
}

std::uint8_t Repertoire::covering(std::uint8_t needs) const {
  const auto covers = [&](std::uint8_t listed) { return (needs & ~listed) == 0; };
  const auto found = std::ranges::find_if(moteNeeds, covers);
  return found != moteNeeds.end() && std::ranges::count(moteNeeds, needs) == 0 ? *found : needs;
}

bool Repertoire::readsDepth() const {
  return std::ranges::any_of(moteNeeds, [](std::uint8_t needs) { return (needs & MoteNeeds::kSoft) != 0; });
}

}  // namespace relief::render
