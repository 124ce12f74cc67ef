// The part of ArtShaper that makes shadows.
#include "drawables/art_meshes/art_shaper.hpp"
#include "drawables/quads/art_scenery.hpp"

namespace relief::render {
namespace {

// Returns the level of detail of a mesh whose art has texels so many units wide.
int levelFor(double texelUnits, const CasterQuery& query) {
  if (!query.sunDirection) return 0;
  const glm::mat3 rows = glm::transpose(glm::mat3(query.clipFromRecords));
  const double mapTexels =
      texelUnits * query.mapSide * std::min(glm::length(rows[0]), glm::length(rows[1])) / 2;
  if (mapTexels > 0.7) return 0;
  return mapTexels > 0.25 ? 1 : 2;
}

}  // namespace

// A sprite mesh stands in for itself as the rectangle round it, with a texel to each unit of art.
ArtCaster ArtShaper::casterOf(const ShapedArt& art, const Surface& surface, const CasterLook& look) const {
  static const AtlasTexels kNoTexels;
  if (art.triangles.empty())
    return {&surface,
            art.shape,
            art.position,
            art.art,
            art.box,
            atlas_.piece(art.piece).size,
            &atlas_.texels(art.piece),
            look};
  const auto [low, high] = rectOf(art, 0);
  return {&surface, art.shape, art.position, {glm::mat2(1), low}, art.box, high - low, &kNoTexels, look};
}

Bounds ArtShaper::boundsOf(const ShapedArt& art, const Yaw& yaw) const {
  const StoredPiece& stored = atlas_.stored(art.piece);
  if (stored.piece.size.x == 0 || !(art.shape == Shape::Depth ? yaw.isHalf : yaw.isShown)) return {};
  if (art.shape == Shape::Depth) {
    Bounds own = render::boundsOf(stored.texels.depth);
    if (stored.texels.backDepth.exists()) own.add(render::boundsOf(stored.texels.backDepth));
    return own.transformed(worldFromDepth(art, stored));
  }
  const Surface surface(art.frame, quads_.casterView());
  ArtCaster caster = casterOf(art, surface, {});
  if (isRamp(art.shape)) caster.shape = Shape::Box;
  return caster.bounds();
}

Bounds ArtShaper::measure(const ShapedArt& art, CasterSurvey& survey) const {
  const Yaw yaw = yawOf(art, survey.view());
  ShapedArt turned = art;
  turned.frame = yaw.frame;
  return survey.measureArt(boundsOf(turned, yaw), art.position);
}

// The front's planes reach a little further than they were fitted, and so overlap. Both sides are moved away
// from the art's viewer by that much, so that no true surface lies behind its own caster.
void ArtShaper::addDepthCaster(const ShapedArt& art, const CasterLook& look, const CasterQuery& query) {
  using Use = DepthMeshes::Use;
  const StoredPiece& stored = atlas_.stored(art.piece);
  glm::dmat4x3 matrix = worldFromDepth(art, stored);
  const bool hasBack = stored.texels.backDepth.exists() && stored.piece.yaws == 1;
  if (query.scenery != nullptr) {
    if (!beginArt(art.position, art.shape, stored.texels, look, *query.scenery)) return;
    addDepthArtScenery(matrix, stored.texels, stored.texels.depth, look, *query.scenery);
    if (hasBack) addDepthArtScenery(matrix, stored.texels, stored.texels.backDepth, look, *query.scenery);
    return;
  }
  const DepthMeshes::Mesh& front =
      meshes_.depthMeshes().of(art.piece, Use::Caster, levelFor(glm::length(matrix[0]), query));
  const float reach = 1.25f * front.error;
  matrix[3] += glm::dvec3(art.frame.axis) * (reach * glm::length(matrix[2]));
  const ArtMeshCaster caster{matrix, art.position, art.piece, look};
  meshes_.addCaster(caster, front, reach, query);
  // With several yaws, the back of one would lie over the front of another.
  if (hasBack) meshes_.addCaster(caster, meshes_.depthMeshes().of(art.piece, Use::BackCaster), 0, query);
}

// Each face of the wedge has the art that lies before it in the art's view, as those of a box do.
void ArtShaper::addRampCaster(const ShapedArt& art, const CasterLook& look, const CasterQuery& query) {
  const glm::mat3x2 artFromPoint(glm::inverse(glm::mat3(art.frame.right, art.frame.up, art.frame.axis)));
  const glm::mat2 texelFromArt = glm::inverse(art.art.artFromTexel);
  const glm::vec2 uphill = uphillOf(art.shape);
  const auto at = [&](float along, float across, float height) {
    const glm::vec3 place =
        glm::vec3((uphill * along + glm::vec2(uphill.y, uphill.x) * across) / 2.0f, height) * art.box;
    // A face that the art sees edge-on has only its rim, so it reads from a little further in.
    const glm::vec3 inside = glm::mix(place, glm::vec3(uphill / 6.0f, 1.0f / 3) * art.box, 0.05f);
    return ArtVertex{place, kWhite, texelFromArt * (artFromPoint * inside - art.art.origin)};
  };
  const std::array triangles{ArtTriangle::of(at(-1, -1, 0), at(1, -1, 1), at(1, 1, 1)),
                             ArtTriangle::of(at(-1, -1, 0), at(1, 1, 1), at(-1, 1, 0)),
                             ArtTriangle::of(at(1, -1, 0), at(1, -1, 1), at(1, 1, 1)),
                             ArtTriangle::of(at(1, -1, 0), at(1, 1, 1), at(1, 1, 0)),
                             ArtTriangle::of(at(-1, -1, 0), at(1, -1, 0), at(1, -1, 1)),
                             ArtTriangle::of(at(-1, 1, 0), at(1, 1, 0), at(1, 1, 1))};
  if (query.scenery == nullptr) {
    glm::dmat4x3 matrix(1);
    matrix[3] = art.position;
    meshes_.addCaster({matrix, art.position, art.piece, look}, triangles, query);
  } else if (const AtlasTexels& texels = atlas_.texels(art.piece);
             beginArt(art.position, art.shape, texels, look, *query.scenery)) {
    for (const ArtTriangle& one : triangles) {
      addArtFace({.corner = art.position + glm::dvec3(one.placeA),
                  .edgeU = one.placeB - one.placeA,
                  .edgeV = one.placeC - one.placeA,
                  .isTriangle = true},
                 {one.texelB - one.texelA, one.texelC - one.texelA, one.texelA}, texels, look,
                 *query.scenery);
    }
  }
}

// The mesh is laid on each plane that its rectangle would cast from.
void ArtShaper::addMeshCaster(const ShapedArt& art, const Surface& surface, const CasterLook& look,
                              const CasterQuery& query) {
  const ArtCaster caster = casterOf(art, surface, look);
  casterQuads_.clear();
  addCasterQuads(caster, query, casterQuads_);
  triangles_.clear();
  cut(art, Facets::ofPlane({}, 0, {0, 0, 1}), 0, triangles_);
  for (const CasterQuad& quad : casterQuads_) {
    if (quad.isDisc != 0) {
      quads_.addCaster(quad, EffectId::None);
      continue;
    }
    const glm::mat2 texelEdges(glm::vec2(quad.texelEdges), glm::vec2(quad.texelEdges.z, quad.texelEdges.w));
    if (glm::determinant(texelEdges) == 0) continue;
    const glm::mat2x3 steps = glm::mat2x3(quad.edgeA, quad.edgeB) * glm::inverse(texelEdges);
    const glm::vec3 pivot =
        quad.corner + steps * (float{kAtlasGutter} - caster.art.origin - quad.texelCorner);
    meshes_.addCaster({{steps[0], steps[1], glm::dvec3(0), query.origin + glm::dvec3(pivot)},
                       art.position,
                       art.piece,
                       look},
                      triangles_, query);
  }
}

void ArtShaper::addCaster(const ShapedArt& art, const CasterLook& look, const CasterQuery& query) {
  const Yaw yaw = yawOf(art, quads_.casterView());
  ShapedArt turned = art;
  turned.frame = yaw.frame;
  const Bounds bounds = boundsOf(turned, yaw);
  if (bounds.empty() || !query.wants(bounds)) return;
  const Surface surface(turned.frame, quads_.casterView());
  if (art.shape == Shape::Depth) {
    addDepthCaster(turned, look, query);
  } else if (isRamp(art.shape)) {
    addRampCaster(turned, look, query);
  } else if (!art.triangles.empty()) {
    addMeshCaster(turned, surface, look, query);
  } else {
    quads_.addCaster(casterOf(turned, surface, look), query);
  }
}

void ArtShaper::endCasters(std::vector<DrawBatch>& batches) {
  quads_.endCasters(batches);
  meshes_.endCasters(batches);
}

}  // namespace relief::render
