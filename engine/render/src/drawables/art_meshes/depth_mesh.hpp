// Depth maps as triangles, for shadows and for views that the art was not drawn for.
#pragma once

#include <map>
#include <tuple>

#include "assets/atlas.hpp"
#include "shading/uploader.hpp"

namespace relief::render {

// A draw takes whole clusters, so a mesh is padded with triangles that have no area.
inline constexpr std::uint32_t kTrianglesPerCluster = 32;

// Each of the first three words is a corner: 12 bits each of its column and row in DepthTexels::pixels, under
// the high byte of its value. The last word has the three low bytes. The corners of a plane can lie outside
// the map's range, so the 16 bits span the values from -1.5 to 2.5.
using DepthTriangle = glm::uvec4;
[[nodiscard]] DepthTriangle packDepthTriangle(const std::array<glm::ivec2, 3>& corners, glm::vec3 values);

// Adds a right-triangulated irregular network of about `budget` triangles at most, which has no cracks.
// `colors` says which texels count. It returns how far, as a value, the mesh may stray from the map.
float meshDepthMap(const DepthTexels& depth, const Pixels& colors, std::size_t budget,
                   std::vector<DepthTriangle>& triangles);

// Makes each mesh when it is first asked for, and keeps it on the GPU.
class DepthMeshes {
 public:
  enum class Use : std::uint8_t { View, Caster, BackCaster };
  struct Mesh {
    std::uint32_t first = 0, end = 0;
    float error = 0;
    std::uint64_t revision = 0;
  };

  explicit DepthMeshes(const Atlas& atlas) : atlas_(atlas) {}

  // Call this before a frame asks for any mesh.
  void dropStale();
  // A Caster is made by fitDepthPlanes(), at that level.
  [[nodiscard]] const Mesh& of(std::uint32_t piece, Use use, int level = 0);
  void upload(Uploader& uploader);

  Table table{4};

 private:
  const Atlas& atlas_;
  std::map<std::tuple<std::uint32_t, Use, int>, Mesh> meshes_;
  std::vector<DepthTriangle> triangles_;
  std::size_t sent_ = 0, stale_ = 0;
};

}  // namespace relief::render
