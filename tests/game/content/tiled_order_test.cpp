// A map that is placed in 3D must look as it does when it is painted layer over layer, which
// tiled_picture_test.cpp holds against Tiled. Actors must still go behind what is tall.
#include <fmt/format.h>

#include <relief/game/golden.hpp>

#include "support/drawing.hpp"
#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;
using namespace render;

// Writes a map with no custom properties: tiles of many heights, flipped, offset and partly transparent, in
// layers of every kind.
class RandomMap {
 public:
  RandomMap(unsigned seed, const char* orientation) : random_(seed) {
    constexpr std::array<glm::ivec2, 5> kCells{{{16, 16}, {32, 16}, {24, 20}, {17, 25}, {64, 32}}};
    constexpr std::array kOrders{"right-down", "right-down", "right-up", "left-down", "left-up"};
    cell_ = kCells.at(random_.below(kCells.size()));
    size_ = {3 + random_.below(6), 3 + random_.below(6)};
    text_ = fmt::format(
        R"(<map orientation="{}" width="{}" height="{}" tilewidth="{}" tileheight="{}" renderorder="{}" )",
        orientation, size_.x, size_.y, cell_.x, cell_.y, kOrders.at(random_.below(kOrders.size())));
    text_ += fmt::format(R"(staggeraxis="{}" )", random_.oneIn(2) ? "x" : "y");
    text_ += fmt::format(R"(hexsidelength="{}" )", random_.below(12));
    text_ += fmt::format(R"(skewx="{}" )", random_.below(15) - 7);
    text_ += fmt::format(R"(skewy="{}">)", random_.below(15) - 7);
    for (int i = 0; i < kTilesets; ++i) addTileset(i);
    for (int layers = 2 + random_.below(5); layers > 0; --layers) addLayer();
    file = folder_.write("map.tmx", text_ + "</map>");
  }

  [[nodiscard]] bool hasSquareCells() const { return cell_.x == cell_.y; }

  std::filesystem::path file;

 private:
  static constexpr int kTilesets = 3, kTilesEach = 4;

  std::uint8_t level() { return static_cast<std::uint8_t>(random_.below(256)); }
  glm::ivec2 below(glm::ivec2 end) { return glm::ivec2{random_.below(end.x), random_.below(end.y)}; }

  void addTileset(int index) {
    const std::array heights{cell_.y, cell_.y + 7, 2 * cell_.y, (4 * cell_.y) + 1};
    const glm::ivec2 size{cell_.x * (1 + random_.below(2)), heights.at(index > 0 ? random_.below(4) : 0)};
    Pixels sheet(size * glm::ivec2(kTilesEach, 1));
    for (int blot = 0; blot < 3 * kTilesEach; ++blot) {
      const glm::ivec2 low = below(size / 2);
      const glm::ivec2 high = size - below(size / 2);
      sheet.fill({low + glm::ivec2(size.x * (blot % kTilesEach), 0), high - low},
                 {level(), level(), level(), static_cast<std::uint8_t>(random_.oneIn(5) ? 140 : 255)});
    }
    folder_.write(fmt::format("{}.png", index), sheet);
    const glm::ivec2 offset = random_.oneIn(3) ? below({17, 17}) - 8 : glm::ivec2(0);
    text_ +=
        fmt::format(R"(<tileset firstgid="{}" tilewidth="{}" tileheight="{}"><tileoffset x="{}" y="{}"/>)"
                    R"(<image source="{}.png"/></tileset>)",
                    1 + (index * kTilesEach), size.x, size.y, offset.x, offset.y, index);
  }

  std::uint32_t gid() {
    const std::uint32_t flips = random_.oneIn(5) ? random_.below(8) : 0;
    return (flips << 29U) | (1 + random_.below(kTilesets * kTilesEach));
  }

