// The loader of OpenGL's functions for a page. Emscripten's own would make the page download all of WebGL, so
// this one has only those that the renderer calls. A test holds its list to the renderer's sources.
#pragma once

#include <relief/render/gpu/device.hpp>

namespace relief::game {

[[nodiscard]] render::Device::GlFunction webGlFunctionNamed(const char* name);

}  // namespace relief::game
