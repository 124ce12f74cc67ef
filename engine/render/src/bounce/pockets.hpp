// A pocket is a space that holds no probe, such as a cupboard or a room narrower than the probes' spacing.
// The probes round it would shine in through its walls. So the light in it is limited to what its own surfels
// find.
#pragma once

#include "scenery/scenery.hpp"

namespace relief::render {

inline constexpr int kPocketSteps = 65535;  // A pocket's box is stored in so many steps to a cell.

// The part of a pocket that lies in the cell round one probe.
struct Pocket {
  int probe = 0;
  Bounds box;  // It counts cells from the low corner of that one.
  // The box has more than the pocket in it, so the limit holds only where the probes' planes hide them all
  // too.
  bool isRough = false;
  std::vector<std::uint32_t> surfels;

  // Each number has the box's low side in its low half, and its high side in the other.
  [[nodiscard]] glm::uvec3 packedBox() const;
};

class PocketFinder {
 public:
  // The pockets are kept in the order of their probes. The rays note their patches in `seen`.
  PocketFinder(Scenery& scenery, SeenPatches& seen, std::vector<Pocket>& pockets);

  // Adds a surfel of the first of those patches to the pockets, if it sees no probe.
  void look(std::uint32_t number);
  void finish();

 private:
  // The place and the reach count cells.
  SceneryHit cast(glm::vec3 from, glm::vec3 way, float reach);
  bool seesProbe(glm::vec3 place);

  Scenery& scenery_;
  SeenPatches& seen_;
  std::vector<Pocket>& pockets_;
  const Patch& patch_;
  float spacing_;
};

}  // namespace relief::render
