// Agents move one after another, each against where the others are by then. One keeps a body's width from
// those that go before it, and may press to kClosest on those that give way to it, who then step aside. So
// nobody is squeezed by the weight of the crowd, and no arch of equals can block a door.
#include <algorithm>
#include <bit>
#include <limits>
#include <relief/sim/crowd.hpp>

#include "paths/walk_graph.hpp"
#include "placement.hpp"

namespace relief::sim {
namespace {

// A spatial hash of where the agents stood at the start of the step.
class AgentGrid {
 public:
  void fill(std::span<const Agent> agents, float cellSize, float width, glm::vec2 axes) {
    perUnit_ = axes / cellSize;
    const float across = (cellSize / (Crowd::kClosest * width)) + 1;
    mostInCell_ = static_cast<std::uint32_t>(std::clamp(2 * across * across, 32.0f, 1e9f));
    mask_ = std::bit_ceil((4 * static_cast<std::uint32_t>(agents.size())) + 16) - 1;
    starts_.assign(mask_ + 3, 0);
    for (const Agent& agent : agents) ++starts_[bucketOf(cellOf(agent.position)) + 2];
    for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    members_.resize(agents.size());
    for (std::uint32_t i = 0; i < agents.size(); ++i) {
      const glm::ivec2 cell = cellOf(agents[i].position);
      members_[starts_[bucketOf(cell) + 1]++] = {cell, i};
    }
  }

  // In a heap it visits only some, so that the work for one agent is bounded.
  template <class Visit>
  void forEachNear(glm::vec3 place, std::uint32_t self, Visit visit) const {
    const glm::ivec2 own = cellOf(place);
    for (int i = 0; i < 9; ++i) {
      const glm::ivec2 cell = own + glm::ivec2((i % 3) - 1, (i / 3) - 1);
      std::uint32_t first = starts_[bucketOf(cell)];
      std::uint32_t count = starts_[bucketOf(cell) + 1] - first;
      if (count > mostInCell_) first += self % (std::exchange(count, mostInCell_) - mostInCell_ + 1);
      for (const Member& member : std::span(members_).subspan(first, count)) {
        if (member.cell == cell && member.agent != self) visit(member.agent);
      }
    }
  }

 private:
  struct Member {
    glm::ivec2 cell;
    std::uint32_t agent;
  };

  [[nodiscard]] glm::ivec2 cellOf(glm::vec3 place) const { return glm::floor(glm::vec2(place) * perUnit_); }
  [[nodiscard]] std::uint32_t bucketOf(glm::ivec2 cell) const {
    return (static_cast<std::uint32_t>(cell.x) + (static_cast<std::uint32_t>(cell.y) * 40503U)) & mask_;
  }

  glm::vec2 perUnit_{1.0f};
  std::uint32_t mask_ = 0;
  std::uint32_t mostInCell_ = 0;  // Only a heap has more.
  std::vector<std::uint32_t> starts_;
  std::vector<Member> members_;
};

// Those on one spot part along the golden angle, which gives each another way.
glm::vec2 partingWayOf(std::uint32_t agent) {
  return directionOf(2.39996f * static_cast<float>(agent % 4096));
}

}  // namespace

struct Crowd::State {
  struct Neighbour {
    glm::vec2 towards;  // It has unit length.
    float apart;
    float room;  // The agent may come this much nearer. If that is negative, it should step back.
    std::uint32_t index;
  };

  void findNeighbours(std::span<const Agent> agents, std::uint32_t self, const Terrain& terrain,
                      float stride) {
    const Agent& agent = agents[self];
    const glm::vec3 axes = terrain.axes();
    const float reach = width + stride;
    neighbours.clear();
    grid.forEachNear(agent.position, self, [&](std::uint32_t index) {
      const glm::vec3 offset = (agents[index].position - agent.position) * axes;
      const float squared = (offset.x * offset.x) + (offset.y * offset.y);
      if (squared >= reach * reach || std::abs(offset.z) >= terrain.walker().size.z) return;
      const float apart = std::sqrt(squared);
      const bool givesWay = std::pair(agents[index].distance, index) < std::pair(agent.distance, self);
      const glm::vec2 towards = apart > 1e-5f ? glm::vec2(offset) / apart : partingWayOf(self);
      const float room = givesWay ? (apart - width) : std::max(apart - (kClosest * width), 0.0f);
      neighbours.push_back({towards, apart, room, index});
    });
  }

