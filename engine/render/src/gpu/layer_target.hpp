// Draws into the layers of texture arrays.
#pragma once

#include "gpu/textures.hpp"

namespace relief::render::gpu {

// Rectangles count from the bottom left.
class LayerTarget {
 public:
  explicit LayerTarget(Context& context);

  // Draws go to one layer of depth. What is past the depth range is clamped to it, not clipped.
  void beginDepth(TextureArray& maps, int layer) const;
  // These act on the layer that was begun, which has that size. The first makes clip space cover `texels`.
  void setViewport(PixelRect texels) const;
  void limitTo(PixelRect texels, glm::ivec2 size) const;
  void clearDepth() const;
  void copyDepth(TextureArray& from, int layer, PixelRect texels) const;

  // Draws go to `count` layers at once, one for each output of the shader. An sRGB layer encodes them.
  void beginColors(const TextureArray& layers, int first = 0, int count = 1) const;
  // Stretches the first layer of `from` over `texels` of a layer of `to`, or with no layer of a plain
  // texture. Its bytes stay as they are, given Caps::srgbSwitch or two textures of one format. With `flips`
  // its last row comes first. `level` is the mipmap that is read.
  void copyColors(const TextureArray& from, const Name& to, std::optional<int> layer, PixelRect texels,
                  bool flips, int level = 0) const;
  // Gives an alpha of 1 to all of what the last call copied into.
  void makeCopyOpaque() const;

 private:
  Name source_, colors_;
};

}  // namespace relief::render::gpu
