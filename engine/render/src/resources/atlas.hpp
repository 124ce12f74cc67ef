// Images, trimmed, classified and packed into equal pages. The atlas only grows, so a copy of it on the GPU
// is brought up to date by sending the pieces past the last one that it has.
#pragma once

#include <cstdint>
#include <memory>
#include <relief/core/assert.hpp>
#include <relief/core/pixels.hpp>
#include <relief/core/result.hpp>
#include <relief/render/sprite.hpp>
#include <span>
#include <vector>

namespace relief::render {

inline constexpr int kAtlasPageSide = 2048;
inline constexpr int kMaxAtlasPages = 256;  // the fewest array layers that OpenGL promises
inline constexpr int kAtlasGutter = 1;      // transparent texels round each piece
inline constexpr std::size_t kMaxAtlasPieces = std::size_t{1} << 20;

// An image is one piece, or several in a row if it is larger than a page. Its id is the first one's index.
struct AtlasPiece {
  glm::vec2 imageSize;    // of the whole image, untrimmed
  glm::vec2 origin;       // of this piece in the image
  glm::vec2 size;         // nothing if every texel is transparent
  std::uint32_t count;    // the image's pieces; 0 in all but the first
  bool hasSolid = false;  // fully opaque texels
  bool hasSoft = false;   // partly transparent texels
  bool mostlySoft = false;
  bool isStrip = false;  // it ends in a long opaque side, so it was cut from something wider
};

// What one pass draws of a piece. Its twin is Piece in shaders/atlas.glsl.
struct PieceRecord {
  std::uint32_t place;  // x: 12 bits, y: 12, page: 8
  // Width: 12 bits, height: 12. Then a bit each: trimmed at the left, top, right, bottom; has a normal map,
  // has an emissive map, is a strip.
  std::uint32_t size;
  std::uint32_t boundsLow, boundsHigh;   // of the pass's texels; x: 16 bits, y: 16
  std::array<std::uint32_t, 4> corners;  // of their hull; signed, likewise
};

struct AtlasTexels {
  Pixels pixels;            // with the gutter
  Pixels normal, emissive;  // likewise, or of no size
  glm::ivec2 position{0};
  int page = 0;
};

class Atlas {
 public:
  Atlas();
  ~Atlas();
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;

  [[nodiscard]] Result<ImageId> add(const Pixels& sheet, PixelRect part, ImageMaps maps);

  // The first piece of an image. Throws Misuse for an id that is not one.
  [[nodiscard]] const AtlasPiece& image(ImageId id) const {
    const auto index = static_cast<std::size_t>(id);
    expect(index < pieces_.size() && pieces_[index].count > 0, "UnknownImage",
           "the image is not of this scene");
    return pieces_[index];
  }

  [[nodiscard]] std::span<const AtlasPiece> pieces() const { return pieces_; }
  [[nodiscard]] std::span<const AtlasTexels> texels() const { return texels_; }
  // Two to a piece: the solid pass's, then the translucent pass's.
  [[nodiscard]] std::span<const PieceRecord> records() const { return records_; }
  [[nodiscard]] int pageCount() const { return static_cast<int>(pages_.size()); }
  // Maps lie where their images do, on pages of their own.
  [[nodiscard]] bool hasNormalMaps() const { return hasNormalMaps_; }
  [[nodiscard]] bool hasEmissiveMaps() const { return hasEmissiveMaps_; }

 private:
  struct Page;
  [[nodiscard]] bool addPiece(const Pixels& sheet, ImageMaps maps, PixelRect image, PixelRect piece);
  [[nodiscard]] bool place(AtlasTexels& texels);

  std::vector<std::unique_ptr<Page>> pages_;
  std::vector<AtlasPiece> pieces_;
  std::vector<AtlasTexels> texels_;
  std::vector<PieceRecord> records_;
  bool hasNormalMaps_ = false, hasEmissiveMaps_ = false;
};

}  // namespace relief::render
