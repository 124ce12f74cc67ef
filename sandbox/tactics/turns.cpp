// What happens by itself in a battle: walks and blows play out, phases change, and the foes take their turn.
#include <algorithm>

#include "battle.hpp"

namespace relief::tactics {

bool Battle::isBusy() const {
  bool isAnyoneOn = campaign().strike.has_value();
  simulation.entities.each<Unit>(
      [&](sim::EntityId, const Unit& unit) { isAnyoneOn = isAnyoneOn || unit.steps > 0 || unit.quarry; });
  return isAnyoneOn;
}

void Battle::step() {
  if (!campaign().line && isBusy()) {
    advanceWalkers();
    advanceStrike();
    if (!isBusy()) settle();
  } else if (!campaign().line && campaign().phase == Phase::Foes) {
    sim::EntityId next;
    simulation.entities.each<Unit>([&](sim::EntityId id, const Unit& unit) {
      if (!next && unit.isAwake && !unit.hasActed) next = id;
    });
    if (next) {
      moveFoe(next);
    } else {
      beginRound();
    }
  }
  simulation.finishStep();
}

void Battle::advanceWalkers() {
  constexpr float kStride = 5.0f / 60;
  bool hasSightChanged = false;
  simulation.entities.each<Unit>([&](sim::EntityId id, Unit& walker) {
    if (walker.steps > 0) {
      const glm::ivec2 before = cellOf(walker.place);
      const glm::vec3 way = walker.path.at(walker.steps - 1) - walker.place;
      walker.heading = way;
      walker.place = glm::length(way) <= 1.01f * kStride ? walker.path.at(--walker.steps)
                                                         : walker.place + (glm::normalize(way) * kStride);
      simulation.transforms.setLocalPosition(simulation.node(id), walker.place);
      hasSightChanged =
          hasSightChanged || (isHero(walker.kind) && (cellOf(walker.place) != before || walker.steps == 0));
    } else if (const std::optional<sim::EntityId> quarry = std::exchange(walker.quarry, std::nullopt)) {
      walker.heading = unit(*quarry).place - walker.place;
      walker.hasActed = true;
      state().strike = {id, *quarry, factsOf(walker.weapon).damage + simulation.random.between(0, 1)};
    }
  });
  if (hasSightChanged) look();
}

void Battle::advanceStrike() {
  std::optional<Strike>& strike = state().strike;
  if (!strike) return;
  Unit& target = own(strike->to);
  if (++strike->ticks == Strike::kLands) target.health = std::max(target.health - strike->damage, 0);
  if (strike->ticks < Strike::kEnds) return;
  if (target.kind == Kind::Chief && !target.isAwake) tell(Story::Challenge);
  target.isAwake = !isHero(target.kind);
  if (target.health == 0 && target.kind == Kind::Chief) {
    state().phase = Phase::Won;
    state().bag.back() = Item::Bell;
    tell(Story::Triumph);
  }
  if (target.health == 0 && !isHero(target.kind)) simulation.destroy(strike->to);
  strike.reset();
}

void Battle::openChests() {
  simulation.entities.each<Chest>([&](sim::EntityId, Chest& chest) {
    const auto isBeside = [&](sim::EntityId hero) {
      return glm::distance(unit(hero).place, chest.place) < 1.2f;
    };
    const auto slot = std::ranges::find(state().bag, Item::None);
    if (chest.item == Item::None || slot == state().bag.end() || std::ranges::none_of(party_, isBeside))
      return;
    state().found = *slot = std::exchange(chest.item, Item::None);
    state().foundAt = simulation.tick();
  });
}

void Battle::wakeFoes() {
  simulation.entities.each<Unit>([&](sim::EntityId, Unit& foe) {
    const float alertDistance = foe.place.z > 0.5f ? 4 : 6.5f;  // Those on the terrace wait for their guests.
    const auto isNear = [&](sim::EntityId hero) {
      return glm::distance(unit(hero).place, foe.place) < alertDistance;
    };
    if (isHero(foe.kind) || foe.isAwake || !sees(cellOf(foe.place)) || std::ranges::none_of(party_, isNear))
      return;
    foe.isAwake = true;
    if (foe.kind == Kind::Chief) tell(Story::Challenge);
  });
}

// It is called whenever all have come to rest.
void Battle::settle() {
  if (campaign().phase == Phase::Won) return;
  openChests();
  wakeFoes();
  bool isAnyAwake = false;
  simulation.entities.each<Unit>(
      [&](sim::EntityId, const Unit& unit) { isAnyAwake = isAnyAwake || unit.isAwake; });
  const auto stands = [this](sim::EntityId hero) { return unit(hero).health > 0; };
  const auto isReady = [&](sim::EntityId hero) { return stands(hero) && !unit(hero).hasActed; };
  const auto isAtExit = [this](sim::EntityId hero) {
    return campaign().exit && glm::distance(unit(hero).place, *campaign().exit) < 1.2f;
  };
  Campaign& now = state();
  if (std::ranges::none_of(party_, stands)) {
    now.phase = Phase::Lost;
  } else if (!isAnyAwake) {
    now.phase = std::ranges::any_of(party_, isAtExit) ? Phase::Leaving : Phase::Peace;
    now.round = 0;
    for (const sim::EntityId id : party_) {
      Unit& hero = own(id);
      hero.health = std::max(hero.health, factsOf(hero.kind).health / 2);
      hero.hasMoved = hero.hasActed = false;
    }
  } else if (now.phase == Phase::Peace) {
    beginRound();
  } else if (now.phase == Phase::Party && std::ranges::none_of(party_, isReady)) {
    now.phase = Phase::Foes;
  }
  if (!isReady(now.selected)) selectNext();
  findRange(now.selected);
}

void Battle::beginRound() {
  simulation.entities.each<Unit>([](sim::EntityId, Unit& unit) { unit.hasMoved = unit.hasActed = false; });
  state().phase = Phase::Party;
  ++state().round;
  state().selected =
      *std::ranges::find_if(party_, [this](sim::EntityId hero) { return unit(hero).health > 0; });
  findRange(campaign().selected);
}

// It strikes the hero that it can reach with the fewest steps, or else comes nearer by the shortest way.
void Battle::moveFoe(sim::EntityId id) {
  constexpr float kFarthestChase = 30;
  const float moves = factsOf(unit(id).kind).moves;
  findRange(id, kFarthestChase);
  own(id).hasActed = true;
  const sim::MoveRange::Cell* best = nullptr;
  sim::EntityId quarry;
  for (const sim::EntityId hero : party_) {
    const std::optional<glm::vec3> place = unit(hero).health > 0 ? placeToStrike(id, hero) : std::nullopt;
    if (place && (best == nullptr || range_.at(*place)->cost < best->cost))
      std::tie(best, quarry) = std::pair(range_.at(*place), hero);
  }
  if (best == nullptr) return;
  const bool arrives = best->cost <= moves;
  while (best->cost > moves || !isFreeFor(id, best->place)) best = &reachable_[best->from];
  walk(id, best->place, arrives ? std::optional(quarry) : std::nullopt);
}

}  // namespace relief::tactics
