// KHR_gaussian_splatting: a primitive whose points are splats.
#pragma once

#include <relief/render/splats.hpp>
#include <relief/sim/transform.hpp>

#include "content/gltf/gltf_data.hpp"

namespace relief::game {

struct GltfSplats {
  // Nothing unless the primitive has splats that can be drawn.
  [[nodiscard]] static std::optional<GltfSplats> read(JsonObject& primitive, GltfData& data);
  [[nodiscard]] render::SplatSet unpack(const GltfData& data) const;

  std::string path;
  const GltfAccessor *positions = nullptr, *rotations = nullptr, *scales = nullptr, *opacities = nullptr;
  std::vector<const GltfAccessor*> harmonics;  // from degree 0
  int shDegree = 0;
  bool isLinear = false;
};

// Adds a set to another, where a node puts it. Its harmonics are kept unless the node turns it or the two
// sets differ in degree; returns whether they were.
bool appendPlaced(render::SplatSet& whole, render::SplatSet part, const sim::Affine& matrix);

}  // namespace relief::game
