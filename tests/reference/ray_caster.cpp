#include "ray_caster.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <tuple>

namespace reference {
namespace {

constexpr glm::dvec3 kUp{0, 0, 1};
constexpr double kCoincide = 2e-5;
constexpr double kEdgeOn = 0.05;

struct Ray {
  glm::dvec3 origin, direction;  // one step along it is one unit of depth

  [[nodiscard]] glm::dvec3 at(double depth) const { return origin + direction * depth; }
  [[nodiscard]] double depthOf(glm::dvec3 point, glm::dvec3 normal) const {
    return glm::dot(point - origin, normal) / glm::dot(direction, normal);
  }
};

struct Hit {
  const Art* art;
  Rgba texel;
  double depth;
  std::optional<double> cardDepth;  // for the part of a card that lies on the ground
};

Ray rayThrough(const Viewer& viewer, glm::dvec2 pixel) {
  const glm::dvec2 offset = pixel - glm::dvec2(viewer.size) / 2.0;
  const glm::dvec3 across = viewer.frame.right * offset.x - viewer.frame.up * offset.y;
  if (viewer.fovDegrees == 0) return {viewer.center + across / viewer.pixelsPerUnit, viewer.frame.away};
  const double focus = viewer.size.y / 2.0 / std::tan(glm::radians(viewer.fovDegrees) / 2);
  return {viewer.center, viewer.frame.away + across / focus};
}

// `place` is in units of the art's plane, from the pivot.
Rgba texelAt(const Image& image, const Art& art, glm::dvec2 place) {
  if (art.rotation != 0) {
    const double cosine = std::cos(art.rotation);
    const double sine = std::sin(art.rotation);
    place = {(cosine * place.x) + (sine * place.y), (cosine * place.y) - (sine * place.x)};
  }
  double x = (place.x / art.size.x) + art.pivot.x;
  double y = 1 - ((place.y / art.size.y) + art.pivot.y);
  if (art.flipX) x = 1 - x;
  if (art.flipY) y = 1 - y;
  if (art.flipDiagonal) std::swap(x, y);
  const bool inside = x >= 0 && x < 1 && y >= 0 && y < 1;
  if (!inside) return {};
  return image.texels.at((static_cast<std::size_t>(y * image.height) * image.width) +
                         static_cast<std::size_t>(x * image.width));
}

class Caster {
 public:
  Caster(const World& world, const Viewer& viewer, glm::dvec2 pixel)
      : world_(world), viewer_(viewer), ray_(rayThrough(viewer, pixel)) {}

  // From the back.
  std::vector<Hit> hits() {
    for (const Art& art : world_.art) {
      switch (art.shape) {
        case Shape::Card: meetCard(art); break;
        case Shape::Flat: meetFlat(art); break;
        case Shape::Box: meetBox(art); break;
      }
    }
    return hits_;
  }

 private:
  static glm::dvec2 inArt(const Art& art, const Frame& frame, glm::dvec3 point) {
    return {glm::dot(point - art.position, frame.right), glm::dot(point - art.position, frame.up)};
  }

  static glm::dvec3 cardNormal(const Frame& frame) {
    const glm::dvec3 level(frame.away.x, frame.away.y, 0);
    return glm::length(level) < 1e-9 ? kUp : -glm::normalize(level);
  }

  void meetCard(const Art& art) {
    const Frame& frame = art.facesViewer ? viewer_.frame : art.drawnFor;
    const double upright = ray_.depthOf(art.position, cardNormal(frame));
    const double ground = ray_.depthOf(art.position, kUp);
    const double cardDepth = -glm::dot(art.position, cardNormal(frame));
    if (art.facesViewer) {
      const glm::dvec2 place = inArt(art, frame, ray_.at(ray_.depthOf(art.position, frame.away)));
      const bool lies = place.y < 0 && std::abs(frame.away.z) >= kEdgeOn && cardNormal(frame) != kUp;
      add(art, place, lies ? ground : upright, lies ? std::optional(cardDepth) : std::nullopt);
      return;
    }
    if (const auto place = inArt(art, frame, ray_.at(upright)); place.y >= 0) add(art, place, upright);
    if (const auto place = inArt(art, frame, ray_.at(ground)); place.y < 0) add(art, place, ground);
  }

  void meetFlat(const Art& art) {
    const bool edgeOn = std::abs(art.drawnFor.away.z) < kEdgeOn;
    const double depth = ray_.depthOf(art.position, edgeOn ? art.drawnFor.away : kUp);
    add(art, inArt(art, art.drawnFor, ray_.at(depth)), depth);
  }

