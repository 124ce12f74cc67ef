#include "drawables/quads/art_caster.hpp"

#include <glm/matrix.hpp>

namespace relief::render {
namespace {

constexpr glm::vec3 kSky{0, 0, 1};
constexpr float kCrossWidth = 0.85f;  // This is a share of the card's own width.
constexpr float kDiscRadius = 0.4f;   // So is this.
constexpr float kCellDiagonal = 1.4143f;

float ramp(float from, float to, float value) { return glm::clamp((value - from) / (to - from), 0.0f, 1.0f); }

ArtRect rectOf(const ArtCaster& caster) { return caster.art.bounds(caster.size, 0); }

// Art laid on a plane through its position: point = across * u + up * v.
struct ArtPlane {
  glm::vec3 across, up;

  [[nodiscard]] glm::vec3 at(glm::vec2 art) const { return across * art.x + up * art.y; }
  void addCorners(ArtRect rect, Bounds& bounds) const {
    for (const glm::vec2 corner : {rect.low, rect.high, {rect.low.x, rect.high.y}, {rect.high.x, rect.low.y}})
      bounds.add(at(corner));
  }
};

ArtPlane flatPlane(const Surface& surface) {
  const ArtFrame& frame = surface.frame;
  const glm::vec3 normal = surface.hasGround() ? kSky : surface.cardNormal;
  glm::vec3 up = frame.up + frame.axis * slideTo(frame, frame.up, normal);
  if (surface.hasGround()) up.z = 0;
  return {frame.right, up};
}

// A card, stood upright.
struct Stance {
  explicit Stance(const ArtCaster& caster)
      : plane{caster.surface->frame.right, kSky * caster.surface->standPerArt},
        standing(rectOf(caster)),
        skirt(standing) {
    const float crease =
        caster.surface->hasGround() ? glm::clamp(0.0f, skirt.low.y, skirt.high.y) : skirt.low.y;
    standing.low.y = skirt.high.y = crease;
    spine = standing.low.x < 0 && standing.high.x > 0 ? 0 : 0.5f * (standing.low.x + standing.high.x);
    radius = std::max(spine - standing.low.x, standing.high.x - spine) * glm::length(plane.across);
    if (caster.isStrip)
      radius = std::max(radius, kCellDiagonal / 2) + std::abs(spine) * glm::length(plane.across);
  }

  ArtPlane plane;
  ArtRect standing, skirt;
  float spine = 0;   // The second copy crosses it here.
  float radius = 0;  // It reaches so many units from there.

  [[nodiscard]] Bounds bounds() const {
    const glm::vec3 out(radius, radius, 0);
    return {plane.at({spine, skirt.low.y}) - out, plane.at({spine, standing.high.y}) + out};
  }
};

// A card stands for something round about its spine. This returns whether a point, from the card's position,
// is inside that or within a flame's width of it.
bool isInRoundBody(const ArtCaster& caster, const Stance& stance, glm::vec3 point) {
  constexpr float kFlameUnits = 0.15f;
  constexpr int kRows = 5;
  constexpr int kColumns = 96;
  const Pixels& texels = caster.texels->pixels;
  if (caster.isStrip || texels.width() == 0) return true;
  const float unitsPerU = glm::length(stance.plane.across);
  const float away =
      glm::distance(glm::vec2(point), glm::vec2(stance.plane.across) * stance.spine) - kFlameUnits;
  const glm::mat2 texelFromArt = glm::inverse(caster.art.artFromTexel);
  for (int i = 0; i < kRows * kColumns && away > 0; ++i) {
    const glm::vec2 shares = (glm::vec2(i % kColumns, i / kColumns) + 0.5f) / glm::vec2(kColumns, kRows);
    const glm::vec2 art(glm::mix(stance.standing.low.x, stance.standing.high.x, shares.x),
                        (point.z + (kFlameUnits * ((2 * shares.y) - 1))) / stance.plane.up.z);
    const glm::vec2 texel = glm::floor(texelFromArt * (art - caster.art.origin));
    if (std::abs(art.x - stance.spine) * unitsPerU < away ||
        texel != glm::clamp(texel, glm::vec2(0), caster.size - 1.0f))
      continue;
    if (texels.at(static_cast<int>(texel.x) + kAtlasGutter, static_cast<int>(texel.y) + kAtlasGutter).a >=
        128)
      return true;
  }
  return away <= 0;
}

Bounds boxOf(const ArtCaster& caster) {
  const glm::dvec3 half(caster.box.x / 2, caster.box.y / 2, 0);
  return {-half, half + glm::dvec3(0, 0, caster.box.z)};
}

// Round the art as it lies on the box's near faces.
Bounds artOnBox(const ArtCaster& caster) {
  const ArtFrame& frame = caster.surface->frame;
  const glm::vec3 nearCorner = (kSky - glm::sign(frame.axis)) * caster.box / 2.0f;
  const ArtRect rect = rectOf(caster);
  Bounds bounds;
  for (const glm::vec2 corner : {rect.low, rect.high, {rect.low.x, rect.high.y}, {rect.high.x, rect.low.y}}) {
    const glm::vec3 point = frame.right * corner.x + frame.up * corner.y;
    float slide = std::numeric_limits<float>::lowest();
    for (int i = 0; i < 3; ++i) {
      if (caster.surface->boxFaces[i]) slide = std::max(slide, (nearCorner[i] - point[i]) / frame.axis[i]);
    }
    bounds.add(point + frame.axis * slide);
  }
  if (caster.surface->hasGround() && frame.axis.z < 0)
    bounds.low.z = glm::clamp(0.0, bounds.low.z, bounds.high.z);
  return bounds;
}

class QuadWriter {
 public:
  QuadWriter(const ArtCaster& caster, glm::dvec3 origin, double floor, std::vector<CasterQuad>& quads)
      : caster_(caster),
        offset_(caster.position - origin),
        overFloor_(caster.position.z > floor),
        quads_(quads) {}

