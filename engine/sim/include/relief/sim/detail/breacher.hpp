// Cuts one hole after another out of blocks, so that the pieces grow in proportion to the holes. This header
// is for the engine.
#pragma once

#include <cstdint>
#include <relief/sim/blocks.hpp>

namespace relief::sim {

class SaveWriter;
class SaveReader;

class Breacher {
 public:
  // The pieces of one block share a family. A block that was never cut has none.
  enum class Family : std::uint32_t { None };

  // A block's first holes split it as cutOut() does, which state hashes rely on. That leaves strips that each
  // later hole would cut again, so from then on a piece is cut across its longest side first.
  static constexpr std::uint32_t kPlainHoles = 64;

  // Starts on the next hole. One that is not finite, or whose min is above its max, throws Misuse.
  void begin(const Block& hole);
  // As cutOut(), with that hole. If it cuts the block, `family` becomes that of the pieces.
  [[nodiscard]] std::optional<std::vector<Block>> cut(const Block& block, Family& family);

  void save(SaveWriter& out) const;
  void load(SaveReader& in);
  [[nodiscard]] bool knows(Family family) const {
    return static_cast<std::size_t>(family) <= families_.size();
  }

 private:
  struct Count {
    std::uint32_t holes = 0;
    std::uint64_t lastHole = 0;
  };

  std::vector<Count> families_;
  Block hole_;
  std::uint64_t holes_ = 0;
};

}  // namespace relief::sim
