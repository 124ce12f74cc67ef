#include "passes/programs.hpp"

#include <fmt/format.h>

#include <relief/core/log.hpp>

#include "drawables/drawable_list.hpp"
#include "gpu/requests.hpp"
#include "passes/shared_layouts.hpp"

namespace relief::render {

const ShaderTexts& builtInShaders() {
  static const ShaderTexts kTexts = [] {
    ShaderTexts texts;
    declareSharedLayouts(texts);
    DrawableList::declareAll(texts);
    return texts;
  }();
  return kTexts;
}

// The programs of a few effects that have gone are kept, since the next map may well bring them back.
void Programs::learn(const std::shared_ptr<const StoredEffect>& effect) {
  constexpr std::ptrdiff_t kMostUnused = 16;
  if (const auto known = effects_.find(effect->hash); known != effects_.end()) {
    known->second.user = effect;
    return;
  }
  const auto isUnused = [](const auto& entry) { return entry.second.user.expired(); };
  if (std::ranges::count_if(effects_, isUnused) >= kMostUnused) {
    std::erase_if(effects_, isUnused);
    std::erase_if(built_, [this](const auto& entry) {
      return entry.first.effect != 0 && !effects_.contains(entry.first.effect);
    });
  }
  effects_.emplace(effect->hash, KnownEffect{*effect, effect});
}

namespace {

// Returns the macros that go before an effect in that stage.
std::string macrosBefore(const EffectTraits& traits, bool isVertexStage) {
  std::string text;
  for (const auto& [name, holds] : {std::pair{"COLORS", traits.colors},
                                    {"MOVES", traits.moves},
                                    {"READS_BEHIND", traits.readsBehind},
                                    {"VERTEX_STAGE", isVertexStage}}) {
    if (holds) text += fmt::format("#define RELIEF_{}\n", name);
  }
  return text;
}

}  // namespace

ShaderTexts Programs::withEffectOf(const Variant& variant, const ShaderTexts& texts) const {
  if (variant.effect == 0) return texts;
  const StoredEffect& stored = effects_.at(variant.effect).stored;
  return texts.withEffect(stored.effect.name, stored.declarations, stored.effect.code);
}

Result<gpu::Program> Programs::begin(const Variant& variant, const ShaderTexts& texts, bool usesCache) const {
  const ShaderTexts own = withEffectOf(variant, texts);
  const std::string name = variant.shader->name;
  gpu::ProgramSource source{.name = own.pathOf(name).string(), .usesCache = usesCache};
  const EffectTraits traits =
      variant.effect != 0 ? effects_.at(variant.effect).stored.traits : EffectTraits{};
  // An effect comes before the variant's macros, which would otherwise replace its names.
  const auto read = [&](const std::string& file, std::string& text) {
    const bool isVertexStage = &text == &source.vertex;
    const bool hasEffect = isVertexStage ? traits.moves : traits.doesAnything();
    const std::string before = hasEffect ? macrosBefore(traits, isVertexStage) : "";
    const std::string defines = defines_ + variant.defines() + (traits.colors ? "#define EFFECT\n" : "");
    return own.of(hasEffect ? "assets/effect.glsl" : "common/dialect.glsl")
        .and_then([&](const std::string& start) {
          return own.of(file).map([&](const std::string& found) { text = before + start + defines + found; });
        });
  };
  const Shader::Kind kind = variant.shader->kind;
  const Result<void> found =
      kind == Shader::Kind::Compute
          ? read(name + ".comp", source.compute)
          : read(kind == Shader::Kind::Screen ? "passes/screen.vert" : name + ".vert", source.vertex)
                .and_then([&] { return read(name + ".frag", source.fragment); });
  return found.map([&] { return gpu::Program(context_, source); });
}

Result<void> Programs::finish(gpu::Program& program, const Variant& variant, const ShaderTexts& texts) const {
  return program.finish().map_error([&](const Error& error) {
    return Error(error.code(),
                 variant.effect != 0 ? effects_.at(variant.effect).stored.effect.name : error.file(), "",
                 withEffectOf(variant, texts).withNames(error.cause()));
  });
}

Result<gpu::Program> Programs::build(const Variant& variant, const ShaderTexts& texts) const {
  return begin(variant, texts, true).and_then([&](gpu::Program&& program) {
    return finish(program, variant, texts).map([&] { return std::move(program); });
  });
}

Result<void> Programs::start(const Variant& variant, bool usesCache) {
  if (built_.contains(variant)) return {};
  return begin(variant, texts_, usesCache).map([&](gpu::Program&& program) {
    built_.emplace(variant, std::move(program));
    ++started_;
  });
}

Result<const gpu::Program*> Programs::get(const Variant& variant) {
  const Result<void> built =
      start(variant).and_then([&] { return finish(built_.at(variant), variant, texts_); });
  if (built) return &built_.at(variant);
  built_.erase(variant);
  if (texts_.isBuiltIn()) return fail(built.error());
  // An edit may have broken a variant that was not in use when it was loaded.
  log(LogLevel::Error, built.error().message());
  return build(variant, builtInShaders()).map([&](gpu::Program&& program) -> const gpu::Program* {
    return &built_.emplace(variant, std::move(program)).first->second;
  });
}

bool Programs::buildInBackground(const Variant& variant) {
  if (gpu::capsOf(context_).parallelCompile) return start(variant, false) && built_.at(variant).isReady();
  const auto found = built_.find(variant);
  return found != built_.end() && found->second.isFinished();
}

std::vector<Variant> Programs::all() const {
  std::vector<Variant> variants;
  variants.reserve(built_.size());
  for (const auto& [variant, program] : built_) variants.push_back(variant);
  return variants;
}

std::size_t Programs::countFromCache() const {
  return std::ranges::count_if(built_, [](const auto& entry) { return entry.second.isFromCache(); });
}

Result<std::shared_ptr<Programs>> Programs::rebuilt(ShaderTexts texts) const {
  auto other = std::make_shared<Programs>(context_, defines_, std::move(texts));
  other->effects_ = effects_;
  for (const auto& [variant, old] : built_) {
    Result<gpu::Program> program = build(variant, other->texts_);
    if (!program) return fail(program.error());
    other->built_.emplace(variant, std::move(*program));
  }
  return other;
}

}  // namespace relief::render
