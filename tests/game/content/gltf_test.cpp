// What glTF's numbers come to. gltf_picture_test.cpp draws them.
#include "support/gltf.hpp"

#include <numbers>
#include <relief/game/world.hpp>

#include "scene/scene_data.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

constexpr float kRootHalf = std::numbers::sqrt2_v<float> / 2;
constexpr const char* kOneNode = R"(, "nodes": [{"mesh": 0}])";

struct Posed {
  // Only on the processor does corner() see what a skin does.
  explicit Posed(const std::string& bytes, bool isOnProcessor = false)
      : figure{isOnProcessor ? skinnedOnProcessor(take(modelIn(bytes, scene)), scene)
                             : take(modelIn(bytes, scene))},
        id(scene.addFigure(figure)) {}

  void play(std::vector<Playing> playing) {
    figure.playing = std::move(playing);
    scene.updateFigure(id, figure);
  }
  [[nodiscard]] sim::Affine matrixOf(const char* name) const {
    return scene.nodeMatrix(id, scene.model(figure.model).node(name).value());
  }
  // Of its first part, in the world.
  [[nodiscard]] Vertex corner(std::size_t index) const {
    const MeshObject& body = scene.data().meshes.all()[1];
    const Mesh& mesh = scene.data().library.mesh(*body.mesh).mesh;
    Vertex vertex = mesh.vertices.at(mesh.indices.at(index));
    vertex.position = body.worldFromMesh * glm::vec4(vertex.position, 1);
    vertex.normal = body.worldFromMesh * glm::vec4(vertex.normal, 0);
    return vertex;
  }

  Scene scene;
  Figure figure;
  FigureId id;
};

std::string errorOfModel(const std::string& bytes) {
  Scene scene;
  return errorOf(modelIn(bytes, scene));
}

