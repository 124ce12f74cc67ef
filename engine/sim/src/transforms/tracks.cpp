#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>
#include <relief/sim/tracks.hpp>

namespace relief::sim {
namespace {

glm::vec3 between(glm::vec3 from, glm::vec3 to, float share) { return from + (to - from) * share; }
glm::quat between(glm::quat from, glm::quat to, float share) { return turnBetween(from, to, share); }

template <class Value>
float endOf(const Track<Value>& track) {
  float end = 0;
  for (const auto& key : track.keys) {
    expect(key.time >= end && std::isfinite(key.time), "InvalidTrack",
           "a track's times must be finite, and rise from 0");
    end = key.time;
  }
  return end;
}

template <class Value>
void sample(const Track<Value>& track, double time, Value& value) {
  if (track.keys.empty()) return;
  const auto next =
      std::ranges::upper_bound(track.keys, time, {}, [](const auto& key) { return double{key.time}; });
  const auto last = next == track.keys.begin() ? next : next - 1;
  value = last->value;
  if (next == last || next == track.keys.end() || track.interpolation == Interpolation::Step) return;
  const auto share = static_cast<float>((time - last->time) / (double{next->time} - last->time));
  value = between(value, next->value,
                  track.interpolation == Interpolation::Eased ? share * share * (3 - (2 * share)) : share);
}

}  // namespace

TransformTracks::TransformTracks(Track<glm::vec3> position, Track<glm::quat> rotation, Track<glm::vec3> scale,
                                 Repeat repeat)
    : position_(std::move(position)),
      rotation_(std::move(rotation)),
      scale_(std::move(scale)),
      repeat_(repeat),
      duration_(std::max({endOf(position_), endOf(rotation_), endOf(scale_)})) {
  for (auto& key : rotation_.keys) key.value = glm::normalize(key.value);
}

Transform TransformTracks::at(double seconds, Transform rest) const {
  expect(std::isfinite(seconds), "InvalidTime", "a track's time must be finite");
  if (repeat_ != Repeat::Hold && duration_ > 0) {
    const double period = double{duration_} * (repeat_ == Repeat::PingPong ? 2 : 1);
    seconds -= period * std::floor(seconds / period);
    if (seconds > duration_) seconds = period - seconds;
  }
  sample(position_, seconds, rest.position);
  sample(rotation_, seconds, rest.rotation);
  sample(scale_, seconds, rest.scale);
  return rest;
}

}  // namespace relief::sim
