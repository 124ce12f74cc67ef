// Streams, buses and priorities.
#include <relief/core/file.hpp>
#include <relief/game/audio.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "support/sounds.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

struct Studio {
  // It is stereo at the mixer's rate, so the mixer copies it.
  std::filesystem::path write(const std::string& name, int frames, const auto& leftAndRight) {
    std::string data;
    for (int i = 0; i < frames; ++i) {
      const glm::ivec2 frame = leftAndRight(i);
      data += int16s({frame.x, frame.y});
    }
    return folder.write(name, wavOf(1, 2, game::kMixRate, 16, data));
  }
  std::filesystem::path steady(const std::string& name, glm::ivec2 level) {
    return write(name, 4800, [&](int) { return level; });
  }
  std::filesystem::path ramp() {
    return write("ramp.wav", 30000, [](int i) { return glm::ivec2(i, 0); });
  }
  // Returns the last frame of the next so many seconds, in steps of 16 bits.
  glm::vec2 after(double seconds) {
    return audio.mix(static_cast<int>(seconds * game::kMixRate)).back() * 32768.0f;
  }

  Folder folder;
  game::Audio audio{game::AudioOutput::Memory};
};

TEST_CASE("a stream sounds as the loaded file does, through every loop") {
  const std::string name = GENERATE("tone.wav", "pair.ogg", "left.ogg", "pair.flac", "pair.opus");
  const game::Playback playback{.pitch = GENERATE(1.0f, 2.7f), .loops = GENERATE(false, true)};
  CAPTURE(name, playback.pitch, playback.loops);
  const std::filesystem::path file = inRepository("tests/samples/sounds/" + name);
  game::Audio loaded(game::AudioOutput::Memory);
  game::Audio streamed(game::AudioOutput::Memory);
  loaded.play(take(loaded.load(file)), playback);
  const game::VoiceId voice = take(streamed.stream(file, playback));
  const std::vector<glm::vec2> wanted = loaded.mix(2 * game::kMixRate);
  const std::vector<glm::vec2> heard = streamed.mix(2 * game::kMixRate);
  float widest = 0;
  for (std::size_t i = 0; i < heard.size(); ++i)
    widest = std::max(widest, glm::distance(heard[i], wanted[i]));
  CHECK(widest < 1e-4f);
  CHECK(streamed.isPlaying(voice) == playback.loops);
}

TEST_CASE_METHOD(Studio, "a loop goes back to its start with no gap, and its intro is heard once") {
  take(audio.playMusic(ramp(), {.loopStart = 0.25}));
  const std::vector<glm::vec2> heard = audio.mix(200000);
  int wrong = 0;
  for (int i = 0; i < 200000; ++i)
    wrong += std::lround(heard[i].x * 32768) == (i < 30000 ? i : 12000 + ((i - 30000) % 18000)) ? 0 : 1;
  CHECK(wrong == 0);
  CHECK(errorOf(audio.stream(ramp(), {.loops = true}, 1)) == Containing{"lies outside the sound"});
}

