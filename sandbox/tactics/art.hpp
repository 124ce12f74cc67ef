// What the maps and the menus share: one store of assets, the sheets in it, and the skin of the interface.
#pragma once

#include <relief/game/asset_files.hpp>
#include <relief/game/ui.hpp>

#include "catalogue.hpp"

namespace relief::tactics {

inline constexpr Color kGold{251, 214, 81}, kBlood{238, 96, 80}, kSky{120, 190, 255}, kLeaf{134, 200, 84},
    kInk{24, 18, 32};

class Art {
 public:
  // A file that is missing ends the game.
  [[nodiscard]] render::ImageId image(std::string_view name);
  [[nodiscard]] const render::SpriteSheet& sheet(std::string_view name);
  [[nodiscard]] render::ImageId iconOf(Item item);
  [[nodiscard]] render::ImageId portraitOf(Kind kind) {
    return sheet(factsOf(kind).art).frames.front().image;
  }
  [[nodiscard]] game::UiSkin skin();

  render::Assets store;

 private:
  game::AssetFiles files_{store};
  std::map<std::string, const render::SpriteSheet*, std::less<>> sheets_;
};

}  // namespace relief::tactics
