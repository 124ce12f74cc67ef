// What a pixel shows: the answer of Renderer::pick.
#pragma once

#include <relief/render/model.hpp>
#include <relief/render/particles.hpp>
#include <relief/render/splats.hpp>
#include <relief/render/tiles.hpp>
#include <variant>

namespace relief::render {

// A game's own number for what it submits, which has no id. Any number of things may share one.
enum class Tag : std::uint64_t { None };

using Thing = std::variant<Tag, SpriteId, BrushId, InstanceId, FigureId, TileLayerId, EmitterId, CloudId>;

// The axis that a surface faces most. A card, particle or splat has none of its own.
enum class Face : std::uint8_t { PlusX, MinusX, PlusY, MinusY, Top, Bottom, Card };

struct Pick {
  Thing thing;
  std::optional<glm::ivec2> cell;  // of a tile, wherever its art reaches
  glm::dvec3 point{0.0};
  glm::vec3 normal{0.0f};
  Face face = Face::Card;
};

}  // namespace relief::render
