// Things with faces of their own: brushes, which are boxes along the world's axes, and instances of meshes.
#pragma once

#include <cstdint>
#include <glm/mat3x2.hpp>
#include <glm/mat4x4.hpp>
#include <optional>
#include <relief/render/sprite.hpp>
#include <vector>

namespace relief::render {

// The first three are assets, and serve every scene of their store. The other ids are one scene's.
enum class TextureId : std::uint32_t {};
enum class MaterialId : std::uint32_t { Plain };  // Plain: opaque white
enum class MeshId : std::uint32_t {};
struct BrushId {
  std::uint32_t index = 0, generation = 0;
  friend bool operator==(BrushId, BrushId) = default;
};
struct InstanceId {
  std::uint32_t index = 0, generation = 0;
  friend bool operator==(InstanceId, InstanceId) = default;
};

inline constexpr int kMaxTextureSide = 16384;

// What the alpha of a material's texture and of a mesh's vertices does.
enum class AlphaMode : std::uint8_t {
  Opaque,  // nothing
  Cutout,  // under Material::cutoff, it makes a hole, in the shadow too
  Blend,   // the surface is seen through, and casts no shadow; a mesh that is not flat is ordered as a whole
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

// How a texture lies on a mesh. A brush takes only the wraps.
struct TextureMapping {
  Wrap across = Wrap::Repeat, down = Wrap::Repeat;
  glm::mat3x2 transform{1.0f};  // of a vertex's (u, v, 1)
};

struct Material {
  std::optional<TextureId> texture, normalMap, emissiveMap;
  Sampling sampling = Sampling::Nearest;  // when magnified; a shrunk texture is always filtered
  AlphaMode alpha = AlphaMode::Opaque;
  bool doubleSided = false;
  glm::vec2 repeat{1.0f};  // on a brush, the units that one copy of a texture covers, from the world's origin
  float cutoff = 0.5f;
  float normalStrength = 1;  // multiplies the slopes of the normal map
  glm::vec3 emission{1.0f};  // multiplies the emissive map, in linear light
  TextureMapping textureMapping, normalMapping, emissiveMapping;
  EffectId effect = EffectId::None;
  std::optional<Pbr> pbr;
  // It needs `pbr`. Its red is occlusion, its green multiplies the roughness and its blue the metalness.
  std::optional<TextureId> pbrMap;
  TextureMapping pbrMapping;
};

// What brushes and instances share.
struct Finish {
  MaterialId material = MaterialId::Plain;
  Color color = kWhite;  // It multiplies the material. With alpha below 255 a brush is glass, and an instance
                         // fades with its shadow.
  Lighting lighting = Lighting::Shaded;
  bool castsShadows = true, receivesShadows = true;
  // As for sprites. Where faces coincide with one drawOrder, sprites and tiles show over these.
  std::int16_t layer = 0;
  std::int8_t drawOrder = 0;
  bool cutsAway = true;
  bool stopsParticles = true;
  EffectId effect =
      EffectId::None;  // It takes the place of the material's, and can cut holes in any material.
  friend bool operator==(const Finish&, const Finish&) = default;
};

struct Brush {
  glm::vec3 min{0.0f}, max{1.0f};
  Finish finish;
};

struct Vertex {
  glm::vec3 position{0.0f};
  glm::vec3 normal{0.0f, 0.0f, 1.0f};
  glm::vec2 uv{0.0f};  // from the texture's top left corner
  Color color = kWhite;
};

// Triangles, anticlockwise when seen from outside.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

// Gives each three vertices the normal of their triangle.
void flattenNormals(std::span<Vertex> corners);

enum class Primitive : std::uint8_t { Cube, Sphere, Shard };
// One unit across, about the origin.
[[nodiscard]] Mesh meshOf(Primitive shape);

struct MeshInstance {
  MeshId mesh{};
  glm::mat4 worldFromMesh{1.0f};  // may scale unevenly and mirror
  Finish finish;
};

}  // namespace relief::render
