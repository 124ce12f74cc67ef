// The records and constants that the shaders of particles share with C++.
#pragma once

#include "shading/glsl.hpp"

namespace relief::render {

void addParticleLayouts(Glsl& glsl);

}  // namespace relief::render
