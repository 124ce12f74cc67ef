// How splats look, and what they cost.
#include <fmt/format.h>

#include <cstdlib>
#include <relief/game/splat_file.hpp>
#include <sstream>

#include "reference/splat_rasteriser.hpp"
#include "support/files.hpp"
#include "support/points.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

reference::Cloud referenceOf(const SplatSet& set, const SplatCloud& cloud) {
  const std::array uprights{glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0), glm::dmat3(1, 0, 0, 0, 0, 1, 0, -1, 0),
                            glm::dmat3(1)};
  const glm::dmat3 scale(cloud.scale.x, 0, 0, 0, cloud.scale.y, 0, 0, 0, cloud.scale.z);
  reference::Cloud result{
      {},
      glm::mat3_cast(glm::dquat(cloud.rotation)) * scale * uprights.at(static_cast<std::size_t>(cloud.up)),
      cloud.position};
  auto sh = set.sh.begin();
  for (const Splat& splat : set.splats) {
    const glm::quat q = splat.rotation;
    const auto first = std::exchange(sh, sh + shCoefficients(set.shDegree));
    result.gaussians.push_back(
        {splat.position, splat.scale, {q.w, q.x, q.y, q.z}, splat.color, splat.opacity, {first, sh}});
  }
  return result;
}

// The peak signal to noise ratio against the reference, over only the pixels where either has something.
double decibels(const SplatSet& set, const std::vector<SplatCloud>& clouds, const Camera& camera,
                glm::ivec2 size = kPicture) {
  Scene scene({.blending = Blending::Gamma});
  const SplatSetId id = take(scene.addSplatSet(set));
  std::vector<reference::Cloud> twins;
  for (SplatCloud cloud : clouds) {
    cloud.set = id;
    scene.addCloud(cloud);
    twins.push_back(referenceOf(set, cloud));
  }
  const Shot shot = draw(scene, camera, size);
  const std::vector<glm::dvec3> expected = reference::rasterise(twins, viewerOf(camera, size));
  double squares = 0;
  double covered = 0;
  for (std::size_t i = 0; const Color color : shot.pixels.data()) {
    const glm::dvec3 error = glm::dvec3(color.r, color.g, color.b) / 255.0 - expected[i++];
    squares += glm::dot(error, error) / 3;
    covered += error != glm::dvec3(0) ? 1 : 0;
  }
  REQUIRE(covered > size.x * size.y / 20.0);
  return -10 * std::log10(squares / covered);
}

TEST_CASE(
    "splats match the reference under both lenses, for each degree of harmonics and among other clouds") {
  const std::vector<SplatCloud> clouds{{.position = {-1, 0, 0}, .scale = glm::vec3(2)},
                                       {.up = UpAxis::Y,
                                        .position = {0.5f, 0, 0},
                                        .rotation = glm::normalize(glm::quat(1, 0.3f, -0.5f, 0.8f)),
                                        .scale = {3, 1, 2}},
                                       {.up = UpAxis::Z, .position = {1, 1, 1}, .scale = {-2, 2, 2}}};
  for (int degree = 0; degree <= kMaxShDegree; ++degree) {
    // The last stands inside the clouds.
    for (const Camera& camera :
         {Camera{}, freeCamera({0, 0, 0}, 200, -20, 0), freeCamera({0, 0, 0}, 70, 35, 40, 9),
          freeCamera({0, 0, 0}, 0, 10, 80, 1.5)}) {
      CAPTURE(degree, camera.mode, camera.fovDegrees);
      CHECK(decibels(randomSplats(300, degree), clouds, camera) > 42);
    }
  }
}

// RELIEF_TEST_SPLATS may name more files, with a colon between them.
TEST_CASE("whole files are within 35 dB of the reference under both lenses") {
  const char* more = std::getenv("RELIEF_TEST_SPLATS");
  std::istringstream files(inRepository("assets/statue.spz").string() + ":" + (more != nullptr ? more : ""));
  for (std::string file; std::getline(files, file, ':');) {
    const SplatSet set = take(game::readSplats(file));
    const auto [low, high] = bulkOf(set);
    const float scale = 8 / glm::distance(low, high);
    const SplatCloud cloud{
        .position = glm::vec3(low.x + high.x, low.z + high.z, -low.y - high.y) * (-scale / 2),
        .scale = glm::vec3(scale)};
    for (Camera camera : {freeCamera({0, 0, 0}, 25, 20, 0), freeCamera({0, 0, 0}, 140, 30, 40, 10)}) {
      const int side = more != nullptr ? 720 : 200;
      camera.pixelsPerUnit = static_cast<float>(side) / 8;
      const double found = decibels(set, {cloud}, camera, {side, side});
      if (more != nullptr) fmt::print("{}, fov {}: {:.1f} dB\n", file, camera.fovDegrees, found);
      CHECK(found > 35);
    }
  }
}

