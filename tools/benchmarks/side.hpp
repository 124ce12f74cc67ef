// One library's way of drawing a workload. The sides take turns on one thread, each with its own context.
#pragma once

#include <memory>
#include <optional>
#include <relief/render/gpu/device.hpp>
#include <relief/render/stats.hpp>
#include <string>

#include "lit_workload.hpp"
#include "point_workload.hpp"
#include "workload.hpp"

namespace relief::bench {

// For asking a peer's context which driver it has.
using GetString = const char* (*)(unsigned);
inline constexpr unsigned kGlRenderer = 0x1F01;

class Side {
 public:
  Side() = default;
  Side(const Side&) = delete;
  Side& operator=(const Side&) = delete;
  virtual ~Side() = default;

  // A new side's context is not current.
  virtual void enter() = 0;
  virtual void leave() = 0;

  // Culls and sorts, and gets the sprites ready to draw.
  virtual void prepare() = 0;
  // Draws what was prepared, and waits for it.
  virtual void finish() = 0;
  // Drops what was prepared.
  virtual void abandon() {}
  // If only a part of the last frame counts, how long that took.
  [[nodiscard]] virtual std::optional<double> ownMilliseconds() const { return std::nullopt; }
  // Returns the figures of Relief's last frame, which takes the GPU's times once `timesGpu` was given.
  virtual const render::FrameStats* stats(bool /*timesGpu*/) { return nullptr; }
  // A side whose frames have a second time forgets those of the warm-up here.
  virtual void startTiming() {}
  // This is printed under its time.
  [[nodiscard]] virtual std::string remark() const { return ""; }
  // Returns its picture of the workload as that stands.
  [[nodiscard]] virtual Pixels picture() = 0;
  // What one that has no picture has found.
  [[nodiscard]] virtual std::vector<float> answer() { return {}; }
  // Empty for one that draws nothing.
  [[nodiscard]] virtual std::string driver() = 0;
};

// A library may have several ways to batch. The faster stands for it.
enum class Batching : std::uint8_t { First, Second };

[[nodiscard]] std::unique_ptr<Side> reliefSide(const Workload& workload, std::optional<render::GlPath> path);
// The same on the path that a GPU gets, whatever the driver is.
[[nodiscard]] std::unique_ptr<Side> gpuProfileSide(const Workload& workload,
                                                   std::optional<render::GlPath> path);
// It pans over a field of kept sprites, of which it holds all or only those that come into view.
[[nodiscard]] std::unique_ptr<Side> keptSide(bool holdsAll, std::optional<render::GlPath> path);
// One vertex array, or one streamed vertex buffer.
[[nodiscard]] std::unique_ptr<Side> sfmlSide(const Workload& workload, Batching batching);
// One SDL_RenderGeometry, or SDL_RenderCopy with SDL's batching.
[[nodiscard]] std::unique_ptr<Side> sdlSide(const Workload& workload, Batching batching);

enum class LitTiming : std::uint8_t { WholeFrame, CachedShadows, RedrawnShadows };
[[nodiscard]] std::unique_ptr<Side> litReliefSide(const LitWorkload& workload,
                                                  std::optional<render::GlPath> path, LitTiming timing);
// A mesh for each box, or boxes merged into a mesh for each square of the town and colour.
enum class GodotRenderer : std::uint8_t { Gles3, Gles2 };
[[nodiscard]] std::unique_ptr<Side> godotSide(const LitWorkload& workload, GodotRenderer renderer,
                                              Batching batching);

enum class PointTiming : std::uint8_t { Update, Sort, WholeFrame };
[[nodiscard]] std::unique_ptr<Side> pointReliefSide(PointWorkload& workload,
                                                    std::optional<render::GlPath> path, PointTiming timing);
[[nodiscard]] std::unique_ptr<Side> loveSide(const PointWorkload& workload, PointTiming timing);
[[nodiscard]] std::unique_ptr<Side> stdSortSide(const PointWorkload& workload);

}  // namespace relief::bench
