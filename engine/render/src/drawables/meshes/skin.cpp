#include "drawables/meshes/skin.hpp"

namespace relief::render {

Skin::Skin(const ModelPart& itsPart, std::span<const Vertex> vertices, std::uint64_t itsRevision)
    : part(&itsPart),
      revision(itsRevision),
      sets(static_cast<std::uint32_t>(itsPart.pulls.size() / vertices.size())),
      isFaceted(itsPart.isFlat),
      jointBounds(1) {
  rows.reserve(2 * itsPart.pulls.size());
  for (std::size_t i = 0; i < itsPart.pulls.size(); ++i) {
    const JointWeights& pull = itsPart.pulls[i];
    // A joint with no weight may be any number.
    const glm::uvec4 joints = glm::uvec4(pull.joints) * glm::uvec4(glm::notEqual(pull.weights, glm::vec4(0)));
    rows.insert(rows.end(), {joints, glm::floatBitsToUint(pull.weights)});
    for (int j = 0; j < 4; ++j) {
      if (joints[j] >= jointBounds.size()) jointBounds.resize(joints[j] + 1);
      if (pull.weights[j] != 0) jointBounds[joints[j]].add(vertices[i / sets].position);
    }
  }
}

Bounds Skin::boundsIn(std::span<const sim::Affine> joints) const {
  Bounds bounds;
  for (std::size_t i = 0; i < jointBounds.size(); ++i) bounds.add(jointBounds[i].transformed(joints[i]));
  return bounds;
}

// Those that no figure has any more are dropped when the next is added.
std::shared_ptr<const Skin> SkinStore::skinOf(const ModelPart& part, std::span<const Vertex> vertices,
                                              std::uint64_t assetRevision) {
  for (const std::shared_ptr<Skin>& skin : skins_) {
    if (skin->part == &part && skin->revision == assetRevision) return skin;
  }
  std::erase_if(skins_, [](const std::shared_ptr<Skin>& skin) { return skin.use_count() == 1; });
  skins_.push_back(std::make_shared<Skin>(part, vertices, assetRevision));
  for (std::uint32_t row = 0; const std::shared_ptr<Skin>& skin : skins_)
    skin->firstRow = std::exchange(row, row + static_cast<std::uint32_t>(skin->rows.size()));
  ++revision_;
  return skins_.back();
}

}  // namespace relief::render
