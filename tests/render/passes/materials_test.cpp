// Roughness, metalness and the sky.
#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>
#include <relief/game/asset_files.hpp>

#include "support/gltf.hpp"
#include "support/levels.hpp"
#include "support/shadows.hpp"

namespace relief::test {
namespace {

using namespace render;

// Appendix B of glTF 2.0, times pi and the cosine, for a surface that faces up.
glm::dvec3 gltfLight(glm::dvec3 base, double roughness, double metalness, glm::dvec3 toLight,
                     glm::dvec3 toViewer) {
  const glm::dvec3 half = glm::normalize(toLight + toViewer);
  const double alpha2 = std::pow(roughness, 4);
  const double distribution = alpha2 / (std::numbers::pi * std::pow((half.z * half.z * (alpha2 - 1)) + 1, 2));
  const auto spread = [&](double cosine) { return std::sqrt(alpha2 + ((1 - alpha2) * cosine * cosine)); };
  const double specular =
      distribution * 0.5 / ((toViewer.z * spread(toLight.z)) + (toLight.z * spread(toViewer.z)));
  const double grazing = std::pow(1 - glm::dot(toViewer, half), 5);
  const glm::dvec3 dielectric =
      glm::mix(base / std::numbers::pi, glm::dvec3(specular), 0.04 + (0.96 * grazing));
  const glm::dvec3 metal = specular * (base + (1.0 - base) * grazing);
  return glm::mix(dielectric, metal, metalness) * std::numbers::pi * toLight.z;
}

TEST_CASE("materials: brushes, sprites, tiles and models follow glTF's BRDF, under both lenses") {
  const auto [roughness, metalness] = GENERATE(std::pair(0.4, 0.0), std::pair(0.6, 1.0), std::pair(1.0, 0.4));
  constexpr Color kBase{200, 150, 100};
  const glm::dvec3 base = linearLightOf(kBase);
  const std::string numbers = fmt::format(R"("roughness": {}, "metalness": {})", roughness, metalness);
  Folder folder;
  folder.write("base.png", Pixels({16, 16}, kBase));
  // One image in glTF's packing serves as both maps.
  folder.write("maps.png", Pixels({16, 16}, {255, static_cast<std::uint8_t>(std::lround(255 * roughness)),
                                             static_cast<std::uint8_t>(std::lround(255 * metalness))}));
  const std::string maps = R"("image": "base.png", "roughnessMap": "maps.png", "metalnessMap": "maps.png")";
  const auto mapWith = [](const std::string& properties) {
    return R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
      <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><properties>)" +
           properties +
           R"(</properties><image source="base.png"/></tileset>
      <layer name="ground" width="2" height="2"><data encoding="csv">1,1,1,1</data></layer></map>)";
  };
  folder.write("plain.tmx", mapWith(""));
  folder.write(
      "mapped.tmx",
      mapWith(
          R"(<property name="roughnessMap" value="maps.png"/><property name="metalnessMap" value="maps.png"/>)"));
  folder.write("square.glb",
               Gltf().glb(fmt::format(
                   R"("nodes": [{{"mesh": 0}}], {}, "materials": [{{"pbrMetallicRoughness":
         {{"baseColorFactor": [{}, {}, {}, 1], "roughnessFactor": {}, "metallicFactor": {}}}}}])",
                   squareMesh(R"(, "material": 0)"), base.r, base.g, base.b, roughness, metalness)));
  const std::string flat = R"("shape": "flat", "artView": "top", "size": [2, 2], "pivot": [0.5, 0.5])";
  const game::World world = take(
      levelIn(folder, fmt::format(
                          R"("sun": {{"direction": [0.2, -1, -0.9], "intensity": 0.25, "shadows": false}},
      "brushes": [{{"min": [-4, 1, -1], "max": [-2, 3, 0], "color": "#c89664", {0}}}, {{"min": [-4, -2, -1], "max": [-2, 0, 0], {1}}}],
      "sprites": [{{"position": [-1, 2, 0], "color": "#c89664", {2}, {0}}}, {{"position": [-1, -1, 0], {2}, {1}}}],
      "maps": [{{"file": "plain.tmx", "position": [0, 3, 0], "layers": {{"ground": {{{0}}}}}}}, {{"file": "mapped.tmx"}}],
      "models": [{{"file": "square.glb", "position": [3.2, -1, 0], "rotation": [-90, 0, 0], "pbr": true}}])",
                          numbers, maps, flat)));
  for (const float fov : {0.0f, 40.0f}) {
    const Camera camera = freeCamera({0, 0, 0}, 0, 50, fov);
    const Shot shot = draw(world.scene, camera);
    for (const glm::dvec3 point :
         {glm::dvec3(-3, 2, 0), {-3, -1, 0}, {-1, 2, 0}, {-1, -1, 0}, {1, 2, 0}, {1, -1, 0}, {3.2, 0, 0}}) {
      CAPTURE(roughness, metalness, fov, point);
      const glm::dvec3 toViewer = glm::normalize(camera.eyeOffset - (fov > 0 ? point : glm::dvec3(0)));
      const glm::dvec3 wanted =
          gltfLight(base, roughness, metalness, glm::normalize(glm::dvec3(-0.2, 1, 0.9)), toViewer) * 0.25;
      const Color shown = shot.at(point);
      CHECK(glm::dvec3(shown.r, shown.g, shown.b) ==
            Near(reference::srgbOf(glm::min(wanted, 1.0)) * 255.0, 3.0));
    }
  }
}

