// Keeps a scene's bounced light up to date round the view. What comes into view untraced is done at once. All
// else is spread over frames by a count of work, never by the clock, so the same frames give the same
// pictures.
#pragma once

#include <relief/render/stats.hpp>

#include "bounce/probe_table.hpp"
#include "bounce/relighter.hpp"

namespace relief::render {

class ProbeField {
 public:
  // Both must outlast all use of this.
  ProbeField(const SceneData& scene, const DrawableList& drawables) : scene_(scene), drawables_(drawables) {}

  void update(const ViewConstants& view, const CasterSurvey& survey, Uploader& uploader, FrameStats& stats);
  [[nodiscard]] const ProbeGrid& grid() const { return grid_; }

 private:
  // All that is lost when the spacing or the number of rays changes.
  struct Cache {
    Cache(const SceneData& scene, double spacing, int rayCount);

    Scenery scenery;
    ProbeRays rays;
    Relighter relighter{scenery};
    ShownBlocks blocks;
    std::unique_ptr<ProbeBlock> tracing;
    std::uint32_t seenRevision = 0;

    // A sweep shines on these patches, spreads the light over these chunks a few times, and gathers it there.
    std::vector<std::shared_ptr<Patch>> sweptPatches;
    std::vector<glm::ivec3> sweptChunks;
    std::size_t sweepStep = 0;
    bool isSettled = true;
  };

  [[nodiscard]] double spacingFor(const ViewConstants& view, const Bounds& scene) const;
  void findChunks(const ViewConstants& view);
  // Lights blocks that have just been traced, and puts them on show.
  void show(std::span<const glm::ivec3> chunks);
  void traceDue();
  void traceAhead(double pace);
  void sweep(double pace);
  void gather(ShownBlock& shown);

  const SceneData& scene_;
  const DrawableList& drawables_;
  std::optional<Cache> cache_;
  ProbeTable table_;
  ProbeGrid grid_;
  glm::ivec3 firstChunk_{0};
  Bounds region_;                                // Lamps count if they reach this.
  std::vector<glm::ivec3> due_, ahead_, fresh_;  // The second are just outside the view.
  std::size_t raysPerFrame_ = 0;
  std::uint64_t shows_ = 1;  // This numbers the visits that must take each patch once.
  double seconds_ = 0;
};

}  // namespace relief::render
