#include "assets/effect_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>
#include <relief/render/detail/glsl_name.hpp>

#include "scene/checks.hpp"

namespace relief::render {
namespace {

// It leans with height, and sinks a little as it does so that it keeps its length.
constexpr std::string_view kSwayCode = R"(void move(inout Vertex vertex) {
  float height = max(vertex.position.z - vertex.origin.z, 0.0);
  vec2 lean = (0.1 * windAt(vertex.origin) + 0.7 * pushAt(vertex.origin) / max(height * height, 1.0)).xy;
  vec2 shift = lean * (parameters.amount * height);
  shift /= max(length(shift), 1.0);
  vertex.position += vec3(shift, -0.4 * dot(shift, shift) / max(height, 0.5));
})";

// Returns the code without its comments, with one space for each run of white space.
std::string wordsOf(std::string_view code) {
  std::string words;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const bool isLine = code.substr(at, 2) == "//";
    const bool isBlock = code.substr(at, 2) == "/*";
    if (isLine) at = std::min(code.find('\n', at), code.size());
    if (isBlock) at = std::min(code.find("*/", at + 2), code.size()) + 1;
    const bool isSpace = isLine || isBlock || code[at] <= ' ';
    if (!isSpace || !words.ends_with(' ')) words += isSpace ? ' ' : code[at];
  }
  return words;
}

// The engine's names come into an effect only where it asks for them, so that they clash with none of its
// own.
EffectTraits traitsOf(const Effect& effect) {
  const std::string words = wordsOf(effect.code);
  const auto has = [&](std::string_view text) { return words.find(text) != std::string::npos; };
  const bool moves = has("inout Vertex ") && !has("struct Vertex");
  return {.colors = !moves || has("inout Pixel "),
          .moves = moves,
          .readsBehind = has("colorBehind") && !has("vec4 colorBehind") && !has("vec3 colorBehind"),
          .setsPbr = has(".roughness") || has(".metalness"),
          .shapesShadow = effect.shapesShadow,
          .isSway = effect.code == kSwayCode,
          .reach = moves ? effect.reach : 0};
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
      "{}#include \"effect_code.glsl\"\n{}",
      members, values, textures, forgotten);
}

StoredEffect prepared(Effect effect, const MeshLibrary& library) {
  for (const EffectParameter& parameter : effect.parameters) {
    expect(detail::isGlslName(parameter.name) &&
               std::ranges::count(effect.parameters, parameter.name, &EffectParameter::name) == 1,
           "InvalidParameter", "each parameter needs a GLSL name of its own");
    expectValue(parameter.value, library);
  }
  Repair(detail::warnedOnThisThread(), "an effect").clamp(effect.reach, "reach", 0, 1000, Effect{}.reach);
  const EffectTraits traits = traitsOf(effect);
  std::string declarations = declarationsOf(effect.parameters);
  const std::uint64_t hash = std::hash<std::string>{}(declarations + effect.code) | 1U;
  return {std::move(effect), traits, std::move(declarations), hash};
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

Effect swayEffect(float amount) {
  detail::Repair(detail::warnedOnThisThread(), "a sway").clamp(amount, "amount", 0, 100, 0);
  return {.name = "sway", .code = std::string(kSwayCode), .parameters = {{"amount", amount}}};
}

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
  ++revision_;
  return id;
}

void EffectStore::replace(EffectId id, Effect effect) {
  expect(id != EffectId::None, "UnknownEffect", "EffectId::None cannot be changed");
  auto stored = std::make_shared<StoredEffect>(prepared(std::move(effect), library_));
  const auto lock = core_.lock();
  if (!find(id)) return;
  entries_[id].stored = std::move(stored);
  ++revision_;
  core_.noteReshape(id);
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
  ++revision_;
  core_.noteReshape(static_cast<EffectId>(number));
  isTaken(number) = false;
  return true;
}

}  // namespace relief::render
