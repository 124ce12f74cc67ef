// A million pairs of boxes whose bounds overlap, as a broad phase hands them on.
#ifdef RELIEF_HAS_PEERS
#include <fcl/math/bv/OBB.h>
#endif

#include <relief/sim/broad_phase.hpp>

#include "sim_sides.hpp"

namespace relief::bench {
namespace {

struct BoxPairs {
  std::vector<sim::Obb> boxes;
  std::vector<sim::IndexPair> pairs;
};

// FCL widens each box by a millionth, so pairs that all but touch are left out.
BoxPairs makeBoxPairs() {
  constexpr std::size_t kPairs = 1'000'000;
  Dice dice;
  BoxPairs made;
  std::vector<sim::Aabb> bounds;
  for (int i = 0; i < 100'000; ++i) {
    const glm::mat3 axes = glm::mat3_cast(dice.turn());
    made.boxes.push_back({dice.vector() * 28.0f, {axes[0], axes[1], axes[2]}, 0.6f + 0.4f * dice.vector()});
    bounds.push_back(sim::boundsOf(made.boxes.back()));
  }
  sim::BroadPhase broadPhase;
  for (const sim::IndexPair pair : broadPhase.pairsOf(bounds)) {
    const auto hitsWhenGrown = [&](float by) {
      const sim::Obb& box = made.boxes[pair.first];
      return sim::overlaps({box.center, box.axes, box.halfExtents + by}, made.boxes[pair.second],
                           sim::CollisionSpace::Volume);
    };
    if (made.pairs.size() < kPairs && hitsWhenGrown(1e-3f) == hitsWhenGrown(-1e-3f))
      made.pairs.push_back(pair);
  }
  if (made.pairs.size() < kPairs) throw std::runtime_error("too few of the boxes are near each other");
  return made;
}

using Hits = std::vector<std::uint8_t>;

std::unique_ptr<Side> hitSide(std::size_t pairs, const std::function<void(Hits&)>& work) {
  const auto hits = std::make_shared<Hits>(pairs);
  return computingSide([=] { work(*hits); }, [=] { return std::vector<float>(hits->begin(), hits->end()); });
}

#ifdef RELIEF_HAS_PEERS
template <class Number>
std::unique_ptr<Side> fclSide(const BoxPairs& work) {
  const auto vectorOf = [](glm::vec3 v) { return fcl::Vector3<Number>(v.x, v.y, v.z); };
  std::vector<fcl::OBB<Number>> boxes;
  for (const sim::Obb& box : work.boxes) {
    fcl::OBB<Number>& made = boxes.emplace_back();
    for (int i = 0; i < 3; ++i) made.axis.col(i) = vectorOf(box.axes.at(i));
    made.To = vectorOf(box.center);
    made.extent = vectorOf(box.halfExtents);
  }
  return hitSide(work.pairs.size(), [&work, boxes](Hits& hits) {
    for (std::size_t i = 0; const auto [a, b] : work.pairs) hits[i++] = boxes[a].overlap(boxes[b]) ? 1 : 0;
  });
}
#endif

}  // namespace

void enterBoxTests(Contest& contest, Pairs pairs, bool alone) {
  const auto work = std::make_shared<const BoxPairs>(makeBoxPairs());
  contest.advance = [work] {};
  contest.entrants.push_back(
      {"Relief", hitSide(work->pairs.size(), [work, pairs](Hits& hits) {
         if (pairs == Pairs::AllAtOnce) {
           sim::overlaps(work->boxes, work->pairs, sim::CollisionSpace::Volume, hits);
           return;
         }
         for (std::size_t i = 0; const auto [a, b] : work->pairs)
           hits[i++] = sim::overlaps(work->boxes[a], work->boxes[b], sim::CollisionSpace::Volume) ? 1 : 0;
       })});
  if (alone) return;
#ifdef RELIEF_HAS_PEERS
  contest.entrants.push_back({"FCL", fclSide<float>(*work)});
  contest.entrants.push_back({"FCL", fclSide<double>(*work)});
#endif
}

}  // namespace relief::bench
