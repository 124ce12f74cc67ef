// Long loads: how far one is, stopping it, and running it off the frame's thread. No load needs OpenGL.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <relief/core/detail/task_local.hpp>
#include <relief/core/file_watch.hpp>
#include <relief/core/result.hpp>
#ifdef RELIEF_SLICES_LOADS
#include <relief/game/detail/sliced_task.hpp>
#endif

namespace relief::game {

// Any thread may ask it, or cancel.
class LoadProgress {
 public:
  // Returns what `work` does. The loads that this thread makes in it report here.
  template <class Work>
  auto follow(Work work) {
    const Follower follower(*this);
    return work();
  }

  // From 0 to 1. It never falls.
  [[nodiscard]] float share() const { return share_; }
  // The load then fails soon, with ErrorCode::Cancelled.
  void cancel() { cancelled_ = true; }

 private:
  friend class LoadSteps;
  // The part of the whole that the work in hand stands for.
  struct Slice {
    LoadProgress* progress = nullptr;
    double from = 0, width = 1;
  };
  static Slice& sliceOfThread();

  class Follower {
   public:
    explicit Follower(LoadProgress& progress);
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;
    ~Follower();

   private:
    LoadProgress& progress_;
    Slice outer_;
  };

  std::atomic<float> share_{0};
  std::atomic<bool> cancelled_{false};
};

// Runs work that returns a Result<T> on a thread of its own, or in a browser in slices between frames.
// Destroying it cancels the work, and waits for that.
template <class T>
class BackgroundLoad {
 public:
  template <class Work>
  explicit BackgroundLoad(Work work)
      : result_(start([this, own = std::move(work)]() mutable -> Result<T> {
          return progress_.follow(std::move(own));
        })) {}
  BackgroundLoad(const BackgroundLoad&) = delete;
  BackgroundLoad& operator=(const BackgroundLoad&) = delete;
  ~BackgroundLoad() { progress_.cancel(); }

  [[nodiscard]] float share() const { return progress_.share(); }
  // It waits at most that long.
  [[nodiscard]] bool isDone(double seconds = 0) const {
    return result_.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
  }
  // Waits until it is done. Nothing but share() may be called after it.
  [[nodiscard]] Result<T> take() { return result_.get(); }

 private:
#ifdef RELIEF_SLICES_LOADS
  using Future = detail::SlicedFuture<Result<T>>;
  template <class Work>
  static Future start(Work work) {
    return Future(std::move(work));
  }
#else
  using Future = std::future<Result<T>>;
  template <class Work>
  static Future start(Work work) {
    return std::async(std::launch::async, std::move(work));
  }
#endif

  LoadProgress progress_;
  Future result_;
};

// Runs work as a BackgroundLoad does, and runs it again whenever a file that it has read is saved.
template <class T>
class LiveLoad {
 public:
  explicit LiveLoad(std::function<Result<T>()> work) : work_(std::move(work)) { begin(); }

  // Returns what a load has made, if one ends within so long. After a broken save that is the error. Call it
  // in each frame; it asks the file system four times a second.
  [[nodiscard]] std::optional<Result<T>> poll(double seconds = 0) {
    if (const auto now = std::chrono::steady_clock::now(); !load_ && (now >= nextLook_ || seconds > 0)) {
      nextLook_ = now + std::chrono::milliseconds(250);
      if (watch_.changed()) begin();
    }
    if (!load_ || !load_->isDone(seconds)) return std::nullopt;
    std::optional<Result<T>> made(load_->take());
    load_.reset();
    return made;
  }

 private:
  void begin() {
    load_.emplace([this] { return watch_.record(std::cref(work_)); });
  }

  std::function<Result<T>()> work_;
  FileWatch watch_;  // While there is a load, it is that load's.
  std::chrono::steady_clock::time_point nextLook_;
  std::optional<BackgroundLoad<T>> load_;
};

}  // namespace relief::game
