// A scene's bodies: its brushes and its instances of meshes, kept and submitted.
#pragma once

#include <glm/mat4x3.hpp>
#include <relief/render/pick.hpp>

#include "scene/box_grid.hpp"
#include "scene/change_log.hpp"
#include "scene/mesh_library.hpp"
#include "scene/slots.hpp"

namespace relief::render {

[[nodiscard]] inline unsigned faceBit(int axis, bool high) { return 1U << ((2 * axis) + (high ? 1 : 0)); }

struct Body {
  Bounds bounds;
  std::optional<MeshId> mesh;    // a brush has none, and is its bounds
  std::optional<MeshId> copied;  // of a deformed one, what `mesh` is its own copy of
  glm::mat4x3 worldFromMesh{1.0f};
  Finish finish;
  bool blends = false;
  bool submitted = false;
  Tag tag{};
  std::optional<FigureId> figure;  // that it is a part of
  std::uint64_t serial = 0;        // rises in the order that breaks ties
  // Above that of each earlier body with which it shares part of a face, a layer and a drawOrder.
  std::uint16_t tieRank = 0;
  std::uint8_t buried = 0;  // by faceBit: the faces of a brush that one other covers whole

  [[nodiscard]] bool casts() const { return finish.castsShadows && !blends; }
};

// Where a kept body was or is.
struct BodyChange {
  Bounds bounds;
  bool casts;
};

class BodyStore {
 public:
  explicit BodyStore(const MeshLibrary& library) : library_(library) {}

  // These check what they are given.
  [[nodiscard]] Body bodyOf(const Brush& brush) const;
  [[nodiscard]] Body bodyOf(const MeshInstance& instance) const;

  // One with no serial gets the next.
  std::uint32_t add(Body body);
  void update(std::uint32_t index, Body body);
  void remove(std::uint32_t index);
  void submit(Body body, Tag tag);
  void clearSubmitted();
  void setFigure(std::uint32_t index, FigureId figure) { bodies_[index].figure = figure; }
  [[nodiscard]] Thing thingOf(const Body& body) const;

  [[nodiscard]] const Slots<Body>& all() const { return bodies_; }
  [[nodiscard]] std::span<const std::uint32_t> submitted() const { return submitted_; }
  [[nodiscard]] const ChangeLog<BodyChange>& changes() const { return changes_; }
  // Holds every body, and may hold where some once were.
  [[nodiscard]] const Bounds& extent() const { return extent_; }
  // Replaces `found` with those whose bounds touch `region`, in no order.
  void find(const Bounds& region, std::vector<std::uint32_t>& found) const { grid_.find(region, found); }

 private:
  void place(std::uint32_t index);
  void lift(std::uint32_t index);
  void rankTies(std::uint32_t index);
  void findBuriedFaces(Body& body);
  [[nodiscard]] std::uint8_t facesBuriedBy(const Body& body, const Body& cover) const;
  void noteChange(const Body& body) { changes_.add({body.bounds, body.casts()}); }

  const MeshLibrary& library_;
  Slots<Body> bodies_;
  BoxGrid grid_;
  Bounds extent_;
  ChangeLog<BodyChange> changes_;
  std::vector<std::uint32_t> submitted_, neighbours_, waiting_;
  std::uint64_t serial_ = 0;
};

}  // namespace relief::render
