// Repairs the numbers of the solid things that a scene is given. Those of lights, marks and particles are
// repaired beside the functions that take them.
#pragma once

#include <relief/render/mesh.hpp>
#include <relief/render/tiles.hpp>

#include "scene/checks.hpp"

namespace relief::render {

// These return nothing for one that has no place to be drawn at.
[[nodiscard]] std::optional<Brush> repaired(Brush brush, Repair repair);
[[nodiscard]] std::optional<MeshInstance> repaired(MeshInstance instance, Repair repair);

void repairPbr(std::optional<Pbr>& pbr, Repair& repair);
[[nodiscard]] Material repaired(Material material, Repair repair);
// A triangle with a vertex that is not finite is given no area.
[[nodiscard]] Mesh repaired(Mesh mesh, Repair repair);
[[nodiscard]] bool areFinite(std::span<const Vertex> vertices, Repair repair);

[[nodiscard]] TileType repaired(TileType type, Repair repair);
[[nodiscard]] TileLayer repaired(TileLayer layer, const TileGrid& before, Repair repair);

}  // namespace relief::render
