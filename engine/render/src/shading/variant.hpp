// A shader variant: a shader, and the features that one draw wants of it.
//
// GLSL tests a feature or an option NAME with `if (WITH_NAME)`. In a specialised program that is a constant,
// and the compiler drops the branch. In a general program it is a bit of a uniform, so one program serves
// every mixture. `#ifdef NAME` holds wherever the feature can be on, for declarations that only it needs.
#pragma once

#include <compare>
#include <cstdint>
#include <glm/vec4.hpp>
#include <span>
#include <string>

namespace relief::render {

struct Shader {
  enum class Kind : std::uint8_t {
    Surface,  // It draws the scene, with shade().
    Plain,    // It has a vertex and a fragment stage, and no lighting.
    Screen,   // It has a fragment stage, which covers a rectangle of the target.
    Compute,
  };

  const char* name;  // This is its path in shaders/, without the extension.
  Kind kind;
  std::span<const char* const> options;  // These name the bits of Variant::options.
  // A GPU rejects hidden pixels earlier in a program with no `discard`, so a shader that seldom needs one
  // keeps a general program without it.
  bool seldomDiscards = false;
  // Returns whether these options are to be constants even in a general program. It is told the scene's
  // samples.
  bool (*fixesOptions)(std::uint32_t options, int samples) = nullptr;
};

enum class Feature : std::uint8_t {
  Translucent,
  Full,  // The draw has perspective, clip planes, filtered art or MSAA.
  Perspective,
  Gamma,
  Hdr,
  Msaa,
  Lit,
  Sun,
  Lights,
  Spots,
  LightShadows,
  Fog,
  Shafts,
  Decals,
  Pick,  // Each pixel outputs the id of its thing in place of a colour.
  Mark,  // Each pixel outputs the number of its highlight.
  NormalMaps,
  EmissiveMaps,
  Textured,
  Cutout,
  Blended,  // The texture's alpha counts.
  Peels,    // It draws one layer at a time. See order/dividers.hpp.
  // A general program has these only if its scene does, so that they cost other scenes nothing.
  Pbr,
  PbrMaps,
  Sky,
  Bounce,
  Occlusion,
  Scatter,
  FogOfWar,
  Mirror,  // The view is that of a mirror.
  // These two are derived from the rest, and are constants even in a general program.
  Shades,
  Discards,
};

struct Variant {
  const Shader* shader = nullptr;
  std::uint32_t features = 0, options = 0;
  int cascades = 0, cutaways = 0, toneMapping = 0;
  int softness = 0, samples = 0;
  int show = 0;              // This is a Show.
  std::uint64_t effect = 0;  // This is a StoredEffect's hash.
  bool isGeneral = false, hasFixedOptions = false;

  [[nodiscard]] bool has(Feature feature) const { return (features & bitOf(feature)) != 0; }
  [[nodiscard]] Variant with(Feature feature, bool wanted = true) const {
    Variant result = *this;
    if (wanted) result.features |= bitOf(feature);
    return result;
  }
  [[nodiscard]] Variant without(Feature feature) const {
    Variant result = *this;
    result.features &= ~bitOf(feature);
    return result;
  }
  [[nodiscard]] Variant of(const Shader& other, std::uint32_t itsOptions = 0) const {
    Variant result = *this;
    result.shader = &other;
    result.options = itsOptions;
    return result;
  }
  // Returns the same for things that take no light.
  [[nodiscard]] Variant unlit() const;

  [[nodiscard]] bool outputsIds() const { return has(Feature::Pick) || has(Feature::Mark); }
  // Returns whether its pixels need to know where in the world they are.
  [[nodiscard]] bool shades() const;

  // These return the program that draws it: one of its own, or one for all mixtures in a scene with these
  // settings. `scene` has its samples, its softness and its optional features.
  [[nodiscard]] Variant specialised() const;
  [[nodiscard]] Variant generalised(const Variant& scene) const;
  // Returns the lines that go before the GLSL of one of those two.
  [[nodiscard]] std::string defines() const;
  // Returns the uniform that makes a general program draw this variant.
  [[nodiscard]] glm::uvec4 switches() const {
    return {features, options, cascades, cutaways | (toneMapping << 8)};
  }

  friend auto operator<=>(const Variant&, const Variant&) = default;

 private:
  static std::uint32_t bitOf(Feature feature) { return 1U << static_cast<unsigned>(feature); }
  static std::uint32_t optionalBits() { return bitOf(Feature::Shades) - bitOf(Feature::Pbr); }
};

}  // namespace relief::render
