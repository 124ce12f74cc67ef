#include <relief/core/file.hpp>
#include <relief/render/image_file.hpp>

#include "support/bytes.hpp"
#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/sheets.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

Pixels noise() {
  Random random(1);
  Pixels pixels({13, 7});
  const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
  for (Color& color : pixels.data()) color = {byte(), byte(), byte(), byte()};
  return pixels;
}

std::string jpeg() { return take(readFile(inRepository("tests/samples/halves.jpg"))); }

TEST_CASE("a PNG keeps every value") {
  CHECK(take(decodeImage(take(encodePng(noise())), "noise.png")) == noise());
}

TEST_CASE("a JPEG is read the right way up") {
  const Pixels pixels = take(decodeImage(jpeg(), "halves.jpg"));
  REQUIRE(pixels.size() == glm::ivec2(16, 32));
  const auto at = [&](int y) { return glm::vec3(pixels.at(8, y).r, pixels.at(8, y).g, pixels.at(8, y).b); };
  CHECK(at(4) == Near(glm::vec3(200, 40, 40), 4));
  CHECK(at(28) == Near(glm::vec3(40, 40, 200), 4));
}

TEST_CASE("BMP, TGA, GIF and PSD are read the right way up, within the limit, and refused if cut short") {
  for (const auto& entry : std::filesystem::directory_iterator(inRepository("tests/samples/images"))) {
    CAPTURE(entry.path());
    const std::string whole = take(readFile(entry.path()));
    const Pixels pixels = take(decodeImage(whole, "image"));
    CHECK(pixels == pictureOfLetters("RGB/WRR"));
    CHECK(decodeImage(whole, "image", 5).error().code() == ErrorCode::Unsupported);
    for (std::size_t size = 0; size < whole.size(); ++size) {
      CAPTURE(size);
      const Result<Pixels> cut = decodeImage(whole.substr(0, size), "cut");
      REQUIRE((cut ? *cut == pixels : cut.error().file() == "cut"));
    }
  }
}

TEST_CASE("a GIF is transparent round a small first frame, and a BMP that would be misread is refused") {
  std::string gif = take(readFile(inRepository("tests/samples/images/letters.gif")));
  gif[6] = 4;   // The screen is a column wider than the frame,
  gif[11] = 1;  // and has a background colour.
  const Pixels pixels = take(decodeImage(gif, "a.gif"));
  CHECK(pixels.at(0, 0) == kRed);
  CHECK(pixels.at(3, 0).a == 0);

  using namespace std::string_literals;
  const std::string header = "BM\x24\0\0\0\0\0\0\0\x20\0\0\0\x0c\0\0\0\1\0\1\0\1\0\1\0"s;
  CHECK(errorOf(decodeImage(header + std::string(10, '\x7f'), "a.bmp")) == Containing{"OS/2 with a palette"});
}

TEST_CASE("an image cut short at any byte is refused with its name and a place") {
  for (const std::string& whole : {take(encodePng(noise())), jpeg()}) {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      CAPTURE(size);
      REQUIRE(errorOf(decodeImage(whole.substr(0, size), "cut.png")) == Containing{"cut.png: byte "});
    }
  }
}

TEST_CASE("a PNG with any one byte damaged is refused or still right") {
  const std::string whole = take(encodePng(noise()));
  std::size_t refused = 0;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string damaged = whole;
    damaged[i] = static_cast<char>(damaged[i] + 1);
    const Result<Pixels> pixels = decodeImage(damaged, "damaged.png");
    REQUIRE((!pixels || *pixels == noise()));
    refused += pixels ? 0 : 1;
  }
  CHECK(refused > 13 * 7 * 4);
}

TEST_CASE("stray bytes in a JPEG or after it are harmless, and do not hide damage") {
  std::string stray = jpeg();
  stray.insert(stray.find("\xff\xc0"), "ab");
  CHECK(take(decodeImage(stray + "film\xff\xda", "a.jpg")) == take(decodeImage(jpeg(), "a.jpg")));
  CHECK(errorOf(decodeImage(stray.erase(stray.size() - 8, 6), "a.jpg")) == Containing{"premature end"});
}

TEST_CASE("an image that claims more pixels than its bytes could hold is refused before room is made") {
  std::string bytes = jpeg();
  bytes.replace(bytes.find("\xff\xc0") + 5, 4, "\x30\x01\x30\x01");
  const std::size_t before = allocatedBytes();
  CHECK(errorOf(decodeImage(bytes, "a.jpg")) == Containing{"cannot hold 12289x12289 pixels"});
  CHECK(allocatedBytes() - before < 100'000);
}

TEST_CASE("an image past the limits is refused from its header") {
  std::string bytes = jpeg();
  bytes.replace(bytes.find("\xff\xc0") + 5, 4, "\x50\x01\x50\x01");
  CHECK(errorOf(decodeImage(bytes, "huge.jpg")) ==
        Containing{"huge.jpg: image header: 20481x20481 is past the limit"});
}

TEST_CASE("a BMP that is stored from the top is read the right way up") {
  // It is one pixel wide, and has a red pixel over a blue one.
  const std::string bmp = "BM" + uint32s({62, 0, 54, 40, 1, 0xfffffffe}) + int16s({1, 24}) +
                          uint32s({0, 8, 0, 0, 0, 0}) + uint8s({0, 0, 255, 0, 255, 0, 0, 0});
  CHECK(take(decodeImage(bmp, "a.bmp")) == pictureOfLetters("R/B"));
}

}  // namespace
}  // namespace relief::test
