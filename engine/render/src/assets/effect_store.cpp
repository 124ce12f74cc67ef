#include "assets/effect_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

namespace relief::render {
namespace {

bool isGlslName(std::string_view name) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  return !name.empty() && name.find_first_not_of(kLetters) == std::string_view::npos && name[0] > '9';
}

void expectValue(const EffectValue& value, const MeshLibrary& library) {
  if (const auto* texture = std::get_if<TextureId>(&value)) static_cast<void>(library.texture(*texture));
}

std::string declarationsOf(std::span<const EffectParameter> parameters) {
  // In the order of EffectValue.
  constexpr std::array kTypes{"float", "int", "vec2", "vec3", "vec4", "vec4"};
  std::string members = "bool unused_;";
  std::string values = "false";
  std::string textures;
  std::string forgotten;
  int valueCount = 0;
  int textureCount = 0;
  for (const auto& [name, value] : parameters) {
    if (std::holds_alternative<TextureId>(value)) {
      textures += fmt::format("uniform sampler2D effectTexture{0};\n#define {1} effectTexture{0}\n",
                              textureCount++, name);
      forgotten += fmt::format("#undef {}\n", name);
    } else {
      members += fmt::format(" {} {};", kTypes.at(value.index()), name);
      values += fmt::format(", {}(values[{}])", kTypes.at(value.index()), valueCount++);
    }
  }
  expect(valueCount <= kMaxEffectValues && textureCount <= kMaxEffectTextures, "TooManyParameters",
         "an effect has at most 16 values and 4 textures");
  // GLSL ES starts a global only from constants.
  return fmt::format(
      "struct Parameters {{ {} }};\nParameters reliefParameters() {{ return Parameters({}); }}\n"
      "#ifdef GL_ES\nParameters parameters;\n#else\nParameters parameters = reliefParameters();\n#endif\n"
      "{}#include \"effect_code.glsl\"\n{}"
      "void reliefRunEffect(inout Pixel pixel) {{ parameters = reliefParameters(); effect(pixel); }}\n",
      members, values, textures, forgotten);
}

}  // namespace

EffectId EffectStore::add(Effect effect, const MeshLibrary& library) {
  expect(effects_.size() < std::numeric_limits<std::uint16_t>::max(), "TooManyEffects",
         "a scene has at most 65,535 effects");
  for (const EffectParameter& parameter : effect.parameters) {
    expect(isGlslName(parameter.name) &&
               std::ranges::count(effect.parameters, parameter.name, &EffectParameter::name) == 1,
           "InvalidParameter", "each parameter needs a GLSL name of its own");
    expectValue(parameter.value, library);
  }
  std::string declarations = declarationsOf(effect.parameters);
  const std::uint64_t hash = std::hash<std::string>{}(declarations + effect.code) | 1U;
  effects_.push_back({std::move(effect), std::move(declarations), hash});
  return static_cast<EffectId>(effects_.size());
}

void EffectStore::set(EffectId id, std::string_view name, const EffectValue& value,
                      const MeshLibrary& library) {
  expect(id != EffectId::None, "UnknownEffect", "EffectId::None has no parameters");
  expectKnown(id);
  std::vector<EffectParameter>& parameters = effects_[static_cast<std::size_t>(id) - 1].effect.parameters;
  const auto parameter = std::ranges::find(parameters, name, &EffectParameter::name);
  expect(parameter != parameters.end(), "UnknownParameter", "the effect has no parameter of that name");
  expect(parameter->value.index() == value.index(), "WrongParameterType", "a parameter keeps its type");
  expectValue(value, library);
  parameter->value = value;
}

}  // namespace relief::render
