// Distance attenuation and stereo panning.
#pragma once

#include <glm/mat2x2.hpp>
#include <relief/game/audio.hpp>

namespace relief::game {

struct Listener {
  glm::dvec3 place{0.0};
  glm::vec2 right{1.0f, 0.0f};  // This is the screen's right, along the ground.

  // Returns the voice's volume, less what its distance takes away.
  [[nodiscard]] float loudnessOf(const Playback& playback) const;
  // Returns the matrix that takes a sound's left and right to the ears'.
  [[nodiscard]] glm::mat2 panningOf(const Playback& playback, int channels) const;
};

}  // namespace relief::game
