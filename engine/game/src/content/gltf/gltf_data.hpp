// A glTF file's buffers, and the views and accessors that give their numbers. All is checked against what is
// there when it is read, and nothing is unpacked until it is asked for.
#pragma once

#include <deque>
#include <set>

#include "content/level/json_reader.hpp"

namespace relief::game {

inline constexpr NumberRange kGltfNumbers{-1e12, 1e12};

// The index under `key`, which must be of one of `count` things.
[[nodiscard]] std::optional<std::uint32_t> indexAt(JsonObject& owner, const std::string& key,
                                                   std::size_t count);
[[nodiscard]] std::uint32_t neededIndex(JsonObject& owner, const std::string& key, std::size_t count);
[[nodiscard]] std::vector<std::uint32_t> indicesAt(JsonObject& owner, const std::string& key,
                                                   std::size_t count);
// Returns whether the owner has that extension.
bool readExtension(JsonObject& owner, const std::string& name, const JsonObject::Visit& visit);

struct GltfAccessor {
  enum class Component : std::uint16_t {
    Byte = 5120,
    UnsignedByte = 5121,
    Short = 5122,
    UnsignedShort = 5123,
    UnsignedInt = 5125,
    Float = 5126
  };

  // Neither is range-checked.
  [[nodiscard]] double at(std::size_t element, std::size_t part) const;
  [[nodiscard]] std::size_t sparseIndex(std::size_t entry) const;

  std::string path;
  Component component = Component::Float;
  bool normalized = false;
  std::size_t count = 0, width = 1, stride = 0;
  std::string_view bytes;  // with none, all is 0

  std::size_t sparseCount = 0;
  Component sparseComponent = Component::UnsignedInt;
  std::string_view sparseIndices, sparseValues;
};

class GltfData {
 public:
  GltfData(const Source& source, const JsonDocument& json) : source_(source), json_(json) {}
  void read(JsonObject& root, std::optional<std::string_view> binary);

  [[nodiscard]] Place placeOf(const std::string& path) const { return json_.placeOf(path); }
  // The bytes of a data URI, or of the file that it names. They last as long as this does.
  [[nodiscard]] Result<std::string_view> bytesAt(const std::string& uri);
  [[nodiscard]] std::optional<std::string_view> viewAt(JsonObject& owner) const;

  // The accessor under `key`, whose elements must have from `least` to `most` numbers. Null if it is left
  // out.
  [[nodiscard]] const GltfAccessor* accessorAt(JsonObject& owner, const std::string& key, std::size_t least,
                                               std::size_t most) const;
  // Refuses one that is not finite, or too large to draw.
  [[nodiscard]] float numberIn(const GltfAccessor& accessor, std::size_t element, std::size_t part) const;
  [[nodiscard]] std::vector<float> numbersIn(const GltfAccessor& accessor) const;

  // Holds an accessor that was decoded, with its bytes, for as long as this lasts.
  [[nodiscard]] GltfAccessor* keep(GltfAccessor accessor, std::string bytes);

  // Counts numbers that the model will hold, and refuses once they are past the limit.
  void spend(std::uint64_t numbers, const std::string& path);

  std::set<std::string> undrawn;

 private:
  struct View {
    std::string_view bytes;
    std::size_t stride = 0;
  };

  // Nothing stands for a buffer that only compressed views name.
  using Buffers = std::vector<std::optional<std::string_view>>;

  [[nodiscard]] std::optional<std::string_view> readBuffer(JsonObject& entry,
                                                           std::optional<std::string_view> binary);
  [[nodiscard]] std::string_view readView(JsonObject& entry, const Buffers& buffers);
  [[nodiscard]] std::string_view partOfView(JsonObject& owner, std::size_t bytes) const;
  [[nodiscard]] GltfAccessor readAccessor(JsonObject& entry) const;
  void readSparse(JsonObject& sparse, GltfAccessor& accessor) const;

  const Source& source_;
  const JsonDocument& json_;
  std::deque<std::string> embedded_;
  std::map<std::filesystem::path, std::string> files_;
  std::vector<View> views_;
  std::vector<GltfAccessor> accessors_;
  std::deque<GltfAccessor> decoded_;
  std::uint64_t spent_ = 0;
};

}  // namespace relief::game
