#include "support/maps.hpp"

#include <fmt/format.h>

#include <sstream>

namespace relief::test {

std::string mapText(const std::string& attributes, const std::string& body) {
  std::string tilesets;
  for (const auto& [first, name] :
       {std::pair{1, "letters"}, {4, "tall-letter"}, {5, "diamonds"}, {7, "tree"}}) {
    tilesets += fmt::format(R"(<tileset firstgid="{}" source="{}/{}.tsx"/>)", first,
                            inRepository("tests/samples/tiled/art").string(), name);
  }
  return fmt::format("<map {}>\n{}\n{}\n</map>\n", attributes, tilesets, body);
}

std::string csvLayer(const std::string& name, const std::string& cells, const std::string& inside) {
  return fmt::format(R"(<layer name="{}">{}<data encoding="csv">{}</data></layer>)", name, inside, cells);
}

std::string properties(const std::string& pairs) {
  std::istringstream words(pairs);
  std::string text;
  for (std::string name, value; std::getline(words >> std::ws, name, '=') >> value;) {
    text += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
  }
  return "<properties>" + text + "</properties>";
}

std::string warningsOf(const std::filesystem::path& file) {
  const Warnings warnings;
  const Result<game::World> world = game::loadWorld(file);
  if (!world) throw std::runtime_error(world.error().message());
  return warnings.text;
}

Result<game::World> loadMap(const std::string& text, game::MapOrder order) {
  Folder folder;
  return game::loadWorld(folder.write("map.tmx", text), order);
}

}  // namespace relief::test
