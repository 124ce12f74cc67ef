// Loads what is in play, and loads it again when one of its files is saved. After a broken save all stays as
// it was.
#pragma once

#include <relief/core/file_watch.hpp>
#include <relief/render/gpu/renderer.hpp>

#include "play.hpp"

namespace relief::sandbox {

class LiveFiles {
 public:
  // With no folder of shaders, those that are built in are used until one of the engine's own is saved.
  LiveFiles(std::filesystem::path file, const std::filesystem::path& shaders);

  [[nodiscard]] Result<Stage> loadStage();
  [[nodiscard]] Result<void> loadGivenShaders(render::Renderer& renderer);
  void reloadChanged(Play& play, render::Renderer& renderer);
  // The first line of what is wrong with the files as they stand, or nothing.
  [[nodiscard]] const std::string& fault() const { return stageFault_.empty() ? shaderFault_ : stageFault_; }

 private:
  void watchShaders();

  std::filesystem::path file_, shaders_;
  bool shadersAreGiven_;
  FileWatch stageFiles_, shaderFiles_;
  std::string stageFault_, shaderFault_;
};

}  // namespace relief::sandbox
