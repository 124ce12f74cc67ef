#include <fmt/format.h>

#include <relief/core/file.hpp>

#include "support/maps.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;
using namespace render;

std::vector<Tile> tilesOf(const World& world, glm::ivec2 corner = {0, 0}) {
  std::vector<Tile> tiles(6);
  for (int i = 0; i < 6; ++i)
    tiles[i] = world.scene.tile(world.maps.front().layers.front().id, corner + glm::ivec2(i % 3, i / 3));
  return tiles;
}

std::string layerOf(const std::string& attributes, const std::string& data) {
  return mapText(kOrthogonal, "<layer name=\"floor\"><data " + attributes + ">" + data + "</data></layer>");
}

std::string packed(const std::string& compression, const std::string& data) {
  return layerOf(R"(encoding="base64" compression=")" + compression + '"', "\n  " + data + "\n");
}

// The same six cells.
constexpr const char* kCsv = "1,0,2147483650,\r\n1073741827,536870913,3758096386";
constexpr std::array<std::array<const char*, 2>, 4> kPacked{
    {{"", "AQAAAAAAAAACAACAAwAAQAEAACACAADg"},
     {"zlib", "eJxjZIAAJgaGBmYGBgdGBgYFIPsBAArEAco="},
     {"gzip", "H4sIAAAAAAACA2NkgAAmBoYGZgYGB0YGBgUg+wEA7XtKqxgAAAA="},
     {"zstd", "KLUv/QRYwQAAAQAAAAAAAAACAACAAwAAQAEAACACAADguBrmHQ=="}}};

