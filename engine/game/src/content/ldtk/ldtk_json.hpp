// A read-only view of a value in an LDtk file. A project has a hundred thousand small objects, so unlike
// JsonObject this builds no canonical form, and spells a path only for a message.
#pragma once

#include <nlohmann/json.hpp>

#include "content/level/json_reader.hpp"

namespace relief::game {

// A view refers to the one that it came from, so it must not outlive that. A member that is left out is null.
class LdtkValue {
 public:
  explicit LdtkValue(const JsonDocument& document) : document_(document), json_(document.root()) {}

  [[nodiscard]] LdtkValue operator[](const char* key) const;
  [[nodiscard]] LdtkValue at(std::size_t index) const;
  // This is the length of a list, and null is an empty one.
  [[nodiscard]] std::size_t size() const;
  template <class Visit>
  void forEach(Visit visit) const {
    for (std::size_t i = 0, count = size(); i < count; ++i) visit(at(i));
  }

  [[nodiscard]] const nlohmann::json& json() const { return json_; }
  [[nodiscard]] bool isNull() const { return json_.is_null(); }

  // Null gives the fallback. It is refused where there is none.
  [[nodiscard]] double number(NumberRange range, std::optional<double> fallback = {}) const;
  [[nodiscard]] int integer(NumberRange range, std::optional<int> fallback = {}) const;
  [[nodiscard]] bool flag(bool fallback) const;
  [[nodiscard]] std::string text(const char* fallback = nullptr) const;
  [[nodiscard]] Color color(std::optional<Color> fallback = {}) const;
  // Returns the index in `names`. Null is the first.
  [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> names) const;
  // Reads a list of two whole numbers.
  [[nodiscard]] glm::ivec2 pair(NumberRange range) const;

  // This place has the path alone, since finding a line takes another pass over the file.
  [[nodiscard]] Place place() const { return {document_.file(), path()}; }
  [[noreturn]] void refuse(std::string cause, ErrorCode code = ErrorCode::Malformed) const;

 private:
  LdtkValue(const LdtkValue& parent, const nlohmann::json& json, const char* key, std::size_t index)
      : document_(parent.document_), json_(json), parent_(&parent), key_(key), index_(index) {}
  [[nodiscard]] std::string path() const;
  void expect(bool isRight, std::string_view wanted) const;

  const JsonDocument& document_;
  const nlohmann::json& json_;
  const LdtkValue* parent_ = nullptr;
  const char* key_ = nullptr;  // null for an element of a list
  std::size_t index_ = 0;
};

}  // namespace relief::game