  void addFlat() {
    if (overFloor_ || !caster_.isLevel()) add(flatPlane(*caster_.surface), rectOf(caster_), glm::vec3(0));
  }

  void addCard(glm::vec3 toLight) {
    const Stance stance(caster_);
    const auto& [low, high] = stance.standing;
    // What is drawn on the ground hangs, so that a thing in the air casts in one piece.
    const ArtRect whole{overFloor_ ? stance.skirt.low : low, high};
    if (high.y <= whole.low.y) return;

    const glm::vec3 right = stance.plane.across;
    const glm::vec3 back = glm::cross(kSky, right);
    const float sine =
        glm::dot(glm::normalize(right), toLight) / std::max(glm::length(glm::vec2(toLight)), 1e-6f);
    const auto addCopy = [&](glm::vec3 across) {
      if (across != glm::vec3(0)) add({across, stance.plane.up}, whole, (right - across) * stance.spine);
    };
    const float width = high.x - low.x;
    if (caster_.isStrip) {
      addCopy(right);
      const glm::vec3 across = glm::normalize(back) * std::copysign(kCellDiagonal / width, sine);
      add({across, stance.plane.up}, whole, -across * (low.x + (width / 2)));
    } else {
      addCopy(right * (1 - ramp(kCrossWhole, kCrossAlone, std::abs(sine))));
      // Turned so that it agrees with the card when the light is on the viewer's side.
      addCopy(back * std::copysign(kCrossWidth * ramp(kCrossStart, kCrossWhole, std::abs(sine)), sine));
    }

    const float size = kDiscRadius * ramp(kDiscStart, kDiscWhole, std::abs(toLight.z));
    if (size == 0 || high.y <= low.y) return;
    const float rise = stance.plane.up.z;
    const glm::vec3 along = right * (width * size);
    const glm::vec3 deep = back * (std::min(width, (high.y - low.y) * rise / glm::length(right)) * size);
    const glm::vec3 middle = right * (0.5f * (stance.spine + low.x + (width / 2))) +
                             kSky * ((low.y * rise) + std::min(kDiscHeight, (high.y - low.y) * rise / 4));
    quads_.push_back({.corner = offset_ + glm::dvec3(middle - along - deep),
                      .isDisc = 1,
                      .edgeA = 2.0f * along,
                      .edgeB = 2.0f * deep,
                      .texelEdges = {2, 0, 0, 2},
                      .texelCorner = {-1, -1}});
    describe(quads_.back());
  }

