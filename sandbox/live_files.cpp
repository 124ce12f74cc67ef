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
  beginLoad();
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

void LiveFiles::beginLoad() {
  load_.emplace([this] { return stageFiles_.record([this] { return Stage::load(file_); }); });
}

std::optional<float> LiveFiles::shareLoaded(double seconds) const {
  return load_ && !load_->isDone(seconds) ? std::optional(load_->share()) : std::nullopt;
}

Result<Stage> LiveFiles::takeStage() {
  Result<Stage> stage = load_->take();
  load_.reset();
  return stage;
}

Result<void> LiveFiles::loadGivenShaders(render::Renderer& renderer) {
  return shadersAreGiven_ ? renderer.loadShaders(shaders_) : Result<void>();
}

void LiveFiles::reloadChanged(Play& play, render::Renderer& renderer) {
  constexpr double kSecondsOfShortLoad = 0.01;
  if (!load_ && stageFiles_.changed()) beginLoad();
  if (load_ && load_->isDone(kSecondsOfShortLoad))
    stageFault_ = noted(takeStage().map([&](Stage&& stage) { play.change(std::move(stage)); }), file_);
  if (shaderFiles_.changed()) {
    watchShaders();
    shaderFault_ = noted(renderer.loadShaders(shaders_), shaders_);
  }
}

}  // namespace relief::sandbox