  void addLayer() {
    const glm::ivec2 offset = random_.oneIn(3) ? below({41, 71}) - glm::ivec2(20, 50) : glm::ivec2(0);
    const std::string look = fmt::format(R"(offsetx="{}" offsety="{}" opacity="{}")", offset.x, offset.y,
                                         random_.oneIn(8) ? 0.6 : 1);
    const int kind = random_.below(10);
    if (kind == 0) {
      text_ += fmt::format(R"(<imagelayer {}><image source="{}.png"/></imagelayer>)", look,
                           random_.below(kTilesets));
    } else if (kind < 4) {
      text_ +=
          fmt::format(R"(<objectgroup {} draworder="{}">)", look, random_.oneIn(2) ? "index" : "topdown");
      for (int objects = 1 + random_.below(10); objects > 0; --objects) {
        const glm::ivec2 place = below(size_ * cell_);
        const int degrees = random_.oneIn(6) ? random_.below(360) : 0;
        text_ += fmt::format(R"(<object gid="{}" x="{}" y="{}" rotation="{}"/>)", gid(), place.x, place.y,
                             degrees);
      }
      text_ += "</objectgroup>";
    } else {
      const int oneIn = 1 + random_.below(4);
      text_ += fmt::format(R"(<layer {}><data encoding="csv">)", look);
      for (int i = 0; i < size_.x * size_.y; ++i)
        text_ += fmt::format("{}{}", i > 0 ? "," : "", random_.oneIn(oneIn) ? gid() : 0);
      text_ += "</data></layer>";
    }
  }

  Random random_;
  Folder folder_;
  glm::ivec2 cell_{0}, size_{0};
  std::string text_;
};

Pixels wholePicture(const std::filesystem::path& file, MapOrder order) {
  const World world = take(loadWorld(file, order));
  return take(renderer().capture(world.scene, take(world.view())));
}

TEST_CASE("a placed map with no properties looks as it does painted, in every orientation") {
  for (const std::string orientation : {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}) {
    for (unsigned seed = 0; seed < 24; ++seed) {
      CAPTURE(orientation, seed);
      const RandomMap map(seed, orientation.c_str());
      const Pixels painted = wholePicture(map.file, MapOrder::Painted);
      const std::size_t drawn = painted.data().size() - std::ranges::count(painted.data(), 0, &Color::a);
      CHECK(difference(painted, wholePicture(map.file, MapOrder::Placed), 3, drawn / 500) == "");
      if (orientation == "orthogonal" && map.hasSquareCells())
        CHECK(difference(painted, wholePicture(map.file, MapOrder::SideOn), 3, drawn / 500) == "");
    }
  }
  expectSilentDriver();
}

TEST_CASE("translucent cards keep their order under a translucent upper floor") {
  // From 62 on, their tile layers overlap too much for depth bias, and are repainted.
  for (const unsigned seed : {73, 279, 291, 419, 455, 543, 544, 675, 62, 391, 579, 585, 636, 664, 755}) {
    CAPTURE(seed);
    const RandomMap map(seed, "isometric");
    const Pixels painted = wholePicture(map.file, MapOrder::Painted);
    const std::size_t drawn = painted.data().size() - std::ranges::count(painted.data(), 0, &Color::a);
    CHECK(difference(painted, wholePicture(map.file, MapOrder::Placed), 3, drawn / 500) == "");
  }
}

TEST_CASE("depth bias leaves no line where a level thing meets a card's plane") {
  // In the first an object ends on the centres of a row of pixels, over a flat one. In the others an upper
  // floor passes through a card of the ground floor.
  for (const unsigned seed : {572, 474, 587, 650}) {
    CAPTURE(seed);
    const RandomMap map(seed, "isometric");
    CHECK(difference(wholePicture(map.file, MapOrder::Painted), wholePicture(map.file, MapOrder::Placed),
                     3) == "");
  }
}

