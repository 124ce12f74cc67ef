// The boxes that things run into, and questions about them. Every answer is the same on every run, and lists
// come in the order of their ids. A copy is a copy of all of it. Even its const functions are for one thread
// at a time.
#pragma once

#include <memory>
#include <relief/sim/blocks.hpp>
#include <relief/sim/entities.hpp>
#include <relief/sim/obb.hpp>

namespace relief::sim {

using ColliderId = Handle<struct ColliderTag>;

// A bit for each of 32 layers. All but the first are the game's to name.
using Layers = std::uint32_t;
inline constexpr Layers kLevelLayer = 1, kBodyLayer = 2, kAllLayers = 0xffffffffU;

enum class ColliderKind : std::uint8_t {
  Solid,
  OneWay,   // it stops a character only from above
  Trigger,  // it stops nothing, and tells what comes and goes
};

struct Collider {
  Obb box;
  ColliderKind kind = ColliderKind::Solid;
  Layers layers = kBodyLayer;  // that it is in
  Layers mask = ~kLevelLayer;  // that it notices, as a trigger or in a pair
  bool breachable = false;     // then its axes must be the world's
  EntityId owner;
  friend bool operator==(const Collider&, const Collider&) = default;
};

// Which colliders a question is about.
struct Filter {
  Layers mask = kAllLayers;
  ColliderId ignored;
  bool triggers = false;
};

struct Hit {
  ColliderId collider;
  float fraction = 0;        // of the way
  glm::vec3 position{0.0f};  // of the ray's point or the box's centre then
  glm::vec3 normal{0.0f};
};

struct ColliderPair {
  ColliderId first, second;
  friend auto operator<=>(const ColliderPair&, const ColliderPair&) = default;
};

// Either collider may be gone by now, which is why their owners are here.
struct TriggerEvent {
  bool entered = false;  // or left
  ColliderId trigger, other;
  EntityId triggerOwner, otherOwner;
};

struct ColliderData;

class Colliders {
 public:
  explicit Colliders(CollisionSpace space = CollisionSpace::Volume);
  Colliders(const Colliders& other);
  Colliders& operator=(const Colliders& other);
  Colliders(Colliders&&) noexcept;
  Colliders& operator=(Colliders&&) noexcept;
  ~Colliders();

  [[nodiscard]] CollisionSpace space() const;

  // A stale id, or a box that is not finite or whose axes are not at right angles, throws Misuse.
  ColliderId add(const Collider& collider);
  void update(ColliderId id, const Collider& collider);
  void move(ColliderId id, const Obb& box);
  void remove(ColliderId id);
  // Removes all that are in any of these layers and have no owner.
  void clear(Layers layers);
  // Replaces each breachable one with what the hole leaves of it. Returns how many it cut.
  std::size_t breach(const Block& hole);

  [[nodiscard]] bool contains(ColliderId id) const;
  [[nodiscard]] const Collider& operator[](ColliderId id) const;
  [[nodiscard]] std::size_t size() const;

  // Replaces `found` with those that overlap or touch the box.
  void findOverlaps(const Obb& box, std::vector<ColliderId>& found, const Filter& filter = {}) const;
  // The first that is met on the way. One that the start is inside does not count.
  [[nodiscard]] std::optional<Hit> raycast(glm::vec3 from, glm::vec3 to, const Filter& filter = {}) const;
  // Does the same for a box, at any speed. What it only slides along does not count either.
  [[nodiscard]] std::optional<Hit> sweep(const Obb& box, glm::vec3 delta, const Filter& filter = {}) const;

  // These two last until either is called again.
  // The pairs among these layers that overlap and notice each other. Triggers are left out.
  std::span<const ColliderPair> findPairs(Layers among = ~kLevelLayer);
  // What has left a trigger since the last call, and then what has entered one. Triggers do not notice each
  // other. Call it once a step: it also ends the time in which a one-way collider that has moved lifts
  // things.
  std::span<const TriggerEvent> updateTriggers();

  // A sum is kept as they change, so this does not visit them.
  void addTo(StateHash& hash) const;

  // For the character mover.
  [[nodiscard]] const ColliderData& data() const { return *data_; }

 private:
  friend class SaveFormat;
  void save(SaveWriter& out) const;
  void load(SaveReader& in);

  struct Scratch;

  std::unique_ptr<ColliderData> data_;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace relief::sim
