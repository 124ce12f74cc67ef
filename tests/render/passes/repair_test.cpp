// A number that only affects the look never ends a game.
#include <algorithm>
#include <functional>
#include <glm/gtc/type_ptr.hpp>
#include <relief/render/overlay.hpp>

#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/points.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();
constexpr glm::ivec2 kSmall{64, 48};

// One of each thing that a scene takes numbers from.
struct Numbers {
  Light light{.position = {0, 0, 1}, .spot = Spot{}};
  Environment environment{.ambient = Color{90, 90, 90},
                          .sun = Sun{},
                          .fog = Fog{.density = 0.001f, .shafts = 0.1f},
                          .shadows = {.resolution = 64, .viewDistance = 20, .lightResolution = 64},
                          .post = {Bloom{}, Focus{}},
                          .sky = Sky{},
                          .ambientOcclusion = AmbientOcclusion{},
                          .bounce = Bounce{.spacing = 4},
                          .wind = Wind{}};
  Water water{.reflect = 0.5f, .depth = 1};
  Sprite sprite{.size = glm::vec2(1)};
  Brush brush{{-1, -1, -1}, {1, 1, 0}};
  Material material{.pbr = Pbr{}};
  Mesh mesh{{{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}}, {0, 1, 2}};
  glm::mat4 matrix{1.0f};
  TileType type;
  TileLayer layer{.grid = {.artPitchDegrees = 45}};
  Decal decal;
  Cutaway cutaway;
  Highlight highlight{kRed};
  Emitter emitter{.rate = 60, .duration = 5, .speed = 1, .ground = 0, .sizeOverLife = {{0, 1}, {1, 2}}};
  SplatCloud cloud;
  TextStyle text;
  float foot = 0, overlayScale = 1, seconds = 0.1f, lineWidth = 1, lineEnd = 5;

  std::vector<float*> all() {
    auto& [ambient, sun, fog, shadows, post, transparency, sky, occlusion, bounce, wind] = environment;
    Emitter& e = emitter;
    // clang-format off
    return {
        &light.position.x, &light.intensity, &light.radius, &light.spot->direction.x, &light.spot->angleDegrees,
        &light.spot->softness, &sun->direction.z, &sun->intensity, &fog->density, &fog->falloff, &fog->height,
        &fog->start, &fog->shafts, &fog->shade, &*shadows.viewDistance, &post.bloom->threshold,
        &post.bloom->intensity, &post.bloom->spread, &post.focus->offset, &post.focus->range, &post.focus->fade,
        &post.focus->blur, &post.focus->tilt, &post.grade.exposure, &post.grade.contrast, &post.grade.saturation,
        &post.grade.vignette, &sprite.position.x, &sprite.size->x, &sprite.pivot.x, &sprite.scale.x,
        &sprite.rotation, &sprite.forward, &brush.min.x, &brush.max.z, &material.repeat.x, &material.cutoff,
        &material.normalStrength, &material.emission.x, &mesh.vertices[1].position.x, glm::value_ptr(matrix),
        &type.offset.x, &type.height, &type.elevation, &*layer.grid.artPitchDegrees,
        &decal.position.x, &decal.size.x, &decal.rotation, &decal.reach, &cutaway.position.x, &cutaway.height,
        &cutaway.radius, &cutaway.strength, &highlight.width, &e.position.x, &e.rotation.w, &e.rate,
        &e.burstEvery, &*e.duration, &e.warmup, &e.life.low, &e.life.high, &e.box.x, &e.radius, &e.velocity.x,
        &e.speed->low, &e.spreadDegrees, &e.gravity.z, &e.wind.x, &e.drag, &e.turbulence, &e.turbulenceScale,
        &*e.ground, &e.bounce, &e.friction, &e.frameRate, &e.stretch, &e.size.low, &e.angle.high, &e.spin.low,
        &e.sizeOverLife[1].time, &e.sizeOverLife[1].value, &e.softness, &cloud.position.x, &cloud.rotation.w,
        &cloud.scale.x, &text.size, &text.width, &text.leading, &text.outlineWidth, &foot, &overlayScale,
        &seconds, &lineWidth, &lineEnd, &light.scatter, &sky->intensity, &occlusion->radius, &occlusion->strength,
        &bounce->strength, &*bounce->spacing, &wind->direction.x, &wind->strength, &wind->gusts,
        &material.pbr->roughness, &material.pbr->metalness, &water.min.x, &water.max.y, &water.height,
        &*water.reflect, &water.waves, &water.clarity, &water.foam, &water.rain, &water.wet, &*water.depth};
    // clang-format on
  }

  void giveTo(Scene& scene) const {
    scene.setEnvironment(environment);
    scene.updateLight(scene.addLight(light), light);
    scene.submitLight(light);
    scene.updateWater(scene.addWater(water), water);
    scene.updateSprite(scene.addSprite(sprite), sprite);
    scene.submit(sprite, Tag{1});
    Brush finished = brush;
    finished.finish.material = scene.addMaterial(material);
    scene.updateBrush(scene.addBrush(finished), finished);
    scene.submitBrush(finished);
    const MeshInstance instance{scene.addMesh(mesh), matrix};
    scene.deformInstance(scene.addInstance(instance), instance, mesh.vertices);
    scene.submitInstance(instance);
    const TileLayerId tiles = scene.addTileLayer(layer);
    scene.updateTileLayer(tiles, layer);
    scene.setTile(tiles, {0, 0}, {scene.addTileType(type)});
    scene.setTileFoot(tiles, {0, 0}, foot);
    scene.submitDecal(decal);
    scene.submitCutaway(cutaway);
    scene.submitHighlight(Tag{1}, highlight);
    scene.updateEmitter(scene.addEmitter(emitter), emitter);
    scene.advanceParticles(seconds);
    SplatCloud placed = cloud;
    placed.set = take(scene.addSplatSet(randomSplats(3, 0)));
    scene.updateCloud(scene.addCloud(placed), placed);
    static_cast<void>(take(scene.addFont(inRepository("assets/ui/pixel.ttf"))));
    scene.submitText("a", text, {});
    Overlay overlay = scene.overlay();
    overlay.setScale(overlayScale);
    overlay.line({0, 0}, {lineEnd, 0}, kRed, lineWidth);
  }
};

