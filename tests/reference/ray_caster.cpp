#include "ray_caster.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec4.hpp>
#include <optional>
#include <tuple>

#include "light.hpp"

namespace reference {
namespace {

constexpr double kCoincide = 2e-5;

struct Hit {
  Surface surface;
  Rgba texel, tint;
  bool additive;
  int layer, drawOrder;
  int kind;  // block, tile, sprite
  double trueDepth;
  double depth;                     // for ordering
  std::optional<double> cardDepth;  // for the part of a card that lies on the ground
};

Ray rayThrough(const Viewer& viewer, glm::dvec2 pixel) {
  const glm::dvec2 offset = pixel - glm::dvec2(viewer.size) / 2.0;
  const glm::dvec3 across = viewer.frame.right * offset.x - viewer.frame.up * offset.y;
  if (viewer.fovDegrees == 0) return {viewer.center + across / viewer.pixelsPerUnit, viewer.frame.away};
  const double focus = viewer.size.y / 2.0 / std::tan(glm::radians(viewer.fovDegrees) / 2);
  return {viewer.center, viewer.frame.away + across / focus};
}

class Caster {
 public:
  Caster(const World& world, const Viewer& viewer, glm::dvec2 pixel)
      : world_(world), viewer_(viewer), ray_(rayThrough(viewer, pixel)) {}

  // From the back.
  std::vector<Hit> hits() {
    for (const Block& block : world_.blocks) meetBlock(block);
    for (const Art& art : world_.art) {
      switch (art.shape) {
        case Shape::Card: meetCard(art); break;
        case Shape::Flat: meetFlat(art); break;
        case Shape::Box: meetBox(art); break;
        case Shape::Ramp: meetRamp(art); break;
      }
    }
    return hits_;
  }

 private:
  void meetBlock(const Block& block) {
    const auto [in, out, axis] = passageOf(ray_, block.low, block.high);
    if (in > out || !isSeen(in)) return;
    glm::dvec3 normal(0);
    normal[axis] = ray_.direction[axis] > 0 ? -1 : 1;
    insert({{ray_.at(in), normal, block.takes},
            {255, 255, 255, 255},
            block.color,
            false,
            block.layer,
            block.drawOrder,
            0,
            in,
            in});
  }

  void meetCard(const Art& art) {
    const Frame& frame = art.facesViewer ? viewer_.frame : art.drawnFor;
    const double upright = ray_.depthOf(art.position, cardNormal(frame));
    const double ground = ray_.depthOf(art.position, kUp);
    const double cardDepth = -glm::dot(art.position, cardNormal(frame));
    if (art.facesViewer) {
      const glm::dvec2 place = inArt(art, frame, ray_.at(ray_.depthOf(art.position, frame.away)));
      const bool lies = place.y < 0 && std::abs(frame.away.z) >= kEdgeOn && cardNormal(frame) != kUp;
      add(art, place, lies ? ground : upright, cardNormal(frame),
          lies ? std::optional(cardDepth) : std::nullopt);
      return;
    }
    if (const auto place = inArt(art, frame, ray_.at(upright)); place.y >= 0)
      add(art, place, upright, cardNormal(frame));
    if (const auto place = inArt(art, frame, ray_.at(ground)); place.y < 0)
      add(art, place, ground, cardNormal(frame));
  }

  void meetFlat(const Art& art) {
    const double depth = ray_.depthOf(art.position, flatNormal(art));
    add(art, inArt(art, art.drawnFor, ray_.at(depth)), depth, flatNormal(art));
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
        add(art, inArt(art, art.drawnFor, ray_.at(depth)), depth, normal * outwards);
    }
  }

  // The faces that the art shows, each extended until it meets the others.
  void meetRamp(const Art& art) {
    const std::array<Plane, 5> faces = facesOfRamp(art);
    const auto shows = [&](const Plane& face) {
      return glm::dot(face.normal, art.drawnFor.away) <= -kEdgeOn;
    };
    for (const Plane& face : faces) {
      const double depth = ray_.depthOf(face.point, face.normal);
      const auto holds = [&](const Plane& other) { return !shows(other) || other.holds(ray_.at(depth)); };
      if (shows(face) && std::ranges::all_of(faces, holds))
        add(art, inArt(art, art.drawnFor, ray_.at(depth)), depth, face.normal);
    }
  }

  [[nodiscard]] bool isSeen(double depth) const {
    return std::isfinite(depth) && depth >= viewer_.nearest && depth <= viewer_.farthest &&
           (viewer_.fovDegrees == 0 || depth > 0);
  }

