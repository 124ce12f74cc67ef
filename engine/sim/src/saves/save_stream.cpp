#include <bit>
#include <cmath>
#include <relief/sim/detail/save_stream.hpp>

namespace relief::sim {
namespace {

// A value is one of these bytes, and then a number in groups of 7 bits, the lowest first.
enum class ValueKind : std::uint8_t { Natural, Negative, Float, Double, Group, Text };

void putToken(std::string& bytes, ValueKind kind, std::uint64_t number) {
  bytes += static_cast<char>(kind);
  for (; number >= 0x80; number >>= 7U) bytes += static_cast<char>(0x80U | (number & 0x7fU));
  bytes += static_cast<char>(number);
}

// Round numbers end in zeros, so with their bytes reversed they are short.
template <class Bits>
Bits reversedBytes(Bits bits) {
  Bits reversed = 0;
  for (std::size_t i = 0; i < sizeof bits; ++i, bits >>= 8U) reversed = (reversed << 8U) | (bits & 0xffU);
  return reversed;
}

}  // namespace

void SaveWriter::putWhole(std::uint64_t bits, bool isNegative) {
  putToken(bytes, isNegative ? ValueKind::Negative : ValueKind::Natural, isNegative ? ~bits : bits);
}
void SaveWriter::putReal(float value) {
  putToken(bytes, ValueKind::Float, reversedBytes(std::bit_cast<std::uint32_t>(value)));
}
void SaveWriter::putReal(double value) {
  putToken(bytes, ValueKind::Double, reversedBytes(std::bit_cast<std::uint64_t>(value)));
}
void SaveWriter::putCount(std::size_t count) { putToken(bytes, ValueKind::Group, count); }
void SaveWriter::putText(std::string_view text) {
  putToken(bytes, ValueKind::Text, text.size());
  bytes += text;
}

struct SaveReader::Token {
  ValueKind kind = ValueKind::Natural;
  std::uint64_t number = 0;
};

bool SaveReader::require(bool holds, std::string_view cause) {
  if (!holds && ok()) fault_ = cause;
  return ok();
}

void SaveReader::noteField(std::size_t number) {
  field_ = std::to_string(number) + (field_.empty() ? "" : ".") + field_;
}

SaveReader::Token SaveReader::takeToken() {
  const auto takeByte = [this]() -> std::uint64_t {
    if (!require(!rest_.empty(), "it ends too soon")) return 0;
    const auto byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    return byte;
  };
  Token token{static_cast<ValueKind>(takeByte())};
  require(token.kind <= ValueKind::Text, "it holds a value of no known kind");
  for (std::uint64_t shift = 0, byte = 0x80; byte >= 0x80 && require(shift < 64, "a number has no end");
       shift += 7) {
    byte = takeByte();
    token.number |= (byte & 0x7fU) << shift;
  }
  if (token.kind >= ValueKind::Group) require(token.number <= rest_.size(), "it ends too soon");
  return ok() ? token : Token{};
}

bool SaveReader::requireKind(bool holds, const Token& found, std::string_view wanted) {
  constexpr std::array kNames{"a whole number", "a whole number",    "a float",
                              "a double",       "a struct or array", "text"};
  return holds
             ? ok()
             : require(false, std::string("the save has ") + kNames.at(static_cast<std::size_t>(found.kind)) +
                                  " where the game has " + std::string(wanted));
}

std::uint64_t SaveReader::takeWhole(std::int64_t least, std::uint64_t most) {
  const Token token = takeToken();
  if (!requireKind(token.kind <= ValueKind::Negative, token, "a whole number")) return 0;
  const bool isNegative = token.kind == ValueKind::Negative;
  const bool fits =
      isNegative ? least < 0 && token.number <= ~static_cast<std::uint64_t>(least) : token.number <= most;
  if (!require(fits, "the saved number does not fit the field's type")) return 0;
  return isNegative ? ~token.number : token.number;
}

void SaveReader::getReal(float& value) {
  const Token token = takeToken();
  if (requireKind(token.kind == ValueKind::Float, token, "a float"))
    value = std::bit_cast<float>(reversedBytes(static_cast<std::uint32_t>(token.number)));
}

void SaveReader::getReal(double& value) {
  if (rest_.starts_with(static_cast<char>(ValueKind::Float))) {
    value = take<float>();
    return;
  }
  const Token token = takeToken();
  if (requireKind(token.kind == ValueKind::Double, token, "a double"))
    value = std::bit_cast<double>(reversedBytes(token.number));
}

std::size_t SaveReader::takeCount(std::size_t most) {
  const Token token = takeToken();
  if (!requireKind(token.kind == ValueKind::Group, token, "a struct, an array or an optional")) return 0;
  if (token.number > most)
    require(false, "the save has " + std::to_string(token.number) +
                       " fields or elements where the game has " + std::to_string(most));
  return ok() ? static_cast<std::size_t>(token.number) : 0;
}

std::string_view SaveReader::takeText() {
  const Token token = takeToken();
  if (!requireKind(token.kind == ValueKind::Text, token, "text")) return {};
  const std::string_view text = rest_.substr(0, static_cast<std::size_t>(token.number));
  rest_.remove_prefix(text.size());
  return text;
}

void SaveReader::skip() {
  for (std::uint64_t left = 1; left > 0 && ok(); --left) {
    const Token token = takeToken();
    if (token.kind == ValueKind::Group) left += token.number;
    if (token.kind == ValueKind::Text) rest_.remove_prefix(static_cast<std::size_t>(token.number));
  }
}

}  // namespace relief::sim
