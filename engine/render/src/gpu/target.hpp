// The colour and depth that a frame is drawn into.
#pragma once

#include <relief/core/pixels.hpp>

#include "gpu/name.hpp"

namespace relief::render::gpu {

struct TargetFormat {
  glm::ivec2 size{0};
  bool linear = false;   // shaders write linear light
  bool precise = false;  // floats, because 8-bit premultiplied colour loses what is nearly transparent
  friend bool operator==(const TargetFormat&, const TargetFormat&) = default;
};

class Target {
 public:
  Target() = default;
  Target(Context& context, const TargetFormat& format);

  [[nodiscard]] const TargetFormat& format() const { return format_; }

  // Binds and clears it, and resets the state that a game's own drawing may have left.
  void begin(Color background) const;
  // Puts back OpenGL's defaults for the state that drawing changed.
  void end() const;

  void copyTo(unsigned framebuffer) const;
  // Into `pixels`, with the top left corner at `position`.
  void read(Pixels& pixels, glm::ivec2 position) const;

 private:
  TargetFormat format_;
  Name framebuffer_, color_, depth_;
};

}  // namespace relief::render::gpu
