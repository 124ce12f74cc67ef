#include "content/tiled/xml_reader.hpp"

#include <fmt/format.h>

#include <cmath>

namespace relief::game {

XmlDocument::XmlDocument(const Source& source) : source_(source) {
  const std::string& text = source.text();
  const pugi::xml_parse_result result =
      document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result) return;
  const auto offset = static_cast<std::size_t>(result.offset);
  if (trimmed(text).empty()) source.placeAt(0).refuse("the file is empty");
  const bool atEnd = !trimmed(text).ends_with('>') || offset + 1 >= trimmed(text).size();
  source.placeAt(offset).refuse(fmt::format(
      "{}: {}", atEnd && trimmed(text).starts_with('<') ? "the XML is cut short" : "not valid XML",
      lowerCase(result.description())));
}

Place XmlElement::place() const {
  const std::size_t line = source_->lineAt(static_cast<std::size_t>(node_.offset_debug()));
  return {source_->file(),
          fmt::format("line {}, <{}>{}", line, name(), has("name") ? " " + inQuotes(text("name")) : "")};
}

std::vector<XmlElement> XmlElement::children(std::string_view name) const {
  std::vector<XmlElement> result;
  for (const pugi::xml_node node : node_.children()) {
    if (node.type() == pugi::node_element && (name.empty() || name == node.name()))
      result.emplace_back(*source_, node);
  }
  return result;
}

std::optional<XmlElement> XmlElement::child(const char* name) const {
  const pugi::xml_node node = node_.child(name);
  return node.empty() ? std::nullopt : std::optional(XmlElement(*source_, node));
}

std::string XmlElement::content() const {
  std::string result;
  for (const pugi::xml_node node : node_.children()) result += node.value();  // a comment may split the text
  return result;
}

double XmlElement::number(const char* attribute, double least, double most,
                          std::optional<double> fallback) const {
  if (!has(attribute)) {
    if (!fallback) place().refuse(fmt::format("the attribute {} is missing", attribute));
    return *fallback;
  }
  const std::optional<double> value = parseNumber(text(attribute));
  if (!value) place().refuse(fmt::format("{}={} is not a number", attribute, inQuotes(text(attribute))));
  if (*value < least || *value > most) {
    place().refuse(fmt::format("{}={} is outside the range {} to {}", attribute, inQuotes(text(attribute)),
                               least, most));
  }
  return *value;
}

int XmlElement::integer(const char* attribute, int least, int most, std::optional<int> fallback) const {
  const double value = number(attribute, least, most, fallback);
  if (value != std::floor(value))
    place().refuse(fmt::format("{}={} is not a whole number", attribute, inQuotes(text(attribute))));
  return static_cast<int>(value);
}

bool XmlElement::flag(const char* attribute, bool fallback) const {
  const std::string word = lowerCase(text(attribute));
  if (word == "true" || word == "false") return word == "true";
  return integer(attribute, 0, 1, fallback ? 1 : 0) == 1;
}

}  // namespace relief::game
