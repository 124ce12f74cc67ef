// Order holds at any count: 100,000 things in one plane, round an actor and under a table, against the ray
// caster.
#include <functional>

#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr int kCrowd = 100'000;

// The ray caster would take minutes over the whole crowd. So each square of the picture is given only the
// things near it, and one pixel in nine is cast.
class NearbyWorlds {
 public:
  static constexpr int kSide = 8;

  NearbyWorlds(const reference::World& world, const View& view) : view_(view) {
    reference::World empty = world;
    empty.art.clear();
    empty.blocks.clear();
    worlds_.assign(std::size_t{kPicture.x / kSide} * (kPicture.y / kSide), empty);
    for (const reference::Art& art : world.art)
      addNear(art.position, glm::length(art.size * glm::max(glm::abs(art.pivot), glm::abs(1.0 - art.pivot))),
              [&](reference::World& near) { near.art.push_back(art); });
    for (const reference::Block& block : world.blocks) {
      addNear((block.low + block.high) / 2.0, glm::distance(block.low, block.high) / 2,
              [&](reference::World& near) { near.blocks.push_back(block); });
    }
  }

  [[nodiscard]] const reference::World& at(glm::ivec2 pixel) const {
    return worlds_[(pixel.y / kSide * (kPicture.x / kSide)) + (pixel.x / kSide)];
  }

 private:
  void addNear(glm::dvec3 middle, double radius, const std::function<void(reference::World&)>& add) {
    constexpr double kMostPixelsPerUnit = 40;
    const glm::dvec2 pixel = view_.worldToPixel(middle);
    const glm::ivec2 first = glm::max(pixel - (radius * kMostPixelsPerUnit), 0.0) / double{kSide};
    const glm::ivec2 last =
        glm::min(pixel + (radius * kMostPixelsPerUnit), glm::dvec2(kPicture - 1)) / double{kSide};
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) add(worlds_[(y * (kPicture.x / kSide)) + x]);
    }
  }

  View view_;
  std::vector<reference::World> worlds_;
};

// Returns "", or how the picture differs. A pixel may have the colour of a place this near to its centre: the
// bound on depth bias moves the line where two things meet by less.
std::string againstRays(const Stage& stage, const Camera& camera) {
  constexpr double kSlack = 0.5;
  constexpr int kLevels = 3;
  const Shot shot = draw(stage.scene, camera);
  const NearbyWorlds worlds(stage.worldFor(camera), shot.view);
  const reference::Viewer viewer = viewerOf(camera);
  Pixels expected = shot.pixels;
  int cast = 0;
  int beside = 0;
  for (int y = 1; y < kPicture.y; y += 3) {
    for (int x = y / 3 % 3; x < kPicture.x; x += 3, ++cast) {
      const auto colorAt = [&](glm::dvec2 offset) {
        const reference::Rgba color =
            reference::cast(worlds.at({x, y}), viewer, glm::dvec2(x, y) + 0.5 + offset);
        return Color{color[0], color[1], color[2]};
      };
      const auto agrees = [drawn = shot.pixels.at(x, y)](Color color) {
        return std::max({std::abs(color.r - drawn.r), std::abs(color.g - drawn.g),
                         std::abs(color.b - drawn.b)}) <= kLevels;
      };
      expected.at(x, y) = colorAt({0, 0});
      if (agrees(expected.at(x, y))) continue;
      ++beside;
      for (int i = 0; i < 2 * 25 && !agrees(expected.at(x, y)); ++i) {
        const Color color =
            colorAt(glm::dvec2((i % 5) - 2, (i / 5 % 5) - 2) * (i < 25 ? kSlack / 16 : kSlack / 2));
        if (agrees(color)) expected.at(x, y) = color;
      }
    }
  }
  CHECK(beside < cast / 50);
  return difference(expected, shot.pixels, kLevels, cast / 1000);
}

class Yard {
 public:
  Yard() {
    stage.addBrush({{-2.5f, -2.5f, -1}, {2.5f, 2.5f, 0}, {.color = {60, 60, 60}}});
    stage.addBrush({{0.6f, 0.2f, 0.3f}, {1.6f, 1.2f, 0.4f}, {.color = {140, 90, 40}}});
    stage.add({.position = {-0.5f, -0.6f, 0}, .size = {{0.8f, 1.6f}}, .color = kWhite});
  }

  Color anyColor() {
    const auto channel = [&] { return static_cast<std::uint8_t>(40 * random.below(6)); };
    return {channel(), channel(), channel()};
  }
  glm::vec3 onGround() { return random.inside({-2, -2, 0}, {2, 2, 0}); }
  Sprite splash() {
    return {.position = onGround(),
            .size = {{0.2f, 0.12f}},
            .pivot = {0.5f, 0.5f},
            .shape = Shape::Flat,
            .color = anyColor()};
  }

