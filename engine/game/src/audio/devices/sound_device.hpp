// All that Relief asks of a native audio library.
#pragma once

#include <memory>
#include <relief/core/result.hpp>

namespace relief::game {

class Mixer;

// An open device. It pulls frames from a mixer, on a thread of its own, until it is destroyed.
class SoundDevice {
 public:
  virtual ~SoundDevice() = default;
  [[nodiscard]] virtual bool isLost() const = 0;
};

// Opens the system's default output. The thread that opens a device must be the one to destroy it.
[[nodiscard]] Result<std::unique_ptr<SoundDevice>> openSoundDevice(Mixer& mixer);

}  // namespace relief::game
