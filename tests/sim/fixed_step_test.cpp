#include <limits>
#include <relief/sim/fixed_step.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using sim::FixedStep;

TEST_CASE("ten seconds are 600 steps at any frame rate") {
  for (const int rate : {24, 30, 59, 60, 144, 1000}) {
    FixedStep clock;
    int steps = 0;
    for (int frame = 0; frame < 10 * rate; ++frame) steps += clock.advance(1.0 / rate);
    CAPTURE(rate);
    CHECK(steps == 600);
    CHECK(clock.ticks() == 600);
  }
}

TEST_CASE("alpha is the share of a step that is left over") {
  FixedStep clock(10);
  CHECK(clock.stepSeconds() == Near(0.1f));
  CHECK(clock.advance(0.025) == 0);
  CHECK(clock.alpha() == Near(0.25f));
  CHECK(clock.advance(0.25) == 2);
  CHECK(clock.alpha() == Near(0.75f));
}

TEST_CASE("a stall yields the cap, and is not made up later") {
  FixedStep clock(60, 5);
  CHECK(clock.advance(3600) == 5);
  CHECK(clock.advance(1.0 / 60) == 1);
}

TEST_CASE("a rate or a time that makes no sense is misuse") {
  CHECK(misuseOf([] { return FixedStep(0); }) == "InvalidStep");
  CHECK(misuseOf([] { return FixedStep().advance(-1); }) == "InvalidElapsedTime");
  CHECK(misuseOf([] { return FixedStep().advance(std::numeric_limits<double>::quiet_NaN()); }) ==
        "InvalidElapsedTime");
}

}  // namespace
}  // namespace relief::test
