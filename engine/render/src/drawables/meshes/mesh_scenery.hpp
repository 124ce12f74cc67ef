// Gives the scenery the faces of a brush or of an instance of a mesh.
#pragma once

#include "drawables/meshes/mesh_store.hpp"
#include "scenery/patch_builder.hpp"

namespace relief::render {

void addMeshScenery(const MeshObject& object, const MeshLibrary& library, PatchBuilder& builder);

}  // namespace relief::render
