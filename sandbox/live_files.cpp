#include "live_files.hpp"

#include <relief/core/log.hpp>
#include <sandbox_paths.hpp>

namespace relief::sandbox {
namespace {

// Logs it, and returns the first line of an error.
std::string noted(const Result<void>& outcome, const std::filesystem::path& file) {
  if (outcome) {
    log(LogLevel::Info, "reloaded " + file.string());
    return "";
  }
  for (const Error& fault : outcome.error().faults()) log(LogLevel::Error, fault.message());
  const std::string message = outcome.error().message();
  return message.substr(0, message.find('\n'));
}

}  // namespace

LiveFiles::LiveFiles(std::filesystem::path file, const std::filesystem::path& shaders)
    : file_(std::move(file)),
      shaders_(shaders.empty() ? kShaderFolder : shaders),
      shadersAreGiven_(!shaders.empty()) {
  watchShaders();
}

// The folder itself changes when a file comes or goes.
void LiveFiles::watchShaders() {
  shaderFiles_ = {};
  shaderFiles_.add(shaders_);
  std::error_code code;
  for (std::filesystem::directory_iterator entry(shaders_, code);
       !code && entry != std::filesystem::directory_iterator(); entry.increment(code))
    shaderFiles_.add(entry->path());
}

Result<Stage> LiveFiles::loadStage() {
  return stageFiles_.record([this] { return Stage::load(file_); });
}

Result<void> LiveFiles::loadGivenShaders(render::Renderer& renderer) {
  return shadersAreGiven_ ? renderer.loadShaders(shaders_) : Result<void>();
}

void LiveFiles::reloadChanged(Play& play, render::Renderer& renderer) {
  if (stageFiles_.changed())
    stageFault_ = noted(loadStage().map([&](Stage&& stage) { play.change(std::move(stage)); }), file_);
  if (shaderFiles_.changed()) {
    watchShaders();
    shaderFault_ = noted(renderer.loadShaders(shaders_), shaders_);
  }
}

}  // namespace relief::sandbox
