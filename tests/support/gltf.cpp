#include "support/gltf.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <relief/render/image_file.hpp>

#include "support/files.hpp"

namespace relief::test {

Gltf::Gltf() {
  addFloats("VEC3", {-1, 0, 0, 1, 0, 0, 1, 2, 0, -1, 2, 0});
  addAccessor(fmt::format(R"("bufferView": {}, "componentType": 5123, "type": "SCALAR", "count": 6)",
                          addView(int16s({0, 1, 2, 0, 2, 3}))));
  addFloats("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
}

int Gltf::addView(const std::string& bytes, const std::string& keys) {
  views_.push_back(fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", binary_.size(),
                               bytes.size(), keys));
  binary_ += bytes + std::string((4 - (bytes.size() % 4)) % 4, 0);
  return static_cast<int>(views_.size()) - 1;
}

int Gltf::addAccessor(const std::string& keys) {
  accessors_.push_back("{" + keys + "}");
  return static_cast<int>(accessors_.size()) - 1;
}

int Gltf::addFloats(const std::string& type, std::initializer_list<float> numbers) {
  const std::size_t side = type == "SCALAR" ? 1 : type.back() - '0';
  return addAccessor(fmt::format(R"("bufferView": {}, "componentType": 5126, "type": "{}", "count": {})",
                                 addView(floats(numbers)), type,
                                 numbers.size() / (type == "MAT4" ? 16 : side)));
}

int Gltf::addImage(const Pixels& pixels) {
  images_.push_back(fmt::format(R"({{"bufferView": {}}})", addView(render::encodePng(pixels).value())));
  return static_cast<int>(images_.size()) - 1;
}

std::string Gltf::text(const std::string& body, const std::string& uri) const {
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}{}}}],
"bufferViews": [{}],
"accessors": [{}],
"images": [{}],
{}}})",
                     binary_.size(), uri.empty() ? "" : R"(, "uri": ")" + uri + '"', fmt::join(views_, ", "),
                     fmt::join(accessors_, ", "), fmt::join(images_, ", "), body);
}

std::string Gltf::glb(const std::string& body) const {
  std::string json = text(body, "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  return "glTF" + uint32s({2, 28 + json.size() + binary_.size(), json.size()}) + "JSON" + json +
         uint32s({binary_.size(), 0x004e4942}) + binary_;
}

std::string squareMesh(const std::string& keys, const std::string& attributes) {
  return R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2)" + attributes +
         R"(}, "indices": 1)" + keys + "}]}]";
}

std::string skinnedModel(int joint) {
  constexpr float kHalfRoot = 0.70710678f;
  Gltf gltf;
  gltf.addFloats("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0, 0, 0.5f, 0.5f, 0, 0});
  gltf.addFloats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                          1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1});
  gltf.addFloats("SCALAR", {0, 1});
  gltf.addFloats("VEC4", {0, 0, 0, 1, 0, kHalfRoot, 0, kHalfRoot});
  gltf.addView(int16s({0, 9, 9, 9, 0, 9, 9, 9, 0, joint, 9, 9, 0, 1, 9, 9}));
  gltf.addAccessor(R"("bufferView": 7, "componentType": 5123, "type": "VEC4", "count": 4)");
  return gltf.glb(squareMesh("", R"(, "JOINTS_0": 7, "WEIGHTS_0": 3)") +
                  R"(, "skins": [{"joints": [2, 1], "inverseBindMatrices": 4}],
      "nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"name": "tip", "translation": [0, 2, 0]}, {"name": "base", "children": [1]}],
      "animations": [{"name": "twist", "samplers": [{"input": 5, "output": 6}], "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]}])");
}

render::ModelId skinnedOnProcessor(render::ModelId id, render::Scene& scene) {
  render::Model model = scene.model(id);
  for (auto& parts : model.meshes) {
    for (render::ModelPart& part : parts) part.targets.emplace_back();
  }
  for (render::ModelNode& node : model.nodes) {
    if (node.mesh) node.weights.push_back(0);
  }
  return scene.addModel(std::move(model));
}

Result<render::ModelId> modelIn(const std::string& bytes, render::Scene& scene) {
  return game::loadModel(Folder().write("model.glb", bytes), scene);
}

}  // namespace relief::test
