// The GPU's table of PieceRecords, two for each slot of the atlas. It sends only those that have changed.
#pragma once

#include "assets/asset_store.hpp"
#include "shading/uploader.hpp"

namespace relief::render {

class PieceTable {
 public:
  void update(const AssetStore& store, Uploader& uploader);

  Table table{4};

 private:
  std::uint64_t seen_ = 0;  // So many of the store's changes have been followed.
  std::vector<std::uint32_t> changed_;
  std::vector<PieceRecord> rows_;
};

}  // namespace relief::render
