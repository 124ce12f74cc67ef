#include "drawables/meshes/mesh_store.hpp"

#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>
#include <tuple>

namespace relief::render {
namespace {

constexpr double kSamePlane = 1.0 / 65536;
constexpr std::uint64_t kSubmittedSerial = std::uint64_t{1} << 63U;

// Whether the order of the two decides a pixel.
bool tie(const MeshObject& a, const MeshObject& b) {
  if (a.finish.layer != b.finish.layer || a.finish.drawOrder != b.finish.drawOrder) return false;
  if (!a.mesh && !b.mesh && a.finish == b.finish) return false;  // Their textures line up too.
  const glm::dvec3 shared = a.bounds.within(b.bounds).size();
  const glm::dvec3 apart =
      glm::min(glm::abs(a.bounds.low - b.bounds.low), glm::abs(a.bounds.high - b.bounds.high));
  for (int axis = 0; axis < 3; ++axis) {
    if (apart[axis] <= kSamePlane && std::min(shared[(axis + 1) % 3], shared[(axis + 2) % 3]) > kSamePlane)
      return true;
  }
  return false;
}

}  // namespace

MeshStore::~MeshStore() {
  for (std::uint32_t index = 0; index < objects_.size(); ++index) {
    if (objects_.isUsed(index)) dropCopyOf(objects_[index]);
  }
}

// This changes when a thing with that finish must be made anew.
std::uint64_t MeshStore::revisionOf(const Finish& finish) const {
  const auto effect = effects_.find(
      finish.effect != EffectId::None ? finish.effect : library_.material(finish.material).effect);
  const std::uint64_t revision = library_.shapeRevisionOf(finish.material);
  return effect && effect->traits.readsBehind ? ~revision : revision;
}

MeshObject MeshStore::objectOf(const Brush& brush) const {
  const Material& material = library_.material(brush.finish.material);
  const EffectId effect = brush.finish.effect != EffectId::None ? brush.finish.effect : material.effect;
  const auto stored = effects_.find(effect);
  const bool isGlass = material.alpha == AlphaMode::Blend || (stored && stored->traits.readsBehind);
  const bool blends = isGlass || brush.finish.color.a < 255;
  return {.bounds = {brush.min, brush.max},
          .finish = brush.finish,
          .materialRevision = revisionOf(brush.finish),
          .blends = blends,
          .isSolid = !blends && material.alpha == AlphaMode::Opaque && effect == EffectId::None,
          .effect = effect,
          .isGlass = isGlass};
}

MeshObject MeshStore::objectOf(const MeshInstance& instance) const {
  MeshObject object = objectOf(Brush{.finish = instance.finish});
  object.mesh = instance.mesh;
  object.worldFromMesh = glm::mat4x3(instance.worldFromMesh);
  object.meshIdentity = library_.mesh(instance.mesh).identity;
  object.bounds = boundsOf(object);
  return object;
}

Bounds MeshStore::boundsOf(const MeshObject& instance) const {
  return library_.mesh(*instance.mesh).bounds.transformed(glm::dmat4x3(instance.worldFromMesh));
}

Bounds MeshStore::tightBoundsOf(const MeshObject& object) const {
  if (!object.skin) return object.bounds;
  const std::span<const sim::Affine> joints = jointsOf(object);
  auto row = object.skin->rows.begin();
  Bounds bounds;
  for (const Vertex& vertex : library_.mesh(*object.mesh).mesh.vertices) {
    sim::Affine matrix(0.0f);
    for (std::uint32_t set = 0; set < object.skin->sets; ++set, row += 2) {
      for (int i = 0; i < 4; ++i) matrix += joints[row[0][i]] * glm::uintBitsToFloat(row[1][i]);
    }
    bounds.add(matrix * glm::vec4(vertex.position, 1));
  }
  return bounds.transformed(glm::dmat4x3(object.worldFromMesh));
}

void MeshStore::dropCopyOf(const MeshObject& object) {
  if (object.copied) library_.removeCopy(*object.mesh);
}

void MeshStore::deform(std::uint32_t index, MeshObject object, std::span<const Vertex> vertices) {
  if (library_.meshes.find(*object.mesh) != nullptr) {
    expect(vertices.size() == library_.mesh(*object.mesh).mesh.vertices.size(), "InvalidMesh",
           "a mesh keeps its number of vertices");
    const MeshObject& old = objects_[index];
    object.copied = object.mesh;
    object.mesh = old.copied == object.copied ? *old.mesh : library_.addCopyOf(*object.copied);
    library_.setVertices(*object.mesh, vertices);
    object.bounds = boundsOf(object);
  }
  update(index, object);
}

void MeshStore::pose(std::uint32_t index, MeshObject object, std::shared_ptr<const Skin> skin,
                     std::span<const sim::Affine> joints) {
  joints_.resize(objects_.size());
  joints = joints.first(skin->jointBounds.size());
  joints_[index].assign(joints.begin(), joints.end());
  object.bounds = skin->boundsIn(joints).transformed(glm::dmat4x3(object.worldFromMesh));
  object.skin = std::move(skin);
  update(index, std::move(object));
}

// A deformed instance keeps its vertices, unless it is its mesh that has changed.
void MeshStore::refresh() {
  for (std::uint32_t index = 0; index < objects_.size(); ++index) {
    if (!objects_.isUsed(index)) continue;
    const MeshObject& old = objects_[index];
    const std::optional<MeshId> mesh = old.copied ? old.copied : old.mesh;
    const bool hasSameMesh = !mesh || library_.mesh(*mesh).identity == old.meshIdentity;
    if (hasSameMesh && revisionOf(old.finish) == old.materialRevision) continue;
    MeshObject object = mesh ? objectOf(MeshInstance{*mesh, glm::mat4(old.worldFromMesh), old.finish})
                             : objectOf(Brush{.finish = old.finish});
    if (hasSameMesh)
      std::tie(object.mesh, object.copied, object.bounds, object.skin) =
          std::tie(old.mesh, old.copied, old.bounds, old.skin);
    std::tie(object.submitted, object.tag) = std::tie(old.submitted, old.tag);
    update(index, object);
  }
}

std::uint32_t MeshStore::add(MeshObject object) {
  if (object.serial == 0) object.serial = ++serial_;
  const std::uint32_t index = objects_.add(object);
  place(index);
  noteChange(object);
  return index;
}

void MeshStore::update(std::uint32_t index, MeshObject object) {
  object.serial = objects_[index].serial;
  object.figure = objects_[index].figure;
  object.moves = objects_[index].moves + (object.worldFromMesh != objects_[index].worldFromMesh ? 1 : 0);
  noteChange(objects_[index]);
  noteChange(object);
  lift(index);
  if (objects_[index].mesh != object.mesh) dropCopyOf(objects_[index]);
  objects_[index] = std::move(object);
  place(index);
}

void MeshStore::remove(std::uint32_t index) {
  noteChange(objects_[index]);
  lift(index);
  dropCopyOf(objects_[index]);
  objects_[index].skin.reset();
  objects_.remove(index);
}

Thing MeshStore::thingOf(const MeshObject& object) const {
  const auto index = static_cast<std::uint32_t>(&object - &objects_[0]);
  if (object.submitted) return object.tag;
  if (object.figure) return *object.figure;
  return object.mesh ? Thing(objects_.idOf<InstanceId>(index)) : Thing(objects_.idOf<BrushId>(index));
}

void MeshStore::submit(MeshObject object, Tag tag) {
  object.tag = tag;
  object.submitted = true;
  object.serial = kSubmittedSerial + submitted_.size();
  submitted_.push_back(objects_.add(object));
  place(submitted_.back());
}

void MeshStore::clearSubmitted() {
  for (; !submitted_.empty(); submitted_.pop_back()) {
    index_.erase(submitted_.back());
    objects_.remove(submitted_.back());
  }
}

std::uint8_t MeshStore::facesBuriedBy(const MeshObject& object, const MeshObject& cover) {
  if (object.mesh || cover.mesh || cover.submitted || !cover.isSolid ||
      cover.finish.layer < object.finish.layer)
    return 0;
  const auto& [low, high] = object.bounds;
  const auto& [coverLow, coverHigh] = cover.bounds;
  const auto holds = [&](int axis) {
    return cover.bounds.low[axis] <= object.bounds.low[axis] &&
           object.bounds.high[axis] <= cover.bounds.high[axis];
  };
  unsigned faces = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (!holds((axis + 1) % 3) || !holds((axis + 2) % 3)) continue;
    if (coverLow[axis] + kSamePlane < low[axis] && low[axis] <= coverHigh[axis])
      faces |= faceBit(axis, false);
    if (coverLow[axis] <= high[axis] && high[axis] + kSamePlane < coverHigh[axis])
      faces |= faceBit(axis, true);
  }
  return static_cast<std::uint8_t>(faces);
}

