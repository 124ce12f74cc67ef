#include "audio/mixer.hpp"

#include <functional>
#include <numbers>
#include <utility>

#include "audio/sound_stream.hpp"

namespace relief::game {
namespace {

constexpr float kFaintestAudible = 1e-3f;  // -60 dB
constexpr float kHighestGain = 16;
constexpr std::size_t kMixBlockFrames = 256;

}  // namespace

void Mixer::Fader::aimAt(float wanted, float seconds) {
  // A game may ask in every frame, so a fade that is under way can only be hastened.
  const float least = wanted == goal ? perFrame : 0;
  goal = wanted;
  if (!(seconds > 0)) value = goal;
  perFrame = seconds > 0 ? std::max(std::abs(goal - value) / (seconds * kMixRate), least) : 0;
}

void Mixer::Fader::advance(std::size_t frames) {
  const float step = perFrame * static_cast<float>(frames);
  value = std::clamp(goal, value - step, value + step);
}

bool Mixer::Voice::hasEnded() const { return stream != nullptr ? stream->isSpent() : head.isPastEnd(*sound); }

void Mixer::Voice::cutOff() {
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
  voice.head.loops = playback.loops || voice.stream != nullptr;
  const double speed = static_cast<double>(playback.pitch) * voice.sound->rate / kMixRate;
  voice.head.setSpeed(voice.stream != nullptr ? std::min(speed, SoundStream::kFastest) : speed);
}

void Mixer::cutLeastIfCrowded(const Voice& coming) {
  int audible = 0;
  Voice* least = nullptr;
  for (Voice& voice : voices_) {
    if (!voice.isPlaying() || loudnessOf(voice) < kFaintestAudible || busOf(voice).isPaused) continue;
    ++audible;
    if (!voice.playback.loops && rankOf(voice) < rankOf(least != nullptr ? *least : coming)) least = &voice;
  }
  if (audible >= kMaxVoices && least != nullptr) least->cutOff();
}

Mixer::Voice* Mixer::slotFor(const Voice& coming) {
  if (const auto free = std::ranges::find(voices_, nullptr, &Voice::sound); free != voices_.end())
    return &*free;
  if (voices_.size() < kMaxVirtualVoices) return &voices_.emplace_back();
  Voice& least = *std::ranges::min_element(voices_, {}, [this](const Voice& voice) {
    return std::tuple(voice.isPlaying(), voice.playback.priority, loudnessOf(voice), voice.playback.loops,
                      voice.order);
  });
  return !least.isPlaying() || rankOf(least) < rankOf(coming) ? &least : nullptr;
}

VoiceId Mixer::start(Voice voice) {
  voice.order = ++played_;
  assign(voice, voice.playback);
  voice.fade = {0, 0};
  voice.fade.aimAt(1, voice.playback.fadeIn);
  if (loudnessOf(voice) >= kFaintestAudible && !busOf(voice).isPaused) cutLeastIfCrowded(voice);
  Voice* slot = slotFor(voice);
  if (slot == nullptr) return {};
  voice.generation = std::max(slot->generation + 1, 1U);
  *slot = voice;
  return {static_cast<std::uint32_t>(slot - voices_.data()), voice.generation};
}

VoiceId Mixer::play(const SoundSamples& sound, const Playback& playback) {
  const std::scoped_lock lock(mutex_);
  return start({&sound, playback});
}

VoiceId Mixer::play(std::shared_ptr<SoundStream> stream, const Playback& playback) {
  const std::scoped_lock lock(mutex_);
  SoundStream& kept = *streams_.emplace_back(std::move(stream));
  return start({.sound = &kept.ring(), .playback = playback, .stream = &kept});
}

void Mixer::refillStreams() {
  std::vector<std::shared_ptr<SoundStream>> streams;  // The last use of one frees it here, outside the lock.
  {
    const std::scoped_lock lock(mutex_);
    streams = streams_;
    std::erase_if(streams_, [this](const std::shared_ptr<SoundStream>& stream) {
      return std::ranges::find(voices_, &stream->ring(), &Voice::sound) == voices_.end();
    });
  }
  for (const std::shared_ptr<SoundStream>& stream : streams) stream->refill();
}

void Mixer::update(VoiceId id, const Playback& playback) {
  const std::scoped_lock lock(mutex_);
  if (Voice* voice = find(id)) assign(*voice, playback);
}

void Mixer::stop(VoiceId id) {
  const std::scoped_lock lock(mutex_);
  if (Voice* voice = find(id)) voice->cutOff();
}

void Mixer::fadeOut(VoiceId id, float seconds) {
  const std::scoped_lock lock(mutex_);
  Voice* voice = find(id);
  if (voice == nullptr) return;
  voice->fade.aimAt(0, seconds);
  if (voice->fade.value == 0) voice->cutOff();
}

void Mixer::stopAll(const SoundSamples& sound) {
  const std::scoped_lock lock(mutex_);
  for (Voice& voice : voices_) {
    if (voice.sound == &sound) voice.cutOff();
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

void Mixer::setBusVolume(Bus bus, float volume, float seconds) {
  const std::scoped_lock lock(mutex_);
  buses_.at(static_cast<std::size_t>(bus)).volume.aimAt(volume, seconds);
}

void Mixer::setBusPaused(Bus bus, bool isPaused) {
  const std::scoped_lock lock(mutex_);
  buses_.at(static_cast<std::size_t>(bus)).isPaused = isPaused;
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
    if (voice.isPlaying() && voice.fade.goal == 0 && voice.fade.value == 0) voice.cutOff();
    if (voice.isPlaying() && loudnessOf(voice) > 0 && !busOf(voice).isPaused) {
      ranked_.push_back(&voice);
    } else if (voice.sound != nullptr) {
      voice.aimAt(glm::mat2(0));
    }
  }
  const auto mixed = std::min<std::ptrdiff_t>(std::ssize(ranked_), kMaxVoices);
  std::ranges::nth_element(ranked_, ranked_.begin() + mixed, std::greater{}, [this](const Voice* voice) {
    return std::pair(loudnessOf(*voice) >= kFaintestAudible, rankOf(*voice));
  });
  for (Voice* voice : std::span(ranked_).first(mixed)) {
    // Along a sine, two sounds that cross-fade keep the power of one.
    const float fade =
        voice->fade.value < 1 ? std::sin(voice->fade.value * std::numbers::pi_v<float> / 2) : 1;
    voice->aimAt(listener_.panningOf(voice->playback, voice->sound->channels) *
                 std::min(loudnessOf(*voice) * fade * volume_, kHighestGain));
  }
  for (Voice* voice : std::span(ranked_).subspan(mixed)) voice->aimAt(glm::mat2(0));
}

void Mixer::add(Voice& voice, std::span<glm::vec2> out) {
  if (!busOf(voice).isPaused) voice.fade.advance(out.size());
  // A stream whose file is slow to read waits for it.
  if (voice.stream != nullptr && voice.stream->readyFor(voice.head) < out.size()) return;
  if (voice.rampLeft == 0 && voice.gain == glm::mat2(0)) {
    if (!busOf(voice).isPaused) voice.head.advance(*voice.sound, out.size());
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
    const std::span block = out.subspan(at, std::min(kMixBlockFrames, out.size() - at));
    aimGains();
    for (Voice& voice : voices_) {
      if (voice.sound == nullptr) continue;
      add(voice, block);
      if (voice.stream != nullptr) voice.stream->follow(voice.head);
      if (voice.hasEnded() || (voice.isStopped && voice.rampLeft == 0)) voice.sound = nullptr;
    }
    for (BusState& bus : buses_) bus.volume.advance(block.size());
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

// A stream can pass only what it has decoded, so the time goes by in slices.
void Mixer::skip(double seconds) {
  constexpr double kLongest = 120;
  constexpr std::size_t kSlice = kMixRate / 20;
  for (auto left = static_cast<std::size_t>(std::clamp(seconds, 0.0, kLongest) * kMixRate); left > 0;) {
    const std::size_t frames = std::min(left, kSlice);
    refillStreams();
    skipFrames(frames);
    left -= frames;
  }
}

void Mixer::skipFrames(std::size_t frames) {
  const std::scoped_lock lock(mutex_);
  for (BusState& bus : buses_) bus.volume.advance(frames);
  for (Voice& voice : voices_) {
    if (voice.sound == nullptr) continue;
    const std::size_t passed = busOf(voice).isPaused ? 0 : frames;
    // A voice that is heard again from its middle fades in.
    voice.gain = voice.target = glm::mat2(0);
    voice.hasBegun = true;
    voice.fade.advance(passed);
    voice.head.advance(*voice.sound, voice.stream != nullptr
                                         ? std::min(passed, voice.stream->readyFor(voice.head))
                                         : passed);
    if (voice.stream != nullptr) voice.stream->follow(voice.head);
    if (voice.isStopped || voice.hasEnded() || voice.fade.goal + voice.fade.value == 0) voice.sound = nullptr;
  }
}

}  // namespace relief::game
