// Reads a binary file's numbers, and refuses where it runs out.
#pragma once

#include <bit>
#include <cstring>
#include <utility>

#include "content/io/source.hpp"

namespace relief::game {

// Not range-checked.
template <class Number>
Number littleEndianAt(std::string_view bytes, std::size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  Number value;
  std::memcpy(&value, bytes.data() + offset, sizeof(value));
  return value;
}

// The file's name and bytes must outlive it.
class ByteReader {
 public:
  ByteReader(const std::filesystem::path& file, std::string_view bytes) : file_(&file), rest_(bytes) {}

  [[nodiscard]] std::size_t left() const { return rest_.size(); }
  [[nodiscard]] Place place() const { return {*file_, "byte " + std::to_string(offset_)}; }

  std::string_view take(std::size_t count) {
    if (count > left()) {
      place().refuse(std::string(what_) + " is cut short: it needs " + counted(count, "byte") +
                     " here, and has " + std::to_string(left()));
    }
    offset_ += count;
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }
  template <class Number>
  Number read() {
    return littleEndianAt<Number>(take(sizeof(Number)), 0);
  }
  // The next bytes, with a name for messages, such as "the frame".
  ByteReader part(std::size_t count, const char* what) {
    ByteReader inner = *this;
    inner.what_ = what;
    inner.rest_ = take(count);
    return inner;
  }

 private:
  const std::filesystem::path* file_;
  std::string_view rest_;
  std::size_t offset_ = 0;
  const char* what_ = "the file";
};

}  // namespace relief::game
