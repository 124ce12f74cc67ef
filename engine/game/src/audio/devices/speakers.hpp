// Where a mixer is played. speakers_native.cpp and speakers_web.cpp each define this for their platforms.
#pragma once

#include <memory>

namespace relief::game {

class Mixer;

// While it lives, the mixer runs in real time, whether or not there is a device to hear it on.
class Speakers {
 public:
  virtual ~Speakers() = default;
  [[nodiscard]] virtual bool hasDevice() const = 0;
};

[[nodiscard]] std::unique_ptr<Speakers> openSpeakers(Mixer& mixer);

}  // namespace relief::game
