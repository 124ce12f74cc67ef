// A View taken apart into what planning and drawing need. Only the matrix's x, y and w rows are read: depth
// is rebuilt from the view axis, so the near and far planes that the matrix holds clip nothing.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <relief/render/view.hpp>

namespace relief::render {

// A minimised window has no size, and must not divide anything by zero.
inline glm::dvec2 safeSize(glm::ivec2 size) { return glm::max(size, 1); }

// Pixels are sampled this far from their centres, to the right and down, so that a texel's edge exactly on a
// centre, which is common, falls to the same side whatever the rounding.
inline constexpr float kSampleNudgePixels = 1.0f / 256;

// Snapping rounds this far off the half, where steady speeds often land.
inline constexpr float kSnapBias = 0.0137f;

// How art lies in the world: the point (u, v) of the art is somewhere on the line
// anchor + u * right + v * up + t * axis, and the shape says at which t.
struct ArtFrame {
  glm::vec3 right{1, 0, 0};  // It is level.
  glm::vec3 up{0, 1, 0};
  glm::vec3 axis{0, 0, -1};  // It has unit length, and points away from the viewer.
};

class ShadowFootprints;

// What the renderer and its driver allow a plan.
struct PlanLimits {
  std::size_t splats = 0;                             // See Renderer::setSplatBudget.
  bool hasDots = false;                               // See gpu::Caps.
  bool computesCards = false, computesTiles = false;  // Compute shaders may cull those.
  bool placesCrowds = false;  // The programs are general ones, which can draw a SubmittedCrowd.
  bool isOpaqueOnly = false;  // No translucent pass follows.
  bool isCapture = false;     // The plan must not depend on earlier frames.
  // With this, what lies outside all of them may be drawn without reading the sun's shadow maps.
  ShadowFootprints* footprints = nullptr;
};

// Where a picture lies in the whole one, which a large capture draws in pieces. It counts from the top left.
struct Piece {
  glm::ivec2 corner{0}, whole{0};
  float resolution = 1;  // The picture has so many pixels each way for one that is shown.
};

struct ViewConstants {
  [[nodiscard]] static Result<ViewConstants> from(const View& view);

  // "Relative" points count from here: the eye under perspective, and otherwise a point in mid-picture.
  glm::dvec3 origin;
  glm::vec2 size;
  bool perspective;
  bool ySort, snapsSprites;
  // Homogeneous pixels (y up) from a relative point. Under perspective, w is the depth along the axis.
  glm::vec4 rowX, rowY, rowW;
  float pixelsPerUnit;  // Under perspective this holds at depth 1.
  ArtFrame frame;       // It is in units of the screen plane.
  std::optional<float> nearClip, farClip;
  glm::dvec3 center;  // View::origin, which is not relative
  // The view of a level mirror looks up at all that is above this height.
  std::optional<double> mirrorHeight;
  float margin = 0;  // Culling also keeps what is so many units outside, since an effect may move it in.
  std::uint32_t mask = 1;
  bool showsOverlay = true, showsPost = true;
  PlanLimits limits;

  // Returns the view of a rectangle of pixels from the bottom left, which may reach past the picture.
  [[nodiscard]] ViewConstants cropped(PixelRect part) const;
  // Returns the same view on a picture of another size.
  [[nodiscard]] ViewConstants resized(glm::ivec2 pixels) const;
  // Returns the view whose pixels show what a mirror at that height does. Mirroring it again undoes that.
  [[nodiscard]] ViewConstants mirrored(double height) const;
  [[nodiscard]] ViewConstants unmirrored() const { return mirrorHeight ? mirrored(*mirrorHeight) : *this; }
  // Returns the pixel of the world's origin, modulo `period`. A pattern that counts from there keeps to the
  // world in a pan. Under perspective it returns zero.
  [[nodiscard]] glm::vec2 worldPixel(double period) const;

  // A relative point from (x, y, 1), a pixel with y up: at depth 0, or under perspective at depth 1.
  [[nodiscard]] glm::dmat3 pointFromPixel() const;

  [[nodiscard]] glm::vec3 project(glm::vec3 relative) const {
    return projectVector(relative) + glm::vec3(rowX.w, rowY.w, rowW.w);
  }
  [[nodiscard]] glm::vec3 projectVector(glm::vec3 v) const {
    return {glm::dot(glm::vec3(rowX), v), glm::dot(glm::vec3(rowY), v), glm::dot(glm::vec3(rowW), v)};
  }
};

}  // namespace relief::render
