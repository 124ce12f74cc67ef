#include <relief/render/interpolate.hpp>

namespace relief::render {

std::optional<sim::Pose> interpolate(const sim::Snapshot& previous, const sim::Snapshot& current,
                                     sim::EntityId id, float alpha) {
  const sim::Snapshot::Entry* to = current.find(id);
  if (to == nullptr) return std::nullopt;
  const sim::Snapshot::Entry* from = previous.find(id);
  if (from == nullptr || to->teleported) return to->pose;
  // Written as a step from the old position, so that a thing at rest stays exactly where it is.
  return sim::Pose{from->pose.position + (to->pose.position - from->pose.position) * alpha,
                   glm::slerp(from->pose.rotation, to->pose.rotation, alpha),
                   from->pose.scale + (to->pose.scale - from->pose.scale) * alpha};
}

}  // namespace relief::render
