// Depth art against the solid blocks that it was drawn from. The engine has the art, and the reference has
// the blocks.
#include <numbers>
#include <relief/game/headless.hpp>

#include "reference/rays.hpp"
#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

struct BlockArt {
  static constexpr glm::ivec2 kSize{160, 192}, kPivot{80, 144};
  static constexpr float kReach = 4;

  // The blocks count from the art's position.
  BlockArt(std::vector<Brush> itsBlocks, Camera camera, int yaws = 1) : blocks(std::move(itsBlocks)) {
    color = normal = depth = back = Pixels({kSize.x * yaws, kSize.y});
    for (int yaw = 0; yaw < yaws; ++yaw) {
      camera.yawDegrees = 360.0f * static_cast<float>(yaw) / static_cast<float>(yaws);
      for (int i = 0; i < kSize.x * kSize.y; ++i)
        paint(viewerOf(camera).frame, {i % kSize.x, i / kSize.x}, yaw);
    }
  }

  void paint(const reference::Frame& frame, glm::ivec2 texel, int yaw) {
    const glm::dvec2 place = (glm::dvec2(texel - kPivot) + 0.5) / 32.0;
    const reference::Ray ray{frame.right * place.x - frame.up * place.y, frame.away};
    const auto valueAt = [](double along) {
      const auto value = static_cast<int>(std::lround((kReach - along) / (2 * kReach) * 65535));
      return Color{static_cast<std::uint8_t>(value >> 8), static_cast<std::uint8_t>(value), 0};
    };
    const int x = texel.x + (yaw * kSize.x);
    double nearest = kReach;
    double farthest = -kReach;
    for (const Brush& block : blocks) {
      const auto [in, out, axis] = reference::passageOf(ray, block.min, block.max);
      if (in > out) continue;
      farthest = std::max(farthest, out);
      back.at(x, texel.y) = valueAt(farthest);
      if (in > nearest) continue;
      nearest = in;
      const glm::vec<3, std::uint8_t> bytes =
          128.0 - glm::dvec3(frame.right[axis], frame.up[axis], -frame.away[axis]) *
                      std::copysign(127.4, frame.away[axis]);
      color.at(x, texel.y) = block.finish.color;
      normal.at(x, texel.y) = {bytes.r, bytes.g, bytes.b};
      depth.at(x, texel.y) = valueAt(in);
    }
  }

  [[nodiscard]] ImageMaps maps() const {
    return {&normal, nullptr, &depth, {-kReach, kReach}, &back, 32, color.width() / kSize.x};
  }
  [[nodiscard]] ImageId imageIn(Scene& scene, const ImageMaps& itsMaps) const {
    return take(scene.addImage(color, {{0, 0}, color.size()}, itsMaps));
  }
  [[nodiscard]] Sprite spriteIn(Scene& scene, const ImageMaps& itsMaps, const Camera& artView = {}) const {
    return {.image = imageIn(scene, itsMaps),
            .pivot = {0.5f, 0.25f},
            .shape = Shape::Depth,
            .artView = take(scene.addArtView(artView))};
  }
  SpriteId addTo(Stage& stage, Sprite sprite, glm::vec3 position = {}) const {
    for (const Brush& block : blocks)
      stage.addToReference({block.min + position, block.max + position, block.finish});
    sprite.position = position;
    return stage.scene.addSprite(sprite);
  }

  std::vector<Brush> blocks;
  Pixels color, normal, depth, back;
};

std::vector<Brush> arch() {
  return {{{-1.4f, -0.3f, 0}, {-0.9f, 0.3f, 2}, {.color = {220, 120, 90}}},
          {{0.9f, -0.3f, 0}, {1.4f, 0.3f, 2}, {.color = {90, 200, 120}}},
          {{-1.5f, -0.5f, 2}, {1.5f, 0.5f, 2.5f}, {.color = {120, 140, 230}}}};
}

std::vector<Brush> anyBlocks(Random& random) {
  std::vector<Brush> blocks;
  for (int i = 0; i < 5; ++i) {
    const glm::vec3 low = random.inside({-1.4f, -1.4f, 0}, {0.4f, 0.4f, 1.5f});
    blocks.push_back({low, low + random.inside(glm::vec3(0.2f), glm::vec3(1)), {.color = anyColor(random)}});
  }
  return blocks;
}

