// The depth biases and the batches of a plan, without OpenGL.
#include "drawables/quads/quad_drawable.hpp"
#include "plan/planner.hpp"
#include "support/stage.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using namespace render;

ViewConstants constantsOf(const Camera& camera) {
  return take(ViewConstants::from(take(camera.view(kPicture))));
}

// Level faces, given by hand.
class Faces {
 public:
  explicit Faces(int subpixelBits = 8) : sorter_(subpixelBits) {
    visible_.reset(constantsOf({}), false);
    visible_.widenDepths(-10, 10);
  }

  void add(glm::vec2 pixel, double height, bool isOpaque = true, int drawOrder = 0) {
    const ScreenRect rect{pixel, pixel + 8.0f};
    const std::uint64_t key = planeKey(0, height) | tieKey(drawOrder, TieClass::Sprite);
    visible_.add({.draw = {.index = static_cast<std::uint32_t>(visible_.items.size())},
                  .groundKey = planeKey(0, height),
                  .translucentParts = isOpaque ? std::uint8_t{0} : std::uint8_t{1},
                  .traits = isOpaque ? Item::kOpaque : std::uint8_t{0}});
    visible_.addFace(key, visible_.cells.spanOf(rect), 0);
    visible_.place(key, rect, visible_.cells.spanOf(rect));
  }

  const SortedItems& sort() { return sorter_.sort(visible_, Transparency::Sorted); }

  // Returns the bias of each, in steps.
  std::vector<int> steps() {
    const SortedItems& sorted = sort();
    std::vector<int> result(sorted.culledItems);
    for (std::size_t i = 0; i < result.size(); ++i) result[i] = sorted.items[i].draw.bias[0] / 2;
    return result;
  }

 private:
  VisibleSet visible_;
  ItemSorter sorter_;
};

TEST_CASE("a face is biased one step over what it overlaps in its plane, and by nothing else") {
  Faces faces;
  faces.add({10, 10}, 0);
  faces.add({12, 12}, 0);
  faces.add({200, 200}, 0);
  faces.add({12, 12}, 1);
  faces.add({14, 14}, 0);
  CHECK(faces.steps() == std::vector{0, 1, 0, 0, 2});
}

TEST_CASE("drawOrder comes before the order of adding, and a face a hair lower counts as a tie") {
  Faces faces;
  faces.add({10, 10}, 0, true, 1);
  faces.add({10, 10}, 0);
  faces.add({10, 10}, -2e-5);
  CHECK(faces.steps() == std::vector{2, 1, 0});
}

TEST_CASE("any number of translucent faces take one step") {
  Faces faces;
  faces.add({10, 10}, 0);
  for (int i = 0; i < 1000; ++i) faces.add({10, 10}, 0, false);
  const std::vector<int> steps = faces.steps();
  CHECK(std::ranges::count(steps, 1) == 1000);
}

TEST_CASE("biases stay under half a pixel at any count, and the rest of the faces are repainted in order") {
  for (const int subpixelBits : {8, 4}) {
    CAPTURE(subpixelBits);
    Faces faces(subpixelBits);
    for (int i = 0; i < 100'000; ++i) faces.add({10, 10}, 0);
    const SortedItems& sorted = faces.sort();
    const int most =
        std::ranges::max(sorted.items, {}, [](const Item& item) { return item.draw.bias[0]; }).draw.bias[0] /
        2;
    CHECK(static_cast<float>(most + 1) * sorted.depths.stepPixels <= 0.5f);
    REQUIRE(std::ssize(sorted.repaints) == 100'000 - most - 1);
    CHECK(std::ranges::is_sorted(sorted.repaints, {}, &DrawItem::index));
    CHECK(sorted.repaints.front().bias[0] == (2 * most) + 1);
  }
}

// Returns a letter and a count for each batch: q for quads of art, e for those with an effect, and m for
// meshes.
std::string outlineOf(std::span<const DrawBatch> batches) {
  std::string text;
  for (const DrawBatch& batch : batches) {
    const char* ofArt = batch.effect != EffectId::None ? "e" : "q";
    text += (batch.material ? "m" : ofArt) + std::to_string(batch.count) + " ";
  }
  return text;
}

TEST_CASE("the opaque pass has a batch for each shader and material, and the translucent one for each run") {
  Scene scene;
  const EffectId effect = scene.addEffect({"same", "void effect(inout Pixel pixel) {}"});
  const TileLayerId layer = scene.addTileLayer({});
  scene.setTile(layer, {0, 0}, {scene.addTileType({take(scene.addImage(diamond({64, 32}, kGreen)))})});
  constexpr Color kGlass{255, 255, 255, 100};
  for (int i = 0; i < 6; ++i) {
    const glm::vec3 place(0, -0.4f * static_cast<float>(i), 0);
    scene.submit({.position = place});
    scene.submit({.position = place, .effect = i == 1 || i == 2 ? effect : EffectId::None, .color = kGlass});
    scene.addBrush({place + glm::vec3(1, 0, 0), place + glm::vec3(1.1f, 0.1f, 1)});
  }
  Planner planner(scene.data(), 8, false);
  const DrawList& list = planner.plan(constantsOf({})).batches;
  CHECK(outlineOf(list.opaque) == "q7 m18 ");
  CHECK(outlineOf(list.translucent) == "q1 e2 q3 ");
  CHECK(list.repainted.empty());
}

}  // namespace
}  // namespace relief::test