TEST_CASE("nodes come parents first and z-up, and only those of the scene show") {
  const Posed posed(
      Gltf().glb(squareMesh() + R"(, "scene": 1, "scenes": [{"nodes": [2]}, {"nodes": [1]}], "nodes": [
      {"name": "hand", "mesh": 0, "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 1,0,0,1]},
      {"children": [0], "translation": [0, 5, 7], "rotation": [0, 0.7071068, 0, 0.7071068]}, {"mesh": 0}])"));
  CHECK(posed.scene.model(posed.figure.model).parents ==
        std::vector<std::uint32_t>{sim::kNoParent, 0, sim::kNoParent});
  CHECK(posed.scene.data().meshes.all().used() == 1);
  CHECK(posed.matrixOf("hand")[3] == Near(glm::vec3(0, -6, 5)));
  CHECK(posed.corner(2).position == Near(glm::vec3(0, -4, 9)));
  CHECK(glm::normalize(posed.corner(2).normal) == Near(glm::vec3(1, 0, 0)));
}

std::string packedModel() {
  Gltf gltf;
  gltf.addView(int16s({0, 0,     0, 0, 0xffff, 0, 0, 0x8000, 32767, 0,     0, 0, 0, 0, 0, 0,
                       0, 32767, 0, 0, 0,      0, 0, 0,      32767, 32767, 0, 0, 0, 0, 0, 0}),
               R"(, "byteStride": 16)");
  gltf.addView(uint8s({3}));
  gltf.addView(int16s({0x8000, 0, 32767}));
  gltf.addAccessor(R"("bufferView": 3, "componentType": 5122, "normalized": true, "type": "VEC3", "count": 4,
      "sparse": {"count": 1, "indices": {"bufferView": 4, "componentType": 5121}, "values": {"bufferView": 5}})");
  gltf.addAccessor(
      R"("bufferView": 3, "byteOffset": 8, "componentType": 5123, "normalized": true, "type": "VEC4", "count": 4)");
  return gltf.glb(
      R"("meshes": [{"primitives": [{"mode": 5, "attributes": {"POSITION": 3, "COLOR_0": 4}}]}])" +
      std::string(kOneNode));
}

TEST_CASE("accessors may be interleaved, normalised and sparse, and triangles a strip or fan") {
  const Posed strip(packedModel());
  const std::array<glm::vec3, 6> corners{
      {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {-1, -1, 0}, {0, 0, 1}}};
  for (std::size_t i = 0; i < corners.size(); ++i) CHECK(strip.corner(i).position == Near(corners.at(i)));
  CHECK(strip.corner(0).color == Color{255, 0, 0, 128});
  const Posed fan(Gltf().glb(R"("meshes": [{"primitives": [{"mode": 6, "attributes": {"POSITION": 0}}]}])" +
                             std::string(kOneNode)));
  CHECK(fan.corner(5).position == glm::vec3(-1, 0, 2));
  CHECK(fan.corner(5).normal == glm::vec3(0, -1, 0));
}

std::string animatedModel() {
  Gltf gltf;
  gltf.addFloats("SCALAR", {1, 3});
  gltf.addFloats("VEC3", {2, 0, 0, 6, 0, 0});
  gltf.addFloats("VEC3", {9, 9, 9, 2, 0, 0, 4, 0, 0, -8, 0, 0, 6, 0, 0, 9, 9, 9});
  gltf.addFloats("VEC4", {0, 0, 0, 1, 0, -kRootHalf, 0, -kRootHalf});
  gltf.addFloats("VEC3", {0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0});
  std::string animations;
  for (const auto& [curve, output, path] : {std::tuple("STEP", 4, "translation"),
                                            {"LINEAR", 4, "translation"},
                                            {"CUBICSPLINE", 5, "translation"},
                                            {"LINEAR", 6, "rotation"},
                                            {"LINEAR", 3, "weights"}}) {
    animations += std::string(R"({"samplers": [{"input": 3, "interpolation": ")") + curve +
                  R"(", "output": )" + std::to_string(output) +
                  R"(}], "channels": [{"sampler": 0, "target": {"node": 0, "path": ")" + path + R"("}}]},)";
  }
  animations.pop_back();
  return gltf.glb(squareMesh(R"(, "targets": [{"POSITION": 7}])") +
                  R"(, "nodes": [{"name": "cart", "mesh": 0, "weights": [0.25]}], "animations": [)" +
                  animations + "]");
}

TEST_CASE("each kind of curve gives the specification's values, and animations loop, hold and mix") {
  Posed posed(animatedModel());
  const auto xAfter = [&](std::vector<Playing> playing) {
    posed.play(std::move(playing));
    return posed.matrixOf("cart")[3].x;
  };
  CHECK(xAfter({{0, 2.9}}) == 2);
  CHECK(xAfter({{1, 0.5}}) == 2);
  CHECK(xAfter({{1, 1.5}}) == 3);
  CHECK(xAfter({{1, 4.5}}) == 3);
  CHECK(xAfter({{1, 4.5, false}}) == 6);
  CHECK(xAfter({{2, 1.5}}) ==
        Near((0.84375 * 2) + (2 * 0.140625 * 4) + (0.15625 * 6) + (2 * -0.046875 * -8)));
  CHECK(xAfter({{0, 0}, {1, 9, false, 0.25f}}) == 3);
  posed.play({{3, 1.5}});  // the short way round, at an even speed
  CHECK(posed.matrixOf("cart")[0] == Near(glm::vec3(0.9238795, 0.3826834, 0)));
  posed.play({});
  CHECK(posed.corner(2).position == glm::vec3(1, 0, 3));
  posed.play({{4, 2}});
  CHECK(posed.corner(2).position == glm::vec3(1, 0, 10));
  CHECK(game::loadWorld(Folder().write("a.glb", animatedModel())).map([](const game::World& world) {
    return world.scene.figure(world.figures[0]).playing;
  }) == std::vector<Playing>{{0}});
  CHECK(misuseOf([&] { posed.play({{5}}); }) == "InvalidPlaying");
}

