#include "audio/listener.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace relief::game {

float Listener::loudnessOf(const Playback& playback) const {
  if (!playback.position) return playback.volume;
  const double distance = glm::distance(glm::dvec3(*playback.position), place);
  return playback.volume *
         static_cast<float>(std::max(1 - (distance / std::max(playback.range, 1e-6f)), 0.0));
}

glm::mat2 Listener::panningOf(const Playback& playback, int channels) const {
  if (channels == 2 && !playback.position) return {1, 0, 0, 1};
  // The ears are this far behind the view's centre, so that what passes it does not leap from one to the
  // other.
  constexpr double kEarsBehind = 3;
  // A sound 60 degrees to one side is in that ear alone.
  constexpr double kWidening = 1.5;
  // This puts the centre at -4.5 dB in each ear, which is between constant power and constant amplitude.
  constexpr double kCentreLift = 0.0957;
  constexpr double kSide = std::numbers::pi / 2;
  const double across =
      playback.position ? glm::dot(glm::dvec2(glm::dvec3(*playback.position) - place), glm::dvec2(right)) : 0;
  const double angle = std::clamp(kWidening * std::atan(across / kEarsBehind), -kSide, kSide);
  const glm::vec2 ears = 0.5 + (kCentreLift * std::cos(angle)) + (glm::dvec2(-0.5, 0.5) * std::sin(angle));
  return {ears / 2.0f, ears / 2.0f};
}

}  // namespace relief::game
