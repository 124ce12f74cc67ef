// What the inspector does to a level: a selection, edits, undo and save. It knows no user interface.
#pragma once

#include <functional>
#include <optional>
#include <relief/game/level_document.hpp>

namespace relief::game {

class LevelEditor {
 public:
  explicit LevelEditor(LevelDocument level);

  [[nodiscard]] const LevelDocument& level() const { return states_[now_].level; }
  // The file has been loaded again.
  void follow(const LevelDocument& loaded);

  // Undo brings back the selection too.
  [[nodiscard]] const std::optional<LevelEntry>& selected() const { return states_[now_].selected; }
  void select(std::optional<LevelEntry> entry) { states_[now_].selected = std::move(entry); }
  // Returns the JSON pointer to a key of the selected entry.
  [[nodiscard]] std::string pointerTo(std::string_view key) const;

  // Each is one step to undo, unless it changes nothing or fails. Then note() says why.
  void edit(const std::function<Result<void>(LevelDocument&)>& change);
  void move(glm::dvec3 offset);
  void duplicate(glm::dvec3 offset);  // and selects the copy
  void setDrawOrder(int order);
  void breach(const sim::Block& hole);

  [[nodiscard]] bool canUndo() const { return now_ > 0; }
  [[nodiscard]] bool canRedo() const { return now_ + 1 < states_.size(); }
  void undo();
  void redo();

  [[nodiscard]] bool isSaved() const { return level().digest() == saved_.digest(); }
  void save();
  [[nodiscard]] const std::string& note() const { return note_; }

  // The level, once after each change that the game has not seen.
  [[nodiscard]] std::optional<LevelDocument> takeChange();

 private:
  struct Step {
    LevelDocument level;
    std::optional<LevelEntry> selected;
  };

  std::vector<Step> states_;
  std::size_t now_ = 0;
  LevelDocument saved_;  // This is the editor's level as it was when it last matched the file.
  std::string shown_;    // This is a digest.
  std::string note_;
};

}  // namespace relief::game
