// The effects of an asset store, with the GLSL that declares their parameters. An EffectId has only 16 bits,
// which leaves no room for a tag, so all stores take their numbers from one pool.
#pragma once

#include <map>
#include <memory>
#include <relief/render/effect.hpp>

#include "assets/mesh_library.hpp"

namespace relief::render {

// What an effect does, as far as the plan must know.
struct EffectTraits {
  bool colors = false;       // It has a function for pixels.
  bool moves = false;        // It has one for vertices.
  bool readsBehind = false;  // All that has it is drawn in the translucent pass.
  bool setsPbr = false;
  bool shapesShadow = false;
  bool isSway = false;  // It does nothing in a scene with no wind.
  float reach = 0;

  [[nodiscard]] bool doesAnything() const { return colors || moves; }
  friend bool operator==(const EffectTraits&, const EffectTraits&) = default;
};

struct StoredEffect {
  Effect effect;
  EffectTraits traits;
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

  // This rises when an effect is added, replaced or removed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  // Calls visit(id, traits) for each effect. It takes the store's lock.
  template <class Visit>
  void forEach(Visit visit) const {
    const auto lock = core_.lock();
    for (const auto& [id, entry] : entries_) {
      if (entry.stored) visit(id, entry.stored->traits);
    }
  }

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
  std::atomic<std::uint64_t> revision_{0};
};

}  // namespace relief::render