  // Each face has the art that lies before it in the art's view.
  void addBox() {
    const ArtFrame& frame = caster_.surface->frame;
    const glm::mat3x2 artFromPoint(glm::inverse(glm::mat3(frame.right, frame.up, frame.axis)));
    const auto addFace = [&](const Bounds& box, int axis, double place) {
      glm::vec3 corner = box.low;
      corner[axis] = static_cast<float>(place);
      glm::mat2x3 edges(0);
      for (const int edge : {0, 1})
        edges[edge][(axis + 1 + edge) % 3] = static_cast<float>(box.size()[(axis + 1 + edge) % 3]);
      add(corner, edges, artFromPoint * corner, artFromPoint * edges);
    };
    const Bounds box = boxOf(caster_);
    const Bounds art = artOnBox(caster_);
    Bounds extended = box;
    extended.add(art);
    for (int axis = 0; axis < 3; ++axis) {
      if (caster_.surface->boxFaces[axis]) {
        const bool lowIsNear = frame.axis[axis] > 0;
        addFace(lowIsNear ? extended : box, axis, box.low[axis]);
        addFace(lowIsNear ? box : extended, axis, box.high[axis]);
        continue;
      }
      // Seen edge-on, a face has only the art's rim, so it is moved in, and a third goes through the middle.
      const Bounds both = box.within(art);
      for (const double share : {0.02, 0.5, 0.98}) {
        if (both.size()[axis] >= 0) addFace(box, axis, both.low[axis] + (share * both.size()[axis]));
      }
    }
  }

 private:
  void add(const ArtPlane& plane, ArtRect rect, glm::vec3 shift) {
    const glm::vec2 size = rect.high - rect.low;
    if (size.y > 0)
      add(plane.at(rect.low) + shift, {plane.across * size.x, plane.up * size.y}, rect.low,
          {size.x, 0, 0, size.y});
  }

  void add(glm::vec3 corner, const glm::mat2x3& edges, glm::vec2 artCorner, const glm::mat2& artEdges) {
    const AtlasTexels& texels = *caster_.texels;
    const glm::mat2 texelFromArt = glm::inverse(caster_.art.artFromTexel);
    const glm::mat2 texelEdges = texelFromArt * artEdges;
    quads_.push_back({.corner = offset_ + glm::dvec3(corner),
                      .edgeA = edges[0],
                      .edgeB = edges[1],
                      .texelEdges = {texelEdges[0], texelEdges[1]},
                      .texelCorner = glm::vec2(texels.position + kAtlasGutter) +
                                     texelFromArt * (artCorner - caster_.art.origin)});
    describe(quads_.back());
  }

  void describe(CasterQuad& quad) const {
    const AtlasTexels& texels = *caster_.texels;
    const glm::uvec2 first = texels.position;
    const glm::uvec2 last = texels.position + glm::max(texels.pixels.size() - 1, 0);
    quad.page = static_cast<float>(texels.page);
    quad.tint = caster_.look.color;
    quad.firstTexel = first.x | (first.y << 16U);
    quad.lastTexel = last.x | (last.y << 16U);
    quad.anchor = offset_;
  }

  const ArtCaster& caster_;
  glm::dvec3 offset_;
  bool overFloor_;
  std::vector<CasterQuad>& quads_;
};

}  // namespace

Bounds ArtCaster::bounds() const {
  Bounds result;
  if (shape == Shape::Flat) {
    flatPlane(*surface).addCorners(rectOf(*this), result);
  } else if (shape == Shape::Box) {
    result = boxOf(*this);
    result.add(artOnBox(*this));
  } else {
    const Stance stance(*this);
    result = stance.bounds();
    if (stance.skirt.high.y > stance.skirt.low.y) flatPlane(*surface).addCorners(stance.skirt, result);
  }
  return result.moved(position);
}

double ArtCaster::footing(const Bounds& bounds) const {
  return shape == Shape::Card && surface->hasGround() ? position.z : bounds.low.z;
}

bool ArtCaster::holds(glm::dvec3 light) const {
  if (shape == Shape::Flat) return false;
  const Bounds inside = shape == Shape::Box ? boxOf(*this).grown(-1e-3) : Stance(*this).bounds();
  if (inside.empty() || inside.distanceTo(light - position) > 0) return false;
  return shape == Shape::Box || isInRoundBody(*this, Stance(*this), light - position);
}

// A light under a tree's crown is beside its trunk, however far it is below the tree's middle.
glm::vec3 ArtCaster::wayTo(glm::dvec3 light, const Bounds& bounds) {
  glm::dvec3 way = light - bounds.middle();
  if (bounds.distanceTo(light) == 0) way.z = 0;
  return way / std::max(glm::length(way), kHair);
}

void ArtCaster::addQuads(glm::vec3 toLight, glm::dvec3 origin, double floor,
                         std::vector<CasterQuad>& quads) const {
  if (glm::determinant(art.artFromTexel) == 0) return;
  QuadWriter writer(*this, origin, floor, quads);
  switch (shape) {
    case Shape::Flat: writer.addFlat(); break;
    case Shape::Box: writer.addBox(); break;
    default: writer.addCard(toLight); break;
  }
}

}  // namespace relief::render
