// glTF's extensions, by what they draw. The view is from the model's front, with 32 pixels to a metre.
#include <fmt/format.h>
#include <meshoptimizer.h>

#include <relief/core/file.hpp>
#include <relief/game/splat_file.hpp>
#include <relief/game/world.hpp>

#include "relief_options.hpp"
#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/gltf.hpp"
#include "support/sheets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

std::string sampleModel(const char* name) {
  return take(readFile(inRepository("tests/samples/models") / name));
}

Shot frontOf(const std::string& bytes, std::vector<Playing> playing = {}, Color background = kBlack) {
  Scene scene({.background = background});
  scene.addFigure({.model = take(modelIn(bytes, scene)), .playing = std::move(playing)});
  return draw(scene, {.mode = ProjectionMode::SideView, .center = {0, 0, 1}});
}

Shot squareOf(const Gltf& file, const std::string& material, Color background = kBlack) {
  return frontOf(file.glb(squareMesh(R"(, "material": 0)") + R"(, "nodes": [{"mesh": 0}],
      "samplers": [{"magFilter": 9728}], "textures": [{"source": 0, "sampler": 0}], "materials": [{)" +
                          material + "}]"),
                 {}, background);
}

TEST_CASE("meshopt's modes and filters, and Draco, give the meshes that were packed") {
  const Warnings warnings;
  const Shot meshopt = frontOf(sampleModel("meshopt.glb"));
  // One square stands on the origin, and the other is turned a quarter about it.
  CHECK(meshopt.count(kWhite) == 7 * 32 * 32);
  CHECK(meshopt.at({-1.5, 0, -0.5}) == kWhite);
  CHECK(frontOf(sampleModel("draco.glb")).count(kRed) == 64 * 64);
  CHECK(warnings.text == "");
}

TEST_CASE("a loaded model's material can be read and changed") {
  Scene scene;
  const ModelId model =
      take(modelIn(Gltf().glb(squareMesh(R"(, "material": 0)") + R"(, "nodes": [{"mesh": 0}],
      "materials": [{"doubleSided": true}])"),
                   scene));
  scene.addFigure({model});
  const Camera front{.mode = ProjectionMode::SideView, .center = {0, 0, 1}};
  CHECK(draw(scene, front).count(kWhite) == 64 * 64);
  const MaterialId id = scene.model(model).meshes.at(0).at(0).finish.material;
  Material material = scene.assets().material(id);
  CHECK(material.doubleSided);
  material.texture = take(scene.addTexture(Pixels({1, 1}, kGreen)));
  scene.assets().replace(id, material);
  CHECK(draw(scene, front).count(kGreen) == 64 * 64);
}

TEST_CASE("compressed data that is damaged is refused with its place") {
  for (const auto& [name, place] :
       {std::pair("meshopt.glb", "bufferViews[0]"), {"draco.glb", "primitives[0]"}}) {
    std::string bytes = sampleModel(name);
    bytes[bytes.find(std::string("BIN\0", 4)) + 4] = 'x';
    Scene scene;
    const std::string error = errorOf(modelIn(bytes, scene));
    CHECK(error == Containing{place});
    CHECK(error == Containing{"damaged"});
  }
}

TEST_CASE("instances stand in place of their node's mesh, and a hidden node shows when its animation says") {
  const Warnings warnings;
  const std::string bytes = sampleModel("extended.glb");
  const Shot before = frontOf(bytes);
  CHECK(before.at({-3, 0, 1}) == Color{255, 218, 149});
  CHECK(before.at({3, 0, 1}) == Color{255, 218, 149});
  CHECK(before.at({0, 0, 1}) == kBlack);
  CHECK(frontOf(bytes, {{.seconds = 0.9}}).at({0, 0, 1}) == kBlack);
  CHECK(frontOf(bytes, {{.seconds = 1, .loops = false}}).at({0, 0, 1}) != kBlack);
  CHECK(warnings.text == "");

  CHECK(frontOf(Gltf().glb(squareMesh() + R"(, "nodes": [{"mesh": 0},
      {"children": [0], "extensions": {"KHR_node_visibility": {"visible": false}}}])"))
            .count(kWhite) == 0);
}

TEST_CASE("glass is seen through where its map says, unless it is metal") {
  Gltf file;
  file.addImage(pictureOfLetters("RB"));
  const auto glass = [&](const char* base, const char* more) {
    return squareOf(
        file,
        fmt::format(R"("pbrMetallicRoughness": {{{}}}, "extensions": {{"KHR_materials_transmission":
        {{"transmissionFactor": 1{}}}}})",
                    base, more),
        kRed);
  };
  const Color clear = glass(R"("metallicFactor": 0)", "").at({0, 0, 1});
  CHECK((clear.r == 255 && clear.g > 0 && clear.g < 64));
  const Color green = glass(R"("metallicFactor": 0, "baseColorFactor": [0.2, 1, 0.2, 1])", "").at({0, 0, 1});
  CHECK((green.r > 128 && green.g > 128 && green.b < 100));
  CHECK(glass("", "").at({0, 0, 1}) == kWhite);
  const Shot window = glass(R"("metallicFactor": 0)", R"(, "transmissionTexture": {"index": 0})");
  CHECK(window.at({-0.5, 0, 1}) == clear);
  CHECK(window.at({0.5, 0, 1}) == kWhite);
}

