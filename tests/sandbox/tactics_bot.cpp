// Plays The Stolen Bell from its title to its end, and prints the keys as an input script. tactics/play.txt
// is its output.
#include <fmt/format.h>

#include <algorithm>
#include <relief/game/app.hpp>
#include <relief/game/world.hpp>
#include <set>

#include "../../sandbox/tactics/battle.hpp"

namespace relief::tactics {
namespace {

class Bot {
 public:
  explicit Bot(std::filesystem::path folder) : folder_(std::move(folder)) { open(0); }

  bool play() {
    fmt::print("relief-input 1\n");
    wait(4);
    keys({"Down", "Enter", "Enter"});
    fmt::print("{} down LeftControl\n{} up LeftControl\n", tick_, tick_ + 2);
    keys({"A"});
    fmt::print("{} text \"[Zoë]\"\n", tick_ += 2);
    wait(2);
    keys({"Enter", "Down", "Left", "Down", "Down", "Down", "Down", "Down", "Enter", "B"});
    picture("settings");
    keys({"Escape", "Enter"});
    for (int moves = 0; moves < 400 && battle_->campaign().phase != Phase::Lost; ++moves) {
      const Campaign& campaign = battle_->campaign();
      if (campaign.line) {
        listen();
      } else if (campaign.phase == Phase::Won) {
        picture("ending");
        fmt::print("{} end\n", tick_);
        return true;
      } else if (campaign.phase == Phase::Leaving) {
        open(1);
      } else if (!tidyBag()) {
        campaign.phase == Phase::Peace ? explore() : fight();
      }
    }
    return false;
  }

 private:
  void open(std::size_t map) {
    const game::World world = game::orExit(game::loadWorld(folder_ / fmt::format("{}.json", kMaps.at(map))));
    battle_ = std::make_unique<Battle>(world.solids, world.spawns, battle_.get());
  }

  void wait(int ticks) { tick_ += ticks; }
  void keys(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
      fmt::print("{} tap {}\n", std::exchange(tick_, tick_ + 3), name);
  }
  void picture(std::string_view name) {
    if (!pictures_.insert(std::string(name)).second) return;
    wait(50);
    fmt::print("# picture {} {}\n", name, tick_);
  }
  void awaitRest() {
    for (;
         (!battle_->awaitsOrders() && !battle_->campaign().line && battle_->campaign().phase <= Phase::Foes);
         ++tick_)
      battle_->step();
    wait(4);
  }

  void listen() {
    wait(4);
    keys({"Enter"});
    if (kLines.at(*battle_->campaign().line).speaker == Kind::Chief) picture("dialogue");
    keys({"Enter"});
    battle_->nextLine();
    awaitRest();
  }

  void order(glm::ivec2 cell, std::string_view pictured = {}) {
    const glm::ivec2 way = cell - cellOf(battle_->unit(battle_->campaign().selected).place);
    for (int i = 0; i < std::abs(way.x); ++i) keys({way.x > 0 ? "Right" : "Left"});
    for (int i = 0; i < std::abs(way.y); ++i) keys({way.y > 0 ? "Up" : "Down"});
    if (!pictured.empty()) picture(pictured);
    keys({"Space"});
    battle_->order(cell);
    awaitRest();
  }

  // The bag's slots are three to a row, and each hero's hand lies to the right of one row.
  void hand(std::size_t slot, std::size_t hero) {
    keys({"B"});
    for (std::size_t i = 0; i < slot % 3; ++i) keys({"Right"});
    for (std::size_t i = 0; i < slot / 3; ++i) keys({"Down"});
    keys({"Space"});
    for (std::size_t i = slot % 3; i < 3; ++i) keys({"Right"});
    for (std::size_t i = slot / 3; i != hero; i += i < hero ? 1 : -1) keys({i < hero ? "Down" : "Up"});
    if (battle_->campaign().bag.at(slot) == Item::Sunblade) picture("bag");
    keys({"Space", "Escape"});
    battle_->moveItem(slot, battle_->campaign().bag.size() + hero);
  }

  bool tidyBag() {
    for (std::size_t slot = 0; slot < 6; ++slot) {
      const Item item = battle_->campaign().bag.at(slot);
      for (std::size_t i = 0; i < battle_->party().size(); ++i) {
        const Unit& hero = battle_->unit(battle_->party()[i]);
        if ((item == Item::Potion && hero.health <= 5) ||
            (item == Item::Sunblade && hero.weapon == Item::Sword) ||
            (item == Item::Longbow && hero.weapon == Item::Bow)) {
          hand(slot, i);
          return true;
        }
      }
    }
    return false;
  }

  // Once it saves, leaves, continues, and turns the camera right round.
  void explore() {
    const std::array<std::vector<glm::ivec2>, 2> routes{
        {{{10, 9}, {16, 9}, {19, 12}, {18, 13}, {22, 15}, {23, 17}},
         {{11, 7}, {8, 9}, {3, 8}, {2, 8}, {8, 9}, {11, 11}, {11, 14}}}};
    const Campaign campaign = battle_->campaign();
    std::size_t& next = next_.at(campaign.map);
    if (campaign.map == 1 && next == 2 && !std::exchange(hasSaved_, true)) {
      keys({"Escape", "Down", "Enter", "Down", "Down", "Enter", "Enter", "E"});
      picture("turned");
      keys({"Q"});
      wait(40);
      battle_ = std::make_unique<Battle>(battle_->simulation);
    }
    const glm::ivec2 goal = routes.at(campaign.map).at(next);
    if (cellOf(battle_->unit(battle_->campaign().selected).place) != goal &&
        battle_->unitAt(goal) == sim::EntityId{}) {
      order(goal);
    } else {
      ++next;
    }
  }

  void fight() {
    const sim::EntityId hero = battle_->campaign().selected;
    const Unit* weakest = nullptr;
    const Unit* awake = nullptr;
    battle_->simulation.entities.each<Unit>([&](sim::EntityId id, const Unit& foe) {
      if (foe.isAwake) awake = &foe;
      if (foe.isAwake && battle_->sees(cellOf(foe.place)) && battle_->placeToStrike(hero, id) &&
          (weakest == nullptr || foe.health < weakest->health))
        weakest = &foe;
    });
    if (weakest != nullptr) {
      order(cellOf(weakest->place), battle_->campaign().round == 2 ? "fight" : "");
      return;
    }
    const glm::vec3 nearest =
        std::ranges::min(battle_->reachable(), {}, [&](const sim::MoveRange::Cell& cell) {
          return glm::distance(cell.place, awake->place) + (battle_->unitAt(cellOf(cell.place)) ? 99 : 0);
        }).place;
    if (battle_->unitAt(cellOf(nearest))) {
      keys({"T"});
      battle_->endTurn();
      awaitRest();
    } else {
      order(cellOf(nearest));
    }
  }

  std::filesystem::path folder_;
  std::unique_ptr<Battle> battle_;
  std::set<std::string> pictures_;
  std::array<std::size_t, 2> next_{};
  int tick_ = 0;
  bool hasSaved_ = false;
};

}  // namespace
}  // namespace relief::tactics

// Its argument is the folder of the game's maps.
int main(int argc, char** argv) { return argc == 2 && relief::tactics::Bot(argv[1]).play() ? 0 : 1; }
