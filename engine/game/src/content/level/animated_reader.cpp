// The entries of a level that play: sprites from sheets, and models.
#include <glm/gtc/quaternion.hpp>

#include "content/level/level.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {
namespace {

constexpr NumberRange kSpeeds{0, 1000};

}  // namespace

LevelAnimation readAnimation(JsonObject& entry) {
  LevelAnimation read{.sheet = entry.text("sheet"),
                      .clip = entry.text("animation"),
                      .speed = numberOr(entry, "speed", kSpeeds, 1)};
  if (entry.isText("frame")) {
    read.frameName = entry.text("frame");
  } else {
    read.frame = integerOrZero<int>(entry, "frame", kNotNegative);
  }
  const bool hasFrame = read.frameName || read.frame != 0;
  if (!read.sheet && (read.clip || hasFrame))
    entry.fault("", R"(an "animation" or a "frame" needs a "sheet")");
  if (read.clip && hasFrame) entry.fault("frame", R"(give a "frame" or an "animation", not both)");
  if (read.sheet && entry.isText("image")) entry.fault("sheet", R"(give a "sheet" or an "image", not both)");
  return read;
}

LevelModel readModel(JsonObject& entry) {
  entry.text("id");
  LevelModel read{entry.pathOf(""), entry.text("file"), entry.text("animation"),
                  numberOr(entry, "speed", kSpeeds, 1), flag(entry, "animated", true)};
  read.figure.worldFromModel = glm::mat4(sim::matrixOf({vectorOr<3>(entry, "position", kAny, {0, 0, 0}),
                                                        glm::dquat(glm::radians(readDegrees(entry))),
                                                        *entry.numberOrVector<3>("scale", kAny, 1)}));
  read.figure.finish = readSolidFinish(entry);
  read.pbr = flag(entry, "pbr");
  read.effect = readEffectUse(entry);
  if (!read.file) entry.fault("", R"(a model needs a "file")");
  return read;
}

}  // namespace relief::game