TEST_CASE("a skin moves vertices and normals by its joints alone, and each figure by itself") {
  Posed posed(skinnedModel(), true);
  const FigureId other = posed.scene.addFigure(posed.figure);
  CHECK(posed.corner(2).position == glm::vec3(1, 0, 2));
  posed.play({{0, 1, false}});
  CHECK(posed.corner(1).position == Near(glm::vec3(1, 0, 0)));
  CHECK(posed.corner(2).position == Near(glm::vec3(0, 1, 2)));
  CHECK(posed.corner(2).normal == Near(glm::normalize(glm::vec3(0, -2, 1))));
  CHECK(posed.corner(5).position == Near(glm::vec3(-0.5, -0.5, 2)));
  CHECK(posed.scene.boundsOf(posed.id).max == Near(glm::vec3(1, 1, 2)));
  CHECK(posed.scene.boundsOf(other).max == Near(glm::vec3(1, 0, 2)));
}

TEST_CASE("figures that come and go use the same room again, and a steady one allocates nothing") {
  Posed posed(skinnedModel());
  const std::size_t meshBytes = posed.scene.assets().memory().meshes;
  for (int i = 0; i < 10; ++i) posed.scene.removeFigure(posed.scene.addFigure(posed.figure));
  CHECK(posed.scene.assets().memory().meshes == meshBytes);
  CHECK(posed.scene.data().meshes.all().used() == 1);
  posed.play({{0, 0}});
  const auto run = [&] {
    for (int i = 0; i < 3000; ++i) {
      posed.figure.playing[0].seconds = i / 60.0;
      posed.scene.updateFigure(posed.id, posed.figure);
    }
  };
  run();
  const std::size_t before = allocations();
  run();
  CHECK(allocations() == before);
}

TEST_CASE("a vertex's own normal turns with its joint") {
  std::string bytes = skinnedModel();
  bytes.replace(bytes.find(R"("TEXCOORD_0": 2)"), 15, R"("NORMAL":     0)");
  Posed posed(bytes, true);
  posed.play({{0, 1, false}});
  CHECK(posed.corner(2).normal == Near(glm::normalize(glm::vec3(0, 1, 2))));
}

TEST_CASE(
    "things apart play at once, but not two actions of one thing; a part scaled to nothing has no bounds") {
  Gltf gltf;
  gltf.addFloats("SCALAR", {0});
  gltf.addFloats("VEC3", {0, 0, 0});
  std::string body =
      squareMesh() +
      R"(, "nodes": [{"children": [1]}, {"mesh": 0}, {"mesh": 0, "scale": [0, 0, 0], "translation": [50, 0, 0]}], "animations": [)";
  for (const char* node : {"1", "0", "2"})
    body +=
        std::string(
            R"({"samplers": [{"input": 3, "output": 4}], "channels": [{"sampler": 0, "target": {"path": "translation", "node": )") +
        node + "}}]},";
  const game::World world = take(game::loadWorld(Folder().write("a.glb", gltf.glb(body + "]"))));
  CHECK(world.scene.figure(world.figures[0]).playing == std::vector<Playing>{{0}, {2}});
  const Posed still(gltf.glb(body + "]"));
  CHECK(still.scene.boundsOf(still.id).max.x == 1);
}

