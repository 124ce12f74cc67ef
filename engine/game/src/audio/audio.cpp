#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>
#include <relief/core/detail/repair.hpp>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <relief/game/audio.hpp>

#include "audio/sound_file.hpp"

namespace relief::game {
namespace {

// The ears are this far behind the view's centre, so that what passes it does not leap from one to the other.
constexpr float kEarsBehind = 3;

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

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
  struct Voice {
    ALuint source = 0;
    std::uint32_t generation = 0;  // rises with each that is played, so the least is the oldest
    Playback playback;
  };

  explicit State(AudioOutput chosen) : output(chosen) {
    constexpr std::array<ALCint, 7> kInMemory{ALC_FORMAT_CHANNELS_SOFT,
                                              ALC_STEREO_SOFT,
                                              ALC_FORMAT_TYPE_SOFT,
                                              ALC_FLOAT_SOFT,
                                              ALC_FREQUENCY,
                                              kMixRate,
                                              0};
    if (output == AudioOutput::None) return;
    if (output == AudioOutput::Speakers) {
      device = alcOpenDevice(nullptr);
    } else if (const auto open = extension<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")) {
      device = open(nullptr);
    }
    if (device != nullptr)
      context = alcCreateContext(device, output == AudioOutput::Memory ? kInMemory.data() : nullptr);
    if (!enter()) {
      log(LogLevel::Info, "there is no sound device, so the game runs silent");
      return;
    }
    alDistanceModel(AL_NONE);
    voices.resize(kMaxVoices);
    for (Voice& voice : voices) alGenSources(1, &voice.source);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (enter()) {
      for (const Voice& voice : voices) alDeleteSources(1, &voice.source);
      alDeleteBuffers(static_cast<ALsizei>(buffers.size()), buffers.data());
      alcMakeContextCurrent(nullptr);
      alcDestroyContext(context);
    }
    if (device != nullptr) alcCloseDevice(device);
  }

  // Returns whether there is a context.
  [[nodiscard]] bool enter() const {
    return context != nullptr && alcMakeContextCurrent(context) == ALC_TRUE;
  }

