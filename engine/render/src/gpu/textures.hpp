// Pictures on the GPU that shaders read.
#pragma once

#include <relief/render/mesh.hpp>
#include <utility>
#include <vector>

#include "gpu/bindings.hpp"
#include "gpu/name.hpp"

namespace relief::render::gpu {

enum class TexelFormat : std::uint8_t {
  Bytes,   // RGBA
  Srgb,    // These are bytes too, and reads turn them into linear light.
  Depth,   // A texel is one float.
  Halves,  // RGBA
  Floats,
};

// OpenGL's name for it.
[[nodiscard]] int storageOf(TexelFormat format);

struct LayersFormat {
  glm::ivec2 size{0};
  int layers = 0;
  TexelFormat texels = TexelFormat::Bytes;
  bool smooth = false;    // Reads are filtered and stop at the edge; otherwise they take one texel, and wrap.
  int levels = 1;         // Those past the first are mipmaps, which can only be copied from.
  bool compares = false;  // Its depths are read by a shadow sampler.
  friend bool operator==(const LayersFormat&, const LayersFormat&) = default;
};

// Whether the driver says that it can make such an array.
[[nodiscard]] bool canHold(const Context& context, const LayersFormat& format);

// Layers of one size.
class TextureArray {
 public:
  TextureArray() = default;
  TextureArray(Context& context, const LayersFormat& format);

  [[nodiscard]] const LayersFormat& format() const { return format_; }
  [[nodiscard]] const Name& name() const { return texture_; }

  // Writes that part of the pixels, with its top left corner at `position`.
  void write(int layer, glm::ivec2 position, const Pixels& pixels, PixelRect part);
  // Copies on the GPU the layers that both have. They must be alike in all but their number.
  void copyLayers(const TextureArray& from);
  void makeMipmaps() const;
  // Returns a framebuffer that has only this layer of a depth array attached. It binds nothing.
  [[nodiscard]] const Name& depthFramebuffer(int layer);
  // Does nothing if it has no layers.
  void bind(Unit unit) const;

 private:
  LayersFormat format_;
  Name texture_;
  std::vector<Name> framebuffers_;
};

// One picture, with its mipmaps.
class Texture {
 public:
  Texture() = default;
  Texture(Context& context, const Pixels& pixels, TexelFormat format);

  [[nodiscard]] bool exists() const { return texture_.id() != 0; }
  [[nodiscard]] const Name& name() const { return texture_; }
  // Writes that part of the pixels to the same part of its largest level.
  void write(const Pixels& pixels, PixelRect part);
  // Call this after its largest level has changed.
  void makeMipmaps() const;
  // `smooth` filters it when it is magnified too.
  void bind(Unit unit, bool smooth, Wrap across, Wrap down);

 private:
  Name texture_;
  bool smooth_ = true;
  std::pair<Wrap, Wrap> wraps_;
};

}  // namespace relief::render::gpu
