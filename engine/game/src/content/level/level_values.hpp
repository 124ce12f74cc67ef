// The kinds of value that the parts of a level share, each read with its default.
#pragma once

#include <relief/render/mesh.hpp>

#include "content/level/json_reader.hpp"
#include "content/placing.hpp"

namespace relief::game {

inline constexpr NumberRange kAny{-kLargestNumber, kLargestNumber};
inline constexpr NumberRange kNotNegative{0, kLargestNumber};
inline constexpr NumberRange kShare{0, 1};
inline constexpr NumberRange kLayers{-32768, 32767};
inline constexpr NumberRange kDrawOrders{-128, 127};

// Each in the order of its enumeration.
inline constexpr std::array<std::string_view, 4> kViewModes{"iso", "side", "top", "free"};
inline constexpr std::array<std::string_view, 2> kBlends{"alpha", "add"};
inline constexpr std::array<std::string_view, 2> kSamplings{"nearest", "filtered"};

// The first name is the default.
template <class Enum>
Enum choose(JsonObject& object, const std::string& key, std::span<const std::string_view> names) {
  return static_cast<Enum>(object.choice(key, names, 0).value_or(0));
}

template <int N>
glm::vec<N, double> vectorOr(JsonObject& object, const std::string& key, NumberRange range,
                             glm::vec<N, double> fallback) {
  return object.vector<N>(key, range, fallback).value_or(fallback);
}

inline float numberOr(JsonObject& object, const std::string& key, NumberRange range, double fallback) {
  return static_cast<float>(object.number(key, range, fallback).value_or(fallback));
}

inline bool flag(JsonObject& object, const std::string& key, bool fallback = false) {
  return object.boolean(key, fallback).value_or(fallback);
}

template <class Integer>
Integer integerOrZero(JsonObject& object, const std::string& key, NumberRange range) {
  return static_cast<Integer>(object.integer(key, range, 0).value_or(0));
}

// Reads "rotation": about x, then y, then z; or one number, about z.
inline glm::dvec3 readDegrees(JsonObject& entry) {
  if (!entry.isList("rotation")) return {0, 0, entry.number("rotation", kAny, 0).value_or(0)};
  const glm::dvec3 degrees = vectorOr<3>(entry, "rotation", kAny, {0, 0, 0});
  if (degrees.x == 0 && degrees.y == 0) entry.respell("rotation", degrees.z, 0);
  return degrees;
}

// Reads the lighting of anything that has these four fields.
template <class Thing>
void readLighting(JsonObject& entry, Thing& thing) {
  thing.lighting = choose<render::Lighting>(entry, "lighting", kLightingNames);
  thing.castsShadows = flag(entry, "castsShadows", true);
  thing.receivesShadows = flag(entry, "receivesShadows", true);
  thing.cutsAway = flag(entry, "cutsAway", true);
}

// Reads the finish of a brush or a model.
inline render::Finish readSolidFinish(JsonObject& entry) {
  render::Finish finish{.color = entry.color("color", kWhite),
                        .layer = integerOrZero<std::int16_t>(entry, "layer", kLayers),
                        .drawOrder = integerOrZero<std::int8_t>(entry, "drawOrder", kDrawOrders)};
  readLighting(entry, finish);
  return finish;
}

}  // namespace relief::game
