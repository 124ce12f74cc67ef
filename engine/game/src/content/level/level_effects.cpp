#include "content/level/level_effects.hpp"

#include <fmt/format.h>

#include <relief/core/file.hpp>

namespace relief::game {

void LevelEffects::add(const std::string& name, const LevelEffect& entry) {
  render::EffectId& id = world_.effects[name];
  if (!entry.file) return;
  const std::filesystem::path file = level_.source->resolve(*entry.file);
  const Source source(file, takeAt(level_, readFile(file), entry.path));
  render::Effect effect = entry.effect;
  effect.name = file.string();
  effect.code = source.text();
  for (const auto& [key, image] : entry.textures)
    effect.parameters.push_back({key, *images_.textureOf(image, entry.path + ".textures." + key)});
  if (level_.faults->empty()) id = world_.scene.addEffect(std::move(effect));
}

render::EffectId LevelEffects::idOf(const EffectUse& use) {
  if (use.sway > 0) {
    if (!sways_.contains(use.sway)) sways_[use.sway] = world_.scene.addEffect(render::swayEffect(use.sway));
    return sways_[use.sway];
  }
  if (!use.name) return render::EffectId::None;
  if (!world_.effects.contains(*use.name)) {
    if (use.name->find('.') == std::string::npos)
      level_.document->placeOf(use.path).refuse(
          fmt::format(R"(the level's "effects" have no {})", inQuotes(*use.name)));
    add(*use.name, {.path = use.path, .file = use.name});
  }
  return world_.effects[*use.name];
}

}  // namespace relief::game
