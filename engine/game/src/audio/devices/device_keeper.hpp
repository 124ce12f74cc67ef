// Keeps a device open: it replaces one that is lost, and goes on looking while there is none.
#pragma once

#include <functional>

#include "audio/devices/sound_device.hpp"

namespace relief::game {

class DeviceKeeper {
 public:
  using Open = std::function<Result<std::unique_ptr<SoundDevice>>(Mixer&)>;

  // It makes its first attempt at once.
  DeviceKeeper(Mixer& mixer, Open open);

  // `seconds` have passed since the last call. With no device, they pass for the mixer too. Either way
  // it decodes more of each stream.
  void poll(double seconds);
  [[nodiscard]] bool hasDevice() const { return device_ != nullptr; }

 private:
  // The wait between attempts doubles from the first of these to the second.
  static constexpr double kShortestWait = 0.25, kLongestWait = 4;

  Mixer& mixer_;
  Open open_;
  std::unique_ptr<SoundDevice> device_;
  double wait_ = kShortestWait, waited_ = 0;
};

}  // namespace relief::game
