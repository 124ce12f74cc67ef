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
inline constexpr int kMaxAtlasPages = 256;  // OpenGL promises no more array layers.
inline constexpr int kAtlasGutter = 1;      // So many transparent texels lie round each piece.
inline constexpr std::size_t kMaxAtlasPieces = std::size_t{1} << 20;

// An image is one piece, or several in a row if it is larger than a page. Its id is the first one's index.
struct AtlasPiece {
  glm::vec2 imageSize;          // This is the size of the whole image, untrimmed.
  glm::vec2 origin;             // This piece lies here in the image.
  glm::vec2 size;               // It is zero if every texel is transparent.
  std::uint32_t count;          // An image's first piece counts them all, and the rest have 0.
  bool hasOpaque = false;       // It has fully opaque texels.
  bool hasTranslucent = false;  // It has partly transparent texels.
  bool mostlyTranslucent = false;
  bool isStrip = false;  // It ends in a long opaque side, so it was cut from something wider.
};

// What one pass draws of a piece.
struct PieceRecord {
  // The fields of `size`. Four bits from kTrimmedShift on say whether the piece was trimmed at the left, top,
  // right and bottom.
  static constexpr std::uint32_t kTrimmedShift = 24;
  static constexpr std::uint32_t kHasNormalMap = 1U << 28U, kHasEmissiveMap = 1U << 29U, kIsStrip = 1U << 30U;

  std::uint32_t place;                   // It has 12 bits of x, 12 of y and 8 of the page.
  std::uint32_t size;                    // It has 12 bits of width and 12 of height, under the fields above.
  std::uint32_t boundsLow, boundsHigh;   // These bound the pass's texels, with 16 bits each of x and y.
  std::array<std::uint32_t, 4> corners;  // These are the corners of their hull, packed alike but signed.
};

struct AtlasTexels {
  Pixels pixels;            // These include the gutter.
  Pixels normal, emissive;  // These do too, or have no size.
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
  // Two to a piece: the opaque pass's, then the translucent pass's.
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
