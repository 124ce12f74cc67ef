// Plays a level's errands to the end with the controls that a player has, and saves that as a replay.
// Usage: relief-sandbox-bot LEVEL REPLAY
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <queue>
#include <relief/game/replay_file.hpp>
#include <relief/game/world.hpp>
#include <set>

#include "../../sandbox/rules/folk.hpp"
#include "../../sandbox/rules/rules.hpp"

namespace relief::sandbox {
namespace {

class Bot {
 public:
  explicit Bot(Course course)
      : rules_(std::move(course)), recording_(sim::Recording::startingFrom(rules_.simulation().hash())) {}

  bool play() {
    while (story().errand < rules_.course().errands.size()) {
      const Errand& errand = rules_.course().errands[story().errand];
      const sim::EntityId target = nearest(errand.kind);
      if (!target) return false;
      const bool isReached = rules_.course().sideOn ? searchWayTo(target) : walkTo(target);
      fmt::print("{:6.1f} s  {}: {} at {:.1f} {:.1f} {:.1f}\n",
                 static_cast<float>(recording_.ticks()) * kStepSeconds, errand.text,
                 isReached ? "done" : "GAVE UP", placeOf(target).x, placeOf(target).y, placeOf(target).z);
      if (!isReached) givenUp_.insert(target);
    }
    hold({}, 90);
    return true;
  }

  [[nodiscard]] const sim::Recording& recording() const { return recording_; }

 private:
  [[nodiscard]] const sim::Entities& entities() const { return rules_.simulation().entities; }
  [[nodiscard]] const Hero& hero() const { return entities().get<Hero>(rules_.hero()); }
  [[nodiscard]] const Story& story() const { return entities().get<Story>(rules_.hero()); }
  [[nodiscard]] bool isDone(sim::EntityId entity) const { return entities().find<Done>(entity) != nullptr; }
  [[nodiscard]] glm::vec3 placeOf(sim::EntityId entity) const {
    return rules_.simulation().transforms.local(rules_.simulation().node(entity)).position;
  }

  // Side-on, the next along the road comes before the errand's own, so that the road is followed to its end.
  [[nodiscard]] sim::EntityId nearest(Kind kind) const {
    const bool sideOn = rules_.course().sideOn;
    std::multimap<float, sim::EntityId> found;
    entities().each<Role>([&](sim::EntityId entity, const Role& role) {
      const bool isWanted = role.kind == kind || (sideOn && entities().find<Pickup>(entity) != nullptr);
      if (isWanted && !isDone(entity) && !givenUp_.contains(entity))
        found.emplace(sideOn ? placeOf(entity).x : glm::distance(placeOf(entity), hero().body.position),
                      entity);
    });
    return found.empty() ? sim::EntityId{} : found.begin()->second;
  }

  void hold(const Wish& wish, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      rules_.step(wish.controls());
      recording_.add(wish.controls(), rules_.simulation().hash());
    }
  }

  // By clicks. It gets behind a hen, and breaks through what it cannot go round. Where night falls, it
  // lingers.
  bool walkTo(sim::EntityId target) {
    for (int click = 0; click < 200 && !isDone(target); ++click) {
      const glm::vec3 before = hero().body.position;
      glm::vec3 goal = placeOf(target);
      const auto* hen = entities().find<Hen>(target);
      if (hen != nullptr) {
        const glm::vec2 home =
            hen->scaredSince != 0 ? hen->homeward : rules_.course().first("pen")->transform.position;
        goal -= glm::vec3(glm::normalize(home - glm::vec2(goal)) * 1.2f, 0);
      }
      hold({.goal = goal}, 1);
      for (int tick = 0; tick < (hen != nullptr ? 20 : 90) && !isDone(target); ++tick) hold({}, 1);
      if (hen != nullptr || isDone(target) || glm::distance(before, hero().body.position) > 0.05f) continue;
      hold({.direction = glm::normalize(glm::vec2(goal - before))}, 30);
      hold({.breach = true}, 1);
    }
    hold({}, entities().find<Person>(target) != nullptr
                 ? 240
                 : 30 * (rules_.course().first("hour") != nullptr ? 12 : 1));
    return isDone(target);
  }

  // Best first, over moves that each last a few ticks. It ends on the ground, and never falls.
  bool searchWayTo(sim::EntityId target) {
    constexpr int kTicks = 8;
    constexpr std::size_t kMostTries = 60'000;
    struct Try {
      std::size_t from;
      Wish wish;
      std::unique_ptr<sim::Simulation> state;
    };
    const sim::Simulation start = rules_.simulation();
    const Moment fell = hero().fell;
    std::vector<Try> tries;
    tries.push_back({0, {}, std::make_unique<sim::Simulation>(start)});
    std::priority_queue<std::pair<float, std::size_t>> open;
    std::set<std::array<long, 5>> seen;
    for (open.emplace(0, 0); !open.empty() && tries.size() < kMostTries;) {
      const std::size_t from = open.top().second;
      open.pop();
      const std::unique_ptr<sim::Simulation> state = std::move(tries[from].state);
      for (int move = 0; move < 6; ++move) {
        const Wish wish{.direction = {1 - (move % 3), 0}, .jump = move >= 3};
        rules_.rewind(*state);
        for (int tick = 0; tick < kTicks; ++tick) rules_.step(wish.controls());
        const glm::vec3 feet = hero().body.position;
        const auto ticks = static_cast<long>(rules_.simulation().tick() - start.tick());
        const std::array key{std::lround(2 * feet.x), std::lround(2 * feet.z),
                             std::lround(hero().riseSpeed / 5), ticks / 24,
                             (isDone(target) ? 2L : 0L) + (wish.jump ? 1 : 0)};
        if (hero().fell != fell || !seen.insert(key).second) continue;
        tries.push_back({from, wish, std::make_unique<sim::Simulation>(rules_.simulation())});
        const float left = isDone(target) ? 0 : glm::distance(feet, placeOf(target));
        open.emplace(-left - (2.5f * static_cast<float>(ticks) * kStepSeconds), tries.size() - 1);
        if (!isDone(target) || !hero().body.ground) continue;
        std::vector<Wish> way;
        for (std::size_t step = tries.size() - 1; step != 0; step = tries[step].from)
          way.push_back(tries[step].wish);
        rules_.rewind(start);
        std::ranges::reverse(way);
        for (const auto& step : way) hold(step, kTicks);
        return true;
      }
    }
    rules_.rewind(start);
    return false;
  }

  Rules rules_;
  sim::Recording recording_;
  std::set<sim::EntityId> givenUp_;
};

}  // namespace
}  // namespace relief::sandbox

int main(int argc, char** argv) try {
  using namespace relief;
  if (argc != 3) throw std::runtime_error("usage: relief-sandbox-bot LEVEL REPLAY");
  const Result<game::World> world = game::loadWorld(argv[1]);
  if (!world) throw std::runtime_error(world.error().message());
  sandbox::Bot bot(sandbox::Course::of(*world));
  if (!bot.play()) throw std::runtime_error("an errand could not be done");
  if (const auto written = game::writeReplay(argv[2], bot.recording()); !written)
    throw std::runtime_error(written.error().message());
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
