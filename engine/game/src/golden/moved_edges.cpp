// The usual test, that each colour is found within a pixel of its place in the other picture, is blind in
// busy art, where most colours are near most places. So here a changed pixel needs a motion that explains it:
//
//               expected     actual
//   shift       . a b c .    . . a b c    A patch of 3x3 or more moved as one.
//   slope       a 1 2 3 b    a a 1 2 3    A soft or antialiased edge moved, perhaps by part of a pixel.
//   step        a a b b b    a a a b b    One side gained the pixel, and the other is still there beyond it.
//   outline     a A B b B    a A a b B    The same between two textures, whose texels need not repeat.
//   hop         a x A a A    a A x a A    A thin line moved over a texture.
//   shade       a A a s S    a A a A S    A shadow's edge moved over a texture. It shows in the mean along
//   the edge.
//
// A seam (a a a a a to a a x a a) is none of them. The last four can fit by chance, so they count only where
// the change is as thin as an edge. A pixel with no explanation is a stray, and strays must be few and apart.
#include "golden/moved_edges.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace relief::game {
namespace {

// A square of this side may hold this many pixels of some kind.
struct Crowding {
  int side, most;
};

constexpr Crowding kThinAsAnEdge{6, 14};
// The first fails a blot or a line, and the second a dotted line.
constexpr std::array kStrayCrowdings{Crowding{12, 8}, Crowding{64, 20}};
constexpr int kPixelsForEachStray = 2000;
constexpr int kStraysInAnyPicture = 8;
constexpr int kFringeSide = 24;

constexpr std::array<glm::ivec2, 8> kMoves{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
using MoveSet = std::uint8_t;  // It has a bit for each of kMoves.

template <class T>
class Raster {
 public:
  explicit Raster(glm::ivec2 size) : size_(size), cells_(static_cast<std::size_t>(size.x) * size.y) {}

  [[nodiscard]] glm::ivec2 size() const { return size_; }
  [[nodiscard]] bool has(glm::ivec2 at) const {
    return at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y;
  }
  [[nodiscard]] std::span<T> cells() { return cells_; }
  [[nodiscard]] T& operator[](glm::ivec2 at) {
    return cells_[(static_cast<std::size_t>(at.y) * size_.x) + at.x];
  }
  // Beyond its border the raster repeats the border.
  [[nodiscard]] T near(glm::ivec2 at) const {
    return cells_[(static_cast<std::size_t>(std::clamp(at.y, 0, size_.y - 1)) * size_.x) +
                  std::clamp(at.x, 0, size_.x - 1)];
  }

 private:
  glm::ivec2 size_;
  std::vector<T> cells_;
};

using Flags = Raster<std::uint8_t>;

template <class Visit>
void forEachPixel(glm::ivec2 size, Visit visit) {
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) visit(glm::ivec2(x, y));
  }
}

// Returns, for each square of this side by its top left corner, how many flags it holds.
Raster<int> countInSquares(const Flags& flags, int side) {
  Raster<int> sums(flags.size() + 1);
  forEachPixel(flags.size(), [&](glm::ivec2 at) {
    sums[at + 1] = flags.near(at) + sums[{at.x + 1, at.y}] + sums[{at.x, at.y + 1}] - sums[at];
  });
  Raster<int> counts(flags.size());
  forEachPixel(flags.size(), [&](glm::ivec2 at) {
    counts[at] =
        sums.near(at + side) - sums.near({at.x + side, at.y}) - sums.near({at.x, at.y + side}) + sums[at];
  });
  return counts;
}

// Calls `visit` for each flagged pixel that lies in a square with too many.
template <class Visit>
void forEachCrowded(const Flags& flags, Crowding crowding, Visit visit) {
  const Raster<int> counts = countInSquares(flags, crowding.side);
  // This is turned half round, so that the squares which cover a pixel make a square that starts at it.
  const glm::ivec2 last = flags.size() - 1;
  Flags isFull(flags.size());
  forEachPixel(flags.size(),
               [&](glm::ivec2 at) { isFull[last - at] = counts.near(at) > crowding.most ? 1 : 0; });
  const Raster<int> covering = countInSquares(isFull, crowding.side);
  forEachPixel(flags.size(), [&](glm::ivec2 at) {
    if (flags.near(at) != 0 && covering.near(last - at) > 0) visit(at);
  });
}