  [[nodiscard]] glm::vec2 avoiding(glm::vec2 delta, float stride) const {
    for (int pass = 0; pass < 2; ++pass) {
      for (const Neighbour& other : neighbours)
        delta -= other.towards * std::max(glm::dot(delta, other.towards) - other.room, 0.0f);
    }
    if (const float length = glm::length(delta); length > stride) delta *= stride / length;
    return clearOfAll(delta);
  }

  // Shortens the move so that it comes no nearer than kClosest to anybody.
  [[nodiscard]] glm::vec2 clearOfAll(glm::vec2 delta) const {
    for (const Neighbour& other : neighbours) {
      const float closing = glm::dot(delta, other.towards);
      const float most = other.apart - (kClosest * width);
      if (most >= -kSlack * width && closing > std::max(most, 0.0f)) delta *= std::max(most, 0.0f) / closing;
    }
    return delta;
  }

  // A wall may have turned the move towards somebody.
  [[nodiscard]] bool jostles(glm::vec2 delta) const {
    const float least = (kClosest - (kSlack / 2)) * width;
    return std::ranges::any_of(neighbours, [&](const Neighbour& other) {
      const float apart = glm::length((other.towards * other.apart) - delta);
      return other.apart >= least && apart < least;
    });
  }

  void advance(Agent& agent, std::uint32_t index, glm::vec2 delta, const Terrain& terrain, float seconds) {
    constexpr float kFallSpeed = 9;
    const glm::vec3 axes = terrain.axes();
    if (!agent.falling && glm::length(delta) <= terrain.cellSize() / 4) {
      for (WalkGraph::Stand& stand : graph.cellOfMember(index, agent.position, terrain).stands) {
        if (std::abs((agent.position.z * axes.z) - stand.place.z) > 2 / kStepsPerUnit ||
            !WalkGraph::isClear(stand, terrain))
          continue;
        agent.position += glm::vec3(delta, 0);
        return;
      }
    }
    const auto stepBy = [&](glm::vec2 way) {
      return terrain.step(agent.position, agent.falling, {way, -kFallSpeed * seconds});
    };
    const auto isTurnedOnSomebody = [&](const std::optional<Character>& end) {
      return end && !agent.falling && jostles(end->position - agent.position);
    };
    std::optional<Character> end = stepBy(delta);
    if (isTurnedOnSomebody(end)) end = stepBy(clearOfAll(end->position - agent.position));
    if (!end || isTurnedOnSomebody(end)) return;
    agent.position = end->position;
    agent.falling = axes.z != 0 && !end->ground;
  }

  // Returns the step back that those who go before the agent press it to take, if they press hard.
  [[nodiscard]] glm::vec2 retreat(float stride) const {
    glm::vec2 sum(0);
    for (const Neighbour& other : neighbours) {
      if (other.room < -kPressed * width) sum += other.towards * other.room;
    }
    const float length = glm::length(sum);
    return length > stride ? sum * (stride / length) : sum;
  }

  // One that is in the way, and whom its own wish or a wall keeps there, tries each way out in turn.
  void move(Agent& agent, std::uint32_t index, float stride, const Terrain& terrain, float seconds) {
    const Agent before = agent;
    const glm::vec2 axes = terrain.axes();
    advance(agent, index, avoiding(agent.wish * seconds, stride) * axes, terrain, seconds);
    const glm::vec2 back = retreat(stride);
    const auto gainOf = [&](const Agent& moved) {
      return glm::dot(glm::vec2(moved.position - before.position), back);
    };
    if (before.falling || gainOf(agent) >= kStuck * glm::dot(back, back)) return;
    const glm::vec2 left(-back.y, back.x);
    const glm::vec2 aside = glm::dot(left, agent.wish) > 0 ? -left : left;
    for (const glm::vec2 way : {back, 0.7f * (back + aside), 0.7f * (back - aside), aside}) {
      Agent tried = before;
      advance(tried, index, clearOfAll(way) * axes, terrain, seconds);
      if (glm::distance(tried.position, before.position) <= kStuck * glm::length(back)) continue;
      agent = tried;
      return;
    }
  }

  [[nodiscard]] bool overlapsNeighbour() const {
    return std::ranges::any_of(
        neighbours, [&](const Neighbour& other) { return other.apart < (kClosest - kSlack) * width; });
  }

