#include "support/drawing.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Color developed(Color color, const Post& post, Scene scene = Scene()) {
  scene.setEnvironment({.post = post});
  scene.addSprite({.size = glm::vec2(20), .pivot = glm::vec2(0.5f), .color = color});
  return draw(scene, {.mode = ProjectionMode::SideView}).at({0, 0, 0});
}

TEST_CASE("focus: the hero is sharp, the gaps in its outline are blurred, and it has no rectangle or halo") {
  constexpr glm::ivec2 kSize{320, 400};
  for (const Camera& camera : {Camera{.mode = ProjectionMode::SideView}, freeCamera({0, 0, 0}, 0, 0, 40)}) {
    CAPTURE(camera.fovDegrees);
    Scene scene;
    Pixels checks({2, 2}, kGreen);
    checks.at(0, 0) = checks.at(1, 1) = kBlue;
    const float square = camera.fovDegrees > 0 ? 0.25f : 0.125f;
    scene.addBrush(
        {{-30, 20, -30},
         {30, 21, 30},
         {scene.addMaterial({.texture = take(scene.addTexture(checks)), .repeat = glm::vec2(2 * square)})}});
    const Environment focused{.post = {.focus = Focus{.blur = 0.02f}}};
    scene.setEnvironment(focused);
    const Shot empty = draw(scene, camera, kSize);
    Pixels art({32, 32});
    art.fill({{4, 2}, {24, 28}}, kRed);
    art.fill({{10, 8}, {12, 10}}, kTransparent);
    art.fill({{14, 22}, {4, 8}}, kTransparent);
    scene.addSprite({.image = take(scene.addImage(art)), .position = {0, 0, -2}, .size = glm::vec2(4)});
    const Shot blurred = draw(scene, camera, kSize);
    scene.setEnvironment({});
    const Shot sharp = draw(scene, camera, kSize);

    CHECK(sharp.count(kRed) > 5000);
    int uneven = 0;
    for (std::size_t i = 0; i < sharp.pixels.data().size(); ++i) {
      const Color is = blurred.pixels.data()[i];
      CAPTURE(i % kSize.x, i / kSize.x, is);
      if (sharp.pixels.data()[i] == kRed) {
        REQUIRE(is == kRed);
      } else {
        REQUIRE(is.r == 0);
        // Half of each square is 188 and a tenth is 89. In a corner the blur sees only three of them.
        REQUIRE(std::min(is.g, is.b) > 89);
        uneven += std::min(is.g, is.b) < 150 ? 1 : 0;
      }
    }
    CHECK(uneven < 100);
    // Farther from the hero than the blur reaches, its rectangle leaves no trace.
    for (const glm::dvec3 point :
         {glm::dvec3(0, 0, 0.4), {-0.3, 0, 0.3}, {-1.9, 0, 0}, {1.9, 0, 1.9}, {2.1, 0, 0}})
      CHECK(blurred.at(point).g == Near<int>(empty.at(point).g, 1));
  }
}

TEST_CASE("focus: what is before the plane spreads over it") {
  Scene scene;
  scene.setEnvironment({.post = {.focus = Focus{.blur = 0.04f}}});
  scene.addBrush({{-9, 0, -9}, {9, 1, 9}, {.color = kBlue}});
  scene.addBrush({{0, -12, -9}, {9, -11, 9}, {.color = kRed}});
  const Shot shot = draw(scene, {.mode = ProjectionMode::SideView});
  CHECK(shot.pixels.at(157, 120).r > 60);
  CHECK(shot.pixels.at(145, 120) == kBlue);
  CHECK(shot.pixels.at(180, 120) == kRed);
}

TEST_CASE("bloom spreads evenly from what is bright, and leaves a dim picture as it is") {
  const auto picture = [](Color color, bool blooms) {
    Scene scene;
    if (blooms) scene.setEnvironment({.post = {.bloom = Bloom{.threshold = 0.5f, .intensity = 1}}});
    scene.addSprite({.pivot = glm::vec2(0.5f), .color = color});
    return draw(scene, {.mode = ProjectionMode::SideView}, {256, 256}).pixels;
  };
  const Pixels bright = picture(kWhite, true);
  CHECK(bright.at(148, 128).r > bright.at(160, 128).r + 10);
  CHECK(bright.at(160, 128).r > 10);
  CHECK(bright.at(148, 128).r == Near<int>(bright.at(107, 127).r, 2));
  CHECK(bright.at(148, 128).r == Near<int>(bright.at(128, 107).r, 2));
  CHECK(difference(picture({120, 90, 60}, false), picture({120, 90, 60}, true), 1).empty());
}

TEST_CASE("light that sums past the largest half float blooms, and blackens nothing") {
  Scene scene({.background = {40, 40, 40}});
  scene.setEnvironment({.post = {.bloom = Bloom{.intensity = 0.01f}}});
  const EffectId glow = scene.addEffect(
      {.name = "glow", .code = "void effect(inout Pixel pixel) { pixel.emission = vec3(900.0); }"});
  for (int i = 0; i < 200; ++i)
    scene.addSprite({.size = glm::vec2(0.1f), .pivot = glm::vec2(0.5f), .effect = glow, .blend = Blend::Add});
  const Shot shot = draw(scene, {.mode = ProjectionMode::SideView});
  CHECK(shot.at({0, 0, 0}) == kWhite);
  CHECK(std::ranges::all_of(shot.pixels.data(), [](Color color) { return color.r >= 39; }));
}

