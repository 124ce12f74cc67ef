// Loads a file on another thread, and loads it again when it or one that it names is saved. Likewise the
// shaders. After a broken save all stays as it was.
#pragma once

#include <relief/core/file_watch.hpp>
#include <relief/game/level_document.hpp>
#include <relief/game/loading.hpp>
#include <relief/render/gpu/renderer.hpp>

#include "show/stage.hpp"

namespace relief::sandbox {

class LiveStage {
 public:
  // `order` is for a map that is opened on its own.
  explicit LiveStage(game::MapOrder order) : order_(order) {}

  // In place of any load under way.
  void open(std::filesystem::path file);
  // The file as it has been edited and not saved.
  void open(const game::LevelDocument& level);
  // Begins a load if a file was saved. It asks the file system, so call it a few times a second.
  void watch();

  // Returns the share that is done of the load under way, if that does not end within so long.
  [[nodiscard]] std::optional<float> shareLoaded(double seconds) const;
  // What a load has made, if one has ended.
  [[nodiscard]] std::optional<Result<Stage>> take();

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  // Whether the last load was of the file and not of an edit.
  [[nodiscard]] bool isAsSaved() const { return !edited_; }

 private:
  void begin();

  game::MapOrder order_;
  std::filesystem::path file_;
  std::optional<game::LevelDocument> edited_;
  FileWatch own_, named_;
  std::optional<game::BackgroundLoad<Stage>> load_;  // while there is one, named_ and edited_ are its own
};

class LiveShaders {
 public:
  explicit LiveShaders(std::filesystem::path folder);

  // Nothing if none was saved.
  [[nodiscard]] std::optional<Result<void>> reloadChanged(render::Renderer& renderer);

 private:
  void watch();

  std::filesystem::path folder_;
  FileWatch files_;
};

}  // namespace relief::sandbox
