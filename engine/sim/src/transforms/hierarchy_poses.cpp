// The part of Hierarchy that reads and sets where nodes are.
#include <cmath>
#include <relief/core/assert.hpp>
#include <relief/sim/hierarchy.hpp>

namespace relief::sim {
namespace {

glm::vec3 withLengthOf(glm::vec3 original, glm::dvec3 vector) {
  const double length = glm::length(vector);
  return length > 0 ? vector * (glm::length(glm::dvec3(original)) / length) : vector;
}

template <class Part>
Transform withPart(Transform transform, Part Transform::* part, Part value) {
  transform.*part = value;
  return transform;
}

}  // namespace

// A rotation is left to the bit unless it has drifted.
bool Hierarchy::isSound(const Transform& transform) {
  const float length = glm::length(transform.rotation);
  const glm::vec3 zeros =
      transform.position * 0.0f + transform.scale * 0.0f + transform.shear * 0.0f + (length * 0.0f);
  return zeros == glm::vec3(0) && length > 0;
}

Transform Hierarchy::checkedTransform(Transform transform) {
  expect(isSound(transform), "InvalidTransform", "a transform must be finite, and its rotation not zero");
  const float length = glm::length(transform.rotation);
  if (std::abs(length - 1) > 1e-6f) transform.rotation /= length;
  return transform;
}

void Hierarchy::setLocal(NodeId node, const Transform& local) {
  locals_[links_[checked(node)].row] = checkedTransform(local);
  baked_ = false;
}

void Hierarchy::setLocalPosition(NodeId node, glm::vec3 position) {
  setLocal(node, withPart(local(node), &Transform::position, position));
}
void Hierarchy::setLocalRotation(NodeId node, glm::quat rotation) {
  setLocal(node, withPart(local(node), &Transform::rotation, rotation));
}
void Hierarchy::setLocalScale(NodeId node, glm::vec3 scale) {
  setLocal(node, withPart(local(node), &Transform::scale, scale));
}

void Hierarchy::setRoot(const Affine& root) {
  expect(root * glm::vec4(0) == glm::vec3(0), "InvalidTransform", "the root must be finite");
  root_ = root;
  baked_ = false;
}

glm::vec3 Hierarchy::pointToWorld(NodeId node, glm::vec3 point) const {
  return worldMatrix(node) * glm::vec4(point, 1);
}

glm::vec3 Hierarchy::pointFromWorld(NodeId node, glm::vec3 point) const {
  const Affine world = worldMatrix(node);
  return inverseOf(world) * glm::vec4(point - world[3], 0);
}

glm::vec3 Hierarchy::directionToWorld(NodeId node, glm::vec3 direction) const {
  return withLengthOf(direction, worldMatrix(node) * glm::vec4(direction, 0));
}

glm::vec3 Hierarchy::directionFromWorld(NodeId node, glm::vec3 direction) const {
  return withLengthOf(direction, inverseOf(worldMatrix(node)) * glm::vec4(direction, 0));
}

void Hierarchy::setWorld(NodeId node, const Transform& world) {
  const Affine above = worldAt(links_[checked(node)].parent);
  setLocal(node, above == Affine(1)
                     ? world
                     : transformOf(combined(inverseOf(above), matrixOf(checkedTransform(world)))));
}

void Hierarchy::setWorldPosition(NodeId node, glm::vec3 position) {
  const Affine above = worldAt(links_[checked(node)].parent);
  setLocalPosition(node, inverseOf(above) * glm::vec4(position - above[3], 0));
}

void Hierarchy::setWorldRotation(NodeId node, glm::quat rotation) {
  setWorld(node, withPart(world(node), &Transform::rotation, rotation));
}
void Hierarchy::setWorldScale(NodeId node, glm::vec3 scale) {
  setWorld(node, withPart(world(node), &Transform::scale, scale));
}

// It is worked out in the parent's space, where straight lines are still straight, so the local scale stays.
void Hierarchy::lookAt(NodeId node, glm::vec3 target, glm::vec3 up, const AngleLimits& limits) {
  const Affine back = inverseOf(worldAt(links_[checked(node)].parent));
  Transform own = local(node);
  const glm::vec3 way = back * glm::vec4(target - worldPosition(node), 0);
  if (way == glm::vec3(0)) return;
  own.rotation = limited(
      turnTowards(own.scale.y < 0 ? -way : way, back * glm::vec4(own.scale.z < 0 ? -up : up, 0)), limits);
  own.shear.x = 0;
  setLocal(node, own);
}

}  // namespace relief::sim
