#include "audio/devices/device_keeper.hpp"

#include <relief/core/log.hpp>

#include "audio/mixer.hpp"

namespace relief::game {

DeviceKeeper::DeviceKeeper(Mixer& mixer, Open open) : mixer_(mixer), open_(std::move(open)) {
  if (auto opened = open_(mixer_)) {
    device_ = std::move(*opened);
  } else {
    log(LogLevel::Info, "there is no sound device, so the game runs silent");
    log(LogLevel::Debug, opened.error().message());
  }
}

void DeviceKeeper::poll(double seconds) {
  if (device_) {
    mixer_.refillStreams();
    if (!device_->isLost()) return;
    device_.reset();
    wait_ = kShortestWait;
    log(LogLevel::Info, "the sound device was lost");
    return;
  }
  mixer_.skip(seconds);
  waited_ += seconds;
  if (waited_ < wait_) return;
  waited_ = 0;
  wait_ = std::min(2 * wait_, kLongestWait);
  if (auto opened = open_(mixer_)) {
    device_ = std::move(*opened);
    log(LogLevel::Info, "a sound device was found");
  }
}

}  // namespace relief::game
