#include <fmt/format.h>

#include "content/level/level.hpp"
#include "content/level/level_values.hpp"

namespace relief::game {
namespace {

constexpr std::array<std::string_view, 3> kToneMappings{"none", "soft", "filmic"};

// The defaults here are those of render/post.hpp, spelled as a level spells them.
render::Bloom readBloom(JsonObject& bloom) {
  return {numberOr(bloom, "threshold", kNotNegative, 0.8), numberOr(bloom, "intensity", {0, 100}, 0.5),
          numberOr(bloom, "spread", kShare, 0.7)};
}

render::Focus readFocus(JsonObject& focus) {
  return {numberOr(focus, "offset", kAny, 0), numberOr(focus, "range", kNotNegative, 2),
          numberOr(focus, "fade", kNotNegative, 6), numberOr(focus, "blur", {0, 0.05}, 0.008),
          numberOr(focus, "tilt", kShare, 1)};
}

render::Grade readGrade(JsonObject& grade) {
  return {numberOr(grade, "exposure", {0, 1000}, 1),
          grade.color("tint", kWhite),
          numberOr(grade, "contrast", {0, 100}, 1),
          numberOr(grade, "saturation", {0, 100}, 1),
          grade.color("lift", kBlack),
          numberOr(grade, "vignette", kShare, 0)};
}

}  // namespace

void readPost(JsonObject& entry, Level& level) {
  render::Post& post = level.environment.post;
  if (entry.object("bloom", [&](JsonObject& bloom) { post.bloom = readBloom(bloom); })) entry.keep("bloom");
  if (entry.object("focus", [&](JsonObject& focus) { post.focus = readFocus(focus); })) entry.keep("focus");
  post.toneMapping = choose<render::ToneMapping>(entry, "toneMapping", kToneMappings);
  for (const std::string& name : entry.texts("effects"))
    level.postEffects.push_back({fmt::format("post.effects[{}]", level.postEffects.size()), name});
  entry.object("grade", [&](JsonObject& grade) {
    post.grade = readGrade(grade);
    level.gradeTable = grade.text("table");
  });
}

}  // namespace relief::game
