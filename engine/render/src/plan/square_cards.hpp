// Gathers cards that are seen square on, which most sprites of most games are. It gives what Gathered::add
// gives, in half the instructions: what a frame's cards share is worked out once, and the four sides of
// a rectangle at a time.
#pragma once

#include <bit>

#include "plan/gather.hpp"

namespace relief::render {

class SquareCards {
 public:
  // Of use only if the view's own surface is `squareOn`.
  explicit SquareCards(Gathered& gathered)
      : gathered_(gathered),
        lens_(gathered.lens),
        surface_(gathered.artViews.front()),
        originHigh_(lens_.origin),
        originLow_(lens_.origin - glm::dvec3(originHigh_)),
        columns_{twice({lens_.rowX.x, lens_.rowY.x}), twice({lens_.rowX.y, lens_.rowY.y}),
                 twice({lens_.rowX.z, lens_.rowY.z}), twice({lens_.rowX.w, lens_.rowY.w})},
        pixelsPerArt_(twice({surface_.pixelFromArt[0].x, surface_.pixelFromArt[1].y})),
        picture_(twice(lens_.size)),
        cellsPerPixel_(gathered.grid.cellsPerPixel()),
        normal_(surface_.cardNormal),
        across_(acrossKey(surface_.cardNormal)),
        normalAlongAxis_(glm::dot(surface_.cardNormal, lens_.frame.axis)),
        upwards_(lens_.frame.axis.z > 0 ? -1 : 1),
        level_(surface_.hasLevelCards()),
        creases_(!level_ && surface_.hasGround()),
        orderFlag_(!level_ && gathered.cardsAreAlone ? Item::kRankInOrder : 0) {}

  // For a card with nearest sampling.
  [[gnu::always_inline]] void add(const SpriteRecord& sprite, glm::vec2 texels, std::uint32_t index,
                                  std::uint8_t passes) {
    if (passes == 0) return;
    const glm::vec3 anchor = (sprite.position - originHigh_) - originLow_;
    const Sides pivot =
        (columns_[0] * anchor.x) + (columns_[1] * anchor.y) + (columns_[2] * anchor.z) + columns_[3];
    const Sides art = artOf(sprite.art, texels);
    const Sides rect = pivot + (art * pixelsPerArt_);
    const float depth = glm::dot(anchor, lens_.frame.axis) - sprite.forward;
    const float radius = shapeRadius(surface_, {{art[0], art[1]}, {art[2], art[3]}}, 0);
    // Written so that a number that is not finite fails.
    Cells inside = rect * Sides{1, 1, -1, -1} < picture_ * Sides{1, 1, 0, 0};
    inside &= __builtin_shufflevector(inside, inside, 2, 3, 0, 1);
    if ((inside[0] & inside[1]) == 0 || !(std::abs(depth) + radius < std::numeric_limits<float>::max()))
      return;
    gathered_.widenDepths(depth - radius, depth + radius);

    const auto cells = __builtin_convertvector(least(most(rect, Sides{}), picture_) * cellsPerPixel_, Cells);
    const CellSpan span = ScreenGrid::spanOf({cells[0], cells[1]}, {cells[2], cells[3]});
    const std::uint64_t plane = level_
                                    ? groundKey(sprite)
                                    : planeKey(sprite.layer, glm::dot(normal_, glm::dvec3(sprite.position)) -
                                                                 (sprite.forward * normalAlongAxis_));
    const std::uint64_t key = plane | tieKey(sprite.drawOrder, ItemKind::Sprite);

    Item& item = gathered_.items.emplace_back();
    item = {0, refOf(ItemKind::Sprite, index), partBit(Part::Whole),
            static_cast<std::uint8_t>(passes | orderFlag_), 0};
    if (orderFlag_ == 0) gathered_.addFace(key | across_, span, index, 0);
    if (creases_) item.creaseAtGround(art[1], art[3]);
    if ((item.flags & (Item::kSoft | Item::kRankSkirt)) != 0 || gathered_.cropping)
      item.groundKey = groundKey(sprite);
    gathered_.list(item, level_ ? key : key | kUprightBit, span, art[3] * surface_.risePerArt);
    if (gathered_.keepsReaches)
      gathered_.reaches.push_back({{{rect[0], rect[1]}, {rect[2], rect[3]}}, gathered_.order.back().key});
    if (gathered_.cropping) {
      gathered_.footprints.push_back(
          gathered_.masks.place(sprite.piece(), surface_.pixelFromArt * sprite.art.artFromTexel,
                                {{rect[0], rect[1]}, {rect[2], rect[3]}}, pivot[1]));
    }
  }

 private:
  using Sides = float __attribute__((vector_size(16)));  // left, bottom, right, top
  using Cells = int __attribute__((vector_size(16)));

  static Sides twice(glm::vec2 point) { return Sides{point.x, point.y, point.x, point.y}; }
  static Sides least(Sides a, Sides b) { return a < b ? a : b; }
  static Sides most(Sides a, Sides b) { return a > b ? a : b; }

  [[nodiscard]] std::uint64_t groundKey(const SpriteRecord& sprite) const {
    return planeKey(sprite.layer,
                    upwards_ * (double{sprite.position.z} - (sprite.forward * lens_.frame.axis.z)));
  }

  static Sides artOf(const ArtPlacement& art, glm::vec2 texels) {
    const Sides edges =
        std::bit_cast<Sides>(art.artFromTexel) * Sides{texels.x, texels.x, texels.y, texels.y};
    const Sides low = least(Sides{}, edges);
    const Sides high = most(Sides{}, edges);
    return twice(art.origin) + Sides{low[0], low[1], high[0], high[1]} +
           Sides{low[2], low[3], high[2], high[3]};
  }

  Gathered& gathered_;
  // Copies, which the compiler knows that no write to the lists can change.
  Lens lens_;
  Surface surface_;
  glm::vec3 originHigh_, originLow_;
  std::array<Sides, 4> columns_;
  Sides pixelsPerArt_, picture_;
  float cellsPerPixel_;
  glm::dvec3 normal_;
  std::uint64_t across_;
  float normalAlongAxis_;
  double upwards_;
  bool level_, creases_;
  std::uint8_t orderFlag_;
};

}  // namespace relief::render
