#include "view/view_constants.hpp"

#include <cmath>
#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

namespace relief::render {
namespace {

constexpr double kTiny = 1e-6;
constexpr double kLeastIsoPitch = 1e-3;

// Art stands upright in the world, so its "up" is where +z points on the screen, even under a rolled camera.
ArtFrame artFrame(glm::dvec3 across, glm::dvec3 upwards, glm::dvec3 axis) {
  const double scale = glm::length(across);
  const glm::dvec2 zOnScreen = glm::dvec2(across.z, upwards.z) / scale;
  const glm::dvec2 up = glm::length(zOnScreen) > kTiny ? glm::normalize(zOnScreen) : glm::dvec2(0, 1);
  const glm::dmat3 worldFromScreen = glm::inverse(glm::transpose(glm::dmat3(across, upwards, axis))) * scale;
  glm::dvec3 right = worldFromScreen * glm::dvec3(up.y, -up.x, 0);
  if (std::abs(right.z) > kTiny && std::abs(axis.z) > kTiny) right -= axis * (right.z / axis.z);
  right.z = 0;
  return {right, worldFromScreen * glm::dvec3(up, 0), axis};
}

}  // namespace

Result<ViewConstants> ViewConstants::from(const View& view) {
  const glm::dmat4 matrix(view.projection.matrix);
  const glm::dvec2 half = 0.5 * safeSize(view.size);
  const bool perspective = glm::dvec3(glm::row(matrix, 3)) != glm::dvec3(0);
  const double unit = perspective ? glm::length(glm::dvec3(glm::row(matrix, 3))) : matrix[3].w;
  const glm::dvec4 rowW = glm::row(matrix, 3) / unit;
  const glm::dvec4 rowX = glm::row(matrix, 0) / unit * half.x;
  const glm::dvec4 rowY = glm::row(matrix, 1) / unit * half.y;

  glm::dvec3 axis =
      perspective ? glm::dvec3(rowW) : glm::normalize(glm::cross(glm::dvec3(rowY), glm::dvec3(rowX)));
  const glm::dvec3 shift =
      -glm::dvec3(rowX.w, rowY.w, perspective ? rowW.w : 0.0) * glm::inverse(glm::dmat3(rowX, rowY, axis));
  if (!std::isfinite(glm::length(view.origin + shift))) {
    return fail(ErrorCode::InvalidArgument, "the view's matrix is singular, or a number in it is not finite");
  }
  if (view.projection.mode == ProjectionMode::Iso && !perspective) {
    if (std::abs(axis.z) < kLeastIsoPitch) {
      return fail(ErrorCode::InvalidArgument,
                  "this shear has no depth order: its x and y steps are parallel, so the ground is edge-on");
    }
    if (rowY.z < 0) {
      return fail(ErrorCode::InvalidArgument,
                  "this shear has no depth order: its z step is negative, so height runs down the screen");
    }
    if (axis.z > 0)
      axis = -axis;  // The shear is mirrored, but the higher thing on a ray is still the nearer.
  }

  const auto acrossAxis = [axis](glm::dvec3 row) { return row - axis * glm::dot(row, axis); };
  const auto relativeRow = [&](glm::dvec3 row, double middle) {
    return perspective ? glm::vec4(row + middle * axis, 0) : glm::vec4(row, middle);
  };
  const auto relativeDepth = [&](std::optional<float> depth) {
    if (depth) *depth -= static_cast<float>(glm::dot(shift, axis));
    return depth;
  };
  return ViewConstants{.origin = view.origin + shift,
                       .size = 2.0 * half,
                       .perspective = perspective,
                       .ySort = view.ySort,
                       .snapsSprites = view.snapsSprites && !perspective,
                       .rowX = relativeRow(rowX, half.x),
                       .rowY = relativeRow(rowY, half.y),
                       .rowW = relativeRow(glm::dvec3(0), 1),
                       .pixelsPerUnit = static_cast<float>(glm::length(acrossAxis(rowX))),
                       .frame = artFrame(acrossAxis(rowX), acrossAxis(rowY), axis),
                       .nearClip = relativeDepth(view.nearDepth),
                       .farClip = relativeDepth(view.farDepth),
                       .center = view.origin,
                       .mask = view.mask,
                       .showsOverlay = view.showsOverlay,
                       .showsPost = view.showsPost};
}

ViewConstants ViewConstants::cropped(PixelRect part) const {
  ViewConstants result = *this;
  result.size = part.size;
  if (perspective) {
    result.rowX -= rowW * static_cast<float>(part.origin.x);
    result.rowY -= rowW * static_cast<float>(part.origin.y);
  } else {
    result.origin += pointFromPixel() * glm::dvec3(glm::dvec2(part.origin) + glm::dvec2(part.size) / 2.0, 1);
    result.rowX.w = result.size.x / 2;
    result.rowY.w = result.size.y / 2;
  }
  return result;
}

ViewConstants ViewConstants::resized(glm::ivec2 pixels) const {
  const glm::vec2 scale = glm::vec2(pixels) / size;
  ViewConstants result = *this;
  result.size = pixels;
  result.rowX *= scale.x;
  result.rowY *= scale.y;
  result.pixelsPerUnit *= scale.x;
  return result;
}

// Art keeps its right and still stands upright, so it comes out upside down.
ViewConstants ViewConstants::mirrored(double height) const {
  ViewConstants result = *this;
  for (glm::dvec3* point : {&result.origin, &result.center}) point->z = (2 * height) - point->z;
  for (glm::vec4* row : {&result.rowX, &result.rowY, &result.rowW}) row->z = -row->z;
  result.frame.up *= glm::vec3(-1, -1, 1);
  result.frame.axis.z = -frame.axis.z;
  result.mirrorHeight = mirrorHeight ? std::nullopt : std::optional(height);
  return result;
}

glm::vec2 ViewConstants::worldPixel(double period) const {
  const glm::dvec4 zero(-origin, 1);
  const glm::dvec2 pixel(glm::dot(glm::dvec4(rowX), zero), glm::dot(glm::dvec4(rowY), zero));
  return perspective ? glm::dvec2(0) : glm::mod(glm::round(pixel + 0.01), period);
}

glm::dmat3 ViewConstants::pointFromPixel() const {
  glm::dmat3 result = glm::inverse(glm::transpose(glm::dmat3(rowX, rowY, frame.axis)));
  if (!perspective) result[2] = -(result[0] * double{rowX.w} + result[1] * double{rowY.w});
  return result;
}

}  // namespace relief::render
