// The programs that draw the variants. Each is built when it is first asked for.
#pragma once

#include <map>

#include "assets/effect_store.hpp"
#include "gpu/program.hpp"
#include "shading/shader_text.hpp"
#include "shading/variant.hpp"

namespace relief::render {

// Returns the engine's shaders, with all that C++ generates for them.
[[nodiscard]] const ShaderTexts& builtInShaders();

// Each variant here is the result of Variant::specialised or Variant::generalised.
class Programs {
 public:
  Programs(gpu::Context& context, std::string defines, ShaderTexts texts = builtInShaders())
      : context_(context), defines_(std::move(defines)), texts_(std::move(texts)) {}

  // This must come before a variant with the effect's hash is asked for.
  void learn(const std::shared_ptr<const StoredEffect>& effect);
  // Has the driver start to build it, and does not wait.
  [[nodiscard]] Result<void> start(const Variant& variant, bool usesCache = true);
  // Waits until it is built. The pointer lasts until the next call of learn().
  [[nodiscard]] Result<const gpu::Program*> get(const Variant& variant);
  // Returns whether get() would not have to wait. If the driver can build in the background, the first call
  // has it start to, with no use of the binary cache.
  [[nodiscard]] bool buildInBackground(const Variant& variant);
  // Forgets those that were started and never waited for, any of which may be broken.
  void dropUnfinished() {
    std::erase_if(built_, [](const auto& entry) { return !entry.second.isFinished(); });
  }
  // Returns the variants that have been started.
  [[nodiscard]] std::vector<Variant> all() const;
  [[nodiscard]] std::size_t count() const { return built_.size(); }
  // This counts those that have been dropped since, too.
  [[nodiscard]] std::size_t started() const { return started_; }
  [[nodiscard]] std::size_t countFromCache() const;
  [[nodiscard]] const ShaderTexts& texts() const { return texts_; }

  // Returns a set that has all of those, built from other texts.
  [[nodiscard]] Result<std::shared_ptr<Programs>> rebuilt(ShaderTexts texts) const;

 private:
  struct KnownEffect {
    StoredEffect stored;
    std::weak_ptr<const StoredEffect> user;  // It expires when that effect is replaced or removed.
  };

  [[nodiscard]] Result<gpu::Program> begin(const Variant& variant, const ShaderTexts& texts,
                                           bool usesCache) const;
  [[nodiscard]] Result<void> finish(gpu::Program& program, const Variant& variant,
                                    const ShaderTexts& texts) const;
  [[nodiscard]] Result<gpu::Program> build(const Variant& variant, const ShaderTexts& texts) const;
  [[nodiscard]] ShaderTexts withEffectOf(const Variant& variant, const ShaderTexts& texts) const;

  gpu::Context& context_;
  std::string defines_;
  ShaderTexts texts_;
  std::map<Variant, gpu::Program> built_;
  std::map<std::uint64_t, KnownEffect> effects_;
  std::size_t started_ = 0;
};

}  // namespace relief::render