TEST_CASE("depth art cuts through actors, brushes and other depth art at every pixel") {
  unsigned seed = 0;
  for (const ProjectionMode mode : {ProjectionMode::Iso, ProjectionMode::SideView, ProjectionMode::TopDown}) {
    for (int round = 0; round < 3; ++round) {
      Random random(++seed);
      CAPTURE(seed);
      const Camera camera{.mode = mode};
      const reference::Frame frame = viewerOf(camera).frame;
      Stage stage;
      for (int i = 0; i < 3; ++i) {
        // Its texels fall on the picture's pixels.
        const glm::dvec3 steps(random.below(65) - 32, -random.below(40), random.below(65) - 32);
        const BlockArt art(anyBlocks(random), camera);
        art.addTo(stage, art.spriteIn(stage.scene, art.maps(), camera),
                  glm::dmat3(frame.right, frame.up, frame.away) * steps / 32.0);
      }
      for (const Brush& brush : anyBlocks(random)) stage.addBrush(brush);
      for (int i = 0; i < 4; ++i)
        stage.add({.image = stage.addImage(figure({30, 50}, anyColor(random))),
                   .position = random.inside({-1.5f, -1.5f, 0}, {1.5f, 1.5f, 1})});
      CHECK(stage.againstReference(camera, 1, 0.3) == "");
    }
  }
}

TEST_CASE(
    "with samples, the line where two pieces of depth art cut through each other in a turned view is "
    "smooth") {
  Scene scene({.samples = 4});
  for (const Brush& block : {Brush{{-0.6f, -0.6f, 0}, {0.6f, 0.6f, 2}, {.color = kRed}},
                             Brush{{-1.4f, -1.4f, 0}, {1.4f, 1.4f, 1}, {.color = kBlue}}}) {
    const BlockArt art({block}, {});
    scene.addSprite(art.spriteIn(scene, art.maps()));
  }
  const Shot shot = draw(scene, {.center = {0, 0, 1}, .yawDegrees = 10});
  // The red pillar comes out of the blue slab all along the middle of the picture.
  int columnsBlended = 0;
  for (int x = (kPicture.x / 2) - 20; x < (kPicture.x / 2) + 20; ++x) {
    for (int y = kPicture.y / 2; y < kPicture.y; ++y) {
      if (shot.pixels.at(x, y).b == 0) continue;
      columnsBlended += shot.pixels.at(x, y).r > 0 ? 1 : 0;
      break;
    }
  }
  CHECK(columnsBlended > 20);
}

TEST_CASE("on a GPU, depth art builds no program when a prepared view turns") {
  if (device().isSoftware()) return;
  Scene scene({.samples = 4});
  const BlockArt art(arch(), {});
  scene.addSprite(art.spriteIn(scene, art.maps()));
  const game::Headless fresh = take(game::Headless::create(testedPath()));
  Renderer own = take(Renderer::create(fresh.device()));
  take(own.prepare(scene, take(Camera{}.view({64, 64}))));
  take(own.draw(scene, take(Camera{.yawDegrees = 10}.view({64, 64}))));
  CHECK(own.stats().shadersBuilt == 0);
}

TEST_CASE("an 8-bit depth map is right to within its steps, and a range may run backwards") {
  BlockArt art(arch(), {});
  for (Color& texel : art.depth.data()) {
    const auto grey = static_cast<std::uint8_t>(255 - std::lround(((texel.r * 256) + texel.g) / 257.0));
    texel = {grey, grey, grey};
  }
  Stage stage;
  art.addTo(stage,
            art.spriteIn(stage.scene, {.depth = &art.depth, .depthRange = {4, -4}, .pixelsPerUnit = 32}));
  stage.addBrush({{-2, -0.1f, 0.8f}, {2, 0.1f, 2.7f}, {.color = kYellow}});
  CHECK(stage.againstReference({}, 1, 1.5) == "");
}

TEST_CASE(
    "depth art takes light, fog and shadows at its true positions, and casts on itself and the ground") {
  const BlockArt art(arch(), {}, 4);
  for (const double bearing : {-60.0, 35.0, 200.0}) {
    CAPTURE(bearing);
    Stage stage;
    art.addTo(stage, art.spriteIn(stage.scene, art.maps()));
    stage.addBrush({{-9, -9, -1}, {9, 9, 0}, {.color = {200, 200, 200}}});
    stage.addBrush({{1.6f, -2, 0}, {2, -1.6f, 3}, {.color = kYellow}});
    stage.addLight({.position = {0.1f, -1, 1}, .color = {255, 160, 80}, .radius = 4});
    stage.scene.setEnvironment({.ambient = Color{50, 50, 70},
                                .sun = Sun{sunFrom(bearing, 45), kWhite, 0.6f},
                                .fog = Fog{.color = {90, 110, 150}, .density = 0.25f, .falloff = 1.5f},
                                .shadows = {.softness = 0}});
    CHECK(stage.againstLitReference({}, 5, 2.5, kPicture, 60) == "");
  }
}

