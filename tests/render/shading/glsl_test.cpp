// The GLSL that C++ generates for its constants and records.
#include "shading/glsl.hpp"

#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

struct Mixed {
  glm::vec3 place;
  Color color;
  std::array<std::int16_t, 2> pair;
  std::uint8_t low, high;
  std::uint16_t unread;
  glm::ivec2 cell;
  std::array<glm::vec4, 2> rows;
};

struct Straddling {
  float first;
  glm::vec3 second;
};

TEST_CASE("a constant keeps its type and every bit of its value") {
  constexpr float kThird = 1.0f / 3;
  constexpr std::uint32_t kTop = 1U << 31U;
  constexpr int kBelow = -5;
  Glsl glsl;
  RELIEF_CONSTANT(glsl, kThird);
  RELIEF_CONSTANT(glsl, kTop);
  RELIEF_CONSTANT(glsl, kBelow);
  CHECK(glsl.text() ==
        "const float kThird = 3.333333433e-01;\nconst uint kTop = 2147483648u;\nconst int kBelow = -5;\n");
}

TEST_CASE("a record's reader takes each field from where the compiler put it") {
  Glsl glsl;
  RELIEF_RECORD(glsl, Mixed, RELIEF_FIELD(place), RELIEF_FIELD(color), RELIEF_FIELD(pair), RELIEF_FIELD(high),
                RELIEF_FIELD(cell), RELIEF_FIELD(rows));
  for (const char* part :
       {"struct Mixed { vec3 place; vec4 color; ivec2 pair; uint high; ivec2 cell; vec4 rows[2]; };",
        "const int kMixedRows = 4;", "Mixed(uintBitsToFloat(row0.xyz), unpackUnorm4x8(row0.w), ",
        "ivec2(int(row1.x << 16) >> 16, int(row1.x << 0) >> 16)", "uint(uint(row1.y << 16) >> 24)",
        "ivec2(row1.zw)", "vec4[](uintBitsToFloat(row2.xyzw), uintBitsToFloat(row3.xyzw))"})
    CHECK(glsl.text() == Containing{part});
}

TEST_CASE("a uniform block is refused unless std140 lays it out as C++ does") {
  Glsl glsl;
  CHECK(misuseOf([&] { RELIEF_BLOCK(glsl, Straddling, RELIEF_FIELD(first), RELIEF_FIELD(second)); }) ==
        "InvalidLayout");
  CHECK(misuseOf([&] { RELIEF_BLOCK(glsl, Mixed, RELIEF_FIELD(place), RELIEF_FIELD(cell)); }) ==
        "InvalidLayout");
  CHECK(misuseOf([&] { RELIEF_BLOCK(glsl, Straddling, RELIEF_FIELD(first)); }) == "none");
}

}  // namespace
}  // namespace relief::test