// Of the red in a picture, about its own middle.
glm::dvec2 deviationOf(const Pixels& pixels) {
  double total = 0;
  glm::dvec2 sum(0);
  glm::dvec2 squares(0);
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      const double light = linearFromSrgb(static_cast<float>(pixels.at(x, y).r) / 255);
      total += light;
      sum += glm::dvec2(x, y) * light;
      squares += glm::dvec2(x * x, y * y) * light;
    }
  }
  return glm::sqrt(squares / total - sum * sum / (total * total));
}

TEST_CASE(
    "splat-size: a sigma of 0.1 at 100 pixels a unit is 10 pixels, at any depth, in the middle and in a "
    "corner") {
  for (Camera camera : {Camera{}, freeCamera({0, 0, 0}, 30, 40, 0)}) {
    camera.pixelsPerUnit = 100;
    const reference::Frame frame = viewerOf(camera).frame;
    for (const double depth : {-300, 0, 4, 1000}) {
      for (const double aside : {0.0, 1.0}) {
        Scene scene;
        addBall(scene, frame.away * depth + (frame.right * 1.15 + frame.up * 0.75) * aside, kRed, 0.1f);
        CAPTURE(camera.mode, depth, aside);
        CHECK(deviationOf(draw(scene, camera).pixels) == Near(glm::dvec2(10), 0.1));
      }
    }
  }
}

TEST_CASE("a splat far too small for a half keeps its shape when it is magnified") {
  Scene scene;
  const SplatSetId set = take(scene.addSplatSet({{{.scale = {2e-7f, 1e-7f, 1e-7f}}}}));
  scene.addCloud({.set = set, .scale = glm::vec3(1e6f)});
  CHECK(deviationOf(draw(scene, {.mode = ProjectionMode::SideView, .pixelsPerUnit = 100}).pixels) ==
        Near(glm::dvec2(20, 10), 0.2));
}

TEST_CASE("a set that was trained with anti-aliasing fades as it shrinks below a pixel") {
  const auto brightest = [](bool antialiased) {
    Scene scene({.blending = Blending::Gamma});
    scene.addCloud(
        {take(scene.addSplatSet({.splats = {{.scale = glm::vec3(0.01f)}}, .antialiased = antialiased}))});
    return draw(scene, {}, {33, 33}).pixels.at(16, 16).r;
  };
  CHECK(brightest(false) == 255);
  CHECK(brightest(true) == Near(255 * 0.1024 / 0.4024, 1));
}

TEST_CASE("solid things hide the splats behind them, and a clip plane cuts them away") {
  for (Camera camera : {freeCamera({0, 0, 0}, 0, 0, 0), freeCamera({0, 0, 0}, 0, 0, 40)}) {
    Scene scene;
    addBall(scene, {0, 0, 0}, kRed, 30);
    scene.addBrush({{-2, -0.1f, -1}, {-1, -0.05f, 1}, {.color = kGreen}});
    scene.addSprite({.position = {0, -0.05f, -0.5f}, .color = kBlue});
    scene.addBrush({{1, 0.05f, -1}, {2, 0.1f, 1}, {.color = kGreen}});
    const Shot shot = draw(scene, camera);
    CHECK(shot.at({-1.5, 0, 0}) == kGreen);
    CHECK(shot.at({0, 0, 0}) == kBlue);
    CHECK(shot.at({1.5, 0, 0}).r == 255);
    camera.nearDistance = 14.02f;
    CHECK(draw(scene, camera).at({1.5, 0, 0}) == kGreen);
  }
}

