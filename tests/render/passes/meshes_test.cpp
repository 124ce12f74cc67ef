// How brushes and meshes look, and their draw calls.
#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "support/shadows.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

// From -0.5 to 0.5, with the top left of its texture at the top left of each side.
Mesh unitCube() {
  Mesh mesh;
  for (int face = 0; face < 6; ++face) {
    glm::vec3 normal(0);
    normal[face / 2] = face % 2 == 0 ? 1 : -1;
    const glm::vec3 up = face / 2 == 2 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1);
    const glm::vec3 right = glm::cross(up, normal);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const glm::vec2 uv : {glm::vec2(0, 1), {1, 1}, {1, 0}, {0, 0}})
      mesh.vertices.push_back({0.5f * normal + right * (uv.x - 0.5f) + up * (0.5f - uv.y), normal, uv});
    mesh.indices.insert(mesh.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }
  return mesh;
}

// Of radius 1, with smooth normals.
Mesh ball(std::uint32_t rings) {
  Mesh mesh;
  const std::uint32_t around = 2 * rings;
  for (std::uint32_t i = 0; i < (rings + 1) * around; ++i) {
    const glm::vec2 angles =
        glm::vec2(glm::uvec2(i % around, i / around)) * std::numbers::pi_v<float> / static_cast<float>(rings);
    const glm::vec3 point(std::cos(angles.x) * std::sin(angles.y), std::sin(angles.x) * std::sin(angles.y),
                          -std::cos(angles.y));
    mesh.vertices.push_back({point, point});
    const std::uint32_t next = (i / around * around) + ((i + 1) % around);
    if (i < rings * around)
      mesh.indices.insert(mesh.indices.end(), {i, next, next + around, i, next + around, i + around});
  }
  return mesh;
}

glm::mat4 filling(glm::vec3 low, glm::vec3 high) {
  return glm::scale(glm::translate(glm::mat4(1), (low + high) / 2.0f), high - low);
}

Pixels quarters() {
  Pixels pixels({32, 32}, kYellow);
  pixels.fill({{0, 0}, {16, 16}}, kRed);
  pixels.fill({{16, 0}, {16, 16}}, kGreen);
  pixels.fill({{0, 16}, {16, 16}}, kBlue);
  return pixels;
}

TEST_CASE("a brush's texture is upright on each side, repeats from the world's origin, and is exact at 1:1") {
  const glm::vec3 at = GENERATE(glm::vec3(0), glm::vec3(20'000, -20'000, 100));
  Scene scene;
  const MaterialId material = scene.addMaterial({.texture = take(scene.addTexture(quarters()))});
  scene.addBrush({at - 1.0f, at + 1.0f, {material}});
  for (const Camera& camera :
       {Camera{.mode = ProjectionMode::TopDown, .center = at}, freeCamera(at, 0, 0, 0),
        freeCamera(at, 90, 0, 0), freeCamera(at, 180, 0, 0), freeCamera(at, 270, 0, 0)}) {
    const Pixels picture = draw(scene, camera).pixels;
    for (const glm::ivec2 corner : {glm::ivec2(128, 88), {160, 120}})
      CHECK(difference(quarters(), cut(picture, {corner, {32, 32}})) == "");
  }
  const MaterialId wide = scene.addMaterial({.texture = TextureId{}, .repeat = {2, 1}});
  scene.addBrush({at + glm::vec3(0, -2, 0), at + glm::vec3(2, -1, 1), {wide}});
  const Shot shot = draw(scene, freeCamera(at, 0, 0, 0));
  CHECK(shot.at(at + glm::vec3(0.9f, -2, 0.8f)) == kRed);
  CHECK(shot.at(at + glm::vec3(1.1f, -2, 0.2f)) == kYellow);
}

TEST_CASE("a shrunk texture is filtered") {
  Pixels checks({64, 64}, kBlack);
  for (int i = 0; i < 64 * 64; ++i) checks.at(i % 64, i / 64) = (i + (i / 64)) % 2 == 0 ? kWhite : kBlack;
  Scene scene;
  scene.addBrush(
      {{-99, -99, -1}, {99, 99, 0}, {scene.addMaterial({.texture = take(scene.addTexture(checks))})}});
  CHECK(difference(Pixels(kPicture, {188, 188, 188}), draw(scene, {.pixelsPerUnit = 7}).pixels, 2) == "");
}

