// Pictures on the GPU that shaders read.
#pragma once

#include <relief/render/mesh.hpp>

#include "gpu/bindings.hpp"
#include "gpu/name.hpp"

namespace relief::render::gpu {

enum class TexelFormat : std::uint8_t {
  Bytes,   // RGBA
  Srgb,    // the same, with reads turned into linear light
  Depth,   // one float
  Halves,  // RGBA
  Floats,
};

// OpenGL's name for it.
[[nodiscard]] int storageOf(TexelFormat format);

struct LayersFormat {
  glm::ivec2 size{0};
  int layers = 0;
  TexelFormat texels = TexelFormat::Bytes;
  bool smooth = false;  // reads are filtered and stop at the edge; otherwise they take one texel, and wrap
  friend bool operator==(const LayersFormat&, const LayersFormat&) = default;
};

// Whether the driver says that it can make such an array.
[[nodiscard]] bool canHold(const Context& context, const LayersFormat& format);

// Layers of one size, with no smaller levels.
class TextureArray {
 public:
  TextureArray() = default;
  TextureArray(Context& context, const LayersFormat& format);

  [[nodiscard]] const LayersFormat& format() const { return format_; }
  [[nodiscard]] const Name& name() const { return texture_; }

  void write(int layer, glm::ivec2 position, const Pixels& pixels);
  // Does nothing if it has no layers.
  void bind(Unit unit) const;

 private:
  LayersFormat format_;
  Name texture_;
};

// One picture, with its smaller levels.
class Texture {
 public:
  Texture() = default;
  Texture(Context& context, const Pixels& pixels, TexelFormat format);

  [[nodiscard]] bool exists() const { return texture_.id() != 0; }
  [[nodiscard]] const Name& name() const { return texture_; }
  // After its largest level has been drawn to.
  void makeSmallerLevels() const;
  // `smooth` filters it when it is magnified too.
  void bind(Unit unit, bool smooth, Wrap across, Wrap down);

 private:
  Name texture_;
  bool smooth_ = true;
  std::pair<Wrap, Wrap> wraps_;
};

}  // namespace relief::render::gpu