// A map of plain blocks: 1 is green ground, 2 a blue wall three cells high, 3 a red square, and 4 a yellow
// flower a cell and a half high.
class Blocks {
 public:
  explicit Blocks(const std::string& layers) {
    std::string text =
        R"(<map orientation="orthogonal" width="5" height="8" tilewidth="16" tileheight="16">)";
    for (int gid = 0;
         const auto& [color, height] : {std::pair(kGreen, 16), {kBlue, 48}, {kRed, 16}, {kYellow, 24}}) {
      folder_.write(fmt::format("{}.png", ++gid), Pixels({16, height}, color));
      text += fmt::format(
          R"(<tileset firstgid="{0}" tilewidth="16" tileheight="{1}"><image source="{0}.png"/></tileset>)",
          gid, height);
    }
    world = take(loadWorld(folder_.write("map.tmx", text + layer(1, {{0, 0}, {5, 8}}) + layers + "</map>"),
                           MapOrder::Placed));
  }

  static std::string layer(int gid, PixelRect cells, const std::string& attributes = "") {
    std::string csv;
    for (int i = 0; i < 5 * 8; ++i) {
      const glm::ivec2 inside = glm::ivec2(i % 5, i / 5) - cells.origin;
      const bool isSet = inside.x >= 0 && inside.y >= 0 && inside.x < cells.size.x && inside.y < cells.size.y;
      csv += fmt::format("{}{}", i > 0 ? "," : "", isSet ? gid : 0);
    }
    return fmt::format(R"(<layer {}><data encoding="csv">{}</data></layer>)", attributes, csv);
  }

  // What shows at a place, counted in cells, when an actor four cells high stands in that column at `row`.
  Color at(glm::vec2 place, float row) {
    world.scene.clearSubmitted();
    world.scene.submit({.position = {place.x, -row, 0}, .size = {{0.5f, 4}}, .color = kMagenta});
    return draw(world.scene, world.camera).at({place.x, -place.y, 0});
  }

  World world;

 private:
  Folder folder_;
};

TEST_CASE("an actor passes behind a wall, and under all of the roof that a later layer paints over it") {
  // The wall stands in row 6 and reaches up to row 4. The roof covers rows 1 to 4, and overhangs at each
  // side.
  Blocks house(Blocks::layer(2, {{1, 6}, {3, 1}}) + Blocks::layer(3, {{0, 1}, {5, 4}}));
  CHECK(house.at({2.5f, 5.5f}, 6.2f) == kBlue);
  CHECK(house.at({2.5f, 4.5f}, 6.2f) == kRed);
  CHECK(house.at({2.5f, 1.5f}, 3) == kRed);
  CHECK(house.at({0.5f, 2.5f}, 4) == kRed);
  CHECK(house.at({2.5f, 0.5f}, 3) == kMagenta);  // its head shows above the roof
  CHECK(house.at({2.5f, 5.5f}, 7.2f) == kMagenta);
  CHECK(house.at({2.5f, 4.5f}, 7.2f) == kMagenta);
}

TEST_CASE("a road that is painted over a wall stays on the ground everywhere else") {
  Blocks town(Blocks::layer(2, {{2, 5}, {1, 1}}) + Blocks::layer(3, {{2, 0}, {1, 8}}));
  CHECK(town.at({2.5f, 3.5f}, 4) == kRed);
  CHECK(town.at({2.5f, 1.5f}, 2) == kMagenta);
  CHECK(town.at({2.5f, 6.5f}, 7) == kMagenta);
}

TEST_CASE("a low tile gives way to the tall one that is painted over it, which stays on its cell") {
  Blocks garden(Blocks::layer(4, {{2, 5}, {1, 1}}) + Blocks::layer(2, {{2, 4}, {1, 1}}));
  const std::vector<WorldMap::Layer>& layers = garden.world.maps[0].layers;
  CHECK(garden.world.scene.tileFoot(layers[1].id, {2, 5}) < 0.0f);
  CHECK(garden.world.scene.tileFoot(layers[1].id, {2, 5}).has_value());
  CHECK_FALSE(garden.world.scene.tileFoot(layers[2].id, {2, 4}).has_value());
  CHECK(garden.at({2.5f, 4.75f}, 3) == kBlue);
  CHECK(garden.at({2.5f, 3.5f}, 4.9f) == kMagenta);
}

