// What the cross-driver tolerance forgives, and faults that are planted in real goldens to show what it sees.
#include <algorithm>
#include <glm/common.hpp>
#include <glm/ext/vector_uint3_sized.hpp>
#include <relief/game/golden.hpp>
#include <relief/render/image_file.hpp>

#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

bool passesCrossDriver(const Pixels& one, const Pixels& other) {
  return game::comparePictures(one, other, game::kCrossDriver).matches;
}

template <class Paint>
Pixels paintedBy(glm::ivec2 size, Paint paint) {
  Pixels picture(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) picture.at(x, y) = paint(glm::ivec2(x, y));
  }
  return picture;
}

Color offsetBy(Color color, glm::ivec3 levels) {
  const glm::u8vec3 sum = glm::clamp(glm::ivec3(color.r, color.g, color.b) + levels, 0, 255);
  return {sum.x, sum.y, sum.z, color.a};
}

// Moves it towards the middle, so that no channel is clipped.
Color contrasted(Color color, int levels) {
  return offsetBy(color, glm::ivec3(color.r + color.g + color.b > 3 * 128 ? -levels : levels));
}

Color wrappedAt(const Pixels& picture, glm::ivec2 at) {
  return picture.at((at.x + picture.width()) % picture.width(), (at.y + picture.height()) % picture.height());
}

Pixels withRounding(const Pixels& picture, Random& random) {
  return paintedBy(picture.size(), [&](glm::ivec2 at) {
    return offsetBy(wrappedAt(picture, at),
                    glm::ivec3{random.below(9), random.below(9), random.below(9)} - 4);
  });
}

// Each texel is one of four colours, so nearly every colour is beside nearly every pixel.
Pixels busyArt(Random& random, Color base, int fading = 1) {
  constexpr std::array<glm::ivec3, 4> kShades{{{0, 0, 0}, {20, 25, 5}, {-20, -15, 0}, {10, -10, 20}}};
  return paintedBy({48, 48},
                   [&](glm::ivec2) { return offsetBy(base, kShades.at(random.below(4)) / fading); });
}

// Calls `check` with seeded parts of goldens that have busy art, light and shadow, splats and rain.
template <class Check>
void forPartsOfGoldens(Check check) {
  Random random(14);
  for (const char* name :
       {"golden/iso-village", "golden/free-perspective", "golden/lit-iso", "golden/splats-iso",
        "sandbox/diorama-1100", "sandbox/platformer-1060", "sandbox/village-7700"}) {
    const Pixels golden = take(render::readImage(inRepository("tests") / (std::string(name) + ".png")));
    for (int i = 0; i < 5; ++i) {
      Pixels part({48, 48});
      const glm::ivec2 origin{random.below(golden.width() - 48), random.below(golden.height() - 48)};
      part.paste(golden, {origin, part.size()}, {0, 0});
      CAPTURE(name, origin);
      check(part, random);
    }
  }
}

