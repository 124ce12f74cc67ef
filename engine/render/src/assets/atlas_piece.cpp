#include "assets/atlas_piece.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <relief/core/assert.hpp>
#include <relief/render/tiles.hpp>

#include "assets/hull.hpp"
#include "scene/light_flags.hpp"
#include "scene/repairs.hpp"

namespace relief::render {
namespace {

constexpr int kPieceSide = kMaxTileImageSide;  // A tile's image must be one piece.
static_assert(kPieceSide + (2 * kAtlasGutter) <= kAtlasPageSide);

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
  PieceRecord record{0, pack(piece.size, 12) | (trimmedSides << PieceRecord::kTrimmedShift) | flags,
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

StoredPiece cutPiece(const Pixels& sheet, ImageMaps maps, PixelRect image, PixelRect rect, bool isEditable) {
  PixelRect kept = rect;
  if (!isEditable) {
    kept = fitHull(findTexels(sheet, rect, [](int alpha) { return alpha > 0; }).rows).bounds;
    kept.origin += rect.origin;
  }
  const TexelSet solid = findTexels(sheet, kept, [](int alpha) { return alpha == 255; });
  const TexelSet soft = findTexels(sheet, kept, [](int alpha) { return alpha > 0 && alpha < 255; });
  StoredPiece stored{{.imageSize = image.size,
                      .origin = kept.origin - image.origin,
                      .size = kept.size,
                      .hasOpaque = solid.count > 0,
                      .hasTranslucent = soft.count > 0,
                      .mostlyTranslucent = soft.count > solid.count,
                      .isEditable = isEditable,
                      .isStrip = isStrip(solid, kept.size),
                      .hasDepth = maps.depth != nullptr,
                      .yaws = static_cast<std::uint8_t>(maps.yaws),
                      .pixelsPerUnit = maps.pixelsPerUnit.value_or(0),
                      .pbr = packedPbr(maps.pbr) | (maps.pbr && maps.pbrMap != nullptr ? kHasPbrMap : 0)}};
  stored.softLead = static_cast<std::ptrdiff_t>(soft.count) - static_cast<std::ptrdiff_t>(solid.count);
  if (kept.size.x > 0) {
    stored.texels = {
        {}, withGutter(&sheet, kept), withGutter(maps.normal, kept), withGutter(maps.emissive, kept)};
    if (maps.pbr) stored.texels.pbr = withGutter(maps.pbrMap, kept);
    if (maps.depth != nullptr) stored.texels.depth = {*maps.depth, maps.depthRange, sheet, image, kept};
    if (maps.depth != nullptr && maps.backDepth != nullptr)
      stored.texels.backDepth = {*maps.backDepth, maps.depthRange, sheet, image, kept};
  }
  const std::vector<RowSpan> whole(isEditable ? kept.size.y : 0, {0, kept.size.x});
  for (std::size_t pass = 0; const TexelSet* set : {&solid, &soft}) {
    stored.records.at(pass++) = recordOf(stored.texels, stored.piece, trimmedSides(rect, kept),
                                         fitHull(isEditable ? whole : set->rows));
  }
  return stored;
}

}  // namespace

PixelRect StoredPiece::filteredRect() const {
  const glm::uvec4 trimmed =
      (glm::uvec4(records[0].size >> PieceRecord::kTrimmedShift) >> glm::uvec4(0, 1, 2, 3)) & 1U;
  const glm::ivec2 before(trimmed.x, trimmed.y);
  return {kAtlasGutter - before, glm::ivec2(piece.size) + before + glm::ivec2(trimmed.z, trimmed.w)};
}

void StoredPiece::recordPlaces() {
  const auto packPlace = [](const PagePlace& place, int inset) {
    return pack(place.position + inset, 12) | (static_cast<unsigned>(place.page) << 24U);
  };
  for (PieceRecord& record : records) {
    record.pbr = piece.pbr;
    record.place = packPlace(texels, kAtlasGutter);
    record.mipPlace = texels.mipmaps ? packPlace(*texels.mipmaps, 0) : PieceRecord::kNoMipmaps;
  }
}

std::vector<StoredPiece> cutIntoPieces(const Pixels& sheet, PixelRect part, ImageMaps maps, bool isEditable) {
  for (const Pixels* map : {maps.normal, maps.emissive, maps.depth, maps.backDepth, maps.pbrMap})
    expect(map == nullptr || map->size() == sheet.size(), "MapOfOtherSize",
           "a map has the size of its sheet");
  expect(sheet.contains(part) && part.size.x > 0 && part.size.y > 0, "RectOutsidePicture",
         "an image must have a size and lie inside its sheet");
  expect((maps.yaws == 1 || maps.yaws == 4 || maps.yaws == 8) && part.size.x % maps.yaws == 0, "InvalidYaws",
         "an image has 1, 4 or 8 pictures of one width");
  expect(std::isfinite(maps.depthRange.y - maps.depthRange.x) && maps.pixelsPerUnit.value_or(1) > 0 &&
             std::isfinite(maps.pixelsPerUnit.value_or(1)),
         "InvalidImageMaps", "a depth range is finite, and pixelsPerUnit is above 0");
  detail::Repair repair(detail::warnedOnThisThread(), "an image");
  repairPbr(maps.pbr, repair);
  std::vector<StoredPiece> pieces;
  part.size.x /= maps.yaws;
  for (int yaw = 0; yaw < maps.yaws; ++yaw, part.origin.x += part.size.x) {
    for (int y = 0; y < part.size.y; y += kPieceSide) {
      for (int x = 0; x < part.size.x; x += kPieceSide) {
        const glm::ivec2 corner(x, y);
        pieces.push_back(cutPiece(
            sheet, maps, part, {part.origin + corner, glm::min(part.size - corner, kPieceSide)}, isEditable));
        pieces.back().piece.yaw = static_cast<std::uint8_t>(yaw);
      }
    }
  }
  return pieces;
}

}  // namespace relief::render