TEST_CASE("a cube's instances look as brushes do, lit and casting, when stretched, turned and mirrored") {
  const auto shotOf = [](int kind, const Camera& camera) {
    Scene scene;
    scene.setEnvironment({.ambient = Color{60, 60, 80}, .sun = Sun{sunFrom(-70, 35)}});
    scene.addLight({.position = {2, -2, 1}, .color = kRed});
    const MeshId cube = scene.addMesh(unitCube());
    const std::array turns{glm::mat4(1), glm::scale(glm::mat4(1), {-1, 1, 1}),
                           glm::mat4(glm::mat3(0, 1, 0, 0, 0, 1, 1, 0, 0))};
    for (const Brush& brush :
         {Brush{{-6, -6, -1}, {6, 6, 0}}, Brush{{-1, -1, 0}, {0.5f, 0, 2}, {.color = kCyan}},
          Brush{{1, 1, -1}, {3, 3, 0}, {.color = kYellow}}}) {
      if (kind < 0) {
        scene.addBrush(brush);
      } else {
        scene.addInstance({cube, filling(brush.min, brush.max) * turns.at(kind), brush.finish});
      }
    }
    return draw(scene, camera).pixels;
  };
  const Camera mirrored{.center = {0.01, 0.02, 0}, .iso = {{-0.7f, -0.35f}, {-0.7f, 0.35f}, 0.85f}};
  for (const Camera& camera :
       {Camera{.center = {0.01, 0.02, 0}}, mirrored, freeCamera({0, 0, 0}, 30, 35, 35)}) {
    const Pixels brushes = shotOf(-1, camera);
    for (const int kind : {0, 1, 2}) {
      CAPTURE(kind, camera.mode);
      CHECK(difference(brushes, shotOf(kind, camera), 3) == "");
    }
  }
}

TEST_CASE("a smooth ball is lit by its normals, with no acne, and casts a round shadow") {
  Scene scene;
  scene.addBrush({{-20, -20, -4}, {20, 20, -3}, {.color = kBlue}});
  scene.addInstance({scene.addMesh(ball(24)), glm::scale(glm::mat4(1), glm::vec3(2)), {.color = kRed}});
  const reference::Frame frame = reference::isoFrame(30);
  for (const glm::vec3 sun : {sunFrom(20, 30), sunFrom(-90, 60), sunFrom(0, 90)}) {
    CAPTURE(sun);
    scene.setEnvironment({.sun = Sun{sun}});
    const Shot shot = draw(scene, {});
    double worst = 0;
    for (int i = 0; i < 128 * 128; ++i) {
      const glm::ivec2 pixel = glm::ivec2(i % 128, i / 128) - 64;
      const glm::dvec2 place = (glm::dvec2(pixel) + 0.5) / 64.0;
      if (glm::length(place) > 0.95) continue;
      const glm::dvec3 normal =
          frame.right * place.x - frame.up * place.y - frame.away * std::sqrt(1 - glm::dot(place, place));
      const double drawn =
          linearFromSrgb(static_cast<float>(shot.pixels.at(160 + pixel.x, 120 + pixel.y).r) / 255);
      worst = std::max(worst, std::abs(drawn - std::max(-glm::dot(normal, glm::dvec3(sun)), 0.0)));
    }
    // A facet, 7.5 degrees wide, can face away while its corner's normal does not.
    CHECK(worst < 0.07);
  }
  const Shot above = draw(scene, freeCamera({0, 0, -3}, 0, 15, 0));
  CHECK(above.at({1.9, 0, -3}) == kBlack);
  CHECK(above.at({2.1, 0, -3}) == kBlue);
}

