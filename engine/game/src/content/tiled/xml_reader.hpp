// Reads XML by asking for what is expected, so that every fault comes with its line and element. A DOCTYPE is
// passed over, and nothing that it names is fetched.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "content/source.hpp"

namespace relief::game {

class XmlElement {
 public:
  XmlElement(const Source& source, pugi::xml_node node) : source_(&source), node_(node) {}

  [[nodiscard]] const Source& source() const { return *source_; }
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

 private:
  const Source* source_;
  pugi::xml_node node_;
};

class XmlDocument {
 public:
  explicit XmlDocument(const Source& source);
  [[nodiscard]] XmlElement root() const { return {source_, document_.document_element()}; }

 private:
  const Source& source_;
  pugi::xml_document document_;
};

}  // namespace relief::game
