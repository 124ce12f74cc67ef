// A tree that sways on a chain of bones, as a skeletal-animation runtime would drive a sprite mesh, with a
// swing that hangs from it on a ribbon. With --screenshot FILE it needs no display.
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <relief/game/app.hpp>
#include <vector>

using namespace relief;

namespace {

constexpr int kBones = 4, kColumns = 4, kRows = 16;

// Returns the matrix of each bone, which takes the art from its rest pose to where that bone carries it.
std::array<glm::mat4, kBones> poseAt(float seconds, float boneLength) {
  std::array<glm::mat4, kBones> bones{};
  glm::mat4 parent(1);
  for (int bone = 0; bone < kBones; ++bone) {
    const auto index = static_cast<float>(bone);
    const glm::vec3 joint(0, index * boneLength, 0);
    const float angle = 0.09f * index * std::sin((1.5f * seconds) - (0.4f * index));
    parent = glm::translate(glm::rotate(glm::translate(parent, joint), angle, {0, 0, 1}), -joint);
    bones.at(bone) = parent;
  }
  return bones;
}

// Each point is weighted between the two bones that are nearest to it.
glm::vec2 skinned(glm::vec2 rest, const std::array<glm::mat4, kBones>& bones, float boneLength) {
  const float along = glm::clamp((rest.y / boneLength) - 0.5f, 0.0f, kBones - 1.001f);
  const auto lower = static_cast<std::size_t>(along);
  const glm::vec4 point(rest, 0, 1);
  return glm::mix(bones.at(lower) * point, bones.at(lower + 1) * point, glm::fract(along));
}

std::vector<std::uint16_t> gridTriangles() {
  std::vector<std::uint16_t> indices;
  for (int cell = 0; cell < kColumns * kRows; ++cell) {
    for (const int corner : {0, 1, kColumns + 2, 0, kColumns + 2, kColumns + 1})
      indices.push_back(static_cast<std::uint16_t>(cell + (cell / kColumns) + corner));
  }
  return indices;
}

}  // namespace

int main(int argc, char** argv) {
  game::App app(argc, argv, {.title = "Bones"});
  render::Scene scene({.background = {150, 190, 220}});
  scene.setEnvironment(
      {.ambient = Color{150, 160, 190}, .sun = render::Sun{{-0.4f, 1, -1}, {255, 235, 200}, 0.8f}});
  scene.addBrush({{-5, -5, -0.5f}, {5, 5, 0}, {.color = {110, 150, 80}}});
  const render::Sprite tree{
      .image = game::orExit(game::loadImage(game::asset("platformer/props/oak.png"), scene)),
      .sampling = render::Sampling::Filtered,
      .lighting = render::Lighting::Painted};
  const glm::vec2 texels = scene.imageSize(tree.image);
  const glm::vec2 size = texels * 5.0f / texels.y;
  const float boneLength = size.y / kBones;
  const std::vector<std::uint16_t> triangles = gridTriangles();
  const render::Camera camera{.center = {0, 0, 2}, .pixelsPerUnit = 80};

  std::vector<render::SpriteVertex> vertices;
  float seconds = 0;
  while (app.frame()) {
    while (app.step()) seconds += 1.0f / 60;
    const std::array<glm::mat4, kBones> bones = poseAt(seconds, boneLength);
    vertices.clear();
    for (int row = 0; row <= kRows; ++row) {
      for (int column = 0; column <= kColumns; ++column) {
        const glm::vec2 uv = glm::vec2(column, row) / glm::vec2(kColumns, kRows);
        vertices.push_back({skinned(glm::vec2(uv.x - 0.5f, 1 - uv.y) * size, bones, boneLength), uv});
      }
    }
    scene.clearSubmitted();
    scene.submitSpriteMesh(tree, vertices, triangles);

    // A card's art runs along (1, 1) on the ground, and its height is foreshortened by the view's pitch.
    const glm::vec2 bough = skinned(size * glm::vec2(0.25f, 0.5f), bones, boneLength);
    const glm::vec3 top(glm::vec2(bough.x * std::sqrt(0.5f)) + glm::vec2(-0.05f, 0.05f),
                        bough.y / std::sqrt(0.75f));
    std::array<render::RibbonPoint, 9> rope;
    for (float down = 0; render::RibbonPoint & point : rope) {
      const float swing = 0.3f * down * down * std::sin((1.5f * seconds) - 1.5f);
      point = {top + glm::vec3(-swing, -swing, -2 * down), 0.06f, {200, 160, 100}};
      down += 0.125f;
    }
    scene.submitRibbon(rope, {.lighting = render::Lighting::Painted});
    const glm::vec3 seat = rope.back().position;
    scene.submitBrush(
        {seat - glm::vec3(0.3f, 0.15f, 0.08f), seat + glm::vec3(0.3f, 0.15f, 0), {.color = {150, 90, 50}}});
    app.draw(scene, camera);
  }
  return app.status();
}
