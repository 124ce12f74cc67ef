// Levels of detail for splats, under a budget.
#include "assets/splat_packing.hpp"
#include "support/live.hpp"

namespace relief::test {
namespace {

using namespace render;

// A solid, hilly square of side 8, whose colour changes smoothly.
SplatSet hillOfSplats(int count, int shDegree = 0) {
  SplatSet set{.shDegree = shDegree};
  Random random(6);
  const float size = 8 / std::sqrt(static_cast<float>(count));
  for (int i = 0; i < count; ++i) {
    const glm::vec2 place = random.inside({-4, -4, 0}, {4, 4, 0});
    set.splats.push_back({.position = {place, 0.3f * std::sin(place.x)},
                          .scale = glm::vec3(1.2f, 0.9f, 0.1f) * size,
                          .rotation = glm::angleAxis(random.between(0, 3), glm::vec3(0, 0, 1)),
                          .color = {0.5f + (place / 10.0f), 0.4f},
                          .opacity = 0.9f});
    set.sh.resize(set.sh.size() + shCoefficients(shDegree), {0, 0, 0.3f});
  }
  return set;
}

TEST_CASE("each page of a level holds the pages under it, and level 0 has every splat once") {
  const SplatSet set = hillOfSplats(20'001);
  const PackedSplats packed = packSplats(set);
  const SplatLevels& levels = packed.levels;
  REQUIRE(levels.count() == 4);
  CHECK(levels.pagesOf(3) == 1);
  std::vector<int> uses(set.splats.size());
  for (std::uint32_t place = 0; place < levels.order.size(); ++place) {
    const std::uint32_t name = levels.order[place];
    if (name >= uses.size()) {
      REQUIRE(levels.merged.records.at(name - uses.size()).opacity == 0);
      continue;
    }
    ++uses[name];
    for (std::uint32_t level = 0, page = place / kSplatsPerPage; level < 4;
         ++level, page /= kSplatsPerMerge) {
      const SplatPage& around = levels.pages[levels.firstPages[level] + page];
      if (glm::distance(around.center, packed.records[name].position) > around.radius)
        FAIL("outside its page");
    }
  }
  CHECK(std::ranges::count(uses, 1) == 20'001);
  // A page is a cell of space, so it is about as large as its share of the square.
  CHECK(levels.pages[5].radius < 1.6f);
  const JobThreads threads(5);
  CHECK(packSplats(set).levels.order == levels.order);
}

TEST_CASE("a cloud's picture does not depend on the number of job threads, at any level") {
  const std::size_t budget = GENERATE(0, 12'000);
  const auto pictureOn = [&](int count) {
    const JobThreads threads(count);
    Scene scene;
    scene.addCloud({take(scene.addSplatSet(hillOfSplats(80'000))), UpAxis::Z});
    LiveFrames frames;
    frames.settings.splatBudget = budget;
    return frames.next(scene, freeCamera({0, 0, 0}, 30, 50, 45, 24));
  };
  CHECK(difference(pictureOn(1), pictureOn(5)) == "");
}

TEST_CASE("past the budget a cloud is drawn with fewer splats, and looks nearly the same") {
  Scene scene;
  const SplatSetId set = take(scene.addSplatSet(hillOfSplats(80'000, GENERATE(0, 1))));
  scene.addCloud({set, UpAxis::Z});
  scene.addSprite({.size = glm::vec2(2), .color = {255, 0, 0, 128}});
  const Camera camera = freeCamera({0, 0, 0}, 30, 50, 45, 24);
  LiveFrames frames;
  const Pixels whole = frames.next(scene, camera);
  CHECK(frames.stats.splats == 80'000);
  const std::size_t bytes = frames.stats.splatBytes;

  frames.settings.splatBudget = 12'000;
  const Pixels coarse = frames.next(scene, camera);
  CHECK(frames.stats.splats <= 12'000);
  CHECK(frames.stats.splats > 9000);
  CHECK(frames.stats.splatBytes > bytes);
  CHECK(difference(whole, coarse, 10, 900) == "");
  CHECK(difference(coarse, frames.next(scene, camera)) == "");
  CHECK(frames.stats.sortedSplats == 0);

  // Neither ambient occlusion nor a crowd of small sets makes it choose anew or give up its detail.
  scene.setEnvironment({.ambient = kWhite, .ambientOcclusion = AmbientOcclusion{}});
  const Camera near = freeCamera({0, 0, 0}, 30, 50, 45, 5);
  for (int i = 0; i < 2; ++i) frames.next(scene, near);
  CHECK(frames.stats.sortedSplats == 0);
  scene.setEnvironment({});
  const CloudId bush = scene.addCloud({take(scene.addSplatSet(hillOfSplats(13'000))), UpAxis::Z});
  frames.next(scene, camera);
  CHECK(frames.stats.splats > 17'000);
  scene.removeCloud(bush);

  // From afar the pixels need fewer than the budget allows.
  frames.next(scene, freeCamera({0, 0, 0}, 30, 50, 45, 300));
  CHECK(frames.stats.splats <= 2000);

  frames.settings.splatBudget = 0;
  CHECK(difference(whole, frames.next(scene, camera)) == "");
}

TEST_CASE("past the budget what is near is drawn in full, and what is out of view costs nothing") {
  Scene scene;
  const SplatSetId set = take(scene.addSplatSet(hillOfSplats(30'000)));
  const SplatSetId small = take(scene.addSplatSet(hillOfSplats(500)));
  scene.addCloud({small, UpAxis::Z, {0, 50, 0}});
  for (const float x : {-100.0f, 0.0f, 100.0f}) scene.addCloud({set, UpAxis::Z, {x, 0, 0}});
  scene.addCloud({.set = small, .up = UpAxis::Z, .position = {0, 0, 1}, .scale = glm::vec3(0.1f)});
  LiveFrames limited;
  LiveFrames unlimited;
  limited.settings.splatBudget = 25'000;
  for (const double x : {0.0, 1.0, 100.0}) {
    const Camera camera{.mode = ProjectionMode::TopDown, .center = {x, 0, 0}, .pixelsPerUnit = 90};
    CHECK(difference(unlimited.next(scene, camera), limited.next(scene, camera), 2) == "");
    CHECK(limited.stats.splats < 18'000);
    CHECK(limited.stats.sortedSplats == limited.stats.splats);
  }
}

TEST_CASE("small sets count against the budget") {
  Scene scene;
  scene.addCloud({take(scene.addSplatSet(hillOfSplats(80'000))), UpAxis::Z});
  const SplatSetId small = take(scene.addSplatSet(hillOfSplats(2000)));
  for (const float z : {1.0f, 2.0f}) scene.addCloud({small, UpAxis::Z, {0, 0, z}});
  LiveFrames frames;
  frames.settings.splatBudget = 12'000;
  frames.next(scene, freeCamera({0, 0, 0}, 30, 50, 45, 24));
  CHECK((frames.stats.splats > 9000 && frames.stats.splats <= 12'000));
}

TEST_CASE("a thin cloud is as opaque at a coarse level, and a pan leaves no stale order") {
  SplatSet haze = hillOfSplats(80'000);
  for (Splat& splat : haze.splats) splat.opacity = 0.05f;
  Scene scene;
  scene.addCloud({take(scene.addSplatSet(haze)), UpAxis::Z});
  const auto meanOf = [](const Pixels& pixels) {
    double sum = 0;
    for (const Color color : pixels.data()) sum += color.b;
    return sum / static_cast<double>(pixels.data().size());
  };
  Camera camera{.mode = ProjectionMode::TopDown, .pixelsPerUnit = 80};
  LiveFrames frames;
  const double whole = meanOf(frames.next(scene, camera));
  frames.settings.splatBudget = 6000;
  CHECK(meanOf(frames.next(scene, camera)) / whole == Near(1.0, 0.1));
  // Both ends of the cloud take as many pages.
  for (const double x : {2.5, -2.5}) {
    camera.center.x = x;
    LiveFrames fresh;
    fresh.settings = frames.settings;
    CHECK(difference(fresh.next(scene, camera), frames.next(scene, camera)) == "");
  }
}

}  // namespace
}  // namespace relief::test
