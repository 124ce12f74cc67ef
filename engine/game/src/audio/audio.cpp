#include <deque>
#include <relief/core/assert.hpp>
#include <relief/core/detail/repair.hpp>
#include <relief/core/file.hpp>
#include <relief/game/audio.hpp>

#include "audio/devices/speakers.hpp"
#include "audio/formats/sound_file.hpp"
#include "audio/mixer.hpp"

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
      : output(chosen), speakers(chosen == AudioOutput::Speakers ? openSpeakers(mixer) : nullptr) {}

  AudioOutput output;
  // The speakers read the mixer, which reads the sounds, so they are destroyed in that order.
  std::deque<SoundSamples> sounds;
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
  auto sound = readFile(file).and_then([&](const std::string& bytes) { return decodeSound(bytes, file); });
  if (!sound) return fail(sound.error());
  state_->sounds.push_back(state_->output == AudioOutput::None ? SoundSamples{} : std::move(*sound));
  return static_cast<SoundId>(state_->sounds.size() - 1);
}

VoiceId Audio::play(SoundId sound, const Playback& playback) {
  const auto index = static_cast<std::size_t>(sound);
  expect(index < state_->sounds.size(), "UnknownSound", "this Audio did not load it");
  detail::Repair repair(state_->warned, "a sound");
  const Playback played = repaired(playback, {}, repair);
  if (repair.hasRejected() || state_->output == AudioOutput::None) return {};
  return state_->mixer.play(state_->sounds[index], played);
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