void MeshStore::place(std::uint32_t index) {
  MeshObject& object = objects_[index];
  index_.find(object.bounds.grown(kSamePlane), neighbours_);
  object.buried = 0;
  for (const std::uint32_t other : neighbours_) {
    object.buried |= facesBuriedBy(object, objects_[other]);
    objects_[other].buried |= facesBuriedBy(objects_[other], object);
  }
  index_.insert(index, object.bounds);
  extent_.add(object.bounds);
  if (std::ranges::any_of(neighbours_, [&](std::uint32_t other) { return tie(object, objects_[other]); }))
    stackTies(index);
}

// Takes the object out of the index, and uncovers what it covered. Any other cover of a whole face holds each
// corner of that face, so only one corner is searched, however long the face is.
void MeshStore::lift(std::uint32_t index) {
  index_.erase(index);
  index_.focusOn(objects_[index].bounds.grown(kSamePlane));  // This also serves the pieces of a breach.
  index_.find(objects_[index].bounds, waiting_);
  for (const std::uint32_t other : waiting_) {
    MeshObject& object = objects_[other];
    const unsigned uncovered = facesBuriedBy(object, objects_[index]);
    object.buried &= ~uncovered;
    for (const bool high : {false, true}) {
      if ((uncovered & (faceBit(0, high) | faceBit(1, high) | faceBit(2, high))) == 0) continue;
      const glm::dvec3 corner = high ? object.bounds.high : object.bounds.low;
      index_.find({corner, corner}, neighbours_);
      for (const std::uint32_t cover : neighbours_) object.buried |= facesBuriedBy(object, objects_[cover]);
    }
  }
}

