// Native Aseprite files, written here chunk by chunk.
#include <zlib.h>

#include <relief/game/art_file.hpp>
#include <relief/game/world.hpp>

#include "support/bytes.hpp"
#include "support/files.hpp"
#include "support/sheets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using Chunks = std::vector<std::string>;

std::string zeros(std::size_t count) {
  return std::string(count, 0);  // NOLINT(modernize-return-braced-init-list)
}
std::string chunk(int kind, const std::string& body) {
  return uint32s({body.size() + 6}) + int16s({kind}) + body;
}
std::string named(const std::string& text) { return int16s({static_cast<int>(text.size())}) + text; }
std::string userText(const std::string& text) { return chunk(0x2020, uint32s({1}) + named(text)); }

std::string zipped(const std::string& bytes) {
  std::string packed = zeros(compressBound(bytes.size()));
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
           bytes.size());
  return packed.substr(0, size);
}

std::string rgba(std::string_view letters) {
  const Pixels pixels = pictureOfLetters(letters);
  return {reinterpret_cast<const char*>(pixels.data().data()), pixels.data().size_bytes()};
}

struct LayerOptions {
  int flags = 1, type = 0, level = 0, blend = 0;
  std::uint8_t opacity = 255;
};

std::string layerChunk(const LayerOptions& layer = {}) {
  return chunk(0x2004, int16s({layer.flags, layer.type, layer.level, 0, 0, layer.blend}) +
                           uint8s({layer.opacity, 0, 0, 0}) + named("paint") +
                           (layer.type == 2 ? uint32s({7}) : ""));
}

struct CelOptions {
  int layer = 0, x = 0, z = 0;
  std::uint8_t opacity = 255;
};

std::string celChunk(const CelOptions& cel, int type, const std::string& body) {
  return chunk(0x2005, int16s({cel.layer, cel.x, 0}) + uint8s({cel.opacity}) + int16s({type, cel.z}) +
                           zeros(5) + body);
}

// One row of art.
std::string rowCel(const CelOptions& cel, std::string_view letters) {
  return celChunk(cel, 2, int16s({static_cast<int>(letters.size()), 1}) + zipped(rgba(letters)));
}

// Frame n lasts 100 + n milliseconds, and index 1 is transparent.
std::string asepriteOf(const std::vector<Chunks>& frames, glm::ivec2 size = {4, 1}, int depth = 32,
                       std::size_t flags = 1) {
  std::string body;
  for (int milliseconds = 100; const Chunks& frame : frames) {
    std::string chunks;
    for (const std::string& one : frame) chunks += one;
    body += uint32s({chunks.size() + 16}) + int16s({0xf1fa, 0xffff, milliseconds++, 0}) +
            uint32s({frame.size()}) + chunks;
  }
  return uint32s({body.size() + 128}) +
         int16s({0xa5e0, static_cast<int>(frames.size()), size.x, size.y, depth}) + uint32s({flags}) +
         zeros(10) + uint8s({1}) + zeros(99) + body;
}

Result<LoadedSheet> asepriteIn(const std::string& bytes) {
  return sheetIn(Folder().write("hero.ase", bytes));
}
std::string picturesOf(const std::string& bytes) { return take(asepriteIn(bytes)).pictures; }

std::string layeredFile() {
  return asepriteOf(
      {{layerChunk(), layerChunk({.type = 1}), layerChunk({.level = 1}), layerChunk({.flags = 0, .type = 1}),
        layerChunk({.level = 1}), layerChunk({.flags = 65}),
        chunk(0x2018, int16s({1}) + zeros(8) + int16s({1, 2}) + uint8s({3}) + int16s({2}) + zeros(10) +
                          named("swing")),
        chunk(0x2022, uint32s({2, 3, 0}) + named("blade") + uint32s({0, 1, 0, 3, 1, 1, 0, 1, 1, 2, 1}) +
                          uint32s({2}) + zeros(40)),
        userText("sharp"), rowCel({.x = -1}, "WRRR"), celChunk({2, 2}, 0, int16s({3, 1}) + rgba("G.G")),
        rowCel({4}, "WWWW"), rowCel({5}, "WWWW")},
       {celChunk({.x = -1}, 1, int16s({0})), userText("hit"), rowCel({2, 2, -2}, "BB")},
       {chunk(0x7777, "new")}});
}

TEST_CASE("layers are drawn in order, by z-index, linked, and not where they or their groups are hidden") {
  CHECK(picturesOf(layeredFile()) == "RRG. RRRB ....");
}

TEST_CASE("linked cels share their event") {
  const LoadedSheet sheet = take(asepriteIn(asepriteOf({{layerChunk(), rowCel({}, "R"), userText("step")},
                                                        {rowCel({}, "G")},
                                                        {celChunk({}, 1, int16s({0}))}})));
  CHECK(sheet.all.steps[0].events == std::vector<std::string>{"step"});
  CHECK(sheet.all.steps[1].events.empty());
  CHECK(sheet.all.steps[2].events == std::vector<std::string>{"step"});
}

