// The hero as the simulation knows it: a box that walks among solids. It knows nothing of any view.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <relief/sim/snapshot.hpp>
#include <relief/sim/solids.hpp>

namespace relief::sandbox {

// Where the hero's feet may go. Its floor holds the hero where no solid does.
struct Arena {
  sim::Aabb bounds;
  bool sideOn = false;  // the hero keeps to one line along x, and can jump
};

struct Wish {
  glm::vec2 direction{0.0f};      // on the ground; of any length
  std::optional<glm::vec2> goal;  // with no direction, the hero walks straight here
  bool jump = false;
};

class Hero {
 public:
  // Stands at `start`, or at the nearest place with room.
  Hero(const sim::Solids& solids, const Arena& arena, glm::vec3 start);

  // Returns whether the hero got anywhere along the ground.
  bool step(const sim::Solids& solids, const Wish& wish, float seconds);

  [[nodiscard]] sim::Pose pose() const;
  // The distance walked since the hero last stood still.
  [[nodiscard]] float stride() const { return stride_; }

 private:
  Arena arena_;
  glm::vec3 position_;
  float heading_;  // radians, anticlockwise from +x
  float riseSpeed_ = 0;
  float stride_ = 0;
  bool standing_ = false;
};

}  // namespace relief::sandbox
