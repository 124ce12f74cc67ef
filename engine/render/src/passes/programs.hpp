// The variants of the shaders. Each feature is a #define, so that one which is off costs nothing.
#pragma once

#include <compare>
#include <map>

#include "gpu/program.hpp"
#include "resources/shader_text.hpp"
#include "scene/effect_store.hpp"

namespace relief::render {

enum class Shader : std::uint8_t {
  Quad,
  Body,
  ArtCaster,
  BodyCaster,
  SplatCaster,
  Shafts,
  Overlay,
  Outline,  // from here on they cover a rectangle of the target
  BloomDown,
  BloomUp,
  FocusSplit,
  FocusBlur,
  Develop,
  ParticleStep,  // from here on they are compute shaders
  MoteKeys,
  RadixCount,
  RadixScatter,
  MoteMerge,
  MoteRuns
};

// Their names in the shaders are in programs.cpp, in this order.
enum class Feature : std::uint8_t {
  Translucent,
  Full,  // perspective, clip planes, filtering or several samples
  Perspective,
  Gamma,
  Lit,
  Sun,
  Lights,
  Spots,
  LightShadows,
  Fog,
  Shafts,
  NormalMaps,
  EmissiveMaps,
  Brush,
  Textured,
  Cutout,
  Blended,  // the texture's alpha counts
  Motes,    // it draws a run of the merged list, which may hold the next three; or mesh particles
  Art,
  Particles,
  Splats,
  Harmonics,
  Soft,
  Decals,
  Bright,  // it keeps what is brighter than white
  Bloom,
  Focus,
  Table,
};

// These follow the values of Show. Each pixel tells what it is of.
inline constexpr int kShowPick = 6, kShowMark = 7;

struct Variant {
  Shader shader = Shader::Quad;
  std::uint32_t features = 0;
  int cascades = 0, softness = 0;
  int samples = 0;
  int show = 0;  // a Show
  int cutaways = 0;
  int toneMapping = 0;
  std::uint64_t effect = 0;  // its hash

  [[nodiscard]] bool has(Feature feature) const {
    return (features >> static_cast<unsigned>(feature) & 1U) != 0;
  }
  [[nodiscard]] Variant with(Feature feature, bool wanted = true) const {
    Variant result = *this;
    if (wanted) result.features |= 1U << static_cast<unsigned>(feature);
    return result;
  }
  [[nodiscard]] Variant without(Feature feature) const {
    Variant result = *this;
    result.features &= ~(1U << static_cast<unsigned>(feature));
    return result;
  }
  // The same for things that take no light.
  [[nodiscard]] Variant unlit() const {
    Variant result = *this;
    for (const Feature feature :
         {Feature::Lit, Feature::Sun, Feature::Lights, Feature::Spots, Feature::LightShadows})
      result = result.without(feature);
    return show == 0 ? result : *this;
  }
  // Whether its pixels need to know where they are.
  [[nodiscard]] bool shades() const {
    return has(Feature::Lit) || has(Feature::Fog) || has(Feature::Decals) || show != 0 || cutaways > 0 ||
           effect != 0;
  }
  friend auto operator<=>(const Variant&, const Variant&) = default;
};

class Programs {
 public:
  explicit Programs(gpu::Context& context) : context_(context) {}

  // Before a variant with its hash is asked for.
  void learn(const StoredEffect& effect) { effects_.try_emplace(effect.hash, effect); }

  // Builds it the first time. The pointer lasts as long as this does.
  [[nodiscard]] Result<const gpu::Program*> get(const Variant& variant);

  [[nodiscard]] std::size_t count() const { return built_.size(); }

  // All that are built so far, or on a failure none.
  [[nodiscard]] Result<void> rebuild(ShaderTexts texts);

 private:
  [[nodiscard]] Result<gpu::Program> build(const Variant& variant, ShaderTexts texts) const;

  gpu::Context& context_;
  ShaderTexts texts_;
  std::map<Variant, gpu::Program> built_;
  std::map<std::uint64_t, StoredEffect> effects_;
};

}  // namespace relief::render
