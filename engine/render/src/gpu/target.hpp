// The colour and depth that a frame is drawn into.
#pragma once

#include <optional>
#include <relief/core/pixels.hpp>
#include <span>
#include <vector>

#include "gpu/textures.hpp"

namespace relief::render::gpu {

struct TargetFormat {
  glm::ivec2 size{0};
  bool linear = false;   // Shaders write linear light.
  bool precise = false;  // It holds floats, because 8-bit premultiplied colour loses what is faint.
  int samples = 1;       // So many MSAA samples are asked for.
  bool hdr = false;      // It holds what is brighter than white.
  bool hasDepth = true;
  bool holdsIds = false;  // It is precise and nothing blends into it, so every driver gives it whole floats.
  // Floats stand in for its sRGB bytes. They do not stop at white, so nothing may blend into it.
  bool isWide = false;

  [[nodiscard]] bool isSrgb() const { return linear && !precise && !hdr; }
  friend bool operator==(const TargetFormat&, const TargetFormat&) = default;
};

// Paints a rectangle of any framebuffer, from its bottom left, with no shader. It leaves that bound.
void fill(const Context& context, unsigned framebuffer, PixelRect part, Color color);

// Binds any framebuffer of that size, to be drawn over.
void drawOver(const Context& context, unsigned framebuffer, glm::ivec2 size);

class Target {
 public:
  Target() = default;
  Target(Context& context, const TargetFormat& format);

  [[nodiscard]] const TargetFormat& format() const { return format_; }

  // Where a pixel's samples are, from 0 to 1. None if it has just the one.
  [[nodiscard]] std::span<const glm::vec2> samplePlaces() const { return samplePlaces_; }

  [[nodiscard]] const TextureArray& color() const { return color_; }
  [[nodiscard]] unsigned framebuffer() const { return framebuffer_.id(); }

  // Binds and clears it; or just `part`, from the bottom left, and then nothing is drawn outside that.
  void begin(Color background, std::optional<PixelRect> part = {});
  // Does the same for a smaller picture, in its bottom left corner.
  void beginSmaller(Color background, glm::ivec2 size);
  // Begins with the picture of a target like itself, moved by `shift`. Only the `fresh` rectangles are
  // cleared, and elsewhere every depth test fails. Both have one sample to a pixel.
  void beginOver(const Target& kept, glm::ivec2 shift, std::span<const PixelRect> fresh, Color background);
  // These copy the bytes of a target with the same kind of colour, and leave this one bound. The second
  // stretches them smoothly to its size.
  void take(const Target& source, int zoom = 1) const;
  void takeStretched(const Target& source) const;
  // Copies the part that was begun into a layer of an array like color(), with its bottom left at
  // `corner`. Only a target with one sample can be copied to another corner than its own.
  void copyInto(const TextureArray& layers, int layer, glm::ivec2 corner);
  // Nothing more is drawn or copied outside this either, until a call with none.
  void limitTo(std::optional<PixelRect> part);
  // Binds its pixels to be drawn over. Bytes then blend as they are stored.
  void resume() const;
  // Copies the depth drawn so far, one sample to a pixel, and binds the copy for shaders to read.
  void showDepth();
  // Gives that copy at least so many layers, and binds it. Call this before showDepth().
  void prepareDepthSearch(int layers);
  // Between these two, draws go to a depth buffer of their own, which starts at 0. It is then copied to that
  // layer.
  void beginDepthSearch();
  void endDepthSearch(int layer);
  // Averages the MSAA samples into pixels with a blit.
  void resolve() const;
  // Before OpenGL 4.4 a blit may average sRGB samples as they are stored, so a shader does it instead.
  [[nodiscard]] bool resolvesInShader() const { return resolvesInShader_; }
  // Binds the pixels as the target, and the samples as Unit::Source.
  void beginShaderResolve() const;

  // With its top left at `corner` of a framebuffer of this size, the rest of which is made black.
  void copyTo(unsigned framebuffer, glm::ivec2 size, glm::ivec2 corner, int zoom) const;
  // Row by row from the bottom left.
  [[nodiscard]] std::vector<glm::vec4> readFloats(PixelRect part) const;
  // Copies it into `pixels` at `position`; or just `part`, which counts from the top left.
  void read(Pixels& pixels, glm::ivec2 position, std::optional<PixelRect> part = {}) const;

 private:
  [[nodiscard]] bool isMultisampled() const { return sampledFramebuffer_.id() != 0; }
  [[nodiscard]] const Name& drawnInto() const {
    return isMultisampled() ? sampledFramebuffer_ : framebuffer_;
  }
  void copyDepth(const Name& from, int layer);
  void copyColors(const Target& source, PixelRect from, PixelRect to, bool isSmooth) const;

  TargetFormat format_;
  Name framebuffer_, depth_, copies_;
  TextureArray color_;
  Name sampledFramebuffer_, sampledColor_;  // With several samples, drawing goes here, and so does `depth_`.
  std::vector<glm::vec2> samplePlaces_;
  std::optional<PixelRect> part_;
  bool resolvesInShader_ = false, isLimited_ = false;
  TextureArray depthCopy_, depthSearch_;  // Each is made when it is first needed.
};

}  // namespace relief::render::gpu
