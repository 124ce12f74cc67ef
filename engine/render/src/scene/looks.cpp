#include <relief/render/interpolate.hpp>
#include <relief/render/looks.hpp>
#include <relief/sim/transform.hpp>

namespace relief::render {
namespace {

// The highest bit keeps it apart from a game's own tags.
Tag tagOf(sim::EntityId entity) { return Tag{entity.key() | (std::uint64_t{1} << 63U)}; }

// Puts one look into the scene.
template <class Kept>
struct LookPlacer {
  [[nodiscard]] glm::vec3 at(glm::vec3 point) const {
    return pose.position + pose.rotation * (point * pose.scale);
  }

  void operator()(Sprite sprite) const {
    sprite.position = at(sprite.position);
    sprite.scale *= glm::vec2(pose.scale.x, pose.scale.z);
    sprite.box *= glm::abs(pose.scale);
    scene.submit(sprite, tag);
  }

  void operator()(const Brush& brush) const {
    const glm::vec3 middle = at((brush.min + brush.max) / 2.0f);
    const glm::vec3 half = (brush.max - brush.min) * glm::abs(pose.scale) / 2.0f;
    scene.submitBrush({middle - half, middle + half, brush.finish}, tag);
  }

  void operator()(MeshInstance instance) const {
    instance.worldFromMesh =
        glm::mat4(sim::matrixOf({pose.position, pose.rotation, pose.scale})) * instance.worldFromMesh;
    scene.submitInstance(instance, tag);
  }

  void operator()(Light light) const {
    light.position = at(light.position);
    if (light.spot)
      light.spot->direction =
          pose.rotation *
          (light.spot->direction * (1.0f - 2.0f * glm::vec3(glm::lessThan(pose.scale, glm::vec3(0)))));
    scene.submitLight(light);
  }

  void operator()(Emitter emitter) const {
    emitter.position = at(emitter.position);
    emitter.rotation = pose.rotation * emitter.rotation;
    if (const auto* id = std::get_if<EmitterId>(&kept)) {
      scene.updateEmitter(*id, emitter);
      if (teleported) scene.teleportEmitter(*id, emitter.position);
    } else {
      kept = scene.addEmitter(emitter);
    }
  }

  void operator()(SplatCloud cloud) const {
    cloud.position = at(cloud.position);
    cloud.rotation = pose.rotation * cloud.rotation;
    cloud.scale *= pose.scale;
    if (const auto* id = std::get_if<CloudId>(&kept)) {
      scene.updateCloud(*id, cloud);
    } else {
      kept = scene.addCloud(cloud);
    }
  }

  // It is moved in place and put back, because a copy would allocate.
  void operator()(Figure& figure) const {
    const glm::mat4 own = figure.worldFromModel;
    figure.worldFromModel = glm::mat4(sim::matrixOf({pose.position, pose.rotation, pose.scale})) * own;
    if (const auto* id = std::get_if<FigureId>(&kept)) {
      scene.updateFigure(*id, figure);
    } else {
      kept = scene.addFigure(figure);
    }
    figure.worldFromModel = own;
  }

  Scene& scene;
  sim::Pose pose;
  Kept& kept;
  Tag tag;
  bool teleported;
};

// Returns whether it is gone.
bool fadeOut(Scene& scene, EmitterId id) {
  if (scene.particleCount(id) == 0) {
    scene.removeEmitter(id);
    return true;
  }
  if (Emitter ending = scene.emitter(id); ending.rate > 0 || ending.burst > 0) {
    ending.rate = 0;
    ending.burst = 0;
    scene.updateEmitter(id, ending);
  }
  return false;
}

}  // namespace

Thing Looks::thingOf(sim::EntityId entity, int slot) const {
  const auto found = bound_.find({entity, slot});
  const auto asThing = [&]<class Id>(Id id) -> Thing {
    if constexpr (std::is_same_v<Id, std::monostate>) {
      return tagOf(entity);
    } else {
      return id;
    }
  };
  return std::visit(asThing, found != bound_.end() ? found->second.kept : Kept());
}

sim::EntityId Looks::entityOf(const Thing& thing) const {
  for (const auto& [key, bound] : bound_) {
    if (thingOf(key.first, key.second) == thing) return key.first;
  }
  return {};
}

void Looks::bind(sim::EntityId entity, const Look& look, int slot) {
  Bound& bound = bound_[{entity, slot}];
  if (bound.look.index() != look.index() && bound.kept.index() != 0)
    leaving_.push_back(std::exchange(bound.kept, {}));
  bound.look = look;
}

void Looks::unbind(sim::EntityId entity, int slot) {
  const auto found = bound_.find({entity, slot});
  if (found == bound_.end()) return;
  if (found->second.kept.index() != 0) leaving_.push_back(found->second.kept);
  bound_.erase(found);
}

void Looks::submit(Scene& scene, const sim::Snapshot& previous, const sim::Snapshot& current, float alpha) {
  for (auto next = bound_.begin(); next != bound_.end();) {
    auto& [key, bound] = *next++;
    if (const std::optional<sim::Pose> pose = interpolate(previous, current, key.first, alpha)) {
      std::visit(
          LookPlacer<Kept>{scene, *pose, bound.kept, tagOf(key.first), current.find(key.first)->teleported},
          bound.look);
    } else {
      unbind(key.first, key.second);
    }
  }
  std::erase_if(leaving_, [&](const Kept& kept) {
    if (const auto* emitter = std::get_if<EmitterId>(&kept)) return fadeOut(scene, *emitter);
    if (const auto* cloud = std::get_if<CloudId>(&kept)) scene.removeCloud(*cloud);
    if (const auto* figure = std::get_if<FigureId>(&kept)) scene.removeFigure(*figure);
    return true;
  });
}

}  // namespace relief::render