TEST_CASE("with a back depth map, art casts from the sides that it sees edge-on too") {
  const Camera top{.mode = ProjectionMode::TopDown};
  const BlockArt art({{{-1, -1, 0}, {1, 1, 3}, {.color = kRed}}}, top);
  Stage stage;
  art.addTo(stage, art.spriteIn(stage.scene, art.maps(), top));
  stage.addBrush({{-9, -9, -1}, {9, 9, 0}});
  stage.scene.setEnvironment(
      {.ambient = Color{50, 50, 70}, .sun = Sun{sunFrom(200, 40)}, .shadows = {.softness = 0}});
  CHECK(stage.againstLitReference(top, 5, 2.5, kPicture, 20) == "");
}

TEST_CASE("art for four yaws is the thing itself from each, and nearly so between them") {
  const BlockArt art(arch(), {}, 4);
  Stage stage;
  art.addTo(stage, art.spriteIn(stage.scene, art.maps()));
  stage.add({.position = {0.1f, 0.1f, 0}, .size = {{0.8f, 1.5f}}, .color = kMagenta});
  for (const float yaw : {0.0f, 90.0f, 180.0f, -90.0f}) {
    CAPTURE(yaw);
    CHECK(stage.againstReference({.yawDegrees = yaw}, 1, 0.3) == "");
  }
  stage.addBrush({{-3, -3, -1}, {3, 3, 0}});
  for (const Camera& camera :
       {Camera{.yawDegrees = 30}, Camera{.yawDegrees = 140}, freeCamera({0, 0, 1}, 60, 30, 30)}) {
    CAPTURE(camera.yawDegrees);
    CHECK(stage.againstLitReference(camera, 1, 2.5, kPicture, 100) == "");
  }
}

TEST_CASE("picks, decals and cutaways find depth art where it truly is") {
  const BlockArt art(arch(), {});
  Stage stage;
  Scene& scene = stage.scene;
  const SpriteId id = art.addTo(stage, art.spriteIn(scene, art.maps()));
  const Shot plain = draw(scene, {});
  for (const auto& [point, face] : {std::pair(glm::dvec3(-1.1, -0.3, 0.7), Face::MinusY),
                                    {{-0.9, 0, 0.9}, Face::PlusX},
                                    {{0.4, 0.1, 2.5}, Face::Top}}) {
    const auto pick = take(renderer().pick(scene, plain.view, plain.view.worldToPixel(point)));
    REQUIRE(pick);
    CHECK(std::get<SpriteId>(pick->thing) == id);
    CHECK(pick->point == Near(point, 0.05));
    CHECK(pick->face == face);
  }

  scene.submitDecal({.position = {0.8f, 0, 2.5f}, .size = {0.6f, 3}, .reach = 0.2f, .color = kRed});
  scene.submitCutaway({.box = sim::Aabb{{-2, -1, 1}, {-0.5f, 1, 3}}});
  const Shot marked = draw(scene, {});
  CHECK(marked.at({0.8, 0, 2.5}) == kRed);
  CHECK(marked.at({0.2, 0, 2.5}) == plain.at({0.2, 0, 2.5}));
  CHECK(marked.at({-1.2, -0.3, 1.2}) == kBlack);
  CHECK(marked.at({-1.2, -0.3, 0.8}) == art.blocks[0].finish.color);
}

TEST_CASE("a depth tile stands on the middle of its cell, as a sprite does on its position") {
  const BlockArt art(arch(), {}, 4);
  const auto pictureOf = [&](bool asTile, float yaw) {
    Scene scene;
    ImageMaps maps = art.maps();
    maps.pixelsPerUnit = 32 * std::numbers::sqrt2_v<float>;
    if (asTile) {
      const TileTypeId type =
          scene.addTileType({.image = art.imageIn(scene, maps), .offset = {-48, 32}, .shape = Shape::Depth});
      scene.setTile(scene.addTileLayer({}), {0, 0}, {type});
    } else {
      Sprite sprite = art.spriteIn(scene, maps);
      sprite.position = {0.5f, -0.5f, 0};
      scene.addSprite(sprite);
    }
    scene.addBrush({{-1, -2, 0.5f}, {2, 1, 0.7f}, {.color = kYellow}});
    return draw(scene, {.center = {0.5, -0.5, 0}, .pixelsPerUnit = *maps.pixelsPerUnit, .yawDegrees = yaw});
  };
  for (const float yaw : {0.0f, 90.0f}) {
    CHECK(pictureOf(true, yaw).count(art.blocks[2].finish.color) > 2000);
    CHECK(difference(pictureOf(false, yaw).pixels, pictureOf(true, yaw).pixels, 0, 4) == "");
  }
}

