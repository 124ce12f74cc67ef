// Models and sheets, drawn.
#include <relief/game/world.hpp>
#include <relief/render/looks.hpp>
#include <relief/sim/simulation.hpp>

#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/gltf.hpp"
#include "support/sheets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

const Camera kFromFront{.mode = ProjectionMode::SideView, .center = {0, 0, 1}};

glm::vec3 levelsOf(Color color) { return {color.r, color.g, color.b}; }

// The square, whose textures have the wraps in order: repeat, clamp, mirror.
Scene squareScene(const std::string& material, const Pixels& image, const std::string& node = "") {
  Gltf gltf;
  gltf.addImage(image);
  Scene scene;
  scene.addFigure({take(modelIn(gltf.glb(squareMesh(R"(, "material": 0)") + R"(, "nodes": [{"mesh": 0)" +
                                         node + R"(}],
      "samplers": [{"magFilter": 9728}, {"magFilter": 9728, "wrapS": 33071}, {"magFilter": 9728, "wrapS": 33648}],
      "textures": [{"source": 0, "sampler": 0}, {"source": 0, "sampler": 1}, {"source": 0, "sampler": 2}],
      "materials": [{)" + material + "}]"),
                                scene))});
  return scene;
}

// Of its four quarters, as letters; "." is the background.
std::string quartersOf(const Scene& scene) {
  const Shot shot = draw(scene, kFromFront);
  Pixels quarters({2, 2});
  for (int i = 0; i < 4; ++i) {
    const Color color = shot.at({i % 2 == 0 ? -0.5 : 0.5, 0, i < 2 ? 1.5 : 0.5});
    quarters.at(i % 2, i / 2) = color == kBlack ? kTransparent : color;
  }
  Scene holder;
  return lettersOfImage(holder, take(holder.addImage(quarters)));
}

std::string baseTexture(int index, const std::string& transform = "",
                        const std::string& factor = "1, 1, 1, 1") {
  return R"("pbrMetallicRoughness": {"baseColorFactor": [)" + factor +
         R"(], "baseColorTexture": {"index": )" + std::to_string(index) +
         R"(, "extensions": {"KHR_texture_transform": {)" + transform + "}}}}";
}

TEST_CASE("a model's texture is upright, and follows its transform, its wrap and a mirrored node") {
  const Pixels image = pictureOfLetters("RG/BW");
  CHECK(quartersOf(squareScene(baseTexture(0), image)) == "RG/BW");
  CHECK(quartersOf(squareScene(baseTexture(0, R"("offset": [1.5, 0])"), image)) == "GR/WB");
  CHECK(quartersOf(squareScene(baseTexture(1, R"("offset": [1, 0])"), image)) == "GG/WW");
  CHECK(quartersOf(squareScene(baseTexture(2, R"("offset": [1, 0])"), image)) == "GR/WB");
  CHECK(quartersOf(squareScene(baseTexture(0, R"("scale": [1, 0.5])"), image)) == "RG/RG");
  // The specification's own example: a quarter turn, about the image's bottom left corner.
  CHECK(quartersOf(squareScene(baseTexture(0, R"("offset": [0, 1], "rotation": 1.5707963)"), image)) ==
        "BR/WG");
  CHECK(quartersOf(squareScene(baseTexture(0), image, R"(, "scale": [-1, 1, 1])")) == "GR/WB");
  const std::string turned = R"(, "rotation": [0, 1, 0, 0])";
  CHECK(quartersOf(squareScene(baseTexture(0), image, turned)) == "../..");
  CHECK(quartersOf(squareScene(baseTexture(0) + R"(, "doubleSided": true)", image, turned)) == "GR/WB");
}

