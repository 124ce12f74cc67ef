#include "scene/body_store.hpp"

#include <algorithm>
#include <cmath>
#include <relief/core/assert.hpp>

namespace relief::render {
namespace {

constexpr double kSamePlane = 1.0 / 65536;
constexpr std::uint64_t kSubmittedSerial = std::uint64_t{1} << 63U;
constexpr int kHighestTieRank = 4095;

// Whether the order of the two decides a pixel.
bool tie(const Body& a, const Body& b) {
  if (a.finish.layer != b.finish.layer || a.finish.drawOrder != b.finish.drawOrder) return false;
  if (!a.mesh && !b.mesh && a.finish == b.finish) return false;  // their textures line up too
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

Body BodyStore::bodyOf(const Brush& brush) const {
  return {.bounds = {brush.min, brush.max},
          .finish = brush.finish,
          .blends = library_.material(brush.finish.material).alpha == AlphaMode::Blend ||
                    brush.finish.color.a < 255};
}

Body BodyStore::bodyOf(const MeshInstance& instance) const {
  Body body = bodyOf(Brush{.finish = instance.finish});
  body.mesh = instance.mesh;
  body.worldFromMesh = glm::mat4x3(instance.worldFromMesh);
  body.bounds = library_.mesh(instance.mesh).bounds.transformed(glm::dmat4x3(body.worldFromMesh));
  return body;
}

std::uint32_t BodyStore::add(Body body) {
  if (body.serial == 0) body.serial = ++serial_;
  const std::uint32_t index = bodies_.add(body);
  place(index);
  noteChange(body);
  return index;
}

void BodyStore::update(std::uint32_t index, Body body) {
  body.serial = bodies_[index].serial;
  body.figure = bodies_[index].figure;
  noteChange(bodies_[index]);
  noteChange(body);
  lift(index);
  bodies_[index] = body;
  place(index);
}

void BodyStore::remove(std::uint32_t index) {
  noteChange(bodies_[index]);
  lift(index);
  bodies_.remove(index);
}

Thing BodyStore::thingOf(const Body& body) const {
  const auto index = static_cast<std::uint32_t>(&body - &bodies_[0]);
  if (body.submitted) return body.tag;
  if (body.figure) return *body.figure;
  return body.mesh ? Thing(bodies_.idOf<InstanceId>(index)) : Thing(bodies_.idOf<BrushId>(index));
}

void BodyStore::submit(Body body, Tag tag) {
  body.tag = tag;
  body.submitted = true;
  body.serial = kSubmittedSerial + submitted_.size();
  submitted_.push_back(bodies_.add(body));
  place(submitted_.back());
}

void BodyStore::clearSubmitted() {
  for (; !submitted_.empty(); submitted_.pop_back()) {
    grid_.erase(submitted_.back());
    bodies_.remove(submitted_.back());
  }
}

std::uint8_t BodyStore::facesBuriedBy(const Body& body, const Body& cover) const {
  if (body.mesh || cover.mesh || cover.submitted || cover.blends || cover.finish.layer < body.finish.layer ||
      library_.material(cover.finish.material).alpha != AlphaMode::Opaque ||
      library_.material(cover.finish.material).effect != EffectId::None) {
    return 0;
  }
  const auto& [low, high] = body.bounds;
  const auto& [coverLow, coverHigh] = cover.bounds;
  const auto holds = [&](int axis) {
    return cover.bounds.low[axis] <= body.bounds.low[axis] &&
           body.bounds.high[axis] <= cover.bounds.high[axis];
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

// Leaves the body's neighbours in `neighbours_`.
void BodyStore::findBuriedFaces(Body& body) {
  grid_.find(body.bounds, neighbours_);
  body.buried = 0;
  for (const std::uint32_t other : neighbours_) body.buried |= facesBuriedBy(body, bodies_[other]);
}

void BodyStore::place(std::uint32_t index) {
  Body& body = bodies_[index];
  findBuriedFaces(body);
  for (const std::uint32_t other : neighbours_) bodies_[other].buried |= facesBuriedBy(bodies_[other], body);
  grid_.insert(index, body.bounds);
  extent_.add(body.bounds);
  rankTies(index);
}

// Takes the body out of the grid, and uncovers what it covered.
void BodyStore::lift(std::uint32_t index) {
  grid_.erase(index);
  grid_.find(bodies_[index].bounds, waiting_);
  for (const std::uint32_t other : waiting_) {
    if (facesBuriedBy(bodies_[other], bodies_[index]) != 0) findBuriedFaces(bodies_[other]);
  }
}

// Ranks the body above the earlier ones that it ties with, and then raises the later ones as needed.
void BodyStore::rankTies(std::uint32_t index) {
  const auto above = [](const Body& body) {
    return static_cast<std::uint16_t>(std::min(body.tieRank + 1, kHighestTieRank));
  };
  const auto later = [this](std::uint32_t a, std::uint32_t b) {
    return bodies_[a].serial > bodies_[b].serial;
  };
  waiting_.assign(1, index);
  while (!waiting_.empty()) {
    std::ranges::pop_heap(waiting_, later);
    Body& body = bodies_[waiting_.back()];
    waiting_.pop_back();
    grid_.find(body.bounds.grown(kSamePlane), neighbours_);
    std::erase_if(neighbours_, [&](std::uint32_t other) { return !tie(body, bodies_[other]); });
    for (const std::uint32_t other : neighbours_) {
      if (bodies_[other].serial < body.serial) body.tieRank = std::max(body.tieRank, above(bodies_[other]));
    }
    for (const std::uint32_t other : neighbours_) {
      if (bodies_[other].serial <= body.serial || bodies_[other].tieRank >= above(body)) continue;
      bodies_[other].tieRank = above(body);
      waiting_.push_back(other);
      std::ranges::push_heap(waiting_, later);
    }
  }
}

}  // namespace relief::render