TEST_CASE("a specular-glossiness metal has its specular colour, and plastic its diffuse one") {
  Gltf file;
  file.addImage(pictureOfLetters("RB"));
  const auto glossy = [&](const std::string& keys) {
    return squareOf(file, R"("extensions": {"KHR_materials_pbrSpecularGlossiness": {)" + keys + "}}");
  };
  CHECK(glossy(R"("diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.7, 0.3])").pixels ==
        squareOf(file, R"("pbrMetallicRoughness": {"baseColorFactor": [1, 0.7, 0.3, 1]})").pixels);
  CHECK(
      glossy(R"("diffuseFactor": [0, 0, 0, 1], "specularGlossinessTexture": {"index": 0})").at({0.5, 0, 1}) ==
      kBlue);
  CHECK(glossy(R"("diffuseFactor": [0, 0.2140, 0, 1], "specularFactor": [0.04, 0.04, 0.04])").at({0, 0, 1}) ==
        Color{0, 127, 0});
}

TEST_CASE("a model's splats go with their node, and can be read as a set") {
  const Shot shot = frontOf(sampleModel("splats.glb"));
  CHECK(shot.at({-2, 0, 3}).r > 240);
  CHECK(shot.at({2, 0, 1}).g > 100);
  CHECK(shot.at({0, 0, -1}) == kBlack);

  const SplatSet set = take(game::readSplats(inRepository("tests/samples/models/splats.glb")));
  REQUIRE((set.splats.size() == 2 && set.shDegree == 1));
  CHECK(set.splats[1].position == glm::vec3(2, 1, 0));
  CHECK(set.splats[1].scale == Near(glm::vec3(0.8f, 0.2f, 0.2f)));
  CHECK(set.splats[1].rotation.z == Near(0.6f));
  CHECK(set.splats[1].color == Near(glm::vec3(0, 1, 0)));
  CHECK(set.splats[1].opacity == 0.5f);
  CHECK(set.sh[4] == glm::vec3(0.1f, 0.2f, 0.3f));
  CHECK(errorOf(game::readSplats(inRepository("tests/samples/models/lights.glb"))) ==
        Containing{"shows no splats"});
}

TEST_CASE("a model that requires a finish which is not read opens with a warning") {
  const Warnings warnings;
  CHECK(frontOf(Gltf().glb(squareMesh() +
                           R"(, "nodes": [{"mesh": 0}], "extensionsRequired": ["KHR_materials_sheen"])"))
            .count(kWhite) == 64 * 64);
  CHECK(warnings.text == Containing{"model.glb: extensions that are not read: KHR_materials_sheen\n"});
}

