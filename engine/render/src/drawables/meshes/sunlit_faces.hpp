// SwiftShader spends most of a sunny frame on reading shadow maps, and shades hidden pixels too. So for it
// the processor finds the pixels of brushes that no shadow can reach. docs/shadows.md gives the method.
#pragma once

#include "drawables/meshes/ground_mask.hpp"
#include "drawables/meshes/mesh_culling.hpp"

namespace relief::render {

// Some faces of a brush, which find their shadows in one way.
struct BrushPart {
  SeenSides sides{0};
  SunLookup lookup = SunLookup::Plain;
  bool isGround = false;  // Its top face reads the GroundMask.
  // Its walls are in full sun above this share of its height.
  double shadedShare = 0;
};

class SunlitFaces {
 public:
  // Starts a view. It returns false if no search would repay its cost, and the brushes are then drawn whole.
  [[nodiscard]] bool begin(std::span<const SeenObject> seen, const SceneData& scene,
                           const ViewConstants& view);
  // Returns the faces that need each kind of lookup but the plain one, for an object that canSplit().
  [[nodiscard]] std::array<BrushPart, 3> split(const SeenObject& seen);
  [[nodiscard]] static bool canSplit(const MeshObject& object, const SceneData& scene);

  [[nodiscard]] const GroundMask& mask() const { return mask_; }

 private:
  void maskGround(std::span<const SeenObject> seen, const SceneData& scene);
  [[nodiscard]] bool isGround(const SeenObject& seen) const;

  ViewConstants view_{};
  std::array<SunLookup, 3> lookups_{};  // There is one for the faces across each axis.
  const MeshObject* ground_ = nullptr;  // The ground is all top faces that are level with this one's.
  GroundMask mask_;
};

}  // namespace relief::render