TEST_CASE("turned meshes whose faces coincide follow drawOrder") {
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 30, 35, 35)}) {
    for (const std::int8_t order : {std::int8_t{-9}, std::int8_t{9}}) {
      Scene scene;
      const MeshId cube = scene.addMesh(unitCube());
      const glm::mat4 turn = glm::rotate(glm::mat4(1), 0.5f, {1, 2, 3});
      const MeshInstance small{
          cube, turn * filling({-1, -1, 0.5f}, {1, 1, 1}), {.color = kGreen, .drawOrder = order}};
      scene.addInstance({cube, turn * filling({-1, -1, 1}, {1, 1, 1}), small.finish});
      const int whole = draw(scene, camera).count(kGreen);
      REQUIRE(whole > 1000);
      scene.addInstance(small);
      scene.addInstance({cube, turn * filling({-4, -4, 0}, {4, 4, 1}), {.color = kRed}});
      CHECK(draw(scene, camera).count(kGreen) == Near(order > 0 ? whole : 0.0, 0.005 * whole));
    }
  }
}

TEST_CASE("10,000 bodies take a draw call for each mesh and material, whatever their drawOrder") {
  Scene scene;
  const MeshId cube = scene.addMesh(unitCube());
  const std::array materials{MaterialId::Plain,
                             scene.addMaterial({.texture = take(scene.addTexture(quarters()))})};
  Random random(1);
  for (int i = 0; i < 10'000; ++i) {
    const glm::vec3 low = random.inside({-2, -2, 0}, {2, 2, 1});
    const Finish finish{.material = materials.at(i % 2), .drawOrder = static_cast<std::int8_t>(i % 100)};
    if (i % 3 == 0) {
      scene.addInstance({cube, filling(low, low + 0.05f), finish});
    } else {
      scene.addBrush({low, low + 0.05f, finish});
    }
  }
  const InstanceId away = scene.addInstance({cube, filling({90, 90, 0}, {91, 91, 1})});
  draw(scene, {});
  CHECK(renderer().stats().meshes == 10'000);
  CHECK(sceneDrawCalls() == 4);
  scene.updateInstance(away, {cube});
  draw(scene, {});
  CHECK(renderer().stats().meshes == 10'001);
  scene.removeInstance(away);
  draw(scene, {});
  CHECK(renderer().stats().meshes == 10'000);
}

TEST_CASE("a see-through brush blends in the one order with sprites, and casts no shadow") {
  Stage stage;
  stage.scene.setEnvironment({.ambient = Color{90, 90, 90}, .sun = Sun{sunFrom(-60, 40)}});
  stage.addBrush({{-9, -9, -2}, {9, 9, -1}});
  stage.addBrush({{1, 1, -1}, {6, 6, 0}, {.color = {0, 100, 255, 100}}});
  const ImageId soft = stage.addImage(figure({40, 48}, kGreen, 128));
  for (const float step : {-1.5f, 1.5f})
    stage.add({.image = soft, .position = {step - 2, -step - 2, -1}, .castsShadows = false});
  stage.add({.position = {3, 3, 0}, .color = {255, 255, 0, 100}, .castsShadows = false});
  stage.addBrush({{-2.5f, -2.5f, -1}, {-1.5f, -1.5f, 1.5f}, {.color = {255, 0, 0, 100}}});
  for (const Camera& camera : {Camera{.center = {0.01, 0, 0}}, freeCamera({0, 0, 0}, 45, 30, 35)})
    CHECK(stage.againstLitReference(camera, 2, 0.4) == "");
}

TEST_CASE("a cut-out has holes in its faces and its shadow, and a material's maps light it") {
  Scene scene;
  scene.setEnvironment({.sun = Sun{sunFrom(0, 45)}});
  Pixels holed({32, 32}, kRed);
  holed.fill({{8, 8}, {16, 16}}, kTransparent);
  const MaterialId grate =
      scene.addMaterial({.texture = take(scene.addTexture(holed)), .alpha = AlphaMode::Cutout});
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.addBrush({{0, 0, 2}, {1, 1, 2}, {grate}});
  scene.addInstance({scene.addMesh(unitCube()), filling({0, -2, 1.99f}, {1, -1, 2}), {grate}});
  const Camera camera{.mode = ProjectionMode::TopDown};
  const Shot shot = draw(scene, camera);
  for (const double y : {0.5, -1.5}) {
    CHECK(shot.at({0.5, y, 0}) == shot.at({3, 3, 0}));
    CHECK(shot.at({0.1, y, 0}).g == 0);
    CHECK(shot.at({-1.5, y, 0}) == shot.at({3, 3, 0}));
    CHECK(shot.at({-1.9, y, 0}) == kBlack);
  }

  // Tilted 45 degrees to the texture's right, and then to its top.
  for (const auto& [texel, bearing] : {std::pair{Color{218, 128, 218}, 0}, {Color{128, 218, 218}, 90}}) {
    Scene mapped;
    const MaterialId material =
        mapped.addMaterial({.normalMap = take(mapped.addTexture(Pixels({1, 1}, texel))),
                            .emissiveMap = take(mapped.addTexture(Pixels({1, 1}, {0, 0, 99})))});
    mapped.addBrush({{0, 0, 0}, {1, 1, 1}, {material, kYellow}});
    mapped.addInstance({mapped.addMesh(unitCube()), filling({-2, -2, 0}, {-1, -1, 1}), {material, kYellow}});
    mapped.setEnvironment({.sun = Sun{sunFrom(bearing, 45)}});
    CHECK(draw(mapped, camera).count({255, 255, 99}) == 2 * 32 * 32);
  }
}

TEST_CASE("a mesh is seen from behind only if its material is double-sided, and is then lit on that side") {
  for (const bool doubleSided : {false, true}) {
    Scene scene({.background = kBlue});
    scene.setEnvironment({.sun = Sun{{0, 0, -1}}});
    const Mesh facingDown{{{{0, 0, 0}, {0, 0, -1}, {}, kRed},
                           {{0, 2, 0}, {0, 0, -1}, {}, kRed},
                           {{2, 0, 0}, {0, 0, -1}, {}, kRed}},
                          {0, 1, 2}};
    scene.addInstance(
        {scene.addMesh(facingDown), glm::mat4(1), {scene.addMaterial({.doubleSided = doubleSided})}});
    CHECK(draw(scene, {}).at({0.5, 0.5, 0}) == (doubleSided ? kRed : kBlue));
  }
}

TEST_CASE("a brush with no thickness is one sheet, with no mirrored face behind it") {
  const auto seen = [](AlphaMode mode, std::uint8_t alpha) {
    Scene scene({.blending = Blending::Gamma});
    Pixels half({2, 1}, kTransparent);
    half.at(0, 0) = {255, 0, 0, alpha};
    const MaterialId material =
        scene.addMaterial({.texture = take(scene.addTexture(half)), .alpha = mode, .doubleSided = true});
    scene.addBrush({{0, 0, 0}, {1, 0, 1}, {material}});
    return draw(scene, {.mode = ProjectionMode::SideView});
  };
  CHECK(seen(AlphaMode::Cutout, 255).count(kRed) == 16 * 32);
  CHECK(seen(AlphaMode::Blend, 128).count({128, 0, 0}) == 16 * 32);
}

TEST_CASE("a lamp on the face of a mesh or of a cut-out brush lights what is before it") {
  Scene scene;
  scene.setEnvironment({.ambient = kBlack});
  scene.addBrush({{-5, -5, -1}, {5, 5, 0}});
  const bool isMesh = GENERATE(false, true);
  CAPTURE(isMesh);
  if (isMesh) {
    scene.addInstance({scene.addMesh(unitCube()), filling({-4, 0, 0}, {4, 0.25f, 2})});
  } else {
    scene.addBrush({{-4, 0, 0}, {4, 0.25f, 2}, {scene.addMaterial({.alpha = AlphaMode::Cutout})}});
  }
  scene.addLight({.position = {0, 0, 1}, .radius = 6});
  const Shot shot = draw(scene, {.mode = ProjectionMode::TopDown});
  CHECK(shot.at({0, -1, 0}).r > 128);
  CHECK(shot.at({0, 1, 0}) == kBlack);
}

}  // namespace
}  // namespace relief::test