TEST_CASE(
    "materials: a model that a game loads with PBR has its maps of roughness, metalness and occlusion") {
  Gltf gltf;
  gltf.addImage(Pixels({4, 4}, {255, 153, 204}));
  gltf.addImage(Pixels({4, 4}, {128, 255, 255}));
  const auto fileWith = [&](const std::string& occlusion) {
    return gltf.glb(R"("nodes": [{"mesh": 0}], "textures": [{"source": 0}, {"source": 1}], "materials": [{)" +
                    occlusion + R"("pbrMetallicRoughness": {"baseColorFactor": [0.6, 0.3, 0.1, 1],
                    "metallicRoughnessTexture": {"index": 0}}}], )" +
                    squareMesh(R"(, "material": 0)"));
  };
  Folder folder;
  const auto open = folder.write("open.glb", fileWith(""));
  const auto shaded = folder.write("shaded.glb", fileWith(R"("occlusionTexture": {"index": 1}, )"));
  const Camera camera = freeCamera({0, 1, 0}, 0, 50, 0);
  const auto lightOf = [&](const std::filesystem::path& file, const Environment& environment) {
    Scene scene;
    scene.setEnvironment(environment);
    game::AssetFiles files(scene.assets());
    const ModelId model = take(files.model(file, game::ModelMaterials::Pbr));
    CHECK(model != take(files.model(file)));
    scene.addFigure({model, glm::rotate(glm::mat4(1), -std::numbers::pi_v<float> / 2, {1, 0, 0})});
    return linearLightOf(draw(scene, camera).at({0, 1, 0}));
  };
  const glm::dvec3 toSun = glm::normalize(glm::dvec3(-0.2, 1, 0.9));
  CHECK(lightOf(shaded, {.sun = Sun{-toSun, kWhite, 0.25f, false}}) ==
        Near(gltfLight({0.6, 0.3, 0.1}, 0.6, 0.8, toSun, glm::normalize(camera.eyeOffset)) * 0.25, 0.01));
  CHECK(lightOf(shaded, {.ambient = kWhite}).r / lightOf(open, {.ambient = kWhite}).r == Near(0.5, 0.02));
}

TEST_CASE("sky: it lights by direction, adds to the ambient colour, and shows in a mirror") {
  const std::string block = R"("brushes": [{"min": [-2, -2, -2], "max": [2, 2, 0])";
  const std::string sky = R"("sky": {"zenith": "#0000ff", "horizon": "#00ff00", "ground": "#ff0000"}, )";
  const Shot matte = drawLevel(levelWith(sky + block + "}]"));
  CHECK((matte.at({0, 0, 0}).b > 200 && matte.at({0, 0, 0}).r < 30));
  CHECK(int{matte.at({2, 0, -1}).r} == Near(int{matte.at({2, 0, -1}).b}, 1));

  // An even sky of 0.216 and an ambient colour of 0.216 make 0.432.
  const std::string even =
      R"("ambient": "#808080", "sky": {"zenith": "#808080", "horizon": "#808080", "ground": "#808080"}, )";
  CHECK(linearLightOf(drawLevel(levelWith(even + block + "}]")).at({0, 0, 0})).r == Near(0.432, 0.005));

  const Shot mirror = drawLevel(levelWith(sky + block + R"(, "roughness": 0, "metalness": 1}])"));
  CHECK((mirror.at({0, 0, 0}).r == 0 && mirror.at({0, 0, 0}).b > 200));
  CHECK((mirror.at({2, 0, -1}).b == 0 && mirror.at({2, 0, -1}).r > 200));
}

TEST_CASE("materials: an occlusion map darkens the ambient light and not the sun's") {
  Folder folder;
  folder.write("half.png", Pixels({4, 4}, {128, 128, 128}));
  const auto lightOf = [&](const std::string& light, const std::string& keys) {
    const std::string brush = R"(, "brushes": [{"min": [-2, -2, -1], "max": [2, 2, 0], "roughness": 1)";
    return linearLightOf(drawLevel(levelIn(folder, light + brush + keys + "}]")).at({0, 0, 0})).r;
  };
  const std::string map = R"(, "occlusionMap": "half.png")";
  CHECK(lightOf(R"("ambient": "#c0c0c0")", map) / lightOf(R"("ambient": "#c0c0c0")", "") == Near(0.5, 0.01));
  CHECK(lightOf(R"("sun": {})", map) == lightOf(R"("sun": {})", ""));
}

}  // namespace
}  // namespace relief::test
