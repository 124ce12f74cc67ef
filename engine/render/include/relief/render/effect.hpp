// A custom material: a game's GLSL function, which runs on each pixel before light and fog. docs/effects.md
// has what it is given.
#pragma once

#include <relief/render/mesh.hpp>
#include <string>
#include <variant>

namespace relief::render {

inline constexpr int kMaxEffectValues = 16, kMaxEffectTextures = 4;

// In GLSL a Color is a vec4 in the scene's blending, and a texture is a sampler2D that is filtered and
// repeats.
using EffectValue = std::variant<float, int, glm::vec2, glm::vec3, glm::vec4, Color, TextureId>;

struct EffectParameter {
  std::string name;  // the code reads `parameters.name`, or for a texture just `name`
  EffectValue value;
};

// Those with the same code and names share a program, so make one for each set of values.
struct Effect {
  std::string name = "effect";  // for errors
  std::string code;             // it defines `void effect(inout Pixel pixel)`
  std::vector<EffectParameter> parameters;
};

}  // namespace relief::render
