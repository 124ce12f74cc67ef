#include "drawables/quads/art_scenery.hpp"

#include "assets/store_core.hpp"

namespace relief::render {
namespace {

SceneryPaint artPaintAt(glm::ivec2 at, const AtlasTexels& texels, const CasterLook& look) {
  const Color color = texels.pixels.at(at.x, at.y);
  const SceneryPaint paint{
      quickLinearOf(look.color) * quickLinearOf(color),
      texels.emissive.width() > 0 ? quickLinearOf(texels.emissive.at(at.x, at.y)) : glm::vec3(0),
      color.a < 128};
  return look.isUnlit ? paint.unlit() : paint;
}

}  // namespace

bool beginArt(glm::dvec3 position, Shape shape, const AtlasTexels& texels, const CasterLook& look,
              PatchBuilder& builder) {
  const std::uint64_t kind = static_cast<unsigned>(shape) | (texels.emissive.width() > 0 ? 16U : 0U) |
                             (look.casts ? 32U : 0U) | (look.isUnlit ? 64U : 0U);
  // What is mostly seen through passes light on, but stops rain all the same.
  const bool counts = builder.isForParticles() ? shape != Shape::Card : look.color.a >= 128;
  return counts && builder.begin({position, position}, builder.isForParticles() ? kWhite : look.color,
                                 mixRevisions(look.form, kind));
}

void addArtFace(SceneryFace face, const glm::mat3x2& texelOf, const AtlasTexels& texels,
                const CasterLook& look, PatchBuilder& builder) {
  const glm::vec2 last = texels.pixels.size() - 1;
  const auto paintAt = [&](glm::vec2 place) {
    return artPaintAt(glm::clamp(texelOf * glm::vec3(place, 1) + float{kAtlasGutter}, glm::vec2(0), last),
                      texels, look);
  };
  face.flags = (face.flags & PatchFace::kSolid) | PatchFace::kTwoSided | (look.casts ? PatchFace::kCasts : 0);
  face.hasHoles = true;
  builder.add(face, std::cref(paintAt));
}

void addArtScenery(const ArtCaster& caster, PatchBuilder& builder) {
  const AtlasTexels& texels = *caster.texels;
  if (!beginArt(caster.position, caster.shape, texels, caster.look, builder)) return;
  // A card stands for something round, so it has the cross that it would cast by from half way round.
  const glm::vec3 right = glm::normalize(caster.surface->frame.right);
  const glm::vec3 toLight = right * kCrossWhole + glm::vec3(right.y, -right.x, 0) * 0.6f;
  std::vector<CasterQuad> quads;
  caster.addQuads(toLight, caster.position, caster.shape == Shape::Card ? caster.position.z : -Bounds::kNone,
                  quads);
  const bool isSolid = caster.shape == Shape::Box || caster.isLevel();
  for (const CasterQuad& quad : quads) {
    addArtFace({caster.position + glm::dvec3(quad.corner), quad.edgeA, quad.edgeB,
                isSolid ? PatchFace::kSolid : std::uint8_t{0}},
               {glm::vec2(quad.texelEdges), glm::vec2(quad.texelEdges.z, quad.texelEdges.w),
                quad.texelCorner - glm::vec2(texels.position + kAtlasGutter)},
               texels, caster.look, builder);
  }
}

// It is cut into squares, and each lies in the plane that its middle texel does.
void addDepthArtScenery(const glm::dmat4x3& worldFromDepth, const AtlasTexels& texels,
                        const DepthTexels& depth, const CasterLook& look, PatchBuilder& builder) {
  constexpr double kSquareUnits = 0.25;
  constexpr double kLongestSlope = 4;  // This counts squares.
  const int side = static_cast<int>(std::clamp(kSquareUnits / glm::length(worldFromDepth[0]), 2.0, 256.0));
  const double squareUnits = side * glm::length(worldFromDepth[0]);
  const Bounds near = builder.chunk().grown(kLongestSlope * squareUnits);
  const Bounds own = near.transformed(glm::dmat4x3(glm::inverse(glm::dmat4(worldFromDepth))));
  const glm::ivec2 size = depth.pixels.size() - (2 * kAtlasGutter);
  if (own.empty()) return;
  const glm::ivec2 first =
      glm::ivec2(glm::clamp(glm::dvec2(own.low), glm::dvec2(0), glm::dvec2(size))) / side * side;
  const glm::ivec2 end = glm::clamp(glm::dvec2(own.high), glm::dvec2(0), glm::dvec2(size));
  const double steepest =
      kLongestSlope * squareUnits / (side * std::max(glm::length(worldFromDepth[2]), 1e-9));
  for (int y = first.y; y < end.y; y += side) {
    for (int x = first.x; x < end.x; x += side) {
      const glm::ivec2 middle = glm::min(glm::ivec2(x, y) + (side / 2), size - 1);
      const glm::ivec2 at = middle + kAtlasGutter;
      if (texels.pixels.at(at.x, at.y).a < 128) continue;
      const Color texel = depth.pixels.at(at.x, at.y);
      const glm::dvec2 slope = glm::clamp(glm::dvec2(depth.slopeOf(texel)), -steepest, steepest);
      const glm::dvec3 edgeU = worldFromDepth * glm::dvec4(side, 0, slope.x * side, 0);
      const glm::dvec3 edgeV = worldFromDepth * glm::dvec4(0, side, slope.y * side, 0);
      const glm::dvec3 center =
          worldFromDepth * glm::dvec4(glm::dvec2(middle) + 0.5, DepthTexels::valueOf(texel), 1);
      if (near.distanceTo(center) > 0) continue;
      const auto paintAt = [&](glm::vec2 /*place*/) { return artPaintAt(at, texels, look); };
      // Its squares overlap a little, and leave too many gaps to part the probes by.
      const auto flags = static_cast<std::uint8_t>(PatchFace::kTwoSided | PatchFace::kCasts |
                                                   (builder.isForParticles() ? PatchFace::kSolid : 0));
      builder.add({center - 0.55 * (edgeU + edgeV), 1.1 * edgeU, 1.1 * edgeV, flags}, std::cref(paintAt));
    }
  }
}

}  // namespace relief::render
