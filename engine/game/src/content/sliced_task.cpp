// The tasks are Emscripten's fibers, which Asyncify unwinds and rewinds.
#include <emscripten/emscripten.h>
#include <emscripten/fiber.h>

#include <algorithm>
#include <array>
#include <relief/core/detail/task_local.hpp>
#include <relief/game/detail/sliced_task.hpp>
#include <utility>
#include <vector>

namespace relief::detail {
namespace {

constexpr std::size_t kStackBytes = 1 << 20, kUnwindBytes = 1 << 18;
constexpr double kPollSeconds = 0.008;

}  // namespace

struct SlicedTask::State {
  static inline std::vector<State*> all;  // A task's number is one more than its index.
  static inline State* running = nullptr;

  void run(double seconds) {
    if (hasEnded || isRunning) return;
    deadline = emscripten_get_now() + (1000 * seconds);
    isRunning = true;
    State* const outer = std::exchange(running, this);
    const int outerTask = std::exchange(currentTask, number);
    emscripten_fiber_init_from_current_context(&caller, callerUnwound.data(), callerUnwound.size());
    emscripten_fiber_swap(&caller, &own);
    currentTask = outerTask;
    running = outer;
    isRunning = false;
  }

  void pause() { emscripten_fiber_swap(&own, &caller); }

  std::function<void()> work;
  int number = 0;
  double deadline = 0;
  bool isRunning = false, hasEnded = false;
  bool hasRunBetweenFrames = false;  // It has done so since it was last polled.
  emscripten_fiber_t own{}, caller{};
  alignas(16) std::array<char, kStackBytes> stack;
  std::array<char, kUnwindBytes> ownUnwound, callerUnwound;
};

SlicedTask::SlicedTask(std::function<void()> work) : state_(std::make_unique<State>()) {
  auto place = std::ranges::find(State::all, nullptr);
  if (place == State::all.end()) place = State::all.insert(place, nullptr);
  *place = state_.get();
  state_->number = static_cast<int>(place - State::all.begin()) + 1;
  state_->work = std::move(work);
  const auto enter = [](void* pointer) {
    State& state = *static_cast<State*>(pointer);
    state.work();
    state.hasEnded = true;
    state.pause();  // A fiber must not return.
  };
  emscripten_fiber_init(&state_->own, enter, state_.get(), state_->stack.data(), kStackBytes,
                        state_->ownUnwound.data(), kUnwindBytes);
}

SlicedTask::~SlicedTask() {
  while (!state_->hasEnded) state_->run(1);
  State::all[state_->number - 1] = nullptr;
}

// A game with no window gives a task its time by polling it. One that waits lets the page answer now and
// then.
bool SlicedTask::waitFor(double seconds) {
  constexpr double kLongestSlice = 0.05;
  if (!(seconds > 0)) {
    if (!std::exchange(state_->hasRunBetweenFrames, false)) state_->run(kPollSeconds);
    return state_->hasEnded;
  }
  const double end = emscripten_get_now() + (1000 * seconds);
  do {
    state_->run(std::min(seconds, kLongestSlice));
    if (State::running != nullptr) {
      pauseIfDue();
    } else if (!state_->hasEnded) {
      emscripten_sleep(0);
    }
  } while (!state_->hasEnded && emscripten_get_now() < end);
  return state_->hasEnded;
}

void SlicedTask::runAll(double seconds) {
  const auto isBusy = [](const State* state) { return state != nullptr && !state->hasEnded; };
  const double each = seconds / std::max<double>(std::ranges::count_if(State::all, isBusy), 1);
  // A task may start another, which moves the list.
  for (std::size_t i = 0; i < State::all.size(); ++i) {  // NOLINT(modernize-loop-convert)
    if (!isBusy(State::all[i])) continue;
    State::all[i]->hasRunBetweenFrames = true;
    State::all[i]->run(each);
  }
}

void SlicedTask::pauseIfDue() {
  if (State::running != nullptr && emscripten_get_now() > State::running->deadline) State::running->pause();
}

}  // namespace relief::detail
