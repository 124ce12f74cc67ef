// The pool of job threads, and the trace that shows them.
#include <atomic>
#include <chrono>
#include <latch>
#include <relief/core/detail/job_parts.hpp>
#include <relief/core/file.hpp>
#include <relief/core/jobs.hpp>
#include <relief/core/trace.hpp>
#include <set>
#include <thread>
#include <utility>

#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

TEST_CASE("a job does each range once on any number of threads, and so does a job inside it") {
  const JobThreads threads(GENERATE(1, 2, 7));
  for (const std::size_t count : {0, 1, 99, 100, 101, 5000}) {
    std::vector<std::atomic<int>> visits(count);
    detail::forEachRange("outer", count, 100, [&](std::size_t first, std::size_t end) {
      detail::forEachPart("inner", end - first, [&](std::size_t part) { ++visits[first + part]; });
    });
    CHECK(std::ranges::all_of(visits, [](const std::atomic<int>& visit) { return visit == 1; }));
  }
}

TEST_CASE("the pool has as many threads as a game asks for, and 1 switches it off") {
  const int count = GENERATE(4, 1, 3);
  const JobThreads threads(count);
  CHECK(jobThreads() == count);
  std::latch allStarted(count);
  std::vector<std::thread::id> ids(200);
  detail::forEachPart("job", ids.size(), [&](std::size_t part) {
    if (std::cmp_less(part, count)) allStarted.arrive_and_wait();
    ids[part] = std::this_thread::get_id();
  });
  const std::set distinct(ids.begin(), ids.end());
  CHECK(std::ssize(distinct) == count);
  CHECK(distinct.contains(std::this_thread::get_id()));
  CHECK(misuseOf([] { setJobThreads(-1); }) == "InvalidThreadCount");
  CHECK(misuseOf([] { setJobThreads(kMaxJobThreads + 1); }) == "InvalidThreadCount");
}

TEST_CASE("what a part throws reaches the caller, and the next job allocates nothing") {
  const JobThreads threads(3);
  const auto failing = [](std::size_t part) { expect(part != 40, "Forty", "a part has failed"); };
  CHECK(misuseOf([&] { detail::forEachPart("job", 64, failing); }) == "Forty");
  std::atomic<std::size_t> sum = 0;
  const std::size_t before = allocations();
  detail::forEachPart("job", 64, [&](std::size_t part) { sum += part; });
  CHECK(allocations() == before);
  CHECK(sum == 64 * 63 / 2);
}

TEST_CASE("two threads can ask for jobs at once") {
  const JobThreads threads(3);
  std::atomic<int> parts = 0;
  const auto ask = [&] {
    for (int i = 0; i < 500; ++i) detail::forEachPart("job", 8, [&](std::size_t) { ++parts; });
  };
  std::thread other(ask);
  ask();
  other.join();
  CHECK(parts == 8000);
}

TEST_CASE("a trace has the spans that began and ended in it, and a job's on each of its threads") {
  const JobThreads threads(2);
  const Folder folder;
  {
    const TraceSpan early("early");
  }
  startTrace();
  {
    const TraceSpan quoted("a \"quoted\" name");
  }
  std::latch bothStarted(2);
  detail::forEachPart("shared", 2, [&](std::size_t) { bothStarted.arrive_and_wait(); });
  CHECK(errorOf(saveTrace(folder.path())) == Containing{folder.path().filename().string()});
  {
    const TraceSpan late("late");
  }
  take(saveTrace(folder.path() / "trace.json"));

  const std::string text = take(readFile(folder.path() / "trace.json"));
  CHECK(text == Containing{R"({"ph": "X", "name": "a \u0022quoted\u0022 name")"});
  CHECK(text.find("early") == std::string::npos);
  CHECK(text.find("late") == std::string::npos);
  const auto threadAt = [&](std::size_t at) {
    return std::stoi(text.substr(text.find("\"tid\": ", at) + 7));
  };
  CHECK(threadAt(text.find("shared")) != threadAt(text.rfind("shared")));
}

TEST_CASE("a trace gives starts and lengths in microseconds, so one span ends before the next begins") {
  const Folder folder;
  startTrace();
  for (const char* name : {"first", "second"}) {
    const TraceSpan span(name);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  take(saveTrace(folder.path() / "trace.json"));
  const std::string text = take(readFile(folder.path() / "trace.json"));
  const auto numberOf = [&](const char* span, const std::string& key) {
    return std::stod(text.substr(text.find(key, text.find(span)) + key.size()));
  };
  CHECK(numberOf("first", R"("dur": )") >= 2000);
  CHECK(numberOf("first", R"("ts": )") + numberOf("first", R"("dur": )") <
        numberOf("second", R"("ts": )") + 1);
}

}  // namespace
}  // namespace relief::test
