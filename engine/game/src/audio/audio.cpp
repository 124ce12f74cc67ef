#include <relief/core/assert.hpp>
#include <relief/core/detail/repair.hpp>
#include <relief/game/audio.hpp>

#include "audio/devices/speakers.hpp"
#include "audio/sound_bank.hpp"
#include "audio/sound_stream.hpp"

namespace relief::game {
namespace {

void expectBus(Bus bus) {
  expect(static_cast<std::size_t>(bus) < kMaxBuses, "UnknownBus", "a bus's number is below kMaxBuses");
}

Playback repaired(Playback playback, const Playback& before, detail::Repair& repair) {
  constexpr float kLoudest = 1e3f;
  constexpr float kLowestPitch = 1e-3f;
  constexpr float kHighestPitch = 1e3f;
  repair.clamp(playback.volume, "volume", 0, kLoudest, before.volume);
  repair.clamp(playback.pitch, "pitch", kLowestPitch, kHighestPitch, before.pitch);
  repair.amount(playback.range, "range", before.range);
  repair.amount(playback.fadeIn, "fadeIn", 0);
  expectBus(playback.bus);
  if (playback.position)
    repair.finite(*playback.position, "position", before.position.value_or(glm::vec3(0)));
  return playback;
}

}  // namespace

struct Audio::State {
  explicit State(AudioOutput chosen)
      : output(chosen),
        sounds(chosen != AudioOutput::None),
        speakers(chosen == AudioOutput::Speakers ? openSpeakers(mixer) : nullptr) {}

  AudioOutput output;
  // The speakers read the mixer, which reads the sounds, so they are destroyed in that order.
  SoundBank sounds;
  Mixer mixer;
  std::unique_ptr<Speakers> speakers;
  Listener listener;
  detail::WarnedFields warned;
  VoiceId music;
  std::vector<VoiceId> fadingMusic;
  std::filesystem::path track;
};

Audio::Audio(AudioOutput output) : state_(std::make_unique<State>(output)) {}
Audio::Audio(Audio&&) noexcept = default;
Audio& Audio::operator=(Audio&&) noexcept = default;
Audio::~Audio() = default;

bool Audio::isSilent() const {
  return state_->speakers ? !state_->speakers->hasDevice() : state_->output == AudioOutput::None;
}

Result<SoundId> Audio::load(const std::filesystem::path& file) {
  state_->sounds.freeSilenced(state_->mixer);
  return state_->sounds.load(file);
}

void Audio::remove(SoundId sound) { state_->sounds.remove(sound, state_->mixer); }
std::size_t Audio::reloadChanged() { return state_->sounds.reloadChanged(state_->mixer); }

std::size_t Audio::memory() const {
  state_->sounds.freeSilenced(state_->mixer);
  return state_->sounds.bytes();
}

VoiceId Audio::play(SoundId sound, const Playback& playback) {
  state_->sounds.freeSilenced(state_->mixer);
  const SoundSamples* samples = state_->sounds.find(sound);
  detail::Repair repair(state_->warned, "a sound");
  const Playback played = repaired(playback, {}, repair);
  if (samples == nullptr || repair.hasRejected() || state_->output == AudioOutput::None) return {};
  return state_->mixer.play(*samples, played);
}

void Audio::update(VoiceId voice, const Playback& playback) {
  if (const std::optional<Playback> before = state_->mixer.playbackOf(voice)) {
    detail::Repair repair(state_->warned, "a sound");
    state_->mixer.update(voice, repaired(playback, *before, repair));
  }
}

void Audio::stop(VoiceId voice) { state_->mixer.stop(voice); }

bool Audio::isPlaying(VoiceId voice) const { return state_->mixer.playbackOf(voice).has_value(); }

void Audio::fadeOut(VoiceId voice, float seconds) { state_->mixer.fadeOut(voice, seconds); }

Result<VoiceId> Audio::stream(const std::filesystem::path& file, const Playback& playback, double loopStart) {
  OpenedStream decoder = openStreamDecoder(file);
  if (!decoder) return fail(decoder.error());
  const double frame = std::round(loopStart * (*decoder)->rate);
  if (std::isnan(frame) || frame < 0 || frame >= static_cast<double>((*decoder)->frames))
    return fail(ErrorCode::InvalidArgument, file, "", "the start of the loop lies outside the sound");
  detail::Repair repair(state_->warned, "a sound");
  const Playback played = repaired(playback, {}, repair);
  if (repair.hasRejected() || state_->output == AudioOutput::None) return VoiceId{};
  auto stream = std::make_shared<SoundStream>(
      std::move(*decoder), played.loops ? std::optional(static_cast<std::int64_t>(frame)) : std::nullopt);
  stream->refill();
  return state_->mixer.play(std::move(stream), played);
}

Result<void> Audio::playMusic(const std::filesystem::path& file, const Music& music) {
  constexpr int kMusicPriority = 1000;
  State& state = *state_;
  const bool followsAnother = isPlaying(state.music);
  const Playback playback{.volume = music.volume,
                          .loops = music.loops,
                          .bus = Bus::Music,
                          .priority = kMusicPriority,
                          .fadeIn = followsAnother ? music.crossFade : 0};
  if (followsAnother && file == state.track) {
    update(state.music, playback);
    return {};
  }
  return stream(file, playback, music.loopStart).map([&](VoiceId voice) {
    stopMusic(music.crossFade);
    state.music = voice;
    state.track = file;
  });
}

void Audio::stopMusic(float seconds) {
  std::vector<VoiceId>& fading = state_->fadingMusic;
  if (!state_->track.empty()) fading.push_back(state_->music);
  std::erase_if(fading, [this](VoiceId voice) { return !isPlaying(voice); });
  for (const VoiceId voice : fading) fadeOut(voice, seconds);
  state_->track.clear();
}

void Audio::setBusVolume(Bus bus, float volume, float seconds) {
  detail::Repair repair(state_->warned, "a bus");
  volume = repaired({.volume = volume, .bus = bus}, {}, repair).volume;
  if (!repair.hasRejected()) state_->mixer.setBusVolume(bus, volume, seconds);
}

void Audio::setBusPaused(Bus bus, bool isPaused) {
  expectBus(bus);
  state_->mixer.setBusPaused(bus, isPaused);
}

void Audio::setVolume(float volume) {
  detail::Repair repair(state_->warned, "the listener");
  volume = repaired({.volume = volume}, {}, repair).volume;
  if (!repair.hasRejected()) state_->mixer.setVolume(volume);
}

void Audio::listenFrom(const render::View& view) {
  detail::Repair repair(state_->warned, "the listener");
  Listener listener{view.origin, view.groundDirection({1, 0})};
  repair.finite(listener.place, "place", state_->listener.place);
  repair.finite(listener.right, "heading", state_->listener.right);
  state_->mixer.setListener(state_->listener = listener);
}

std::vector<glm::vec2> Audio::mix(int frames) {
  expect(state_->output == AudioOutput::Memory && frames >= 0, "NotInMemory",
         "mix() is for AudioOutput::Memory");
  std::vector<glm::vec2> mixed(frames);
  constexpr std::size_t kBetweenRefills = 2048;
  for (std::size_t at = 0; at < mixed.size(); at += kBetweenRefills) {
    state_->mixer.refillStreams();
    state_->mixer.render(std::span(mixed).subspan(at, std::min(kBetweenRefills, mixed.size() - at)));
  }
  return mixed;
}

}  // namespace relief::game
