// Opening a device can take long, and a game may call nothing while its music plays. A thread therefore looks
// after the device, and decodes the streams.
#include <atomic>
#include <chrono>
#include <future>
#include <thread>

#include "audio/devices/device_keeper.hpp"
#include "audio/devices/speakers.hpp"
#include "audio/mixer.hpp"

namespace relief::game {
namespace {

class NativeSpeakers final : public Speakers {
 public:
  explicit NativeSpeakers(Mixer& mixer) {
    const std::future<void> firstAttempt = hasTried_.get_future();
    thread_ = std::thread([this, &mixer, end = mustEnd_.get_future()] { keep(mixer, end); });
    firstAttempt.wait();
  }
  NativeSpeakers(const NativeSpeakers&) = delete;
  NativeSpeakers& operator=(const NativeSpeakers&) = delete;
  ~NativeSpeakers() override {
    mustEnd_.set_value();
    thread_.join();
  }

  [[nodiscard]] bool hasDevice() const override { return hasDevice_; }

 private:
  void keep(Mixer& mixer, const std::future<void>& end) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds kPollPeriod(50);
    DeviceKeeper keeper(mixer, openSoundDevice);
    hasDevice_ = keeper.hasDevice();
    hasTried_.set_value();
    for (Clock::time_point before = Clock::now(); end.wait_for(kPollPeriod) == std::future_status::timeout;) {
      const Clock::time_point now = Clock::now();
      keeper.poll(std::chrono::duration<double>(now - before).count());
      hasDevice_ = keeper.hasDevice();
      before = now;
    }
  }

  std::atomic<bool> hasDevice_ = false;
  std::promise<void> hasTried_, mustEnd_;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<Speakers> openSpeakers(Mixer& mixer) { return std::make_unique<NativeSpeakers>(mixer); }

}  // namespace relief::game