TEST_CASE("splats whose colours are linear are converted to sRGB") {
  Gltf file;
  for (int i = 0; i < 2; ++i) file.addFloats("VEC3", {0, 0, 0});  // A first harmonic of 0 is a colour of 0.5.
  file.addFloats("VEC3", {1, 1, 1});
  file.addFloats("VEC4", {0, 0, 0, 1});
  file.addFloats("SCALAR", {1});
  Folder folder;
  const auto path =
      folder.write("linear.glb", file.glb(R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{
    "mode": 0, "extensions": {"KHR_gaussian_splatting": {"colorSpace": "lin_rec709_display"}},
    "attributes": {"POSITION": 3, "KHR_gaussian_splatting:SH_DEGREE_0_COEF_0": 4,
      "KHR_gaussian_splatting:SCALE": 5, "KHR_gaussian_splatting:ROTATION": 6,
      "KHR_gaussian_splatting:OPACITY": 7}}]}])"));
  CHECK(take(game::readSplats(path)).splats.at(0).color == Near(glm::vec3(0.7354f), 1e-3));
}

TEST_CASE("normals that meshopt has packed as an octahedron are those that were packed") {
  // On the octahedron, (0.6, 0, 0.8) lies 3/7 of the way out along x.
  const std::string corner = int16s({32767 * 3 / 7, 0, 32767, 0});
  const std::string corners = corner + corner + corner + corner;
  std::string packed(meshopt_encodeVertexBufferBound(4, corner.size()), '\0');
  meshopt_encodeVertexVersion(0);
  packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                           corners.data(), 4, corner.size()));
  // They take the place of the sample's normals.
  constexpr std::size_t kOffset = 76;
  REQUIRE(packed.size() == 41);
  std::string bytes = sampleModel("meshopt.glb");
  bytes.replace(bytes.find(std::string("BIN\0", 4)) + 4 + kOffset, packed.size(), packed);
  Scene scene;
  scene.setEnvironment({.ambient = kBlack, .sun = Sun{{-1, 0, 0}, kWhite, 1, false}});
  scene.addFigure({take(modelIn(bytes, scene))});
  const Color lit = draw(scene, {.mode = ProjectionMode::SideView}).at({0.5, 0, 1.5});
  CHECK(linearFromSrgb(static_cast<float>(lit.g) / 255) == Near(0.6f, 0.01));
}

TEST_CASE("a figure's splats are picked and masked as the figure") {
  Scene scene;
  const FigureId figure = scene.addFigure({take(modelIn(sampleModel("splats.glb"), scene))});
  const Camera front{.mode = ProjectionMode::SideView, .center = {0, 0, 1}};
  const View view = draw(scene, front).view;
  CHECK(take(renderer().pick(scene, view, view.worldToPixel({-2, 0, 3}))).value().thing == Thing(figure));
  scene.setViewMask(figure, 2);
  CHECK(draw(scene, front).count(kBlack) == kPicture.x * kPicture.y);
}

TEST_CASE("splats under a mirrored node lean the other way") {
  Gltf file;
  for (int i = 0; i < 2; ++i) file.addFloats("VEC3", {0, 0, 0});
  file.addFloats("VEC3", {3, 1, 1});
  file.addFloats("VEC4", {0, 0, 0.6f, 0.8f});
  file.addFloats("SCALAR", {1});
  Folder folder;
  const auto path = folder.write("mirrored.glb", file.glb(R"("nodes": [{"mesh": 0, "scale": [-1, 1, 1]}],
    "meshes": [{"primitives": [{"mode": 0, "extensions": {"KHR_gaussian_splatting": {}},
    "attributes": {"POSITION": 3, "KHR_gaussian_splatting:SH_DEGREE_0_COEF_0": 4,
      "KHR_gaussian_splatting:SCALE": 5, "KHR_gaussian_splatting:ROTATION": 6,
      "KHR_gaussian_splatting:OPACITY": 7}}]}])"));
  const glm::quat turn = take(game::readSplats(path)).splats.at(0).rotation;
  CHECK(turn.z * turn.w == Near(-0.48f));
}

TEST_CASE("a texture takes its WebP image, or in a build with no WebP its fallback") {
  Gltf file;
  file.addImage(pictureOfLetters("R"));
  file.addImage(pictureOfLetters("B"));
  CHECK(frontOf(file.glb(squareMesh(R"(, "material": 0)") + R"(, "nodes": [{"mesh": 0}],
    "textures": [{"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])"))
            .at({0, 0, 1}) == (RELIEF_WITH_WEBP != 0 ? kBlue : kRed));
}

}  // namespace
}  // namespace relief::test
