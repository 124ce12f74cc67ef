// 3D Gaussian splats, and the clouds that place them in a Scene. The scene keeps a packed copy.
#pragma once

#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <relief/render/detail/asset_number.hpp>
#include <relief/render/light.hpp>
#include <utility>
#include <vector>

namespace relief::render {

// These limit the splats of one set, and of all of a scene's clouds.
inline constexpr std::uint32_t kMaxSplats = 1U << 24U, kMaxSceneSplats = 1U << 26U;
inline constexpr int kMaxShDegree = 3;

// A set is an asset, and serves every scene of its store. A cloud is one scene's.
enum class SplatSetId : std::uint32_t {};
struct CloudId {
  std::uint32_t index = 0, generation = 0;
  friend bool operator==(CloudId, CloudId) = default;
};

struct Splat {
  glm::vec3 position{0.0f};
  glm::vec3 scale{1.0f};           // the standard deviation along each of its own axes
  glm::quat rotation{1, 0, 0, 0};  // of any length
  glm::vec3 color{1.0f};           // sRGB, 0 to 1: its mean over all directions
  float opacity = 1;               // at its middle
};

[[nodiscard]] constexpr int shCoefficients(int degree) { return ((degree + 1) * (degree + 1)) - 1; }

struct SplatSet {
  std::vector<Splat> splats;
  // For each splat in turn, shCoefficients(shDegree) colours: those of the spherical harmonics from degree 1
  // up, in the order and with the signs of the 3DGS PLY format.
  int shDegree = 0;
  std::vector<glm::vec3> sh;
  bool antialiased = false;  // trained so that a splat fades as it is widened to a pixel
};

// Whether every number of that splat is.
[[nodiscard]] bool isFinite(const SplatSet& set, std::size_t index);
// The low and high corner of a box that holds all but the strays: about 1 in 100 on each side.
[[nodiscard]] std::pair<glm::vec3, glm::vec3> bulkOf(const SplatSet& set);

// Which of a set's axes becomes the world's +z.
enum class UpAxis : std::uint8_t {
  MinusY,  // (x, y, z) to (x, z, -y), as for most captures
  Y,       // to (x, -z, y)
  Z,       // as stored
};

// A set is stood upright, then scaled, turned and moved. Any number of clouds can share one.
struct SplatCloud {
  SplatSetId set{};
  UpAxis up = UpAxis::MinusY;
  glm::vec3 position{0.0f};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1.0f};
  Color color = kWhite;  // multiplies each splat's colour and opacity
  Lighting lighting = Lighting::Unlit;
  bool castsShadows = false;
  bool receivesShadows = false;  // if unlit, it keeps its colour in the sun and is dimmed out of it
  std::int16_t layer = 0;
};

}  // namespace relief::render