TEST_CASE("every encoding gives the same cells and flips") {
  const std::vector<Tile> tiles = tilesOf(take(loadMap(layerOf(R"(encoding="csv")", kCsv))));
  CHECK(tiles[1] == Tile{});
  CHECK(tiles[2].flips == Flips{.x = true});
  CHECK(tiles[3].flips == Flips{.y = true});
  CHECK(tiles[4] == Tile{tiles[0].type, {.diagonal = true}});
  CHECK(tiles[5] == Tile{tiles[2].type, {true, true, true}});
  CHECK(tiles[0].type != tiles[2].type);
  for (const auto& form : kPacked) CHECK(tilesOf(take(loadMap(packed(form[0], form[1])))) == tiles);
  CHECK(tilesOf(
            take(loadMap(layerOf("", R"(<tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="1073741827"/>
                                            <tile gid="536870913"/><tile gid="3758096386"/>)")))) == tiles);
}

TEST_CASE("layer data that is short, long or damaged is refused with the layer's name") {
  const Containing place{R"(map.tmx: line 3, <layer> "floor": )"};
  for (const auto& form : kPacked) {
    const std::string whole = form[1];
    for (std::size_t size = 0; size < whole.size(); size += 4) {
      CAPTURE(form[0], size);
      REQUIRE(errorOf(loadMap(packed(form[0], whole.substr(0, size)))) == place);
    }
  }
  const auto csv = [](const char* cells) { return errorOf(loadMap(layerOf(R"(encoding="csv")", cells))); };
  CHECK(csv("1,1,1,1,1") == Containing{place.part + "the data is cut short: it has 5 of the 6 cells"});
  CHECK(csv("1,1,1,1,1,1,1") == Containing{"more than the 6 cells"});
  CHECK(csv("1,1,1,1,x,1") == Containing{R"(column 1, row 1: "x" is not a tile number)"});
  CHECK(csv("1,-1,1,1,1,1") == Containing{"column 1, row 0"});
  CHECK(errorOf(loadMap(packed("", "AQAA*AAA"))) == Containing{"not base64"});
  CHECK(errorOf(loadMap(packed("zlib", kPacked[0][1]))) == Containing{"the zlib data is damaged"});
  CHECK(errorOf(loadMap(packed("lzma", kPacked[0][1]))) == Containing{R"(the compression "lzma")"});
}

// The six cells in chunks at these places.
constexpr std::array<glm::ivec2, 3> kChunks{{{-16, -16}, {0, 0}, {100000, 0}}};

std::string xmlChunks(const std::string& attributes, const std::string& data, const std::string& last) {
  std::string chunks;
  for (const glm::ivec2 at : kChunks)
    chunks += fmt::format(R"(<chunk x="{}" y="{}" width="3" height="2">{}</chunk>)", at.x, at.y,
                          at == kChunks[2] ? last : data);
  return mapText(std::string(kOrthogonal) + R"( infinite="1")",
                 fmt::format(R"(<layer name="floor"><data {}>{}</data></layer>)", attributes, chunks));
}

std::string jsonChunks(const std::string& members, const std::string& data, const std::string& last) {
  std::string chunks;
  for (const glm::ivec2 at : kChunks)
    chunks += fmt::format(R"({{"x": {}, "y": {}, "width": 3, "height": 2, "data": {}}},)", at.x, at.y,
                          at == kChunks[2] ? last : data);
  return fmt::format(R"({{"orientation": "orthogonal", "infinite": true, "width": 3, "height": 2,
      "tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1, "source": "{}"}}],
      "layers": [{{"type": "tilelayer", "name": "floor", {} "chunks": [{}]}}]}})",
                     inRepository("tests/samples/tiled/art/letters.tsx").string(), members, chunks);
}

TEST_CASE("chunks: far chunks give the same cells in every form, and cost only their own memory") {
  std::vector<std::string> whole{xmlChunks(R"(encoding="csv")", kCsv, kCsv),
                                 jsonChunks("", fmt::format("[{}]", kCsv), fmt::format("[{}]", kCsv))};
  std::vector<std::string> cut{xmlChunks(R"(encoding="csv")", kCsv, "1,0"),
                               jsonChunks("", fmt::format("[{}]", kCsv), "[1]")};
  for (const auto& [compression, text] : kPacked) {
    const std::string data = text;
    const std::string xml = fmt::format(R"(encoding="base64" compression="{}")", compression);
    const std::string json = fmt::format(R"("encoding": "base64", "compression": "{}",)", compression);
    whole.insert(whole.end(),
                 {xmlChunks(xml, data, data), jsonChunks(json, '"' + data + '"', '"' + data + '"')});
    cut.insert(cut.end(), {xmlChunks(xml, data, data.substr(0, 20)),
                           jsonChunks(json, '"' + data + '"', '"' + data.substr(0, 20) + '"')});
  }
  const std::vector<Tile> expected = tilesOf(take(loadMap(layerOf(R"(encoding="csv")", kCsv))));
  for (const std::string& text : whole) {
    CAPTURE(text);
    const std::size_t before = allocatedBytes();
    const World world = take(loadMap(text));
    // The rectangle round the chunks has 1.8 million cells.
    CHECK(allocatedBytes() - before < 1'500'000);
    for (const glm::ivec2 chunk : kChunks) CHECK(tilesOf(world, chunk) == expected);
    CHECK(tilesOf(world, {50000, 0}) == std::vector<Tile>(6));
  }
  for (const std::string& text : cut)
    CHECK(errorOf(loadMap(text)) == Containing{R"("floor", chunk at (100000, 0): )"});
}

TEST_CASE("a map that is wrong, too large or of another kind is refused with its place") {
  const auto header = [](const std::string& attributes) {
    return errorOf(loadMap(mapText(attributes, csvLayer("floor", "1"))));
  };
  const std::string cells = R"(orientation="orthogonal" tilewidth="16" tileheight="16" )";
  CHECK(header(cells + R"(width="3")") ==
        Containing{"map.tmx: line 1, <map>: the attribute height is missing"});
  CHECK(header(cells + R"(width="-3" height="1")") == Containing{R"(width="-3" is outside the range)"});
  CHECK(header(cells + R"(width="1,5" height="1")") == Containing{"is not a number"});
  CHECK(header(cells + R"(width="1000000" height="1000000")") == Containing{"past the limit"});
  CHECK(header(R"(orientation="round")") == Containing{R"("round")"});
  CHECK(errorOf(loadMap("<html/>")) == Containing{"not a Tiled map"});
  std::string nest;
  for (int depth = 0; depth < 100; ++depth) nest.insert(0, "<group>").append("</group>");
  CHECK(errorOf(loadMap(mapText(kOrthogonal, nest))) == Containing{"nested more than 64 deep"});
}

TEST_CASE("a map cut short at any byte is refused, and a tileset is a warning, with its name and a place") {
  Folder folder;
  const std::string tileset = take(readFile(inRepository("tests/samples/tiled/art/tree.tsx")));
  const std::string map =
      mapText(kOrthogonal, R"(<tileset firstgid="9" source="cut.tsx"/>)" + csvLayer("floor", kCsv));
  const std::filesystem::path whole = folder.write("whole.tmx", map);
  for (std::size_t size = 0; size <= tileset.rfind('>'); ++size) {
    folder.write("cut.tsx", tileset.substr(0, size));
    REQUIRE(warningsOf(whole) == Containing{"cut.tsx: line "});
  }
  for (std::size_t size = 0; size <= map.rfind('>'); ++size) {
    REQUIRE(errorOf(loadWorld(folder.write("cut.tmx", map.substr(0, size)))) == Containing{"cut.tmx: line "});
  }
}

TEST_CASE("a tile that its tileset no longer has is left out with one warning, wherever it is named") {
  const Warnings warnings;
  const auto tiles = tilesOf(take(loadMap(mapText(kOrthogonal, csvLayer("floor", "1,1,99,98,1,1")))));
  CHECK((tiles[1] != Tile{} && tiles[2] == Tile{} && tiles[3] == Tile{} && tiles[4] != Tile{}));
  CHECK(warnings.text == Containing{R"("floor": column 2, row 0: there is no tile 99)"});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);

  Folder folder;
  folder.write("art.png", Pixels({8, 8}, kWhite));
  const auto warningsWith = [&](const std::string& inTileset, const std::string& layers) {
    return warningsOf(folder.write("map.tmx", mapText(kOrthogonal, R"(<tileset firstgid="9" name="few">)" +
                                                                       inTileset + "</tileset>" + layers)));
  };
  CHECK(warningsWith("", R"(<objectgroup><object gid="12"/></objectgroup>)") ==
        Containing{R"(<object>: there is no tile 12: the tileset "few" has no image with id 3)"});
  CHECK(
      warningsWith(
          R"(<tile id="0"><image source="art.png"/><animation><frame tileid="5" duration="9"/></animation></tile>)",
          csvLayer("floor", "9,0,0,0,0,0")) == Containing{"there is no tile 14"});
  CHECK(warningsWith(R"(<tile id="0" x="4" width="8" height="8"><image source="art.png"/></tile>)",
                     csvLayer("floor", "9,0,0,0,0,0")) ==
        Containing{"a rectangle that lies outside its image"});
  // Tiled refuses an id that belongs to no tileset at all.
  CHECK(errorOf(loadMap("<map " + std::string(kOrthogonal) + ">" + csvLayer("floor", "1,0,0,0,0,0") +
                        "</map>")) == Containing{"no tileset starts at or below it"});
}

