// The settings of a context that draws change most often. Within a frame, a call that would change nothing is
// left out, since a browser checks each one and sends it to another process. Between frames a host may set
// anything, so all is forgotten there, unless the platform can tell that no one has.
#pragma once

#include <glad/gl.h>

#include <array>
#include <cstdint>
#include <relief/core/pixels.hpp>

#include "gpu/bindings.hpp"

namespace relief::render::gpu {

struct Context;

// A platform that sees every call on the context, whoever makes it, keeps these two words.
struct StateWatch {
  // It rises with each call that sets or reads what KnownSettings remembers.
  const volatile std::uint32_t* changes = nullptr;
  // While it is 1, the next such call first clears it and puts back the defaults that FrameState has left.
  volatile std::uint32_t* owesDefaults = nullptr;
};

class KnownSettings {
 public:
  static constexpr int kMostSwitches = 32, kUnits = 32;
  // The last three have one for each switch or texture unit.
  enum Index : std::uint8_t {  // NOLINT(readability-enum-initial-value)
    DepthMask,
    DepthFunction,
    FrontFace,
    Blending,
    Program,
    VertexArray,
    Unpacking,
    Basics,  // These are the settings that FrameState makes, and that no pass leaves changed.
    ActiveUnit,
    ViewportOrigin,
    ViewportSize,
    FrameBlock,
    LightBlock,
    FirstSwitch,
    FirstTexture = FirstSwitch + kMostSwitches,
    FirstSampler = FirstTexture + kUnits,
  };

  // Notes the value, and returns whether OpenGL must be told of it.
  [[nodiscard]] bool changes(int index, GLuint value);
  void forget() { values_ = {}; }
  // From now on it takes the settings as unchanged while the watch says so.
  void watch(StateWatch watch) { watch_ = watch; }
  // Returns whether there is a watch, which is then to put back the defaults if anyone else needs them.
  [[nodiscard]] bool leaveDefaultsToWatch();

  // Between these two, only the engine calls OpenGL. Outside them every call is made.
  void enter();
  void leave();

 private:
  std::array<GLuint, FirstSampler + kUnits> values_{};  // Each is one more than the value, or 0 if unknown.
  bool isEntered_ = false;
  StateWatch watch_;
  std::uint32_t seenChanges_ = 0, owesDefaults_ = 0;
};

// Switches one of OpenGL's capabilities, unless the profile lacks it.
void setEnabled(const Context& context, GLenum capability, bool enabled);
void setDepthMask(const Context& context, bool writes);
void setFrontFace(const Context& context, GLenum winding);
void setViewport(const Context& context, PixelRect rect);
void activate(const Context& context, int unit);
void useProgram(const Context& context, GLuint program);
void bindVertexArray(const Context& context, GLuint array);

// `binding` is kFrameBlock or kLightBlock.
void bindUniformBlock(const Context& context, GLuint binding, GLuint buffer);
// Binds the texture for programs to read by its own parameters.
void bindTexture(const Context& context, Unit unit, GLenum target, GLuint texture);
// Binds the texture for the calls that set it up or write to it.
void editTexture(const Context& context, GLenum target, GLuint texture);

// Undoes what a host may have set for reading pixels from memory.
void resetUnpacking(const Context& context);

}  // namespace relief::render::gpu
