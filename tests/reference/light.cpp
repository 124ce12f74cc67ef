#include "light.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

namespace reference {
namespace {

constexpr double kClear = 1e-6;  // of the surface that a ray starts on

double ramp(double from, double to, double value) {
  return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

// A card as it casts: upright, and as long as it is drawn.
struct Standing {
  Standing(const Art& art, const Viewer& viewer)
      : frame(art.facesViewer ? viewer.frame : art.drawnFor),
        rise(cardNormal(frame) == kUp ? 1 : 1 / frame.up.z),
        hasGround(std::abs(frame.away.z) >= kEdgeOn) {}

  Frame frame;
  double rise;
  bool hasGround;
};

class ShadowRay {
 public:
  ShadowRay(const World& world, const Viewer& viewer, Ray ray, double reach)
      : world_(world), viewer_(viewer), ray_(ray), reach_(reach) {}

  [[nodiscard]] bool meets(const Block& block) const {
    const auto [in, out, axis] = passageOf(ray_, block.low, block.high);
    return block.takes.casts && block.color[3] == 255 && in <= out && out > kClear && out < reach_;
  }

  [[nodiscard]] bool meets(const Art& art) const {
    if (!art.takes.casts || art.additive) return false;
    switch (art.shape) {
      case Shape::Card: return meetsCard(art);
      case Shape::Flat: return meetsFace(art, art.position, flatNormal(art), [](glm::dvec3) { return true; });
      case Shape::Ramp: return meetsRamp(art);
      case Shape::Box: break;
    }
    return meetsBox(art);
  }

 private:
  // From the art's position.
  [[nodiscard]] std::optional<glm::dvec3> crossing(const Art& art, glm::dvec3 point,
                                                   glm::dvec3 normal) const {
    const double depth = ray_.depthOf(point, normal);
    return depth > kClear && depth < reach_ ? std::optional(ray_.at(depth) - art.position) : std::nullopt;
  }

  [[nodiscard]] bool isOpaque(const Art& art, glm::dvec2 place) const {
    return texelAt(world_.images.at(art.image), art, place)[3] * art.tint[3] >= 255 * 255 / 2;
  }

  template <class Holds>
  [[nodiscard]] bool meetsFace(const Art& art, glm::dvec3 point, glm::dvec3 normal, Holds holds) const {
    const auto hit = crossing(art, point, normal);
    return hit && holds(*hit) && isOpaque(art, inArt(art, art.drawnFor, art.position + *hit));
  }

  // Of art that sees three faces and does not overhang them.
  [[nodiscard]] bool meetsBox(const Art& art) const {
    const glm::dvec3 middle = kUp * art.box / 2.0;
    const auto onBox = [&](glm::dvec3 hit) {
      return glm::all(glm::lessThan(glm::abs(hit - middle), art.box / 2.0 + kClear));
    };
    for (int face = 0; face < 6; ++face) {
      glm::dvec3 normal(0);
      normal[face / 2] = face % 2 == 0 ? 1 : -1;
      if (meetsFace(art, art.position + middle + normal * art.box / 2.0, normal, onBox)) return true;
    }
    return false;
  }

  // The art must cover the whole wedge.
  [[nodiscard]] bool meetsRamp(const Art& art) const {
    const std::array<Plane, 5> faces = facesOfRamp(art);
    return std::ranges::any_of(faces, [&](const Plane& face) {
      const auto hit = crossing(art, face.point, face.normal);
      return hit &&
             std::ranges::all_of(faces, [&](const Plane& other) { return other.holds(art.position + *hit); });
    });
  }

  [[nodiscard]] bool meetsCard(const Art& art) const {
    const Standing standing(art, viewer_);
    const glm::dvec3 right = standing.frame.right;
    const glm::dvec3 back = glm::cross(kUp, right);
    const auto meetsCopy = [&](glm::dvec3 normal, glm::dvec3 across) {
      const auto hit = crossing(art, art.position, normal);
      return hit && across != glm::dvec3(0) &&
             isOpaque(art, {glm::dot(*hit, across) / glm::dot(across, across), hit->z / standing.rise});
    };

    // A lamp is met as it stands from the card's middle.
    const double top = art.size.y * (1 - art.pivot.y) * standing.rise;
    const glm::dvec3 toLight = std::isinf(reach_)
                                   ? ray_.direction
                                   : glm::normalize(ray_.at(reach_) - art.position - kUp * top / 2.0);
    const double sine = glm::dot(right, toLight) / std::max(glm::length(glm::dvec2(toLight)), 1e-9);
    if (meetsCopy(back, right * (1 - ramp(0.8, 0.97, std::abs(sine)))) ||
        meetsCopy(right, back * std::copysign(0.85 * ramp(0.55, 0.8, std::abs(sine)), sine)))
      return true;

    const glm::dvec2 radii =
        glm::dvec2(art.size.x, std::min(art.size.x, top)) * 0.4 * ramp(0.82, 0.96, std::abs(toLight.z));
    const auto hit = crossing(art, art.position + kUp * std::min(0.3, top / 4), kUp);
    const double middle = (0.5 - art.pivot.x) * art.size.x / 2;
    return hit && radii.x > 0 &&
           glm::length(glm::dvec2(glm::dot(*hit, right) - middle, glm::dot(*hit, back)) / radii) < 1;
  }

  const World& world_;
  const Viewer& viewer_;
  Ray ray_;
  double reach_;
};

double coneOf(const Lamp& lamp, glm::dvec3 toLight) {
  if (lamp.direction == glm::dvec3(0)) return 1;
  const double angle = glm::radians(lamp.angleDegrees);
  return glm::smoothstep(std::cos(angle), std::cos(angle * (1 - lamp.softness)) + 1e-9,
                         -glm::dot(lamp.direction, toLight));
}

}  // namespace

glm::dvec3 linearOf(glm::dvec3 srgb) {
  for (int i = 0; i < 3; ++i)
    srgb[i] = srgb[i] <= 0.04045 ? srgb[i] / 12.92 : std::pow((srgb[i] + 0.055) / 1.055, 2.4);
  return srgb;
}

glm::dvec3 srgbOf(glm::dvec3 linear) {
  for (int i = 0; i < 3; ++i)
    linear[i] = linear[i] <= 0.0031308 ? linear[i] * 12.92 : (1.055 * std::pow(linear[i], 1 / 2.4)) - 0.055;
  return linear;
}

bool Optics::isBlocked(glm::dvec3 point, glm::dvec3 toLight, double reach, const Art* own) const {
  const ShadowRay ray(world, viewer, {point, toLight}, reach);
  return std::ranges::any_of(world.blocks, [&](const Block& block) { return ray.meets(block); }) ||
         std::ranges::any_of(world.art, [&](const Art& art) { return &art != own && ray.meets(art); });
}

bool Optics::isSunlit(glm::dvec3 point, const Art* own) const {
  return !world.sun->shadows ||
         !isBlocked(point, -world.sun->direction, std::numeric_limits<double>::infinity(), own);
}

glm::dvec3 Optics::lightOn(const Surface& surface, glm::dvec3 shift) const {
  if (!world.ambient || surface.takes.lighting == Lighting::Unlit) return glm::dvec3(1);
  const bool painted = surface.takes.lighting == Lighting::Painted;
  const bool isCard = surface.art != nullptr && surface.art->shape == Shape::Card;
  glm::dvec3 point = surface.position;
  if (isCard) {
    const Standing standing(*surface.art, viewer);
    const double height = standing.hasGround ? std::max(surface.place.y, 0.0) : surface.place.y;
    point = surface.art->position + standing.frame.right * surface.place.x + kUp * height * standing.rise;
  }

  point += shift;

  glm::dvec3 sum = *world.ambient;
  if (world.sun && (!surface.takes.receives || isSunlit(point, surface.art)))
    sum += world.sun->light * (painted ? 1 : std::max(-glm::dot(surface.normal, world.sun->direction), 0.0));
  for (const Lamp& lamp : world.lamps) {
    const double distance = glm::distance(lamp.position, surface.position);
    if (distance >= lamp.radius) continue;
    const glm::dvec3 toLight = (lamp.position - surface.position) / distance;
    const double cosine = glm::dot(surface.normal, toLight);
    const double asPainted = isCard ? 1 + (0.75 * cosine) : 4 * cosine;
    if (lamp.shadows && surface.takes.receives &&
        isBlocked(point, glm::normalize(lamp.position - point), glm::distance(lamp.position, point),
                  surface.art))
      continue;
    sum += lamp.light * std::pow(1 - std::pow(distance / lamp.radius, 2), 2) * coneOf(lamp, toLight) *
           std::clamp(painted ? asPainted : cosine, 0.0, 1.0);
  }
  return sum;
}

glm::dvec3 Optics::fogged(glm::dvec3 color, const Ray& ray, double depth, bool additive) const {
  const Fog& fog = world.fog;
  const double start = viewer.fovDegrees > 0 ? 0 : viewer.focusDepth - fog.start;
  if (fog.density == 0 || depth <= start) return color;
  constexpr int kSteps = 200;
  const double step = (depth - start) / kSteps;
  const bool marches = world.sun && (fog.shafts > 0 || fog.shade > 0);
  double kept = 1;
  glm::dvec3 glow(0);
  for (int i = 0; i < kSteps; ++i) {
    const glm::dvec3 point = ray.at(start + ((i + 0.5) * step));
    const double density = fog.density * std::exp(-fog.falloff * (point.z - fog.height));
    const double taken = kept * (1 - std::exp(-density * step * glm::length(ray.direction)));
    kept -= taken;
    if (!marches) {
      glow += fog.color * taken;
    } else {
      glow +=
          (isSunlit(point) ? fog.color + world.sun->light * fog.shafts : fog.color * (1 - fog.shade)) * taken;
    }
  }
  return color * kept + (additive ? glm::dvec3(0) : glow);
}

}  // namespace reference
