// Holds the voices and sums them to stereo at kMixRate. Any thread may call any function.
//
// Only the first kMaxVoices by priority and loudness are mixed. The others are virtual: they keep time at
// almost no cost, and fade in when they are among the first again.
#pragma once

#include <mutex>
#include <tuple>

#include "audio/listener.hpp"
#include "audio/resampler.hpp"

namespace relief::game {

class SoundStream;

class Mixer {
 public:
  static constexpr std::size_t kMaxVirtualVoices = 1024;  // This counts the mixed ones too.
  static constexpr std::size_t kRampFrames = 256;         // Every change of gain takes this long.

  Mixer();

  // The sound must last while uses() holds of it. The id is empty if there is no room for so quiet a voice.
  VoiceId play(const SoundSamples& sound, const Playback& playback);
  VoiceId play(std::shared_ptr<SoundStream> stream, const Playback& playback);
  // Decodes ahead for each stream, and frees those that have ended. It holds up no other function. Call it
  // from one thread, several times a second.
  void refillStreams();
  void update(VoiceId id, const Playback& playback);
  void stop(VoiceId id);
  void fadeOut(VoiceId id, float seconds);
  void stopAll(const SoundSamples& sound);
  // A voice that was stopped uses its sound until it has faded out.
  [[nodiscard]] bool uses(const SoundSamples& sound);
  // It is empty once the voice has ended.
  [[nodiscard]] std::optional<Playback> playbackOf(VoiceId id);

  void setVolume(float volume);
  void setBusVolume(Bus bus, float volume, float seconds);
  void setBusPaused(Bus bus, bool isPaused);
  void setListener(const Listener& listener);

  // Fills `out` with the next frames, which may exceed 1. It allocates nothing.
  void render(std::span<glm::vec2> out);
  // Does the same for a device: a peak limiter turns down what would clip.
  void renderLimited(std::span<glm::vec2> out);
  // Lets time pass unheard. Call it from the thread that refills the streams.
  void skip(double seconds);

 private:
  // Its value goes to the goal at an even rate.
  struct Fader {
    float value = 1, goal = 1, perFrame = 0;

    void aimAt(float wanted, float seconds);
    void advance(std::size_t frames);
  };

  struct BusState {
    Fader volume;
    bool isPaused = false;
  };

  struct Voice {
    const SoundSamples* sound = nullptr;  // It is null in a free slot.
    Playback playback;
    Playhead head;
    std::uint32_t generation = 0;
    std::uint64_t order = 0;  // The least is the oldest.
    float loudness = 0;
    glm::mat2 gain{0.0f}, target{0.0f};
    std::size_t rampLeft = 0;
    bool hasBegun = false;
    bool isStopped = false;  // It holds its slot only until it has faded out.

    Fader fade;
    SoundStream* stream = nullptr;  // With one, `sound` is its ring.

    [[nodiscard]] bool isPlaying() const { return sound != nullptr && !isStopped; }
    [[nodiscard]] bool hasEnded() const;
    void cutOff();
    void aimAt(const glm::mat2& wanted);
  };

  [[nodiscard]] Voice* find(VoiceId id);
  void assign(Voice& voice, const Playback& playback) const;
  [[nodiscard]] const BusState& busOf(const Voice& voice) const {
    return buses_[static_cast<std::size_t>(voice.playback.bus)];
  }
  // Returns how loud it is after its bus, and what decides which voices are kept.
  [[nodiscard]] float loudnessOf(const Voice& voice) const {
    return voice.loudness * busOf(voice).volume.value;
  }
  void skipFrames(std::size_t frames);
  [[nodiscard]] std::tuple<int, float, std::uint64_t> rankOf(const Voice& voice) const {
    return {voice.playback.priority, loudnessOf(voice), voice.order};
  }
  [[nodiscard]] VoiceId start(Voice voice);
  void cutLeastIfCrowded(const Voice& coming);
  [[nodiscard]] Voice* slotFor(const Voice& coming);
  void aimGains();
  void add(Voice& voice, std::span<glm::vec2> out);

  std::mutex mutex_;
  std::vector<Voice> voices_;
  std::vector<Voice*> ranked_;
  std::vector<std::shared_ptr<SoundStream>> streams_;
  std::array<BusState, kMaxBuses> buses_{};
  Resampler resampler_;
  Listener listener_;
  std::uint64_t played_ = 0;
  float volume_ = 1, limiterGain_ = 1;
};

}  // namespace relief::game
