#include "passes/programs.hpp"

#include <fmt/format.h>

#include <array>
#include <relief/core/log.hpp>

namespace relief::render {
namespace {

constexpr std::array kShaderNames{
    "quad",      "body",        "art_caster",    "body_caster", "splat_caster", "shafts",  "overlay",
    "outline",   "bloom_down",  "bloom_up",      "focus_split", "focus_blur",   "develop", "particle_step",
    "mote_keys", "radix_count", "radix_scatter", "mote_merge",  "mote_runs"};
constexpr std::array kFeatureNames{"TRANSLUCENT",   "FULL",      "PERSPECTIVE", "GAMMA",
                                   "LIT",           "SUN",       "LIGHTS",      "SPOTS",
                                   "LIGHT_SHADOWS", "FOG",       "SHAFTS",      "NORMAL_MAPS",
                                   "EMISSIVE_MAPS", "BRUSH",     "TEXTURED",    "CUTOUT",
                                   "BLENDED",       "MOTES",     "ART",         "PARTICLES",
                                   "SPLATS",        "HARMONICS", "SOFT",        "DECALS",
                                   "BRIGHT",        "BLOOM",     "FOCUS",       "TABLE_OF_COLORS"};
constexpr std::array kShowNames{"PICTURE",  "DEPTH",    "NORMAL", "SHADOW",
                                "CASCADES", "OVERDRAW", "PICK",   "MARK"};

std::string definesOf(const Variant& variant) {
  std::string text =
      fmt::format("#define CASCADES {}\n#define SOFTNESS {}\n#define SAMPLES {}\n#define SHOW_{}\n",
                  variant.cascades, variant.softness, variant.samples, kShowNames.at(variant.show));
  text +=
      fmt::format("#define CUTAWAYS {}\n#define TONE_MAPPING {}\n", variant.cutaways, variant.toneMapping);
  if (variant.show >= kShowPick) text += "#define TELLS\n";
  if (variant.effect != 0) text += "#define EFFECT\n";
  if (variant.shades()) text += "#define SHADES\n";
  for (std::size_t i = 0; i < kFeatureNames.size(); ++i) {
    if (variant.has(static_cast<Feature>(i))) text += fmt::format("#define {}\n", kFeatureNames.at(i));
  }
  return text;
}

}  // namespace

Result<gpu::Program> Programs::build(const Variant& variant, ShaderTexts texts) const {
  const StoredEffect* effect = variant.effect != 0 ? &effects_.at(variant.effect) : nullptr;
  if (effect != nullptr)
    texts = texts.withEffect(effect->effect.name, effect->declarations, effect->effect.code);
  const std::string name = kShaderNames.at(static_cast<std::size_t>(variant.shader));
  std::array<std::string, 3> stages;
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if ((i == 2) != (variant.shader >= Shader::ParticleStep)) continue;
    Result<std::string> text = texts.of((i == 0 && variant.shader >= Shader::Outline ? "cover" : name) +
                                        std::array{".vert", ".frag", ".comp"}.at(i));
    if (!text) return fail(text.error());
    stages.at(i) = std::move(*text);
  }
  return gpu::Program::link(
             context_, {texts.pathOf(name).string(), definesOf(variant), stages[0], stages[1], stages[2]})
      .map_error([&](const Error& error) {
        return Error(error.code(), effect != nullptr ? effect->effect.name : error.file(), "",
                     texts.withNames(error.cause()));
      });
}

Result<const gpu::Program*> Programs::get(const Variant& variant) {
  if (const auto known = built_.find(variant); known != built_.end()) return &known->second;
  Result<gpu::Program> program = build(variant, texts_);
  // An edit may have broken a variant that was not in use when it was loaded.
  if (!program && !texts_.isBuiltIn()) {
    log(LogLevel::Error, program.error().message());
    program = build(variant, {});
  }
  if (!program) return fail(program.error());
  return &built_.emplace(variant, std::move(*program)).first->second;
}

Result<void> Programs::rebuild(ShaderTexts texts) {
  std::vector<gpu::Program> programs;
  for (const auto& [variant, old] : built_) {
    Result<gpu::Program> program = build(variant, texts);
    if (!program) return fail(program.error());
    programs.push_back(std::move(*program));
  }
  for (std::size_t i = 0; auto& [variant, program] : built_) program = std::move(programs[i++]);
  texts_ = std::move(texts);
  return {};
}

}  // namespace relief::render