  void add(const Art& art, glm::dvec2 place, double depth, glm::dvec3 normal,
           std::optional<double> cardDepth = {}) {
    if (!isSeen(depth)) return;
    const Rgba texel = texelAt(world_.images.at(art.image), art, place);
    if (texel[3] == 0) return;
    const double forward =
        art.forward * (viewer_.fovDegrees > 0 ? depth / glm::distance(art.position, viewer_.center) : 1);
    insert({{ray_.at(depth), normal, art.takes, &art, place},
            texel,
            art.tint,
            art.additive,
            art.layer,
            art.drawOrder,
            art.isTile ? 1 : 2,
            depth,
            depth - forward,
            cardDepth});
  }

  void insert(const Hit& hit) {
    hits_.insert(std::ranges::find_if(hits_, [&](const Hit& other) { return isBehind(hit, other); }), hit);
  }

  // `later` was met after `other`, so it wins a full tie.
  static bool isBehind(const Hit& later, const Hit& other) {
    if (later.layer != other.layer) return later.layer < other.layer;
    if (std::abs(later.depth - other.depth) > kCoincide) return later.depth > other.depth;
    if (later.cardDepth.has_value() != other.cardDepth.has_value()) return !later.cardDepth;
    if (const double gap = later.cardDepth.value_or(0) - other.cardDepth.value_or(0);
        std::abs(gap) > kCoincide)
      return gap > 0;
    return std::tuple(later.drawOrder, later.kind) < std::tuple(other.drawOrder, other.kind);
  }

  const World& world_;
  const Viewer& viewer_;
  Ray ray_;
  std::vector<Hit> hits_;
};

glm::dvec4 decoded(Rgba color, bool linear) {
  const glm::dvec4 value = glm::dvec4(color[0], color[1], color[2], color[3]) / 255.0;
  return linear ? glm::dvec4(linearOf(value), value.a) : value;
}

}  // namespace

Frame isoFrame(double pitchDegrees, double yawDegrees) {
  const double level = std::cos(glm::radians(pitchDegrees));
  const double bearing = glm::radians(yawDegrees - 45);
  return lookFrame(
      {level * std::cos(bearing), level * std::sin(bearing), std::sin(glm::radians(pitchDegrees))},
      {0, 0, 0});
}

Frame sideFrame() { return {{1, 0, 0}, kUp, {0, 1, 0}}; }

Frame topFrame() { return {{1, 0, 0}, {0, 1, 0}, -kUp}; }

Frame lookFrame(glm::dvec3 eye, glm::dvec3 center) {
  const glm::dvec3 away = glm::normalize(center - eye);
  if (away == -kUp) return topFrame();
  const glm::dvec3 right = glm::normalize(glm::cross(away, kUp));
  return {right, glm::cross(right, away), away};
}

Rgba cast(const World& world, const Viewer& viewer, glm::dvec2 pixel, glm::dvec2 shadowShift) {
  const Ray beside = rayThrough(viewer, pixel + shadowShift);
  const Optics optics{world, viewer};
  glm::dvec3 color = decoded(world.background, world.linear);
  const std::vector<Hit> hits = Caster(world, viewer, pixel).hits();
  const auto hides = [](const Hit& hit) {
    return hit.texel[3] == 255 && hit.tint[3] == 255 && !hit.additive;
  };
  auto hit = hits.end();
  while (hit != hits.begin()) {
    if (hides(*--hit)) break;
  }
  for (; hit != hits.end(); ++hit) {
    const glm::dvec4 source = decoded(hit->texel, world.linear) * decoded(hit->tint, world.linear);
    glm::dvec3 shown = world.linear ? glm::dvec3(source) : linearOf(source);
    const Surface& surface = hit->surface;
    const glm::dvec3 shift =
        shadowShift == glm::dvec2(0)
            ? glm::dvec3(0)
            : beside.at(beside.depthOf(surface.position, surface.normal)) - surface.position;
    if (!hit->additive) shown *= optics.lightOn(surface, shift);
    shown = glm::min(optics.fogged(shown, rayThrough(viewer, pixel), hit->trueDepth, hit->additive), 1.0);
    color = glm::min(
        (world.linear ? shown : srgbOf(shown)) * source.a + color * (hit->additive ? 1 : 1 - source.a), 1.0);
  }
  const glm::vec<3, std::uint8_t> bytes = glm::round((world.linear ? srgbOf(color) : color) * 255.0);
  return {bytes.r, bytes.g, bytes.b, 255};
}

std::optional<glm::dvec3> pointAt(const World& world, const Viewer& viewer, glm::dvec2 pixel) {
  const std::vector<Hit> hits = Caster(world, viewer, pixel).hits();
  return hits.empty() ? std::nullopt : std::optional(hits.back().surface.position);
}

}  // namespace reference
