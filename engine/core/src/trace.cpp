#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <relief/core/file.hpp>
#include <relief/core/trace.hpp>
#include <vector>

namespace relief {
namespace {

struct Trace {
  struct Span {
    const char* name;
    std::int64_t start, end;
    int thread;
  };

  std::mutex mutex;
  std::vector<Span> spans;  // It is a ring once it is full.
  std::size_t added = 0;
  std::int64_t start = 0;
  int threads = 0;
};

std::atomic<bool> isTracing{false};

// It is never destroyed, since another thread may end a span while the program ends.
Trace& theTrace() {
  static auto* const trace = new Trace;
  return *trace;
}

std::int64_t nanosecondsNow() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

std::string jsonStringOf(std::string_view name) {
  std::string text;
  for (const char letter : name) {
    const bool isPlain = static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\';
    text += isPlain ? std::string(1, letter) : fmt::format("\\u{:04x}", int{letter});
  }
  return text;
}

}  // namespace

void startTrace() {
  Trace& trace = theTrace();
  const std::scoped_lock lock(trace.mutex);
  trace.spans.clear();
  trace.added = 0;
  trace.start = nanosecondsNow();
  isTracing = true;
}

Result<void> saveTrace(const std::filesystem::path& file) {
  isTracing = false;
  Trace& trace = theTrace();
  std::string text = R"({"displayTimeUnit": "ms", "traceEvents": [)"
                     "\n"
                     R"({"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "Relief"}})";
  {
    const std::scoped_lock lock(trace.mutex);
    for (const auto& [name, start, end, thread] : trace.spans) {
      // The format counts microseconds.
      text += fmt::format(
          ",\n"
          R"({{"ph": "X", "name": "{}", "pid": 1, "tid": {}, "ts": {}.{:03}, "dur": {}.{:03}}})",
          jsonStringOf(name), thread, (start - trace.start) / 1000, (start - trace.start) % 1000,
          (end - start) / 1000, (end - start) % 1000);
    }
  }
  return writeFile(file, text + "\n]}\n");
}

TraceSpan::TraceSpan(const char* name)
    : name_(name), start_(isTracing.load(std::memory_order_relaxed) ? nanosecondsNow() : -1) {}

TraceSpan::~TraceSpan() {
  if (start_ < 0 || !isTracing) return;
  const std::int64_t end = nanosecondsNow();
  Trace& trace = theTrace();
  const std::scoped_lock lock(trace.mutex);
  if (start_ < trace.start) return;  // It began in an earlier trace.
  static thread_local const int thread = ++trace.threads;
  if (trace.spans.size() < kMaxTraceSpans) trace.spans.emplace_back();
  trace.spans[trace.added++ % kMaxTraceSpans] = {name_, start_, end, thread};
}

}  // namespace relief
