// Plays through Web Audio, with no thread or worklet: the page's event loop mixes short buffers a little
// ahead of time, and schedules them end to end. The calls into the mixer never suspend, so they are safe
// while Asyncify or JSPI holds the game's own loop.
#ifdef __EMSCRIPTEN__
#include <emscripten.h>

#include "audio/devices/speakers.hpp"
#include "audio/mixer.hpp"

EM_JS_DEPS(reliefSpeakers, "$getWasmTableEntry");

// clang-format off
EM_JS(bool, reliefOpenSpeakers, (void* self, void* render, void* skip, int rate, int mostFrames), {
  if (!globalThis.AudioContext) return false;
  // The lead is how many frames are mixed ahead. It grows when a slow frame makes a gap, and shrinks slowly.
  const leastLead = 0.05 * rate, mostLead = 0.25 * rate, leastFrames = 512;
  let context = null, lead = leastLead, next = 0, before = performance.now();

  // A browser lets sound start only after a gesture, and may suspend it again, as for a telephone call.
  const wake = () => {
    try {
      if (!context || context.state == 'closed') {
        context = new AudioContext({sampleRate: rate});
        next = 0;
      }
      if (context.state != 'running') context.resume().catch(() => {});
    } catch (error) {
      // There is no device. The next gesture tries again.
    }
  };
  const schedule = (frames) => {
    const first = getWasmTableEntry(render)(self, frames) >>> 2;
    const buffer = context.createBuffer(2, frames, rate);
    for (let channel = 0; channel < 2; ++channel) {
      const samples = buffer.getChannelData(channel);
      for (let i = 0; i < frames; ++i) samples[i] = HEAPF32[first + 2 * i + channel];
    }
    const source = context.createBufferSource();
    source.buffer = buffer;
    source.onended = pump;  // A hidden page's timers are slowed, and this event is not.
    source.connect(context.destination);
    source.start(next / rate);
    next += frames;
  };
  const pump = () => {
    if (ABORT || !Module['reliefSpeakers'][self]) return;
    const seconds = (performance.now() - before) / 1000;
    before += seconds * 1000;
    if (!context || context.state != 'running') return getWasmTableEntry(skip)(self, seconds);
    const now = Math.ceil(context.currentTime * rate);
    const soonest = now + Math.ceil((context.baseLatency || 0) * rate) + 128;
    if (next < soonest) {
      if (next > 0) lead = Math.min(mostLead, 1.5 * lead + soonest - next);
      next = soonest + leastFrames;
    }
    lead = Math.max(leastLead, lead * (1 - 0.05 * seconds));
    while (soonest + lead - next >= leastFrames) schedule(Math.min(mostFrames, Math.floor(soonest + lead - next)));
  };

  const gestures = ['keydown', 'mousedown', 'pointerup', 'touchend'];
  const timer = setInterval(pump, 10);
  for (const gesture of gestures) addEventListener(gesture, wake, true);
  Module['reliefSpeakers'] = Module['reliefSpeakers'] || {};
  Module['reliefSpeakers'][self] = () => {
    clearInterval(timer);
    for (const gesture of gestures) removeEventListener(gesture, wake, true);
    if (context) context.close().catch(() => {});
  };
  Module['reliefSpeakers'][self].isRunning = () => context?.state == 'running';
  if (navigator.userActivation && navigator.userActivation.hasBeenActive) wake();
  return true;
});

EM_JS(bool, reliefSpeakersRun, (const void* self), { return Module['reliefSpeakers'][self].isRunning(); });

EM_JS(void, reliefCloseSpeakers, (void* self), {
  Module['reliefSpeakers'][self]();
  delete Module['reliefSpeakers'][self];
});
// clang-format on

namespace relief::game {
namespace {

class WebSpeakers final : public Speakers {
 public:
  explicit WebSpeakers(Mixer& mixer)
      : mixer_(mixer),
        isOpen_(reliefOpenSpeakers(this, reinterpret_cast<void*>(render), reinterpret_cast<void*>(skip),
                                   kMixRate, kMostFrames)) {}
  WebSpeakers(const WebSpeakers&) = delete;
  WebSpeakers& operator=(const WebSpeakers&) = delete;
  ~WebSpeakers() override {
    if (isOpen_) reliefCloseSpeakers(this);
  }

  [[nodiscard]] bool hasDevice() const override { return isOpen_ && reliefSpeakersRun(this); }

 private:
  static constexpr int kMostFrames = 2048;

  static const glm::vec2* render(WebSpeakers* self, int frames) {
    self->mixer_.refillStreams();
    self->mixer_.renderLimited(std::span(self->frames_).first(frames));
    return self->frames_.data();
  }
  static void skip(WebSpeakers* self, double seconds) { self->mixer_.skip(seconds); }

  Mixer& mixer_;
  std::array<glm::vec2, kMostFrames> frames_{};
  bool isOpen_;
};

}  // namespace

std::unique_ptr<Speakers> openSpeakers(Mixer& mixer) { return std::make_unique<WebSpeakers>(mixer); }

}  // namespace relief::game
#endif