TEST_CASE("an Aseprite file's first frame stands wherever an image does") {
  Folder folder;
  const Pixels first = take(game::readArtFile(folder.write("art.aseprite", layeredFile())));
  CHECK(first == pictureOfLetters("RRG."));
  take(game::loadWorld(folder.write("level.json", R"({"relief": 1, "sprites": [{"image": "art.aseprite"}],
      "brushes": [{"min": [0, 0, 0], "max": [1, 1, 1], "image": "art.aseprite"}], "emitters": [{"image": "art.aseprite", "rate": 1}]})")));
  CHECK(take(sheetIn(folder.write("a.json", R"({"frames": [{"frame": {"x": 1, "y": 0, "w": 2, "h": 1}}],
      "meta": {"image": "art.aseprite"}})")))
            .pictures == "RG");
}

TEST_CASE("an Aseprite file's times, tags, slices and events are read") {
  const LoadedSheet sheet = take(asepriteIn(layeredFile()));
  const render::Clip& clip = *sheet.clip("swing");
  CHECK((clip.order == render::PlayOrder::PingPongReverse && clip.repeats == 2));
  REQUIRE(clip.steps.size() == 2);
  CHECK((clip.steps[0].frame == 1 && clip.steps[0].seconds == 0.101 && clip.steps[1].seconds == 0.102));
  CHECK(clip.steps[0].events == std::vector<std::string>{"hit"});
  const render::Slice& slice = *sheet.slice("blade");
  CHECK(slice.data == "sharp");
  CHECK(slice.at(1)->bounds.origin == glm::ivec2(1, 0));
  CHECK(slice.at(1)->bounds.size == glm::ivec2(3, 1));
  CHECK(slice.at(1)->center->size == glm::ivec2(1, 1));
  CHECK(slice.at(1)->pivot == glm::ivec2(2, 1));
  CHECK(slice.at(2) == nullptr);
}

std::string groupedFile(std::size_t flags) {
  return asepriteOf({{layerChunk({.type = 1, .opacity = 51}), layerChunk({.level = 1}),
                      layerChunk({.level = 1, .opacity = 102}), rowCel({1}, "R."),
                      rowCel({.layer = 2, .opacity = 128}, "BB")}},
                    {2, 1}, 32, flags);
}

TEST_CASE("the opacities of a cel, its layer and its group count where the header says so") {
  CHECK(picturesOf(groupedFile(0)) == "(127 0 128 255)(0 0 255 128)");
  CHECK(picturesOf(groupedFile(1)) == "(204 0 51 255)(0 0 255 51)");
  CHECK(picturesOf(groupedFile(3)) == "(204 0 51 51)(0 0 255 10)");
}

std::string indexedFile() {
  const std::string cel = int16s({2, 1}) + uint8s({0, 1});
  return asepriteOf({{chunk(0x0004, int16s({1}) + uint8s({0, 2, 255, 0, 0, 0, 255, 0})),
                      layerChunk({.flags = 9}), layerChunk(), celChunk({}, 0, cel), celChunk({1, 2}, 0, cel)},
                     {chunk(0x2019, uint32s({2, 0, 0}) + zeros(8) + int16s({1}) + rgba("B") + named("sea")),
                      celChunk({}, 1, int16s({0}))}},
                    {4, 1}, 8);
}

TEST_CASE("an index is transparent but on the background, and a palette may change; grey has alpha") {
  CHECK(picturesOf(indexedFile()) == "RGR. BG..");
  CHECK(picturesOf(asepriteOf({{layerChunk(), celChunk({}, 0, int16s({2, 1}) + uint8s({255, 255, 90, 40}))}},
                              {2, 1}, 16)) == "W(90 90 90 40)");
}

std::string tiledFile() {
  const std::string tiles = zipped(rgba("....RGB."));
  return asepriteOf({{chunk(0x2023, uint32s({7, 6, 2}) + int16s({2, 2, 1}) + zeros(14) + named("") +
                                        uint32s({tiles.size()}) + tiles),
                      layerChunk({.type = 2}),
                      celChunk({}, 3,
                               int16s({5, 1, 32}) + uint32s({0xff, 0x100, 0x200, 0x400}) + zeros(10) +
                                   zipped(uint32s({1, 0x101, 0x201, 0, 0x501})))}},
                    {10, 2});
}

TEST_CASE("a tile map is drawn with its flips") { CHECK(picturesOf(tiledFile()) == "RGGRB...BR/B..BRG...G"); }

TEST_CASE("a blend mode that shows is named in a warning") {
  const Warnings warnings;
  picturesOf(asepriteOf({{layerChunk({.flags = 0, .blend = 1}), layerChunk({.blend = 1}), rowCel({}, "R")}}));
  CHECK(warnings.text.empty());
  picturesOf(asepriteOf({{layerChunk({.blend = 1}), rowCel({}, "R")}}));
  CHECK(warnings.text == Containing{R"(normal blend mode, and not their own: the layers "paint")"});
}

TEST_CASE("an Aseprite file that is cut short, links to itself or claims too much is refused at once") {
  const std::string whole = layeredFile();
  for (std::size_t size = 6; size < whole.size(); ++size) {
    REQUIRE(errorOf(asepriteIn(whole.substr(0, size))) ==
            Containing{"hero.ase: byte 0: the file is cut short"});
    REQUIRE(errorOf(asepriteIn(uint32s({size}) + whole.substr(4, size - 4))) == Containing{"is cut short"});
  }
  const std::size_t before = allocatedBytes();
  const auto errorWith = [](const std::string& cel) {
    return errorOf(asepriteIn(asepriteOf({{layerChunk(), cel}})));
  };
  CHECK(errorWith(celChunk({}, 1, int16s({0}))) == Containing{"linked to frame 0"});
  CHECK(errorWith(rowCel({3}, "R")) == Containing{"of layer 3"});
  CHECK(errorWith(celChunk({}, 2, int16s({65535, 65535}))) == Containing{"past the limit"});
  CHECK(errorWith(celChunk({}, 2, int16s({9999, 9999}) + zipped("tiny"))) ==
        Containing{"its data is not the"});
  CHECK(errorOf(asepriteIn(asepriteOf({{}, {}}, {16384, 16384}))) == Containing{"past the limit"});
  CHECK(allocatedBytes() - before < 1'000'000);
}

}  // namespace
}  // namespace relief::test
