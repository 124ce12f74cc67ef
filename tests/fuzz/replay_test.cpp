#include <relief/core/file.hpp>

#include "fuzz/targets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

TEST_CASE("each fuzz target opens its seeds, and comes through what once broke it") {
  for (const FuzzTarget& target : fuzzTargets()) {
    CAPTURE(target.name);
    FuzzBench bench(target);
    CHECK(!target.seeds().empty());
    for (const std::filesystem::path& seed : target.seeds()) {
      CAPTURE(seed);
      CHECK(bench.feed(take(readFile(seed))));
    }
    for (const std::filesystem::path& finding : target.findings()) {
      CAPTURE(finding);
      CHECK_NOTHROW(bench.feed(take(readFile(finding))));
    }
  }
}

}  // namespace
}  // namespace relief::test