TEST_CASE_METHOD(Studio, "a track of four minutes plays in under 2 MB") {
  const auto file =
      folder.write("long.wav", wavOf(1, 2, 44100, 16, std::string(std::size_t{240} * 44100 * 4, '\x10')));
  const std::ptrdiff_t before = liveBytes();
  take(audio.playMusic(file));
  for (int second = 0; second < 5; ++second) {
    CHECK(after(1).x == Near(4112.0f, 2));
    CHECK(liveBytes() - before < 500'000);
  }
  audio.stopMusic(0);
  static_cast<void>(after(0.1));
  CHECK(liveBytes() - before < 100'000);
}

TEST_CASE_METHOD(Studio, "music cross-fades at an even power, and an error leaves the last track playing") {
  const auto left = steady("left.wav", {10000, 0});
  const auto right = steady("right.wav", {0, 10000});
  take(audio.playMusic(left));
  CHECK(errorOf(audio.playMusic("gone.ogg")) == Containing{"gone.ogg: cannot read"});
  CHECK(errorOf(audio.playMusic(inRepository("assets/hero.png"))) == Containing{"not a WAV, Ogg or FLAC"});
  CHECK(errorOf(audio.playMusic(inRepository("tests/samples/sounds/pair-ms.wav"))) ==
        Containing{"cannot be streamed"});
  CHECK(after(0.1) == Near(glm::vec2(10000, 0), 1));
  take(audio.playMusic(right, {.crossFade = 2}));
  CHECK(glm::length(after(0.5)) == Near(10000.0f, 20));
  take(audio.playMusic(right));
  CHECK(after(0.5) == Near(glm::vec2(7071), 80));
  CHECK(after(1.1) == Near(glm::vec2(0, 10000), 1));
}

TEST_CASE_METHOD(Studio,
                 "a shorter fade overtakes a longer, and a track that has ended can be played again") {
  const auto track = steady("left.wav", {10000, 0});
  take(audio.playMusic(track));
  audio.stopMusic(10);
  audio.stopMusic(0.1f);
  CHECK(after(0.2) == glm::vec2(0));
  for (int round = 0; round < 2; ++round) {
    take(audio.playMusic(track, {.loops = false}));
    CHECK(after(0.02) == Near(glm::vec2(10000, 0), 1));
    CHECK(after(5) == glm::vec2(0));
  }
}

TEST_CASE_METHOD(Studio, "stopping the music stops both tracks of a cross-fade") {
  take(audio.playMusic(steady("left.wav", {10000, 0})));
  take(audio.playMusic(steady("right.wav", {0, 10000}), {.crossFade = 8}));
  CHECK(after(0.2).x > 9000);
  audio.stopMusic(0);
  CHECK(after(0.1) == glm::vec2(0));
}

TEST_CASE_METHOD(Studio, "a stream that does not loop makes room as any other voice does") {
  const game::VoiceId stream = take(audio.stream(ramp(), {.priority = -5}));
  const game::SoundId sound = take(audio.load(ramp()));
  for (int i = 0; i < game::kMaxVoices; ++i) audio.play(sound);
  CHECK(!audio.isPlaying(stream));
}

TEST_CASE_METHOD(Studio, "a stream that turns out damaged ends with one error") {
  std::string bytes = take(readFile(inRepository("tests/samples/sounds/pair.flac")));
  bytes.resize(bytes.size() - 200);
  const Warnings warnings;
  const game::VoiceId voice = take(audio.stream(folder.write("cut.flac", bytes), {.loops = true}));
  static_cast<void>(after(3));
  CHECK_FALSE(audio.isPlaying(voice));
  CHECK(warnings.text == Containing{"the sound is damaged or cut short"});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
}

TEST_CASE_METHOD(Studio, "a bus fades and pauses its own voices alone, which keep their places") {
  audio.play(take(audio.load(ramp())), {.bus = game::Bus::Speech});
  audio.play(take(audio.load(steady("right.wav", {0, 8000}))), {.loops = true});
  audio.setBusVolume(game::Bus::Effects, 0, 1);
  CHECK(after(0.25) == Near(glm::vec2(12000, 6000), 50));
  audio.setBusPaused(game::Bus::Speech, true);
  CHECK(after(0.5) == Near(glm::vec2(0, 2000), 50));
  audio.setBusPaused(game::Bus::Speech, false);
  CHECK(after(0.125).x == Near(18000.0f, 300));
  CHECK(misuseOf([&] { audio.setBusPaused(game::Bus{16}, true); }) == "UnknownBus");
}

TEST_CASE_METHOD(Studio, "too many voices cost the one of lowest priority, and of those the quietest") {
  const game::SoundId sound = take(audio.load(ramp()));
  const game::VoiceId whisper = audio.play(sound, {.volume = 0.01f, .priority = 1});
  const game::VoiceId oldest = audio.play(sound);
  const game::VoiceId quiet = audio.play(sound, {.volume = 0.5f});
  const game::VoiceId idle = audio.play(sound, {.volume = 9, .priority = -1});
  for (int i = 4; i <= game::kMaxVoices; ++i) audio.play(sound);
  CHECK((!audio.isPlaying(idle) && audio.isPlaying(quiet)));
  audio.play(sound, {.volume = 0.1f});
  CHECK(audio.isPlaying(quiet));
  for (int i = 0; i < 2; ++i) audio.play(sound);
  CHECK((!audio.isPlaying(quiet) && audio.isPlaying(oldest) && audio.isPlaying(whisper)));
}

TEST_CASE("each format loops back to the very frame that it is given") {
  const std::string name = GENERATE("pair.ogg", "pair.flac", "pair.opus");
  CAPTURE(name);
  constexpr int kEnd = game::kMixRate / 4;
  constexpr int kStart = 4860;  // This is half a wave past a whole number of them.
  game::Audio audio(game::AudioOutput::Memory);
  take(audio.stream(inRepository("tests/samples/sounds/" + name), {.loops = true},
                    double{kStart} / game::kMixRate));
  const std::vector<glm::vec2> heard = audio.mix(game::kMixRate / 2);
  float widest = 0;
  for (int i = 300; i < kEnd - kStart - 300; ++i)
    widest = std::max(widest, glm::distance(heard[kEnd + i], heard[kStart + i]));
  CHECK(widest < 0.01f);
}

TEST_CASE_METHOD(Studio, "a WAV file with a long chunk before its samples streams") {
  std::string bytes = take(readFile(steady("a.wav", {10000, 0})));
  bytes.insert(36, "JUNK" + uint32s({100000}) + std::string(100000, '\0'));
  take(audio.playMusic(folder.write("art.wav", bytes)));
  CHECK(after(0.05) == Near(glm::vec2(10000, 0), 1));
}

TEST_CASE_METHOD(Studio, "a voice on a paused bus cuts off no other") {
  const game::SoundId sound = take(audio.load(ramp()));
  const game::VoiceId speech = audio.play(sound, {.bus = game::Bus::Speech});
  for (int i = 1; i < game::kMaxVoices; ++i) audio.play(sound, {.loops = true, .bus = game::Bus{4}});
  audio.setBusPaused(game::Bus::Effects, true);
  audio.play(sound);
  CHECK(audio.isPlaying(speech));
}

TEST_CASE_METHOD(Studio, "a track that follows one that was cut off starts at its full volume") {
  take(audio.playMusic(steady("a.wav", {8000, 0})));
  after(0.1);
  audio.stopMusic(0);
  take(audio.playMusic(steady("b.wav", {0, 8000})));
  CHECK(glm::distance(after(0.05), glm::vec2(0, 8000)) < 1);
}

TEST_CASE_METHOD(Studio, "voices too faint to hear leave their places to one that is heard") {
  const game::SoundId hum = take(audio.load(steady("hum.wav", {1000, 0})));
  for (int i = 0; i < game::kMaxVoices; ++i)
    audio.play(hum, {.volume = 0.0005f, .loops = true, .priority = 1});
  audio.play(take(audio.load(steady("shot.wav", {0, 8000}))));
  CHECK(after(0.05).y > 5000);
}

}  // namespace
}  // namespace relief::test
