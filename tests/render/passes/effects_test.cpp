#include "passes/frame.hpp"
#include "support/drawing.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

const Camera kFromSide{.mode = ProjectionMode::SideView};

TEST_CASE("an effect that sets a colour is ordered, lit, shadowed and fogged as that colour is") {
  constexpr Color kOrange{230, 120, 40};
  const auto picture = [&](bool byEffect, const Camera& camera) {
    Scene scene;
    scene.setEnvironment(
        {.ambient = Color{50, 50, 70}, .sun = Sun{}, .fog = Fog{.color = kCyan, .falloff = 0.5f}});
    scene.addLight({.position = {1, -2, 1}, .color = kYellow, .radius = 4});
    const EffectId paint =
        scene.addEffect({.code = "void effect(inout Pixel pixel) { pixel.color.rgb = parameters.paint.rgb; }",
                         .parameters = {{"paint", kOrange}}});
    const EffectId effect = byEffect ? paint : EffectId::None;
    const Color color = byEffect ? kBlue : kOrange;
    const Finish finish{scene.addMaterial({.effect = effect}), color};
    scene.addBrush({{-4, -4, -1}, {4, 4, 0}, finish});
    scene.addBrush({{1, -1, 0}, {1.5f, 0, 2}});
    scene.addInstance(
        {scene.addMesh(meshOf(Primitive::Sphere)), glm::mat4(sim::matrixOf({{-2, -2, 0.5f}})), finish});
    scene.addSprite({.position = {0.5f, 0.3f, 0}, .size = glm::vec2(2), .effect = effect, .color = color});
    scene.addSprite({.position = {2, -2, 0}, .effect = effect, .color = {color.r, color.g, color.b, 120}});
    return draw(scene, camera).pixels;
  };
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 30, 35, 40)})
    CHECK(difference(picture(false, camera), picture(true, camera), 1).empty());
}

TEST_CASE("an effect reads its parameters, the place and other texels, and can cut holes and glow") {
  Scene scene;
  scene.setEnvironment({.ambient = kWhite});
  Pixels halves({2, 1}, kRed);
  halves.at(1, 0) = kGreen;
  const EffectId effect =
      scene.addEffect({.code = R"(void effect(inout Pixel pixel) {
        pixel.color = colorAt(vec2(1.0 - pixel.uv.x, pixel.uv.y));
        if (pixel.position.z > parameters.top) pixel.color.a = 0.0;
        if (parameters.mode == 1) pixel.emission = texture(glow, parameters.at).rgb;
      })",
                       .parameters = {{"top", 1.0f},
                                      {"mode", 0},
                                      {"at", glm::vec2(0.5f)},
                                      {"glow", take(scene.addTexture(Pixels({2, 2}, kBlue)))}}});
  scene.addSprite({.image = take(scene.addImage(halves)), .size = glm::vec2(2), .effect = effect});
  scene.addBrush({{-3, 1, -1}, {3, 2, 3}});
  Shot shot = draw(scene, kFromSide);
  CHECK(shot.at({-0.5, 0, 0.5}) == kGreen);
  CHECK(shot.at({0.5, 0, 0.5}) == kRed);
  CHECK(shot.at({0.5, 0, 1.5}) == kWhite);
  scene.setParameter(effect, "top", 2.0f);
  scene.setParameter(effect, "mode", 1);
  shot = draw(scene, kFromSide);
  CHECK(shot.at({0.5, 0, 1.5}) == kMagenta);
  CHECK(misuseOf([&] { scene.setParameter(effect, "top", 2); }) == "WrongParameterType");
  CHECK(misuseOf([&] { scene.setParameter(effect, "tip", 2.0f); }) == "UnknownParameter");
  CHECK(misuseOf([&] { return scene.addEffect({.parameters = {{"a b", 1}}}); }) == "InvalidParameter");
}

TEST_CASE("a fault in an effect is told with its name and line, and the renderer goes on") {
  Scene scene;
  const EffectId broken = scene.addEffect(
      {.name = "ripple", .code = "void effect(inout Pixel pixel) {\n\n  pixel.color = oops;\n}"});
  const SpriteId sprite = scene.addSprite({.effect = broken, .color = kRed});
  Renderer own = take(Renderer::create(device()));
  const View view = take(kFromSide.view(kPicture));
  const std::string message = errorOf(own.draw(scene, view));
  CHECK(message == Containing{"ripple:3"});
  CHECK(message == Containing{"oops"});
  scene.updateSprite(sprite, {.color = kRed});
  CHECK(take(own.capture(scene, view)).at(160, 110) == kRed);
}