TEST_CASE("a model's alpha is passed over, cut at its cutoff, or blended") {
  Pixels image({2, 2}, kWhite);
  image.at(0, 0) = {255, 0, 0, 0};
  image.at(1, 0).a = 64;
  image.at(0, 1).a = 192;
  CHECK(quartersOf(squareScene(baseTexture(0, "", "1, 1, 1, 0.1"), image)) == "RW/WW");
  CHECK(quartersOf(squareScene(baseTexture(0) + R"(, "alphaMode": "MASK")", image)) == "../WW");
  CHECK(quartersOf(squareScene(baseTexture(0) + R"(, "alphaMode": "MASK", "alphaCutoff": 0.2)", image)) ==
        ".W/WW");
  CHECK(quartersOf(squareScene(baseTexture(0, "", "1, 1, 1, 0.6") + R"(, "alphaMode": "MASK")", image)) ==
        "../.W");
  const Shot blended = draw(
      squareScene(baseTexture(0, "", "1, 0.5, 0, 0.5") + R"(, "alphaMode": "BLEND")", image), kFromFront);
  CHECK(levelsOf(blended.at({0.5, 0, 0.5})) == Near(glm::vec3(188, 137, 0), 2));
  CHECK(levelsOf(blended.at({0.5, 0, 1.5})) == Near(glm::vec3(99, 71, 0), 2));
}

TEST_CASE("the solid part of a model that blends hides what is behind it, and casts") {
  Pixels image = pictureOfLetters("RW/WW");
  image.at(1, 1).a = 100;
  Scene scene = squareScene(baseTexture(0) + R"(, "alphaMode": "BLEND")", image);
  scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
  scene.setEnvironment({.sun = Sun{.direction = {0, 1, -1}}});
  const Shot shot = draw(scene, {.mode = ProjectionMode::TopDown});
  CHECK(shot.at({-0.5, 0.5, 0}) == kBlack);
  CHECK(shot.at({0.5, 0.5, 0}) != kBlack);
}

TEST_CASE("a model's emission, normal map and unlit material take light as they should") {
  const auto colorUnder = [](glm::vec3 sun, const std::string& material, const std::string& node = "") {
    Scene scene = squareScene(material, Pixels({1, 1}, {128, 218, 218}), node);  // it leans up by 45 degrees
    scene.setEnvironment({.sun = Sun{.direction = sun, .shadows = false}});
    return levelsOf(draw(scene, kFromFront).at({0.5, 0, 0.5}));
  };
  constexpr glm::vec3 kBehind(0, -1, 0);
  constexpr glm::vec3 kAbove(0, 1, -1);
  CHECK(colorUnder(kBehind, "") == glm::vec3(0));
  CHECK(colorUnder(kBehind, R"("extensions": {"KHR_materials_unlit": {}})") == glm::vec3(255));
  CHECK(
      colorUnder(
          kBehind,
          R"("emissiveFactor": [0.25, 0, 0.5], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}})") ==
      Near(glm::vec3(188, 0, 255), 1));
  CHECK(colorUnder(kBehind, R"("emissiveFactor": [1, 1, 0], "emissiveTexture": {"index": 0})") ==
        Near(glm::vec3(128, 218, 0), 1));
  CHECK(colorUnder(kAbove, R"("normalTexture": {"index": 0})") == Near(glm::vec3(255), 1));
  CHECK(colorUnder(kAbove, R"("normalTexture": {"index": 0, "scale": 0})") == Near(glm::vec3(219), 2));
  CHECK(colorUnder({0, 1, 1}, R"("normalTexture": {"index": 0}, "doubleSided": true)",
                   R"(, "rotation": [0, 1, 0, 0])") == Near(glm::vec3(255), 1));
}

Result<game::World> animatedLevel(const std::string& body) {
  Folder folder;
  std::filesystem::copy(inRepository("tests/samples/models"), folder.path());
  std::filesystem::copy(inRepository("tests/samples/sheets"), folder.path());
  return game::loadWorld(folder.write("level.json", R"({"relief": 1, )" + body + "}"));
}

