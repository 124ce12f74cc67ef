// What a benchmark draws, in the plain pixels of a 2D library. Every side is given the same one.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <relief/core/pixels.hpp>
#include <relief/core/result.hpp>
#include <stdexcept>
#include <vector>

namespace relief::bench {

inline constexpr glm::ivec2 kPicture{1280, 720};
inline constexpr Color kBackground{24, 28, 36, 255};
inline constexpr glm::ivec2 kCell{64, 32};
inline constexpr int kMargin = 48;  // Actors wander this far out of view, so that there is something to cull.

struct Image {
  PixelRect whole;    // in the sheet
  PixelRect trimmed;  // likewise, without its transparent border
  glm::ivec2 offset{
      0};  // of the trimmed rectangle's top left corner, from the middle of the image's bottom edge
  bool tall = false;
};

// The middle of its bottom edge, in pixels from the top left. The lower one is in front, then the later one.
struct Actor {
  glm::ivec2 foot, velocity;
  int image;

  // Returns where it stands in an isometric world whose cells are kCell.
  [[nodiscard]] glm::vec3 position() const {
    const glm::vec2 spans = glm::vec2(foot) / glm::vec2(kCell);
    return {spans.x + spans.y, spans.x - spans.y, 0};
  }
};

struct Workload {
  Pixels sheet;
  std::vector<Image> images;
  std::vector<Actor> actors;
  // An isometric map: for each layer, each cell's image or -1, row by row.
  int mapSide = 0;
  std::vector<std::vector<int>> layers;
  glm::ivec2 scroll{0};    // the picture's top left corner, from the top corner of the map
  bool drawsFrame = true;  // if not, a frame ends when its sprites are ready to be drawn

  // One frame on. It is not timed.
  void advance();
};

[[nodiscard]] Workload movingSprites(int count, bool drawsFrame);
[[nodiscard]] Workload tallTileMap();

// A peer's culling and sorting: the standard library's sort on packed keys, and a walk of just the map's
// cells that can be in view.
struct Stamp {
  glm::ivec2 corner;
  int image;
};

class PeerOrder {
 public:
  // Calls `stamp` for each image in view, from back to front.
  template <class Visit>
  void forEach(const Workload& workload, Visit visit) {
    for (const std::vector<int>& layer : workload.layers) {
      findTiles(workload, layer);
      for (const Stamp& tile : tiles_) visit(tile.corner, workload.images[tile.image].trimmed);
    }
    sortActors(workload);
    for (const std::uint64_t key : keys_) {
      const Actor& actor = workload.actors[static_cast<std::uint32_t>(key)];
      const Image& image = workload.images[actor.image];
      visit(actor.foot + image.offset, image.trimmed);
    }
  }

 private:
  void findTiles(const Workload& workload, const std::vector<int>& layer);
  void sortActors(const Workload& workload);

  std::vector<Stamp> tiles_;
  std::vector<std::uint64_t> keys_;
};

template <class T>
T orThrow(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace relief::bench
