// Turns a piece of a sprite or tile into an art mesh, and into the casters of its shadow.
#pragma once

#include "drawables/art_meshes/art_mesh_drawable.hpp"
#include "drawables/art_meshes/facets.hpp"

namespace relief::render {

struct ShapedArt {
  ArtFrame frame;  // The first of its yaws was drawn for this, unless it follows the view.
  // With this, `frame` is the view's own. The art's first yaw is then for a view whose right points this way.
  std::optional<glm::vec2> followsView;
  Shape shape;
  glm::dvec3 position;
  ArtPlacement art;
  std::uint32_t piece;
  glm::vec3 box{1};
  bool snaps = false;  // It goes to a whole pixel in a view that snaps sprites.
  std::optional<std::array<glm::vec2, 2>>
      fold;                              // With this it lies as Facets::ofFold says, whatever its shape.
  float spread = 0;                      // See ArtRecord.
  std::span<const ArtCorner> triangles;  // If there are any, they take the place of its rectangle.
};

[[nodiscard]] ArtFrame turnedAboutZ(const ArtFrame& frame, float radians);
// Returns the angle, anticlockwise from above, from the first level vector to the second.
[[nodiscard]] float angleBetween(glm::vec2 from, glm::vec2 to);

class ArtShaper {
 public:
  ArtShaper(const Atlas& atlas, const DrawableList& drawables);

  // Returns a piece of a sprite. `artViews` are the scene's, as the view or its shadows see them.
  [[nodiscard]] ShapedArt shapeOf(const Sprite& sprite, std::uint32_t piece, const ArtPlacement& art,
                                  std::span<const Surface> artViews) const;

  // Returns whether it is in view, and is the picture for the view's yaw.
  bool add(ShapedArt art, const ArtFinish& finish, VisibleSet& visible);

  // Returns the bounds of its casters, which are empty for a yaw that casts nothing.
  [[nodiscard]] Bounds measure(const ShapedArt& art, CasterSurvey& survey) const;
  void addCaster(const ShapedArt& art, const CasterLook& look, const CasterQuery& query);
  void endCasters(std::vector<DrawBatch>& batches);

  void list(Shape shape, EffectId effect, bool blends, VariantSet& variants) const {
    meshes_.list(shape == Shape::Depth ? ArtMesh::Kind::DepthQuad : ArtMesh::Kind::Art, effect, blends,
                 variants);
  }
  [[nodiscard]] ArtMeshDrawable& meshes() const { return meshes_; }

 private:
  struct Yaw {
    ArtFrame frame;
    bool isShown;    // It is the nearest to the view's.
    bool isQuarter;  // Four of these show all sides of a thing.
    bool isHalf;     // Two of these are enough for its shadow.
  };

  [[nodiscard]] Yaw yawOf(const ShapedArt& art, const ViewConstants& view) const;
  [[nodiscard]] ArtRect rectOf(const ShapedArt& art, float marginTexels) const;
  [[nodiscard]] ArtCaster casterOf(const ShapedArt& art, const Surface& surface,
                                   const CasterLook& look) const;
  [[nodiscard]] Bounds boundsOf(const ShapedArt& art, const Yaw& yaw) const;
  // Cuts the art along the facets, and returns where the triangles of each start.
  std::array<std::uint32_t, 4> cut(const ShapedArt& art, const Facets& facets, float marginTexels,
                                   std::vector<ArtTriangle>& triangles) const;
  bool addAsQuads(const ShapedArt& art, const Surface& surface, const ArtFinish& finish, VisibleSet& visible);
  bool addOnFacets(const ShapedArt& art, const ArtFinish& finish, VisibleSet& visible);
  bool addDepthArt(const ShapedArt& art, bool isFaceOn, bool isShown, const ArtFinish& finish,
                   VisibleSet& visible);
  void addDepthCaster(const ShapedArt& art, const CasterLook& look, const CasterQuery& query);
  void addRampCaster(const ShapedArt& art, const CasterLook& look, const CasterQuery& query);
  void addMeshCaster(const ShapedArt& art, const Surface& surface, const CasterLook& look,
                     const CasterQuery& query);

  const Atlas& atlas_;
  QuadDrawable& quads_;
  ArtMeshDrawable& meshes_;
  std::vector<glm::dvec3> corners_;
  std::vector<ArtTriangle> triangles_;
  std::vector<CasterQuad> casterQuads_;
};

// Returns the map from (u, v, slide) to the world.
[[nodiscard]] inline glm::dmat4x3 worldFromArt(const ShapedArt& art) {
  return {art.frame.right, art.frame.up, art.frame.axis, art.position};
}
// Returns the map from a texel of depth art and its value to the world.
[[nodiscard]] glm::dmat4x3 worldFromDepth(const ShapedArt& art, const StoredPiece& stored);
// Returns the box of the texels and values that a depth map draws.
[[nodiscard]] inline Bounds boundsOf(const DepthTexels& depth) {
  return {glm::dvec3(-1, -1, depth.values.x), glm::dvec3(depth.pixels.size() - 1, depth.values.y)};
}

}  // namespace relief::render
