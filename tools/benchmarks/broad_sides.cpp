// 100,000 boxes that each move by about their own size in a step. They slide on one floor, so that Box2D's
// two dimensions have the same answer.
#ifdef RELIEF_HAS_PEERS
#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <box2d/b2_broad_phase.h>
#endif

#include <algorithm>
#include <relief/sim/broad_phase.hpp>

#include "sim_sides.hpp"

namespace relief::bench {
namespace {

using FoundPairs = std::vector<sim::IndexPair>;

struct Movers {
  static constexpr float kRoom = 400;

  Movers() {
    Dice dice;
    for (int i = 0; i < 100'000; ++i) {
      // One in a hundred is large.
      const glm::vec2 half = (0.5f + 0.25f * glm::vec2(dice.vector())) * (i % 100 == 0 ? 6.0f : 1.0f);
      const glm::vec2 middle = dice.vector() * kRoom;
      boxes.push_back({{middle - half, 0}, {middle + half, 1}});
      steps.emplace_back(glm::vec2(dice.vector()), 0);
    }
  }

  void advance() {
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      for (int axis = 0; axis < 2; ++axis) {
        if (std::abs(boxes[i].min[axis]) > kRoom)
          steps[i][axis] = -std::copysign(steps[i][axis], boxes[i].min[axis]);
      }
      boxes[i] = {boxes[i].min + steps[i], boxes[i].max + steps[i]};
    }
  }

  // The peers keep widened boxes, so what they find is tested again.
  void keep(std::uint32_t a, std::uint32_t b, FoundPairs& found) const {
    if (sim::overlaps(boxes[a], boxes[b])) found.push_back({std::min(a, b), std::max(a, b)});
  }
  [[nodiscard]] void* tagOf(std::size_t index) const { return const_cast<sim::Aabb*>(&boxes[index]); }
  [[nodiscard]] std::uint32_t indexOf(const void* tag) const {
    return static_cast<std::uint32_t>(static_cast<const sim::Aabb*>(tag) - boxes.data());
  }

  std::vector<sim::Aabb> boxes;
  std::vector<glm::vec3> steps;
};

template <class Finder, class... Settings>
std::unique_ptr<Side> finderSide(const Movers& movers, Settings... settings) {
  const auto finder = std::make_shared<Finder>(movers, settings...);
  const auto found = std::make_shared<FoundPairs>();
  const auto work = [=] {
    found->clear();
    finder->find(*found);
  };
  return computingSide(work, [=] {
    std::ranges::sort(*found);
    std::vector<float> numbers;
    for (const auto [a, b] : *found)
      numbers.insert(numbers.end(), {static_cast<float>(a), static_cast<float>(b)});
    return numbers;
  });
}

struct ReliefFinder {
  explicit ReliefFinder(const Movers& all) : movers(all) {}
  void find(FoundPairs& found) {
    const std::span<const sim::IndexPair> pairs = broadPhase.pairsOf(movers.boxes);
    found.assign(pairs.begin(), pairs.end());
  }

  const Movers& movers;
  sim::BroadPhase broadPhase;
};

#ifdef RELIEF_HAS_PEERS
// It looks for pairs as each box moves, or for all of them at the end.
class BulletFinder {
 public:
  BulletFinder(const Movers& movers, bool deferred) : movers_(movers) {
    tree_.m_deferedcollide = deferred;
    for (std::size_t i = 0; const sim::Aabb& box : movers.boxes)
      proxies_.push_back(
          tree_.createProxy(vectorOf(box.min), vectorOf(box.max), 0, movers.tagOf(i++), 1, 1, nullptr));
  }
  BulletFinder(const BulletFinder&) = delete;
  BulletFinder& operator=(const BulletFinder&) = delete;
  ~BulletFinder() {
    std::ranges::for_each(proxies_, [](btBroadphaseProxy* proxy) { btAlignedFree(proxy); });
  }

  void find(FoundPairs& found) {
    for (std::size_t i = 0; const sim::Aabb& box : movers_.boxes)
      tree_.setAabb(proxies_[i++], vectorOf(box.min), vectorOf(box.max), nullptr);
    tree_.calculateOverlappingPairs(nullptr);
    const btBroadphasePairArray& pairs = tree_.getOverlappingPairCache()->getOverlappingPairArray();
    for (int i = 0; i < pairs.size(); ++i)
      movers_.keep(movers_.indexOf(pairs[i].m_pProxy0->m_clientObject),
                   movers_.indexOf(pairs[i].m_pProxy1->m_clientObject), found);
  }

 private:
  static btVector3 vectorOf(glm::vec3 v) { return {v.x, v.y, v.z}; }

  const Movers& movers_;
  btDbvtBroadphase tree_;
  std::vector<btBroadphaseProxy*> proxies_;
};

// It is told each box's step, and so widens the box to last several, or is not. It reports only pairs with a
// box that it has had to move, so the others are kept as its contact manager keeps them.
class Box2dFinder {
 public:
  Box2dFinder(const Movers& movers, bool predicts) : movers_(movers), predicts_(predicts) {
    for (std::size_t i = 0; const sim::Aabb& box : movers.boxes)
      proxies_.push_back(tree_.CreateProxy(boundsOf(box), movers.tagOf(i++)));
    partners_.resize(proxies_.size());
  }

  void find(FoundPairs& found) {
    for (std::size_t i = 0; i < proxies_.size(); ++i) {
      const glm::vec3 step = predicts_ ? movers_.steps[i] : glm::vec3(0);
      tree_.MoveProxy(proxies_[i], boundsOf(movers_.boxes[i]), {step.x, step.y});
    }
    tree_.UpdatePairs(this);
    for (std::uint32_t a = 0; a < partners_.size(); ++a) {
      std::erase_if(partners_[a],
                    [&](std::uint32_t b) { return !tree_.TestOverlap(proxies_[a], proxies_[b]); });
      for (const std::uint32_t b : partners_[a]) movers_.keep(a, b, found);
    }
  }

  // NOLINTNEXTLINE(readability-identifier-naming): Box2D calls it
  void AddPair(const void* first, const void* second) {
    std::vector<std::uint32_t>& partners =
        partners_[std::min(movers_.indexOf(first), movers_.indexOf(second))];
    const std::uint32_t other = std::max(movers_.indexOf(first), movers_.indexOf(second));
    if (std::ranges::find(partners, other) == partners.end()) partners.push_back(other);
  }

 private:
  static b2AABB boundsOf(const sim::Aabb& box) { return {{box.min.x, box.min.y}, {box.max.x, box.max.y}}; }

  const Movers& movers_;
  bool predicts_;
  b2BroadPhase tree_;
  std::vector<int> proxies_;
  std::vector<std::vector<std::uint32_t>> partners_;
};
#endif

}  // namespace

void enterBroadPhases(Contest& contest, bool alone) {
  const auto movers = std::make_shared<Movers>();
  contest.advance = [movers] { movers->advance(); };
  contest.entrants.push_back({"Relief", finderSide<ReliefFinder>(*movers)});
  if (alone) return;
#ifdef RELIEF_HAS_PEERS
  for (const bool way : {false, true}) {
    contest.entrants.push_back({"Bullet", finderSide<BulletFinder>(*movers, way)});
    contest.entrants.push_back({"Box2D", finderSide<Box2dFinder>(*movers, way)});
  }
#endif
}

}  // namespace relief::bench
