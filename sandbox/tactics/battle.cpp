// How a battle starts, what the party sees, and the player's orders.
#include "battle.hpp"

#include <algorithm>
#include <relief/sim/sight.hpp>

namespace relief::tactics {
namespace {

constexpr glm::vec3 kEyes{0, 0, 1.15f};
constexpr float kPeacefulMoves = 12;

}  // namespace

sim::SaveFormat Battle::saveFormat() {
  return sim::SaveFormat().add<Campaign>("campaign").add<Unit>("unit").add<Chest>("chest");
}

Battle::Battle(std::span<const sim::Collider> solids, std::span<const sim::Spawn> spawns,
               const Battle* before) {
  simulation.entities.set<Campaign>(simulation.entities.create());
  simulation.random = before != nullptr ? before->simulation.random : sim::Random{2026};
  if (before != nullptr)
    state() = {.map = static_cast<std::uint8_t>(before->campaign().map + 1), .bag = before->campaign().bag};
  for (const sim::Collider& solid : solids) simulation.colliders.add(solid);
  for (const sim::Spawn& spawn : spawns) add(spawn, before);
  tell(before != nullptr ? Story::Arrival : Story::Setting);
  look();
  state().selected = party_.front();
  findRange(party_.front());
}

Battle::Battle(sim::Simulation loaded) : simulation(std::move(loaded)) {
  look();
  findRange(campaign().selected);
}

void Battle::add(const sim::Spawn& spawn, const Battle* before) {
  const glm::vec3 place = spawn.transform.position;
  if (spawn.type == "block" || spawn.type == "fence")
    simulation.colliders.add(
        {.box = sim::transformed(spawn.box(), sim::matrixOf(spawn.transform)), .layers = sim::kLevelLayer});
  if (spawn.type == "exit") state().exit = place;
  if (spawn.type == "known") {
    const glm::ivec2 first = cellOf(place - (spawn.size / 2.0f));
    const glm::ivec2 size = spawn.size;
    for (int i = 0; i < size.x * size.y; ++i) remember(first + glm::ivec2(i % size.x, i / size.x));
  }
  if (spawn.type == "chest") {
    auto& chest = simulation.entities.set<Chest>(simulation.spawn({place}), {place});
    for (auto item = Item::Sword; item <= Item::Bell; item = static_cast<Item>(static_cast<int>(item) + 1)) {
      if (factsOf(item).art == spawn.property<std::string>("item", "")) chest.item = item;
    }
  }
  const auto facts = std::ranges::find(kKinds, spawn.property<std::string>("kind", ""), &KindFacts::art);
  if (spawn.type != "unit" || facts == kKinds.end()) return;
  Unit unit{static_cast<Kind>(facts - kKinds.begin()), facts->health, facts->weapon, place};
  if (before != nullptr && isHero(unit.kind))
    unit.weapon = before->unit(before->party()[facts - kKinds.begin()]).weapon;
  simulation.entities.set(simulation.spawn({place}), unit);
}

void Battle::tell(Story story) {
  state().line = static_cast<std::uint8_t>(std::ranges::find(kLines, story, &Line::story) - kLines.begin());
}

void Battle::nextLine() {
  std::optional<std::uint8_t>& line = state().line;
  if (!line) return;
  ++*line;
  if (*line == kLines.size() || kLines.at(*line).story != kLines.at(*line - 1).story) line.reset();
  if (!line && unit(campaign().selected).hasActed) selectNext();
}

void Battle::remember(glm::ivec2 cell) {
  cell += kMemoryMargin;
  if (cell == glm::clamp(cell, 0, kMemorySide - 1))
    state().remembered.at(cell.y) |= std::uint64_t{1} << cell.x;
}

bool Battle::remembers(glm::ivec2 cell) const {
  cell += kMemoryMargin;
  return cell == glm::clamp(cell, 0, kMemorySide - 1) &&
         (campaign().remembered.at(cell.y) >> cell.x & 1U) != 0;
}

bool Battle::sees(glm::ivec2 cell) const { return std::ranges::find(seen_, cell) != seen_.end(); }

void Battle::look() {
  party_.clear();
  seen_.clear();
  simulation.entities.each<Unit>([&](sim::EntityId id, const Unit& unit) {
    if (!isHero(unit.kind)) return;
    party_.push_back(id);
    const glm::vec3 eyes = glm::vec3(glm::vec2(cellOf(unit.place)) + 0.5f, unit.place.z) + kEyes;
    std::ranges::copy(sim::fieldOfView(simulation.colliders, eyes, {.range = 7.5f}),
                      std::back_inserter(seen_));
  });
  std::ranges::sort(party_, {}, [this](sim::EntityId id) { return unit(id).kind; });
  lit_.clear();
  for (const glm::ivec2 cell : seen_) {
    for (int i = 0; i < 9; ++i) remember(lit_.emplace_back(cell + glm::ivec2(i % 3, i / 3) - 1));
  }
}

sim::EntityId Battle::unitAt(glm::ivec2 cell) const {
  sim::EntityId found;
  simulation.entities.each<Unit>([&](sim::EntityId id, const Unit& unit) {
    if (cellOf(unit.steps > 0 ? unit.path[0] : unit.place) == cell) found = id;
  });
  return found;
}

sim::EntityId Battle::actor() const {
  sim::EntityId found = campaign().selected;
  simulation.entities.each<Unit>([&](sim::EntityId id, const Unit& unit) {
    if (!isHero(unit.kind) && unit.steps > 0 && sees(cellOf(unit.place))) found = id;
  });
  return campaign().strike ? campaign().strike->to : found;
}

bool Battle::isFreeFor(sim::EntityId id, glm::vec3 place) const {
  const sim::EntityId holder = unitAt(cellOf(place));
  return !holder || holder == id;
}

// A unit passes its friends, but not its foes or a chest. The party goes only where it has seen.
void Battle::findRange(sim::EntityId id, std::optional<float> budget) {
  const Unit& walker = unit(id);
  const auto weightAt = [&](glm::vec3 place) {
    const sim::EntityId holder = unitAt(cellOf(place));
    bool isBarred = (holder && isHero(unit(holder).kind) != isHero(walker.kind)) ||
                    (isHero(walker.kind) && !remembers(cellOf(place)));
    simulation.entities.each<Chest>([&](sim::EntityId, const Chest& chest) {
      isBarred = isBarred || cellOf(chest.place) == cellOf(place);
    });
    return isBarred ? INFINITY : 1.0f;
  };
  const float moves = campaign().phase == Phase::Peace ? kPeacefulMoves : factsOf(walker.kind).moves;
  reachable_ = range_.find(simulation.colliders, {.position = walker.place},
                           budget.value_or(walker.hasMoved ? 0 : moves), {.weightAt = weightAt});
}

std::optional<glm::vec3> Battle::placeToStrike(sim::EntityId attacker, sim::EntityId target) const {
  const glm::vec3 goal = unit(target).place;
  for (const sim::MoveRange::Cell& cell : reachable_) {
    if (glm::distance(cell.place, goal) <= factsOf(unit(attacker).weapon).reach + 0.2f &&
        isFreeFor(attacker, cell.place) &&
        sim::hasLineOfSight(simulation.colliders, cell.place + kEyes, goal + kEyes))
      return cell.place;
  }
  return std::nullopt;
}

glm::vec3 Battle::placeNear(sim::EntityId id, glm::vec3 goal) const {
  return std::ranges::min(reachable_, {},
                          [&](const sim::MoveRange::Cell& cell) {
                            return isFreeFor(id, cell.place)
                                       ? glm::distance(cell.place, goal) + (cell.cost / 64)
                                       : INFINITY;
                          })
      .place;
}

void Battle::walk(sim::EntityId id, glm::vec3 to, std::optional<sim::EntityId> quarry) {
  Unit& walker = own(id);
  const std::vector<glm::vec3> points = range_.pathTo(to).points;
  std::ranges::reverse_copy(points, walker.path.begin());
  walker.steps = static_cast<std::uint8_t>(points.size());
  walker.hasMoved = walker.hasMoved || (campaign().phase != Phase::Peace && !points.empty());
  walker.quarry = quarry;
}

bool Battle::awaitsOrders() const {
  return campaign().phase <= Phase::Party && !campaign().line && !isBusy();
}

void Battle::select(sim::EntityId hero) {
  if (!awaitsOrders() || unit(hero).health <= 0 || unit(hero).hasActed) return;
  state().selected = hero;
  findRange(hero);
}

void Battle::selectNext() {
  const sim::EntityId before = campaign().selected;
  for (std::size_t i = 1; i < party_.size() && campaign().selected == before; ++i)
    select(party_[(static_cast<std::size_t>(unit(before).kind) + i) % party_.size()]);
}

void Battle::endTurn() {
  if (awaitsOrders() && campaign().phase == Phase::Party) state().phase = Phase::Foes;
}

// In peace the others follow.
void Battle::order(glm::ivec2 cell) {
  if (!awaitsOrders()) return;
  const sim::EntityId hero = campaign().selected;
  const sim::EntityId other = sees(cell) ? unitAt(cell) : sim::EntityId{};
  if (other && isHero(unit(other).kind)) {
    select(other);
  } else if (const auto place = other ? placeToStrike(hero, other) : std::nullopt) {
    walk(hero, *place, other);
  } else if (campaign().phase == Phase::Peace || range_.at({cell, 0}) != nullptr) {
    const sim::MoveRange::Cell* exact = range_.at({cell, 0});
    const glm::vec3 goal =
        placeNear(hero, exact != nullptr ? exact->place : glm::vec3(glm::vec2(cell) + 0.5f, 0.5f));
    walk(hero, goal);
    const glm::vec3 behind = unit(hero).steps > 2 ? unit(hero).path[2] : unit(hero).place;
    for (const sim::EntityId follower : party_) {
      if (follower == hero || campaign().phase != Phase::Peace) continue;
      findRange(follower);
      walk(follower, placeNear(follower, glm::mix(goal, behind, 0.7f)));
    }
    findRange(hero);
  }
}

void Battle::moveItem(std::size_t from, std::size_t to) {
  std::array<Item, 8>& bag = state().bag;
  const auto heroOf = [&](std::size_t slot) {
    return slot < bag.size() ? nullptr : &own(party_.at(slot - bag.size()));
  };
  const auto itemIn = [&](std::size_t slot) -> Item& {
    return slot < bag.size() ? bag.at(slot) : heroOf(slot)->weapon;
  };
  const auto fits = [&](Item item, std::size_t slot) {
    return slot < bag.size() || factsOf(item).damage > 0;
  };
  if (Unit* hero = heroOf(to); hero != nullptr && itemIn(from) == Item::Potion) {
    hero->health = std::min(hero->health + kPotionHealth, factsOf(hero->kind).health);
    itemIn(from) = Item::None;
  } else if (fits(itemIn(from), to) && fits(itemIn(to), from)) {
    std::swap(itemIn(from), itemIn(to));
  }
}

}  // namespace relief::tactics
