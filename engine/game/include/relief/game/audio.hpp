// Sound. With no device all of it still works, and nothing is heard. Use it from one thread.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <relief/core/handle.hpp>
#include <relief/render/view.hpp>

namespace relief::game {

// An empty id stands for the first sound that its Audio loaded. Use std::optional for a sound that may be
// missing.
enum class SoundId : std::uint32_t {};
// sim::StateHash takes this part of the id, which counts the loads of its Audio.
[[nodiscard]] constexpr std::uint32_t hashedNumberOf(SoundId id) {
  return static_cast<std::uint32_t>(id) & 0xffffffU;
}
using VoiceId = Handle<struct VoiceTag>;

inline constexpr int kMaxVoices = 64;
inline constexpr std::int64_t kMaxSoundSamples = std::int64_t{1} << 27;  // 25 minutes of stereo at 44.1 kHz
inline constexpr int kMixRate = 48000;

enum class AudioOutput : std::uint8_t {
  Speakers,  // A device that is lost, or that appears later, is opened by itself.
  None,
  Memory,  // Audio::mix returns it, and no time passes otherwise
};

// Each voice belongs to a bus, which has a volume and can be paused. Any number below kMaxBuses is one.
enum class Bus : std::uint8_t { Effects, Music, Speech, Interface };
inline constexpr std::size_t kMaxBuses = 16;

struct Playback {
  float volume = 1;
  float pitch = 1;  // 2 is an octave up, and twice as fast
  bool loops = false;
  // With one it comes from the left or right, and fades evenly to nothing at `range` from the listener.
  std::optional<glm::vec3> position;
  float range = 16;
  Bus bus = Bus::Effects;
  int priority = 0;  // When there are too many voices, the lowest goes first, and of those the quietest.
  float fadeIn = 0;  // It rises from silence in this many seconds.
};

struct Music {
  float volume = 1;
  float crossFade = 1;  // It takes over from the last track in this many seconds.
  bool loops = true;
  double loopStart = 0;  // A loop goes back to this second, so what comes before is heard once.
};

class Audio {
 public:
  explicit Audio(AudioOutput output = AudioOutput::Speakers);
  Audio(Audio&&) noexcept;
  Audio& operator=(Audio&&) noexcept;
  ~Audio();

  // Returns whether there is no device at the moment.
  [[nodiscard]] bool isSilent() const;

  // WAV, Ogg Vorbis, Opus or FLAC, mono or stereo. It is unpacked whole. A file that is loaded already, and
  // has not changed, gives the same id.
  [[nodiscard]] Result<SoundId> load(const std::filesystem::path& file);
  // Undoes one load. With the last, its voices fade out and it is freed. Playing it then does nothing.
  void remove(SoundId sound);
  // Loads the sounds again whose files have been saved since, and returns how many. Their voices fade out.
  // A broken save is logged and changes nothing.
  std::size_t reloadChanged();
  // Returns the bytes of all its sounds.
  [[nodiscard]] std::size_t memory() const;

  // Past kMaxVoices audible voices, the least that does not loop is cut off: by priority, then by loudness,
  // then the oldest. Those out of earshot do not count, and keep time. A voice that has ended is harmless to
  // use.
  VoiceId play(SoundId sound, const Playback& playback = {});
  void update(VoiceId voice, const Playback& playback);
  void stop(VoiceId voice);
  // Stops it once it has faded to silence.
  void fadeOut(VoiceId voice, float seconds);
  [[nodiscard]] bool isPlaying(VoiceId voice) const;

  // Plays a file of any length while it reads it, in about half a megabyte. Whether it loops is fixed at the
  // start.
  [[nodiscard]] Result<VoiceId> stream(const std::filesystem::path& file, const Playback& playback = {},
                                       double loopStart = 0);
  // Streams a track on Bus::Music, and cross-fades to it from the last. The track that is playing goes on.
  // After an error, so does the last.
  [[nodiscard]] Result<void> playMusic(const std::filesystem::path& file, const Music& music = {});
  void stopMusic(float seconds = 1);

  // The bus comes to that volume in that many seconds.
  void setBusVolume(Bus bus, float volume, float seconds = 0);
  // The voices of a paused bus keep their places.
  void setBusPaused(Bus bus, bool isPaused);

  void setVolume(float volume);
  // The listener stands at the view's centre, with the screen's right at its right.
  void listenFrom(const render::View& view);

  // The next so many pairs of left and right, at kMixRate. It is for AudioOutput::Memory.
  [[nodiscard]] std::vector<glm::vec2> mix(int frames);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace relief::game
