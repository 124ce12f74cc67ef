#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>
#include <relief/render/camera.hpp>
#include <relief/render/projection.hpp>

namespace relief::render {
namespace {

constexpr double kParallel = 1e-6;

// In double precision, so that a long frustum or a far centre does not spoil a round trip.
struct Ray {
  glm::dvec3 origin, direction;
};

Ray freeRay(const glm::dmat4& clipFromWorld, glm::dvec2 ndc) {
  const glm::dmat4 worldFromClip = glm::inverse(clipFromWorld);
  const auto unproject = [&](double depth) {
    const glm::dvec4 point = worldFromClip * glm::dvec4(ndc, depth, 1.0);
    return glm::dvec3(point) / point.w;
  };
  const glm::dvec3 origin = unproject(-1.0);
  return {origin, glm::normalize(unproject(0.0) - origin)};  // Depth 1 may lie at infinity.
}

Ray rayThrough(const ProjectionView& view, glm::dvec2 ndc) {
  const glm::dmat4 matrix(view.matrix);
  if (view.mode == ProjectionMode::FreeCinematic) return freeRay(matrix, ndc);

  const glm::dvec3 rowX = glm::row(matrix, 0);
  const glm::dvec3 rowY = glm::row(matrix, 1);
  const glm::dvec3 direction = glm::normalize(glm::cross(rowX, rowY));
  const bool iso = view.mode == ProjectionMode::Iso;
  const glm::dvec3 normal = iso ? glm::dvec3(0, 0, 1) : direction;
  const double offset = iso ? 0.0 : glm::dot(direction, glm::dvec3(view.planeCenter));
  // Where three planes meet: the two that the NDC fix, and the one that the line starts on.
  const glm::dvec3 offsets(ndc - glm::dvec2(matrix[3]), offset);
  return {offsets * glm::inverse(glm::dmat3(rowX, rowY, normal)), direction};
}

glm::mat4 scaledIso(const IsoSteps& steps, float scale) {
  return isoMatrix(steps.x * scale, steps.y * scale, steps.z * scale);
}

}  // namespace

glm::vec3 ProjectionView::worldToScreen(glm::vec2 ground, float height) const {
  const glm::dvec4 clip = glm::dmat4(matrix) * glm::dvec4(ground, height, 1.0);
  if (mode == ProjectionMode::Iso) return {clip.x, clip.y, 0.0};
  return mode == ProjectionMode::FreeCinematic ? clip / clip.w : clip;
}

WorldRay ProjectionView::screenToWorldRay(glm::vec2 ndc) const {
  const Ray ray = rayThrough(*this, ndc);
  return {ray.origin, ray.direction};
}

Result<glm::vec3> ProjectionView::screenToWorld(glm::vec2 ndc, Plane plane) const {
  const Ray ray = rayThrough(*this, ndc);
  const glm::dvec3 normal(plane.normal);
  const double approach = glm::dot(normal, ray.direction);
  if (std::abs(approach) <= kParallel * glm::length(normal)) {
    return fail(ErrorCode::InvalidArgument, "the plane is parallel to the view ray");
  }
  const double distance = (plane.d - glm::dot(normal, ray.origin)) / approach;
  if (!std::isfinite(distance)) {
    return fail(ErrorCode::InvalidArgument, "the matrix is singular, or a number is not finite");
  }
  if (mode == ProjectionMode::FreeCinematic && distance < 0) {
    return fail(ErrorCode::InvalidArgument, "the view ray meets the plane behind the near plane");
  }
  return glm::vec3(ray.origin + distance * ray.direction);
}

glm::mat4 isoMatrix(glm::vec2 xStep, glm::vec2 yStep, float zStep) {
  // The third row passes height through, which makes the matrix invertible whenever the shear is.
  return {glm::vec4(xStep, 0, 0), glm::vec4(yStep, 0, 0), glm::vec4(0, zStep, 1, 0), glm::vec4(0, 0, 0, 1)};
}

glm::mat4 isoDimetric2To1(float scale) { return scaledIso(IsoSteps::dimetric(), scale); }

glm::mat4 isoTrueIso3060(float scale) { return scaledIso(IsoSteps::trueIso(), scale); }

glm::mat4 planeOrtho(glm::vec3 center, glm::vec3 right, glm::vec3 up, glm::vec2 halfSize, float depth) {
  const auto row = [center](glm::vec3 axis, float atCenter) {
    return glm::vec4(axis, atCenter - glm::dot(axis, center));
  };
  const glm::vec3 away = glm::normalize(glm::cross(up, right));
  return glm::transpose(glm::mat4(row(glm::normalize(right) / halfSize.x, 0),
                                  row(glm::normalize(up) / halfSize.y, 0), row(away * (2 / depth), -1),
                                  glm::vec4(0, 0, 0, 1)));
}

}  // namespace relief::render
