#include "content/ldtk/ldtk_fields.hpp"

#include <fmt/format.h>

namespace relief::game {
namespace {

// Returns a value as Tiled would spell it, which is how the properties that place art are read.
std::string spellingOfProperty(const sim::Property& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? *text : "";
}

TiledProperty propertyOfValues(const std::string& name, sim::Properties values, Place place) {
  const auto own = values.find(name);
  std::string text = own != values.end() ? spellingOfProperty(own->second) : "";
  return {std::move(text), std::move(place), std::move(values)};
}

void addJsonValues(const nlohmann::json& json, const std::string& name, sim::Properties& values) {
  constexpr std::size_t kLongestName = 256;  // It also bounds the depth.
  if (json.is_boolean()) values[name] = json.get<bool>();
  if (json.is_number()) values[name] = json.get<double>();
  if (json.is_string()) values[name] = json.get<std::string>();
  if (!json.is_structured() || name.size() > kLongestName) return;
  for (const auto& item : json.items()) addJsonValues(item.value(), name + "." + item.key(), values);
}

struct LdtkField {
  std::string type;  // of one value
  int gridSize;
  const Source& folder;
  sim::Properties values;

  // A point is left in pixels of its layer, until its entity is placed.
  void add(const LdtkValue& value, const std::string& name) {
    constexpr NumberRange kAnyNumber{-HUGE_VAL, HUGE_VAL};
    if (value.isNull()) return;
    if (type == "Int" || type == "Float") {
      values[name] = value.number(kAnyNumber);
    } else if (type == "Bool") {
      values[name] = value.flag(false);
    } else if (type == "Color") {
      const Color color = value.color();
      values[name] = fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
    } else if (type == "FilePath" && !value.text().empty()) {
      values[name] = folder.resolve(value.text()).lexically_normal().string();
    } else if (type == "Point") {
      const NumberRange cells{-kLargestNumber / gridSize, kLargestNumber / gridSize};
      const glm::dvec2 cell(value["cx"].integer(cells), value["cy"].integer(cells));
      values[name] = glm::vec3((cell + 0.5) * static_cast<double>(gridSize), 0);
    } else if (type == "EntityRef") {
      values[name] = value["entityIid"].text();
      values[name + ".level"] = value["levelIid"].text("");
    } else {
      addJsonValues(value.json(), name, values);  // text, an enum's value, or a tile's rectangle
    }
  }
};

}  // namespace

TiledProperty plainProperty(const std::string& name, const sim::Property& value, Place place) {
  return propertyOfValues(name, {{name, value}}, std::move(place));
}

TiledProperties readLdtkFields(const LdtkValue& fields, int gridSize, const Source& folder) {
  constexpr std::string_view kArray = "Array<";
  constexpr std::size_t kLongestName = 256;  // Each item of an array repeats it.
  TiledProperties properties;
  fields.forEach([&](const LdtkValue& instance) {
    const std::string name = instance["__identifier"].text();
    if (name.size() > kLongestName) {
      instance.refuse(fmt::format("a field's name has at most {} bytes", kLongestName),
                      ErrorCode::Unsupported);
    }
    const LdtkValue value = instance["__value"];
    LdtkField field{instance["__type"].text(), gridSize, folder};
    if (field.type.starts_with(kArray) && field.type.ends_with('>')) {
      field.type = field.type.substr(kArray.size(), field.type.size() - kArray.size() - 1);
      for (std::size_t i = 0; i < value.size(); ++i) field.add(value.at(i), fmt::format("{}.{}", name, i));
    } else {
      field.add(value, name);
    }
    properties[name] = propertyOfValues(name, std::move(field.values), instance.place());
  });
  return properties;
}

void addLdtkTags(const LdtkValue& tags, TiledProperties& properties) {
  tags.forEach([&](const LdtkValue& tag) {
    const std::string name = "tags." + tag.text();
    properties.try_emplace(name, plainProperty(name, true, tag.place()));
  });
}

void addLdtkCustomData(const LdtkValue& data, TiledProperties& properties) {
  const std::string text = data.text("");
  properties["data"] = plainProperty("data", text, data.place());
  const auto json = nlohmann::json::parse(text, nullptr, false, true);
  if (!json.is_object()) return;
  for (const auto& member : json.items()) {
    sim::Properties values;
    addJsonValues(member.value(), member.key(), values);
    properties[member.key()] = propertyOfValues(member.key(), std::move(values), data.place());
  }
}

}  // namespace relief::game
