#include "live_files.hpp"

namespace relief::sandbox {

void LiveStage::open(std::filesystem::path file) {
  load_.reset();
  file_ = std::move(file);
  edited_.reset();
  own_ = {};
  own_.add(file_);
  begin();
}

void LiveStage::open(const game::LevelDocument& level) {
  load_.reset();
  edited_ = level;
  begin();
}

void LiveStage::begin() {
  load_.emplace([this] {
    return named_.record([this] {
      return (edited_ ? game::loadWorld(*edited_) : game::loadWorld(file_, order_))
          .and_then([&](game::World&& world) { return Stage::of(std::move(world), file_); });
    });
  });
}

void LiveStage::watch() {
  if (load_) return;
  if (own_.changed()) {
    open(file_);
  } else if (named_.changed()) {
    begin();
  }
}

std::optional<float> LiveStage::shareLoaded(double seconds) const {
  return load_ && !load_->isDone(seconds) ? std::optional(load_->share()) : std::nullopt;
}

std::optional<Result<Stage>> LiveStage::take() {
  if (!load_ || !load_->isDone()) return std::nullopt;
  Result<Stage> stage = load_->take();
  load_.reset();
  return stage;
}

LiveShaders::LiveShaders(std::filesystem::path folder) : folder_(std::move(folder)) { watch(); }

// The folder itself changes when a file comes or goes.
void LiveShaders::watch() {
  files_ = {};
  files_.add(folder_);
  std::error_code code;
  for (std::filesystem::recursive_directory_iterator entry(folder_, code);
       !code && entry != std::filesystem::recursive_directory_iterator(); entry.increment(code))
    files_.add(entry->path());
}

std::optional<Result<void>> LiveShaders::reloadChanged(render::Renderer& renderer) {
  if (!files_.changed()) return std::nullopt;
  watch();
  return renderer.loadShaders(folder_);
}

}  // namespace relief::sandbox
