#include "scene/repairs.hpp"

#include <algorithm>

namespace relief::render {
namespace {

bool isSound(const Vertex& vertex) {
  return std::isfinite(glm::dot(vertex.position + vertex.normal + glm::vec3(vertex.uv, 0), glm::vec3(1)));
}

}  // namespace

std::optional<Brush> repaired(Brush brush, Repair repair) {
  repair.finite(brush.min, "min", {});
  repair.finite(brush.max, "max", {});
  if (repair.hasRejected()) return std::nullopt;
  for (int axis = 0; axis < 3; ++axis)
    repair.clamp(brush.max[axis], "max", brush.min[axis], Repair::kLargest, 0);
  return brush;
}

std::optional<MeshInstance> repaired(MeshInstance instance, Repair repair) {
  repair.finite(instance.worldFromMesh, "matrix", {});
  return repair.hasRejected() ? std::nullopt : std::optional(instance);
}

void repairPbr(std::optional<Pbr>& pbr, Repair& repair) {
  if (!pbr) return;
  repair.share(pbr->roughness, "roughness", Pbr{}.roughness);
  repair.share(pbr->metalness, "metalness", Pbr{}.metalness);
}

Material repaired(Material material, Repair repair) {
  const Material plain;
  repairPbr(material.pbr, repair);
  for (int axis = 0; axis < 2; ++axis)
    repair.clamp(material.repeat[axis], "repeat", 1e-6f, Repair::kLargest, 1);
  repair.finite(material.cutoff, "cutoff", plain.cutoff);
  repair.finite(material.normalStrength, "normalStrength", plain.normalStrength);
  repair.finite(material.emission, "emission", plain.emission);
  for (TextureMapping* mapping :
       {&material.textureMapping, &material.normalMapping, &material.emissiveMapping, &material.pbrMapping})
    repair.finite(mapping->transform, "texture transform", plain.textureMapping.transform);
  return material;
}

bool areFinite(std::span<const Vertex> vertices, Repair repair) {
  if (!std::ranges::all_of(vertices, isSound)) repair.reject("vertex", "is not finite");
  return !repair.hasRejected();
}

Mesh repaired(Mesh mesh, Repair repair) {
  if (areFinite(mesh.vertices, repair)) return mesh;
  const auto isLost = [&](std::uint32_t index) {
    return index < mesh.vertices.size() && !isSound(mesh.vertices[index]);
  };
  for (std::size_t first = 0; first + 3 <= mesh.indices.size(); first += 3) {
    const std::span triangle = std::span(mesh.indices).subspan(first, 3);
    if (std::ranges::any_of(triangle, isLost)) std::ranges::fill(triangle, 0);
  }
  const auto sound = std::ranges::find_if(mesh.vertices, isSound);
  std::ranges::replace_if(mesh.vertices, std::not_fn(isSound),
                          sound != mesh.vertices.end() ? *sound : Vertex{});
  return mesh;
}

TileType repaired(TileType type, Repair repair) {
  repair.finite(type.offset, "offset", {});
  repair.amount(type.height, "height", 1);
  repair.finite(type.elevation, "elevation", {});
  return type;
}

TileLayer repaired(TileLayer layer, const TileGrid& before, Repair repair) {
  TileGrid& grid = layer.grid;
  repairPbr(layer.pbr, repair);
  repair.finite(grid.position, "position", before.position);
  if (grid.artPitchDegrees)
    repair.clamp(*grid.artPitchDegrees, "artPitchDegrees", 5, 90, before.artPitchDegrees.value_or(90));
  return layer;
}

}  // namespace relief::render
