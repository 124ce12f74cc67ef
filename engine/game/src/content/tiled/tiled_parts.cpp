#include "content/tiled/tiled_parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace relief::game {
namespace {

constexpr int kDeepestProperty = 64;

std::optional<Color> parseTiledColor(std::string_view digits) {
  if (digits.starts_with('#')) digits.remove_prefix(1);
  const std::size_t alphaDigits = digits.size() == 8 ? 2 : 0;
  return parseColor(fmt::format("#{}{}", digits.substr(alphaDigits), digits.substr(0, alphaDigits)));
}

std::vector<glm::dvec2> readPoints(const XmlElement& outline) {
  std::vector<glm::dvec2> points;
  for (std::string_view rest = trimmed(outline.text("points")); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(' '));
    const std::size_t comma = pair.find(',');
    const auto x = parseNumber(pair.substr(0, comma));
    const auto y = comma != std::string_view::npos ? parseNumber(pair.substr(comma + 1)) : std::nullopt;
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > kLargestNumber)
      outline.place().refuse(fmt::format("{} is not a point", inQuotes(pair)));
    points.emplace_back(*x, *y);
    rest = trimmed(rest.substr(pair.size()));
  }
  return points;
}

sim::Property typedValue(const XmlElement& property, const std::string& text) {
  const std::string_view type = property.text("type");
  if (type == "bool") return lowerCase(text) == "true" || text == "1";
  if (type == "file" && !text.empty()) return property.source().resolve(text).lexically_normal().string();
  if (const auto color = type == "color" ? parseTiledColor(text) : std::nullopt)
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color->r, color->g, color->b, color->a);
  if (type != "int" && type != "float" && type != "object") return text;
  if (const std::optional<double> number = parseNumber(text)) return *number;
  property.place().warn(fmt::format("{} is not a number, so the property is text", inQuotes(text)));
  return text;
}

std::string textOf(const XmlElement& property) {
  if (property.text("type") == "class" || property.text("type") == "list") return "";
  return property.has("value") ? std::string(property.text("value")) : property.content();
}

template <class Visit>
void forEachProperty(const XmlElement& owner, Visit visit) {
  for (const XmlElement& list : owner.children("properties")) {
    for (const XmlElement& property : list.children("property"))
      visit(std::string(property.text("name")), property);
  }
}

void addValues(const XmlElement& property, const std::string& name, int depth, sim::Properties& values) {
  constexpr std::size_t kLongestName = 4096;  // each member repeats it
  if (depth > kDeepestProperty || name.size() > kLongestName) {
    property.place().refuse(
        fmt::format("properties are nested more than {} deep, or have a name of over {} bytes",
                    kDeepestProperty, kLongestName),
        ErrorCode::Unsupported);
  }
  if (property.text("type") == "class") {
    forEachProperty(property, [&](const std::string& key, const XmlElement& member) {
      addValues(member, name + "." + key, depth + 1, values);
    });
  } else if (property.text("type") == "list") {
    for (int i = 0; const XmlElement& item : property.children("item"))
      addValues(item, fmt::format("{}.{}", name, i++), depth + 1, values);
  } else {
    values[name] = typedValue(property, textOf(property));
  }
}

}  // namespace

const TiledProperty* findProperty(const TiledProperties& properties, std::string_view name) {
  const auto found = std::ranges::find_if(properties, [&](const auto& entry) {
    return entry.first.size() == name.size() && lowerCase(entry.first) == name &&
           entry.second.values.contains(entry.first);
  });
  return found != properties.end() ? &found->second : nullptr;
}

sim::Properties valuesOf(const TiledProperties& properties) {
  sim::Properties values;
  for (const auto& [name, property] : properties)
    values.insert(property.values.begin(), property.values.end());
  return values;
}

TiledProperties overridden(const TiledProperties& inherited, TiledProperties own) {
  own.insert(inherited.begin(), inherited.end());
  return own;
}

TiledProperties readProperties(const XmlElement& owner) {
  TiledProperties properties;
  forEachProperty(owner, [&](const std::string& name, const XmlElement& element) {
    TiledProperty& property = properties[name] = {textOf(element), element.place()};
    addValues(element, name, 0, property.values);
  });
  return properties;
}

Gid readGid(const XmlElement& element) {
  return {static_cast<std::uint32_t>(element.number("gid", 0, 0xffffffff, 0))};
}

TiledObject readObject(const XmlElement& element, TiledObject base) {
  TiledObject object = std::move(base);
  object.place = element.place();
  object.id = static_cast<std::uint32_t>(element.number("id", 0, 0xffffffff, 0));
  if (!element.text("name").empty()) object.name = element.text("name");
  if (!element.className().empty()) object.type = element.className();
  object.position = {element.length("x"), element.length("y")};
  // Only a size with both sides overrides a template's.
  const glm::dvec2 size(element.length("width"), element.length("height"));
  if (object.size == glm::dvec2(0) || (size.x > 0 && size.y > 0)) object.size = size;
  object.rotationDegrees = element.length("rotation", object.rotationDegrees);
  object.opacity = element.number("opacity", 0, 1, object.opacity);
  object.visible = element.flag("visible", object.visible);
  if (const Gid gid = readGid(element); gid.bits != 0) object.gid = gid;
  object.properties = overridden(object.properties, readProperties(element));
  constexpr std::array kForms{"ellipse", "capsule", "polygon", "polyline", "point", "text"};  // as in Form
  for (std::size_t i = 0; i < kForms.size(); ++i) {
    const auto form = element.child(kForms.at(i));
    if (!form) continue;
    object.form = static_cast<TiledObject::Form>(i + 1);
    object.points = readPoints(*form);
  }
  return object;
}

std::optional<Color> readTiledColor(const XmlElement& owner, const char* attribute) {
  const std::string_view digits = trimmed(owner.text(attribute));
  const std::optional<Color> color = parseTiledColor(digits);
  if (!color && !digits.empty())
    owner.place().refuse(fmt::format("{}={} is not a colour", attribute, inQuotes(digits)));
  return color;
}

}  // namespace relief::game
