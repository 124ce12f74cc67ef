// Works out where a map's art must stand for the depth test to give the picture that Tiled paints.
//
// In the map's own view, a pixel's depth is the row of the picture where the ground lies under it. For flat
// art that is the pixel's own row, plus its lift if it is on an upper floor. A card has the row of its foot,
// and lies flat below that:
//
//                                     depth(row) = max(foot, row + lift)
//
//     +------+  roof, painted later
//     |   +--|---+                    Art that is painted over a card's upright part must have a foot no
//     +------+   |  wall              higher in the picture than that card's. Moving a foot changes no pixel
//         |      |                    of the art. It only decides which actors are behind it.
//     ....+------+....  the foot of both
//
// So where two disagree, one foot must move. Later art comes forward onto a tall thing, as the roof does. A
// low tile, such as a flower or a thick slab of ground, gives way instead, so that it lifts no road and moves
// no tree.
#pragma once

#include <deque>
#include <relief/render/scene.hpp>

#include "content/tiled/silhouettes.hpp"

namespace relief::game {

// One tile, object or image. Places are in pixels of the map's picture.
struct PaintedArt {
  Silhouettes::Id silhouette = 0;
  glm::dvec2 origin{0.0};  // of the silhouette, at a whole pixel
  double lift = 0;
  std::optional<double> foot;  // none for a flat
  bool isSprite = false;
  bool isOnUpperFloor = false;  // no property gives its lift
  // A property gives its shape, so it stays where it is. If it is tall, it holds up the flats that are
  // painted over it. It has no say over other cards, which have a place in 3D as it has.
  bool isGiven = false;
};

// A cell of the scene whose foot may be moved.
struct PaintedCell {
  render::TileLayerId layer{};
  glm::ivec2 cell{0};
  double middleRow = 0;
};

class PaintStack {
 public:
  // `place` is the map's, for a warning. A sprite's position is a float, so its foot is kept `spriteGap`
  // pixels from any other that it overlaps.
  PaintStack(Silhouettes& silhouettes, render::Scene& scene, Place place, glm::ivec2 cellPixels,
             double spriteGap);

  // Whether all that was added lies flat on the ground, so that nothing needs a foot.
  [[nodiscard]] bool isFlat() const { return squares_.empty(); }
  // The foot that the art needs to show over all that was added, unless its own will do.
  [[nodiscard]] std::optional<double> footFor(const PaintedArt& art) { return footFor(art, art.foot); }
  // The same for just the tall things that it covers above their feet.
  [[nodiscard]] std::optional<double> footOnTallThings(const PaintedArt& art) {
    return search(art, art.foot, true);
  }

  // Art comes in the order of painting. This adds it as it stands.
  void add(const PaintedArt& art) { add(art, kFirm); }
  // This gives the cell the foot that it needs, which is at least `leastFoot`.
  void addCell(PaintedArt art, const PaintedCell& cell, std::optional<double> leastFoot);
  // Moves the feet of the low tiles that have had to give way. Call it after the last art.
  void finish();

 private:
  static constexpr std::uint32_t kFirm = ~0U;

  // Art that rises from the ground. Its foot counts from its origin.
  struct Entry {
    glm::dvec2 origin;
    Silhouettes::Id silhouette : 30;
    std::uint32_t isSprite : 1, isGiven : 1;
    float foot, lift;       // a low tile has the least foot that it can take
    std::uint32_t lowTile;  // or kFirm
  };
  struct Square {
    std::vector<std::uint32_t> entries;  // A tree touches several squares, so each holds only its index.
    double nearest = -HUGE_VAL;          // the greatest depth that any of them asks for
    bool hasLowTiles = false;
  };
  struct LowTile {
    PaintedCell cell;
    double foot, leastFoot;
  };
  // One low tile is painted over another, from that row of depth down.
  struct Cover {
    std::uint32_t lower, upper;
    double row;
  };

  template <class Visit>
  void forEachSquare(const PaintedArt& art, Visit visit);
  [[nodiscard]] bool isLow(Silhouettes::Id silhouette, double footRow);
  [[nodiscard]] double gapBetween(const Entry& entry, const PaintedArt& art) const;
  Silhouettes::Overlap overlapOf(const Entry& entry, const PaintedArt& art);
  // These look for a foot that is nearer than `least`.
  std::optional<double> footFor(const PaintedArt& art, std::optional<double> least);
  std::optional<double> search(const PaintedArt& art, std::optional<double> least, bool tallOnly);
  double demandOf(const Entry& entry, const PaintedArt& art, bool tallOnly);
  void add(const PaintedArt& art, std::uint32_t lowTile);
  void coverLowTiles(const PaintedArt& art, std::uint32_t lowTile);
  bool canSpend(std::int64_t steps);

  Silhouettes& silhouettes_;
  render::Scene& scene_;
  Place place_;
  double side_, cellHeight_, spriteGap_;
  std::deque<Entry> entries_;  // It grows without a second copy.
  std::unordered_map<std::uint64_t, Square> squares_;
  std::vector<LowTile> lowTiles_;
  std::vector<Cover> covers_;
  std::int64_t allowance_, spent_ = 0;
  bool hasGivenUp_ = false;
};

}  // namespace relief::game
