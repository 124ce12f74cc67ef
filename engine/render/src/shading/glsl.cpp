#include "shading/glsl.hpp"

#include <fmt/format.h>

#include <bit>
#include <relief/core/assert.hpp>

namespace relief::render {
namespace {

using Number = GlslField::Number;
constexpr std::size_t kRowBytes = 16;

std::string typeOf(const GlslField& field) {
  if (field.number == Number::Color) return "vec4";
  const auto kind = static_cast<std::size_t>(field.number);
  if (field.numbers == 1) return std::array{"float", "int", "uint"}.at(kind);
  return fmt::format("{}{}", std::array{"vec", "ivec", "uvec"}.at(kind), field.numbers);
}

// Returns the expression for so many words from that byte on. They must lie in one row.
std::string wordsAt(std::size_t offset, int count) {
  return fmt::format("row{}.{}", offset / kRowBytes,
                     std::string_view("xyzw").substr(offset % kRowBytes / 4, count));
}

// GLSL extends the sign when it shifts an int.
std::string narrowNumberAt(std::size_t offset, const GlslField& field) {
  const int bits = 8 * field.numberBytes;
  return fmt::format("{}({} << {}) >> {}", field.number == Number::Signed ? "int" : "uint",
                     wordsAt(offset, 1), 32 - bits - (8 * static_cast<int>(offset % 4)), 32 - bits);
}

std::string valueAt(std::size_t offset, const GlslField& field) {
  if (field.number == Number::Color) return fmt::format("unpackUnorm4x8({})", wordsAt(offset, 1));
  if (field.numberBytes < 4) {
    std::string numbers = narrowNumberAt(offset, field);
    for (std::size_t i = 1; i < static_cast<std::size_t>(field.numbers); ++i)
      numbers += ", " + narrowNumberAt(offset + (i * field.numberBytes), field);
    return fmt::format("{}({})", typeOf(field), numbers);
  }
  expect((offset % kRowBytes) + (4 * static_cast<std::size_t>(field.numbers)) <= kRowBytes, "InvalidLayout",
         "a vector must lie in one row");
  return fmt::format("{}({})", field.number == Number::Float ? "uintBitsToFloat" : typeOf(field),
                     wordsAt(offset, field.numbers));
}

std::string valueOf(const GlslField& field) {
  std::string values = valueAt(field.offset, field);
  if (field.elements == 0) return values;
  for (std::size_t i = 1; i < static_cast<std::size_t>(field.elements); ++i)
    values += ", " + valueAt(field.offset + (i * field.numbers * field.numberBytes), field);
  return fmt::format("{}[]({})", typeOf(field), values);
}

}  // namespace

void Glsl::addFloat(std::string_view name, float value) {
  text_ += fmt::format("const float {} = {:.9e};\n", name, value);
}

void Glsl::addWhole(std::string_view name, std::int64_t value, bool isSigned) {
  text_ += fmt::format("const {} {} = {}{};\n", isSigned ? "int" : "uint", name, value, isSigned ? "" : "u");
}

// The reader fetches every row, and the compiler drops those that a shader does not use.
void Glsl::addRecord(std::string_view name, std::size_t rows, std::initializer_list<GlslField> fields) {
  std::string members;
  std::string values;
  for (const GlslField& field : fields) {
    members += fmt::format(" {} {}{};", typeOf(field), field.name.substr(field.name.rfind('.') + 1),
                           field.elements > 0 ? fmt::format("[{}]", field.elements) : "");
    values += (values.empty() ? "" : ", ") + valueOf(field);
  }
  std::string fetches;
  for (std::size_t row = 0; row < rows; ++row)
    fetches += fmt::format("uvec4 row{0} = TABLE_(at + {0}); ", row);
  text_ += fmt::format(
      "struct {0} {{{1} }};\nconst int k{0}Rows = {2};\n"
      "#define READ_{0}(FUNCTION_, TABLE_) {0} FUNCTION_(int at) {{ {3}return {0}({4}); }}\n",
      name, members, rows, fetches, values);
}

void Glsl::expectStd140(std::initializer_list<GlslField> fields) {
  std::size_t end = 0;
  for (const GlslField& field : fields) {
    const std::size_t size = 4 * static_cast<std::size_t>(field.numbers);
    const std::size_t alignment = std::bit_ceil(size);
    expect(field.offset == (end + alignment - 1) / alignment * alignment && field.numberBytes == 4 &&
               field.number != Number::Color && (field.elements == 0 || size == kRowBytes),
           "InvalidLayout", "a uniform block must list each field, where std140 puts it");
    end = field.offset + (size * std::max(field.elements, 1));
  }
}

}  // namespace relief::render
