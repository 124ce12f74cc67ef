// The BVH is left out: no answer depends on its shape, and the first question builds it again.
#include <relief/sim/detail/save_stream.hpp>

#include "collision/collider_data.hpp"

namespace relief::sim {

void Breacher::save(SaveWriter& out) const { out.put(holes_).putAll(families_); }
void Breacher::load(SaveReader& in) { in.get(holes_).getAll(families_); }

void Colliders::save(SaveWriter& out) const {
  const ColliderData& data = *data_;
  out.put(data.space).putIds(data.ids).putAll(data.inside);
  data.breacher.save(out);
  for (std::uint32_t slot = 1; slot < data.ids.end(); ++slot) {
    if (!data.ids.isLive(slot)) continue;
    const auto move = data.moves.find(slot);
    out.put(data.slots[slot].collider).put(data.slots[slot].family);
    out.put(move != data.moves.end() ? std::optional(move->second) : std::nullopt);
  }
}

void Colliders::load(SaveReader& in) {
  *this = Colliders(in.take<CollisionSpace>());
  ColliderData& data = *data_;
  in.require(data.space >= CollisionSpace::PlaneXY && data.space <= CollisionSpace::Off, "it has no space");
  in.getIds(data.ids).getAll(data.inside);
  data.breacher.load(in);
  data.slots.resize(data.ids.end());
  for (std::uint32_t slot = 1; slot < data.ids.end(); ++slot) {
    if (!data.ids.isLive(slot)) continue;
    const auto collider = in.take<Collider>();
    const auto family = in.take<Breacher::Family>();
    const auto move = in.take<std::optional<ColliderData::Move>>();
    const bool isSound = isSoundBox(collider.box) && (!move || isSoundBox(move->from)) &&
                         (!collider.breachable || collider.box.axes == Obb{}.axes) &&
                         collider.kind <= ColliderKind::Trigger && data.breacher.knows(family);
    if (!in.require(isSound, "a collider is not one that can be made")) return;
    data.slots[slot].family = family;
    data.enter(slot, collider);
    if (move) data.moves[slot] = *move;
  }
}

}  // namespace relief::sim