// Drivers round colour before they divide it by alpha, so a faint pixel is compared as it would be seen.
Raster<Color> premultipliedRaster(const Pixels& picture) {
  Raster<Color> raster(picture.size());
  std::ranges::transform(picture.data(), raster.cells().begin(), [](Color color) {
    const auto scaled = [&](int channel) {
      return static_cast<std::uint8_t>(((channel * color.a) + 127) / 255);
    };
    return Color{scaled(color.r), scaled(color.g), scaled(color.b), color.a};
  });
  return raster;
}

glm::ivec4 channelsOf(Color color) { return {color.r, color.g, color.b, color.a}; }
int largestChannel(glm::ivec4 v) { return std::max({v.x, v.y, v.z, v.w}); }
int dotOf(glm::ivec4 a, glm::ivec4 b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z) + (a.w * b.w); }
int levelsApart(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

// The range of each channel over some pixels.
struct ColorRange {
  explicit ColorRange(Color color) : low(channelsOf(color)), high(low) {}
  void add(Color color) {
    low = glm::min(low, channelsOf(color));
    high = glm::max(high, channelsOf(color));
  }
  [[nodiscard]] int width() const { return largestChannel(high - low); }
  [[nodiscard]] Color middle() const {
    const glm::u8vec4 mean = (low + high) / 2;
    return {mean.x, mean.y, mean.z, mean.w};
  }
  [[nodiscard]] int gapTo(const ColorRange& other) const {
    return largestChannel(glm::max(low - other.high, other.low - high));
  }

  glm::ivec4 low, high;
};

class MotionFinder {
 public:
  MotionFinder(const Pixels& expected, const Pixels& actual, int levels,
               std::span<const PixelVerdict> verdicts)
      : before_(premultipliedRaster(expected)),
        after_(premultipliedRaster(actual)),
        levels_(levels),
        isChanged_(expected.size()),
        fits_(expected.size()),
        shifts_(expected.size()) {
    Raster<PixelVerdict> given(expected.size());
    std::ranges::copy(verdicts, given.cells().begin());
    forEachPixel(expected.size(), [&](glm::ivec2 at) {
      isChanged_[at] = given[at] == PixelVerdict::Wrong && !isAlike(before_[at], after_[at]) ? 1 : 0;
      for (std::size_t i = 0; i < kMoves.size(); ++i) {
        const glm::ivec2 from = at - kMoves[i];
        if (!before_.has(from) || given[at] == PixelVerdict::Masked || isAlike(before_[from], after_[at]))
          fits_[at] |= 1U << i;
      }
    });
    findShifts();
  }

  [[nodiscard]] bool isChanged(glm::ivec2 at) const { return isChanged_.near(at) != 0; }

  // A patch explains the pixels that it covers, and those of its rim, where it blends with the ground or
  // uncovers it. A gap that has the patch on both sides is no rim.
  [[nodiscard]] bool isShift(glm::ivec2 at) const {
    if (hasWholeShift_) return true;
    int beside = 0;
    int between = 0;
    for (const glm::ivec2 move : kMoves) {
      beside += shifts_.near(at + move) != 0 ? 1 : 0;
      between += (shifts_.near(at + move) & shifts_.near(at - move)) != 0 ? 1 : 0;
    }
    return ((shifts_.near(at) != 0 || (beside > 0 && between < 6)) && isFamiliar(at, 2)) ||
           (isFringe(at) && isFamiliar(at, 1));
  }

  [[nodiscard]] bool isSlope(glm::ivec2 at) const {
    return std::ranges::any_of(kMoves, [&](glm::ivec2 move) {
      return (isStepBy(at, move, levels_) && slopes(before_, at, move) && slopes(after_, at, move)) ||
             isSoftOutlineBy(at, move);
    });
  }

  [[nodiscard]] bool isThinMove(glm::ivec2 at) const {
    return std::ranges::any_of(kMoves, [&](glm::ivec2 move) {
      const bool hasSolidSide = isAlike(before_.near(at - move), before_.near(at - 2 * move)) ||
                                isAlike(after_.near(at + move), after_.near(at + 2 * move));
      return (hasSolidSide && isStepBy(at, move, levels_)) || isOutlineBy(at, move) || isHopBy(at, move) ||
             isShadeBy(at, move);
    });
  }

 private:
  [[nodiscard]] bool isAlike(Color a, Color b) const { return levelsApart(a, b) <= levels_; }

  // A blend that was made in linear light bows away from the straight line between two sRGB colours.
  [[nodiscard]] static bool isBlend(Color color, Color from, Color to, int slack) {
    ColorRange range(from);
    range.add(to);
    if (range.gapTo(ColorRange(color)) > slack) return false;
    const glm::ivec4 line = channelsOf(to) - channelsOf(from);
    const glm::ivec4 offset = channelsOf(color) - channelsOf(from);
    const int length = std::max(dotOf(line, line), 1);
    const glm::ivec4 nearest = line * std::clamp(dotOf(line, offset), 0, length) / length;
    const int bow = std::min(levelsApart(color, from), levelsApart(color, to)) / 3;
    return largestChannel(glm::abs(offset - nearest)) <= slack + bow;
  }

  // A sprite's soft outline and shadow move with it over ground that stays, so they fit no shift themselves.
  // They lie where much has shifted, but not all.
  [[nodiscard]] bool isFringe(glm::ivec2 at) const {
    constexpr int kLeastMoved = 40;
    constexpr int kMostCovered = kFringeSide * kFringeSide * 2 / 3;
    return movedNear_.near(at - kFringeSide / 2) >= kLeastMoved &&
           coveredNear_.near(at - kFringeSide / 2) <= kMostCovered;
  }

  // Each picture's colour here is like those nearby in the other. A crack that a moved tile opens is not.
  [[nodiscard]] bool isFamiliar(glm::ivec2 at, int reach) const {
    const auto isKnownTo = [&](const Raster<Color>& picture, Color color) {
      ColorRange range(picture.near(at));
      forEachPixel(glm::ivec2((2 * reach) + 1),
                   [&](glm::ivec2 offset) { range.add(picture.near(at + offset - reach)); });
      return range.gapTo(ColorRange(color)) <= levels_ + (range.width() / 16);
    };
    return isKnownTo(before_, after_.near(at)) && isKnownTo(after_, before_.near(at));
  }

  [[nodiscard]] bool isHopBy(glm::ivec2 at, glm::ivec2 move) const {
    const auto hops = [&](glm::ivec2 from) {
      const Color thing = before_.near(from);
      return isChanged(from) && isChanged(from + move) && isAlike(thing, after_.near(from + move)) &&
             !isAlike(thing, before_.near(from - move)) && !isAlike(thing, after_.near(from + 2 * move));
    };
    return (hops(at) || hops(at - move)) && isFamiliar(at, 2);
  }

  [[nodiscard]] bool isStepBy(glm::ivec2 at, glm::ivec2 move, int slack) const {
    const Color was = before_.near(at);
    const Color is = after_.near(at);
    return isBlend(is, was, before_.near(at - move), slack) &&
           isBlend(was, is, after_.near(at + move), slack);
  }

  [[nodiscard]] bool slopes(const Raster<Color>& picture, glm::ivec2 at, glm::ivec2 move) const {
    const Color behind = picture.near(at - move);
    const Color here = picture.near(at);
    const Color ahead = picture.near(at + move);
    return here != behind && here != ahead && isBlend(here, behind, ahead, levels_);
  }

  // Returns whether `test` holds for two blocks of 2x2 that lie this far behind the pixel and ahead of it.
  template <class Test>
  [[nodiscard]] bool hasSides(glm::ivec2 at, glm::ivec2 move, int distance, Test test) const {
    const auto rangeOf = [](const Raster<Color>& picture, glm::ivec2 first, glm::ivec2 spread) {
      ColorRange range(picture.near(first));
      for (const glm::ivec2 corner : {glm::ivec2(spread.x, 0), glm::ivec2(0, spread.y), spread})
        range.add(picture.near(first + corner));
      return range;
    };
    return std::ranges::any_of(std::array{-1, 1}, [&](int side) {
      const glm::ivec2 spread(move.x == 0 ? side : move.x, move.y == 0 ? side : move.y);
      return test(rangeOf(before_, at - distance * move, -spread),
                  rangeOf(after_, at + distance * move, spread));
    });
  }

  // The texture behind the pixel and that ahead of it are clearly two. The pixel was like one and is like the
  // other.
  [[nodiscard]] bool isOutlineBy(glm::ivec2 at, glm::ivec2 move) const {
    return hasSides(at, move, 1, [&](const ColorRange& behind, const ColorRange& ahead) {
      const int gap = behind.gapTo(ahead);
      const auto isLike = [&](Color color, const ColorRange& own) {
        return own.gapTo(ColorRange(color)) <= levels_ + std::min(own.width(), gap / 2);
      };
      return gap > levels_ && isLike(after_.near(at), behind) && isLike(before_.near(at), ahead);
    });
  }

  // The pixel mixes two textures that differ far more than either varies, and now has more of the one behind
  // it.
  [[nodiscard]] bool isSoftOutlineBy(glm::ivec2 at, glm::ivec2 move) const {
    return hasSides(at, move, 2, [&](const ColorRange& behind, const ColorRange& ahead) {
      const int grain = std::max(behind.width(), ahead.width()) / 2;
      const int slack = levels_ + grain;
      return behind.gapTo(ahead) > 4 * slack && levelsApart(before_.near(at), after_.near(at)) > grain &&
             isBlend(after_.near(at), behind.middle(), before_.near(at), slack) &&
             isBlend(before_.near(at), after_.near(at), ahead.middle(), slack) && isStepBy(at, move, slack);
    });
  }

  // This adds up the like changes near the pixel, so that the texture cancels. At an edge, the old and new
  // colours are then those of its two sides. At a seam both sides have the old one.
  [[nodiscard]] bool isShadeBy(glm::ivec2 at, glm::ivec2 move) const {
    constexpr int kReach = 8;
    constexpr int kLeastRun = 6;
    const auto isThin = [&](glm::ivec2 pixel) {
      return isChanged(pixel) && !isChanged(pixel - move) && !isChanged(pixel + move);
    };
    if (!isThin(at)) return false;
    const auto colorOf = [](const Raster<Color>& picture, glm::ivec2 pixel) {
      return channelsOf(picture.near(pixel));
    };
    const glm::ivec4 own = colorOf(after_, at) - colorOf(before_, at);
    glm::ivec4 was(0);
    glm::ivec4 is(0);
    glm::ivec4 behind(0);
    glm::ivec4 ahead(0);
    int run = 0;
    forEachPixel(glm::ivec2((2 * kReach) + 1), [&](glm::ivec2 offset) {
      const glm::ivec2 pixel = at + offset - kReach;
      if (!before_.has(pixel) || !isThin(pixel) ||
          dotOf(colorOf(after_, pixel) - colorOf(before_, pixel), own) <= 0)
        return;
      was += colorOf(before_, pixel);
      is += colorOf(after_, pixel);
      behind += colorOf(before_, pixel - move);
      ahead += colorOf(after_, pixel + move);
      ++run;
    });
    const int change = largestChannel(glm::abs(is - was));
    return run >= kLeastRun && 2 * largestChannel(glm::abs(is + was - behind - ahead)) <= change &&
           2 * largestChannel(glm::abs((is - was) - (behind - ahead))) <= change;
  }

  template <class Combine>
  static Raster<MoveSet> overNeighbours(const Raster<MoveSet>& sets, Combine combine) {
    Raster<MoveSet> result = sets;
    forEachPixel(sets.size(), [&](glm::ivec2 at) {
      for (const glm::ivec2 move : kMoves) result[at] = combine(result[at], sets.near(at + move));
    });
    return result;
  }

  // Flat ground fits any shift, beside a seam too. So a patch counts only if it has a witness: a changed
  // pixel whose new colour came from behind it, and whose old colour is now ahead of it.
  void findShifts() {
    Raster<MoveSet> witnesses(fits_.size());
    MoveSet fitEverywhere = 0xff;
    MoveSet witnessed = 0;
    forEachPixel(fits_.size(), [&](glm::ivec2 at) {
      fitEverywhere &= fits_[at];
      for (std::size_t i = 0; i < kMoves.size() && isChanged(at); ++i) {
        if (fits_.has(at - kMoves[i]) && fits_.has(at + kMoves[i]))
          witnesses[at] |= fits_[at] & fits_[at + kMoves[i]] & (1U << i);
      }
      witnessed |= witnesses[at];
    });
    // When all of the picture has moved, anything may have come in at its border.
    hasWholeShift_ = (fitEverywhere & witnessed) != 0;
    const auto both = [](MoveSet a, MoveSet b) -> MoveSet { return a & b; };
    const auto either = [](MoveSet a, MoveSet b) -> MoveSet { return a | b; };
    Raster<MoveSet> patches = overNeighbours(fits_, both);
    witnesses = overNeighbours(witnesses, either);
    forEachPixel(fits_.size(), [&](glm::ivec2 at) { patches[at] &= witnesses[at]; });
    shifts_ = overNeighbours(patches, either);

    Flags flags(fits_.size());
    forEachPixel(flags.size(), [&](glm::ivec2 at) { flags[at] = shifts_[at] != 0 ? 1 : 0; });
    coveredNear_ = countInSquares(flags, kFringeSide);
    forEachPixel(flags.size(), [&](glm::ivec2 at) { flags[at] = isChanged(at) && patches[at] != 0 ? 1 : 0; });
    movedNear_ = countInSquares(flags, kFringeSide);
  }

  Raster<Color> before_, after_;
  int levels_;
  Flags isChanged_;
  Raster<MoveSet> fits_;    // These moves would bring the pixel the colour that it has.
  Raster<MoveSet> shifts_;  // By these moves a patch has come to cover the pixel.
  // These count, in squares of kFringeSide, the pixels of such patches and the changed ones amid them.
  Raster<int> coveredNear_{glm::ivec2(0)}, movedNear_{glm::ivec2(0)};
  bool hasWholeShift_ = false;
};

Flags findStrays(const MotionFinder& motion, glm::ivec2 size) {
  Flags strays(size);
  Flags doubtful(size);
  forEachPixel(size, [&](glm::ivec2 at) {
    if (!motion.isChanged(at) || motion.isShift(at) || motion.isSlope(at)) return;
    doubtful[at] = 1;
    strays[at] = motion.isThinMove(at) ? 0 : 1;
  });
  forEachCrowded(doubtful, kThinAsAnEdge, [&](glm::ivec2 at) { strays[at] = 1; });
  return strays;
}

}  // namespace

