#include <numbers>
#include <relief/render/animation.hpp>
#include <relief/render/camera.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

// Each step lasts 0.1 s, and raises its frame's number.
Clip countingClip(int steps, PlayOrder order = PlayOrder::Forward, int repeats = 0) {
  Clip clip{.order = order, .repeats = repeats};
  for (int i = 0; i < steps; ++i)
    clip.steps.push_back({static_cast<std::uint32_t>(i), 0.1, {std::to_string(i)}});
  return clip;
}

// The frame in each tenth of a second, and "." once it has finished.
std::string framesPlayed(const Clip& clip) {
  AnimationPlayer player;
  player.play(clip);
  std::string frames;
  for (int i = 0; i < 10; ++i) {
    frames += player.finished() ? "." : std::to_string(player.frame());
    for (int tick = 0; tick < 6; ++tick) player.advance(1.0 / 60);
  }
  return frames + " " + std::to_string(player.frame());
}

TEST_CASE("a clip plays in each order, and holds its last frame after its repeats") {
  CHECK(framesPlayed(countingClip(3)) == "0120120120 1");
  CHECK(framesPlayed(countingClip(3, PlayOrder::Reverse, 2)) == "210210.... 0");
  CHECK(framesPlayed(countingClip(3, PlayOrder::PingPong)) == "0121012101 2");
  CHECK(framesPlayed(countingClip(3, PlayOrder::PingPong, 1)) == "012....... 2");
  CHECK(framesPlayed(countingClip(3, PlayOrder::PingPongReverse, 3)) == "2101210... 0");
  CHECK(framesPlayed(countingClip(1, PlayOrder::PingPong, 2)) == "00........ 0");
}

TEST_CASE("events and frames do not depend on how the time is cut up") {
  Clip clip = countingClip(4, PlayOrder::PingPong);
  clip.steps[1].seconds = 0;
  clip.steps[2].seconds = 0.35;
  for (const int pieces : {1, 7, 1000}) {
    AnimationPlayer player;
    player.play(clip);
    std::string events;
    for (int i = 0; i < pieces; ++i) {
      player.play(clip);
      player.advance(1.2 / pieces, [&](std::string_view event) { events += event; });
    }
    CHECK(events == "012321012");
    CHECK(player.frame() == 2);
  }
}

TEST_CASE("a long wait or a clip of no length ends at once, in the right frame") {
  const Clip loop = countingClip(3);
  const Clip counted = countingClip(3, PlayOrder::PingPong, 1'000'000'001);
  Clip instant = countingClip(2);
  instant.steps[0].seconds = instant.steps[1].seconds = 0;
  AnimationPlayer player;
  player.play(loop);
  player.advance(3e6 + 0.15);
  CHECK(player.frame() == 1);
  player.play(counted);
  player.advance(1e12);
  CHECK((player.finished() && player.frame() == 2));
  player.play(instant);
  player.advance(1);
  CHECK(player.frame() == 0);
  instant.repeats = 1'000'000'000;
  int beats = 0;
  player.advance(1, [&](std::string_view) { ++beats; });
  CHECK(beats <= 2 * 1000);
  CHECK((player.finished() && player.frame() == 1));
  CHECK(misuseOf([&] { player.play(Clip{}); }) == "InvalidClip");
  const std::uint32_t shown = player.frame();
  for (const double seconds : {-1.0, std::nan(""), HUGE_VAL}) player.advance(seconds);
  CHECK(player.frame() == shown);
}

TEST_CASE("a turn keeps the step, and an event can start another clip") {
  const Clip left = countingClip(4);
  const Clip right = countingClip(4, PlayOrder::Reverse);
  AnimationPlayer player;
  player.play(left);
  player.advance(0.15);
  player.turnTo(right);
  CHECK(player.frame() == 2);
  player.advance(0.05);
  CHECK(player.frame() == 1);
  player.advance(5, [&](std::string_view) { player.play(left); });
  CHECK((player.clip() == &left && player.frame() == 0));
}

std::string facingFor(std::initializer_list<const char*> names, ProjectionMode mode, glm::vec2 heading) {
  SpriteSheet sheet;
  for (const char* name : names) sheet.clips.push_back({name});
  const auto [clip, mirrored] =
      FacingSet::find(sheet, "walk").choose(heading, take(Camera{.mode = mode}.view({64, 48})));
  return clip->name + (mirrored ? " mirrored" : "");
}

TEST_CASE("a world heading chooses among eight facings by how it looks in the view") {
  const auto names = {"walk_e",  "walk_ne", "walk_n",  "walk_nw", "walk_w",
                      "walk_sw", "walk_s",  "walk_se", "run_e"};
  for (int way = 0; way < 8; ++way) {
    for (const float off : {-0.45f, 0.0f, 0.45f}) {
      const float angle = (static_cast<float>(way) + off) * std::numbers::pi_v<float> / 4;
      const glm::vec2 heading(std::cos(angle), std::sin(angle));
      CHECK(facingFor(names, ProjectionMode::TopDown, heading) == names.begin()[way]);
      CHECK(facingFor(names, ProjectionMode::Iso, heading) == names.begin()[(way + 7) % 8]);
    }
  }
}

TEST_CASE("a facing may be named by its angle, beside those of the compass") {
  const auto names = {"walk_e", "walk_22.5deg", "walk_ne", "run_10deg"};
  CHECK(facingFor(names, ProjectionMode::TopDown, {1, 0.1f}) == "walk_e");
  CHECK(facingFor(names, ProjectionMode::TopDown, {1, 0.4f}) == "walk_22.5deg");
  CHECK(facingFor(names, ProjectionMode::TopDown, {1, 0.9f}) == "walk_ne");
}

TEST_CASE("four facings do not flicker on a diagonal, and a missing side is the other's mirror image") {
  const auto names = {"Walk Up", "walk-down", "WalkRight"};
  for (const float wobble : {-1e-5f, 0.0f, 1e-5f}) {
    CHECK(facingFor(names, ProjectionMode::Iso, {1, wobble}) == "WalkRight");
    CHECK(facingFor(names, ProjectionMode::Iso, {-1, wobble}) == "WalkRight mirrored");
  }
  CHECK(facingFor(names, ProjectionMode::SideView, {0, 1}) == "Walk Up");
  CHECK(facingFor(names, ProjectionMode::Iso, {0, 0}) == "walk-down");
  CHECK(facingFor({"walk_left", "walk_right"}, ProjectionMode::SideView, {-1, 0}) == "walk_left");
  CHECK(misuseOf([] { return facingFor({"run_e"}, ProjectionMode::Iso, {1, 0}); }) == "EmptyFacingSet");
}

TEST_CASE("a turn to a clip of another length keeps the step after a loop") {
  const Clip six = countingClip(6);
  const Clip four = countingClip(4);
  AnimationPlayer player;
  player.play(six);
  player.advance(0.75);
  player.turnTo(four);
  CHECK(player.frame() == 1);
}

TEST_CASE("a facing's angle may follow a dot, and its unit may have capitals") {
  CHECK(facingFor({"walk_45deg", "walk.90deg"}, ProjectionMode::TopDown, {0, 1}) == "walk.90deg");
  CHECK(facingFor({"walk_e", "Walk_90Deg"}, ProjectionMode::TopDown, {0, 1}) == "Walk_90Deg");
}

}  // namespace
}  // namespace relief::test
