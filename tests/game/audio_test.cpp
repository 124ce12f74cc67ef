#include <numbers>
#include <relief/core/file.hpp>
#include <relief/game/audio.hpp>
#include <relief/render/camera.hpp>

#include "support/files.hpp"
#include "support/sounds.hpp"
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

TEST_CASE_METHOD(Heard,
                 "voices out of earshot take no room from the music, and are heard when it comes near") {
  const bool musicLoops = GENERATE(true, false);
  const glm::vec2 alone = once(tone, {});
  const VoiceId music = audio.play(tone, {.loops = musicLoops});
  const VoiceId torch = audio.play(tone, {.loops = true, .position = glm::vec3(100, 0, 0)});
  for (int i = 0; i < 2000; ++i) audio.play(tone, {.loops = i < 500, .position = glm::vec3(-100, 0, 0)});
  CHECK(audio.isPlaying(music));
  CHECK(loudness(0.1) == Near(alone, 0.01));
  audio.stop(music);
  audio.listenFrom(take(render::Camera{.center = {100, 0, 0}}.view({320, 240})));
  static_cast<void>(loudness(0.02));
  CHECK(audio.isPlaying(torch));
  CHECK(loudness(0.1) == Near(alone, 0.01));
}

TEST_CASE_METHOD(Heard, "of too many loops the loudest are mixed, and the others wait their turn") {
  const glm::vec2 alone = once(tone, {});
  const VoiceId loud = audio.play(tone, {.loops = true});
  for (int i = 0; i < 1023; ++i) audio.play(tone, {.volume = 0.01f, .loops = true});
  CHECK_FALSE(audio.play(tone, {.volume = 0}));
  CHECK(loudness(0.05) == Near(alone * 1.63f, 0.001));
  audio.stop(loud);
  static_cast<void>(loudness(0.01));
  CHECK(loudness(0.05) == Near(alone * 0.64f, 0.001));
}

// A sound of the test's own making, and what the mixer makes of it.
struct Synthesised {
  Audio audio{AudioOutput::Memory};
  Folder folder;

  SoundId load(const std::vector<float>& samples, int rate, int channels = 1) {
    const std::string data(reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float));
    return take(audio.load(folder.write("made.wav", wavOf(3, channels, rate, 32, data))));
  }
  // It is a tenth of a second of an amplitude of a half, in the left channel.
  SoundId sine(double hertz, int rate) {
    std::vector<float> samples(2 * (rate / 10));
    for (int i = 0; i < rate / 10; ++i)
      samples[2 * i] = 0.5 * std::sin(2 * std::numbers::pi * hertz * i / rate);
    return load(samples, rate, 2);
  }
};

// The figures are those of OpenAL Soft 1.19, on which games were first balanced.
TEST_CASE_METHOD(Synthesised, "the pan law and the highest gain stay as they were released") {
  const SoundId mono = load({0.25f}, kMixRate);
  const SoundId left = load({0.25f, 0}, kMixRate, 2);
  const auto gains = [&](SoundId sound, std::optional<glm::vec3> position, float volume = 1) {
    const VoiceId voice =
        audio.play(sound, {.volume = volume, .loops = true, .position = position, .range = 1e9f});
    const glm::vec2 heard = audio.mix(1000).back() * 4.0f;
    audio.stop(voice);
    return heard;
  };
  CHECK(gains(mono, {}) == Near(glm::vec2(0.5957f), 2e-4));
  CHECK(gains(mono, glm::vec3(1, 0, 0)) == Near(glm::vec2(0.3527f, 0.8168f), 2e-4));
  CHECK(gains(mono, glm::vec3(-3, 0, 0)) == Near(glm::vec2(0.9985f, 0.0747f), 2e-4));
  CHECK(gains(mono, glm::vec3(6, 0, 0)) == Near(glm::vec2(0, 1), 2e-4));
  CHECK(gains(left, {}) == Near(glm::vec2(1, 0), 2e-4));
  CHECK(gains(left, glm::vec3(1, 0, 0)) == Near(glm::vec2(0.1763f, 0.4084f), 2e-4));
  CHECK(gains(mono, {}, 100) == Near(glm::vec2(9.5306f), 2e-3));
}

