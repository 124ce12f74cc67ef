// What the GPU needs to bend a part of a model by its joints. All the figures of a model share it.
#pragma once

#include <memory>
#include <relief/render/model.hpp>

#include "scene/bounds.hpp"

namespace relief::render {

struct Skin {
  // The fields of a batch's argument. Its low bits count the joints.
  static constexpr std::uint32_t kSetsShift = 20, kFaceted = 1U << 28U;
  static constexpr std::size_t kMostSets = 255;

  Skin(const ModelPart& itsPart, std::span<const Vertex> vertices, std::uint64_t itsRevision);

  // The box holds every vertex, wherever those joints take it.
  [[nodiscard]] Bounds boundsIn(std::span<const sim::Affine> joints) const;
  [[nodiscard]] std::uint32_t argument() const {
    return static_cast<std::uint32_t>(jointBounds.size()) | (sets << kSetsShift) | (isFaceted ? kFaceted : 0);
  }

  const ModelPart* part;  // This and the revision of the assets only tell it from others.
  std::uint64_t revision;
  std::uint32_t sets;
  bool isFaceted;
  std::vector<glm::uvec4> rows;     // Each set of each vertex has a row of joints, and one of weights.
  std::vector<Bounds> jointBounds;  // Each holds the vertices that the joint pulls on, at rest.
  std::uint32_t firstRow = 0;       // This is its place among all the skins of the scene.
};

class SkinStore {
 public:
  [[nodiscard]] std::shared_ptr<const Skin> skinOf(const ModelPart& part, std::span<const Vertex> vertices,
                                                   std::uint64_t assetRevision);

  [[nodiscard]] const std::vector<std::shared_ptr<Skin>>& all() const { return skins_; }
  // This rises when their rows change.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  std::vector<std::shared_ptr<Skin>> skins_;
  std::uint64_t revision_ = 0;
};

}  // namespace relief::render
