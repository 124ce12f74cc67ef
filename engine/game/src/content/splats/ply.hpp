// The PLY container: named tables of numbers, as text or in either byte order.
#pragma once

#include <cstdint>

#include "content/io/source.hpp"

namespace relief::game {

[[nodiscard]] bool isPly(std::string_view bytes);

enum class PlyType : std::uint8_t { Int8, Uint8, Int16, Uint16, Int32, Uint32, Float, Double };

// One property of every row of an element. It lasts as long as the file and its bytes do.
struct PlyColumn {
  const char* first;
  std::size_t stride;
  PlyType type;
  bool bigEndian;

  [[nodiscard]] double operator[](std::size_t row) const;
};

struct PlyElement {
  struct Property {
    std::string name;
    PlyType type;
    std::optional<PlyType> lengthType;  // if it is a list
    std::size_t offset = 0;
  };

  [[nodiscard]] bool has(std::string_view property) const;
  // Refuses the file if there is no such property.
  [[nodiscard]] PlyColumn column(std::string_view property) const;

  Place place;  // of its line in the header
  std::string name;
  std::uint64_t count = 0;
  std::vector<Property> properties;

  // Without its lists. They are in the file itself if it is binary and there are none.
  std::string_view rows;
  std::vector<double> parsed;
  std::size_t stride = 0;
  bool bigEndian = false;
};

class PlyFile {
 public:
  // Reads the header. The bytes must outlive it.
  PlyFile(std::filesystem::path file, std::string_view bytes);

  // Each is in lower case, with no blanks and without the word "comment".
  [[nodiscard]] const std::vector<std::string>& comments() const { return comments_; }
  // Null if there is none. Its columns can be read after readRows.
  [[nodiscard]] const PlyElement* find(std::string_view name) const;
  // Refuses a file that holds less than its header says, before it makes room for that.
  // The rows of elements that are not `wanted` are only passed over.
  void readRows(std::initializer_list<std::string_view> wanted);

 private:
  enum class Encoding : std::uint8_t { Text, LittleEndian, BigEndian };

  void readHeaderLine(const std::vector<std::string_view>& words);
  void parseRows(PlyElement& element, bool keeps);
  [[nodiscard]] double nextNumber(PlyType type, const PlyElement& element, std::size_t row);
  [[nodiscard]] Place here() const;

  std::filesystem::path file_;
  std::string_view bytes_;
  std::size_t at_ = 0, line_ = 0;
  std::optional<Encoding> encoding_;
  bool inHeader_ = true;
  std::vector<PlyElement> elements_;
  std::vector<std::string> comments_;
};

}  // namespace relief::game
