// Bit masks of a map's art, which tell exactly where two pieces of it overlap. A mask is made when it is
// first needed, and each answer is cached, because a map repeats the same few neighbours many times.
#pragma once

#include <unordered_map>

#include "content/tiled/map_layout.hpp"

namespace relief::game {

// A part of an image as it is drawn. The image must outlive the Silhouettes.
struct DrawnArt {
  const Pixels* sheet;
  PixelRect rect;
  Affine2 pixelFromTexel;
};

class Silhouettes {
 public:
  using Id = std::uint32_t;

  // The pixels that two pieces of art both draw. Rows count from the upper piece's origin.
  struct Overlap {
    int firstRow = 0, endRow = 0;
    bool blends = false;  // both are partly transparent in one of those pixels

    [[nodiscard]] bool empty() const { return firstRow == endRow; }
  };

  // The silhouette holds every frame of an animation. `isTranslucent` makes all of it partly transparent.
  [[nodiscard]] Id add(std::vector<DrawnArt> frames, bool isTranslucent);
  // The rectangle that it cannot leave, from its origin.
  [[nodiscard]] PixelRect bounds(Id id) const { return masks_[id].bounds; }
  // The first row that it draws in.
  [[nodiscard]] int topRow(Id id) { return made(id).topRow; }
  // Whether more of its pixels are partly transparent than opaque.
  [[nodiscard]] bool isMostlySoft(Id id) { return made(id).softSurplus > 0; }
  // `shift` leads from the upper piece's origin to the lower one's.
  [[nodiscard]] Overlap overlap(Id upper, Id lower, glm::ivec2 shift);
  // How many words of masks have been compared.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  struct Word {
    std::uint64_t drawn = 0, soft = 0;
  };
  struct Mask {
    std::vector<DrawnArt> frames;  // until the bits are made
    bool isTranslucent = false;
    PixelRect bounds;
    int topRow = 0, wordsPerRow = 0;
    std::int64_t softSurplus = 0;
    std::vector<Word> words;  // with none, the art is taken to fill its bounds

    // The 64 pixels that start at a place inside the bounds.
    [[nodiscard]] Word at(glm::ivec2 place) const;
    void draw(const DrawnArt& frame);
  };
  using Pair = std::pair<std::uint64_t, std::uint64_t>;
  struct PairHash {
    std::size_t operator()(const Pair& pair) const {
      return (pair.first * 0x9e3779b97f4a7c15U) ^ pair.second;
    }
  };

  const Mask& made(Id id);
  Overlap compare(const Mask& upper, const Mask& lower, glm::ivec2 shift);

  std::vector<Mask> masks_;
  std::unordered_map<Pair, Overlap, PairHash> overlaps_;
  std::int64_t pixels_ = 0, work_ = 0;
};

}  // namespace relief::game