TEST_CASE("any number of a scene may be just below 0 or not finite, for one warning at most") {
  for (const float value : {-1e-7f, kNotANumber, HUGE_VALF, -HUGE_VALF}) {
    for (std::size_t field = 0; field < Numbers().all().size(); ++field) {
      CAPTURE(value, field);
      Numbers numbers;
      *numbers.all()[field] = value;
      const Warnings warnings;
      Scene scene;
      numbers.giveTo(scene);
      scene.clearSubmitted();
      numbers.giveTo(scene);
      // An infinite rate is clamped to one that still overfills the emitter, which has a warning of its own.
      const bool overfills = value == HUGE_VALF && numbers.all()[field] == &numbers.emitter.rate;
      CHECK(std::ranges::count(warnings.text, '\n') <= (overfills ? 2 : 1));
      // The rest of the picture is still there.
      if (std::isnan(value)) CHECK(draw(scene, {}, kSmall).count(kBlack) < kSmall.x * kSmall.y / 2);
    }
  }
}

TEST_CASE("a light that fades past 0 is dark, and one that meets a NaN stays as it was") {
  Scene scene;
  scene.setEnvironment({.ambient = Color{40, 40, 40}});
  scene.addBrush({{-1, -1, -1}, {1, 1, 0}});
  const Pixels dark = draw(scene, {}, kSmall).pixels;
  const LightId light = scene.addLight({.position = {0, 0, 1}});
  const Pixels lit = draw(scene, {}, kSmall).pixels;
  REQUIRE(lit != dark);

  const Warnings warnings;
  scene.updateLight(light, {.position = {0, kNotANumber, 1}});
  CHECK(draw(scene, {}, kSmall).pixels == lit);
  for (int frame = 0; frame < 3; ++frame)
    scene.updateLight(light, {.position = {0, 0, 1}, .intensity = -1e-7f});
  CHECK(draw(scene, {}, kSmall).pixels == dark);
  CHECK(warnings.text ==
        "a light's position is not finite, so it is not used (said once)\n"
        "a light's intensity is -1e-07, which is out of range, so 0 is used (said once)\n");
  scene.removeLight(light);
  CHECK(misuseOf([&] { scene.updateLight(light, {}); }) == "StaleLight");
}

TEST_CASE("a fifth cutaway is left out") {
  Scene scene;
  scene.addBrush({{-5, -1.2f, 0}, {5, -1, 3}});
  for (int i = 0; i < kMaxCutaways; ++i) scene.submitCutaway({.position = {50, -50, 0}});
  const Pixels whole = draw(scene, {}).pixels;
  const Warnings warnings;
  scene.submitCutaway({});
  scene.submitCutaway({});
  CHECK(draw(scene, {}).pixels == whole);
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
  scene.clearSubmitted();
  scene.submitCutaway({});
  CHECK(draw(scene, {}).pixels != whole);
}

// The columns at which each run of lit pixels starts, along the row through the world's origin.
std::vector<int> trailOf(const Scene& scene) {
  const Shot shot =
      draw(scene, {.mode = ProjectionMode::TopDown, .center = {4, 0, 0}, .pixelsPerUnit = 64}, {640, 16});
  std::vector<int> starts;
  for (int x = 1; x < 640; ++x) {
    if (shot.pixels.at(x, 8) == kWhite && shot.pixels.at(x - 1, 8) != kWhite) starts.push_back(x);
  }
  return starts;
}

TEST_CASE("a moving emitter's trail is even at any frame rate") {
  for (const int rate : {30, 60, 75, 144, 240}) {
    CAPTURE(rate);
    Scene scene;
    Emitter emitter{.rate = 32, .life = 10, .size = 0.0625f};
    const EmitterId id = scene.addEmitter(emitter);
    for (int frame = 1; frame <= rate; ++frame) {
      emitter.position.x = 8.0f * static_cast<float>(frame) / static_cast<float>(rate);
      scene.updateEmitter(id, emitter);
      scene.advanceParticles(1.0 / rate);
    }
    const std::vector<int> starts = trailOf(scene);
    REQUIRE(starts.size() >= 31);
    // The first particle is born before the emitter's pace is known.
    for (std::size_t i = 2; i < starts.size(); ++i) CHECK(starts[i] - starts[i - 1] == Near(16, 1));
  }
}

TEST_CASE("an emitter that teleports leaves no trail between its two places") {
  const auto spotsAfter = [](bool teleports) {
    Scene scene;
    Emitter emitter{.rate = 1200, .life = 10, .size = 0.0625f};
    const EmitterId id = scene.addEmitter(emitter);
    for (int frame = 0; frame < 20; ++frame) {
      if (frame == 10) emitter.position.x = 8;
      if (frame == 10 && teleports) scene.teleportEmitter(id, emitter.position);
      scene.updateEmitter(id, emitter);
      scene.advanceParticles(1.0 / 144);
    }
    return trailOf(scene).size();
  };
  CHECK(spotsAfter(true) == 2);
  CHECK(spotsAfter(false) > 10);
}

}  // namespace
}  // namespace relief::test
