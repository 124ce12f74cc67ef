// A scene's objects: its brushes and its instances of meshes, kept and submitted.
#pragma once

#include <glm/mat4x3.hpp>
#include <relief/render/pick.hpp>

#include "assets/effect_store.hpp"
#include "drawables/meshes/skin.hpp"
#include "scene/box_index.hpp"
#include "scene/change_log.hpp"
#include "scene/slot_map.hpp"
#include "scene/store.hpp"

namespace relief::render {

[[nodiscard]] inline unsigned faceBit(int axis, bool high) { return 1U << ((2 * axis) + (high ? 1 : 0)); }

struct MeshObject {
  static constexpr std::uint16_t kHighestStack = 255;

  Bounds bounds;
  std::optional<MeshId> mesh;    // A brush has none, and is its bounds.
  std::optional<MeshId> copied;  // A deformed one has its own copy of this in `mesh`.
  glm::mat4x3 worldFromMesh{1.0f};
  Finish finish;
  // It was made for these contents of its material and of its mesh, or of the mesh that it copied.
  std::uint64_t materialRevision = 0, meshIdentity = 0;
  bool blends = false;
  bool isSolid = false;  // Nothing shows through it.
  bool submitted = false;
  Tag tag{};
  std::optional<FigureId> figure;  // It may be a part of a figure.
  std::uint64_t serial = 0;        // This rises in the order that breaks ties.
  // Above that of each earlier object with which it shares part of a face, a layer and a drawOrder.
  std::uint16_t stackHeight = 0;
  std::uint8_t buried = 0;  // It has the faceBit of each face that one other brush covers whole.

  EffectId effect{};                 // This is its finish's, or else its material's.
  bool isGlass = false;              // Its material blends.
  std::shared_ptr<const Skin> skin;  // With this, MeshStore::jointsOf() bends it.
  std::uint64_t moves = 0;

  // An instance whose colour has alpha is fading, and so is its shadow. A brush of such a colour is glass.
  [[nodiscard]] bool casts() const {
    return finish.castsShadows && !isGlass && (mesh ? finish.color.a > 0 : finish.color.a == 255);
  }
  // Such a thing is an actor, and no part of the scenery. A brush, which may be a door, never is.
  [[nodiscard]] bool isRestless() const { return skin || copied || (mesh && moves > kMostSceneryMoves); }
};

// Where a kept object was or is.
struct MeshChange {
  Bounds bounds;
  bool casts;
};

class MeshStore final : public Store {
 public:
  MeshStore(MeshLibrary& library, const EffectStore& effects) : library_(library), effects_(effects) {}
  ~MeshStore() override;

  // These check what they are given.
  [[nodiscard]] MeshObject objectOf(const Brush& brush) const;
  [[nodiscard]] MeshObject objectOf(const MeshInstance& instance) const;

  // One with no serial gets the next.
  std::uint32_t add(MeshObject object);
  void update(std::uint32_t index, MeshObject object);
  // Updates an instance, and gives it a copy of its mesh with these vertices.
  void deform(std::uint32_t index, MeshObject object, std::span<const Vertex> vertices);
  // Updates an instance, which the GPU is to bend by these joints. They take its vertices into the mesh's
  // space.
  void pose(std::uint32_t index, MeshObject object, std::shared_ptr<const Skin> skin,
            std::span<const sim::Affine> joints);
  void remove(std::uint32_t index);
  // Makes anew the objects whose material or mesh has changed.
  void refresh();
  void submit(MeshObject object, Tag tag);
  void clearSubmitted() override;
  void setFigure(std::uint32_t index, FigureId figure) { objects_[index].figure = figure; }
  // The bounds of a skinned object are those of its joints, and this finds those of its vertices.
  [[nodiscard]] Bounds tightBoundsOf(const MeshObject& object) const;
  [[nodiscard]] Thing thingOf(const MeshObject& object) const;

  [[nodiscard]] const SlotMap<MeshObject>& all() const { return objects_; }
  [[nodiscard]] std::span<const sim::Affine> jointsOf(const MeshObject& object) const {
    return object.skin ? std::span(joints_[&object - &objects_[0]]) : std::span<const sim::Affine>();
  }
  [[nodiscard]] std::span<const std::uint32_t> submitted() const { return submitted_; }
  [[nodiscard]] const ChangeLog<MeshChange>& changes() const { return changes_; }
  // Holds every object, and may hold where some once were.
  [[nodiscard]] const Bounds& extent() const { return extent_; }
  // Replaces `found` with those whose bounds touch `region`, in no order.
  void find(const Bounds& region, std::vector<std::uint32_t>& found) const { index_.find(region, found); }

 private:
  [[nodiscard]] Bounds boundsOf(const MeshObject& instance) const;
  [[nodiscard]] std::uint64_t revisionOf(const Finish& finish) const;
  void dropCopyOf(const MeshObject& object);
  void place(std::uint32_t index);
  void lift(std::uint32_t index);
  void stackTies(std::uint32_t index);
  [[nodiscard]] static std::uint8_t facesBuriedBy(const MeshObject& object, const MeshObject& cover);
  void noteChange(const MeshObject& object) { changes_.add({object.bounds, object.casts()}); }

  MeshLibrary& library_;
  const EffectStore& effects_;
  SlotMap<MeshObject> objects_;
  std::vector<std::vector<sim::Affine>> joints_;  // They go by the index of the object.
  BoxIndex index_;
  Bounds extent_;
  ChangeLog<MeshChange> changes_;
  std::vector<std::uint32_t> submitted_, neighbours_, waiting_;
  std::uint64_t serial_ = 0;
};

}  // namespace relief::render
