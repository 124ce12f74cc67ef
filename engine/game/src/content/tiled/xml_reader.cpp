#include "content/tiled/xml_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "content/placing.hpp"

namespace relief::game {

XmlDocument::XmlDocument(const Source& source, std::unique_ptr<JsonDocument> json)
    : source_(source), json_(std::move(json)) {
  const std::string& text = source.text();
  if (!json_ && trimmed(text).starts_with('{'))
    json_ = std::make_unique<JsonDocument>(source, kDeepestTiledJson);
  if (json_) {
    translateTiledJson(*json_, document_);
    return;
  }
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

XmlElement XmlDocument::root(std::string_view name, std::string_view what) const {
  const XmlElement element(*this, document_.document_element());
  if (element.name() != name) {
    const bool isPart = element.name() == "tileset" || element.name() == "template";
    element.place().refuse(isPart ? fmt::format("this is a {}, not {}", element.name(), what)
                                  : fmt::format("this is not {}", what));
  }
  return element;
}

const Source& XmlElement::source() const { return document_->source_; }

Place XmlElement::place() const {
  const std::string title = text("name").empty() ? "" : " " + inQuotes(text("name"));
  if (document_->json_) {
    Place place = document_->json_->placeOf(std::string(text(kJsonPath)));
    place.text += title;
    return place;
  }
  const std::size_t line = source().lineAt(static_cast<std::size_t>(node_.offset_debug()));
  return {source().file(), fmt::format("line {}, <{}>{}", line, name(), title)};
}

std::size_t XmlElement::choice(const char* attribute, std::initializer_list<std::string_view> names) const {
  if (text(attribute).empty()) return 0;
  const auto found = std::ranges::find(names, lowerCase(text(attribute)));
  if (found == names.end()) {
    place().refuse(
        fmt::format("{}={} is not one of {}", attribute, inQuotes(text(attribute)), fmt::join(names, ", ")),
        ErrorCode::Unsupported);
  }
  return found - names.begin();
}

double XmlElement::length(const char* attribute, double fallback) const {
  return number(attribute, -kLargestNumber, kLargestNumber, fallback);
}

std::vector<XmlElement> XmlElement::children(std::string_view name) const {
  std::vector<XmlElement> result;
  for (const pugi::xml_node node : node_.children()) {
    if (node.type() == pugi::node_element && (name.empty() || name == node.name()))
      result.emplace_back(*document_, node);
  }
  return result;
}

std::optional<XmlElement> XmlElement::child(const char* name) const {
  const pugi::xml_node node = node_.child(name);
  return node.empty() ? std::nullopt : std::optional(XmlElement(*document_, node));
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