constexpr std::array<glm::ivec2, 8> kOnePixel{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

TEST_CASE("cross-driver forgives four levels everywhere, and no more") {
  forPartsOfGoldens([](const Pixels& part, Random& random) {
    CHECK(passesCrossDriver(part, withRounding(part, random)));
    glm::ivec3 cast(0);
    cast[random.below(3)] = 5;
    const Pixels tinted =
        paintedBy(part.size(), [&](glm::ivec2 at) { return offsetBy(wrappedAt(part, at), cast); });
    CHECK(!passesCrossDriver(part, tinted));
  });
}

TEST_CASE("cross-driver forgives a picture, or a sprite on it, that has moved by one pixel, but not by two") {
  const Pixels sheet = take(render::readImage(inRepository("assets/hero.png")));
  forPartsOfGoldens([&](const Pixels& part, Random& random) {
    const glm::ivec2 move = kOnePixel.at(random.below(8));
    CAPTURE(move);
    const Pixels moved = paintedBy(part.size(), [&](glm::ivec2 at) { return wrappedAt(part, at - move); });
    if (!game::comparePictures(part, moved, {.levels = 4, .pixels = 2 * 48}).matches)
      CHECK(passesCrossDriver(part, withRounding(moved, random)));
    const auto withHero = [&](glm::ivec2 place) {
      return paintedBy(part.size(), [&](glm::ivec2 at) {
        const Color ground = wrappedAt(part, at);
        const Color hero = wrappedAt(sheet, at - place + glm::ivec2(8, 484));
        return offsetBy(
            ground, glm::ivec3(hero.r - ground.r, hero.g - ground.g, hero.b - ground.b) * int{hero.a} / 255);
      });
    };
    CHECK(passesCrossDriver(withHero({0, 0}), withRounding(withHero(move), random)));
    CHECK(!passesCrossDriver(withHero({0, 0}), withHero(2 * move)));
  });
}

TEST_CASE("cross-driver forgives an outline that has grown by one pixel, but not by three") {
  Random random(3);
  const Pixels sky({48, 48}, {150, 190, 230});
  const Pixels wall({48, 48}, {170, 60, 40});
  const Pixels grass = busyArt(random, {60, 150, 60}, 2);
  const Pixels bricks = busyArt(random, {170, 60, 40}, 2);
  using Distance = float (*)(glm::vec2);
  const std::array<Distance, 4> shapes{[](glm::vec2 p) { return std::max(std::abs(p.x), std::abs(p.y)); },
                                       [](glm::vec2 p) { return glm::length(p); },
                                       [](glm::vec2 p) { return p.y + (p.x / 2) + 12; },
                                       [](glm::vec2 p) { return p.x + 12; }};
  for (const Pixels* back : {&sky, &grass}) {
    for (const Pixels* front : {&wall, &bricks}) {
      for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        for (const float softness : {0.001f, 1.0f}) {
          CAPTURE(back == &sky, front == &wall, shape, softness);
          const auto drawn = [&](float radius) {
            return paintedBy(back->size(), [&](glm::ivec2 at) {
              const float cover =
                  std::clamp((radius - shapes.at(shape)(glm::vec2(at - 24))) / softness, 0.0f, 1.0f);
              const Color a = wrappedAt(*back, at);
              const Color b = wrappedAt(*front, at);
              return offsetBy(a, glm::vec3(b.r - a.r, b.g - a.g, b.b - a.b) * cover);
            });
          };
          CHECK(passesCrossDriver(drawn(12.3f), drawn(12.8f)));
          CHECK(passesCrossDriver(drawn(12.3f), drawn(13.3f)));
          CHECK(!passesCrossDriver(drawn(12.3f), drawn(15.3f)));
        }
      }
    }
  }
}

TEST_CASE("cross-driver sees a lost 6x6 sprite, of modest contrast or in the colours of its ground") {
  forPartsOfGoldens([](const Pixels& part, Random& random) {
    const glm::ivec2 place{random.below(43), random.below(43)};
    CAPTURE(place);
    Pixels planted = part;
    planted.fill({place, {6, 6}}, contrasted(wrappedAt(part, place + 3), 16));
    CHECK(!passesCrossDriver(planted, part));
    const Pixels busy = busyArt(random, wrappedAt(part, place));
    planted = busy;
    planted.paste(busyArt(random, wrappedAt(part, place)), {{0, 0}, {6, 6}}, place);
    CHECK(!passesCrossDriver(planted, busy));
  });
}

TEST_CASE("cross-driver sees a seam of one pixel at any slope, black, faint or in a colour of the art") {
  forPartsOfGoldens([](const Pixels& part, Random& random) {
    constexpr std::array<glm::vec2, 4> kSlopes{{{1, 0}, {0, 1}, {1, 0.5f}, {1, 1}}};
    const glm::vec2 slope = kSlopes.at(random.below(4));
    const auto seamed = [&](Pixels picture, auto paint) {
      for (int i = 0; i < 32; ++i) {
        const glm::ivec2 at = glm::ivec2(slope * static_cast<float>(i)) + 8;
        picture.at(at.x, at.y) = paint(picture.at(at.x, at.y));
      }
      return picture;
    };
    CAPTURE(slope);
    CHECK(!passesCrossDriver(part, seamed(part, [](Color) { return kBlack; })));
    CHECK(!passesCrossDriver(part, seamed(part, [](Color color) { return contrasted(color, 16); })));
    const Pixels busy = busyArt(random, {90, 140, 70});
    CHECK(!passesCrossDriver(busy, seamed(busy, [](Color) { return Color{70, 125, 70}; })));
  });
}

