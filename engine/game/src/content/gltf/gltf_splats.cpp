#include "content/gltf/gltf_splats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "content/splats/splat_formats.hpp"

namespace relief::game {
namespace {

glm::vec4 looseNumbers(const GltfAccessor& accessor, std::size_t element) {
  glm::vec4 numbers(0);
  for (std::size_t i = 0; i < accessor.width; ++i)
    numbers[static_cast<int>(i)] = static_cast<float>(accessor.at(element, i));
  return numbers;
}

// The harmonics are scaled by the slope of the sRGB curve at the splat's mean colour.
void convertToSrgb(glm::vec3& color, std::span<glm::vec3> harmonics) {
  constexpr float kStep = 0.02f;
  for (int channel = 0; channel < 3; ++channel) {
    const float linear = std::clamp(color[channel], 0.0f, 1 - kStep);
    const float slope = (srgbFromLinear(linear + kStep) - srgbFromLinear(linear)) / kStep;
    color[channel] = srgbFromLinear(std::max(color[channel], 0.0f));
    for (glm::vec3& harmonic : harmonics) harmonic[channel] *= slope;
  }
}

}  // namespace

std::optional<GltfSplats> GltfSplats::read(JsonObject& primitive, GltfData& data) {
  GltfSplats splats{primitive.pathOf("")};
  bool isDrawn = readExtension(primitive, "KHR_gaussian_splatting", [&](JsonObject& extension) {
    splats.isLinear = extension.text("colorSpace") == "lin_rec709_display";
    if (extension.isObject("extensions") || extension.text("kernel").value_or("ellipse") != "ellipse")
      data.undrawn.insert("what other extensions add to splats");
  });
  if (!isDrawn) return std::nullopt;
  primitive.neededObject("attributes", [&](JsonObject& attributes) {
    splats.positions = data.accessorAt(attributes, "POSITION", 3, 3);
    if (splats.positions == nullptr) attributes.placeOf().refuse(R"(splats need a "POSITION")");
    // Data that another extension has compressed leaves accessors that hold nothing.
    isDrawn = !splats.positions->bytes.empty() || splats.positions->sparseCount > 0;
    const auto needed = [&](const std::string& name, std::size_t width) {
      const std::string key = "KHR_gaussian_splatting:" + name;
      const GltfAccessor* accessor = data.accessorAt(attributes, key, width, width);
      if (accessor == nullptr || accessor->count != splats.positions->count)
        attributes.fault("", fmt::format(R"(splats need a "{}" for each position)", key));
      return accessor;
    };
    if (!isDrawn) return;
    splats.rotations = needed("ROTATION", 4);
    splats.scales = needed("SCALE", 3);
    splats.opacities = needed("OPACITY", 1);
    for (int degree = 0; degree <= render::kMaxShDegree; ++degree) {
      if (degree > 0 &&
          !attributes.number(fmt::format("KHR_gaussian_splatting:SH_DEGREE_{}_COEF_0", degree), kGltfNumbers))
        break;
      splats.shDegree = degree;
      for (int i = 0; i <= 2 * degree; ++i)
        splats.harmonics.push_back(needed(fmt::format("SH_DEGREE_{}_COEF_{}", degree, i), 3));
    }
  });
  if (!isDrawn) return std::nullopt;
  data.spend(splats.positions->count * (11 + (3 * splats.harmonics.size())), splats.path);
  return splats;
}

render::SplatSet GltfSplats::unpack(const GltfData& data) const {
  render::SplatSet set = emptySet(positions->count, shDegree, data.placeOf(path));
  const std::size_t higher = harmonics.size() - 1;
  LoadSteps steps(set.splats.size());
  for (std::size_t i = 0; i < set.splats.size(); ++i) {
    steps.nextOfMany();
    const glm::vec4 turn = looseNumbers(*rotations, i);
    const glm::vec3 mean = looseNumbers(*harmonics.front(), i);
    set.splats[i] = {looseNumbers(*positions, i),
                     looseNumbers(*scales, i),
                     {turn.w, turn.x, turn.y, turn.z},
                     {colorFromDc(mean.r), colorFromDc(mean.g), colorFromDc(mean.b)},
                     looseNumbers(*opacities, i).x};
    const std::span own = std::span(set.sh).subspan(i * higher, higher);
    for (std::size_t k = 0; k < higher; ++k) own[k] = looseNumbers(*harmonics[k + 1], i);
    if (isLinear) convertToSrgb(set.splats[i].color, own);
  }
  return set;
}

bool appendPlaced(render::SplatSet& whole, render::SplatSet part, const sim::Affine& matrix) {
  const sim::Transform placed = sim::transformOf(matrix);
  const bool isMirrored = placed.scale.x < 0;
  for (render::Splat& splat : part.splats) {
    const glm::mat3 axes = glm::mat3(matrix) * glm::mat3_cast(glm::normalize(splat.rotation));
    splat.position = matrix * glm::vec4(splat.position, 1);
    splat.scale *= glm::vec3(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const glm::quat own = splat.rotation;
    splat.rotation = placed.rotation * (isMirrored ? glm::quat(own.w, own.x, -own.y, -own.z) : own);
  }
  if (whole.splats.empty()) whole.shDegree = part.shDegree;
  const bool keeps = part.shDegree == 0 || (part.shDegree == whole.shDegree && !isMirrored &&
                                            std::abs(placed.rotation.w) > 0.9999f);
  std::ranges::copy(part.splats, std::back_inserter(whole.splats));
  if (keeps) std::ranges::copy(part.sh, std::back_inserter(whole.sh));
  whole.sh.resize(whole.splats.size() * render::shCoefficients(whole.shDegree));
  return keeps;
}

}  // namespace relief::game
