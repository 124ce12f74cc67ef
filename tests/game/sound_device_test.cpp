#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <csignal>
#include <relief/core/file.hpp>

#include "audio/devices/device_keeper.hpp"
#include "audio/mixer.hpp"
#include "audio/sound_stream.hpp"
#include "support/bytes.hpp"
#include "support/files.hpp"
#include "support/sounds.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

// A sound card that the test plugs in and pulls out.
struct FakeCard {
  struct Device : game::SoundDevice {
    explicit Device(const FakeCard& owner) : card(owner) {}
    [[nodiscard]] bool isLost() const override { return !card.isPluggedIn; }
    const FakeCard& card;
  };

  bool isPluggedIn = false;
  int attempts = 0;
  game::SoundSamples second{2, game::kMixRate,
                            std::vector<std::int16_t>(2 * std::size_t{game::kMixRate}, 16384)};
  game::Mixer mixer;
  game::DeviceKeeper keeper{mixer, [this](game::Mixer&) -> Result<std::unique_ptr<game::SoundDevice>> {
                              ++attempts;
                              if (!isPluggedIn) return fail(ErrorCode::Device, "no card");
                              return std::make_unique<Device>(*this);
                            }};

  void wait(double seconds) {
    for (int i = 0; i < seconds * 16; ++i) keeper.poll(1.0 / 16);
  }
};

TEST_CASE_METHOD(FakeCard, "a device that appears late or comes back is opened, and the music goes on") {
  const game::VoiceId music = mixer.play(second, {.loops = true});
  const game::VoiceId shot = mixer.play(second, {});
  wait(0.75);
  CHECK(mixer.playbackOf(shot));
  wait(60);
  CHECK((!keeper.hasDevice() && !mixer.playbackOf(shot) && mixer.playbackOf(music)));
  CHECK(attempts < 25);

  isPluggedIn = true;
  wait(4);
  CHECK(keeper.hasDevice());
  std::vector<glm::vec2> heard(300);
  mixer.render(heard);
  CHECK((heard.front().x < 0.01f && heard.back() == glm::vec2(0.5f)));
  const int attemptsBefore = attempts;
  wait(10);
  CHECK(attempts == attemptsBefore);

  isPluggedIn = false;
  wait(0.125);
  CHECK(!keeper.hasDevice());
  isPluggedIn = true;
  wait(0.25);
  CHECK(keeper.hasDevice());
}

TEST_CASE_METHOD(FakeCard, "a device is never sent what would clip, and rendering allocates nothing") {
  std::vector<glm::vec2> heard(game::kMixRate / 2);
  const game::VoiceId voice = mixer.play(second, {.volume = 8, .loops = true});
  const std::size_t before = allocations();
  mixer.renderLimited(heard);
  const std::size_t after = allocations();
  CHECK(after == before);
  CHECK(std::ranges::all_of(heard, [](glm::vec2 frame) { return frame == Near(glm::vec2(1)); }));
  mixer.update(voice, {.loops = true});
  mixer.renderLimited(heard);
  CHECK(heard.back() == glm::vec2(0.5f));
}

// SDL's disk driver stands in for a card. It is there once its folder is.
struct DiskCard {
  Folder folder;
  std::filesystem::path file = folder.path() / "card" / "heard.raw";

  DiskCard() {
    SDL_SetHintWithPriority("SDL_AUDIODRIVER", "disk", SDL_HINT_OVERRIDE);
    SDL_setenv("SDL_DISKAUDIOFILE", file.string().c_str(), 1);
  }
  DiskCard(const DiskCard&) = delete;
  DiskCard& operator=(const DiskCard&) = delete;
  ~DiskCard() { SDL_ClearHints(); }

  void plugIn() const { std::filesystem::create_directory(file.parent_path()); }
  // The deadline only keeps a failure from hanging.
  [[nodiscard]] bool comesToSound() const {
    for (int i = 0; i < 6000; ++i) {
      if (readFile(file).value_or("").find_first_not_of('\0') != std::string::npos) return true;
      SDL_Delay(10);
    }
    return false;
  }
};

TEST_CASE_METHOD(DiskCard, "the speakers find a device with no call from the game, and catch no signal") {
  const auto handler = std::signal(SIGINT, SIG_DFL);
  game::Audio audio;
  CHECK(audio.isSilent());
  audio.play(take(audio.load(inRepository("tests/samples/sounds/tone.wav"))), {.loops = true});
  plugIn();
  CHECK(comesToSound());
  CHECK(std::signal(SIGINT, handler) == SIG_DFL);
}

TEST_CASE_METHOD(DiskCard, "a game's own use of SDL outlasts an Audio") {
  plugIn();
  SDL_SetMainReady();
  REQUIRE(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0);
  const SDL_AudioSpec wanted{.freq = 8000, .format = AUDIO_S16SYS, .channels = 1, .samples = 64};
  const SDL_AudioDeviceID own = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  CHECK(!game::Audio().isSilent());
  CHECK(SDL_GetAudioDeviceStatus(own) == SDL_AUDIO_PAUSED);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  CHECK(SDL_WasInit(0) == 0);
}

TEST_CASE_METHOD(FakeCard, "the limiter hears each ear") {
  const float side = GENERATE(-6.0f, 6.0f);
  std::vector<glm::vec2> heard(game::kMixRate / 10);
  mixer.play(second, {.volume = 8, .loops = true, .position = glm::vec3(side, 0, 0), .range = 1e9f});
  mixer.renderLimited(heard);
  CHECK(std::max(heard.back().x, heard.back().y) == Near(1.0f));
}

TEST_CASE_METHOD(FakeCard, "a stream keeps its place through a long wait for a device") {
  Folder folder;
  std::string ramp;
  for (int i = 0; i < 6 * game::kMixRate; ++i) ramp += int16s({i / 16, 0});
  const auto file = folder.write("ramp.wav", wavOf(1, 2, game::kMixRate, 16, ramp));
  mixer.play(std::make_shared<game::SoundStream>(take(game::openStreamDecoder(file)), std::nullopt), {});
  keeper.poll(5);
  mixer.refillStreams();
  std::vector<glm::vec2> heard(320);
  mixer.render(heard);
  CHECK(std::abs((heard.back().x * 32768) - (((5 * game::kMixRate) + 319) / 16.0f)) <= 1);
}

}  // namespace
}  // namespace relief::test
