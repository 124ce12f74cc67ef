// Reads XML by asking for what is expected, so that every fault comes with its line and element. A DOCTYPE is
// passed over, and nothing that it names is fetched. Tiled's JSON is read as the XML that says the same.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "content/level/json_reader.hpp"

namespace relief::game {

class XmlDocument;

class XmlElement {
 public:
  XmlElement(const XmlDocument& document, pugi::xml_node node) : document_(&document), node_(node) {}

  [[nodiscard]] const Source& source() const;
  [[nodiscard]] std::string_view name() const { return node_.name(); }
  // "line 12, <layer> "walls"".
  [[nodiscard]] Place place() const;

  [[nodiscard]] std::vector<XmlElement> children(std::string_view name = {}) const;
  [[nodiscard]] std::optional<XmlElement> child(const char* name) const;
  [[nodiscard]] std::string content() const;

  [[nodiscard]] bool has(const char* attribute) const { return !node_.attribute(attribute).empty(); }
  [[nodiscard]] std::string_view text(const char* attribute) const {
    return node_.attribute(attribute).value();
  }
  // With no fallback the attribute is required.
  [[nodiscard]] double number(const char* attribute, double least, double most,
                              std::optional<double> fallback = {}) const;
  [[nodiscard]] int integer(const char* attribute, int least, int most,
                            std::optional<int> fallback = {}) const;
  [[nodiscard]] bool flag(const char* attribute, bool fallback) const;
  // The index in `names`. Left out or empty, it is the first.
  [[nodiscard]] std::size_t choice(const char* attribute,
                                   std::initializer_list<std::string_view> names) const;
  // In pixels; left out, the fallback.
  [[nodiscard]] double length(const char* attribute, double fallback = 0) const;
  // Tiled has called it "type", "class" and "type" again.
  [[nodiscard]] std::string_view className() const { return text(text("class").empty() ? "type" : "class"); }

 private:
  const XmlDocument* document_;
  pugi::xml_node node_;
};

class XmlDocument {
 public:
  // `json` is the source's, if it has been parsed already.
  explicit XmlDocument(const Source& source, std::unique_ptr<JsonDocument> json = {});
  // Refuses a root of another name. `what` is such as "a Tiled map".
  [[nodiscard]] XmlElement root(std::string_view name, std::string_view what) const;

 private:
  friend class XmlElement;
  const Source& source_;
  std::unique_ptr<JsonDocument> json_;
  pugi::xml_document document_;
};

// Each element has its path in the JSON as this attribute.
inline constexpr const char* kJsonPath = "json:path";
void translateTiledJson(const JsonDocument& json, pugi::xml_document& xml);

}  // namespace relief::game
