#include "audio/mixer.hpp"

#include <functional>
#include <tuple>
#include <utility>

namespace relief::game {
namespace {

constexpr float kFaintestAudible = 1e-3f;  // -60 dB
constexpr float kHighestGain = 16;
constexpr std::size_t kMixBlockFrames = 256;

}  // namespace

void Mixer::Voice::fadeOut() {
  isStopped = true;
  if (gain == glm::mat2(0)) sound = nullptr;
}

void Mixer::Voice::aimAt(const glm::mat2& wanted) {
  // A sound starts at its full gain, so that its attack is kept.
  if (!std::exchange(hasBegun, true)) gain = target = wanted;
  if (std::exchange(target, wanted) != wanted) rampLeft = kRampFrames;
}

Mixer::Mixer() { ranked_.reserve(kMaxVirtualVoices); }

Mixer::Voice* Mixer::find(VoiceId id) {
  if (id.index >= voices_.size()) return nullptr;
  Voice& voice = voices_[id.index];
  return voice.isPlaying() && voice.generation == id.generation ? &voice : nullptr;
}

void Mixer::assign(Voice& voice, const Playback& playback) const {
  voice.playback = playback;
  voice.loudness = listener_.loudnessOf(playback);
  voice.head.loops = playback.loops;
  voice.head.setSpeed(static_cast<double>(playback.pitch) * voice.sound->rate / kMixRate);
}

void Mixer::cutOldestIfCrowded() {
  int audible = 0;
  Voice* oldest = nullptr;
  for (Voice& voice : voices_) {
    if (!voice.isPlaying() || voice.loudness < kFaintestAudible) continue;
    ++audible;
    if (!voice.playback.loops && (oldest == nullptr || voice.order < oldest->order)) oldest = &voice;
  }
  if (audible >= kMaxVoices && oldest != nullptr) oldest->fadeOut();
}

Mixer::Voice* Mixer::slotFor(float loudness) {
  if (const auto free = std::ranges::find(voices_, nullptr, &Voice::sound); free != voices_.end())
    return &*free;
  if (voices_.size() < kMaxVirtualVoices) return &voices_.emplace_back();
  Voice& least = *std::ranges::min_element(voices_, {}, [](const Voice& voice) {
    return std::tuple(voice.isPlaying(), voice.loudness, voice.playback.loops, voice.order);
  });
  return !least.isPlaying() || least.loudness <= loudness ? &least : nullptr;
}

VoiceId Mixer::play(const SoundSamples& sound, const Playback& playback) {
  const std::scoped_lock lock(mutex_);
  const float loudness = listener_.loudnessOf(playback);
  if (loudness >= kFaintestAudible) cutOldestIfCrowded();
  Voice* voice = slotFor(loudness);
  if (voice == nullptr) return {};
  *voice = {.sound = &sound, .generation = std::max(voice->generation + 1, 1U), .order = ++played_};
  assign(*voice, playback);
  return {static_cast<std::uint32_t>(voice - voices_.data()), voice->generation};
}

void Mixer::update(VoiceId id, const Playback& playback) {
  const std::scoped_lock lock(mutex_);
  if (Voice* voice = find(id)) assign(*voice, playback);
}

void Mixer::stop(VoiceId id) {
  const std::scoped_lock lock(mutex_);
  if (Voice* voice = find(id)) voice->fadeOut();
}

void Mixer::stopAll(const SoundSamples& sound) {
  const std::scoped_lock lock(mutex_);
  for (Voice& voice : voices_) {
    if (voice.sound == &sound) voice.fadeOut();
  }
}

bool Mixer::uses(const SoundSamples& sound) {
  const std::scoped_lock lock(mutex_);
  return std::ranges::find(voices_, &sound, &Voice::sound) != voices_.end();
}

std::optional<Playback> Mixer::playbackOf(VoiceId id) {
  const std::scoped_lock lock(mutex_);
  const Voice* voice = find(id);
  return voice != nullptr ? std::optional(voice->playback) : std::nullopt;
}

void Mixer::setVolume(float volume) {
  const std::scoped_lock lock(mutex_);
  volume_ = volume;
}

void Mixer::setListener(const Listener& listener) {
  const std::scoped_lock lock(mutex_);
  listener_ = listener;
  for (Voice& voice : voices_) voice.loudness = listener_.loudnessOf(voice.playback);
}

// All that decides how loud a voice is meets here.
void Mixer::aimGains() {
  ranked_.clear();
  for (Voice& voice : voices_) {
    if (voice.isPlaying() && voice.loudness > 0) {
      ranked_.push_back(&voice);
    } else if (voice.sound != nullptr) {
      voice.aimAt(glm::mat2(0));
    }
  }
  const auto mixed = std::min<std::ptrdiff_t>(std::ssize(ranked_), kMaxVoices);
  std::ranges::nth_element(ranked_, ranked_.begin() + mixed, std::greater{},
                           [](const Voice* voice) { return std::pair(voice->loudness, voice->order); });
  for (Voice* voice : std::span(ranked_).first(mixed))
    voice->aimAt(listener_.panningOf(voice->playback, voice->sound->channels) *
                 std::min(voice->loudness * volume_, kHighestGain));
  for (Voice* voice : std::span(ranked_).subspan(mixed)) voice->aimAt(glm::mat2(0));
}

void Mixer::add(Voice& voice, std::span<glm::vec2> out) {
  if (voice.rampLeft == 0 && voice.gain == glm::mat2(0)) {
    voice.head.advance(*voice.sound, out.size());
    return;
  }
  std::array<glm::vec2, kMixBlockFrames> block;
  resampler_.read(*voice.sound, voice.head, std::span(block).first(out.size()));
  std::size_t i = 0;
  for (; i < out.size() && voice.rampLeft > 0; ++i) {
    const auto left = static_cast<float>(voice.rampLeft--);
    voice.gain = voice.target + ((voice.gain - voice.target) * ((left - 1) / left));
    out[i] += voice.gain * block[i];
  }
  for (const glm::mat2 gain = voice.gain; i < out.size(); ++i) out[i] += gain * block[i];
}

void Mixer::render(std::span<glm::vec2> out) {
  std::ranges::fill(out, glm::vec2(0));
  for (std::size_t at = 0; at < out.size(); at += kMixBlockFrames) {
    // The lock is taken for each block, so the game never waits for longer than one takes.
    const std::scoped_lock lock(mutex_);
    aimGains();
    for (Voice& voice : voices_) {
      if (voice.sound == nullptr) continue;
      add(voice, out.subspan(at, std::min(kMixBlockFrames, out.size() - at)));
      if (voice.head.isPastEnd(*voice.sound) || (voice.isStopped && voice.rampLeft == 0))
        voice.sound = nullptr;
    }
  }
}

void Mixer::renderLimited(std::span<glm::vec2> out) {
  constexpr float kRelease = 4.0f / kMixRate;  // The gain recovers from a half in an eighth of a second.
  render(out);
  const std::scoped_lock lock(mutex_);
  for (glm::vec2& frame : out) {
    limiterGain_ =
        std::min(limiterGain_ + kRelease, 1 / std::max({std::abs(frame.x), std::abs(frame.y), 1.0f}));
    frame *= limiterGain_;
  }
}

void Mixer::skip(double seconds) {
  constexpr double kLongest = 120;  // A playhead can move this far at once.
  const auto frames = static_cast<std::size_t>(std::clamp(seconds, 0.0, kLongest) * kMixRate);
  const std::scoped_lock lock(mutex_);
  for (Voice& voice : voices_) {
    if (voice.sound == nullptr || frames == 0) continue;
    // A voice that is heard again from its middle fades in.
    voice.gain = voice.target = glm::mat2(0);
    voice.hasBegun = true;
    voice.head.advance(*voice.sound, frames);
    if (voice.isStopped || voice.head.isPastEnd(*voice.sound)) voice.sound = nullptr;
  }
}

}  // namespace relief::game
