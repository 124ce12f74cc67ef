#include "support/drawing.hpp"
#include "support/files.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

struct Lettered {
  Scene scene;
  // Its em is 10 texels.
  TextStyle style{.font = take(scene.addFont(inRepository("assets/ui/pixel.ttf"))), .size = 20};

  Shot written(std::string_view text, const TextStyle& chosen, glm::vec2 at = {20, 20}) {
    scene.clearSubmitted();
    scene.overlay().text(text, at, chosen);
    return draw(scene, {});
  }
  glm::vec2 sizeOf(std::string_view text) { return scene.overlay().measure(text, style); }
};

TEST_CASE("the overlay covers everything, in the order of its calls, at its scale") {
  Scene scene;
  scene.setEnvironment({.ambient = kBlack, .post = {.grade = {.exposure = 0.1f}}});
  scene.addSprite({.size = glm::vec2(40), .pivot = glm::vec2(0.5f), .layer = 100});
  scene.overlay().fill({{10, 20}, {30, 40}}, kRed);
  scene.overlay().setScale(2);
  scene.overlay().fill({{10, 15}, {5, 5}}, kGreen);
  scene.overlay().line({50, 50}, {90, 50}, kBlue, 2);
  const Shot shot = draw(scene, {});
  CHECK(shot.boundsOf(kRed) == PixelRect{{10, 20}, {30, 40}});
  CHECK(shot.boundsOf(kGreen) == PixelRect{{20, 30}, {10, 10}});
  CHECK(shot.boundsOf(kBlue).size.y == 4);
  CHECK(shot.boundsOf(kBlue).size.x == Near(82, 2));
  scene.clearSubmitted();
  CHECK(draw(scene, {}).count(kRed) == 0);
}

TEST_CASE("a group of the overlay moves, scales, turns and fades what it holds") {
  Scene scene;
  Overlay overlay = scene.overlay();
  overlay.setScale(2);
  overlay.begin({.pivot = {50, 50}, .scale = {2, 1}, .rotation = sim::kPi / 2, .offset = {10, 0}});
  overlay.fill({{50, 50}, {20, 5}}, kRed);
  overlay.begin({.offset = {-20, 0}, .opacity = 0.5f});
  overlay.fill({{50, 50}, {5, 5}}, kWhite);
  overlay.end();
  overlay.end();
  overlay.fill({{0, 0}, {5, 5}}, kGreen);
  const Shot shot = draw(scene, {});
  CHECK(shot.boundsOf(kRed) == PixelRect{{110, 100}, {10, 80}});
  CHECK(shot.boundsOf({128, 128, 128}) == PixelRect{{110, 20}, {10, 20}});
  CHECK(shot.boundsOf(kGreen) == PixelRect{{0, 0}, {10, 10}});
  CHECK(misuseOf([&] { overlay.end(); }) == "NoOverlayGroup");
}

TEST_CASE_METHOD(Lettered, "clips nest and turn, and what they leave is drawn once and as it was") {
  Pixels wanted(kPicture, kBlack);
  wanted.paste(written("Héllo, wörld", style).pixels, {{33, 27}, {61, 9}}, {33, 27});
  scene.clearSubmitted();
  Overlay overlay = scene.overlay();
  overlay.begin({.clip = Rect{{33, 0}, {200, 36}}});
  overlay.begin({.clip = Rect{{0, 27}, {94, 90}}});
  overlay.text("Héllo, wörld", {20, 20}, style);
  CHECK(difference(wanted, draw(scene, {}).pixels).empty());

  // A square and the same turned by an eighth share an octagon.
  scene.clearSubmitted();
  const Rect square{{60, 60}, {100, 100}};
  overlay.begin({.clip = square});
  overlay.begin({.clip = square, .pivot = {110, 110}, .scale = {-1, 1}, .rotation = sim::kPi / 4});
  overlay.fill({{0, 0}, {300, 300}}, {255, 255, 255, 128});
  const Shot shot = draw(scene, {});
  CHECK(shot.count({128, 128, 128}) == Near(8284, 60));
  CHECK(shot.count({128, 128, 128}) + shot.count(kBlack) == kPicture.x * kPicture.y);
}

TEST_CASE("a nine-slice panel keeps its corners") {
  Scene scene;
  Pixels art({6, 6}, kRed);
  art.fill({{2, 0}, {2, 6}}, kGreen);
  art.fill({{0, 2}, {6, 2}}, kGreen);
  art.fill({{2, 2}, {2, 2}}, kBlue);
  scene.overlay().panel({take(scene.addImage(art)), {{2, 2}, {2, 2}}, 3}, {{10, 10}, {100, 50}});
  const Shot shot = draw(scene, {});
  CHECK(shot.count(kRed) == 4 * 6 * 6);
  CHECK(shot.boundsOf(kRed) == PixelRect{{10, 10}, {100, 50}});
  CHECK(shot.boundsOf(kBlue) == PixelRect{{16, 16}, {88, 38}});
  CHECK(shot.count(kGreen) == (100 * 50) - (88 * 38) - (4 * 6 * 6));
}

