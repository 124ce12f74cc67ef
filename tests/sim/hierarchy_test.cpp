#include <algorithm>
#include <cmath>
#include <map>
#include <relief/sim/hierarchy.hpp>
#include <relief/sim/tracks.hpp>

#include "support/boxes.hpp"

namespace relief::test {
namespace {

using namespace sim;

float matrixError(const Affine& a, const Affine& b) {
  float largest = 0;
  for (int i = 0; i < 4; ++i)
    largest = std::max(largest, glm::distance(a[i], b[i]) / (1 + glm::length(a[i])));
  return largest;
}

Transform randomTransform(Random& random) {
  Transform transform{random.inside(glm::vec3(-2), glm::vec3(2)), randomTurn(random),
                      random.inside(glm::vec3(0.8f), glm::vec3(1.25f))};
  if (random.oneIn(3)) transform.scale[random.below(3)] *= -1;
  return transform;
}

TEST_CASE("off-centre: a box follows its parent's scale and turn, and a child leaves a mirror as it was") {
  Hierarchy nodes;
  const NodeId parent = nodes.add({.rotation = turnAbout(kUp, kPi / 2), .scale = glm::vec3(2)});
  for (const Obb& box : {transformed({{1, 0, 0}}, nodes.worldMatrix(parent)),
                         transformed({}, nodes.worldMatrix(nodes.add({{1, 0, 0}}, parent)))}) {
    CHECK(box.center == Near(glm::vec3(0, 2, 0)));
    CHECK(box.halfExtents == Near(glm::vec3(1)));
    CHECK(box.axes[0] == Near(kForward));
  }
  const NodeId mirror = nodes.add({{1, 2, 3}, turnAbout(kRight, 0.4f), {-1, 2, 3}});
  const NodeId child = nodes.add({{4, 5, 6}, turnAbout(kUp, 0.7f)}, mirror);
  const Affine before = nodes.worldMatrix(child);
  for (const NodeId next : {NodeId{}, parent, mirror}) {
    nodes.setParent(child, next);
    nodes.bake();
    CHECK(nodes.parent(child) == next);
    CHECK(matrixError(nodes.worldMatrix(child), before) < 1e-5);
  }
}

bool isUnder(const Hierarchy& nodes, NodeId node, NodeId top) {
  while (node && node != top) node = nodes.parent(node);
  return node == top;
}

void checkWalks(const Hierarchy& nodes, NodeId top, const std::map<NodeId, Affine>& all) {
  const std::size_t before = allocations();
  int missed = 0;
  for (const NodeId node : nodes.children(top)) missed += nodes.parent(node) == top ? -1 : 99;
  for (const NodeId node : nodes.descendants(top)) missed += isUnder(nodes, node, top) ? -1 : 99;
  const std::size_t allocated = allocations() - before;
  for (const auto& [node, world] : all)
    missed += (nodes.parent(node) == top ? 1 : 0) + (node != top && isUnder(nodes, node, top) ? 1 : 0);
  REQUIRE((missed == 0 && allocated == 0));
}

TEST_CASE("through any edits, what is not moved stays where it is, and walks match the parents") {
  Random random(10);
  Hierarchy nodes;
  nodes.setRoot(matrixOf(randomTransform(random)));
  std::map<NodeId, Affine> worlds;
  const auto any = [&] {
    return std::next(worlds.begin(), random.below(static_cast<int>(worlds.size())))->first;
  };
  for (int edit = 0; edit < 1500; ++edit) {
    const int kind = worlds.size() < 30 ? 0 : random.below(8);
    const NodeId one = worlds.empty() ? NodeId{} : any();
    const NodeId other = worlds.empty() || random.oneIn(5) ? NodeId{} : any();
    if (kind < 3) {
      const Transform local = randomTransform(random);
      worlds[nodes.add(local, other)] = combined(other ? worlds.at(other) : nodes.root(), matrixOf(local));
    } else if (kind == 3 && other && other != one) {
      nodes.remove(std::array{one, other});
      worlds.erase(one);
      worlds.erase(other);
    } else if (kind == 4 && random.oneIn(3)) {
      std::erase_if(worlds, [&](const auto& entry) { return isUnder(nodes, entry.first, one); });
      nodes.removeSubtree(one);
    } else if (isUnder(nodes, other, one)) {
      REQUIRE(misuseOf([&] { nodes.setParent(one, other); }) == "ParentCycle");
    } else {
      nodes.setParent(one, other);
    }
    if (random.oneIn(3)) nodes.bake();
    REQUIRE(nodes.size() == worlds.size());
    for (const auto& [node, world] : worlds) REQUIRE(matrixError(nodes.worldMatrix(node), world) < 1e-3);
    if (nodes.contains(one)) checkWalks(nodes, one, worlds);
  }
}

TEST_CASE("a parent with no thickness hands its child on in shape, and a bake changes no bit") {
  Hierarchy nodes;
  const NodeId flat =
      nodes.add({.scale = {1, 0, 1}}, nodes.add({{0.1f, 0.2f, 0.3f}, turnAbout(kRight, 0.3f)}));
  const NodeId child = nodes.add({{0.7f, 0, 0.3f}, turnAbout(kUp, 1.4f)}, flat);
  const Affine before = nodes.worldMatrix(child);
  CHECK(transformed({}, before).halfExtents.x == Near((std::cos(1.4) + std::sin(1.4)) / 2));
  nodes.bake();
  CHECK(nodes.worldMatrix(child) == before);
  nodes.remove(flat);
  CHECK(matrixError(nodes.worldMatrix(child), before) < 1e-5);
}

TEST_CASE(
    "a stale handle is an error, even when its place is used again, and a failed call changes nothing") {
  Hierarchy nodes;
  const NodeId gone = nodes.add();
  nodes.remove(gone);
  const NodeId next = nodes.add();
  CHECK(next.index == gone.index);
  CHECK(misuseOf([&] { return nodes.local(gone); }) == "StaleNode");
  CHECK(misuseOf([&] { return nodes.add({}, gone); }) == "StaleNode");
  CHECK(misuseOf([&] { nodes.remove(std::array{next, gone}); }) == "StaleNode");
  CHECK(misuseOf([&] { nodes.setLocalPosition(next, glm::vec3(std::nanf(""))); }) == "InvalidTransform");
  CHECK(nodes.size() == 1);
  CHECK(nodes.worldMatrix(next) == Affine(1));
}

TEST_CASE("a chain of 200,000 is baked, walked and removed with no recursion") {
  Hierarchy nodes;
  std::vector chain{nodes.add()};
  for (int i = 0; i < 200'000; ++i) chain.push_back(nodes.add({{1, 0, 0}}, chain.back()));
  nodes.setParent(chain.front(), nodes.add());
  nodes.bake();
  CHECK(nodes.worldPosition(chain.back()).x == 200'000);
  nodes.remove(std::span(chain).subspan(1, 100'000));
  nodes.bake();
  CHECK(nodes.worldPosition(chain.back()).x == 200'000);
  nodes.removeSubtree(chain.front());
  CHECK(nodes.size() == 1);
}

TEST_CASE("world poses, points and directions go to and from any node's space, and it looks at a point") {
  Random random(11);
  for (int trial = 0; trial < 200; ++trial) {
    Hierarchy nodes;
    const NodeId node = nodes.add(randomTransform(random), nodes.add(randomTransform(random)));
    const glm::vec3 point = random.inside(glm::vec3(-5), glm::vec3(5));
    CHECK(nodes.pointToWorld(node, point) == Near(nodes.worldMatrix(node) * glm::vec4(point, 1)));
    CHECK(nodes.pointFromWorld(node, nodes.pointToWorld(node, point)) == Near(point));
    CHECK(nodes.directionFromWorld(node, nodes.directionToWorld(node, point)) == Near(point));
    CHECK(nodes.right(node) == Near(glm::normalize(nodes.worldMatrix(node)[0])));
    CHECK(nodes.up(node) == Near(glm::normalize(nodes.worldMatrix(node)[2])));
    nodes.lookAt(node, point);
    CHECK(nodes.forward(node) == Near(glm::normalize(point - nodes.worldPosition(node))));
    const Transform wanted = randomTransform(random);
    nodes.setWorld(node, wanted);
    CHECK(matrixError(nodes.worldMatrix(node), matrixOf(wanted)) < 1e-5);
    nodes.setWorldPosition(node, point);
    nodes.setWorldScale(node, {1, 2, 3});
    nodes.setWorldRotation(node, wanted.rotation);
    CHECK(matrixError(nodes.worldMatrix(node), matrixOf({point, wanted.rotation, {1, 2, 3}})) < 1e-5);
  }
}

TEST_CASE("a look straight up or at its own place is harmless, and limits hold each angle") {
  Hierarchy nodes;
  const NodeId turret = nodes.add();
  nodes.lookAt(turret, {0, 0, 5});
  CHECK(nodes.forward(turret) == Near(kUp));
  nodes.lookAt(turret, {0, 0, 0});
  CHECK(glm::length(nodes.forward(turret)) == Near(1.0));
  nodes.lookAt(turret, {-5, 0, 5}, kUp, {{-0.5f, -0.2f, 0}, {0.5f, 0.2f, 0}});
  const Angles angles = anglesOf(nodes.local(turret).rotation);
  CHECK(glm::vec3(angles.yaw, angles.pitch, angles.roll) == Near(glm::vec3(0.5f, 0.2f, 0)));
  CHECK(anglesOf(limited(rotationOf({-2}), {.least = {3, -1, -1}, .most = {4, 1, 1}})).yaw ==
        Near(4 - (2.0 * kPi)));
  for (int i = -2000; i <= 2000; ++i) {
    const float angle = static_cast<float>(i) / 77;
    REQUIRE(directionOf(angle) == Near(glm::vec2(std::cos(angle), std::sin(angle)), 2e-7));
    REQUIRE(angleOf(directionOf(angle) * 3.0f) == Near(std::atan2(std::sin(angle), std::cos(angle)), 1e-6));
  }
}

TEST_CASE("arrays that the caller owns are sorted parents first and baked under a root") {
  CHECK(take(parentsFirst(std::array{2U, kNoParent, 1U})) == std::vector{1U, 2U, 0U});
  CHECK(errorOf(parentsFirst(std::array{2U, kNoParent, 0U})) == Containing{"its own ancestor"});
  CHECK(!parentsFirst(std::array{5U}));
  const std::array<Transform, 2> locals{{{.scale = {2, 2, 2}}, {{1, 0, 0}}}};
  std::array<Affine, 2> worlds{};
  bake(std::array{kNoParent, 0U}, locals, worlds, matrixOf({{0, 0, 7}}));
  CHECK(worlds[1][3] == glm::vec3(2, 0, 7));
  CHECK(misuseOf([&] { bake(std::array{1U, kNoParent}, locals, worlds); }) != "none");
}

TEST_CASE("tracks step, blend and ease between keys, and hold, loop or turn back at their end") {
  const auto xAt = [](double seconds, Interpolation interpolation, Repeat repeat = Repeat::Hold) {
    return TransformTracks({{{1, {0, 0, 0}}, {3, {8, 0, 0}}}, interpolation}, {}, {}, repeat)
        .at(seconds)
        .position.x;
  };
  CHECK(xAt(0.5, Interpolation::Linear) == 0);
  CHECK(xAt(1.5, Interpolation::Linear) == Near(2.0));
  CHECK(xAt(2.9, Interpolation::Step) == 0);
  CHECK(xAt(1.5, Interpolation::Eased) == Near(1.25));
  CHECK(xAt(4.5, Interpolation::Linear) == 8);
  CHECK(xAt(3e6 + 1.5, Interpolation::Linear, Repeat::Loop) == Near(2.0));
  CHECK(xAt(3.5, Interpolation::Linear, Repeat::PingPong) == Near(6.0));
  const TransformTracks tracks({}, {{{0, turnAbout(kUp, 3)}, {1, turnAbout(kUp, -3)}}},
                               {{{0, glm::vec3(1)}, {2, glm::vec3(5)}}});
  const Transform half = tracks.at(0.5, {{7, 0, 0}});
  CHECK(half.position.x == 7);
  CHECK(half.rotation * kRight == Near(-kRight));
  CHECK(half.scale == Near(glm::vec3(2)));
  CHECK(misuseOf([] { return TransformTracks({{{2, {}}, {1, {}}}}); }) == "InvalidTrack");
}

}  // namespace
}  // namespace relief::test