  // Those who stand still in a heap are walled in by those who have left it. So all who touch it step
  // straight away from one of them, which brings no two nearer. The outermost go first.
  void makeRoom(std::span<Agent> agents, const Terrain& terrain, float seconds) {
    std::vector<bool> isReached(agents.size());
    std::vector<std::pair<float, std::uint32_t>> touching;  // Each has its distance from the middle.
    for (const std::uint32_t first : heaped) {
      if (isReached[first]) continue;
      isReached[first] = true;
      const glm::vec2 middle = agents[first].position;
      touching.assign(1, {0.0f, first});
      for (std::size_t next = 0; next < touching.size(); ++next) {
        findNeighbours(agents, touching[next].second, terrain, agents[first].speed * seconds);
        for (const Neighbour& other : neighbours) {
          if (isReached[other.index]) continue;
          isReached[other.index] = true;
          touching.emplace_back(glm::distance(glm::vec2(agents[other.index].position), middle), other.index);
        }
      }
      std::ranges::sort(touching, std::greater{});
      for (const auto& [apart, index] : touching) {
        Agent& agent = agents[index];
        if (index == first || agent.falling) continue;
        const glm::vec3 before = agent.position;
        const glm::vec2 way = apart > 1e-5f ? (glm::vec2(before) - middle) / apart : partingWayOf(index);
        const float stride = std::max(agent.speed - glm::length(agent.velocity), 0.0f) * seconds;
        findNeighbours(agents, index, terrain, stride);
        if (const glm::vec2 delta = way * stride * glm::vec2(terrain.axes()); !jostles(delta))
          advance(agent, index, delta, terrain, seconds);
        agent.velocity += glm::vec2(agent.position - before) / seconds;
      }
    }
  }

  static constexpr float kSlack = 0.002f;  // Rounding may take this share of the width.
  // An agent that should step back by this share of the width is in the way.
  static constexpr float kPressed = 0.15f;
  // A move that comes to less than this share of its length has failed.
  static constexpr float kStuck = 0.1f;

  WalkGraph graph;
  AgentGrid grid;
  float width = 0;
  std::vector<Neighbour> neighbours;
  std::vector<std::uint32_t> heaped;
  std::vector<Agent> gathered;
};

Crowd::Crowd() : state_(std::make_unique<State>()) {}
Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::move(const Colliders& colliders, const Character& body, std::span<Agent> agents, float seconds,
                 const PathSettings& settings) {
  State& state = *state_;
  const Terrain terrain(colliders, body, settings);
  state.graph.refresh(terrain);
  state.width = std::max(body.size.x, body.size.y);
  const auto strideOf = [&](const Agent& agent) {
    return std::max(agent.speed, glm::length(agent.wish)) * seconds;
  };
  float longest = 0;
  for (const Agent& agent : agents) {
    expect(glm::length(agent.position) < 1e7f && std::abs(agent.speed) + glm::length(agent.wish) < 1e7f &&
               seconds >= 0 && seconds < 1e3f && state.width >= 0.01f,
           "InvalidAgent",
           "an agent needs a finite place, speed and wish, a body with a width, and a step's time");
    longest = std::max(longest, strideOf(agent));
  }
  const auto fillGrid = [&] {
    state.grid.fill(agents, state.width + (2 * longest), state.width, terrain.axes());
  };
  fillGrid();
  state.heaped.clear();
  for (std::uint32_t i = 0; i < agents.size() && seconds > 0; ++i) {
    Agent& agent = agents[i];
    const glm::vec3 before = agent.position;
    state.findNeighbours(agents, i, terrain, strideOf(agent));
    state.move(agent, i, strideOf(agent), terrain, seconds);
    agent.velocity = glm::vec2(agent.position - before) / seconds;
    if (!agent.falling && state.overlapsNeighbour()) state.heaped.push_back(i);
  }
  if (state.heaped.empty()) return;
  fillGrid();
  state.makeRoom(agents, terrain, seconds);
}

void Crowd::move(Simulation& simulation, const Character& body, float seconds, const PathSettings& settings) {
  std::vector<Agent>& agents = state_->gathered;
  agents.clear();
  simulation.entities.each<Agent>([&](EntityId, const Agent& agent) { agents.push_back(agent); });
  move(simulation.colliders, body, agents, seconds, settings);
  auto next = agents.begin();
  simulation.entities.each<Agent>([&](EntityId entity, Agent& agent) {
    agent = *next++;
    if (const Placed* placed = simulation.entities.find<Placed>(entity))
      simulation.transforms.setWorldPosition(placed->node, agent.position);
  });
}

}  // namespace relief::sim
