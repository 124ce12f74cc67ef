// Finds room for rectangles on square pages, and takes it back. A page is cut into shelves, each as high as
// the first rectangle that was put on it. A shelf that is emptied joins its empty neighbours.
#pragma once

#include <glm/vec2.hpp>
#include <optional>
#include <vector>

namespace relief::render {

struct PagePlace {
  glm::ivec2 position{0};
  int page = 0;
};

class ShelfPacker {
 public:
  ShelfPacker(int pageSide, int mostPages) : side_(pageSide), mostPages_(mostPages) {}

  // Returns nothing if all the pages are full.
  [[nodiscard]] std::optional<PagePlace> place(glm::ivec2 size);
  void free(PagePlace place, glm::ivec2 size);
  // Empty pages at the end do not count.
  [[nodiscard]] int pageCount() const { return static_cast<int>(pages_.size()); }

 private:
  struct Gap {
    int left, width;
  };
  struct Shelf {
    int top, height;
    std::vector<Gap> gaps;  // They run from the left, and none touches another.
  };
  using Page = std::vector<Shelf>;  // The shelves cover it from the top.

  [[nodiscard]] bool isEmpty(const Shelf& shelf) const {
    return shelf.gaps.size() == 1 && shelf.gaps[0].width == side_;
  }
  [[nodiscard]] std::optional<PagePlace> placeOnUsedShelf(glm::ivec2 size, int highest);
  [[nodiscard]] std::optional<PagePlace> placeOnNewShelf(glm::ivec2 size);

  int side_, mostPages_;
  std::vector<Page> pages_;
};

}  // namespace relief::render
