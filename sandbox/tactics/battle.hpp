// The rules. The party walks freely until a foe sees it, and then the two sides take turns. All their state
// is in the simulation, so a save can be made at any tick.
#pragma once

#include <relief/sim/move_range.hpp>
#include <relief/sim/save.hpp>
#include <relief/sim/spawn.hpp>

#include "catalogue.hpp"

namespace relief::tactics {

struct Unit {
  Kind kind = Kind::Knight;
  int health = 0;
  Item weapon = Item::None;
  glm::vec3 place{0.0f};
  glm::vec2 heading{1, -1};
  bool hasMoved = false, hasActed = false, isAwake = false;
  std::array<glm::vec3, 14> path{};  // It walks to the first `steps` of these, from the last.
  std::uint8_t steps = 0;
  std::optional<sim::EntityId> quarry;  // It strikes this one when it arrives.
};

struct Chest {
  glm::vec3 place{0.0f};
  Item item = Item::None;
};

struct Strike {
  static constexpr int kLands = 16, kEnds = 44;  // These count ticks.

  sim::EntityId from, to;
  int damage = 0, ticks = 0;
};

enum class Phase : std::uint8_t { Peace, Party, Foes, Lost, Won, Leaving };

// Cells are remembered in a square of this side, which starts this far south-west of the origin.
inline constexpr int kMemorySide = 40, kMemoryMargin = 6;

struct Campaign {
  std::uint8_t map = 0;
  Phase phase = Phase::Peace;
  int round = 0;
  sim::EntityId selected;
  std::array<Item, 8> bag{Item::Potion};
  std::array<std::uint64_t, kMemorySide> remembered{};  // It has a row of bits for each row of cells.
  std::optional<std::uint8_t> line;                     // This one of kLines is being spoken.
  std::optional<Strike> strike;
  std::optional<glm::vec3> exit;
  Item found = Item::None;  // The last chest held this, and was opened at that tick.
  std::uint64_t foundAt = 0;
};

[[nodiscard]] inline glm::ivec2 cellOf(glm::vec3 place) { return glm::floor(glm::vec2(place)); }

class Battle {
 public:
  [[nodiscard]] static sim::SaveFormat saveFormat();

  // Starts on a map. The party comes from the battle before, if there was one.
  Battle(std::span<const sim::Collider> solids, std::span<const sim::Spawn> spawns,
         const Battle* before = nullptr);
  explicit Battle(sim::Simulation loaded);

  void step();

  // ---- What the player can do. Those that give orders do nothing unless awaitsOrders().

  [[nodiscard]] bool awaitsOrders() const;
  // Selects the hero in that cell, attacks the foe, opens the chest, or walks there.
  void order(glm::ivec2 cell);
  void select(sim::EntityId hero);
  void selectNext();
  void endTurn();
  void nextLine();
  // A slot is one of the bag's, or after those a hero's hand. A potion that is moved to a hand is drunk.
  void moveItem(std::size_t from, std::size_t to);

  // ---- What is shown.

  [[nodiscard]] const Campaign& campaign() const { return simulation.entities.get<Campaign>(kCampaign); }
  [[nodiscard]] const Unit& unit(sim::EntityId id) const { return simulation.entities.get<Unit>(id); }
  [[nodiscard]] std::span<const sim::EntityId> party() const { return party_; }
  [[nodiscard]] sim::EntityId unitAt(glm::ivec2 cell) const;
  // Returns the unit that is moving or striking, or else the selected hero.
  [[nodiscard]] sim::EntityId actor() const;
  [[nodiscard]] bool sees(glm::ivec2 cell) const;
  [[nodiscard]] bool remembers(glm::ivec2 cell) const;
  // These are the cells in sight, and those beside them, so that trees and roofs show whole.
  [[nodiscard]] std::span<const glm::ivec2> lit() const { return lit_; }
  // It holds the cells that the selected hero can walk to.
  [[nodiscard]] const sim::MoveRange& range() const { return range_; }
  [[nodiscard]] std::span<const sim::MoveRange::Cell> reachable() const { return reachable_; }
  // Returns the cheapest of those from which the unit could strike the other.
  [[nodiscard]] std::optional<glm::vec3> placeToStrike(sim::EntityId attacker, sim::EntityId target) const;

  sim::Simulation simulation;

 private:
  static constexpr sim::EntityId kCampaign{1, 1};

  [[nodiscard]] Campaign& state() { return simulation.entities.get<Campaign>(kCampaign); }
  [[nodiscard]] Unit& own(sim::EntityId id) { return simulation.entities.get<Unit>(id); }
  [[nodiscard]] bool isBusy() const;
  [[nodiscard]] bool isFreeFor(sim::EntityId id, glm::vec3 place) const;
  void add(const sim::Spawn& spawn, const Battle* before);
  void tell(Story story);
  void remember(glm::ivec2 cell);
  void look();
  void findRange(sim::EntityId id, std::optional<float> budget = {});
  // Returns the free cell in range that is nearest to the goal as the crow flies.
  [[nodiscard]] glm::vec3 placeNear(sim::EntityId id, glm::vec3 goal) const;
  void walk(sim::EntityId id, glm::vec3 to, std::optional<sim::EntityId> quarry = {});

  // These are in turns.cpp.
  void advanceWalkers();
  void advanceStrike();
  void settle();
  void openChests();
  void wakeFoes();
  void beginRound();
  void moveFoe(sim::EntityId id);

  // These follow from the simulation.
  std::vector<sim::EntityId> party_;
  std::vector<glm::ivec2> seen_, lit_;
  sim::MoveRange range_;
  std::span<const sim::MoveRange::Cell> reachable_;
};

}  // namespace relief::tactics
