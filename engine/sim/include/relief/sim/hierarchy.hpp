// Transforms under each other, in flat arrays with parents first. A stale handle or a cycle throws Misuse.
#pragma once

#include <iterator>
#include <relief/core/handle.hpp>
#include <relief/sim/state_hash.hpp>
#include <relief/sim/transform.hpp>

namespace relief::sim {

// As a parent, the default one is the root.
using NodeId = Handle<struct NodeTag>;

class Hierarchy {
 public:
  class Walk;

  NodeId add(const Transform& local = {}, NodeId parent = {});
  // Its children go to its parent, and stay where they are in the world.
  void remove(NodeId node);
  // The same for many, in time proportional to them and their children.
  void remove(std::span<const NodeId> nodes);
  void removeSubtree(NodeId node);
  [[nodiscard]] bool contains(NodeId node) const { return ids_.contains(node); }
  [[nodiscard]] std::size_t size() const { return ids_.size(); }

  [[nodiscard]] NodeId parent(NodeId node) const { return ids_.at(links_[checked(node)].parent); }
  // It stays where it is in the world.
  void setParent(NodeId node, NodeId parent);
  // In the order of joining, and each before what is under it. They allocate nothing, and last until a node
  // is added, removed or moved to another parent.
  [[nodiscard]] Walk children(NodeId node) const;
  [[nodiscard]] Walk descendants(NodeId node) const;

  [[nodiscard]] const Transform& local(NodeId node) const { return locals_[links_[checked(node)].row]; }
  void setLocal(NodeId node, const Transform& local);
  void setLocalPosition(NodeId node, glm::vec3 position);
  void setLocalRotation(NodeId node, glm::quat rotation);
  void setLocalScale(NodeId node, glm::vec3 scale);

  // What all that has no parent is under.
  [[nodiscard]] const Affine& root() const { return root_; }
  void setRoot(const Affine& root);
  // Puts parents first again, if that is needed, and works out every world matrix in one pass.
  void bake();

  // These are always up to date. After a change and before the next bake, each walks up to the root.
  [[nodiscard]] Affine worldMatrix(NodeId node) const { return worldAt(checked(node)); }
  [[nodiscard]] Transform world(NodeId node) const { return transformOf(worldMatrix(node)); }
  [[nodiscard]] glm::vec3 worldPosition(NodeId node) const { return worldMatrix(node)[3]; }
  // These return the unit vectors along which kRight, kForward and kUp point.
  [[nodiscard]] glm::vec3 right(NodeId node) const { return directionToWorld(node, kRight); }
  [[nodiscard]] glm::vec3 forward(NodeId node) const { return directionToWorld(node, kForward); }
  [[nodiscard]] glm::vec3 up(NodeId node) const { return directionToWorld(node, kUp); }
  [[nodiscard]] glm::vec3 pointToWorld(NodeId node, glm::vec3 point) const;
  [[nodiscard]] glm::vec3 pointFromWorld(NodeId node, glm::vec3 point) const;
  // A direction follows scale and mirror, and keeps its length.
  [[nodiscard]] glm::vec3 directionToWorld(NodeId node, glm::vec3 direction) const;
  [[nodiscard]] glm::vec3 directionFromWorld(NodeId node, glm::vec3 direction) const;

  void setWorld(NodeId node, const Transform& world);
  void setWorldPosition(NodeId node, glm::vec3 position);
  void setWorldRotation(NodeId node, glm::quat rotation);
  void setWorldScale(NodeId node, glm::vec3 scale);
  // Turns it so that forward() points at `target`, and then holds its local rotation within `limits`.
  void lookAt(NodeId node, glm::vec3 target, glm::vec3 up = kUp, const AngleLimits& limits = {});

  void addTo(StateHash& hash) const;

 private:
  friend class SaveFormat;
  void save(SaveWriter& out) const;
  void load(SaveReader& in);

  // By a handle's index, where 0 is the root and also stands for none.
  struct Links {
    std::uint32_t row = kNoParent;
    std::uint32_t parent = 0, firstChild = 0, lastChild = 0, previous = 0, next = 0;
  };

  [[nodiscard]] static bool isSound(const Transform& transform);
  [[nodiscard]] static Transform checkedTransform(Transform transform);
  [[nodiscard]] std::uint32_t checked(NodeId node) const;
  [[nodiscard]] std::uint32_t checkedParent(NodeId node) const { return node ? checked(node) : 0; }
  [[nodiscard]] std::uint32_t after(std::uint32_t index, std::uint32_t top) const;
  [[nodiscard]] Affine worldAt(std::uint32_t index) const;
  void link(std::uint32_t index, std::uint32_t parent);
  void unlink(std::uint32_t index);
  void drop(std::uint32_t index);
  void dissolve(std::uint32_t index);
  void sortRows();

  HandlePool<NodeTag> ids_;
  std::vector<Links> links_{Links{}};
  // The rows. One that was removed has the owner 0 until they are next sorted.
  std::vector<std::uint32_t> owners_, parents_;
  std::vector<Transform> locals_;
  std::vector<Affine> worlds_;
  Affine root_{1.0f};
  bool sorted_ = true, baked_ = true;
};

class Hierarchy::Walk {
 public:
  using value_type = NodeId;
  using difference_type = std::ptrdiff_t;

  [[nodiscard]] Walk begin() const { return *this; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  NodeId operator*() const { return nodes_->ids_.at(index_); }
  Walk& operator++() {
    index_ = descends_ ? nodes_->after(index_, top_) : nodes_->links_[index_].next;
    return *this;
  }
  void operator++(int) { ++*this; }
  bool operator==(std::default_sentinel_t) const { return index_ == 0; }

 private:
  friend class Hierarchy;
  Walk(const Hierarchy& nodes, std::uint32_t top, bool descends)
      : nodes_(&nodes), top_(top), index_(nodes.links_[top].firstChild), descends_(descends) {}

  const Hierarchy* nodes_;
  std::uint32_t top_, index_;
  bool descends_;
};

}  // namespace relief::sim