// Stacks the object above the earlier ones that it ties with, and then raises the later ones as needed.
void MeshStore::stackTies(std::uint32_t index) {
  const auto above = [](const MeshObject& object) {
    return static_cast<std::uint16_t>(std::min<int>(object.stackHeight + 1, MeshObject::kHighestStack));
  };
  const auto later = [this](std::uint32_t a, std::uint32_t b) {
    return objects_[a].serial > objects_[b].serial;
  };
  waiting_.assign(1, index);
  while (!waiting_.empty()) {
    std::ranges::pop_heap(waiting_, later);
    MeshObject& object = objects_[waiting_.back()];
    waiting_.pop_back();
    index_.find(object.bounds.grown(kSamePlane), neighbours_);
    std::erase_if(neighbours_, [&](std::uint32_t other) { return !tie(object, objects_[other]); });
    for (const std::uint32_t other : neighbours_) {
      if (objects_[other].serial < object.serial)
        object.stackHeight = std::max(object.stackHeight, above(objects_[other]));
    }
    for (const std::uint32_t other : neighbours_) {
      if (objects_[other].serial <= object.serial || objects_[other].stackHeight >= above(object)) continue;
      objects_[other].stackHeight = above(object);
      waiting_.push_back(other);
      std::ranges::push_heap(waiting_, later);
    }
  }
}

}  // namespace relief::render