  Stage stage;
  Random random{3};
};

TEST_CASE("100,000 flat splashes hide nothing of an actor among them or a table over them") {
  for (const int kinds : {0, 1, 2}) {
    CAPTURE(kinds);
    Yard yard;
    const ImageId soft = yard.stage.addImage(figure({4, 4}, kWhite, 150));
    for (int i = 0; i < kCrowd; ++i) {
      Sprite splash = yard.splash();
      if (kinds == 1 || (kinds == 2 && i % 5 == 0)) splash.color.a = 170;
      if (kinds == 2 && i % 3 == 0) splash.image = soft;
      if (kinds == 2 && i % 100 == 0) splash.drawOrder = static_cast<std::int8_t>(yard.random.below(3));
      yard.stage.add(splash);
    }
    CHECK(againstRays(yard.stage, {}) == "");
    if (kinds == 2) CHECK(againstRays(yard.stage, freeCamera({0, 0, 0}, 20, 35, 40, 12)) == "");
  }
}

TEST_CASE("100,000 cards in one plane keep their order, and a card just before them hides them all") {
  for (const std::uint8_t alpha : {255, 170}) {
    CAPTURE(alpha);
    Yard yard;
    for (int i = 0; i < kCrowd; ++i) {
      Color color = yard.anyColor();
      if (i % 4 == 0) color.a = alpha;
      yard.stage.add(
          {.position = yard.random.inside({-3, 0, 0}, {3, 0, 2}), .size = {{0.15f, 0.15f}}, .color = color});
    }
    yard.stage.add({.position = {2, -0.02f, 0}, .color = kWhite, .drawOrder = 0});
    CHECK(againstRays(yard.stage, {.mode = ProjectionMode::SideView}) == "");
  }
}

TEST_CASE(
    "a crowd of plain cards, which is not sorted, is ordered by depth and then by the order of adding") {
  Yard yard;
  for (int i = 0; i < kCrowd; ++i) {
    const glm::vec3 place = glm::round(yard.onGround() * 8.0f) / 8.0f;
    yard.stage.add({.position = place + glm::vec3(0, 0, yard.random.between(0, 0.2f)),
                    .size = {{0.1f, 0.15f}},
                    .color = i % 5000 == 0 ? Color{255, 0, 0, 128} : yard.anyColor()});
  }
  CHECK(againstRays(yard.stage, {}) == "");
  CHECK(againstRays(yard.stage, {.mode = ProjectionMode::SideView}) == "");
}

TEST_CASE("the feet of 100,000 cards lie on the ground in the order of their cards") {
  Yard yard;
  for (int i = 0; i < kCrowd; ++i)
    yard.stage.add({.position = glm::round(yard.onGround() * 32.0f) / 32.0f,
                    .size = {{0.15f, 0.15f}},
                    .pivot = {0.5f, 1},
                    .color = yard.anyColor()});
  CHECK(againstRays(yard.stage, {}) == "");
}

TEST_CASE("the tops of 100,000 boxes, brushes or mesh instances keep their order") {
  for (const std::string_view kind : {"boxes", "brushes", "instances"}) {
    CAPTURE(kind);
    Yard yard;
    for (int i = 0; i < kCrowd; ++i) {
      const glm::vec3 place = yard.onGround();
      if (kind != "boxes") {
        (yard.stage.*(kind == "brushes" ? &Stage::addBrush : &Stage::addCube))(
            {place, place + glm::vec3(0.08f, 0.08f, 0.1f), {.color = yard.anyColor()}});
      } else {
        yard.stage.add({.position = place,
                        .size = {{0.1f, 0.15f}},
                        .shape = Shape::Box,
                        .box = {0.1f, 0.1f, 0.1f},
                        .color = yard.anyColor()});
      }
    }
    CHECK(againstRays(yard.stage, {}) == "");
  }
}

TEST_CASE("100,000 tiles in 4,000 layers keep their order") {
  Yard yard;
  std::vector<ImageId> images(12);
  for (ImageId& image : images) image = yard.stage.addImage(figure({6, 4}, yard.anyColor()));
  for (int i = 0; i < kCrowd / 25; ++i) {
    const TileLayerId layer = yard.stage.addIsoLayer();
    for (int cell = 0; cell < 25; ++cell) {
      yard.stage.setTile(layer, {(cell % 5) - 2, (cell / 5) - 2},
                         {.image = images[yard.random.below(12)],
                          .offset = {25 + yard.random.below(8), -12 - yard.random.below(6)}});
    }
  }
  CHECK(againstRays(yard.stage, {}) == "");
}