TEST_CASE_METHOD(Synthesised,
                 "a resampled loop is within -66 dB of the ideal, across its seam and any blocks") {
  const auto [hertz, rate, pitch] = GENERATE(table<int, int, float>({{1000, 44100, 1},
                                                                     {15000, 44100, 1},
                                                                     {2500, 8000, 1},
                                                                     {9000, 96000, 1},
                                                                     {3000, 44100, 1.37f},
                                                                     {6000, 22050, 0.3f},
                                                                     {20, 48000, 200}}));
  CAPTURE(hertz, rate, pitch);
  audio.play(sine(hertz, rate), {.pitch = pitch, .loops = true});
  int frame = std::ssize(audio.mix(500));
  double worst = 0;
  for (const int count : {1, 7, 255, 4000, 16000}) {
    for (const glm::vec2 heard : audio.mix(count)) {
      const double ideal = 0.5 * std::sin(2 * std::numbers::pi * hertz * pitch * frame++ / kMixRate);
      worst = std::max(worst, std::abs(heard.x - ideal));
    }
  }
  CHECK(worst < 0.5 / 2000);
}

TEST_CASE_METHOD(Synthesised, "what a high pitch takes past the Nyquist frequency is filtered out") {
  audio.play(sine(15000, kMixRate), {.pitch = GENERATE(2.0f, 2.7f, 4.0f), .loops = true});
  static_cast<void>(audio.mix(500));
  float loudest = 0;
  for (const glm::vec2 heard : audio.mix(4000)) loudest = std::max(loudest, std::abs(heard.x));
  CHECK(loudest < 0.5f / 2000);
}

TEST_CASE_METHOD(Synthesised, "a sound keeps its attack, and no later change of gain clicks") {
  const VoiceId voice = audio.play(load({0.5f, 0.5f}, kMixRate, 2), {.loops = true});
  glm::vec2 last = audio.mix(1).front();
  CHECK(last == Near(glm::vec2(0.5f)));
  const auto rampsTo = [&](glm::vec2 wanted) {
    float steepest = 0;
    for (int i = 0; i < 100; ++i) {
      for (const glm::vec2 heard : audio.mix(3))
        steepest = std::max(steepest, glm::distance(heard, std::exchange(last, heard)));
    }
    return steepest < 0.003f && last == Near(wanted, 1e-3);
  };
  audio.update(voice, {.volume = 0.2f, .loops = true});
  CHECK(rampsTo(glm::vec2(0.1f)));
  audio.update(voice, {.loops = true, .position = glm::vec3(8, 0, 0)});
  CHECK(rampsTo({0, 0.25f}));
  audio.setVolume(2);
  CHECK(rampsTo({0, 0.5f}));
  audio.stop(voice);
  CHECK(!audio.isPlaying(voice));
  CHECK(rampsTo({0, 0}));
}

TEST_CASE_METHOD(Synthesised, "an empty sound ends at once, and the extremes of pitch and rate play") {
  const VoiceId empty = audio.play(load({}, kMixRate), {.loops = true});
  audio.play(load({0.25f, 0.25f}, 1, 2), {.pitch = 1e-3f});
  audio.play(load({0.25f, 0.25f}, 2000000000, 2), {.pitch = 1e3f, .loops = true});
  CHECK(audio.mix(1000).back() == Near(glm::vec2(0.25f + (0.25f * 0.91f)), 0.01));
  CHECK(!audio.isPlaying(empty));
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

TEST_CASE_METHOD(Heard, "a sound comes from the side on which the view shows it") {
  for (const float yaw : {0.0f, 180.0f}) {
    const render::View view = take(render::Camera{.yawDegrees = yaw}.view({320, 240}));
    audio.listenFrom(view);
    const glm::vec3 place(3, 3, 0);
    const glm::vec2 ears = once(tone, {.position = place});
    CHECK((ears.y > ears.x) == (view.worldToPixel(place).x > 160));
  }
}

}  // namespace
}  // namespace relief::test
