// Small glTF files, written out for one test.
#pragma once

#include <relief/game/model_file.hpp>

#include "support/bytes.hpp"

namespace relief::test {

class Gltf {
 public:
  // Accessors 0 to 2 are the positions, indices and texture coordinates of a square from (-1, 0) to (1, 2),
  // which faces +z. It has no normals.
  Gltf();

  // Each returns the number of what it adds, in a view of its own. `keys` are more members, each after a
  // comma.
  int addView(const std::string& bytes, const std::string& keys = "");
  int addAccessor(const std::string& keys);
  int addFloats(const std::string& type, std::initializer_list<float> numbers);
  int addImage(const Pixels& pixels);

  // `body` is the other members of the root.
  [[nodiscard]] std::string glb(const std::string& body) const;
  [[nodiscard]] std::string text(const std::string& body, const std::string& uri) const;
  [[nodiscard]] const std::string& binary() const { return binary_; }

 private:
  std::string binary_;
  std::vector<std::string> views_, accessors_, images_;
};

// A mesh of that square. `keys` are more members of its primitive.
std::string squareMesh(const std::string& keys = "", const std::string& attributes = "");

// The square's top is bound to the joint "tip", 2 above "base". Its top left corner is half bound to each.
std::string skinnedModel(int joint = 1);
// Returns a copy with an idle morph target, which keeps its skinning off the GPU.
render::ModelId skinnedOnProcessor(render::ModelId id, render::Scene& scene);

Result<render::ModelId> modelIn(const std::string& bytes, render::Scene& scene);

}  // namespace relief::test
