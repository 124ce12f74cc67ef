#include <cmath>
#include <relief/core/pixels.hpp>

#include "support/test.hpp"

namespace relief::test {
namespace {

TEST_CASE("colours are read in either letter case, with or without alpha") {
  CHECK(parseColor("#ff8001") == Color{255, 128, 1, 255});
  CHECK(parseColor("#Ff80A07f") == Color{255, 128, 160, 127});
  for (const char* text :
       {"", "#", "ff8001", "#fff", "#ff800", "#ff80011", "#gg0000", "#+f0000", "# f0000", "red"}) {
    CAPTURE(text);
    CHECK(!parseColor(text));
  }
}

TEST_CASE("the sRGB curve has its known points, and every level survives a round trip") {
  CHECK(linearFromSrgb(0.5f) == Near(0.21404f));
  CHECK(srgbFromLinear(0.5f) == Near(0.73536f));
  CHECK(linearFromSrgb(0.02f) == Near(0.02f / 12.92f, 1e-7));
  for (int level = 0; level < 256; ++level) {
    CHECK(std::lround(255 * srgbFromLinear(linearFromSrgb(static_cast<float>(level) / 255))) == level);
  }
}

TEST_CASE("fill and paste touch their rectangle alone, and refuse one outside the picture") {
  Pixels source({4, 3}, kBlack);
  source.fill({{2, 1}, {2, 1}}, kWhite);
  Pixels target({3, 3});
  target.paste(source, {{1, 1}, {2, 2}}, {1, 0});
  CHECK(std::vector(target.data().begin(), target.data().end()) ==
        std::vector{kTransparent, kBlack, kWhite, kTransparent, kBlack, kBlack, kTransparent, kTransparent,
                    kTransparent});
  CHECK(misuseOf([&] { source.fill({{3, 0}, {2, 1}}, kWhite); }) == "RectOutsidePicture");
  CHECK(misuseOf([&] { target.paste(source, {{0, 0}, {4, 3}}, {0, 0}); }) == "RectOutsidePicture");
  CHECK(misuseOf([] { return Pixels({-1, 1}); }) == "NegativeSize");
}

}  // namespace
}  // namespace relief::test
