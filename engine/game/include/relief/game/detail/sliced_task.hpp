// Stands in for a thread where there are none. The work runs on a stack of its own, and is paused and resumed
// at the points where a load reports its progress.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <memory>

namespace relief::detail {

class SlicedTask {
 public:
  // The work must not throw.
  explicit SlicedTask(std::function<void()> work);
  SlicedTask(const SlicedTask&) = delete;
  SlicedTask& operator=(const SlicedTask&) = delete;
  // It runs the work to its end.
  ~SlicedTask();

  // Runs the work for about that long, and returns whether it has ended.
  bool waitFor(double seconds);

  // Shares that much time among all tasks. A window calls this between frames.
  static void runAll(double seconds);
  // In a task whose slice is used up, this returns only when its next slice begins.
  static void pauseIfDue();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// It offers what BackgroundLoad needs of the future that std::async returns.
template <class T>
class SlicedFuture {
 public:
  template <class Work>
  explicit SlicedFuture(Work work)
      : work_(std::move(work)), result_(work_.get_future()), task_([this] { work_(); }) {}

  // NOLINTNEXTLINE(readability-identifier-naming): the name is std::future's
  std::future_status wait_for(std::chrono::duration<double> time) const {
    return task_.waitFor(time.count()) ? std::future_status::ready : std::future_status::timeout;
  }
  T get() {
    while (!task_.waitFor(0.1)) {
    }
    return result_.get();
  }

 private:
  std::packaged_task<T()> work_;
  std::future<T> result_;
  mutable SlicedTask task_;
};

}  // namespace relief::detail
