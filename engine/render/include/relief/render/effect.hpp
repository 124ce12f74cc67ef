// A custom material: a game's GLSL functions, which move vertices and colour pixels before light and fog.
// docs/effects.md has what they are given.
#pragma once

#include <relief/render/mesh.hpp>
#include <string>
#include <variant>

namespace relief::render {

inline constexpr int kMaxEffectValues = 16, kMaxEffectTextures = 4;

// In GLSL a Color is a vec4 in the scene's blending, or for a post effect in sRGB. A texture is a sampler2D
// that is filtered and repeats.
using EffectValue = std::variant<float, int, glm::vec2, glm::vec3, glm::vec4, Color, TextureId>;

struct EffectParameter {
  std::string name;  // the code reads `parameters.name`, or for a texture just `name`
  EffectValue value;
};

// Those with the same code and names share a program, so make one for each set of values.
struct Effect {
  std::string name = "effect";  // for errors
  // It defines `void effect(inout Pixel pixel)`, `void move(inout Vertex vertex)`, or both.
  std::string code;
  std::vector<EffectParameter> parameters;
  float reach = 1;  // It moves no vertex by more units than this.
  // The shadow follows what it moves or cuts away, and so is drawn anew in each frame.
  bool shapesShadow = true;
};

// Returns an effect that bends a thing in the Environment's wind, and away from what pushes it. In a wind of
// strength 1, a point one unit above the thing's position leans by about a tenth of `amount`.
[[nodiscard]] Effect swayEffect(float amount = 1);

}  // namespace relief::render
