#include <fstream>
#include <relief/render/scene.hpp>
#include <sstream>

#include "scene/scene_data.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using render::TextLayout;

TEST_CASE("lines break as in each case of Unicode's own test") {
  std::ifstream file("/usr/share/unicode/auxiliary/LineBreakTest.txt");
  int cases = 0;
  std::string failed;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line.substr(0, line.find('#')));
    std::vector<char32_t> points;
    std::vector<bool> wanted;
    for (std::string sign, point; words >> sign >> point; points.push_back(std::stoul(point, nullptr, 16)))
      wanted.push_back(sign == "÷");
    std::vector<render::Break> breaks;
    render::findLineBreaks(points, breaks);
    if (!std::ranges::equal(breaks, wanted, {},
                            [](render::Break it) { return it >= render::Break::Allowed; }))
      failed += line.substr(0, 150) + "\n";
    cases += points.empty() ? 0 : 1;
  }
  CHECK(cases > 7000);
  CHECK(failed.substr(0, 2000).empty());
}

struct Typeset {
  render::Scene scene;
  render::TextStyle style{.font = take(scene.addFont("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")),
                          .size = 24};

  TextLayout layOut(std::string_view text) { return scene.overlay().layOut(text, style); }
  // Returns the quads of the text from left to right.
  std::vector<render::OverlayQuad> quadsOf(const std::vector<render::TextRun>& runs) {
    scene.clearSubmitted();
    scene.overlay().richText(runs, {0, 0}, style);
    std::vector<render::OverlayQuad> quads = scene.data().overlay.quads;
    std::ranges::stable_sort(quads, {}, [](const render::OverlayQuad& quad) { return quad.origin.x; });
    return quads;
  }
  std::vector<render::ImageId> glyphsOf(const std::vector<render::TextRun>& runs) {
    std::vector<render::ImageId> images;
    for (const render::OverlayQuad& quad : quadsOf(runs)) images.push_back(quad.image);
    return images;
  }
  // With these marks a text is shown in the order in which it is stored.
  std::vector<render::ImageId> unordered(const std::string& text) {
    // NOLINTNEXTLINE(misc-misleading-bidirectional)
    return glyphsOf({{"\xe2\x80\xad" + text + "\xe2\x80\xac"}});
  }
  std::vector<std::size_t> lineStartsOf(std::string_view text, float width) {
    style.width = width;
    std::vector<std::size_t> starts;
    float top = 0;
    for (const TextLayout::Character& character : layOut(text).characters) {
      if (std::exchange(top, character.box.origin.y) != character.box.origin.y)
        starts.push_back(character.offset);
    }
    style.width = 0;
    return starts;
  }
};

TEST_CASE_METHOD(Typeset, "Arabic is joined and runs right to left, also across a change of colour") {
  // These are the presentation forms of the word's letters, from the left: meem alone, lam with alef, and
  // seen.
  const auto wanted =
      std::vector{glyphsOf({{"\ufee1"}})[0], glyphsOf({{"\ufefc"}})[0], glyphsOf({{"\ufeb3"}})[0]};
  CHECK(glyphsOf({{"سلام"}}) == wanted);
  CHECK(glyphsOf({{"س", Color{255, 0, 0}}, {"لام"}}) == wanted);
}

TEST_CASE_METHOD(Typeset, "mixed directions are ordered, with numbers forwards and brackets mirrored") {
  CHECK(glyphsOf({{"ab אבג 12 דה cd"}}) == unordered("ab הד 12 גבא cd"));
  CHECK(glyphsOf({{"אב (גד) ef!"}}) == unordered("!ef (דג) בא"));
  style.direction = render::TextDirection::RightToLeft;
  CHECK(glyphsOf({{"ab!"}}) == unordered("!ab"));
  style.direction = render::TextDirection::Auto;
  const TextLayout trailing = layOut("אב ");
  CHECK(trailing.characters[2].box.origin.x < trailing.characters[1].box.origin.x);
  style.width = layOut("אב גד").size.x + 2;
  const TextLayout wrapped = layOut("אב גד הו");
  CHECK(wrapped.characters[0].box.origin.x > wrapped.characters[3].box.origin.x);
  CHECK(wrapped.characters[6].box.origin.y > 0);
}

TEST_CASE_METHOD(Typeset,
                 "a line breaks after a hyphen and between ideographs, but not at a no-break space") {
  CHECK(lineStartsOf("well-known", layOut("well-kno").size.x) == std::vector<std::size_t>{5});
  CHECK(lineStartsOf("a 10\u00a0km", layOut("a 10 k").size.x) == std::vector<std::size_t>{2});
  CHECK(lineStartsOf("日本語。です", layOut("日本語").size.x + 1) == std::vector<std::size_t>{6, 15});
  CHECK(lineStartsOf("a\r\nb\n", 0) == std::vector<std::size_t>{3, 5});
}

