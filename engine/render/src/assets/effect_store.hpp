// The effects of an asset store, with the GLSL that declares their parameters. An EffectId has only 16 bits,
// which leaves no room for a tag, so all stores take their numbers from one pool.
#pragma once

#include <map>
#include <memory>
#include <relief/render/effect.hpp>

#include "assets/mesh_library.hpp"

namespace relief::render {

struct StoredEffect {
  Effect effect;
  std::string declarations;  // They read `values` and the effect's textures in the order of the parameters.
  std::uint64_t hash = 0;    // It hashes all the text, and is never 0.
};

class EffectStore final : public HeldAssets {
 public:
  EffectStore(StoreCore& core, const MeshLibrary& library) : core_(core), library_(library) {}
  ~EffectStore() override;

  // These take the store's lock, and throw Misuse for an id of another store.
  EffectId add(Effect effect);
  void replace(EffectId id, Effect effect);
  void set(EffectId id, std::string_view name, const EffectValue& value);
  // Returns null for EffectId::None, and for one that was removed.
  [[nodiscard]] std::shared_ptr<const StoredEffect> find(EffectId id) const;
  void expectKnown(EffectId id) const {
    if (id != EffectId::None) static_cast<void>(find(id));
  }

  [[nodiscard]] bool hasHadAny() const { return hasHadAny_; }

  [[nodiscard]] std::optional<std::uint32_t> ownNumber(std::uint32_t number) const override;
  void hold(std::uint32_t number) override;
  bool release(std::uint32_t number) override;

 private:
  struct Entry {
    std::shared_ptr<StoredEffect> stored;  // A removed effect leaves its entry, so that its id stays known.
    std::uint32_t holds = 0;
  };

  StoreCore& core_;
  const MeshLibrary& library_;
  std::map<EffectId, Entry> entries_;
  std::atomic<bool> hasHadAny_{false};
};

}  // namespace relief::render
