#include "assets/shelf_packer.hpp"

#include <algorithm>

namespace relief::render {

std::optional<PagePlace> ShelfPacker::place(glm::ivec2 size) {
  if (const auto snug = placeOnUsedShelf(size, size.y + (size.y / 4))) return snug;
  if (const auto opened = placeOnNewShelf(size)) return opened;
  if (const auto loose = placeOnUsedShelf(size, side_)) return loose;
  if (pageCount() == mostPages_) return std::nullopt;
  pages_.push_back({Shelf{0, side_, {{0, side_}}}});
  return placeOnNewShelf(size);
}

std::optional<PagePlace> ShelfPacker::placeOnUsedShelf(glm::ivec2 size, int highest) {
  for (int page = 0; page < pageCount(); ++page) {
    for (Shelf& shelf : pages_[page]) {
      if (shelf.height < size.y || shelf.height > highest || isEmpty(shelf)) continue;
      const auto gap = std::ranges::find_if(shelf.gaps, [&](Gap one) { return one.width >= size.x; });
      if (gap == shelf.gaps.end()) continue;
      const PagePlace place{{gap->left, shelf.top}, page};
      *gap = {gap->left + size.x, gap->width - size.x};
      if (gap->width == 0) shelf.gaps.erase(gap);
      return place;
    }
  }
  return std::nullopt;
}

std::optional<PagePlace> ShelfPacker::placeOnNewShelf(glm::ivec2 size) {
  for (int page = 0; page < pageCount(); ++page) {
    Page& shelves = pages_[page];
    const auto room =
        std::ranges::find_if(shelves, [&](const Shelf& one) { return one.height >= size.y && isEmpty(one); });
    if (room == shelves.end()) continue;
    const Shelf rest{room->top + size.y, room->height - size.y, room->gaps};
    const PagePlace place{{0, room->top}, page};
    *room = {room->top, size.y, {}};
    if (size.x < side_) room->gaps.push_back({size.x, side_ - size.x});
    if (rest.height > 0) shelves.insert(room + 1, rest);
    return place;
  }
  return std::nullopt;
}

void ShelfPacker::free(PagePlace place, glm::ivec2 size) {
  Page& shelves = pages_[place.page];
  auto shelf = std::ranges::lower_bound(shelves, place.position.y, {}, &Shelf::top);
  std::vector<Gap>& gaps = shelf->gaps;
  auto gap = gaps.insert(std::ranges::lower_bound(gaps, place.position.x, {}, &Gap::left),
                         {place.position.x, size.x});
  const auto joinGaps = [&](auto first) {
    if (first + 1 == gaps.end() || first->left + first->width != first[1].left) return;
    first->width += first[1].width;
    gaps.erase(first + 1);
  };
  joinGaps(gap);
  if (gap != gaps.begin()) joinGaps(gap - 1);

  const auto joinShelves = [&](auto first) {
    if (first + 1 == shelves.end() || !isEmpty(first[0]) || !isEmpty(first[1])) return;
    first->height += first[1].height;
    shelves.erase(first + 1);
  };
  joinShelves(shelf);
  if (shelf != shelves.begin()) joinShelves(shelf - 1);
  while (!pages_.empty() && pages_.back().size() == 1 && isEmpty(pages_.back()[0])) pages_.pop_back();
}

}  // namespace relief::render