TEST_CASE_METHOD(Typeset, "trailing spaces measure, unless the line wraps at them") {
  const float space = layOut("a b").size.x - layOut("ab").size.x;
  CHECK(scene.overlay().measure("ab  ", style).x == Near(layOut("ab").size.x + (2 * space), 1));
  const float word = layOut("abc").size.x;
  style.width = word + 20;
  CHECK(layOut("abc      abc").size.x == word);
  CHECK(layOut("abc      ").size.x <= style.width);
}

TEST_CASE_METHOD(
    Typeset, "a caret stands between characters, inside a ligature too, and is found again from its place") {
  const std::string text = GENERATE("office e\u0301\u0323x", "אבג דה", "سلام");
  const TextLayout layout = layOut(text);
  CHECK(layout.characters.size() == (text[0] == 'o' ? 10 : ((text.size() + 1) / 2) + 1));
  float last = layout.caretAt(0).origin.x;
  CHECK(last == (text[0] == 'o' ? 0 : layout.size.x));
  for (const TextLayout::Character& character : std::span(layout.characters).subspan(1)) {
    const glm::vec2 caret = layout.caretAt(character.offset).origin;
    CHECK((caret.x - std::exchange(last, caret.x)) * (text[0] == 'o' ? 1 : -1) > 0);
    CHECK(layout.offsetAt(caret + 1.0f) == character.offset);
  }
  CHECK(last == (text[0] == 'o' ? layout.size.x : 0));
}

TEST_CASE_METHOD(Typeset,
                 "runs have their own colour, font, size and images, and a typewriter moves no letter") {
  const render::ImageId coin = take(scene.addImage(Pixels({16, 8}, kWhite)));
  const render::FontId pixel = take(scene.addFont(inRepository("assets/ui/pixel.ttf")));
  const std::vector<render::TextRun> runs{{"H"}, {"H", Color{9, 8, 7}, pixel, 50.0f}, {.image = coin}, {"H"}};
  style.align = render::Align::Center;
  const std::vector<render::OverlayQuad> all = quadsOf(runs);
  REQUIRE(all.size() == 4);
  CHECK((all[1].color == Color{9, 8, 7} && all[1].down.y == 35));
  CHECK(all[0].origin.y + all[0].down.y == all[1].origin.y + all[1].down.y);
  CHECK((all[2].image == coin && all[2].across.x == 48 && all[3].origin.x >= all[2].origin.x + 48));
  style.reveal = 2;
  const std::vector<render::OverlayQuad> some = quadsOf(runs);
  REQUIRE(some.size() == 2);
  CHECK(some[1].origin == all[1].origin);
}

TEST_CASE_METHOD(Typeset, "a player's text is never markup, and cannot turn the text round it") {
  const render::Markup markup{{{"red", {.color = Color{255, 0, 0}}}, {"big", {.size = 40.0f}}}};
  const auto runs = take(markup.parse("a[red]b[big]{0}[/][/][[{{", {"[/]{0}"}));
  REQUIRE(runs.size() == 4);
  CHECK((runs[2].text == Containing{"[/]{0}"} && runs[2].color == Color{255, 0, 0} && runs[2].size == 40.0f));
  CHECK((runs[3].text == "[{" && !runs[3].color));
  const std::string turning = {'\xe2', '\x81', '\xa9', '\n', '\xe2', '\x80', '\xae', 'x'};
  CHECK(glyphsOf(take(markup.parse("{0} wins", {turning}))) == glyphsOf({{" x wins"}}));
  CHECK(glyphsOf({{"[red]"}}).size() == 5);
  CHECK(errorOf(markup.parse("ab[blue]")) == "byte 2: no look is called [blue]");
  CHECK(errorOf(markup.parse("{1}", {"a"})) == "byte 0: there is no value {1}");
  CHECK(errorOf(markup.parse("[/]")) == Containing{"nothing to end"});
  CHECK(errorOf(markup.parse("a [")) == Containing{"never closed"});
}

TEST_CASE_METHOD(Typeset, "a mark goes where the font puts it, so an accent stands clear of a tall letter") {
  const auto topOf = [&](const std::string& text) {
    return std::ranges::min(quadsOf({{text}}), {}, [](const auto& quad) { return quad.origin.y; }).origin.y;
  };
  CHECK(topOf("b\u0308") < topOf("b") - 2);
}

TEST_CASE_METHOD(Typeset, "the character after a markup's value keeps its own look") {
  const render::Markup markup{{{"red", {.color = Color{255, 0, 0}}}}};
  const std::vector<render::OverlayQuad> quads = quadsOf(take(markup.parse("[red]{0}[/]: hi", {"Ann"})));
  REQUIRE(quads.size() == 6);
  CHECK((quads[2].color == Color{255, 0, 0} && quads[3].color == kWhite));
}

}  // namespace
}  // namespace relief::test
