// The device, through SDL 2. A game may use SDL too, so this only takes a counted reference to the audio
// subsystem, opens a device of its own, and leaves hints and signal handlers as it finds them.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdarg>
#include <mutex>

#include "audio/devices/sound_device.hpp"
#include "audio/mixer.hpp"

namespace relief::game {
namespace {

// SDL's reference counts are not thread-safe, and each Audio has its own thread.
std::mutex sdlMutex;

// ALSA prints a page of errors where there is no card. This silences it on the calling thread alone.
void silenceAlsa() {
#ifdef __linux__
  using Handler = void (*)(const char*, int, const char*, int, const char*, va_list);
  // The library stays loaded, or it would forget the handler.
  static void* const kAlsa = SDL_LoadObject("libasound.so.2");
  if (void* setHandler = kAlsa != nullptr ? SDL_LoadFunction(kAlsa, "snd_lib_error_set_local") : nullptr)
    reinterpret_cast<Handler (*)(Handler)>(setHandler)(
        [](const char*, int, const char*, int, const char*, va_list) {});
#endif
}

// SDL keeps an error message for each thread, and frees it by itself only if it started that thread.
struct SdlThreadData {
  SdlThreadData() = default;
  SdlThreadData(const SdlThreadData&) = delete;
  SdlThreadData& operator=(const SdlThreadData&) = delete;
  ~SdlThreadData() { SDL_TLSCleanup(); }
};

bool startSdlAudio() {
  // Audio starts SDL's events, which would catch Ctrl-C and SIGTERM for a queue that nobody reads.
  const bool wouldCatchSignals = SDL_WasInit(SDL_INIT_EVENTS) == 0 &&
                                 SDL_GetHintBoolean(SDL_HINT_NO_SIGNAL_HANDLERS, SDL_FALSE) == SDL_FALSE;
  if (wouldCatchSignals) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetMainReady();
  const bool hasStarted = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
  if (wouldCatchSignals) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "0");
  return hasStarted;
}

class SdlDevice final : public SoundDevice {
 public:
  explicit SdlDevice(SDL_AudioDeviceID id) : id_(id) {}
  SdlDevice(const SdlDevice&) = delete;
  SdlDevice& operator=(const SdlDevice&) = delete;
  ~SdlDevice() override {
    const std::scoped_lock lock(sdlMutex);
    if (SDL_WasInit(SDL_INIT_AUDIO) == 0) return;  // The game's SDL_Quit has closed the device.
    SDL_CloseAudioDevice(id_);
    // The next device then chooses its driver anew, as the sound server may have come or gone.
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
  }

  [[nodiscard]] bool isLost() const override {
    const std::scoped_lock lock(sdlMutex);
    return SDL_GetAudioDeviceStatus(id_) == SDL_AUDIO_STOPPED;
  }

 private:
  SDL_AudioDeviceID id_;
};

void SDLCALL fillSdlBuffer(void* mixer, Uint8* buffer, int bytes) {
  static_cast<Mixer*>(mixer)->renderLimited(
      {reinterpret_cast<glm::vec2*>(buffer), bytes / sizeof(glm::vec2)});
}

}  // namespace

Result<std::unique_ptr<SoundDevice>> openSoundDevice(Mixer& mixer) {
  const std::scoped_lock lock(sdlMutex);
  thread_local const SdlThreadData kFreedWithThread;
  silenceAlsa();
  if (!startSdlAudio()) return fail(ErrorCode::Device, "", "SDL", SDL_GetError());
  constexpr Uint16 kBufferFrames = 1024;  // 21 ms
  const SDL_AudioSpec wanted{.freq = kMixRate,
                             .format = AUDIO_F32SYS,
                             .channels = 2,
                             .samples = kBufferFrames,
                             .callback = fillSdlBuffer,
                             .userdata = &mixer};
  const SDL_AudioDeviceID id =
      SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, SDL_AUDIO_ALLOW_SAMPLES_CHANGE);
  if (id == 0) {
    Error error(ErrorCode::Device, "", "SDL", SDL_GetError());
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return fail(std::move(error));
  }
  SDL_PauseAudioDevice(id, 0);
  return std::make_unique<SdlDevice>(id);
}

}  // namespace relief::game
