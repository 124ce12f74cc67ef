// Writes the numbers of a binary file, little end first.
#pragma once

#include <cstdint>
#include <string>

namespace relief::test {

template <class Number>
std::string bytesOf(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

inline std::string uint8s(std::initializer_list<std::uint8_t> numbers) { return bytesOf(numbers); }
inline std::string int16s(std::initializer_list<int> numbers) {
  std::string bytes;
  for (const int number : numbers) bytes += bytesOf({static_cast<std::uint16_t>(number)});
  return bytes;
}
inline std::string uint32s(std::initializer_list<std::size_t> numbers) {
  std::string bytes;
  for (const std::size_t number : numbers) bytes += bytesOf({static_cast<std::uint32_t>(number)});
  return bytes;
}
inline std::string floats(std::initializer_list<float> numbers) { return bytesOf(numbers); }

}  // namespace relief::test
