// The GPU's copy of an asset store's atlas. What the scene in hand uses is sent at once. Other images wait,
// and a few megabytes of them go with each frame.
#pragma once

#include <map>

#include "assets/atlas.hpp"
#include "gpu/textures.hpp"

namespace relief::render {

class GpuAtlas {
 public:
  // With `isLinear`, reads of its colours give linear light.
  GpuAtlas(gpu::Context& context, const ImageStore& images, bool isLinear)
      : context_(context), images_(images), isLinear_(isLinear) {}

  // It needs the store's lock, and leaves the pages bound. It returns the bytes that it sent.
  [[nodiscard]] Result<std::size_t> update(const Atlas& scene, bool sendsAll);
  // Has the next update send the piece again.
  void resend(std::uint32_t piece);

  [[nodiscard]] const gpu::TextureArray& colors() const { return colors_; }
  [[nodiscard]] bool hasNormalMaps() const { return normals_.format().layers > 0; }
  [[nodiscard]] bool hasEmissiveMaps() const { return emissions_.format().layers > 0; }
  [[nodiscard]] bool hasPbr() const { return hasPbr_; }
  [[nodiscard]] bool hasPbrMaps() const { return pbrs_.format().layers > 0; }
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::size_t waiting() const { return waiting_.size(); }

 private:
  struct SentPiece {
    std::uint64_t revision = 0, patchRevision = 0;
    bool isWaiting = false;
  };

  [[nodiscard]] Result<void> fit(gpu::TextureArray& pages, int count, bool isSrgb);
  void followChanges();
  void send(std::uint32_t piece);
  void sendPatch(std::uint32_t piece, PixelRect patch);
  void write(gpu::TextureArray& pages, PagePlace place, const Pixels& pixels, PixelRect part);

  gpu::Context& context_;
  const ImageStore& images_;
  bool isLinear_;
  gpu::TextureArray colors_, normals_, emissions_, depths_, pbrs_;
  bool hasPbr_ = false;
  std::uint64_t seenChanges_ = 0;
  std::vector<SentPiece> sent_;
  std::vector<std::uint32_t> waiting_;
  // The mipmaps of editable pieces are kept, so that a patch need not make them all again.
  std::map<std::uint32_t, Pixels> mipmaps_;
  std::size_t sentBytes_ = 0;
};

}  // namespace relief::render
