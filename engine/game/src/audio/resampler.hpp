// Reads a sound at any speed, through a polyphase windowed-sinc filter.
#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <span>

#include "audio/samples.hpp"

namespace relief::game {

// A place in a sound and the speed at which it moves. Both are frames in 32.32 fixed point, so that neither
// drifts, however the output is cut into blocks.
struct Playhead {
  std::uint64_t position = 0, step = 0;
  bool loops = false;
  bool hasWrapped = false;  // Until it has, silence comes before the first frame, and not the loop's end.

  // `ratio` is the number of the sound's frames for each frame of output. It is limited to 255.
  void setSpeed(double ratio);
  // Moves on by so many frames of output, which must be fewer than 2^23.
  void advance(const SoundSamples& sound, std::size_t frames);
  [[nodiscard]] bool isPastEnd(const SoundSamples& sound) const;
};

class Resampler {
 public:
  Resampler();

  // Fills `out` and advances the playhead. A mono sound fills both sides. It allocates nothing.
  void read(const SoundSamples& sound, Playhead& head, std::span<glm::vec2> out);

 private:
  // This is the only code that touches a sound's samples: the filter sees just the window that it fills.
  void fillWindow(const SoundSamples& sound, const Playhead& head, std::int64_t first, std::size_t count);

  std::array<std::vector<float>, 2> window_;  // There is one for each channel.
};

}  // namespace relief::game