TEST_CASE("a debug line joins its points under both lenses, even from behind the eye") {
  for (const Camera& camera : {Camera{}, freeCamera({0, 0, 0}, 0, 30, 50)}) {
    Scene scene;
    scene.addBrush({glm::vec3(-1), glm::vec3(1)});
    scene.overlay().worldLine({-3, 0, 0}, {3, 1, 0.5}, kRed, 3);
    scene.overlay().worldLine({2, 2, 0}, {2, -100, 0}, kGreen, 3);
    const Shot shot = draw(scene, camera);
    CHECK(shot.at({0, 0.5, 0.25}) == kRed);
    CHECK(shot.at({2.7, 0.95, 0.475}) == kRed);
    CHECK(shot.at({3.6, 1.1, 0.55}) == kBlack);
    CHECK(shot.at({2, -2, 0}) == kGreen);
    CHECK(shot.at({2, 4, 0}) == kBlack);
  }
}

TEST_CASE_METHOD(Lettered, "text is crisp, lies within what it measures, and is aligned") {
  const Shot left = written("Héllo, wörld ♥", style);
  const PixelRect ink = left.boundsOf(kWhite);
  const glm::vec2 size = sizeOf("Héllo, wörld ♥");
  CHECK(left.count(kWhite) + left.count(kBlack) == kPicture.x * kPicture.y);
  CHECK(ink.origin.x == Near(21, 1));
  CHECK(ink.size.x == Near(size.x - 2, 2));
  CHECK(ink.origin.y >= 20);
  CHECK(static_cast<float>(ink.origin.y + ink.size.y) <= 20 + size.y);
  CHECK(left.pixels != written("Hello, world ♥", style).pixels);

  TextStyle right = style;
  right.align = Align::Right;
  CHECK(difference(left.pixels, written("Héllo, wörld ♥", right, {20 + size.x, 20}).pixels).empty());
  TextStyle small = style;
  small.size = 10;
  scene.clearSubmitted();
  scene.overlay().setScale(2);
  scene.overlay().text("Héllo, wörld ♥", {10, 10}, small);
  CHECK(difference(left.pixels, draw(scene, {}).pixels).empty());
}

TEST_CASE_METHOD(Lettered, "text is kerned, breaks between words, and takes an outline") {
  CHECK(sizeOf("AV").x < sizeOf("A").x + sizeOf("V").x);
  TextStyle narrow = style;
  narrow.width = sizeOf("one two t").x;
  CHECK(written("one two three", narrow).pixels == written("one two\nthree", style).pixels);
  CHECK(scene.overlay().measure("Donaudampfschifffahrt", narrow).x <= narrow.width);
  TextStyle edged = style;
  edged.outline = kRed;
  edged.outlineWidth = 2;
  const Shot plain = written("HI", style);
  const Shot outlined = written("HI", edged);
  CHECK(outlined.count(kWhite) == plain.count(kWhite));
  CHECK(outlined.boundsOf(kRed).size == plain.boundsOf(kWhite).size + 4);
}

TEST_CASE_METHOD(Lettered,
                 "what is not UTF-8 or not in the font shows as a box, and a bad font is an error") {
  const Shot box = written("a漢b", style);
  CHECK(box.count(kWhite) > written("ab", style).count(kWhite));
  CHECK(written("a\xFF"
                "b",
                style)
            .pixels == box.pixels);
  CHECK(sizeOf("\xE2\x82").x > 0);
  CHECK(errorOf(scene.addFont(inRepository("assets/hero.png"))) == Containing{"hero.png"});
  CHECK(errorOf(scene.addFont("gone.ttf")) == Containing{"gone.ttf: cannot read"});
}

TEST_CASE_METHOD(Lettered, "text in the world takes its place in the order") {
  const int ink = written("HIH", style).count(kWhite);
  const Camera side{.mode = ProjectionMode::SideView, .pixelSnap = true};
  scene.clearSubmitted();
  scene.submitText("HIH", style, {.position = {0, 1, 0}});
  const Shot open = draw(scene, side);
  CHECK(open.count(kWhite) == ink);
  CHECK(open.boundsOf(kWhite).origin.x + (open.boundsOf(kWhite).size.x / 2) == Near(160, 1));
  scene.addBrush({{0, 0, -1}, {3, 0.5f, 3}, {.color = kBlue}});
  CHECK(draw(scene, side).count(kWhite) == Near(ink / 2, ink / 6));  // NOLINT(bugprone-integer-division)
}

TEST_CASE("the opacities of nested groups multiply") {
  Scene scene;
  Overlay overlay = scene.overlay();
  for (int i = 0; i < 2; ++i) overlay.begin({.opacity = 0.5f});
  overlay.fill({{0, 0}, {5, 5}}, kWhite);
  for (int i = 0; i < 2; ++i) overlay.end();
  CHECK(draw(scene, {}).pixels.at(2, 2).g == Near(64, 1));
}

}  // namespace
}  // namespace relief::test