  [[nodiscard]] static bool plays(const Voice& voice) {
    ALint state = AL_STOPPED;
    alGetSourcei(voice.source, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
  }

  [[nodiscard]] Voice* find(VoiceId id) {
    return id && id.index < voices.size() && voices[id.index].generation == id.generation && enter()
               ? &voices[id.index]
               : nullptr;
  }

  void apply(const Voice& voice) const {
    const Playback& playback = voice.playback;
    const glm::vec3 way = playback.position ? glm::dvec3(*playback.position) - listener : glm::dvec3(0);
    const float nearness =
        playback.position ? std::max(1 - (glm::length(way) / std::max(playback.range, 1e-6f)), 0.0f) : 1;
    alSourcef(voice.source, AL_GAIN, playback.volume * nearness);
    alSourcef(voice.source, AL_MAX_GAIN, std::max(playback.volume, 1.0f));
    alSourcef(voice.source, AL_PITCH, playback.pitch);
    alSourcei(voice.source, AL_LOOPING, playback.loops ? AL_TRUE : AL_FALSE);
    alSource3f(voice.source, AL_POSITION, glm::dot(glm::vec2(way), right), 0, -kEarsBehind);
    // Without this, a stereo sound would have no position.
    if (alIsExtensionPresent("AL_SOFT_source_spatialize") == AL_TRUE)
      alSourcei(voice.source, AL_SOURCE_SPATIALIZE_SOFT, playback.position ? AL_TRUE : AL_FALSE);
  }

  AudioOutput output;
  ALCdevice* device = nullptr;
  ALCcontext* context = nullptr;
  std::vector<ALuint> buffers;
  std::vector<Voice> voices;
  std::uint32_t played = 0;
  glm::dvec3 listener{0.0};
  glm::vec2 right{1.0f, 0.0f};
  detail::WarnedFields warned;
};

Audio::Audio(AudioOutput output) : state_(std::make_unique<State>(output)) {}
Audio::Audio(Audio&&) noexcept = default;
Audio& Audio::operator=(Audio&&) noexcept = default;
Audio::~Audio() = default;

bool Audio::isSilent() const { return state_->context == nullptr; }

Result<SoundId> Audio::load(const std::filesystem::path& file) {
  const auto sound =
      readFile(file).and_then([&](const std::string& bytes) { return decodeSound(bytes, file); });
  if (!sound) return fail(sound.error());
  ALuint buffer = 0;
  if (state_->enter()) {
    alGetError();
    alGenBuffers(1, &buffer);
    alBufferData(buffer, sound->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, sound->samples.data(),
                 static_cast<ALsizei>(std::span(sound->samples).size_bytes()), sound->rate);
    if (const ALenum error = alGetError(); error != AL_NO_ERROR) {
      alDeleteBuffers(1, &buffer);
      return fail(ErrorCode::Device, file, "", std::string("OpenAL refused it: ") + alGetString(error));
    }
  }
  state_->buffers.push_back(buffer);
  return static_cast<SoundId>(state_->buffers.size() - 1);
}

VoiceId Audio::play(SoundId sound, const Playback& playback) {
  expect(static_cast<std::size_t>(sound) < state_->buffers.size(), "UnknownSound",
         "this Audio did not load it");
  detail::Repair repair(state_->warned, "a sound");
  const Playback played = repaired(playback, {}, repair);
  if (repair.hasRejected() || !state_->enter()) return {};
  const auto voice = std::ranges::min_element(state_->voices, {}, [](const State::Voice& other) {
    const bool plays = State::plays(other);
    return std::tuple(plays, plays && other.playback.loops, other.generation);
  });
  alSourceStop(voice->source);
  voice->generation = ++state_->played;
  voice->playback = played;
  alSourcei(voice->source, AL_BUFFER, static_cast<ALint>(state_->buffers[static_cast<std::size_t>(sound)]));
  state_->apply(*voice);
  alSourcePlay(voice->source);
  return {static_cast<std::uint32_t>(voice - state_->voices.begin()), voice->generation};
}

void Audio::update(VoiceId voice, const Playback& playback) {
  if (State::Voice* found = state_->find(voice)) {
    detail::Repair repair(state_->warned, "a sound");
    found->playback = repaired(playback, found->playback, repair);
    state_->apply(*found);
  }
}

void Audio::stop(VoiceId voice) {
  if (const State::Voice* found = state_->find(voice)) alSourceStop(found->source);
}

bool Audio::isPlaying(VoiceId voice) const {
  const State::Voice* found = state_->find(voice);
  return found != nullptr && State::plays(*found);
}

void Audio::setVolume(float volume) {
  detail::Repair repair(state_->warned, "the listener");
  volume = repaired({.volume = volume}, {}, repair).volume;
  if (!repair.hasRejected() && state_->enter()) alListenerf(AL_GAIN, volume);
}

void Audio::listenFrom(const render::View& view) {
  detail::Repair repair(state_->warned, "the listener");
  repair.finite(state_->listener, "place", std::exchange(state_->listener, view.origin));
  repair.finite(state_->right, "heading", std::exchange(state_->right, view.groundDirection({1, 0})));
  if (!state_->enter()) return;
  for (const State::Voice& voice : state_->voices) {
    if (voice.playback.position && State::plays(voice)) state_->apply(voice);
  }
}

std::vector<glm::vec2> Audio::mix(int frames) {
  expect(state_->output == AudioOutput::Memory && frames >= 0, "NotInMemory",
         "mix() is for AudioOutput::Memory");
  std::vector<glm::vec2> mixed(frames, glm::vec2(0));
  if (state_->enter() && frames > 0)
    extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT")(state_->device, mixed.data(), frames);
  return mixed;
}

}  // namespace relief::game