TEST_CASE("splats are sorted again when the axis turns or a cloud moves, and never for a pan or zoom") {
  Scene scene;
  SplatCloud cloud{.set = take(scene.addSplatSet(randomSplats(5000, 0, 0.02f)))};
  const CloudId id = scene.addCloud(cloud);
  scene.addCloud({.set = cloud.set, .position = {12, 0, 0}});
  const FrameStats& stats = renderer().stats();
  for (Camera camera : {Camera{}, freeCamera({0, 0, 0}, 33, 41, 0), freeCamera({0, 0, 0}, 10, 20, 40)}) {
    draw(scene, camera);
    CHECK(stats.sortedSplats == 10'000);
    for (int frame = 0; frame < 12; ++frame) {
      camera.pan({-13.7f, 0.4f}, kPicture);
      camera.zoom(0.96f, {100, 100}, kPicture);
      draw(scene, camera);
      REQUIRE(stats.sortedSplats == 0);
      REQUIRE(stats.uploadedBytes < (4 * stats.splats) + 2048);
    }
    CHECK(stats.splats == 10'000);
    CHECK(difference(drawAfresh(scene, camera), draw(scene, camera).pixels) == "");
    cloud.color.g -= 50;
    scene.updateCloud(id, cloud);
    draw(scene, camera);
    CHECK(stats.sortedSplats == 0);
    cloud.position.y += 0.5f;
    scene.updateCloud(id, cloud);
    const Pixels moved = draw(scene, camera).pixels;
    CHECK(stats.sortedSplats == 10'000);
    CHECK(difference(drawAfresh(scene, camera), moved) == "");
  }
}

TEST_CASE(
    "a million splats run in 32 bytes each and their sort entries, and a turn uploads at most 4 for each") {
  constexpr std::size_t kCount = 1'000'000;
  // The nearer half is green.
  SplatSet set;
  Random random(1);
  for (std::size_t i = 0; i < kCount; ++i) {
    const glm::vec3 place = random.inside({-2, -2, -2}, {2, 2, 2});
    set.splats.push_back(
        {.position = place, .scale = glm::vec3(0.001f), .color = {place.y > 0, place.y <= 0, 0}});
  }
  Scene scene;
  scene.addCloud({take(scene.addSplatSet(set)), UpAxis::Z});
  const FrameStats& stats = renderer().stats();
  CHECK(draw(scene, freeCamera({0, 0, 0}, 0, 0, 0)).count(kGreen) > 120 * 120);
  CHECK(draw(scene, freeCamera({0, 0, 0}, 180, 0, 0)).count(kRed) > 120 * 120);
  CHECK(stats.splats == kCount);
  // A table that is a 2D texture ends with a whole line of 2,048 rows. The splats have two tables.
  const std::size_t lineRows = device().path() == GlPath::Es30 ? 2048 : 0;
  CHECK(stats.splatBytes <= (32 * kCount) + 4096 + (2 * 16 * lineRows));
  const bool computes = device().path() == GlPath::Gl43;
  CHECK(stats.sortBytes <= (computes ? 16.5 : 4) * (kCount + lineRows));
  CHECK(stats.uploadedBytes <= (computes ? 0 : 4 * kCount) + 1024);
}

TEST_CASE("a cloud casts and receives shadows only if asked, and its shadow follows it") {
  // A level disc of radius 1.
  SplatSet disc;
  for (int i = 0; i < 41 * 41; ++i) {
    const glm::vec2 place = glm::vec2(i % 41, i / 41) / 20.0f - 1.0f;
    if (glm::length(place) < 1)
      disc.splats.push_back({.position = {place, 0}, .scale = {0.035f, 0.035f, 0.005f}});
  }
  Scene scene;
  scene.setEnvironment({.ambient = Color{89, 89, 89}, .sun = Sun{{1, 0, -1}, kWhite, 0.4f}});
  scene.addBrush({{-6, -6, -1}, {6, 6, 0}});
  scene.addBrush({{-3, 0, 2.9f}, {-1, 2, 3}});
  SplatCloud cloud{.set = take(scene.addSplatSet(disc)), .up = UpAxis::Z, .position = {0, 0, 1}};
  const CloudId id = scene.addCloud(cloud);
  const Camera top{.mode = ProjectionMode::TopDown};
  const Shot plain = draw(scene, top);
  CHECK(plain.at({0, 0.5, 1}).r == Near(255.0, 1));
  CHECK(plain.at({1.6, -0.4, 0}).r == 166);

  cloud.castsShadows = cloud.receivesShadows = true;
  scene.updateCloud(id, cloud);
  const Shot shadowed = draw(scene, top);
  CHECK(shadowed.at({0, 0.5, 1}).r == Near(124.0, 2));
  CHECK(shadowed.at({0, -0.5, 1}).r == 255);
  CHECK(shadowed.at({1.6, -0.4, 0}).r == 89);
  CHECK(shadowed.at({2.2, -0.4, 0}).r == 166);
  draw(scene, top);
  CHECK(renderer().stats().shadowTexels == 0);

  cloud.position.y = -2;
  scene.updateCloud(id, cloud);
  CHECK(difference(drawAfresh(scene, top), draw(scene, top).pixels) == "");
  scene.removeCloud(id);
  CHECK(draw(scene, top).at({1.6, -2, 0}).r == 166);

  // A torch's shadow too.
  scene.setEnvironment({});
  scene.addCloud(cloud);
  scene.addLight({.position = {0, -2, 2}});
  const Shot torchlit = draw(scene, top);
  CHECK(torchlit.at({1.7, -2, 0}).r == 0);
  CHECK(torchlit.at({2.4, -2, 0}).r > 100);
}

}  // namespace
}  // namespace relief::test
