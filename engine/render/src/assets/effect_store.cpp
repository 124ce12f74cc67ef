#include "assets/effect_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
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

StoredEffect prepared(Effect effect, const MeshLibrary& library) {
  for (const EffectParameter& parameter : effect.parameters) {
    expect(isGlslName(parameter.name) &&
               std::ranges::count(effect.parameters, parameter.name, &EffectParameter::name) == 1,
           "InvalidParameter", "each parameter needs a GLSL name of its own");
    expectValue(parameter.value, library);
  }
  std::string declarations = declarationsOf(effect.parameters);
  const std::uint64_t hash = std::hash<std::string>{}(declarations + effect.code) | 1U;
  return {std::move(effect), std::move(declarations), hash};
}

constexpr std::uint32_t kMaxEffects = std::numeric_limits<std::uint16_t>::max();

std::atomic<bool>& isTaken(std::uint32_t number) {
  static std::array<std::atomic<bool>, kMaxEffects + 1> taken{};
  return taken.at(number);
}

// The numbers are given in turn, so that one comes round as late as it can.
EffectId takeEffectId() {
  static std::atomic<std::uint32_t> turn{0};
  for (std::uint32_t tries = 0;; ++tries) {
    expect(tries < kMaxEffects, "TooManyEffects", "a program has at most 65,535 effects at a time");
    const std::uint32_t number = 1 + (turn++ % kMaxEffects);
    if (!isTaken(number).exchange(true)) return static_cast<EffectId>(number);
  }
}

}  // namespace

EffectStore::~EffectStore() {
  for (const auto& [id, entry] : entries_) {
    if (entry.stored) isTaken(static_cast<std::uint32_t>(id)) = false;
  }
}

EffectId EffectStore::add(Effect effect) {
  auto stored = std::make_shared<StoredEffect>(prepared(std::move(effect), library_));
  const auto lock = core_.lock();
  const EffectId id = takeEffectId();
  entries_[id] = {std::move(stored), 1};
  hasHadAny_ = true;
  return id;
}

void EffectStore::replace(EffectId id, Effect effect) {
  expect(id != EffectId::None, "UnknownEffect", "EffectId::None cannot be changed");
  auto stored = std::make_shared<StoredEffect>(prepared(std::move(effect), library_));
  const auto lock = core_.lock();
  if (find(id)) entries_[id].stored = std::move(stored);
}

void EffectStore::set(EffectId id, std::string_view name, const EffectValue& value) {
  expect(id != EffectId::None, "UnknownEffect", "EffectId::None has no parameters");
  const auto lock = core_.lock();
  if (!find(id)) return;
  std::vector<EffectParameter>& parameters = entries_[id].stored->effect.parameters;
  const auto parameter = std::ranges::find(parameters, name, &EffectParameter::name);
  expect(parameter != parameters.end(), "UnknownParameter", "the effect has no parameter of that name");
  expect(parameter->value.index() == value.index(), "WrongParameterType", "a parameter keeps its type");
  expectValue(value, library_);
  parameter->value = value;
}

std::shared_ptr<const StoredEffect> EffectStore::find(EffectId id) const {
  if (id == EffectId::None) return nullptr;
  const auto lock = core_.lock();
  const auto entry = entries_.find(id);
  expect(entry != entries_.end(), "UnknownEffect", "the id is not of this scene's asset store");
  return entry->second.stored;
}

std::optional<std::uint32_t> EffectStore::ownNumber(std::uint32_t number) const {
  return find(static_cast<EffectId>(number)) ? std::optional(number) : std::nullopt;
}

void EffectStore::hold(std::uint32_t number) { ++entries_.at(static_cast<EffectId>(number)).holds; }

bool EffectStore::release(std::uint32_t number) {
  Entry& entry = entries_.at(static_cast<EffectId>(number));
  if (--entry.holds > 0) return false;
  entry.stored = nullptr;
  isTaken(number) = false;
  return true;
}

}  // namespace relief::render
