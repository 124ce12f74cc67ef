// For the engine's own use. This is the short way of Scene::submit, for a sprite that differs from a recent
// one only in its position. It is inline, because most of a sprite's fields are constants at the call.
#pragma once

#include <array>
#include <relief/render/detail/sprite_key.hpp>

namespace relief::detail {

// A submitted piece of art. A crowd has few kinds of card, so those that differ only in their position share
// a record.
struct SpriteInstance {
  glm::vec3 position;
  std::uint32_t record;
};

struct SpriteQueue {
  struct Recent {
    SpriteKey key{};
    std::uint32_t record = 0;
    std::array<std::uint32_t, 3> padding{};  // With 64 bytes, a shift finds each.
  };

  [[nodiscard]] Recent& recentLike(const SpriteKey& key) {
    return recent[((2 * key.imageAndColor) + (key.flags & 1U)) % recent.size()];
  }

  // There must be room. The instance is filled in place, because the processor stalls on copying one that
  // was built on the stack.
  void add(const glm::vec3& position, std::uint32_t record) {
    SpriteInstance& instance = *next++;
    instance.position.x = position.x;
    instance.position.y = position.y;
    instance.position.z = position.z;
    instance.record = record;
  }

  // Adds the sprite if its like is among the recent ones, and returns whether it did.
  [[nodiscard]] RELIEF_ALWAYS_INLINE bool addAgain(const SpriteKey& key, const glm::vec3& position) {
    const Recent& like = recentLike(key);
    if (like.key != key || next == end) return false;
    add(position, like.record);
    return true;
  }

  SpriteInstance* next = nullptr;
  SpriteInstance* end = nullptr;
  std::array<Recent, 256> recent{};
};

}  // namespace relief::detail