TEST_CASE("100,000 particles that lie on the ground hide nothing that stands on it") {
  Yard yard;
  const Shot before = draw(yard.stage.scene, {});
  yard.stage.scene.addEmitter({.burst = kCrowd,
                               .shape = EmitterShape::Box,
                               .box = {4, 4, 0},
                               .facing = Facing::Ground,
                               .color = kBlue});
  yard.stage.scene.advanceParticles(0.1);
  const Shot after = draw(yard.stage.scene, {});
  CHECK(after.count(kBlue) > 5000);
  CHECK(after.count(kWhite) == before.count(kWhite));
  CHECK(after.count({140, 90, 40}) == before.count({140, 90, 40}));
}

TEST_CASE("plain cards draw and count the same by the short way as by the sort, in any mixture") {
  const Camera camera = GENERATE(Camera{.center = {0.3, 0.1, 0}}, Camera{.center = {9000, -7000, 0}},
                                 Camera{.mode = ProjectionMode::TopDown});
  for (unsigned mixture = 0; mixture < 16; ++mixture) {
    CAPTURE(mixture, camera.center, camera.mode);
    const bool isLit = (mixture & 1U) != 0;
    const bool isMixed = (mixture & 2U) != 0;
    const bool hasKept = (mixture & 4U) != 0;
    const float reach = (mixture & 8U) != 0 ? 12 : 3.5f;  // Most of the wider crowd is out of view.
    Scene scene;
    // This also turns occlusion clipping off.
    Environment environment{.transparency = Transparency::Exact};
    if (isLit) environment.ambient = Color{200, 200, 200};
    scene.setEnvironment(environment);
    const SpriteId masked = scene.addSprite({.position = {500, 900, 0}});
    Random random(mixture);
    for (int i = 0; i < 2003; ++i) {
      // Many share a plane, and some have an edge on that of the picture.
      const glm::vec3 place = glm::round(random.inside({-reach, -reach, 0}, {reach, reach, 0}) * 4.0f) / 4.0f;
      const auto level = static_cast<std::uint8_t>(30 * random.below(8));
      Sprite sprite{.position = place + glm::vec3(camera.center.x > 1 ? camera.center : glm::dvec3(0)),
                    .size = glm::vec2(random.oneIn(9) ? 2.0f : 0.5f),
                    .color = {level, static_cast<std::uint8_t>(255 - level), 90}};
      if (i == 700) sprite.position.x = std::numeric_limits<float>::quiet_NaN();
      if (isMixed && random.oneIn(20)) sprite.layer = 1;
      if (isMixed && random.oneIn(20)) sprite.forward = 0.3f;
      if (isMixed && random.oneIn(900)) sprite.drawOrder = 1;
      if (hasKept && i % 5 == 0) {
        scene.addSprite(sprite);
      } else {
        scene.submit(sprite);
      }
    }
    const Shot quick = draw(scene, camera);
    const int inView = renderer().stats().sprites;
    scene.setViewMask(masked, 1);
    CHECK(difference(draw(scene, camera).pixels, quick.pixels) == "");
    CHECK(renderer().stats().sprites == inView);
    CHECK((inView > 100 && inView < 2003));
  }
}

// Most lie within a level or two of a few planes, so a level that is off by one changes the picture.
Scene crowdRound(glm::dvec3 center, glm::vec3 reach, const std::function<void(int, Sprite&)>& change = {}) {
  Scene scene;
  scene.setEnvironment({.transparency = Transparency::Exact});  // This turns occlusion clipping off.
  Random random(5);
  for (int i = 0; i < 20'003; ++i) {
    const auto level = static_cast<std::uint8_t>(30 * random.below(8));
    const glm::dvec3 place = glm::round(random.inside(-reach, reach) * 2.0f) / 2.0f;
    Sprite sprite{.position = center + place + glm::dvec3(random.inside(-reach, reach)) * 1e-5,
                  .size = glm::vec2(random.oneIn(9) ? 0.9f : 0.5f),
                  .color = {level, static_cast<std::uint8_t>(255 - level), 90}};
    if (change) change(i, sprite);
    if (i % 11 == 0) {
      scene.addSprite(sprite);
    } else {
      scene.submit(sprite);
    }
  }
  return scene;
}