TEST_CASE("a missing tileset is one warning, and its cells still collide") {
  const Warnings warnings;
  const World world = take(loadMap(mapText(kOrthogonal, R"(<tileset firstgid="9" source="gone.tsx"/>)" +
                                                            csvLayer("collision", "9,10,0,0,0,1")),
                                   MapOrder::Placed));
  CHECK(world.solids.size() == 3);
  CHECK(warnings.text == Containing{"gone.tsx: cannot read"});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
}

TEST_CASE("a missing sheet is a warning") {
  const std::string tileset =
      R"(<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>)";
  const Warnings warnings;
  const auto tiles = tilesOf(take(loadMap(mapText(kOrthogonal, tileset + csvLayer("floor", "9,1,0,0,0,0")))));
  CHECK(tiles[0] == Tile{});
  CHECK(tiles[1] != Tile{});
  CHECK(warnings.text == Containing{"map.tmx: line 3, <image>: "});
  CHECK(warnings.text == Containing{"gone.png"});
}

TEST_CASE("an image that many tiles share is read once, and one that is cut short is a warning") {
  Folder folder;
  const std::string png = take(readFile(folder.write("atlas.png", Pixels({512, 512}))));
  std::string tileset = R"(<tileset firstgid="9">)";
  for (int i = 0; i < 50; ++i)
    tileset += fmt::format(R"(<tile id="{}" width="8" height="8"><image source="atlas.png"/></tile>)", i);
  const auto map = folder.write("map.tmx", mapText(kOrthogonal, tileset + "</tileset>"));
  const std::size_t before = allocatedBytes();
  CHECK(loadWorld(map));
  CHECK(allocatedBytes() - before < 3'000'000);
  folder.write("atlas.png", png.substr(0, 100));
  CHECK(warningsOf(map) == Containing{"the PNG is cut short"});
}

TEST_CASE("cells past the limit are refused before any layer is unpacked") {
  CHECK(errorOf(loadMap(
            mapText(R"(orientation="orthogonal" tilewidth="16" tileheight="16" width="8000" height="8000")",
                    csvLayer("first", "x") + csvLayer("second", "x")))) ==
        Containing{R"("second": 8000x8000 cells take the map past)"});
}

TEST_CASE("what is not drawn is named in one warning") {
  const Warnings warnings;
  take(loadMap(mapText(
      kOrthogonal,
      R"(<objectgroup mode="multiply"><object><text>a</text></object><object><text>b</text></object></objectgroup>)")));
  CHECK(warnings.text == Containing{"map.tmx: not drawn: blend modes, text objects\n"});
  CHECK(std::ranges::count(warnings.text, '\n') == 1);
}

TEST_CASE("iso-object: an object at (96, 32) on an isometric map is at column 3, row 1") {
  const World world = take(loadMap(mapText(
      kIsometric,
      R"(<objectgroup><object name="start" type="spawn" x="96" y="32"><point/></object></objectgroup>)")));
  REQUIRE(world.spawns.size() == 1);
  CHECK(world.spawns[0].name == "start");
  CHECK(world.spawns[0].type == "spawn");
  CHECK(world.spawns[0].transform.position == glm::vec3(3, -1, 0));
}

}  // namespace
}  // namespace relief::test
