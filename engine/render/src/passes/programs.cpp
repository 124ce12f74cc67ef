#include "passes/programs.hpp"

#include <fmt/format.h>

#include <array>

#include "resources/shader_text.hpp"

namespace relief::render {
namespace {

constexpr std::array kShaderNames{"quad",         "body",          "art_caster",    "body_caster",
                                  "splat_caster", "shafts",        "particle_step", "mote_keys",
                                  "radix_count",  "radix_scatter", "mote_merge",    "mote_runs"};
constexpr std::array kFeatureNames{
    "TRANSLUCENT",   "FULL",      "PERSPECTIVE",   "GAMMA",     "LIT",     "SUN",
    "LIGHTS",        "SPOTS",     "LIGHT_SHADOWS", "FOG",       "SHAFTS",  "NORMAL_MAPS",
    "EMISSIVE_MAPS", "BRUSH",     "TEXTURED",      "CUTOUT",    "BLENDED", "MOTES",
    "ART",           "PARTICLES", "SPLATS",        "HARMONICS", "SOFT"};
constexpr std::array kShowNames{"PICTURE", "DEPTH", "NORMAL", "SHADOW", "CASCADES", "OVERDRAW"};

std::string definesOf(const Variant& variant) {
  std::string text =
      fmt::format("#define CASCADES {}\n#define SOFTNESS {}\n#define SAMPLES {}\n#define SHOW_{}\n",
                  variant.cascades, variant.softness, variant.samples, kShowNames.at(variant.show));
  if (variant.shades()) text += "#define SHADES\n";
  for (std::size_t i = 0; i < kFeatureNames.size(); ++i) {
    if (variant.has(static_cast<Feature>(i))) text += fmt::format("#define {}\n", kFeatureNames.at(i));
  }
  return text;
}

}  // namespace

Result<const gpu::Program*> Programs::get(const Variant& variant) {
  if (const auto known = built_.find(variant); known != built_.end()) return &known->second;
  const std::string name = kShaderNames.at(static_cast<std::size_t>(variant.shader));
  const auto textOf = [&](const char* stage, bool computes) {
    return computes == (variant.shader >= Shader::ParticleStep) ? shaderText(name + stage) : "";
  };
  return gpu::Program::link(context_, {"shaders/" + name, definesOf(variant), textOf(".vert", false),
                                       textOf(".frag", false), textOf(".comp", true)})
      .map([&](gpu::Program&& program) -> const gpu::Program* {
        return &built_.emplace(variant, std::move(program)).first->second;
      });
}

}  // namespace relief::render
