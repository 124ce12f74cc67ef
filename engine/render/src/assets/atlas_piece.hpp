// An image as the atlas has it: cut into pieces that fit a page, each trimmed and classified.
#pragma once

#include <array>
#include <cstdint>
#include <relief/core/pixels.hpp>
#include <relief/render/sprite.hpp>
#include <vector>

#include "assets/depth_texels.hpp"
#include "assets/shelf_packer.hpp"

namespace relief::render {

// A page is a little over 2048 texels wide, so that images whose sides are powers of two fill it with their
// gutters.
inline constexpr int kAtlasPageSide = 2112;
inline constexpr int kMaxAtlasPages = 256;  // OpenGL promises no more array layers.
inline constexpr int kAtlasGutter = 1;      // So many transparent texels lie round each piece.

// An image is one piece, or several if it is larger than a page or has art for several yaws. Its id has the
// first one's index.
struct AtlasPiece {
  glm::vec2 imageSize;          // This is the size of the whole image, untrimmed.
  glm::vec2 origin;             // This piece lies here in the image.
  glm::vec2 size;               // It is zero if every texel is transparent.
  std::uint32_t count;          // An image's first piece counts them all, and the rest have 0.
  std::uint32_t first, next;    // These are the indices of its image's first piece, and of the next one.
  bool hasOpaque = false;       // It has fully opaque texels.
  bool hasTranslucent = false;  // It has partly transparent texels.
  bool mostlyTranslucent = false;
  bool isEditable = false;         // It is not trimmed, and its texels may change.
  bool isStrip = false;            // It ends in a long opaque side, so it was cut from something wider.
  bool hasDepth = false;           // Its image has a depth map.
  std::uint8_t yaw = 0, yaws = 1;  // It belongs to this one of the image's pictures.
  float pixelsPerUnit = 0;         // This is 0 unless the image has a size of its own.
  std::uint32_t pbr = 0;           // See packedPbr().
};

// What one pass draws of a piece.
struct PieceRecord {
  // The fields of `size`. Four bits from kTrimmedShift on say whether the piece was trimmed at the left, top,
  // right and bottom.
  static constexpr std::uint32_t kTrimmedShift = 24;
  static constexpr std::uint32_t kHasNormalMap = 1U << 28U, kHasEmissiveMap = 1U << 29U, kIsStrip = 1U << 30U;
  static constexpr std::uint32_t kNoMipmaps = ~0U;

  std::uint32_t place;                   // It has 12 bits of x, 12 of y and 8 of the page.
  std::uint32_t size;                    // It has 12 bits of width and 12 of height, under the fields above.
  std::uint32_t boundsLow, boundsHigh;   // These bound the pass's texels, with 16 bits each of x and y.
  std::array<std::uint32_t, 4> corners;  // These are the corners of their hull, packed alike but signed.
  std::uint32_t mipPlace = kNoMipmaps;   // It is packed as `place` is.
  std::uint32_t pbr = 0;
  std::array<std::uint32_t, 2> unused{};
};

struct AtlasTexels : PagePlace {
  Pixels pixels;            // These include the gutter.
  Pixels normal, emissive;  // These do too, or have no size.
  std::optional<PagePlace> mipmaps;
  DepthTexels depth, backDepth;  // The second stays in main memory.
  Pixels pbr;
};

struct StoredPiece {
  // Returns the part of `texels.pixels` that a filter may read, which is level 0 of the mipmaps.
  [[nodiscard]] PixelRect filteredRect() const;
  // Writes the places of `texels`, and the piece's PBR, into the records.
  void recordPlaces();

  AtlasPiece piece{};
  AtlasTexels texels;
  std::array<PieceRecord, 2> records{};  // The first is the opaque pass's, and the second the translucent's.
  // These rise when all of its texels change, when some do, and when its outline or its passes do.
  std::uint64_t revision = 0, patchRevision = 0, shapeRevision = 0;
  std::ptrdiff_t softLead = 0;  // It has so many more translucent texels than opaque ones.
};

// The pieces are not placed or linked yet. An editable image is not trimmed, and is drawn as whole
// rectangles.
[[nodiscard]] std::vector<StoredPiece> cutIntoPieces(const Pixels& sheet, PixelRect part, ImageMaps maps,
                                                     bool isEditable = false);

}  // namespace relief::render