TEST_CASE("one scene is drawn into an image and a texture of another, the right way up") {
  Scene inner;
  inner.setBackground(kBlue);
  inner.addSprite({.position = {-0.5f, 0, 0}, .color = {200, 100, 50}});
  Renderer camera = take(Renderer::create(device()));
  const View small = take(kFromSide.view({64, 64}));
  Scene outer;
  const ImageId image = take(outer.addImage(Pixels({64, 64}, kBlack)));
  const TextureId texture = take(outer.addTexture(Pixels({64, 64}, kBlack)));
  outer.addSprite({.image = image, .position = {-2, 0, 0}});
  outer.addBrush({{0, 0, 0}, {2, 1, 2}, {outer.addMaterial({.texture = texture, .repeat = {2, 2}})}});
  for (const Color background : {kBlue, kGreen}) {
    inner.setBackground(background);
    take(camera.draw(inner, small));
    renderer().copyInto(outer, image, camera);
    renderer().copyInto(outer, texture, camera);
    const Shot shot = draw(outer, kFromSide);
    for (const double middle : {-2.0, 1.0}) {
      CHECK(shot.at({middle - 0.5, 0, 1.5}) == Color{200, 100, 50});
      CHECK(shot.at({middle + 0.5, 0, 1.5}) == background);
      CHECK(shot.at({middle - 0.5, 0, 0.5}) == background);
    }
  }
}

TEST_CASE("an effect may use the names of the engine's features") {
  Scene scene;
  const EffectId effect = scene.addEffect(
      {.code = "#define FOG 1.0\nconst float GAMMA = 0.0, switches = 0.0;\n"
               "void effect(inout Pixel pixel) { pixel.color.rgb = vec3(GAMMA, FOG, switches); }"});
  scene.addSprite({.effect = effect});
  CHECK(draw(scene, {}).count(kGreen) == 32 * 32);
}

TEST_CASE("a broken effect fails its own scene's prepare and pick, and nothing after them") {
  Scene broken;
  broken.addBrush({.finish = {broken.addMaterial({.effect = broken.addEffect({"typo", "oops"})})}});
  Scene whole;
  whole.addBrush({});
  const View view = take(Camera{}.view({64, 64}));
  Renderer own = take(Renderer::create(device()));
  CHECK(errorOf(own.prepare(broken, view)) == Containing{"typo"});
  take(own.prepare(whole, view));
  CHECK(errorOf(own.pick(broken, view, glm::vec2(32))) == Containing{"typo"});
  own.present();
}

TEST_CASE("an image that is drawn into stays opaque, whatever its source's background") {
  const Camera side{.mode = ProjectionMode::SideView};
  Renderer camera = take(Renderer::create(device()));
  const Scene inner({.background = kTransparent});
  take(camera.draw(inner, take(side.view({64, 64}))));
  Scene outer({.background = kBlue});
  const ImageId image = take(outer.addImage(Pixels({64, 64}, kRed)));
  outer.addSprite({.image = image});
  renderer().copyInto(outer, image, camera);
  CHECK(draw(outer, side).at({0, 0, 1}) == kBlack);
}

TEST_CASE("in a pick, an effect sees the colours of the art") {
  Scene scene;
  const EffectId keyed = scene.addEffect(
      {.name = "keyed", .code = "void effect(inout Pixel pixel) { pixel.color.a *= pixel.color.r; }"});
  const Color color = GENERATE(kRed, kBlue);
  scene.addSprite(
      {.image = take(scene.addImage(Pixels({32, 32}, color))), .pivot = glm::vec2(0.5f), .effect = keyed});
  const View view = take(Camera{.mode = ProjectionMode::SideView}.view(kPicture));
  CHECK(take(renderer().pick(scene, view, glm::vec2(kPicture / 2))).has_value() == (color == kRed));
}

TEST_CASE("colorBehind counts the pixels that are shown, at any resolution") {
  Scene scene;
  const EffectId shifted = scene.addEffect(
      {.name = "shifted",
       .code = "void effect(inout Pixel pixel) { pixel.color = colorBehind(vec2(16.0, 0.0)); }"});
  scene.addSprite({.position = {0, 1, 0}, .pivot = glm::vec2(0.5f), .color = kRed});
  if (GENERATE(false, true)) {
    scene.setEnvironment({.post = {.effects = {shifted}}});
  } else {
    scene.addSprite({.size = glm::vec2(5), .pivot = glm::vec2(0.5f), .effect = shifted});
  }
  const View view = take(Camera{.mode = ProjectionMode::SideView}.view(kPicture));
  for (const float resolution : {0.5f, 1.0f}) {
    FrameDrawer frames(device());
    frames.settings.resolution = resolution;
    take(frames.draw(scene.data(), view, false));
    Shot shot{view, Pixels(kPicture)};
    frames.target().read(shot.pixels, {0, 0});
    CHECK(shot.boundsOf(kRed).origin.x == Near((kPicture.x / 2) - 32, 1));
  }
}

}  // namespace
}  // namespace relief::test
