#include <relief/core/file.hpp>
#include <relief/game/audio.hpp>
#include <relief/render/camera.hpp>

#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

// The tone is 400 Hz for a quarter of a second.
struct Heard {
  Audio audio{AudioOutput::Memory};
  SoundId tone = take(audio.load(inRepository("tests/samples/sounds/tone.wav")));
  int crossings = 0;

  // The root mean square of each ear, over the next so many seconds.
  glm::vec2 loudness(double seconds) {
    const std::vector<glm::vec2> samples = audio.mix(static_cast<int>(seconds * kMixRate));
    glm::vec2 sum(0);
    crossings = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
      sum += samples[i] * samples[i];
      crossings += samples[i - 1].x < 0 && samples[i].x >= 0 ? 1 : 0;
    }
    return glm::sqrt(sum / static_cast<float>(samples.size()));
  }
  glm::vec2 once(SoundId sound, const Playback& playback) {
    const VoiceId voice = audio.play(sound, playback);
    static_cast<void>(loudness(0.02));
    const glm::vec2 heard = loudness(0.1);
    audio.stop(voice);
    static_cast<void>(audio.mix(kMixRate / 10));
    return heard;
  }
};

TEST_CASE_METHOD(Heard, "a volume that fades past 0 is silent, and a NaN changes nothing") {
  const Warnings warnings;
  CHECK(once(tone, {.volume = -1e-7f}) == Near(glm::vec2(0)));
  CHECK_FALSE(audio.play(tone, {.pitch = std::nanf("")}));
  const glm::vec2 half = once(tone, {.volume = 0.5f});
  const VoiceId voice = audio.play(tone, {.volume = 0.5f});
  audio.update(voice, {.volume = std::nanf("")});
  audio.setVolume(std::nanf(""));
  static_cast<void>(loudness(0.02));
  CHECK(loudness(0.1) == Near(half, 0.01));
  CHECK(std::ranges::count(warnings.text, '\n') == 3);
}

TEST_CASE_METHOD(Heard, "a sound plays at its pitch and volume, and ends unless it loops") {
  const glm::vec2 full = once(tone, {});
  CHECK(full.x > 0.15f);
  CHECK(full.x == Near(full.y, 0.01));
  CHECK(crossings == Near(40, 1));
  CHECK(once(tone, {.volume = 0.5f}) == Near(full / 2.0f, 0.01));
  static_cast<void>(once(tone, {.pitch = 2}));
  CHECK(crossings == Near(80, 1));

  const VoiceId single = audio.play(tone);
  const VoiceId looped = audio.play(tone, {.loops = true});
  static_cast<void>(loudness(0.4));
  CHECK(!audio.isPlaying(single));
  CHECK(audio.isPlaying(looped));
  CHECK(loudness(0.5) == Near(full, 0.01));
  audio.setVolume(0.25f);
  audio.stop(single);
  static_cast<void>(loudness(0.05));
  CHECK(loudness(0.5) == Near(full / 4.0f, 0.01));
}

TEST_CASE_METHOD(Heard, "a sound comes from its side of the screen, and fades to nothing at its range") {
  audio.listenFrom(take(render::Camera{.center = {100, 0, 0}}.view({320, 240})));
  const glm::vec2 right = once(tone, {.position = glm::vec3(104, 4, 0)});
  const glm::vec2 left = once(tone, {.position = glm::vec3(96, -4, 0)});
  CHECK(right.y > 1.5f * right.x);
  CHECK(left == Near(glm::vec2(right.y, right.x), 0.01));
  CHECK(once(tone, {.position = glm::vec3(108, 8, 0)}).y < 0.7f * right.y);
  CHECK(once(tone, {.position = glm::vec3(117, 0, 0)}) == Near(glm::vec2(0), 1e-3));
  const glm::vec2 stereo = once(take(audio.load(inRepository("tests/samples/sounds/left.ogg"))), {});
  CHECK(stereo.x > 0.1f);
  CHECK(stereo.y < stereo.x / 10);
}

TEST_CASE_METHOD(Heard, "past the limit the oldest voice that does not loop makes room") {
  const VoiceId music = audio.play(tone, {.loops = true});
  const VoiceId first = audio.play(tone);
  VoiceId last;
  for (int i = 1; i < kMaxVoices; ++i) last = audio.play(tone);
  CHECK((audio.isPlaying(music) && !audio.isPlaying(first) && audio.isPlaying(last)));
}

TEST_CASE("with no device a game runs silent, and bad files are still refused") {
  Audio audio(AudioOutput::None);
  CHECK(audio.isSilent());
  const VoiceId voice = audio.play(take(audio.load(inRepository("tests/samples/sounds/left.ogg"))));
  audio.update(voice, {.volume = 0.5f});
  audio.stop(voice);
  CHECK(!audio.isPlaying(voice));
  Folder folder;
  CHECK(errorOf(audio.load(folder.write("text.wav", "not a sound"))) == Containing{"text.wav"});
  for (const std::string name : {"tone.wav", "left.ogg"}) {
    const std::string bytes = take(readFile(inRepository("tests/samples/sounds") / name));
    CHECK(errorOf(audio.load(folder.write(name, bytes.substr(0, bytes.size() - 200)))) ==
          Containing{"cut short"});
  }
}

}  // namespace
}  // namespace relief::test
