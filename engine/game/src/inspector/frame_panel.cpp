#include <fmt/format.h>
#include <imgui.h>

#include <numeric>

#include "inspector/panels.hpp"

namespace relief::game {
namespace {

void showMemory(const render::FrameStats& stats, std::size_t soundBytes) {
  if (!ImGui::TreeNode("Memory")) return;
  const auto row = [](const char* kind, std::size_t own, std::size_t onGpu) {
    constexpr double kMegabyte = 1 << 20;
    ImGui::Text("%-10s%8.1f%8.1f", kind, static_cast<double>(own) / kMegabyte,
                static_cast<double>(onGpu) / kMegabyte);
  };
  const render::AssetMemory& own = stats.assetMemory;
  ImGui::Text("%-10s%8s%8s", "MB", "main", "GPU");
  row("images", own.images, stats.atlasBytes);
  row("textures", own.textures, stats.textureBytes);
  row("meshes", own.meshes, stats.meshBytes);
  row("models", own.models, 0);
  row("fonts", own.fonts, 0);
  row("splats", own.splats, stats.splatBytes);
  row("sounds", soundBytes, 0);
  row("lamp maps", 0, stats.lightShadowBytes);
  row("particles", 0, stats.particleBytes);
  row("sorting", 0, stats.sortBytes);
  ImGui::TreePop();
}

}  // namespace

void FramePanel::show(App& app, std::size_t soundBytes) {
  const render::FrameStats& stats = app.renderer().stats();
  milliseconds_.at(frames_++ % milliseconds_.size()) = 1000 * ImGui::GetIO().DeltaTime;
  const float mean = std::reduce(milliseconds_.begin(), milliseconds_.end()) /
                     static_cast<float>(std::min(frames_, milliseconds_.size()));
  ImGui::PlotLines("##frames", milliseconds_.data(), static_cast<int>(milliseconds_.size()),
                   static_cast<int>(frames_ % milliseconds_.size()),
                   fmt::format("{:.1f} ms, {:.0f} fps", mean, 1000 / mean).c_str(), 0, 2 * mean,
                   {ImGui::GetContentRegionAvail().x, 3 * ImGui::GetFontSize()});
  ImGui::TextWrapped("%s", app.device().rendererName().c_str());
  ImGui::Text("%d draws, %zu KB sent", stats.drawCalls, stats.uploadedBytes / 1024);
  ImGui::Text("%d sprites, %d tiles, %d meshes", stats.sprites, stats.tiles, stats.meshes);
  ImGui::Text("%zu particles, %zu splats", stats.particles, stats.splats);
  ImGui::Text("%d lights, %d with shadows", stats.lights, stats.shadowedLights);
  if (stats.computeCulled > 0) ImGui::Text("%zu more are culled by shaders", stats.computeCulled);
  showMemory(stats, soundBytes);
  for (const render::PassStats& pass : stats.passes) {
    if (pass.drawCalls > 0)
      ImGui::TextUnformatted(fmt::format("{:<12}{:>4} draws{:>8.2f} ms", pass.name, pass.drawCalls,
                                         timesGpu_ ? pass.gpuMilliseconds : pass.milliseconds)
                                 .c_str());
  }
  if (ImGui::Checkbox("Time the GPU", &timesGpu_)) app.renderer().setTimesGpu(timesGpu_);
  constexpr std::array kShows{"picture", "depth", "normal", "shadow", "cascades", "overdraw"};  // as in Show
  if (ImGui::Combo("Show", &shown_, kShows.data(), kShows.size()))
    app.renderer().setShow(static_cast<render::Show>(shown_));
}

}  // namespace relief::game
