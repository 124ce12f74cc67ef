#include "content/tiled/paint_stack.hpp"

#include <bit>

namespace relief::game {
namespace {

constexpr double kNoFoot = -HUGE_VAL;
// Feet that are closer than this many pixels differ only by rounding.
constexpr double kSameFoot = 1.0 / 512;

// The renderer's depth bias sinks a level tile by up to this many pixels, and an upright one by less. Where
// an upper floor passes through a card of a lower one, the card would therefore show for that far.
constexpr double kFloorSinking = 3;

// The work is bounded in steps, each of which is about one comparison. Storing an entry counts as many, so
// that memory is bounded too.
constexpr std::int64_t kStepsToStart = std::int64_t{1} << 28, kStepsPerQuestion = 1024, kStepsPerEntry = 64;

// A cell's foot is a whole number of these steps from its middle, so that many cells share one variant of a
// type.
constexpr double kFootStep = 1.0 / 16;

double roundedDown(double foot, const PaintedCell& cell) {
  return cell.middleRow + (std::floor((foot - cell.middleRow + kSameFoot) / kFootStep) * kFootStep);
}
double roundedUp(double foot, const PaintedCell& cell) {
  return cell.middleRow + (std::ceil((foot - cell.middleRow - kSameFoot) / kFootStep) * kFootStep);
}

// How far a level face must lie in front of an upright one that it is to cover.
double clearanceOf(double lowerLift, double upperLift) {
  return upperLift > lowerLift + kSameFoot ? kFloorSinking : 0;
}

}  // namespace

PaintStack::PaintStack(Silhouettes& silhouettes, render::Scene& scene, Place place, glm::ivec2 cellPixels,
                       double spriteGap)
    : silhouettes_(silhouettes),
      scene_(scene),
      place_(std::move(place)),
      side_(std::max({64, 2 * cellPixels.x, 2 * cellPixels.y})),
      cellHeight_(cellPixels.y),
      spriteGap_(spriteGap),
      allowance_(kStepsToStart + silhouettes.work()) {}

bool PaintStack::canSpend(std::int64_t steps) {
  spent_ += steps;
  if (spent_ + silhouettes_.work() > allowance_ && !std::exchange(hasGivenUp_, true)) {
    place_.warn(
        "so much of its art overlaps that the rest stands where it is, and may be ordered otherwise than in "
        "Tiled; give its layers a \"shape\" property");
  }
  return !hasGivenUp_;
}

// Calls visit(key) for each square that the art's bounds touch.
template <class Visit>
void PaintStack::forEachSquare(const PaintedArt& art, Visit visit) {
  constexpr double kLast = 1 << 30;
  const PixelRect bounds = silhouettes_.bounds(art.silhouette);
  const auto squareOf = [&](glm::ivec2 pixel) {
    return glm::ivec2(glm::clamp(glm::floor((art.origin + glm::dvec2(pixel)) / side_), -kLast, kLast));
  };
  const glm::ivec2 first = squareOf(bounds.origin);
  const glm::ivec2 last = squareOf(bounds.origin + bounds.size - 1);
  allowance_ += kStepsPerQuestion;
  if (!canSpend(kStepsPerEntry * (last.x - first.x + 1) * (last.y - first.y + 1))) return;
  for (glm::ivec2 square = first; square.y <= last.y; ++square.y) {
    for (square.x = first.x; square.x <= last.x; ++square.x) visit(std::bit_cast<std::uint64_t>(square));
  }
}

// `footRow` counts from the silhouette's origin.
bool PaintStack::isLow(Silhouettes::Id silhouette, double footRow) {
  constexpr double kHighestInCells = 1.25;
  return footRow - silhouettes_.topRow(silhouette) <= kHighestInCells * cellHeight_;
}

double PaintStack::gapBetween(const Entry& entry, const PaintedArt& art) const {
  return std::max(entry.isSprite != 0 || art.isSprite ? spriteGap_ : 0, clearanceOf(entry.lift, art.lift));
}

Silhouettes::Overlap PaintStack::overlapOf(const Entry& entry, const PaintedArt& art) {
  constexpr double kFarthest = 1 << 30;
  return silhouettes_.overlap(art.silhouette, entry.silhouette,
                              glm::clamp(entry.origin - art.origin, -kFarthest, kFarthest));
}

void PaintStack::addCell(PaintedArt art, const PaintedCell& cell, std::optional<double> leastFoot) {
  const std::optional<double> own = art.foot;
  const bool givesWay = own && isLow(art.silhouette, *own - art.lift - art.origin.y);
  leastFoot = std::max(leastFoot, footFor(art, givesWay ? std::nullopt : own));
  if (givesWay) art.foot.reset();
  if (leastFoot) art.foot = roundedUp(*leastFoot, cell);
  if (art.foot > own) scene_.setTileFoot(cell.layer, cell.cell, *art.foot - cell.middleRow);
  if (!givesWay || art.foot >= own) {
    add(art, kFirm);
    return;
  }
  lowTiles_.push_back({cell, *own, art.foot.value_or(kNoFoot)});
  add(art, static_cast<std::uint32_t>(lowTiles_.size() - 1));
}

void PaintStack::add(const PaintedArt& art, std::uint32_t lowTile) {
  if (!lowTiles_.empty() && !art.isGiven) coverLowTiles(art, lowTile);
  if (!art.foot && art.lift <= 0 && lowTile == kFirm) return;
  const PixelRect bounds = silhouettes_.bounds(art.silhouette);
  const double bottom = art.origin.y + bounds.origin.y + bounds.size.y;
  if (hasGivenUp_) return;
  const auto index = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back({art.origin, art.silhouette, art.isSprite ? 1U : 0U, art.isGiven ? 1U : 0U,
                      static_cast<float>(art.foot.value_or(kNoFoot) - art.origin.y),
                      static_cast<float>(art.lift), lowTile});
  forEachSquare(art, [&](std::uint64_t key) {
    Square& square = squares_[key];
    square.entries.push_back(index);
    square.nearest =
        std::max({square.nearest, art.foot.value_or(kNoFoot), art.lift > 0 ? bottom + art.lift : kNoFoot});
    square.hasLowTiles = square.hasLowTiles || lowTile != kFirm;
  });
}

// The foot of art that is a low tile itself is not known yet, so what it covers is only noted.
void PaintStack::coverLowTiles(const PaintedArt& art, std::uint32_t lowTile) {
  forEachSquare(art, [&](std::uint64_t key) {
    const auto square = squares_.find(key);
    if (square == squares_.end() || !square->second.hasLowTiles) return;
    for (const std::uint32_t index : square->second.entries) {
      const Entry& entry = entries_[index];
      if (!canSpend(1)) return;
      if (entry.lowTile == kFirm) continue;
      double& foot = lowTiles_[entry.lowTile].foot;
      const double upper = art.foot.value_or(kNoFoot) - gapBetween(entry, art);
      const Silhouettes::Overlap overlap = foot > upper ? overlapOf(entry, art) : Silhouettes::Overlap{};
      if (overlap.empty()) continue;
      const double level = art.origin.y + art.lift + overlap.firstRow - clearanceOf(entry.lift, art.lift);
      const double row = overlap.blends && art.foot ? upper : std::max(upper, level);
      if (lowTile == kFirm) {
        foot = std::min(foot, row);
      } else if (row < foot && canSpend(kStepsPerEntry)) {
        covers_.push_back({entry.lowTile, lowTile, row});
      }
    }
  });
}

void PaintStack::finish() {
  const auto settled = [](const LowTile& tile) {
    return std::max(roundedDown(tile.foot, tile.cell), tile.leastFoot);
  };
  for (; !covers_.empty(); covers_.pop_back()) {
    const Cover& cover = covers_.back();
    double& foot = lowTiles_[cover.lower].foot;
    foot = std::min(foot, std::max(cover.row, settled(lowTiles_[cover.upper])));
  }
  for (const LowTile& tile : std::exchange(lowTiles_, {})) {
    if (settled(tile) < tile.cell.middleRow)
      scene_.setTileFoot(tile.cell.layer, tile.cell.cell, settled(tile) - tile.cell.middleRow);
  }
}

// The least foot with which `art` shows over the entry.
double PaintStack::demandOf(const Entry& entry, const PaintedArt& art, bool tallOnly) {
  if (entry.isGiven != 0 && art.foot) return kNoFoot;
  tallOnly = tallOnly || entry.isGiven != 0;
  const Silhouettes::Overlap overlap = overlapOf(entry, art);
  if (overlap.empty() || (tallOnly && isLow(entry.silhouette, entry.foot - entry.lift))) return kNoFoot;
  const double foot = entry.origin.y + entry.foot;
  const double depthOfRowZero = art.origin.y + art.lift;
  double demand = kNoFoot;
  if (foot + clearanceOf(entry.lift, art.lift) > depthOfRowZero + overlap.firstRow) {
    demand = foot;
  } else if (overlap.blends && (foot != kNoFoot || entry.lowTile != kFirm) && !tallOnly) {
    // Both lie on the ground there, but translucent pixels blend in the order of feet, with flats first.
    demand = std::max(foot, depthOfRowZero + silhouettes_.topRow(art.silhouette));
  }
  if (entry.lift > art.lift + kSameFoot)
    demand = std::max(demand, art.origin.y + overlap.endRow + entry.lift);
  return demand + gapBetween(entry, art);
}

std::optional<double> PaintStack::footFor(const PaintedArt& art, std::optional<double> least) {
  const std::optional<double> foot = search(art, least, false);
  if (foot || art.foot || !art.isOnUpperFloor || !silhouettes_.isMostlySoft(art.silhouette)) return foot;
  // The renderer would take it for a glass floor, and blend all that is lower first. With a foot at its top
  // it still lies flat, but keeps its turn.
  return art.origin.y + art.lift + silhouettes_.topRow(art.silhouette);
}

std::optional<double> PaintStack::search(const PaintedArt& art, std::optional<double> least, bool tallOnly) {
  if (isFlat()) return std::nullopt;
  const double own = least.value_or(kNoFoot);
  double foot = own;
  forEachSquare(art, [&](std::uint64_t key) {
    const auto square = squares_.find(key);
    if (square == squares_.end() || square->second.nearest + spriteGap_ + clearanceOf(0, art.lift) < foot)
      return;
    for (const std::uint32_t index : square->second.entries) {
      if (!canSpend(1)) return;
      const Entry& entry = entries_[index];
      if (entry.origin.y + entry.foot + gapBetween(entry, art) - kSameFoot > foot ||
          entry.lift > art.lift + kSameFoot || (entry.lowTile != kFirm && foot == kNoFoot))
        foot = std::max(foot, demandOf(entry, art, tallOnly));
    }
  });
  return foot > own ? std::optional(foot) : std::nullopt;
}

}  // namespace relief::game
