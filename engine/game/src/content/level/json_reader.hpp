// Reads JSON by asking for what is expected, so that every fault comes with its line, its path and what was
// wanted there. Along the way it builds the canonical form: the same content with no default written out.
#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <relief/core/pixels.hpp>
#include <span>

#include "content/io/source.hpp"

namespace relief::game {

inline constexpr std::size_t kMaxNesting = 64;
inline constexpr std::size_t kDeepestTiledJson = 200;  // each group takes two levels

class JsonDocument {
 public:
  // Forgives comments and trailing commas. Refuses a key given twice.
  explicit JsonDocument(const Source& source, std::size_t deepest = kMaxNesting);
  ~JsonDocument();
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  // Whether the document is an object with this key.
  [[nodiscard]] bool has(const std::string& key) const;
  [[nodiscard]] Place placeOf(const std::string& path) const;
  [[nodiscard]] const std::filesystem::path& file() const { return source_.file(); }
  [[nodiscard]] const nlohmann::json& root() const { return *root_; }
  // Complete once the root has been read.
  [[nodiscard]] nlohmann::json& canonical() { return *canonical_; }

  // Those of the root's member of this name, in the order of the file.
  [[nodiscard]] std::vector<std::string> keysOf(const std::string& member) const;

  // For another program's format, which may hold what Relief has no use for.
  void allowOtherKeys() { allowsOtherKeys_ = true; }
  // From now on a fault is added to `faults`, and reading goes on with the fallback.
  void collectInto(std::vector<Error>& faults) { faults_ = &faults; }

 private:
  friend class JsonObject;
  const Source& source_;
  std::size_t deepest_;
  std::string text_;
  std::unique_ptr<nlohmann::json> root_, canonical_;
  std::vector<Error>* faults_ = nullptr;
  bool allowsOtherKeys_ = false;
  mutable std::map<std::string, std::size_t> offsets_;  // by path; found when the first message needs one
};

struct NumberRange {
  double least, most;
};

// One object of a document. A key that is left out, or null, gives the fallback.
class JsonObject {
 public:
  using Visit = std::function<void(JsonObject&)>;

  // Calls `visit` on the document's root, then warns of the keys that it did not ask for. So do the others.
  static void readRoot(JsonDocument& document, const Visit& visit);
  // Returns whether the key was there.
  bool object(const std::string& key, const Visit& visit);
  void eachElement(const std::string& key, const Visit& visit);
  void eachMember(const std::string& key, const std::function<void(const std::string&, JsonObject&)>& visit);

  std::optional<bool> boolean(const std::string& key, std::optional<bool> fallback = {});
  std::optional<double> number(const std::string& key, NumberRange range,
                               std::optional<double> fallback = {});
  std::optional<int> integer(const std::string& key, NumberRange range, std::optional<int> fallback = {});
  std::optional<std::string> text(const std::string& key);
  // These refuse a key that is left out.
  int neededInteger(const std::string& key, NumberRange range);
  void neededObject(const std::string& key, const Visit& visit);
  std::optional<Color> color(const std::string& key, std::optional<Color> fallback = {});
  Color color(const std::string& key, Color fallback) {
    return color(key, std::optional(fallback)).value_or(fallback);
  }
  // The index in `names`.
  std::optional<std::size_t> choice(const std::string& key, std::span<const std::string_view> names,
                                    std::optional<std::size_t> fallback = {});

  template <int N>
  std::optional<glm::vec<N, double>> vector(const std::string& key, NumberRange range,
                                            std::optional<glm::vec<N, double>> fallback = {}) {
    glm::vec<N, double> value = fallback.value_or(glm::vec<N, double>(0));
    return fill(key, range, {&value.x, N}, fallback.has_value()) ? value : fallback;
  }
  // The same, where one number stands for N that are alike.
  template <int N>
  std::optional<glm::vec<N, double>> numberOrVector(const std::string& key, NumberRange range,
                                                    std::optional<double> fallback = {}) {
    using Vector = glm::vec<N, double>;
    if (!isList(key)) {
      const std::optional<double> value = number(key, range, fallback);
      return value ? std::optional(Vector(*value)) : std::nullopt;
    }
    const std::optional<Vector> value = vector<N>(key, range);
    if (!value) return fallback ? std::optional(Vector(*fallback)) : std::nullopt;
    if (*value == Vector(value->x)) respell(key, value->x, fallback);
    return value;
  }

  // Lists of any length. One number alone counts as a list.
  // With `firstMayBeNull`, a null at the start gives NaN.
  std::vector<double> numbers(const std::string& key, NumberRange range, bool firstMayBeNull = false);
  // The numbers of a list of lists of `width`, one after another. They are left out of the canonical form.
  std::vector<double> rows(const std::string& key, std::size_t width, NumberRange range);
  std::vector<std::string> texts(const std::string& key);
  std::vector<Color> colors(const std::string& key);

  // As for a whole document.
  void allowOtherKeys() { allowsOtherKeys_ = true; }

  // Reports a fault in the value of `key`, or with "" of this object. Unless the document collects faults, it
  // refuses. One that names a key in quotes whose value was at fault only follows from that, and is left out.
  void fault(const std::string& key, std::string cause, ErrorCode code = ErrorCode::Malformed);

  // Puts one number for a list that means the same into the canonical form.
  void respell(const std::string& key, double value, std::optional<double> fallback);
  // Puts the value of `inner` for an object that has no other key, and the fallback for one that has none.
  void shorten(const std::string& key, const std::string& inner, std::string_view fallback);
  // Has an object count in the canonical form even if it holds only defaults.
  void keep(const std::string& key);
  // Whether no value that was read so far was at fault.
  [[nodiscard]] bool isSound() const { return faulty_.empty(); }
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] std::size_t lengthOf(const std::string& list) const;
  [[nodiscard]] bool isBoolean(const std::string& key) const;
  [[nodiscard]] bool isObject(const std::string& key) const;
  [[nodiscard]] bool isText(const std::string& key) const;
  [[nodiscard]] bool isList(const std::string& key) const;
  [[nodiscard]] bool isListOfObjects(const std::string& key) const;

  [[nodiscard]] std::string pathOf(const std::string& key) const;
  [[nodiscard]] Place placeOf(const std::string& key = "") const;

 private:
  JsonObject(const JsonDocument& document, const nlohmann::json& value, nlohmann::json& canonical,
             std::string path);
  bool read(const Visit& visit);
  [[nodiscard]] const nlohmann::json* find(const std::string& key);
  bool fill(const std::string& key, NumberRange range, std::span<double> values, bool holdsFallback);

  [[nodiscard]] std::optional<Color> checkedColor(const std::string& key, const nlohmann::json& value);
  [[nodiscard]] std::optional<double> checked(const std::string& key, const nlohmann::json& value,
                                              NumberRange range);
  // Returns `isRight`.
  bool expectType(bool isRight, const std::string& key, const nlohmann::json& value, std::string_view wanted);
  void warnOfUnknownKeys();

  const JsonDocument& document_;
  const nlohmann::json& value_;
  nlohmann::json& canonical_;
  std::string path_;
  std::vector<std::string> asked_, faulty_;
  bool allowsOtherKeys_ = false;
};

// Refuses a file whose root lacks the key, or has a version there that is later than `latest`.
void expectVersion(JsonObject& root, const std::string& key, std::string_view kind, int latest);

}  // namespace relief::game
