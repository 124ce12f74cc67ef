// Dijkstra's search outwards from the goal, along the walks that lead towards it.
#include <limits>
#include <relief/sim/crowd.hpp>

#include "paths/walk_graph.hpp"

namespace relief::sim {

struct FlowField::State {
  using Stand = WalkGraph::Stand;

  void search(const Terrain& terrain) {
    number = graph.spread(*end, settings.maxCells, [&](Stand& stand, const auto& reach) {
      for (std::size_t way = 0; way < kWays.size(); ++way) {
        for (Stand& before : graph.neighbourOf(*stand.cell, way, terrain).stands) {
          if (graph.linksOf(before, terrain).at(way ^ 1U) == &stand)
            reach(before, costOf(before.place, stand.place));
        }
      }
    });
  }

  // On open ground the ways downhill are blended, so that a crowd does not file along the grid's lines.
  glm::vec2 headingAt(Stand& stand) const {
    if (stand.heading) return *stand.heading;
    const glm::vec2 best = stand.via->place - stand.place;
    glm::vec2 sum(0);
    for (const Stand* next : stand.links) {
      if (next == nullptr || next->search != number || next->cost >= stand.cost) continue;
      const glm::vec2 way = next->place - stand.place;
      const float fall = static_cast<float>(stand.cost - next->cost) / glm::length(way);
      if (glm::dot(way, best) > 0) sum += glm::normalize(way) * (fall * fall * fall);
    }
    return stand.heading.emplace(glm::normalize(sum));
  }

  // A walk is known to be free only from the middle of a cell, so one that a corner has stopped goes there
  // first.
  static glm::vec2 wayRound(const Agent& agent, const Stand& stand, glm::vec2 way, const Terrain& terrain) {
    const glm::vec3 place = agent.position * terrain.axes();
    const glm::vec2 ahead = glm::normalize(way);
    glm::vec2 toMiddle = stand.place - place;
    // A step back would cost it the right of way.
    toMiddle -= ahead * std::min(glm::dot(toMiddle, ahead), 0.0f);
    const float probe = terrain.walker().size.x / 4;
    const bool isStopped = glm::length(agent.velocity) < agent.speed / 4 &&
                           glm::length(toMiddle) > probe / 8 &&
                           !terrain.walk(place, glm::vec2(place) + (ahead * probe), Terrain::End::AtBrink);
    return isStopped ? glm::normalize(toMiddle) : ahead;
  }

  void steer(Agent& agent, std::size_t member, const Terrain& terrain) {
    agent.wish = {0, 0};
    agent.distance = std::numeric_limits<float>::infinity();
    if (end == nullptr) return;
    WalkGraph::Cell& cell = graph.cellOfMember(member, agent.position, terrain);
    Stand* stand = graph.standOf(cell, agent.position, terrain);
    if (stand == nullptr || stand->search != number) return;
    const glm::vec3 place = agent.position * terrain.axes();
    const bool isClear = stand->cell == &cell && WalkGraph::isClear(*stand, terrain);
    const auto walksToGoal = [&] {
      const std::optional<glm::vec3> reached = terrain.walk(place, goal, Terrain::End::AtBrink);
      return reached && terrain.standsAt(*reached, goal);
    };
    const bool isLast = stand == end || (stand->via == end && (isClear || walksToGoal()));
    const glm::vec2 way = (isLast ? goal : stand->via->place) - place;
    agent.distance = glm::length(way);
    if (!isLast) {
      agent.distance += static_cast<float>(static_cast<double>(stand->via->cost) / kStepsPerUnit) +
                        glm::distance(glm::vec2(end->place), glm::vec2(goal));
    }
    if (agent.distance <= agent.reach) return;
    if (isClear && !isLast) {
      agent.wish = headingAt(*stand) * agent.speed;
    } else if (glm::length(way) > 0) {
      agent.wish = (isClear ? glm::normalize(way) : wayRound(agent, *stand, way, terrain)) * agent.speed;
    }
  }

  Character body;
  PathSettings settings;
  glm::vec3 goal{0.0f};
  WalkGraph graph;
  Stand* end = nullptr;
  std::uint64_t number = 0;
};

FlowField::FlowField() : state_(std::make_unique<State>()) {}
FlowField::FlowField(FlowField&&) noexcept = default;
FlowField& FlowField::operator=(FlowField&&) noexcept = default;
FlowField::~FlowField() = default;

void FlowField::aim(const Colliders& colliders, const Character& body, glm::vec3 goal,
                    const PathSettings& settings) {
  State& state = *state_;
  state.body = body;
  const bool hasOtherSettings = std::exchange(state.settings, settings) != settings;
  const Terrain terrain(colliders, body, state.settings);
  if (state.graph.refresh(terrain) || hasOtherSettings) state.end = nullptr;
  state.goal = terrain.groundUnder(terrain.restored(terrain.roomFor(goal)));
  WalkGraph::Stand* end = state.graph.standOf(state.goal, terrain, WalkGraph::Role::Goal);
  if (std::exchange(state.end, end) != end && end != nullptr) state.search(terrain);
}

void FlowField::steer(const Colliders& colliders, std::span<Agent> agents) {
  const Terrain terrain(colliders, state_->body, state_->settings);
  for (std::size_t i = 0; i < agents.size(); ++i) state_->steer(agents[i], i, terrain);
}

void FlowField::steer(Simulation& simulation) {
  const Terrain terrain(simulation.colliders, state_->body, state_->settings);
  std::size_t member = 0;
  simulation.entities.each<Agent>([&](EntityId, Agent& agent) { state_->steer(agent, member++, terrain); });
}

}  // namespace relief::sim
