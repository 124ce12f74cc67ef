#include "drawables/art_meshes/art_shaper.hpp"

#include <numbers>
#include <relief/render/camera.hpp>

#include "drawables/drawable_list.hpp"

namespace relief::render {
namespace {

// The lattice ends art that is fixed on a shape, so its triangles reach so many texels further.
constexpr float kLatticeMargin = 0.25f;

// This is tippedNormal() of shaders/drawables/quads/shape.glsl.
glm::vec3 tippedNormalOf(const ArtFrame& frame, glm::vec3 anchor, bool ySort) {
  const glm::vec3 away = glm::normalize(glm::vec3(-frame.right.y, frame.right.x, 0));
  const glm::vec2 ray(glm::dot(anchor, away), anchor.z);
  const float cosine =
      std::min(std::abs(glm::dot(frame.axis, away)), ray.x / std::max(glm::length(ray), 1e-9f));
  const float tip = std::clamp(1 - (cosine / kTipStartCosine), 0.0f, ySort ? kYSortTip : 1.0f);
  return glm::normalize(glm::vec3(0, 0, anchor.z > 0 ? -tip : tip) - away * (1 - tip));
}

// Gives the record of a card what standCard() of shaders/drawables/quads/quad_light.glsl works out for a
// quad.
void describeCard(const Surface& surface, ArtRect rect, ArtRecord& record) {
  const float bottom =
      surface.standPerArt * (surface.hasGround() ? std::clamp(0.0f, rect.low.y, rect.high.y) : rect.low.y);
  const float top = surface.standPerArt * rect.high.y;
  const float spine = rect.low.x < 0 && rect.high.x > 0 ? 0 : (rect.low.x + rect.high.x) / 2;
  record.numbers = {surface.standPerArt, spine, top, bottom + std::min(kDiscHeight, (top - bottom) / 4)};
  record.flags |= ArtRecord::kCard | (surface.hasGround() ? ArtRecord::kOnGround : 0);
}

// Returns the key of a face in that plane about `position`.
std::uint64_t faceKeyOf(Facets::Plane plane, glm::dvec3 position, const ArtFinish& finish,
                        const ViewConstants& view) {
  const glm::dvec3 ray = view.perspective ? position - view.origin : glm::dvec3(view.frame.axis);
  const double offset =
      plane.offset + glm::dot(plane.normal, position - glm::dvec3(view.frame.axis * finish.forward));
  return planeKey(finish.layer, glm::dot(ray, plane.normal) > 0 ? -offset : offset) |
         acrossKey(glm::vec3(plane.normal));
}

}  // namespace

ArtFrame turnedAboutZ(const ArtFrame& frame, float radians) {
  const float cosine = std::cos(radians);
  const float sine = std::sin(radians);
  const glm::mat3 turn(cosine, sine, 0, -sine, cosine, 0, 0, 0, 1);
  return {turn * frame.right, turn * frame.up, turn * frame.axis};
}

float angleBetween(glm::vec2 from, glm::vec2 to) {
  return std::atan2((from.x * to.y) - (from.y * to.x), glm::dot(from, to));
}

glm::dmat4x3 worldFromDepth(const ShapedArt& art, const StoredPiece& stored) {
  const glm::dvec3 axis = art.frame.axis;
  const auto square = [&](glm::dvec3 way) { return way - axis * glm::dot(way, axis); };
  const glm::dmat2x3 plane(square(art.frame.right), square(art.frame.up));
  const glm::dmat2x3 steps = plane * glm::dmat2(art.art.artFromTexel);
  const double texelUnits = std::sqrt(glm::length(glm::cross(steps[0], steps[1])));
  const glm::dvec2 range = glm::dvec2(stored.texels.depth.range) *
                           (stored.piece.pixelsPerUnit > 0 ? texelUnits * stored.piece.pixelsPerUnit : 1);
  return {steps[0], steps[1], axis * (range.x - range.y),
          art.position + plane * glm::dvec2(art.art.origin) - axis * range.x};
}

ArtShaper::ArtShaper(const Atlas& atlas, const DrawableList& drawables)
    : atlas_(atlas), quads_(drawables.get<QuadDrawable>()), meshes_(drawables.get<ArtMeshDrawable>()) {}

ShapedArt ArtShaper::shapeOf(const Sprite& sprite, std::uint32_t piece, const ArtPlacement& art,
                             std::span<const Surface> artViews) const {
  static const ArtFrame kIsoFrame = Camera{}.view({2, 2}).and_then(ViewConstants::from).value().frame;
  const Shape shape = drawnShapeOf(sprite.shape, atlas_.stored(piece));
  const bool isCurrent = sprite.artView == ArtViewId::Current;
  const ArtFrame& own = isCurrent ? kIsoFrame : artViews[static_cast<std::size_t>(sprite.artView)].frame;
  const bool follows = isCurrent || shape == Shape::Card;
  // In a mirror's list the frame's own view comes last. See QuadDrawable::artViewOf.
  const Surface& current =
      artViews.data() == quads_.artViews().data() ? quads_.artViewOf(0, shape) : artViews.front();
  return {.frame = follows ? current.frame : own,
          .followsView = follows ? std::optional<glm::vec2>(own.right) : std::nullopt,
          .shape = shape,
          .position = sprite.position,
          .art = art,
          .piece = piece,
          .box = sprite.box,
          .snaps = true};
}

ArtShaper::Yaw ArtShaper::yawOf(const ShapedArt& art, const ViewConstants& view) const {
  const AtlasPiece& piece = atlas_.piece(art.piece);
  if (piece.yaws == 1) return {art.frame, true, true, true};
  // Mirrored art goes round the other way.
  const float step = std::copysign(2 * std::numbers::pi_v<float>, -glm::determinant(art.art.artFromTexel)) /
                     static_cast<float>(piece.yaws);
  const float angle = angleBetween(art.followsView.value_or(art.frame.right), view.frame.right);
  const auto shown = static_cast<int>(std::lround(0.999f * angle / step));  // A tie goes to the first yaw.
  const int steps = piece.yaw - (art.followsView ? shown : 0);
  return {steps % piece.yaws == 0 ? art.frame : turnedAboutZ(art.frame, step * static_cast<float>(steps)),
          (piece.yaw - shown) % piece.yaws == 0, piece.yaw % (piece.yaws / 4) == 0,
          piece.yaw % (piece.yaws / 2) == 0};
}

ArtRect ArtShaper::rectOf(const ShapedArt& art, float marginTexels) const {
  if (art.triangles.empty()) return art.art.bounds(atlas_.piece(art.piece).size, marginTexels);
  ArtRect rect{art.triangles.front().art, art.triangles.front().art};
  for (const ArtCorner& corner : art.triangles)
    rect = {glm::min(rect.low, glm::vec2(corner.art)), glm::max(rect.high, glm::vec2(corner.art))};
  return rect;
}

std::array<std::uint32_t, 4> ArtShaper::cut(const ShapedArt& art, const Facets& facets, float marginTexels,
                                            std::vector<ArtTriangle>& triangles) const {
  const AtlasPiece& piece = atlas_.piece(art.piece);
  const bool isWhole = atlas_.piece(piece.first).count == piece.yaws;
  std::array<ArtCorner, 4> rectangle;
  for (unsigned i = 0; i < rectangle.size(); ++i) {
    const glm::vec2 texel =
        glm::mix(glm::vec2(-marginTexels), piece.size + marginTexels, glm::bvec2(i == 1 || i == 2, i >= 2));
    rectangle.at(i) = {art.art.origin + art.art.artFromTexel * texel, texel};
  }
  std::array<std::uint32_t, 4> starts{static_cast<std::uint32_t>(triangles.size())};
  for (unsigned face = 0; face < 3; ++face) {
    if (art.triangles.empty()) facets.cut(face, ArtPolygon(rectangle), triangles);
    for (std::size_t i = 0; i < art.triangles.size() && facets.planeOf(face); i += 3) {
      ArtPolygon polygon(art.triangles.subspan(i, 3));
      for (const glm::dvec3 side :
           {glm::dvec3(1, 0, 0), {0, 1, 0}, {-1, 0, piece.size.x}, {0, -1, piece.size.y}}) {
        if (!isWhole) polygon.clip(&ArtCorner::texel, side);
      }
      facets.cut(face, polygon, triangles);
    }
    starts.at(face + 1) = static_cast<std::uint32_t>(triangles.size());
  }
  return starts;
}

// A card, a flat or a box gets the item that its quads would.
bool ArtShaper::addAsQuads(const ShapedArt& art, const Surface& surface, const ArtFinish& finish,
                           VisibleSet& visible) {
  const ViewConstants& view = visible.view;
  const bool isMesh = !art.triangles.empty();
  Texels texels = finish.texelsOf(atlas_.piece(art.piece));
  texels.translucent = texels.translucent || (isMesh && texels.opaque);
  const Placed placed{.surface = &surface,
                      .shape = art.shape,
                      .turned = art.shape == Shape::Card && art.followsView,
                      .anchor = art.position - view.origin,
                      .art = rectOf(art, marginTexels(finish.filtered)),
                      .box = art.box};
  const QuadSource source{.position = art.position,
                          .forward = finish.forward,
                          .layer = finish.layer,
                          .tie = finish.tie,
                          .texels = texels,
                          .traits = finish.underlay ? Item::kUnderlay : std::uint8_t{0},
                          .underlay = finish.underlay.value_or(0),
                          .reach = finish.traits.reach};
  if (!addQuadItem(placed, source, meshes_.id(), visible)) return false;

  const bool isBillboard = placed.turned && view.perspective;
  const glm::vec3 upright =
      isBillboard ? tippedNormalOf(art.frame, placed.anchor, view.ySort) : surface.cardNormal;
  const bool hasGround =
      isBillboard ? -placed.anchor.z > kGrazing * glm::length(placed.anchor) : surface.hasGround();
  const glm::vec3 ground = hasGround ? glm::vec3(0, 0, 1) : upright;
  const bool isCreased = visible.items.back().draw.partsIn(2) != 0;
  const Facets facets = [&] {
    if (art.shape == Shape::Box) return Facets::ofSolid(art.frame, art.shape, art.box);
    if (art.shape == Shape::Flat) return Facets::ofPlane(art.frame, 2, ground);
    return isCreased ? Facets::ofCard(art.frame, upright, ground) : Facets::ofPlane(art.frame, 0, upright);
  }();
  ArtRecord record{.facing = art.shape == Shape::Card ? upright : -art.frame.axis,
                   .piece = art.piece,
                   .flags = (isBillboard ? ArtRecord::kBillboard : 0) | (isMesh ? ArtRecord::kHoldsEdges : 0),
                   .spread = art.spread};
  record.place(worldFromArt(art), view.origin);
  if (art.shape == Shape::Card) describeCard(surface, rectOf(art, 0), record);
  meshes_.adopt(
      {.record = meshes_.addRecord(record, finish),
       .starts = cut(art, facets, marginTexels(finish.filtered) + kLatticeMargin, meshes_.triangles()),
       .overlapsItself = isMesh && texels.opaque},
      visible);
  return true;
}

bool ArtShaper::addOnFacets(const ShapedArt& art, const ArtFinish& finish, VisibleSet& visible) {
  const ViewConstants& view = visible.view;
  const Facets facets =
      art.fold ? Facets::ofFold(art.frame, *art.fold) : Facets::ofSolid(art.frame, art.shape, art.box);
  const glm::dmat4x3 matrix = worldFromArt(art);
  // Folded art is seen from both sides.
  ArtRecord record{.facing = art.fold ? -view.frame.axis : -art.frame.axis,
                   .piece = art.piece,
                   .flags = art.triangles.empty() ? 0 : ArtRecord::kHoldsEdges,
                   .spread = art.spread};
  record.place(matrix, view.origin);
  const ArtMesh mesh{
      .record = meshes_.addRecord(record, finish),
      .starts = cut(art, facets, marginTexels(finish.filtered) + kLatticeMargin, meshes_.triangles()),
      .layers = Surface(art.frame, view).faceOn ? std::uint8_t{0} : DrawItem::kTwoLayers};
  corners_.clear();
  for (const ArtTriangle& triangle : std::span(meshes_.triangles()).subspan(mesh.starts[0])) {
    for (const glm::dvec3 place : {triangle.placeA, triangle.placeB, triangle.placeC})
      corners_.push_back(matrix * glm::dvec4(place, 1));
  }
  std::array<std::uint64_t, 3> faces{};
  for (unsigned face = 0; face < faces.size(); ++face) {
    if (const auto& plane = facets.planeOf(face))
      faces.at(face) = faceKeyOf(*plane, art.position, finish, view);
  }
  return meshes_.addItem(mesh, finish, corners_, art.position, false, faces, visible);
}

// Along its own axis it is a quad whose pixels write their depth. From elsewhere it is a mesh.
bool ArtShaper::addDepthArt(const ShapedArt& art, bool isFaceOn, bool isShown, const ArtFinish& finish,
                            VisibleSet& visible) {
  const ViewConstants& view = visible.view;
  const StoredPiece& stored = atlas_.stored(art.piece);
  const DepthTexels& depth = stored.texels.depth;
  const glm::dmat4x3 matrix = worldFromDepth(art, stored);
  std::array<glm::dvec3, 8> corners = render::boundsOf(depth).corners();
  for (glm::dvec3& corner : corners) corner = matrix * glm::dvec4(corner, 1);
  if (!extentOfCorners(view, corners).rect.touches(view.size)) return false;

  const float middle = (depth.values.x + depth.values.y) / 2;
  ArtRecord record{
      .facing = -art.frame.axis, .numbers = {depth.slopeScale, depth.quantum, middle, 0}, .piece = art.piece};
  record.place(matrix, view.origin);
  record.anchor = art.position - view.origin;
  // Its casters jut out of its edges by a texel or two.
  record.spread = 3 * static_cast<float>(glm::length(matrix[0]));
  ArtMesh mesh{.kind = isFaceOn ? ArtMesh::Kind::DepthQuad : ArtMesh::Kind::DepthMesh};
  if (isFaceOn) {
    mesh.starts.fill(meshes_.triangleCount() + 2);
    mesh.starts[0] -= 2;
    std::ranges::copy(depthQuadOf({-1, -1}, stored.piece.size + 1.0f, middle),
                      std::back_inserter(meshes_.triangles()));
    // Turned rectangles would leave cracks, mipmaps spread art further, and an effect may draw anywhere.
    const glm::mat2& steps = art.art.artFromTexel;
    const double texelPixels = std::min(glm::length(matrix[0]), glm::length(matrix[1])) * view.pixelsPerUnit;
    mesh.usesCovers = steps[0].y == 0 && steps[1].x == 0 && finish.effect == EffectId::None &&
                      texelPixels > (finish.filtered ? 0.999 : 0.3);
  } else {
    // What lies on the true surface shows over the mesh, and the other yaws only fill the gaps of the
    // nearest.
    const DepthMeshes::Mesh& own = meshes_.depthMeshes().of(art.piece, DepthMeshes::Use::View);
    const double error = own.error * glm::length(matrix[2]);
    record.forward = -static_cast<float>(isShown ? error : 3 * (error + glm::length(matrix[0])));
    mesh.starts = {own.first, own.end, own.end, own.end};
    mesh.layers = DrawItem::kManyLayers;
  }
  mesh.record = meshes_.addRecord(record, finish);
  return meshes_.addItem(mesh, finish, corners, art.position, false, {}, visible);
}

bool ArtShaper::add(ShapedArt art, const ArtFinish& finish, VisibleSet& visible) {
  constexpr float kLeastAgreement =
      0.3f;  // This is a cosine. Art from further round adds little to the view.
  const ViewConstants& view = visible.view;
  if (atlas_.piece(art.piece).size.x == 0) return false;
  const Yaw yaw = yawOf(art, view);
  art.frame = yaw.frame;
  const Surface surface(art.frame, view);
  if (!yaw.isShown) {
    const bool helps = art.shape == Shape::Depth && yaw.isQuarter && (view.perspective || !art.followsView) &&
                       glm::dot(art.frame.axis, view.frame.axis) > kLeastAgreement;
    const float steps = angleBetween(art.frame.right, view.frame.right) *
                        static_cast<float>(atlas_.piece(art.piece).yaws) / (2 * std::numbers::pi_v<float>);
    const bool seesAnother =
        !view.perspective &&
        std::abs(steps - std::round(steps)) + std::abs(art.frame.axis.z - view.frame.axis.z) < 1e-4f;
    if (helps && !seesAnother) addDepthArt(art, false, false, finish, visible);
    return false;
  }
  if (art.snaps && view.snapsSprites && surface.faceOn) {
    const glm::vec2 pixel = view.project(art.position - view.origin);
    art.art.origin += glm::inverse(surface.pixelFromArt) * (glm::floor(pixel + 0.5f + kSnapBias) - pixel);
  }
  if (art.shape == Shape::Depth)
    return addDepthArt(art, surface.faceOn && !view.nearClip && !view.farClip && !view.mirrorHeight, true,
                       finish, visible);
  return art.fold || isRamp(art.shape) ? addOnFacets(art, finish, visible)
                                       : addAsQuads(art, surface, finish, visible);
}

}  // namespace relief::render
