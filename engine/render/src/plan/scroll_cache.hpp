// Finds the parts of a picture that the last frame drew already, so that a software driver copies them and
// draws only the rest. The picture is cut into cells that keep to the world. A cell holds if the same items,
// in the same order, touch it in both frames, and the view has moved by whole pixels.
#pragma once

#include "drawables/drawable_list.hpp"

namespace relief::render {

// Places count from the bottom left.
struct Reuse {
  glm::ivec2 shift{0};           // The last picture has moved by so many pixels.
  std::vector<PixelRect> fresh;  // These must be drawn.
  std::size_t pixels = 0;        // So many need not be. With none, the whole picture is drawn as usual.
  bool isWanted = false;         // The next frame may reuse this one.
};

class ScrollCache {
 public:
  explicit ScrollCache(const SceneData& scene) : scene_(scene) {}

  // Returns whether to call prune() in this frame. No pixel's colour may depend on more than its own items.
  [[nodiscard]] bool suits(const ViewConstants& view);
  // Drops the items that touch no cell which must be drawn. They need their details.
  void prune(const VisibleSet& visible, const DrawableList& drawables, SortedItems& sorted);
  [[nodiscard]] const Reuse& reuse() const { return reuse_; }
  // The last picture is no longer there.
  void forget() { before_.prints.clear(); }

 private:
  struct Grid {
    // Returns the cells that the rectangle touches, counted from the first.
    [[nodiscard]] PixelRect cellsOf(const ScreenRect& rect) const;
    template <class Visit>
    void forEachCell(const ScreenRect& rect, Visit visit) const;

    glm::ivec2 corner{0};  // The first cell starts at this pixel, which is not inside the picture.
    glm::ivec2 size{0};
    std::vector<Fingerprint> prints;  // Each is that of the items which touch a cell.
  };

  void place(const ViewConstants& view);
  void takePrints(const DrawableList& drawables, const SortedItems& sorted);
  void findFresh(glm::ivec2 picture);

  const SceneData& scene_;
  Fingerprint setting_;   // This is of all that every pixel depends on.
  glm::dvec3 anchor_{0};  // Pans are measured from this view origin, so that rounding does not add up.
  glm::ivec2 offset_{0};  // The picture has moved so far since then.
  Grid now_, before_;
  std::vector<std::uint8_t> isFresh_;
  std::uint64_t frame_ = 0;
  int poorFrames_ = 0, resting_ = 0;
  Reuse reuse_;
};

}  // namespace relief::render
