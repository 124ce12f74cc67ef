// Tiled's JSON says what its XML does, mostly by the same names. This rewrites the rest, so that one reader
// serves both.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "content/optional_readers.hpp"
#include "content/tiled/xml_reader.hpp"

namespace relief::game {
namespace {

using nlohmann::json;

std::string textOf(const json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

// A value of the document, with its path.
struct JsonNode {
  const JsonDocument& document;
  const json& value;
  std::string path;

  [[nodiscard]] bool has(const char* key) const { return value.contains(key) && !value[key].is_null(); }
  [[nodiscard]] JsonNode member(const std::string& key) const {
    return {document, value[key], path.empty() ? key : path + "." + key};
  }
  [[nodiscard]] std::string text(const char* key) const { return has(key) ? textOf(value[key]) : ""; }

  // Visits the elements of a list; or of an object, as versions before 1.2 kept tiles and properties, with
  // each key.
  template <class Visit>
  void forEach(const char* key, Visit visit) const {
    if (!has(key)) return;
    const JsonNode list = member(key);
    if (!list.value.is_structured()) document.placeOf(list.path).refuse("expected a list in [ ]");
    for (const auto& item : list.value.items()) {
      visit(list.value.is_object()
                ? list.member(item.key())
                : JsonNode{document, item.value(), fmt::format("{}[{}]", list.path, item.key())},
            list.value.is_object() ? item.key() : "");
    }
  }

  [[nodiscard]] pugi::xml_node emptyElement(pugi::xml_node parent, const char* name) const {
    pugi::xml_node element = parent.append_child(name);
    if (!element) throw std::bad_alloc();
    element.append_attribute(kJsonPath) = path.c_str();
    return element;
  }

  // With its plain members for attributes. Any other in the place of one is then refused by the reader.
  pugi::xml_node element(pugi::xml_node parent, const char* name) const {  // NOLINT(modernize-use-nodiscard)
    if (!value.is_object()) document.placeOf(path).refuse("expected an object in { }");
    pugi::xml_node made = emptyElement(parent, name);
    for (const auto& item : value.items()) {
      if (item.value().is_null() || item.key() == "data") continue;
      made.append_attribute(item.key().c_str()) =
          item.value().is_structured() ? "[...]" : textOf(item.value()).c_str();
    }
    return made;
  }
};

// The members of a class have no types in JSON, so each gets that of its value.
void addProperty(pugi::xml_node parent, const char* tag, const JsonNode& value, const std::string& name,
                 std::string type) {
  pugi::xml_node property = value.emptyElement(parent, tag);
  if (value.value.is_number() && type.empty()) type = "float";
  if (value.value.is_boolean()) type = "bool";
  if (value.value.is_structured()) type = value.value.is_object() ? "class" : "list";
  property.append_attribute("name") = name.c_str();
  property.append_attribute("type") = type.c_str();
  if (!value.value.is_structured()) property.append_attribute("value") = textOf(value.value).c_str();
  if (value.value.is_object()) {
    const pugi::xml_node members = value.emptyElement(property, "properties");
    for (const auto& item : value.value.items())
      addProperty(members, "property", value.member(item.key()), item.key(), "");
  }
  for (std::size_t i = 0; value.value.is_array() && i < value.value.size(); ++i) {
    const JsonNode item{value.document, value.value[i], fmt::format("{}[{}]", value.path, i)};
    addProperty(property, "item", item.has("value") ? item.member("value") : item, "", item.text("type"));
  }
}

void addProperties(pugi::xml_node parent, const JsonNode& owner, const char* key = "properties") {
  if (!owner.has(key)) return;
  const pugi::xml_node list = owner.emptyElement(parent, "properties");
  owner.forEach(key, [&](const JsonNode& property, const std::string& oldName) {
    if (!oldName.empty()) {
      addProperty(list, "property", property, oldName,
                  owner.has("propertytypes") ? owner.member("propertytypes").text(oldName.c_str()) : "");
    } else if (property.has("value")) {
      addProperty(list, "property", property.member("value"), property.text("name"), property.text("type"));
    }
  });
}

void addImage(pugi::xml_node parent, const JsonNode& owner) {
  if (owner.text("image").empty()) return;
  pugi::xml_node image = owner.member("image").emptyElement(parent, "image");
  image.append_attribute("source") = owner.text("image").c_str();
  image.append_attribute("trans") = owner.text("transparentcolor").c_str();
}

void addObject(pugi::xml_node parent, const JsonNode& object) {
  const pugi::xml_node element = object.element(parent, "object");
  addProperties(element, object);
  for (const char* shape : {"ellipse", "capsule", "point", "text"}) {
    if (object.has(shape) && object.text(shape) != "false")
      static_cast<void>(object.emptyElement(element, shape));
  }
  for (const char* shape : {"polygon", "polyline"}) {
    std::string points;
    object.forEach(shape, [&](const JsonNode& point, const std::string&) {
      points += point.text("x") + "," + point.text("y") + " ";
    });
    if (object.has(shape))
      object.member(shape).emptyElement(element, shape).append_attribute("points") = points.c_str();
  }
}

void addCells(pugi::xml_node holder, const JsonNode& owner) {
  if (!owner.has("data")) return;
  const json& data = owner.value["data"];
  const std::string text = textOf(data);
  holder.text() = (data.is_array() ? text.substr(1, text.size() - 2) : text).c_str();
}

void addLayer(pugi::xml_node parent, const JsonNode& layer, const std::string& type) {
  if (type != "tilelayer" && type != "objectgroup" && type != "imagelayer" && type != "group")
    layer.document.placeOf(layer.path).refuse(fmt::format("{} is not a type of layer", inQuotes(type)));
  pugi::xml_node element = layer.element(parent, type == "tilelayer" ? "layer" : type.c_str());
  element.remove_attribute("type");
  addProperties(element, layer);
  addImage(element, layer);
  layer.forEach("objects", [&](const JsonNode& object, const std::string&) { addObject(element, object); });
  layer.forEach("layers", [&](const JsonNode& inner, const std::string&) {
    addLayer(element, inner, inner.text("type"));
  });
  if (!layer.has("data") && !layer.has("chunks")) return;
  pugi::xml_node data = layer.emptyElement(element, "data");
  data.append_attribute("encoding") = layer.has("encoding") ? layer.text("encoding").c_str() : "csv";
  data.append_attribute("compression") = layer.text("compression").c_str();
  addCells(data, layer);
  layer.forEach("chunks", [&](const JsonNode& chunk, const std::string&) {
    addCells(chunk.element(data, "chunk"), chunk);
  });
}

// XML has a list of numbers as an attribute, with no brackets.
void setNumbers(pugi::xml_node element, const JsonNode& owner, const char* key) {
  if (!owner.has(key) || !owner.value[key].is_array()) return;
  const std::string text = owner.text(key);
  element.attribute(key) = text.substr(1, text.size() - 2).c_str();
}

// A map is drawn without its terrains, so what is no list or object here is passed over.
template <class Visit>
void addEach(pugi::xml_node parent, const JsonNode& owner, const char* key, const char* name, Visit visit) {
  if (!owner.has(key) || !owner.value[key].is_array()) return;
  owner.forEach(key, [&](const JsonNode& item, const std::string&) {
    if (item.value.is_object()) visit(item.element(parent, name), item);
  });
}

void addTerrains(pugi::xml_node parent, const JsonNode& tileset) {
  const auto nothingMore = [](pugi::xml_node, const JsonNode&) {};
  addEach(tileset.emptyElement(parent, "terraintypes"), tileset, "terrains", "terrain", nothingMore);
  addEach(tileset.emptyElement(parent, "wangsets"), tileset, "wangsets", "wangset",
          [&](pugi::xml_node made, const JsonNode& set) {
            addEach(made, set, "colors", "wangcolor", nothingMore);
            addEach(made, set, "edgecolors", "wangedgecolor", nothingMore);
            addEach(made, set, "cornercolors", "wangcornercolor", nothingMore);
            addEach(made, set, "wangtiles", "wangtile", [](pugi::xml_node element, const JsonNode& tile) {
              setNumbers(element, tile, "wangid");
            });
          });
  if (tileset.has("transformations") && tileset.value["transformations"].is_object())
    tileset.member("transformations").element(parent, "transformations");
}

void addTileset(pugi::xml_node parent, const JsonNode& tileset) {
  pugi::xml_node element = tileset.element(parent, "tileset");
  element.remove_attribute("type");
  addProperties(element, tileset);
  addImage(element, tileset);
  if (kReadsTerrains) addTerrains(element, tileset);
  for (const char* part : {"tileoffset", "grid"}) {
    if (tileset.has(part)) tileset.member(part).element(element, part);
  }
  tileset.forEach("tiles", [&](const JsonNode& tile, const std::string& oldId) {
    pugi::xml_node made = tile.element(element, "tile");
    if (!oldId.empty()) made.append_attribute("id") = oldId.c_str();
    addProperties(made, tile);
    addImage(made, tile);
    setNumbers(made, tile, "terrain");
    if (tile.has("objectgroup")) addLayer(made, tile.member("objectgroup"), "objectgroup");
    const pugi::xml_node frames = tile.emptyElement(made, "animation");
    tile.forEach("animation",
                 [&](const JsonNode& frame, const std::string&) { frame.element(frames, "frame"); });
  });
  tileset.forEach("tileproperties", [&](const JsonNode& properties, const std::string& id) {
    pugi::xml_node made = properties.emptyElement(element, "tile");
    made.append_attribute("id") = id.c_str();
    if (!id.empty()) addProperties(made, tileset.member("tileproperties"), id.c_str());
  });
}

}  // namespace

void translateTiledJson(const JsonDocument& json, pugi::xml_document& xml) {
  const JsonNode root{json, json.root(), ""};
  if (root.has("object")) {
    const pugi::xml_node element = root.element(xml, "template");
    if (root.has("tileset")) addTileset(element, root.member("tileset"));
    addObject(element, root.member("object"));
  } else if (root.has("layers") || root.has("orientation")) {
    pugi::xml_node map = root.element(xml, "map");
    map.remove_attribute("type");
    addProperties(map, root);
    root.forEach("tilesets", [&](const JsonNode& tileset, const std::string&) { addTileset(map, tileset); });
    root.forEach("layers", [&](const JsonNode& layer, const std::string&) {
      addLayer(map, layer, layer.text("type"));
    });
  } else if (root.has("tilewidth") || root.has("tiles")) {
    addTileset(xml, root);
  } else {
    root.element(xml, "json");
  }
}

}  // namespace relief::game
