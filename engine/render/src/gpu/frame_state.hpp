// OpenGL's state at the two ends of a frame, which a game's own drawing shares.
#pragma once

#include "gpu/name.hpp"

namespace relief::render::gpu {

// While it lasts only the engine calls OpenGL, so the next frame can still trust what it knows of the state.
class OwnCalls {
 public:
  explicit OwnCalls(const Context& context);
  ~OwnCalls();
  OwnCalls(const OwnCalls&) = delete;
  OwnCalls& operator=(const OwnCalls&) = delete;

  [[nodiscard]] const Context& context() const { return context_; }

 private:
  const Context& context_;
};

class FrameState {
 public:
  // Resets what a game may have left, and sets what no pass changes.
  explicit FrameState(const Context& context);
  // Puts back OpenGL's defaults for what drawing changed.
  ~FrameState();
  FrameState(const FrameState&) = delete;
  FrameState& operator=(const FrameState&) = delete;

 private:
  OwnCalls calls_;
};

}  // namespace relief::render::gpu
