// The Stolen Bell's kinds of unit and of item, and its story.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace relief::tactics {

inline constexpr std::array<std::string_view, 2> kMaps{"ford", "keep"};

enum class Item : std::uint8_t { None, Sword, Sunblade, Bow, Longbow, Staff, Potion, Bell };

struct ItemFacts {
  std::string_view art, name, about;
  int damage = 0;  // A weapon does this much, or one more.
  float reach = 1;
};

inline constexpr int kPotionHealth = 8;

[[nodiscard]] inline const ItemFacts& factsOf(Item item) {
  static constexpr std::array<ItemFacts, 8> kItems{{{"", "Bare hands", "Damage 1-2, reach 1", 1, 1},
                                                    {"sword", "Sword", "Damage 3-4, reach 1", 3, 1},
                                                    {"sunblade", "Sunblade", "Damage 6-7, reach 1", 6, 1},
                                                    {"bow", "Bow", "Damage 2-3, reach 4", 2, 4},
                                                    {"longbow", "Longbow", "Damage 3-4, reach 6", 3, 6},
                                                    {"staff", "Ember staff", "Damage 3-4, reach 3", 3, 3},
                                                    {"potion", "Potion", "Drop it on a hero to heal 8"},
                                                    {"bell", "The village bell", "It hums softly"}}};
  return kItems.at(static_cast<std::size_t>(item));
}

enum class Kind : std::uint8_t { Knight, Ranger, Witch, Slime, Raider, Poacher, Chief };

struct KindFacts {
  std::string_view art, name;
  int health;
  float moves;
  Item weapon;
};

inline constexpr std::array<KindFacts, 7> kKinds{{{"knight", "", 18, 5, Item::Sword},
                                                  {"ranger", "Wren", 12, 5, Item::Bow},
                                                  {"witch", "Morwen", 11, 4, Item::Staff},
                                                  {"slime", "Slime", 6, 3, Item::None},
                                                  {"raider", "Raider", 8, 4, Item::Sword},
                                                  {"poacher", "Poacher", 6, 4, Item::Bow},
                                                  {"chief", "Chief Grask", 20, 4, Item::Sword}}};

[[nodiscard]] inline const KindFacts& factsOf(Kind kind) { return kKinds.at(static_cast<std::size_t>(kind)); }
[[nodiscard]] inline bool isHero(Kind kind) { return kind <= Kind::Witch; }

enum class Story : std::uint8_t { None, Setting, Arrival, Challenge, Triumph };

// Its text is markup, and {0} is the name that the player has given the knight.
struct Line {
  Story story;
  Kind speaker;
  std::string_view text;
};

inline constexpr std::array<Line, 8> kLines{{
    {Story::Setting, Kind::Ranger,
     "They came before dawn, {0}, and took the [bell] [gold]bell[/] from the green."},
    {Story::Setting, Kind::Witch,
     "Their tracks cross the bridge and turn [gold]north[/]. Look in every chest on the way."},
    {Story::Setting, Kind::Knight, "Then we have it back by morning. Stay close."},
    {Story::Arrival, Kind::Witch, "The old keep. Someone has lit the fires, and I doubt that it was for us."},
    {Story::Challenge, Kind::Chief,
     "A fine [bell] [gold]bell[/], {0}! It will melt into [red]very[/] fine coins."},
    {Story::Challenge, Kind::Knight, "It has rung for three hundred years. It rings again at dawn."},
    {Story::Triumph, Kind::Ranger, "Not a scratch on it! Who carries it home?"},
    {Story::Triumph, Kind::Witch, "{0} has the broadest back."},
}};

}  // namespace relief::tactics
