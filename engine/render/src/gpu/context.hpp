// The OpenGL functions and limits of one context. Only the files of this folder include it.
#pragma once

#include <glad/gl.h>

#include <relief/render/gpu/device.hpp>
#include <string>

#include "gpu/bindings.hpp"
#include "gpu/caps.hpp"
#include "gpu/name.hpp"

namespace relief::render::gpu {

struct Context {
  GladGLContext gl{};
  Caps caps;
  std::string renderer, version;
  int maxTargetSide = 0, maxSamples = 1;
  std::size_t maxTableRows = 0;   // This limits a buffer texture.
  std::size_t maxTableBytes = 0;  // This limits a storage buffer.

  int debugMessages = 0;
  int errors = 0;
  int errorsWhenPolled = 0;
  std::string lastError;

  int liveObjects = 0;
  int shadowMapBinds = 0;
};

// Makes a texture unit active that no program reads, for setting a texture up.
inline void useSpareUnit(const Context& context) {
  context.gl.ActiveTexture(GL_TEXTURE0 + kTableSlots + kSamplerNames.size());
}

inline void setEnabled(const GladGLContext& gl, GLenum capability, bool enabled) {
  (enabled ? gl.Enable : gl.Disable)(capability);
}

}  // namespace relief::render::gpu
