#include "hud.hpp"

#include <fmt/format.h>

#include <cmath>
#include <relief/game/app.hpp>

#include "../rules/folk.hpp"

namespace relief::sandbox {

// The picture in the interface's own pixels, which are a whole number of the screen's.
struct Hud::Page {
  render::Overlay overlay;
  const render::View& view;
  float scale;
  glm::vec2 size;
  render::FontId font;

  [[nodiscard]] glm::vec2 at(glm::vec3 point) const { return view.worldToPixel(point) / scale; }
  [[nodiscard]] render::TextStyle style(Color color, float width = 0) const {
    return {.font = font, .size = 10, .color = color, .width = width};
  }
};

namespace {

constexpr Color kCream{250, 240, 216, 255}, kAmber{255, 204, 102, 255}, kInk{43, 36, 51, 255};
constexpr Color kRust{168, 72, 48, 255};
constexpr float kMargin = 6;
constexpr glm::vec2 kPadding{8, 6};

// The nearest thing that the errand still needs.
std::optional<glm::vec3> targetOf(const Errand& errand, const Instant& now) {
  const glm::vec3 feet = now.placeOf(now.hero);
  std::optional<glm::vec3> nearest;
  now.entities().each<Role>([&](sim::EntityId entity, const Role& role) {
    if (role.kind != errand.kind || now.entities().find<Done>(entity) != nullptr) return;
    const glm::vec3 place = now.placeOf(entity);
    if (!nearest || glm::distance(place, feet) < glm::distance(*nearest, feet)) nearest = place;
  });
  return nearest;
}

// A chevron that circles the hero.
void pointTo(render::Overlay overlay, glm::vec2 from, glm::vec2 way, float seconds) {
  const glm::vec2 tip = from + way * (36 + (2 * std::sin(5 * seconds)));
  const glm::vec2 side(-way.y, way.x);
  for (const auto& [color, width] : {std::pair(kInk, 3.5f), std::pair(kAmber, 1.5f)}) {
    for (const float sign : {-4.0f, 4.0f}) overlay.line(tip - way * 4.0f + side * sign, tip, color, width);
  }
}

}  // namespace

Result<Hud> Hud::load(render::Scene& scene) {
  Hud hud;
  const auto slice = [&](render::NineSlice& made, const char* name, int third) {
    return game::loadImage(game::asset(name), scene).map([&](render::ImageId image) {
      made = {image, {glm::ivec2(third), glm::ivec2(third)}};
    });
  };
  return slice(hud.panel_, "ui/panel.png", 8)
      .and_then([&] { return slice(hud.bubble_, "ui/bubble.png", 8); })
      .and_then([&] { return slice(hud.key_, "ui/key.png", 4); })
      .and_then([&] { return scene.addFont(game::asset("ui/pixel.ttf")); })
      .map([&](render::FontId font) {
        hud.font_ = font;
        return hud;
      });
}

Hud::Page Hud::pageOf(render::Scene& scene, const render::View& view) const {
  const auto scale = static_cast<float>(std::max(std::min(view.size.x / 560, view.size.y / 340), 1));
  scene.overlay().setScale(scale);
  return {scene.overlay(), view, scale, glm::vec2(view.size) / scale, font_};
}

void Hud::showErrand(Page& page, const Instant& now) const {
  const sim::Spawn* spawn = now.course.first("spawn");
  const std::string title = spawn != nullptr ? textOf(*spawn, "title") : "";
  const auto& story = now.entities().get<Story>(now.hero);
  std::string text = fmt::format("✓ All done, in {}:{:02}", story.since / 3600, story.since / 60 % 60);
  if (story.errand < now.course.errands.size()) {
    const Errand& errand = now.course.errands[story.errand];
    text = errand.text;
    if (errand.count > 1) text += fmt::format("  {}/{}", tallyOf(now.entities(), errand.kind), errand.count);
    const glm::vec3 middle = now.placeOf(now.hero) + (sim::kUp * 0.6f);
    const std::optional<glm::vec3> target = targetOf(errand, now);
    if (target && !now.course.sideOn && glm::distance(*target, middle) > 3) {
      const glm::vec2 way =
          page.at(middle + glm::normalize(*target + (sim::kUp * 0.6f) - middle)) - page.at(middle);
      if (glm::length(way) > 1e-3f) pointTo(page.overlay, page.at(middle), glm::normalize(way), now.since(0));
    }
  }
  const bool isFresh = story.since != 0 && now.since(story.since) < 1.5f;
  const render::TextStyle style =
      page.style(isFresh ? kAmber : kCream, std::clamp(page.size.x - 40, 1.0f, 250.0f));
  const glm::vec2 heading = title.empty() ? glm::vec2(0) : page.overlay.measure(title, style);
  const glm::vec2 body = page.overlay.measure(text, style);
  const glm::vec2 corner = kMargin + kPadding;
  page.overlay.panel(panel_, {glm::vec2(kMargin),
                              glm::vec2(std::max(heading.x, body.x), heading.y + body.y) + 2.0f * kPadding});
  page.overlay.text(title, corner, page.style(kAmber));
  page.overlay.text(text, corner + glm::vec2(0, heading.y), style);
}

void Hud::showSpeech(Page& page, const Instant& now) const {
  now.entities().each<Person, Role>([&](sim::EntityId entity, const Person& person, const Role& role) {
    if (person.speaksSince == 0) return;
    const sim::Spawn& spawn = now.spawnOf(role);
    const std::string name = textOf(spawn, "name");
    const std::string thanks = textOf(spawn, "thanks");
    const auto given = static_cast<float>(tallyOf(now.entities(), kindNamed(textOf(spawn, "wants"))));
    const std::string text =
        !thanks.empty() && given >= numberOf(spawn, "count", 1) ? thanks : textOf(spawn, "says");
    if (text.empty()) return;
    const render::TextStyle style = page.style(kInk, 150);
    const glm::vec2 heading = name.empty() ? glm::vec2(0) : page.overlay.measure(name, style);
    const glm::vec2 body = page.overlay.measure(text, style);
    const glm::vec2 size = glm::vec2(std::max(heading.x, body.x), heading.y + body.y) + 2.0f * kPadding;
    const glm::vec2 head = page.at(now.placeOf(entity) + (sim::kUp * 1.9f));
    const glm::vec2 wanted = head - glm::vec2(size.x / 2, size.y);
    const glm::vec2 corner =
        glm::round(glm::max(glm::min(wanted, page.size - size - kMargin), kMargin) * page.scale) / page.scale;
    page.overlay.panel(bubble_, {corner, size});
    page.overlay.text(name, corner + kPadding, page.style(kRust));
    page.overlay.text(text, corner + kPadding + glm::vec2(0, heading.y), style);
  });
}

void Hud::showPlay(render::Scene& scene, const render::View& view, const Instant& now) const {
  constexpr float kFadeSeconds = 0.5f;
  Page page = pageOf(scene, view);
  if (const Moment fell = now.entities().get<Hero>(now.hero).fell;
      fell != 0 && now.since(fell) < kFadeSeconds) {
    const float share = std::clamp(1 - (now.since(fell) / kFadeSeconds), 0.0f, 1.0f);
    page.overlay.fill({{0, 0}, page.size}, {kInk.r, kInk.g, kInk.b, static_cast<std::uint8_t>(255 * share)});
  }
  if (!now.course.errands.empty()) showErrand(page, now);
  showSpeech(page, now);
}

// In rows from the bottom.
void Hud::showHints(render::Scene& scene, const render::View& view, std::span<const Hint> hints) const {
  constexpr float kRow = 16;
  constexpr float kGap = 4;
  Page page = pageOf(scene, view);
  render::TextStyle label = page.style(kCream);
  label.outline = kInk;
  glm::vec2 at(kMargin, std::floor(page.size.y) - kMargin - kRow + 2);
  for (const auto& [key, does] : hints) {
    const float cap = page.overlay.measure(key, label).x + (2 * kGap) - 1;
    const float width = cap + kGap + page.overlay.measure(does, label).x;
    if (at.x > kMargin && at.x + width > page.size.x - kMargin) at = {kMargin, at.y - kRow};
    page.overlay.panel(key_, {at, {cap, kRow - 2}});
    page.overlay.text(key, at + glm::vec2(kGap, 1), page.style(kInk));
    page.overlay.text(does, at + glm::vec2(cap + kGap, 1), label);
    at.x += width + (2 * kGap);
  }
}

void Hud::showNews(render::Scene& scene, const render::View& view, std::string_view news) const {
  Page page = pageOf(scene, view);
  const render::TextStyle style = page.style(kCream, std::max(page.size.x * 0.7f, 1.0f));
  const glm::vec2 size = page.overlay.measure(news, style) + 2.0f * kPadding;
  const glm::vec2 corner = glm::floor((page.size - size) * glm::vec2(0.5f, 0.25f));
  page.overlay.panel(panel_, {corner, size});
  page.overlay.text(news, corner + kPadding, style);
}

}  // namespace relief::sandbox
