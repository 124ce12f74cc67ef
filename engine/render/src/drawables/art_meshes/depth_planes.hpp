// Covers a depth map with a few planes, for its shadow. Each is a rectangle that casts only where a texel
// lies near it, so outlines and jumps stay exact, and no triangle spans the air between two surfaces.
#pragma once

#include "drawables/art_meshes/depth_mesh.hpp"

namespace relief::render {

// Adds two triangles for each plane, and returns how far, as a value, a texel may lie from its plane. Each
// `level` above 0 doubles that.
float fitDepthPlanes(const DepthTexels& depth, const Pixels& colors, int level,
                     std::vector<DepthTriangle>& triangles);

}  // namespace relief::render