  // The three near faces, each extended until it meets the others.
  void meetBox(const Art& art) {
    const glm::dvec3 outwards = -glm::sign(art.drawnFor.away);
    const glm::dvec3 corner = art.position + (kUp + outwards) * art.box / 2.0;
    const auto seen = [&](int axis) { return std::abs(art.drawnFor.away[axis]) >= kEdgeOn; };
    for (int axis = 0; axis < 3; ++axis) {
      if (!seen(axis)) continue;
      glm::dvec3 normal(0);
      normal[axis] = 1;
      const double depth = ray_.depthOf(corner, normal);
      const glm::dvec3 beyond = (ray_.at(depth) - corner) * outwards;
      const auto within = [&](int other) { return !seen(other) || beyond[other] <= 0; };
      if (within((axis + 1) % 3) && within((axis + 2) % 3))
        add(art, inArt(art, art.drawnFor, ray_.at(depth)), depth);
    }
  }

  void add(const Art& art, glm::dvec2 place, double depth, std::optional<double> cardDepth = {}) {
    const bool perspective = viewer_.fovDegrees > 0;
    if (!std::isfinite(depth) || depth < viewer_.nearest || depth > viewer_.farthest ||
        (perspective && depth <= 0))
      return;
    const Rgba texel = texelAt(world_.images.at(art.image), art, place);
    if (texel[3] == 0) return;
    depth -= art.forward * (perspective ? depth / glm::distance(art.position, viewer_.center) : 1);
    const Hit hit{&art, texel, depth, cardDepth};
    hits_.insert(std::ranges::find_if(hits_, [&](const Hit& other) { return isBehind(hit, other); }), hit);
  }

  // `later` was met after `other`, so it wins a full tie.
  static bool isBehind(const Hit& later, const Hit& other) {
    if (later.art->layer != other.art->layer) return later.art->layer < other.art->layer;
    if (std::abs(later.depth - other.depth) > kCoincide) return later.depth > other.depth;
    if (later.cardDepth.has_value() != other.cardDepth.has_value()) return !later.cardDepth;
    if (const double gap = later.cardDepth.value_or(0) - other.cardDepth.value_or(0);
        std::abs(gap) > kCoincide)
      return gap > 0;
    return std::tuple(later.art->drawOrder, !later.art->isTile) <
           std::tuple(other.art->drawOrder, !other.art->isTile);
  }

  const World& world_;
  const Viewer& viewer_;
  Ray ray_;
  std::vector<Hit> hits_;
};

glm::dvec4 decoded(Rgba color, bool linear) {
  glm::dvec4 value = glm::dvec4(color[0], color[1], color[2], color[3]) / 255.0;
  for (int i = 0; i < 3 && linear; ++i) {
    value[i] = value[i] <= 0.04045 ? value[i] / 12.92 : std::pow((value[i] + 0.055) / 1.055, 2.4);
  }
  return value;
}

std::uint8_t encoded(double value, bool linear) {
  if (linear) value = value <= 0.0031308 ? value * 12.92 : (1.055 * std::pow(value, 1 / 2.4)) - 0.055;
  return static_cast<std::uint8_t>(std::lround(value * 255));
}

}  // namespace

Frame isoFrame(double pitchDegrees) {
  const double level = std::cos(glm::radians(pitchDegrees)) / std::sqrt(2.0);
  return lookFrame({level, -level, std::sin(glm::radians(pitchDegrees))}, {0, 0, 0});
}

Frame sideFrame() { return {{1, 0, 0}, kUp, {0, 1, 0}}; }

Frame topFrame() { return {{1, 0, 0}, {0, 1, 0}, -kUp}; }

Frame lookFrame(glm::dvec3 eye, glm::dvec3 center) {
  const glm::dvec3 away = glm::normalize(center - eye);
  if (away == -kUp) return topFrame();
  const glm::dvec3 right = glm::normalize(glm::cross(away, kUp));
  return {right, glm::cross(right, away), away};
}

Rgba cast(const World& world, const Viewer& viewer, glm::dvec2 pixel) {
  glm::dvec3 color = decoded(world.background, world.linear);
  for (const Hit& hit : Caster(world, viewer, pixel).hits()) {
    const glm::dvec4 source = decoded(hit.texel, world.linear) * decoded(hit.art->tint, world.linear);
    color = glm::min(glm::dvec3(source) * source.a + color * (hit.art->additive ? 1 : 1 - source.a), 1.0);
  }
  return {encoded(color.r, world.linear), encoded(color.g, world.linear), encoded(color.b, world.linear),
          255};
}

}  // namespace reference
