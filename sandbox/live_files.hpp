// Loads what is in play, and loads it again when one of its files is saved. After a broken save all stays as
// it was.
#pragma once

#include <relief/core/file_watch.hpp>
#include <relief/game/loading.hpp>
#include <relief/render/gpu/renderer.hpp>

#include "play.hpp"

namespace relief::sandbox {

class LiveFiles {
 public:
  // With no folder of shaders, those that are built in are used until one of the engine's own is saved.
  LiveFiles(std::filesystem::path file, const std::filesystem::path& shaders);

  // It loads on another thread, which this waits for at most that long. With no load under way it is nothing.
  [[nodiscard]] std::optional<float> shareLoaded(double seconds) const;
  // The first load, which begins by itself.
  [[nodiscard]] Result<Stage> takeStage();
  [[nodiscard]] Result<void> loadGivenShaders(render::Renderer& renderer);
  void reloadChanged(Play& play, render::Renderer& renderer);
  // The first line of what is wrong with the files as they stand, or nothing.
  [[nodiscard]] const std::string& fault() const { return stageFault_.empty() ? shaderFault_ : stageFault_; }

 private:
  void watchShaders();
  void beginLoad();

  std::filesystem::path file_, shaders_;
  bool shadersAreGiven_;
  FileWatch stageFiles_, shaderFiles_;
  std::string stageFault_, shaderFault_;
  std::optional<game::BackgroundLoad<Stage>> load_;  // while there is one, stageFiles_ is its own
};

}  // namespace relief::sandbox
