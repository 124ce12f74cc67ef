// Writes the GLSL for constants and records that C++ defines, so that each has one source. The compiler
// supplies every value, type and offset.
//
// For a record `Foo` the text has `struct Foo`, and a macro that defines a function to read one from a table:
//
//     TABLE(0, uvec4, fooRows)
//     READ_Foo(loadFoo, fooRows)    // This defines `Foo loadFoo(int firstRow)`. A Foo has kFooRows rows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <glm/mat2x2.hpp>
#include <glm/vec4.hpp>
#include <initializer_list>
#include <relief/core/pixels.hpp>
#include <string>
#include <string_view>
#include <type_traits>

namespace relief::render {

struct GlslField {
  enum class Number : std::uint8_t { Float, Signed, Unsigned, Color };

  std::string_view name;
  std::size_t offset = 0;
  Number number = Number::Float;
  int numberBytes = 4;
  int numbers = 1;   // A vector has 2 to 4.
  int elements = 0;  // An array of vectors has more than 0.

  template <class Value>
  static constexpr GlslField of(std::string_view name, std::size_t offset) {
    if constexpr (std::is_same_v<Value, Color>) {
      return {name, offset, Number::Color};
    } else if constexpr (std::is_same_v<Value, glm::mat2>) {
      return of<glm::vec4>(name, offset);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      const Number whole = std::is_signed_v<Value> ? Number::Signed : Number::Unsigned;
      return {name, offset, std::is_floating_point_v<Value> ? Number::Float : whole, sizeof(Value)};
    } else {
      using Element = typename Value::value_type;
      GlslField field = of<Element>(name, offset);
      (std::is_arithmetic_v<Element> ? field.numbers : field.elements) = sizeof(Value) / sizeof(Element);
      return field;
    }
  }
};

// These declare a constant or a record under its C++ name. RELIEF_FIELD is for the arguments of the last two.
// Fields that no shader reads can be left out, and one of a nested struct, such as `art.origin`, is named by
// its last part. A block is a record that is also read as a uniform block, so it must list every field.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are the names of types and members.
#define RELIEF_CONSTANT(glsl, name) (glsl).constant(#name, name)
#define RELIEF_FIELD(member) \
  GlslField::of<decltype(std::declval<Own>().member)>(#member, offsetof(Own, member))
#define RELIEF_RECORD(glsl, Record, ...)        \
  [&] {                                         \
    using Own = Record;                         \
    (glsl).record<Own>(#Record, {__VA_ARGS__}); \
  }()
#define RELIEF_BLOCK(glsl, Record, ...)        \
  [&] {                                        \
    using Own = Record;                        \
    (glsl).block<Own>(#Record, {__VA_ARGS__}); \
  }()
// NOLINTEND(bugprone-macro-parentheses)

class Glsl {
 public:
  template <class Value>
  void constant(std::string_view name, Value value) {
    if constexpr (std::is_floating_point_v<Value>) {  // An enum becomes a uint.
      addFloat(name, static_cast<float>(value));
    } else {
      addWhole(name, static_cast<std::int64_t>(value), std::is_signed_v<Value>);
    }
  }

  // Its size must be a whole number of rows of 16 bytes.
  template <class Record>
  void record(std::string_view name, std::initializer_list<GlslField> fields) {
    static_assert(sizeof(Record) % sizeof(glm::uvec4) == 0);
    addRecord(name, sizeof(Record) / sizeof(glm::uvec4), fields);
  }

  // The same for a record that is also read as a uniform block. It throws Misuse unless std140 puts each
  // field where C++ does.
  template <class Record>
  void block(std::string_view name, std::initializer_list<GlslField> fields) {
    expectStd140(fields);
    record<Record>(name, fields);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void addFloat(std::string_view name, float value);
  void addWhole(std::string_view name, std::int64_t value, bool isSigned);
  void addRecord(std::string_view name, std::size_t rows, std::initializer_list<GlslField> fields);
  static void expectStd140(std::initializer_list<GlslField> fields);

  std::string text_;
};

}  // namespace relief::render
