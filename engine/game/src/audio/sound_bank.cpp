#include "audio/sound_bank.hpp"

#include <atomic>
#include <relief/core/assert.hpp>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>

#include "audio/formats/sound_file.hpp"

namespace relief::game {
namespace {

constexpr std::uint32_t kSoundSerials = 1U << 24U;

std::uint32_t nextBankTag() {
  static std::atomic<std::uint32_t> turn{0};
  return (1 + (turn++ % 255)) * kSoundSerials;
}

}  // namespace

SoundBank::SoundBank(bool keepsSamples) : keepsSamples_(keepsSamples), tag_(nextBankTag()) {}

Result<SoundBank::Samples> SoundBank::read(const std::filesystem::path& file, FileWatch& watch) const {
  watch = {};
  watch.add(file);
  return readFile(file)
      .and_then([&](const std::string& bytes) { return decodeSound(bytes, file); })
      .map([&](SoundSamples&& sound) {
        return std::make_unique<const SoundSamples>(keepsSamples_ ? std::move(sound) : SoundSamples{});
      });
}

Result<SoundId> SoundBank::load(const std::filesystem::path& file) {
  std::error_code code;
  Sound made{std::filesystem::canonical(file, code)};
  for (auto& [serial, sound] : sounds_) {
    if (code || sound.file != made.file || sound.watch.changed()) continue;
    ++sound.loads;
    return SoundId{tag_ + serial};
  }
  if (code) made.file = file;
  expect(nextSerial_ < kSoundSerials, "TooManySounds", "an Audio loads at most 2^24 sounds");
  return read(file, made.watch).map([&](Samples&& samples) {
    made.samples = std::move(samples);
    return SoundId{tag_ + sounds_.emplace(nextSerial_++, std::move(made)).first->first};
  });
}

std::uint32_t SoundBank::serialOf(SoundId id) const {
  const std::uint32_t serial = id == SoundId{} ? 0 : static_cast<std::uint32_t>(id) - tag_;
  expect(serial < nextSerial_, "UnknownSound", "this Audio did not load it");
  return serial;
}

const SoundSamples* SoundBank::find(SoundId id) const {
  const auto sound = sounds_.find(serialOf(id));
  return sound != sounds_.end() ? sound->second.samples.get() : nullptr;
}

void SoundBank::retire(Samples samples, Mixer& mixer) {
  mixer.stopAll(*samples);
  retired_.push_back(std::move(samples));
  freeSilenced(mixer);
}

void SoundBank::remove(SoundId id, Mixer& mixer) {
  const auto sound = sounds_.find(serialOf(id));
  if (sound == sounds_.end() || --sound->second.loads > 0) return;
  retire(std::move(sound->second.samples), mixer);
  sounds_.erase(sound);
}

std::size_t SoundBank::reloadChanged(Mixer& mixer) {
  std::size_t reloaded = 0;
  for (auto& [serial, sound] : sounds_) {
    if (!sound.watch.changed()) continue;
    if (Result<Samples> samples = read(sound.file, sound.watch); samples) {
      retire(std::exchange(sound.samples, std::move(*samples)), mixer);
      ++reloaded;
    } else {
      log(LogLevel::Error, samples.error().message());
    }
  }
  return reloaded;
}

void SoundBank::freeSilenced(Mixer& mixer) {
  std::erase_if(retired_, [&](const Samples& samples) { return !mixer.uses(*samples); });
}

std::size_t SoundBank::bytes() const {
  std::size_t bytes = 0;
  for (const auto& [serial, sound] : sounds_) bytes += std::span(sound.samples->samples).size_bytes();
  for (const Samples& samples : retired_) bytes += std::span(samples->samples).size_bytes();
  return bytes;
}

}  // namespace relief::game
