// LDtk's fields, tags and custom data as properties.
#pragma once

#include "content/ldtk/ldtk_json.hpp"
#include "content/ldtk/ldtk_project.hpp"

namespace relief::game {

// `fields` is a list of field instances. A point is the middle of a cell of `gridSize`.
[[nodiscard]] TiledProperties readLdtkFields(const LdtkValue& fields, int gridSize, const Source& folder);
// Each tag becomes "tags.NAME", which is true.
void addLdtkTags(const LdtkValue& tags, TiledProperties& properties);
// The text becomes "data". If it is a JSON object, each member is a property too.
void addLdtkCustomData(const LdtkValue& data, TiledProperties& properties);

[[nodiscard]] TiledProperty plainProperty(const std::string& name, const sim::Property& value, Place place);

}  // namespace relief::game