TEST_CASE("a model's shadow follows its animation, and it takes shadows and fog as a brush does") {
  game::World world = take(animatedLevel(R"("sun": {"direction": [0, 1, -1]}, "ambient": "#404040",
      "brushes": [{"min": [-9, -9, -1], "max": [9, 9, 0]}], "models": [{"file": "skinned.glb", "speed": 0.5}])"));
  const auto ground = [&](glm::dvec3 point) {
    return draw(world.scene, {.mode = ProjectionMode::TopDown}).at(point);
  };
  constexpr Color kShade{64, 64, 64};
  CHECK(ground({0.8, 1.8, 0}) == kShade);
  CHECK(ground({0.1, 2.5, 0}) != kShade);
  world.advance(1.98);
  CHECK(ground({0.8, 1.8, 0}) != kShade);
  CHECK(ground({0.1, 2.5, 0}) == kShade);

  const game::World pair =
      take(animatedLevel(R"("sun": {"direction": [0, 1, -1]}, "fog": {"color": "#4060a0", "falloff": 0.3},
      "brushes": [{"min": [2, 0, 0], "max": [4, 1, 2]}, {"min": [-9, -1, 2], "max": [9, 1, 2.2]}], "models": [{"file": "skinned.glb"}])"));
  const Shot shot = draw(pair.scene, kFromFront);
  CHECK(shot.at({0.5, 0, 1.5}).r < shot.at({0.5, 0, 0.5}).r - 50);
  for (const double z : {0.5, 1.5})
    CHECK(levelsOf(shot.at({0.5, 0, z})) == Near(levelsOf(shot.at({3, 0, z})), 1));
}

TEST_CASE("a figure follows its entity, and goes with it") {
  Scene scene;
  sim::Simulation simulation;
  const sim::EntityId entity = simulation.spawn({{3, 0, 0}});
  Looks looks;
  looks.bind(entity, Figure{take(game::loadModel(inRepository("tests/samples/models/skinned.glb"), scene))});
  const auto shown = [&] {
    sim::Snapshot snapshot;
    simulation.capture(snapshot);
    looks.submit(scene, snapshot, snapshot, 0);
    return draw(scene, kFromFront);
  };
  CHECK(shown().boundsOf(kWhite).origin.x == 160 + 64);
  CHECK(shown().boundsOf(kWhite).origin.x == 160 + 64);
  simulation.destroy(entity);
  CHECK(shown().count(kWhite) == 0);
}

TEST_CASE(
    "a level's sprite plays its clip, and a sheet on its own shows every frame with its clips under them") {
  game::World level = take(animatedLevel(
      R"("sprites": [{"sheet": "hash.json", "animation": "run", "size": [2, 2], "speed": 2}])"));
  CHECK(quartersOf(level.scene) == "../.W");  // of ".../.BW"
  level.advance(0.025);
  CHECK(quartersOf(level.scene) == "RG/GG");
  CHECK(quartersOf(
            take(animatedLevel(R"("sprites": [{"sheet": "hash.json", "frame": "a pause", "size": [2, 2]}])"))
                .scene) == "BB/BB");

  game::World sheet = take(game::loadWorld(inRepository("tests/samples/sheets/hash.json")));
  const auto picture = [&] { return take(renderer().capture(sheet.scene, take(sheet.view()))); };
  CHECK(difference(pictureOfLetters("RG../GG../...B/.BW./..../.BW."), picture()) == "");
  sheet.advance(0.05);
  CHECK(difference(pictureOfLetters("RG../GG../...B/.BW./RG../GG.."), picture()) == "");
}

TEST_CASE("skins that the GPU bends, and their shadows, look as the processor's do, and share a draw call") {
  const auto crowdOf = [](bool isOnProcessor) {
    render::Scene scene;
    scene.setEnvironment({.ambient = Color{70, 70, 70}, .sun = render::Sun{{0.3f, 1, -0.8f}}});
    scene.addBrush({{-9, -9, -1}, {9, 9, 0}});
    const render::ModelId model = take(modelIn(skinnedModel(), scene));
    render::Figure figure{isOnProcessor ? skinnedOnProcessor(model, scene) : model};
    for (int i = 0; i < 12; ++i) {
      figure.worldFromModel[3] = {glm::vec2(i % 3, i / 3) * glm::vec2(2.5f, 1.5f) - 2.5f, 0, 1};
      figure.playing = {{0, i / 12.0}};
      scene.addFigure(figure);
    }
    return scene;
  };
  const Pixels wanted = draw(crowdOf(true), {}).pixels;
  const int separately = sceneDrawCalls();
  CHECK(difference(wanted, draw(crowdOf(false), {}).pixels, 2, 10) == "");
  CHECK(sceneDrawCalls() <= separately - 11);
}

}  // namespace
}  // namespace relief::test