TEST_CASE("depth art that is larger than an atlas page has no seam") {
  // It is a level floor, seen from above, that slopes from 1 unit below its position to 1 above.
  const Pixels color({4300, 64}, kGreen);
  Pixels depth(color.size());
  for (int x = 0; x < depth.width(); ++x) {
    const int value = x * 65535 / (depth.width() - 1);
    depth.fill({{x, 0}, {1, 64}},
               {static_cast<std::uint8_t>(value >> 8), static_cast<std::uint8_t>(value), 0});
  }
  Scene scene;
  const Camera top{.mode = ProjectionMode::TopDown};
  scene.addSprite(
      {.image = take(scene.addImage(color, {{0, 0}, color.size()}, {.depth = &depth, .pixelsPerUnit = 32})),
       .pivot = {0.5f, 0.5f},
       .shape = Shape::Depth,
       .artView = take(scene.addArtView(top))});
  scene.addBrush({{-9, -0.5f, -2}, {9, 0.5f, 0}, {.color = kRed}});
  const Shot shot = draw(scene, top);
  CHECK(shot.count(kGreen) + shot.count(kRed) == 64 * kPicture.x);
  CHECK(shot.boundsOf(kRed).size == Near(glm::vec2(kPicture.x / 2, 32), 1.1));
}

TEST_CASE("a depth map of another size is a named error, and art with none stands as a card") {
  Scene scene;
  const Pixels color({8, 8}, kRed);
  const Pixels depth({8, 9});
  CHECK(misuseOf([&] { return scene.addImage(color, {{0, 0}, {8, 8}}, {.depth = &depth}); }) ==
        "MapOfOtherSize");
  CHECK(misuseOf([&] { return scene.addImage(color, {{0, 0}, {8, 8}}, {.yaws = 3}); }) == "InvalidYaws");
  Sprite sprite{.image = take(scene.addImage(color)), .size = {{2, 2}}};
  const SpriteId id = scene.addSprite(sprite);
  scene.addBrush({{-1, -1, 0}, {1, 1, 1}});
  const Shot card = draw(scene, {});
  sprite.shape = Shape::Depth;
  scene.updateSprite(id, sprite);
  CHECK(difference(card.pixels, draw(scene, {}).pixels) == "");
}

TEST_CASE("filtered depth art has the soft rim of a card") {
  const Pixels color = figure({16, 16}, kRed);
  const Pixels depth({16, 16}, {128, 128, 128});
  const auto pictureOf = [&](Shape shape) {
    Scene scene;
    scene.addSprite({.image = take(scene.addImage(color, {{0, 0}, {16, 16}}, {.depth = &depth})),
                     .size = {{3, 3}},
                     .shape = shape,
                     .sampling = Sampling::Filtered});
    return draw(scene, {}).pixels;
  };
  CHECK(difference(pictureOf(Shape::Card), pictureOf(Shape::Depth), 2) == "");
}

TEST_CASE("a tile with no depth map whose first yaw is empty stands as a card, and casts") {
  Pixels strip({64, 16});
  strip.fill({{16, 0}, {48, 16}}, kRed);
  Scene scene;
  scene.setEnvironment({.ambient = kWhite, .sun = Sun{}});
  const ImageId image = take(scene.addImage(strip, {{0, 0}, strip.size()}, {.yaws = 4}));
  scene.setTile(scene.addTileLayer({}), {0, 0}, {scene.addTileType({.image = image, .shape = Shape::Depth})});
  CHECK(draw(scene, {.yawDegrees = 80}).count(kRed) > 100);
}

TEST_CASE("a ramp casts the shadow of its wedge") {
  Stage stage;
  stage.addBrush({{-9, -9, -1}, {9, 9, 0}});
  // The art is the wedge's whole outline, as the reference assumes.
  const glm::dvec3 box(3, 2, 1.5);
  const reference::Frame frame = reference::isoFrame(30);
  const auto faces = reference::facesOfRamp({.box = box, .uphill = {-1, 0, 0}});
  Pixels art(BlockArt::kSize);
  for (int i = 0; i < art.width() * art.height(); ++i) {
    const glm::ivec2 texel(i % art.width(), i / art.width());
    const glm::dvec2 place = (glm::dvec2(texel - BlockArt::kPivot) + 0.5) / 32.0;
    const reference::Ray ray{frame.right * place.x - frame.up * place.y, frame.away};
    for (const reference::Plane& face : faces) {
      const glm::dvec3 point = ray.at(ray.depthOf(face.point, face.normal));
      if (std::ranges::all_of(faces, [&](const reference::Plane& other) { return other.holds(point); }))
        art.at(texel.x, texel.y) = kCyan;
    }
  }
  stage.add({.image = stage.addImage(art),
             .size = {{5, 6}},
             .pivot = {0.5f, 0.25f},
             .shape = Shape::RampMinusX,
             .box = box,
             .artView = stage.addArtView({})});
  stage.scene.setEnvironment(
      {.ambient = Color{60, 60, 60}, .sun = Sun{sunFrom(80, 35)}, .shadows = {.softness = 0}});
  CHECK(stage.againstLitReference({}, 4, 2.5, kPicture, 20) == "");
}

}  // namespace
}  // namespace relief::test
