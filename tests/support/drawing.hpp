// Drawing in tests. RELIEF_TEST_GL=4.1 or 4.3 picks the OpenGL path. No context is a failure, never a skip,
// and so is any message from the driver.
#pragma once

#include <relief/render/gpu/renderer.hpp>

namespace relief::test {

inline constexpr Color kRed{255, 0, 0}, kGreen{0, 255, 0}, kBlue{0, 0, 255};
inline constexpr Color kYellow{255, 255, 0}, kMagenta{255, 0, 255}, kCyan{0, 255, 255};
inline constexpr glm::ivec2 kPicture{320, 240};

std::optional<render::GlPath> testedPath();
// Returns the draw calls of the last frame, less the copy that ends one with linear blending on OpenGL ES.
int sceneDrawCalls();
// Made on first use and shared, with its context made current.
const render::Device& device();
render::Renderer& renderer();
void expectSilentDriver();

struct Shot {
  render::View view;
  Pixels pixels;

  // The pixel that shows this point of the world.
  [[nodiscard]] Color at(glm::dvec3 point) const;
  [[nodiscard]] int count(Color color) const;
  [[nodiscard]] PixelRect boundsOf(Color color) const;
};

Shot draw(const render::Scene& scene, const render::Camera& camera, glm::ivec2 size = kPicture);

// "", or how they differ. Then both are saved, and the text says where.
std::string difference(const Pixels& expected, const Pixels& actual, int levels = 0, std::size_t pixels = 0);

// A camera at `pitchDegrees` above the ground, on the -y side of `center` when `yawDegrees` is 0.
render::Camera freeCamera(glm::dvec3 center, double yawDegrees, double pitchDegrees, float fovDegrees,
                          double distance = 14);

}  // namespace relief::test