void forgiveMovedEdges(const Pixels& expected, const Pixels& actual, int levels,
                       std::span<PixelVerdict> verdicts) {
  if (std::ranges::find(verdicts, PixelVerdict::Wrong) == verdicts.end()) return;
  const glm::ivec2 size = expected.size();
  Flags strays = findStrays(MotionFinder(expected, actual, levels, verdicts), size);
  // A motion that is seen either way will do, so the order of the pictures does not matter.
  if (std::ranges::count(strays.cells(), 1) > 0) {
    // NOLINTNEXTLINE(readability-suspicious-call-argument)
    const Flags backwards = findStrays(MotionFinder(actual, expected, levels, verdicts), size);
    forEachPixel(size, [&](glm::ivec2 at) { strays[at] &= backwards.near(at); });
  }
  std::ranges::replace(verdicts, PixelVerdict::Wrong, PixelVerdict::Forgiven);
  const auto condemn = [&](glm::ivec2 at) {
    verdicts[(static_cast<std::size_t>(at.y) * size.x) + at.x] = PixelVerdict::Wrong;
  };
  const auto count = std::ranges::count(strays.cells(), 1);
  if (count > kStraysInAnyPicture + (std::ssize(verdicts) / kPixelsForEachStray)) {
    forEachCrowded(strays, {1, 0}, condemn);
  } else if (count > 0) {
    for (const Crowding crowding : kStrayCrowdings) forEachCrowded(strays, crowding, condemn);
  }
}

}  // namespace relief::game
