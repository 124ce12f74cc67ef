#include "assets/atlas.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <relief/core/assert.hpp>
#include <relief/render/tiles.hpp>

#include "assets/hull.hpp"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

namespace relief::render {
namespace {

constexpr int kPieceSide = kAtlasPageSide - (2 * kAtlasGutter);
static_assert(kPieceSide == kMaxTileImageSide, "a tile's image must be one piece");

struct TexelSet {
  std::vector<RowSpan> rows;
  std::size_t count = 0;
};

template <class Predicate>
TexelSet findTexels(const Pixels& sheet, PixelRect rect, Predicate wanted) {
  TexelSet set{std::vector<RowSpan>(rect.size.y)};
  for (int y = 0; y < rect.size.y; ++y) {
    RowSpan& row = set.rows[y];
    for (int x = 0; x < rect.size.x; ++x) {
      if (!wanted(sheet.at(rect.origin.x + x, rect.origin.y + y).a)) continue;
      if (row.end == 0) row.begin = x;
      row.end = x + 1;
      ++set.count;
    }
  }
  return set;
}

Pixels withGutter(const Pixels* sheet, PixelRect rect) {
  if (sheet == nullptr) return {};
  Pixels pixels(rect.size + 2 * kAtlasGutter);
  pixels.paste(*sheet, rect, glm::ivec2(kAtlasGutter));
  return pixels;
}

bool isStrip(const TexelSet& solid, glm::ivec2 size) {
  const auto left =
      std::ranges::count_if(solid.rows, [](RowSpan row) { return row.end > 0 && row.begin == 0; });
  const auto right = std::ranges::count(solid.rows, size.x, &RowSpan::end);
  return 2 * std::max(left, right) > size.y;
}

std::uint32_t pack(glm::ivec2 pair, unsigned bits) {
  const glm::uvec2 fields = glm::uvec2(pair) & ((1U << bits) - 1);
  return fields.x | (fields.y << bits);
}

PieceRecord recordOf(const AtlasTexels& texels, const AtlasPiece& piece, unsigned trimmedSides,
                     const Hull& hull) {
  const unsigned flags = (texels.normal.width() > 0 ? PieceRecord::kHasNormalMap : 0U) |
                         (texels.emissive.width() > 0 ? PieceRecord::kHasEmissiveMap : 0U) |
                         (piece.isStrip ? PieceRecord::kIsStrip : 0U);
  PieceRecord record{pack(texels.position + kAtlasGutter, 12) | (static_cast<unsigned>(texels.page) << 24U),
                     pack(piece.size, 12) | (trimmedSides << PieceRecord::kTrimmedShift) | flags,
                     pack(hull.bounds.origin, 16), pack(hull.bounds.origin + hull.bounds.size, 16)};
  std::ranges::transform(hull.corners, record.corners.begin(), [](glm::ivec2 c) { return pack(c, 16); });
  return record;
}

// Filtering fades into the gutter on a side that was trimmed, and holds the edge texel on one that was not.
unsigned trimmedSides(PixelRect whole, PixelRect kept) {
  const glm::ivec2 before = kept.origin - whole.origin;
  const glm::ivec2 after = whole.size - before - kept.size;
  return (before.x > 0 ? 1U : 0U) | (before.y > 0 ? 2U : 0U) | (after.x > 0 ? 4U : 0U) |
         (after.y > 0 ? 8U : 0U);
}

}  // namespace

struct Atlas::Page {
  stbrp_context packer{};
  std::array<stbrp_node, kAtlasPageSide> nodes{};
};

Atlas::Atlas() {
  // Several texels wide, so that the hull's margin stays a small part of a sprite that stretches it.
  const Pixels white({16, 16}, kWhite);
  static_cast<void>(add(white, {{0, 0}, white.size()}, {}));
}

Atlas::~Atlas() = default;

Result<ImageId> Atlas::add(const Pixels& sheet, PixelRect part, ImageMaps maps) {
  for (const Pixels* map : {maps.normal, maps.emissive})
    expect(map == nullptr || map->size() == sheet.size(), "MapOfOtherSize",
           "a map has the size of its sheet");
  expect(sheet.contains(part) && part.size.x > 0 && part.size.y > 0, "RectOutsidePicture",
         "an image must have a size and lie inside its sheet");
  const std::size_t first = pieces_.size();
  for (int y = 0; y < part.size.y; y += kPieceSide) {
    for (int x = 0; x < part.size.x; x += kPieceSide) {
      const glm::ivec2 corner(x, y);
      if (!addPiece(sheet, maps, part, {part.origin + corner, glm::min(part.size - corner, kPieceSide)})) {
        return fail(ErrorCode::Unsupported,
                    "the atlas is full: a scene holds 256 pages of 2048x2048 texels "
                    "and 1,048,576 images");
      }
    }
  }
  pieces_[first].count = static_cast<std::uint32_t>(pieces_.size() - first);
  return static_cast<ImageId>(first);
}

bool Atlas::addPiece(const Pixels& sheet, ImageMaps maps, PixelRect image, PixelRect piece) {
  if (pieces_.size() >= kMaxAtlasPieces) return false;
  PixelRect kept = fitHull(findTexels(sheet, piece, [](int alpha) { return alpha > 0; }).rows).bounds;
  kept.origin += piece.origin;
  AtlasTexels texels;
  if (kept.size.x > 0) {
    texels = {withGutter(&sheet, kept), withGutter(maps.normal, kept), withGutter(maps.emissive, kept)};
    if (!place(texels)) return false;
    hasNormalMaps_ = hasNormalMaps_ || maps.normal != nullptr;
    hasEmissiveMaps_ = hasEmissiveMaps_ || maps.emissive != nullptr;
  }
  const TexelSet solid = findTexels(sheet, kept, [](int alpha) { return alpha == 255; });
  const TexelSet soft = findTexels(sheet, kept, [](int alpha) { return alpha > 0 && alpha < 255; });
  pieces_.push_back({.imageSize = image.size,
                     .origin = kept.origin - image.origin,
                     .size = kept.size,
                     .count = 0,
                     .hasOpaque = solid.count > 0,
                     .hasTranslucent = soft.count > 0,
                     .mostlyTranslucent = soft.count > solid.count,
                     .isStrip = isStrip(solid, kept.size)});
  for (const TexelSet* set : {&solid, &soft}) {
    records_.push_back(recordOf(texels, pieces_.back(), trimmedSides(piece, kept), fitHull(set->rows)));
  }
  texels_.push_back(std::move(texels));
  return true;
}

bool Atlas::place(AtlasTexels& texels) {
  for (int page = 0; page < kMaxAtlasPages; ++page) {
    if (page == pageCount()) {
      Page& added = *pages_.emplace_back(std::make_unique<Page>());
      stbrp_init_target(&added.packer, kAtlasPageSide, kAtlasPageSide, added.nodes.data(), kAtlasPageSide);
    }
    stbrp_rect rect{.w = texels.pixels.width(), .h = texels.pixels.height()};
    if (stbrp_pack_rects(&pages_[page]->packer, &rect, 1) != 0) {
      texels.position = {rect.x, rect.y};
      texels.page = page;
      return true;
    }
  }
  return false;
}

}  // namespace relief::render
