#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_access.hpp>
#include <numbers>
#include <relief/core/assert.hpp>
#include <relief/render/animation.hpp>

namespace relief::render {
namespace {

// Each row's names are anticlockwise from screen right.
constexpr std::array<std::array<std::string_view, 8>, 5> kWays{
    {{"e", "ne", "n", "nw", "w", "sw", "s", "se"},
     {"east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast"},
     {"right", "upright", "up", "upleft", "left", "downleft", "down", "downright"},
     {"r", "rightup", "u", "leftup", "l", "leftdown", "d", "rightdown"},
     {"side", "backright", "back", "backleft", "side", "frontleft", "front", "frontright"}}};

std::string lettersOf(std::string_view name) {
  std::string letters;
  for (const char letter : name) {
    if (std::string_view(" _-./:").find(letter) != std::string_view::npos) continue;
    letters += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return letters;
}

// Reads the angle of a name that ends as walk_22.5deg does, and takes that end off it.
std::optional<float> takeDegrees(std::string_view& name) {
  constexpr std::string_view kUnit = "deg";
  const std::string_view before = name.substr(0, name.size() - std::min(kUnit.size(), name.size()));
  const std::size_t start = before.find_first_not_of('.', before.find_last_not_of("0123456789.") + 1);
  if (lettersOf(name.substr(before.size())) != kUnit || start == std::string_view::npos) return std::nullopt;
  float degrees = 0;
  float scale = 1;
  for (bool isFraction = false; const char letter : before.substr(start)) {
    isFraction = isFraction || letter == '.';
    if (letter == '.') continue;
    degrees = (10 * degrees) + static_cast<float>(letter - '0');
    if (isFraction) scale *= 10;
  }
  name = before.substr(0, start);
  return degrees / scale;
}

}  // namespace

FacingSet FacingSet::find(const SpriteSheet& sheet, std::string_view action) {
  const std::string start = lettersOf(action);
  FacingSet set;
  for (const Clip& clip : sheet.clips) {
    std::string_view stem = clip.name;
    if (const std::optional<float> degrees = takeDegrees(stem); degrees && lettersOf(stem) == start)
      set.addAt(*degrees, clip);
    const std::string name = lettersOf(clip.name);
    if (!name.starts_with(start)) continue;
    for (const auto& ways : kWays) {
      const auto way = std::ranges::find(ways, std::string_view(name).substr(start.size())) - ways.begin();
      if (way < std::ssize(ways)) set.add(static_cast<int>(way), clip);
    }
  }
  return set;
}

void FacingSet::add(int eighths, const Clip& clip) {
  expect(eighths >= 0 && eighths < 8, "InvalidFacing", "a facing is from 0 to 7 eighths of a turn");
  choices_.at(eighths) = {&clip};
  if (Choice& opposite = choices_.at((12 - eighths) % 8); opposite.clip == nullptr) opposite = {&clip, true};
}

void FacingSet::addAt(float degrees, const Clip& clip) {
  others_.emplace_back(degrees * std::numbers::pi_v<float> / 180, &clip);
}

bool FacingSet::empty() const {
  return others_.empty() && std::ranges::count(choices_, nullptr, &Choice::clip) == 8;
}

FacingSet::Choice FacingSet::choose(glm::vec2 heading, const View& view) const {
  expect(!empty(), "EmptyFacingSet", "the set has no clip to choose");
  const glm::vec2 right = glm::row(view.projection.matrix, 0);
  glm::vec2 seen(glm::dot(heading, right), glm::dot(heading, glm::vec2(-right.y, right.x)));
  if (!(glm::length(seen) > 0)) seen = {0, -1};  // With no heading, it faces the viewer.
  // A diagonal on the ground is exactly between two of four facings, where rounding would make it flicker.
  seen = glm::normalize(seen) * glm::vec2(1.001f, 1) + glm::vec2(1e-4f, -1e-4f);
  Choice best;
  float nearest = -2;
  const auto consider = [&](float angle, Choice choice) {
    const float nearness = glm::dot(seen, glm::vec2(std::cos(angle), std::sin(angle)));
    if (choice.clip == nullptr || (best.clip != nullptr && nearness <= nearest)) return;
    nearest = nearness;
    best = choice;
  };
  for (int way = 0; way < 8; ++way)
    consider(static_cast<float>(way) * std::numbers::pi_v<float> / 4, choices_.at(way));
  for (const auto& [angle, clip] : others_) consider(angle, {clip});
  return best;
}

}  // namespace relief::render
