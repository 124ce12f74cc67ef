#include <relief/core/assert.hpp>
#include <relief/core/detail/repair.hpp>
#include <relief/game/audio.hpp>

#include "audio/devices/speakers.hpp"
#include "audio/sound_bank.hpp"

namespace relief::game {
namespace {

Playback repaired(Playback playback, const Playback& before, detail::Repair& repair) {
  constexpr float kLoudest = 1e3f;
  constexpr float kLowestPitch = 1e-3f;
  constexpr float kHighestPitch = 1e3f;
  repair.clamp(playback.volume, "volume", 0, kLoudest, before.volume);
  repair.clamp(playback.pitch, "pitch", kLowestPitch, kHighestPitch, before.pitch);
  repair.amount(playback.range, "range", before.range);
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
  state_->mixer.render(mixed);
  return mixed;
}

}  // namespace relief::game
