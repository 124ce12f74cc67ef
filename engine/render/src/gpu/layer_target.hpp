// Draws into the layers of texture arrays.
#pragma once

#include "gpu/textures.hpp"

namespace relief::render::gpu {

// Rectangles count from the bottom left.
class LayerTarget {
 public:
  explicit LayerTarget(Context& context);

  // Draws go to `texels` of one layer of depth. What is past the depth range is held at its end, not cut.
  void beginDepth(const TextureArray& maps, int layer, PixelRect texels) const;
  // These two act on what was begun.
  void clearDepth() const;
  void copyDepth(const TextureArray& from, int layer, PixelRect texels) const;

  // Draws go to all the layers at once, one for each output of the shader.
  void beginColors(const TextureArray& layers) const;
  // Stretches the first layer of `from` over `texels` of a layer of `to`, or with no layer of a plain
  // texture. Its bytes stay as they are. With `flips` its last row comes first.
  void copyColors(const TextureArray& from, const Name& to, std::optional<int> layer, PixelRect texels,
                  bool flips) const;

 private:
  Name depth_, source_, colors_;
};

}  // namespace relief::render::gpu
