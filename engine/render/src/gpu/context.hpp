// The OpenGL functions and limits of one context. Only the files of this folder include it.
#pragma once

#include <glad/gl.h>

#include <map>
#include <relief/render/gpu/device.hpp>
#include <string>

#include "gpu/caps.hpp"
#include "gpu/name.hpp"
#include "gpu/settings.hpp"
#include "gpu/sharing.hpp"

namespace relief::render::gpu {

struct Context {
  GladGLContext gl{};
  Caps caps;
  mutable KnownSettings known;
  std::string renderer, version;
  int maxTargetSide = 0, maxSamples = 1;
  int maxTextureSide = 0, maxLayers = 0;
  std::size_t maxTableRows = 0;   // This limits a table that is a texture.
  std::size_t maxTableBytes = 0;  // This limits a storage buffer.

  int debugMessages = 0;
  int errors = 0;
  int errorsWhenPolled = 0;
  std::string lastError;
  bool hasAllocated = false;  // Memory was asked for since errors were last polled.

  // A browser can take a context away and give it back empty. Objects of an earlier generation are gone.
  bool isLost = false;
  int generation = 0;

  std::map<SharingKey, std::weak_ptr<void>> shared;  // See sharedOn().

  int liveObjects = 0;
  int shadowMapBinds = 0;
};

}  // namespace relief::render::gpu
