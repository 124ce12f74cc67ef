#include <relief/core/assert.hpp>
#include <relief/core/detail/job_parts.hpp>
#include <relief/core/jobs.hpp>
#include <relief/core/trace.hpp>

#if !defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__)
#define RELIEF_HAS_THREADS
#include <atomic>
#include <charconv>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <relief/core/log.hpp>
#include <string>
#include <system_error>
#include <thread>
#endif

namespace relief {

#ifdef RELIEF_HAS_THREADS
namespace {

int defaultJobThreads() {
  constexpr int kMostByDefault = 8;  // The jobs are bound by memory, so more threads gain little.
  if (const char* setting = std::getenv("RELIEF_THREADS")) {
    const std::string_view text(setting);
    int count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error == std::errc() && end == text.data() + text.size() && count >= 1 && count <= kMaxJobThreads)
      return count;
    log(LogLevel::Warning, "RELIEF_THREADS is ignored: expected 1 to " + std::to_string(kMaxJobThreads) +
                               ", found \"" + setting + '"');
  }
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, kMostByDefault);
}

struct Job {
  // Each thread takes the next part that is left, so a slow thread holds up only one part.
  void takeParts() {
    const TraceSpan span(name);
    try {
      for (std::size_t part = next++; part < parts; part = next++) run(work, part);
    } catch (...) {
      next = parts;
      if (!hasThrown.exchange(true)) thrown = std::current_exception();
    }
  }

  const char* name;
  std::size_t parts;
  void (*run)(const void*, std::size_t);
  const void* work;
  std::atomic<std::size_t> next{0};
  std::atomic<bool> hasThrown{false};
  std::exception_ptr thrown;
};

class JobPool {
 public:
  // It is never destroyed, so that a job can run while the program ends. Its threads sleep between jobs.
  static JobPool& instance() {
    static auto* const pool = new JobPool;
    return *pool;
  }

  void resize(int count) { wanted_ = count == 0 ? byDefault_ : count; }
  [[nodiscard]] int size() const { return wanted_; }

  void run(Job& job) {
    const auto helpers = static_cast<int>(std::min<std::size_t>(job.parts, size())) - 1;
    const bool isShared = helpers > 0 && offer(job, helpers);
    job.takeParts();
    if (!isShared) return;
    std::unique_lock lock(mutex_);
    seats_ = 0;
    left_.wait(lock, [this] { return helping_ == 0; });
    job_ = nullptr;
  }

 private:
  // Returns false if another job has the threads.
  bool offer(Job& job, int helpers) {
    {
      const std::scoped_lock lock(mutex_);
      if (job_ != nullptr) return false;
      try {
        for (; started_ < helpers; ++started_) std::thread([this] { help(); }).detach();
      } catch (const std::system_error&) {
        wanted_ = started_ + 1;  // The system allows no more.
      }
      job_ = &job;
      seats_ = helpers;
    }
    offered_.notify_all();
    return true;
  }

  [[noreturn]] void help() {
    for (std::unique_lock lock(mutex_);;) {
      offered_.wait(lock, [this] { return seats_ > 0; });
      --seats_;
      ++helping_;
      Job& job = *job_;
      lock.unlock();
      job.takeParts();
      lock.lock();
      seats_ = 0;
      if (--helping_ == 0) left_.notify_one();
    }
  }

  const int byDefault_ = defaultJobThreads();
  std::atomic<int> wanted_{byDefault_};
  std::mutex mutex_;
  std::condition_variable offered_, left_;
  Job* job_ = nullptr;
  int started_ = 0, helping_ = 0;
  int seats_ = 0;  // So many more threads may join the job.
};

}  // namespace

int jobThreads() { return JobPool::instance().size(); }
#else
int jobThreads() { return 1; }
#endif

void setJobThreads(int count) {
  expect(count >= 0 && count <= kMaxJobThreads, "InvalidThreadCount", "there are 1 to 64 job threads");
#ifdef RELIEF_HAS_THREADS
  JobPool::instance().resize(count);
#endif
}

void detail::runParts(const char* name, std::size_t parts, void (*run)(const void*, std::size_t),
                      const void* work) {
  if (parts <= 1) {
    if (parts == 1) run(work, 0);
    return;
  }
#ifdef RELIEF_HAS_THREADS
  Job job{name, parts, run, work};
  JobPool::instance().run(job);
  if (job.thrown) std::rethrow_exception(job.thrown);
#else
  const TraceSpan span(name);
  for (std::size_t part = 0; part < parts; ++part) run(work, part);
#endif
}

}  // namespace relief
