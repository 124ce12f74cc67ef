// A level's effects, and the entries' use of them.
#include <fmt/format.h>

#include <algorithm>
#include <relief/render/detail/glsl_name.hpp>

#include "content/level/level.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {
namespace {

render::EffectValue readParameter(JsonObject& parameters, const std::string& name) {
  if (parameters.isText(name)) return parameters.color(name).value_or(kWhite);
  if (!parameters.isList(name)) return static_cast<float>(parameters.number(name, kAny).value_or(0));
  const std::vector<double> list = parameters.numbers(name, kAny);
  if (list.size() == 2) return glm::vec2(list[0], list[1]);
  if (list.size() == 3) return glm::vec3(list[0], list[1], list[2]);
  if (list.size() == 4) return glm::vec4(list[0], list[1], list[2], list[3]);
  parameters.fault(name, fmt::format("expected 2, 3 or 4 numbers, found {}", list.size()));
  return 0.0f;
}

}  // namespace

LevelEffect readEffect(JsonObject& entry) {
  LevelEffect read{.path = entry.pathOf(""),
                   .file = entry.text("file"),
                   .effect = {.reach = numberOr(entry, "reach", {0, 1000}, 1),
                              .shapesShadow = flag(entry, "shapesShadow", true)}};
  if (!read.file) entry.fault("", R"(an effect needs a "file")");
  std::vector<std::string> names;
  const auto readAll = [&](const char* key, std::size_t most, const auto& readOne) {
    entry.object(key, [&](JsonObject& members) {
      if (members.keys().size() > most)
        members.fault("", fmt::format("an effect has at most {} of these", most));
      for (const std::string& name : members.keys()) {
        if (!detail::isGlslName(name) || std::ranges::count(names, name) > 0)
          members.fault(
              name, "each needs a name of its own, of letters, digits and underscores, with no digit first");
        readOne(members, names.emplace_back(name));
      }
    });
  };
  readAll("parameters", render::kMaxEffectValues, [&](JsonObject& members, const std::string& name) {
    read.effect.parameters.push_back({name, readParameter(members, name)});
  });
  readAll("textures", render::kMaxEffectTextures, [&](JsonObject& members, const std::string& name) {
    if (const auto file = members.text(name)) read.textures.emplace_back(name, *file);
  });
  return read;
}

void expectOneEffect(JsonObject& entry, const EffectUse& use) {
  if (use.name && use.sway > 0) entry.fault("sway", R"(give "sway" or an "effect", not both)");
}

EffectUse readEffectUse(JsonObject& entry) {
  EffectUse use{entry.pathOf("effect"), entry.text("effect"), numberOr(entry, "sway", {0, kLargestSway}, 0)};
  expectOneEffect(entry, use);
  return use;
}

}  // namespace relief::game