TEST_CASE("tone mapping keeps dim art, and tells apart what is brighter than white") {
  const auto toned = [](Color color, ToneMapping mapping, float exposure) {
    return developed(color, {.toneMapping = mapping, .grade = {.exposure = exposure}});
  };
  CHECK(toned({150, 100, 50}, ToneMapping::Soft, 1) == Color{150, 100, 50});
  CHECK(toned(kWhite, ToneMapping::None, 0.5f).r == 188);
  CHECK(toned(kWhite, ToneMapping::None, 1.5f) == kWhite);
  for (const ToneMapping mapping : {ToneMapping::Soft, ToneMapping::Filmic}) {
    CHECK(toned(kWhite, mapping, 1).r < toned(kWhite, mapping, 1.5f).r);
    CHECK(toned(kWhite, mapping, 1.5f).r < toned(kWhite, mapping, 4).r);
  }
}

TEST_CASE("a see-through pixel over nothing keeps its colour, in either blending") {
  for (const Blending blending : {Blending::Linear, Blending::Gamma}) {
    CHECK(developed({255, 255, 255, 128}, {.grade = {.vignette = 0.001f}},
                    Scene({.background = kTransparent, .blending = blending})) == Color{255, 255, 255, 128});
  }
}

// It grades a colour by a table of two entries a side, which changes nothing or swaps red and blue.
Color lookedUp(Color color, bool swaps) {
  Pixels entries({4, 2});
  for (int i = 0; i < 8; ++i) {
    const auto full = [&](int bit) { return static_cast<std::uint8_t>((i & bit) != 0 ? 255 : 0); };
    entries.data()[i] = {full(swaps ? 2 : 1), full(4), full(swaps ? 1 : 2)};
  }
  Scene scene;
  const TextureId table = take(scene.addTexture(entries));
  return developed(color, {.grade = {.table = table}}, std::move(scene));
}

TEST_CASE("grading: tint, saturation, contrast, lift, vignette and a table") {
  CHECK(developed(kWhite, {.grade = {.tint = {200, 100, 50}}}) == Color{200, 100, 50});
  const Color grey = developed(kGreen, {.grade = {.saturation = 0}});
  CHECK((grey.r == grey.g && grey.g == grey.b && grey.g > 150));
  CHECK(developed({60, 60, 200}, {.grade = {.contrast = 1.3f}}).r < 55);
  CHECK(developed({60, 60, 200}, {.grade = {.contrast = 1.3f}}).b > 205);
  CHECK(developed(kBlack, {.grade = {.lift = {10, 20, 30}}}) == Color{10, 20, 30});

  Scene scene;
  scene.setBackground(kWhite);
  scene.setEnvironment({.post = {.grade = {.vignette = 0.5f}}});
  const Pixels shaded = draw(scene, {}).pixels;
  CHECK(shaded.at(160, 120) == kWhite);
  CHECK(shaded.at(0, 0).r < 200);

  CHECK(lookedUp(kRed, true) == kBlue);
}

TEST_CASE("a table that changes nothing leaves the colours between its entries as they are") {
  const Color graded = lookedUp({60, 120, 180}, false);
  CHECK(glm::vec3(graded.r, graded.g, graded.b) == Near(glm::vec3(60, 120, 180), 2));
}

TEST_CASE("a post effect paints the colour that it is given") {
  Scene scene;
  const EffectId paint =
      scene.addEffect({.code = "void effect(inout Pixel pixel) { pixel.color = parameters.paint; }",
                       .parameters = {{"paint", Color{128, 128, 128}}}});
  const Color painted = developed(kRed, {.effects = {paint}}, std::move(scene));
  CHECK(painted.r == Near<int>(128, 1));
}

TEST_CASE("a post effect's uv runs over all of a capture that is drawn in pieces") {
  const int axis = GENERATE(0, 1);
  Scene scene({.background = kWhite});
  const EffectId halve = scene.addEffect({.code = R"(void effect(inout Pixel pixel) {
      pixel.color.rgb = vec3(step(0.5, pixel.uv), colorAt(pixel.uv).b);
    })"});
  scene.setEnvironment({.post = {.effects = {halve}}});
  scene.addSprite({.size = glm::vec2(2), .pivot = glm::vec2(0.5f), .color = kBlack});
  glm::ivec2 size(16);
  size[axis] = 4200;
  const Pixels pixels = draw(scene, {.mode = ProjectionMode::SideView}, size).pixels;
  const auto at = [&](int along) { return axis == 0 ? pixels.at(along, 0) : pixels.at(0, along); };
  const Color past = axis == 0 ? Color{255, 0, 0} : Color{0, 255, 0};
  CHECK(at(2067) == Color{0, 0, 255});
  CHECK(at(2068) == kBlack);
  CHECK(at(2099) == kBlack);
  CHECK(at(2100) == past);
  CHECK(at(4199) == Color{past.r, past.g, 255});
}

}  // namespace
}  // namespace relief::test
