#include "drawables/quads/piece_table.hpp"

#include <algorithm>
#include <numeric>

namespace relief::render {

void PieceTable::update(const AssetStore& store, Uploader& uploader) {
  constexpr std::size_t kSlotBytes = sizeof(StoredPiece::records);
  const ImageStore& images = store.images;
  const auto lock = store.core.lock();
  changed_.clear();
  const bool isKnown = images.changes().since(std::exchange(seen_, images.changes().count()),
                                              [this](const PieceChange& change) {
                                                if (change.patch.size.x == 0)
                                                  changed_.push_back(change.piece);
                                              });
  if (uploader.reserve(table, images.size() * kSlotBytes, Slack::Quarter) || !isKnown) {
    changed_.resize(images.size());
    std::iota(changed_.begin(), changed_.end(), 0U);
  }
  std::ranges::sort(changed_);
  changed_.erase(std::ranges::unique(changed_).begin(), changed_.end());
  // Slots that follow each other go in one write.
  for (std::size_t i = 0; i < changed_.size();) {
    const std::uint32_t first = changed_[i];
    rows_.clear();
    for (std::uint32_t slot = first; i < changed_.size() && changed_[i] == slot; ++i, ++slot)
      rows_.insert(rows_.end(), images.at(slot).records.begin(), images.at(slot).records.end());
    uploader.write(table, first * kSlotBytes, std::as_bytes(std::span(rows_)));
  }
}

}  // namespace relief::render
