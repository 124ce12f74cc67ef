// Emitters of particles, as plain values that a Scene copies. docs/particles.md explains each field.
#pragma once

#include <cstdint>
#include <glm/gtc/quaternion.hpp>
#include <optional>
#include <relief/render/mesh.hpp>
#include <vector>

namespace relief::render {

inline constexpr int kParticleStepsPerSecond = 60;
// These limit the particles that one emitter, and all of a scene's, can have alive. Past it, no more are
// born.
inline constexpr std::uint32_t kMaxParticles = 1U << 24U, kMaxSceneParticles = 1U << 26U;
inline constexpr float kMaxParticleLife = 100'000;  // seconds; a longer life counts as this

struct EmitterId {
  std::uint32_t index = 0, generation = 0;
  friend bool operator==(EmitterId, EmitterId) = default;
};

// Each particle takes a value of its own between the two.
struct Range {
  constexpr Range(float value = 0) : low(value), high(value) {}
  constexpr Range(float least, float most) : low(least), high(most) {}
  float low, high;
  friend bool operator==(Range, Range) = default;
};

// A curve runs straight from key to key, and is level before the first and after the last.
template <class Value>
struct CurveKey {
  float time = 0;  // the share of a particle's life, rising from key to key
  Value value{};
};

enum class EmitterShape : std::uint8_t {
  Point,
  Box,     // anywhere inside `box`
  Sphere,  // anywhere within `radius`; with no `velocity`, heading away from the middle
  Cone,    // on a disc of `radius` across `velocity`, leaning outwards by up to `spreadDegrees` at its rim
};

enum class Facing : std::uint8_t {
  Viewer,    // square to the view axis; a mesh tumbles
  Velocity,  // the image's top, or a mesh's +z, leads
  Ground,    // level; a mesh turns about z
};

enum class ParticleSpace : std::uint8_t {
  World,  // what is born stays behind when the emitter moves
  Local,  // particles, forces and ground all move and turn with the emitter
};

struct ParticleMesh {
  MeshId mesh{};  // scaled by the particle's size
  MaterialId material = MaterialId::Plain;
};

// A ribbon along the way that each particle has come. It has the particle's colour, and fades and narrows
// towards its tail.
struct ParticleTrail {
  float seconds = 0.3f;            // It shows so much of the past, up to kMaxTrailSeconds.
  float width = 1;                 // This multiplies the particle's size.
  ImageId image = ImageId::White;  // Its right side is at the particle.
  Color color = kWhite;
};
inline constexpr float kMaxTrailSeconds = 2;
inline constexpr std::uint32_t kMaxTrails = 16384;  // An emitter that has more particles draws no trails.

// What a particle does when it meets solid scenery.
enum class Collide : std::uint8_t { None, Die, Bounce };

// What is drawn where a particle has died by collision, for as long as its life lasts.
struct ParticleSplash {
  std::optional<ImageId> image;  // It stands on the place, and grows. With none, a droplet hops up.
  float size = 0.2f;
  float seconds = 0.2f;
};

struct Emitter {
  glm::vec3 position{0.0f};
  glm::quat rotation{1, 0, 0, 0};  // turns the shape and `velocity`
  ParticleSpace space = ParticleSpace::World;
  std::uint32_t seed = 0;

  // When particles are born. Times are in seconds from the adding of the emitter.
  float rate = 0;           // the k-th is born at k / rate
  std::uint32_t burst = 0;  // born at 0
  float burstEvery = 0;     // above 0, the burst repeats
  std::optional<float> duration;
  float warmup = 0;  // it starts as if it had run this long
  Range life = 1;

  // Where, and how fast.
  EmitterShape shape = EmitterShape::Point;
  glm::vec3 box{1.0f};
  float radius = 0.5f;
  glm::vec3 velocity{0.0f};
  std::optional<Range> speed;  // in place of the velocity's length. With no velocity, the way is +z.
  float spreadDegrees = 0;     // how far a particle's way may lean from the velocity, up to 180

  // How they move.
  glm::vec3 gravity{0.0f};
  glm::vec3 wind{0.0f};         // the velocity of the air, which carries them
  float drag = 0;               // their speed through the air falls as exp(-drag * seconds)
  float turbulence = 0;         // the acceleration of eddies
  float turbulenceScale = 2;    // and their size
  std::optional<float> ground;  // the height of a plane that they bounce on
  float bounce = 0.5f;          // the share of its falling speed that a particle keeps there
  float friction = 0.2f;        // the share of its level speed that it loses

  // How they look.
  std::vector<ImageId> frames;  // none: a plain square
  float frameRate = 0;          // above 0 the frames loop; at 0 they play once over a life
  bool randomFrame = false;     // each particle starts at a frame of its own, and at rate 0 keeps it
  Sampling sampling = Sampling::Nearest;
  std::optional<ParticleMesh> mesh;  // in place of frames
  Facing facing = Facing::Viewer;
  float stretch = 0;  // Facing::Velocity: it is longer by the way that it goes in this many seconds
  Range size = 0.1f;  // of an image's longer side
  Range angle = 0;    // radians, anticlockwise
  Range spin = 0;     // radians a second
  Color color = kWhite;
  std::vector<CurveKey<Color>> colorOverLife;  // these two multiply `color` and `size`
  std::vector<CurveKey<float>> sizeOverLife;
  Blend blend = Blend::Alpha;
  float softness = 0;  // it fades out over this many units in front of a solid surface
  Lighting lighting = Lighting::Unlit;
  bool receivesShadows = false;  // if unlit, it keeps its colour in the sun and is dimmed out of it
  std::int16_t layer = 0;
  std::optional<ParticleTrail> trail;
  Collide collide = Collide::None;  // A bounce takes `bounce` and `friction`.
  std::optional<ParticleSplash> splash;
  bool castsShadows = false;
  EffectId effect = EffectId::None;
};

}  // namespace relief::render