// Returns how many sprites were left to the GPU.
std::size_t checkAgainstSort(Scene scene, const Camera& camera) {
  const SpriteId masked = scene.addSprite({.position = {500, 900, 0}});
  const Shot quick = draw(scene, camera);
  const std::size_t left = renderer().stats().computeCulled;
  scene.setViewMask(masked, 1);
  CHECK(difference(draw(scene, camera).pixels, quick.pixels, 0, 0) == "");
  CHECK(quick.count(kBlack) < kPicture.x * kPicture.y * 3 / 4);
  return left;
}

TEST_CASE("a submitted crowd that the vertex shader orders draws as by the sort") {
  const std::size_t submitted = device().isSoftware() ? 0 : 18'184;
  for (const glm::dvec3 center : {glm::dvec3(0.3, 0.1, 0), {-41.7, 23.1, 2}, {9000, -7000, 0}}) {
    CAPTURE(center);
    CHECK(checkAgainstSort(crowdRound(center, {2.5f, 2.5f, 0}), {.center = center}) == submitted);
    CHECK(checkAgainstSort(crowdRound(center, {3, 2, 2}),
                           {.mode = ProjectionMode::SideView, .center = center}) == submitted);
    CHECK(checkAgainstSort(crowdRound(center, {2.5f, 2.5f, 0}), freeCamera(center, 17, 40, 0, 12)) ==
          submitted);
  }
  const auto spoil = [](int i, Sprite& sprite) {
    if (i == 700) sprite.position.x = std::numeric_limits<float>::quiet_NaN();
    if (i % 10 == 1) sprite.position += glm::vec3(300, 300, 0);
  };
  CHECK(checkAgainstSort(crowdRound({}, {2.5f, 2.5f, 0}, spoil), {}) == submitted);
}

TEST_CASE("such a crowd has the sort's picks and picture, under a higher layer") {
  Scene scene = crowdRound({}, {2.5f, 2.5f, 0});
  const SpriteId flat = scene.addSprite({.position = {1, 1, 0}, .shape = Shape::Flat, .layer = 1});
  const View view = take(Camera{}.view(kPicture));
  const auto look = [&] {
    std::vector<glm::dvec3> places;
    places.reserve(8);
    for (int i = 0; i < 8; ++i)
      places.push_back(take(renderer().pick(scene, view, glm::vec2(kPicture / 2) + static_cast<float>(4 * i)))
                           .value()
                           .point);
    return std::pair(places, draw(scene, {}).pixels);
  };
  const auto [places, picture] = look();
  CHECK((renderer().stats().computeCulled > 0) == !device().isSoftware());
  renderer().setShow(Show::Depth);  // Its greys span only the cards that are in view.
  draw(scene, {});
  renderer().setShow(Show::Picture);
  CHECK(renderer().stats().computeCulled == 0);
  scene.setViewMask(flat, 1);
  const auto [sortedPlaces, sortedPicture] = look();
  for (std::size_t i = 0; i < places.size(); ++i) CHECK(glm::distance(places[i], sortedPlaces[i]) < 1e-3);
  CHECK(difference(sortedPicture, picture) == "");
}

TEST_CASE("the processor orders a submitted crowd that the vertex shader cannot") {
  using Change = std::function<void(int, Sprite&)>;
  const auto one = [](int number, const std::function<void(Sprite&)>& change) -> Change {
    return [=](int i, Sprite& sprite) {
      if (i == number) change(sprite);
    };
  };
  const std::vector<Change> changes{
      one(20'000, [](Sprite& sprite) { sprite.layer = 1; }),
      one(20'000, [](Sprite& sprite) { sprite.forward = 2; }),
      one(20'000, [](Sprite& sprite) { sprite.pivot = {0.5f, 0.5f}; }),
      one(20'000, [](Sprite& sprite) { sprite.color.a = 100; }),
      one(20'002, [](Sprite& sprite) { sprite.position.x = 40'000; }),
      one(700, [](Sprite& sprite) { sprite.position.y = -std::numeric_limits<float>::infinity(); }),
      one(11, [](Sprite& sprite) { sprite.drawOrder = 1; }),  // That one is kept.
      [](int i, Sprite& sprite) { sprite.position.x += static_cast<float>(100 * (i % 3)); }};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    CAPTURE(i);
    CHECK(checkAgainstSort(crowdRound({}, {2.5f, 2.5f, 0}, changes[i]), {}) == 0);
  }
  // A depth buffer that spanned this one, which is out of view, would merge the levels of the others.
  const Change stray = one(700, [](Sprite& sprite) { sprite.position = {500, 3000, 0}; });
  CHECK(checkAgainstSort(crowdRound({}, {3, 2, 2}, stray), {.mode = ProjectionMode::SideView}) == 0);
}

}  // namespace
}  // namespace relief::test
