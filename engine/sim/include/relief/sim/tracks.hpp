// Keyframed position, rotation and scale.
#pragma once

#include <relief/sim/transform.hpp>

namespace relief::sim {

enum class Interpolation : std::uint8_t {
  Step,    // each key holds until the next
  Linear,  // a rotation goes the shorter way round, at an even speed
  Eased,   // likewise, but starting and stopping gently at each key
};

// What the time does past the last key of all three tracks, and before 0.
enum class Repeat : std::uint8_t { Hold, Loop, PingPong };

template <class Value>
struct Track {
  struct Key {
    float time = 0;  // seconds, rising from key to key. Two at one time make a jump.
    Value value{};
  };
  std::vector<Key> keys;
  Interpolation interpolation = Interpolation::Linear;
};

class TransformTracks {
 public:
  // Throws Misuse for times that fall, or are negative or not finite.
  explicit TransformTracks(Track<glm::vec3> position, Track<glm::quat> rotation = {},
                           Track<glm::vec3> scale = {}, Repeat repeat = Repeat::Hold);

  [[nodiscard]] float duration() const { return duration_; }
  // A part whose track has no keys is that of `rest`.
  [[nodiscard]] Transform at(double seconds, Transform rest = {}) const;

 private:
  Track<glm::vec3> position_;
  Track<glm::quat> rotation_;
  Track<glm::vec3> scale_;
  Repeat repeat_;
  float duration_ = 0;
};

}  // namespace relief::sim
