// The OpenGL functions and limits of one context. Only the files of this folder include it.
#pragma once

#include <glad/gl.h>

#include <relief/render/gpu/device.hpp>
#include <string>

#include "gpu/name.hpp"

namespace relief::render::gpu {

struct Context {
  GladGLContext gl{};
  GlPath path = GlPath::Gl41;
  bool storageBuffers = false;  // tables are storage buffers, not buffer textures
  bool reportsErrors = false;   // through the debug callback
  std::string renderer, version;
  int maxTargetSide = 0;
  std::size_t maxTableRows = 0;   // of a buffer texture
  std::size_t maxTableBytes = 0;  // of a storage buffer
  int debugMessages = 0;
  int errors = 0;
  std::string lastError;
};

}  // namespace relief::render::gpu