std::string litModel() {
  return Gltf().glb(
      R"("extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "color": [1, 0.2140, 0], "intensity": 40, "range": 5,
        "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}}, {"type": "directional", "intensity": 1.5707964}]}},
      "nodes": [{"translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}},
                {"rotation": [-0.7071068, 0, 0, 0.7071068], "extensions": {"KHR_lights_punctual": {"light": 1}}}])");
}

TEST_CASE("a model's lights follow their nodes, and its sun lights a level that has none") {
  Folder folder;
  folder.write("lamp.glb", litModel());
  const game::World world = take(game::loadWorld(folder.write(
      "level.json",
      R"({"relief": 1, "models": [{"file": "lamp.glb", "position": [10, 0, 0], "rotation": 90, "scale": 2}]})")));
  const Light& light = world.scene.data().lights[1];
  CHECK(light.position == Near(glm::vec3(16, 2, 4)));
  CHECK(light.color == Color{255, 127, 0});
  CHECK(light.radius == Near(10.0));
  CHECK(glm::normalize(light.spot->direction) == Near(glm::vec3(-1, 0, 0)));
  CHECK(light.spot->angleDegrees == Near(28.6479));
  CHECK(light.spot->softness == 0.5f);
  CHECK(glm::normalize(world.scene.environment().sun->direction) == Near(glm::vec3(0, 0, -1)));
  CHECK(world.scene.environment().sun->intensity == Near(0.5));
}

TEST_CASE("a buffer may be a file with spaces in its name or a data URI, and is never fetched") {
  Folder folder;
  const Gltf gltf;
  folder.write("a b%.bin", gltf.binary());
  const auto load = [&](const std::string& uri) {
    return game::loadWorld(folder.write("a.txt", gltf.text(squareMesh() + kOneNode, uri)));
  };
  for (const char* uri : {"a%20b%25.bin", "a b%.bin", "A%20B%25.BIN"}) CHECK(load(uri));
  CHECK(load("data:application/octet-stream;base64," + std::string(124, 'A')));
  CHECK(errorOf(load("data:;base64,AAAA")) ==
        Containing{"the buffer is cut short: it has 3 of its 92 bytes"});
  CHECK(errorOf(load("https://relief.invalid/a.bin")) == Containing{"nothing is fetched"});
}

TEST_CASE("a model that is cut short, refers to itself or claims too much is refused at once") {
  const std::string whole = skinnedModel();
  for (std::size_t size = 4; size < whole.size(); size += 3)
    REQUIRE(errorOfModel(whole.substr(0, size)) == Containing{"is cut short"});
  const std::size_t before = allocatedBytes();
  const auto errorWith = [](const std::string& body, const std::string& accessor = "") {
    Gltf gltf;
    if (!accessor.empty()) gltf.addAccessor(R"("componentType": 5126, "type": "VEC3", )" + accessor);
    return errorOfModel(gltf.glb(body));
  };
  CHECK(errorWith(R"("nodes": [{"children": [1]}, {"children": [0]}])") ==
        Containing{"line 5, nodes[0]: the node is its own ancestor"});
  CHECK(errorWith(R"("nodes": [{"children": [1, 1]}, {}])") == Containing{"has a parent already"});
  CHECK(errorWith(R"("nodes": [{"mesh": 0}])") == Containing{"nodes[0].mesh: there is no number 0"});
  CHECK(errorWith(R"("extensionsRequired": ["KHR_texture_basisu"])") == Containing{"KHR_texture_basisu"});
  const std::string third = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 3})";
  CHECK(errorWith(third + "}]}]", R"("bufferView": 0, "count": 5)") ==
        Containing{"accessors[3]: its elements end at byte 60 of a view of 48"});
  CHECK(errorWith(third + "}]}]", R"("count": 300000000)") == Containing{"past the limit"});
  CHECK(errorWith(third + R"(, "indices": 1}]}])" + kOneNode, R"("count": 3)") ==
        Containing{"index 5 is 3, and there are 3 vertices"});
  CHECK(errorOfModel(skinnedModel(2)) == Containing{"names joint 2 of a skin that has 2"});
  CHECK(allocatedBytes() - before < 5'000'000);
}

TEST_CASE("what a model has that is not drawn is named in one warning") {
  const Warnings warnings;
  const Posed posed(Gltf().glb(squareMesh(R"(, "mode": 1)") + kOneNode +
                               R"(, "extensionsUsed": ["KHR_materials_sheen", "KHR_materials_unlit"])"));
  CHECK(warnings.text ==
        Containing{
            "model.glb: not drawn: points and lines; extensions that are not read: KHR_materials_sheen\n"});
}

}  // namespace
}  // namespace relief::test
