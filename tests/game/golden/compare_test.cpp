#include <relief/game/golden.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace game;

constexpr Color kSlate{100, 110, 120};

Pixels with(glm::ivec2 size, PixelRect rect, Color color) {
  Pixels pixels(size, kSlate);
  pixels.fill(rect, color);
  return pixels;
}

TEST_CASE("two levels are forgiven in every channel of every pixel, and three in none") {
  const Pixels grey({40, 30}, kSlate);
  CHECK(comparePictures(grey, Pixels({40, 30}, {102, 108, 122, 253})).matches);
  for (const Color color :
       {Color{103, 110, 120}, Color{100, 107, 120}, Color{100, 110, 123}, Color{100, 110, 120, 252}}) {
    CHECK(!comparePictures(grey, with({40, 30}, {{39, 29}, {1, 1}}, color)).matches);
  }
}

TEST_CASE("blind-golden: a seam, a lost sprite and a tint fail at any picture size") {
  for (const glm::ivec2 size : {glm::ivec2(80, 80), glm::ivec2(1280, 720), glm::ivec2(3840, 2160)}) {
    const Pixels expected(size, kSlate);
    const Comparison seam = comparePictures(expected, with(size, {{10, 5}, {1, 64}}, {94, 104, 114}));
    CHECK(!seam.matches);
    CHECK(seam.summary == "64 pixels differ by more than 2 levels (up to 6), within 1x64 at (10, 5)");
    CHECK(!comparePictures(with(size, {size - 6, {6, 6}}, kWhite), expected).matches);
    CHECK(!comparePictures(expected, Pixels(size, {100, 110, 126})).matches);
  }
}

TEST_CASE("another size fails under any tolerance") {
  const Comparison comparison = comparePictures(Pixels({4, 3}), Pixels({3, 4}), {255, 1000});
  CHECK(!comparison.matches);
  CHECK(comparison.summary == "the sizes differ: expected 4x3, got 3x4");
}

TEST_CASE("colour counts wherever there is any alpha") {
  CHECK(comparePictures(Pixels({2, 2}, {9, 99, 200, 0}), Pixels({2, 2})).matches);
  CHECK(!comparePictures(Pixels({2, 2}, {9, 99, 200, 5}), Pixels({2, 2}, {0, 0, 0, 5})).matches);
}

TEST_CASE("a tolerance can forgive a count of pixels, and the difference picture marks them") {
  const Pixels expected({8, 8}, kSlate);
  const Pixels actual = with({8, 8}, {{2, 3}, {2, 1}}, kBlack);
  CHECK(comparePictures(expected, actual, {.pixels = 2}).matches);
  CHECK(!comparePictures(expected, actual, {.pixels = 1}).matches);
  const Pixels marked = differencePicture(expected, actual);
  CHECK(std::ranges::count(marked.data(), Color{255, 0, 0}) == 2);
  CHECK(marked.at(3, 3) == Color{255, 0, 0});
}

TEST_CASE("a mask leaves out the pixels where it is not black, and must fit") {
  const Pixels expected({20, 20}, kSlate);
  const Pixels actual = with({20, 20}, {{2, 3}, {12, 6}}, kWhite);
  for (const Tolerance tolerance : {Tolerance{}, kCrossDriver}) {
    Pixels mask({20, 20}, kBlack);
    mask.fill({{2, 3}, {6, 6}}, {0, 0, 1});
    mask.fill({{8, 3}, {6, 6}}, {255, 255, 255, 0});
    const Comparison half = comparePictures(expected, actual, tolerance, mask);
    CHECK(!half.matches);
    CHECK(half.changed == 36);
    CHECK(half.bounds == PixelRect{{8, 3}, {6, 6}});
    mask.fill({{8, 3}, {6, 6}}, kWhite);
    CHECK(comparePictures(expected, actual, tolerance, mask).summary ==
          "the pictures match; the largest difference is 0; the mask leaves out 72 of 400");
    const Comparison unfit = comparePictures(expected, expected, tolerance, Pixels({20, 21}, kWhite));
    CHECK(!unfit.matches);
    CHECK(unfit.summary == "the mask is 20x21, but the pictures are 20x20");
  }
}

}  // namespace
}  // namespace relief::test