TEST_CASE("cross-driver sees the crack that a moved tile opens") {
  forPartsOfGoldens([](const Pixels& part, Random&) {
    Pixels parted = part;
    parted.paste(part, {{24, 0}, {23, 48}}, {25, 0});
    parted.fill({{24, 0}, {1, 48}}, kBlack);
    CHECK(!passesCrossDriver(part, parted));
  });
}

TEST_CASE("cross-driver sees a faint seam, a dotted one, one along an edge or the border, and a hole") {
  Pixels tiles({1280, 720}, {100, 110, 120});
  tiles.fill({{640, 0}, {640, 720}}, {60, 160, 60});
  const auto passesWith = [&](PixelRect rect, Color color, int stride = 1) {
    Pixels planted = tiles;
    for (int y = 0; y < rect.size.y; y += stride)
      planted.fill({rect.origin + glm::ivec2(0, y), {rect.size.x, 1}}, color);
    return game::comparePictures(tiles, planted, game::kCrossDriver).matches;
  };
  CHECK(!passesWith({{10, 5}, {1, 9}}, {94, 104, 114}));
  CHECK(!passesWith({{10, 5}, {1, 64}}, kBlack, 3));
  CHECK(!passesWith({{640, 5}, {1, 16}}, {30, 30, 40}));
  CHECK(!passesWith({{1279, 0}, {1, 720}}, kBlack));
  CHECK(!passesWith({{50, 50}, {3, 3}}, kTransparent));
  CHECK(passesWith({{640, 0}, {1, 720}}, {100, 110, 120}));
}

TEST_CASE("cross-driver sees a lost shadow that darkens by a fifth") {
  forPartsOfGoldens([](const Pixels& part, Random&) {
    const Pixels shaded = paintedBy(part.size(), [&](glm::ivec2 at) {
      const Color color = wrappedAt(part, at);
      const bool isInside = glm::length(glm::vec2(at - 24) / glm::vec2(8, 4)) < 1;
      return isInside ? offsetBy(color, glm::ivec3(color.r, color.g, color.b) / -5) : color;
    });
    CHECK(!passesCrossDriver(shaded, part));
  });
}

TEST_CASE(
    "cross-driver forgives the edge of a shadow that has moved over art by one pixel, but not by four") {
  forPartsOfGoldens([](const Pixels& part, Random& random) {
    constexpr std::array<glm::vec2, 4> kNormals{{{1, 0}, {0, 1}, {0.5f, 1}, {1, -1}}};
    const glm::vec2 normal = kNormals.at(random.below(4));
    const auto shaded = [&](float reach) {
      return paintedBy(part.size(), [&](glm::ivec2 at) {
        const Color color = wrappedAt(part, at);
        const bool isInside = glm::dot(glm::vec2(at - 24), normal) < reach;
        return isInside ? offsetBy(color, glm::ivec3(color.r, color.g, color.b) / -3) : color;
      });
    };
    CAPTURE(normal);
    CHECK(passesCrossDriver(shaded(0), shaded(1)));
    CHECK(!passesCrossDriver(shaded(0), shaded(4)));
  });
}

TEST_CASE("cross-driver forgives a few scattered pixels, and not a sprinkling") {
  const Pixels plain({200, 100}, {100, 110, 120});
  Pixels specked = plain;
  for (int i = 0; i < 18; ++i) specked.at(10 * i, 5 * i) = kWhite;
  const game::Comparison few = game::comparePictures(plain, specked, game::kCrossDriver);
  CHECK(few.summary ==
        "the pictures match; the largest difference is 155; 18 pixels differ at all, 0 beyond the tolerance");
  CHECK(std::ranges::count(game::differencePicture(plain, specked, game::kCrossDriver).data(),
                           Color{255, 190, 0}) == 18);
  specked.at(190, 5) = kWhite;
  CHECK(game::comparePictures(plain, specked, game::kCrossDriver).differing == 19);
}

}  // namespace
}  // namespace relief::test