TEST_CASE("a shape property keeps a tile where it is, whatever it is painted over") {
  std::string rug = Blocks::layer(3, {{2, 4}, {1, 1}});
  rug.insert(rug.find("<data"), properties("shape=flat"));
  CHECK(Blocks(Blocks::layer(2, {{2, 5}, {1, 1}}) + rug).at({2.5f, 4.5f}, 0) == kBlue);
}

TEST_CASE("a layer with parallax covers the tall things before it wherever it slides") {
  Blocks sky(Blocks::layer(2, {{2, 7}, {1, 1}}) + Blocks::layer(3, {{2, 0}, {1, 1}}, R"(parallaxy="0")"));
  sky.world.scrollTo({0, -5, 0});
  CHECK(sky.at({2.5f, 5.5f}, 0) == kRed);
}

TEST_CASE("a cell keeps its foot, and a game sees the same type, when its tile is changed or animated") {
  Blocks house(Blocks::layer(2, {{2, 6}, {1, 1}}) + Blocks::layer(3, {{2, 4}, {1, 1}}));
  Scene& scene = house.world.scene;
  const WorldMap& map = house.world.maps[0];
  const TileLayerId roof = map.layers[2].id;
  CHECK(scene.tileFoot(roof, {2, 4}) == 32.0f);
  CHECK(map.tiles.contains(scene.tile(roof, {2, 4}).type));
  const TileTypeId type = scene.addTileType({take(scene.addImage(Pixels({16, 16}, kCyan)))});
  scene.setTile(roof, {2, 4}, {type});
  CHECK(scene.tile(roof, {2, 4}).type == type);
  CHECK(house.at({2.5f, 4.5f}, 6) == kCyan);
  scene.updateTileType(type, {take(scene.addImage(Pixels({16, 16}, kYellow)))});
  CHECK(house.at({2.5f, 4.5f}, 6) == kYellow);
  scene.setTileFoot(roof, {2, 4}, std::nullopt);
  CHECK(house.at({2.5f, 4.5f}, 0) == kBlue);
}

TEST_CASE("a second layer of thick ground is walked on, and buries no road") {
  Folder folder;
  Pixels slabs({96, 24});
  for (int x = 0; x < 96; ++x) {
    const int inset = std::abs((2 * (x % 32)) - 31) / 4;
    slabs.fill({{x, inset}, {1, 24 - (2 * inset)}}, std::array{kGreen, kBlue, kRed}.at(x / 32));
  }
  folder.write("slabs.png", slabs);
  const auto filled = [](int gid, int first, int end) {
    std::string csv;
    for (int i = 0; i < 36; ++i)
      csv += fmt::format("{}{}", i > 0 ? "," : "", i >= first && i < end ? gid : 0);
    return csvLayer("slabs", csv);
  };
  const auto file = folder.write(
      "map.tmx", R"(<map orientation="isometric" width="6" height="6" tilewidth="32" tileheight="16">
      <tileset firstgid="1" tilewidth="32" tileheight="24"><image source="slabs.png"/></tileset>)" +
                     filled(1, 0, 36) + filled(2, 6, 30) + filled(3, 12, 18) + "</map>");
  CHECK(difference(wholePicture(file, MapOrder::Painted), wholePicture(file, MapOrder::Placed)) == "");
  World world = take(loadWorld(file, MapOrder::Placed));
  world.scene.submit({.position = {2.2f, -2.2f, 0}, .size = {{0.5f, 1}}, .color = kMagenta});
  CHECK(draw(world.scene, world.camera).at({2.2, -2.2, 0.1}) == kMagenta);
}

}  // namespace
}  // namespace relief::test
