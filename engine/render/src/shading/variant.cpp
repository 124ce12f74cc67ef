#include "shading/variant.hpp"

#include <fmt/format.h>

#include <array>

namespace relief::render {
namespace {

// These follow the order of Feature and of Show.
constexpr std::array kFeatureNames{
    "TRANSLUCENT", "FULL",          "PERSPECTIVE",   "GAMMA",   "HDR",        "MSAA",   "LIT",    "SUN",
    "LIGHTS",      "SPOTS",         "LIGHT_SHADOWS", "FOG",     "SHAFTS",     "DECALS", "PICK",   "MARK",
    "NORMAL_MAPS", "EMISSIVE_MAPS", "TEXTURED",      "CUTOUT",  "BLENDED",    "PEELS",  "PBR",    "PBR_MAPS",
    "SKY",         "BOUNCE",        "OCCLUSION",     "SCATTER", "FOG_OF_WAR", "MIRROR", "SHADES", "DISCARDS"};
static_assert(kFeatureNames.size() == static_cast<std::size_t>(Feature::Discards) + 1);
constexpr std::array kShowNames{"PICTURE", "DEPTH", "NORMAL", "SHADOW", "CASCADES", "OVERDRAW"};

// `word` is the component of the uniform `reliefSwitches` that holds these bits.
std::string switchesOf(std::span<const char* const> names, std::uint32_t bits, std::uint32_t uniformBits,
                       char word) {
  std::string text;
  for (std::uint32_t bit = 1; const char* name : names) {
    text += fmt::format("#undef {}\n", name);  // An effect may have defined it.
    if ((uniformBits & bit) != 0) {
      text +=
          fmt::format("#define {0}\n#define WITH_{0} ((reliefSwitches.{1} & {2}u) != 0u)\n", name, word, bit);
    } else if ((bits & bit) != 0) {
      text += fmt::format("#define {0}\n#define WITH_{0} true\n", name);
    } else {
      text += fmt::format("#define WITH_{} false\n", name);
    }
    bit <<= 1U;
  }
  return text;
}

bool discards(const Variant& variant) {
  return variant.has(Feature::Discards) || variant.has(Feature::Cutout) || variant.cutaways > 0 ||
         variant.outputsIds() || variant.has(Feature::Peels);
}

}  // namespace

Variant Variant::unlit() const {
  Variant result = with(Feature::Shades, shades());
  for (const Feature feature :
       {Feature::Lit, Feature::Sun, Feature::Lights, Feature::Sky, Feature::Bounce, Feature::Occlusion})
    result = result.without(feature);
  if (!has(Feature::Scatter)) result = result.without(Feature::Spots).without(Feature::LightShadows);
  return show == 0 ? result : *this;
}

bool Variant::shades() const {
  return has(Feature::Lit) || has(Feature::Fog) || has(Feature::FogOfWar) || has(Feature::Decals) ||
         outputsIds() || show != 0 || cutaways > 0 || effect != 0 || has(Feature::Peels);
}

Variant Variant::specialised() const {
  return without(Feature::Shades).with(Feature::Shades, shades()).with(Feature::Discards, discards(*this));
}

Variant Variant::generalised(const Variant& scene) const {
  Variant general{.shader = shader, .show = show, .effect = effect, .isGeneral = true};
  general = general.with(Feature::Discards, !shader->seldomDiscards || discards(*this));
  if (shader->kind != Shader::Kind::Surface) return general;
  general.samples = scene.samples;
  general.hasFixedOptions = shader->fixesOptions != nullptr && shader->fixesOptions(options, scene.samples);
  if (general.hasFixedOptions) general.options = options;
  general.softness = scene.softness;
  general = general.with(Feature::Full).with(Feature::Shades, shades() || has(Feature::Shades));
  general.features |=
      (features | scene.features) & (general.has(Feature::Shades) ? optionalBits() : bitOf(Feature::Mirror));
  return general;
}

std::string Variant::defines() const {
  std::uint32_t uniformFeatures = ~(bitOf(Feature::Full) | bitOf(Feature::Shades) | bitOf(Feature::Discards));
  uniformFeatures &= ~optionalBits() | features;
  if (shader->kind == Shader::Kind::Surface && !has(Feature::Shades)) {
    uniformFeatures &= ~(bitOf(Feature::Pick) | bitOf(Feature::Mark) | bitOf(Feature::Peels) |
                         bitOf(Feature::NormalMaps) | bitOf(Feature::EmissiveMaps));
  }
  std::string text =
      isGeneral ? "uniform uvec4 reliefSwitches;\n#define GENERAL\n#define CASCADES int(reliefSwitches.z)\n"
                  "#define CUTAWAYS int(reliefSwitches.w & 255u)\n"
                  "#define TONE_MAPPING int(reliefSwitches.w >> 8)\n"
                : fmt::format("#define CASCADES {}\n#define CUTAWAYS {}\n#define TONE_MAPPING {}\n", cascades,
                              cutaways, toneMapping);
  text += fmt::format("#define SOFTNESS {}\n#define SAMPLES {}\n#define SHOW_{}\n", softness, samples,
                      kShowNames.at(show));
  return text + switchesOf(kFeatureNames, features, isGeneral ? uniformFeatures : 0, 'x') +
         switchesOf(shader->options, options, isGeneral && !hasFixedOptions ? ~0U : 0, 'y');
}

}  // namespace relief::render
