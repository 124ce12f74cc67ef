#include "plan/light/caster_collector.hpp"

namespace relief::render {
namespace {

constexpr double kHair = 1e-3;

class ArtCollector {
 public:
  ArtCollector(const CasterSurvey& survey, const CasterQuery& query, std::vector<CasterQuad>& quads)
      : survey_(survey), query_(query), quads_(quads) {
    const bool fromAbove = query.sunDirection ? query.sunDirection->z < 0 : query.origin.z > survey.floor();
    floor_ = fromAbove ? survey.floor() + (kHair / 16) : -Bounds::kNone;
  }

  void addSprites(std::span<const SpriteRecord> sprites) {
    for (const SpriteRecord& sprite : sprites) {
      if (casts(sprite) && query_.wants(Bounds{sprite.position, sprite.position}.grown(survey_.artReach())))
        add(survey_.casterOf(sprite));
    }
  }

  void addLayer(std::size_t index) {
    const TileStore& tiles = survey_.scene().tiles;
    const StoredLayer& stored = tiles.layers()[index];
    const TileGrid& grid = stored.settings.grid;
    const CasterSurvey::Layer& layer = survey_.layers()[index];
    if (!casts(stored.settings) || (layer.isLevel && grid.position.z + layer.reach.high.z <= floor_)) return;
    const auto reachOf = [&](glm::ivec2 cell) {
      return layer.reach.moved(grid.cellToWorld(glm::dvec2(cell) + 0.5));
    };
    const int shift = tiles.chunkShift();
    const int side = 1 << shift;
    const auto isWanted = [&](glm::ivec2 first, int cells) {
      Bounds bounds = reachOf(first);
      for (const glm::ivec2 corner : {glm::ivec2(1, 0), {0, 1}, {1, 1}})
        bounds.add(reachOf(first + corner * (cells - 1)));
      return query_.wants(bounds);
    };
    tiles.forEachChunk(stored, isWanted, [&](std::uint32_t chunk) {
      const glm::ivec2 first = tiles.chunks()[chunk].firstCell;
      const std::span<const Cell> cells = tiles.cellsOf(chunk);
      for (int i = 0; i < side * side; ++i) {
        const glm::ivec2 place = first + glm::ivec2(i & (side - 1), i >> shift);
        if (cells[i].bits != 0 && query_.wants(reachOf(place))) add(survey_.casterOf(index, place, cells[i]));
      }
    });
  }

 private:
  void add(const ArtCaster& caster) {
    const Bounds bounds = caster.bounds();
    if (bounds.empty() || caster.texels->pixels.width() == 0 || !query_.wants(bounds)) return;
    if (query_.sunDirection) {
      caster.addQuads(-*query_.sunDirection, query_.origin, floor_, quads_);
    } else if (!caster.holds(query_.origin)) {
      const glm::dvec3 toLight = query_.origin - bounds.middle();
      caster.addQuads(toLight / std::max(glm::length(toLight), kHair), query_.origin, floor_, quads_);
    }
  }

  const CasterSurvey& survey_;
  const CasterQuery& query_;
  std::vector<CasterQuad>& quads_;
  double floor_;
};

// A light on a brush's face would see that face edge-on, and shine through. So the face gives way by a hair.
Bounds clearOf(glm::dvec3 light, Bounds box) {
  if (box.distanceTo(light) >= kHair) return box;
  for (int axis = 0; axis < 3; ++axis) {
    if (box.size()[axis] < 4 * kHair) continue;
    if (light[axis] < box.low[axis] + kHair) box.low[axis] = light[axis] + kHair;
    if (light[axis] > box.high[axis] - kHair) box.high[axis] = light[axis] - kHair;
  }
  return box;
}

void addClouds(const CloudStore& clouds, const CasterQuery& query, const glm::mat4& clipFromRecords,
               ShadowPlan& plan) {
  for (const std::uint32_t index : clouds.order()) {
    const Cloud& cloud = clouds.all()[index];
    if (!cloud.casts() || cloud.drawn.empty() || !query.wants(cloud.drawn)) continue;
    glm::dmat4 relative(cloud.worldFromRecords);
    relative[3] -= glm::dvec4(query.origin, 0);
    const StoredSplats& set = clouds.setOf(cloud);
    plan.clouds.push_back({glm::dmat4(clipFromRecords) * relative, set.firstRecord,
                           static_cast<std::uint32_t>(set.records.size())});
  }
}

}  // namespace

void CasterCollector::addDraw(const CasterSurvey& survey, const CasterQuery& query, ShadowStep step,
                              ShadowPlan& plan) {
  const SceneData& scene = survey.scene();
  step.firstQuad = plan.quads.size();
  step.firstBatch = plan.batches.size();
  step.firstCloud = plan.clouds.size();
  ArtCollector art(survey, query, plan.quads);
  if (query.kept) {
    for (std::size_t i = 0; i < survey.layers().size(); ++i) art.addLayer(i);
    art.addSprites(scene.sprites.kept());
    addClouds(scene.clouds, query, step.clipFromRecords, plan);
  }
  if (query.submitted) art.addSprites(scene.sprites.submitted());
  addBodies(scene, query, plan);
  step.quadCount = plan.quads.size() - step.firstQuad;
  step.batchCount = plan.batches.size() - step.firstBatch;
  step.cloudCount = plan.clouds.size() - step.firstCloud;
  if (step.quadCount + step.batchCount + step.cloudCount > 0) plan.steps.push_back(step);
}

void CasterCollector::addBodies(const SceneData& scene, const CasterQuery& query, ShadowPlan& plan) {
  const Slots<Body>& bodies = scene.bodies.all();
  if (query.kept) scene.bodies.find(query.around, found_);
  order_.clear();
  for (const std::uint32_t index :
       query.kept ? std::span<const std::uint32_t>(found_) : scene.bodies.submitted()) {
    const Body& body = bodies[index];
    if (body.casts() && (query.submitted || !body.submitted) && query.wants(body.bounds))
      order_.push_back(
          {batchKeyOf(casterBatchOf(body, scene.library.material(body.finish.material))), index});
  }
  radixSort(order_, scratch_);

  const std::size_t firstOpen = plan.batches.size();
  for (const SortEntry& entry : order_) {
    const Body& body = bodies[static_cast<std::uint32_t>(entry.value)];
    const Material& material = scene.library.material(body.finish.material);
    const Bounds box = query.sunDirection ? body.bounds : clearOf(query.origin, body.bounds);
    const SeenSides sides =
        query.sunDirection ? sidesSeenAlong(*query.sunDirection) : sidesSeenFrom(box, query.origin);
    const auto add = [&](SeenSides faces) {
      append(recordOf(body, material, {query.origin, box, faces}), casterBatchOf(body, material),
             plan.bodyRecords, plan.batches, firstOpen);
    };
    if (body.mesh || material.alpha != AlphaMode::Cutout) {
      add(sides);
    } else {
      add(SeenSides(1));  // light that comes in by one hole must find another
      add(SeenSides(-1));
    }
  }
}

}  // namespace relief::render
