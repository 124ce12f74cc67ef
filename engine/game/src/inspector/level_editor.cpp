#include "inspector/level_editor.hpp"

#include <fmt/format.h>

#include <relief/core/log.hpp>
#include <utility>

namespace relief::game {

LevelEditor::LevelEditor(LevelDocument level) : saved_(level), shown_(level.digest()) {
  states_.push_back({std::move(level)});
}

// What it has saved itself comes back this way, perhaps after further edits, which are then shown again.
void LevelEditor::follow(const LevelDocument& loaded) {
  if (loaded.digest() != saved_.digest() && loaded.digest() != level().digest()) {
    edit([&](LevelDocument& own) {
      own = loaded;
      return Result<void>();
    });
    select({});
  }
  shown_ = loaded.digest();
  if (shown_ == saved_.digest()) return;
  // A game may also hand back a level that is not in its file.
  const LogRedirect quiet([](LogLevel, std::string_view) {});
  if (const auto stored = LevelDocument::read(loaded.file()); stored && stored->digest() == shown_)
    saved_ = loaded;
}

std::string LevelEditor::pointerTo(std::string_view key) const {
  const LevelEntry entry = selected().value_or(LevelEntry{});
  return fmt::format("/{}/{}/{}", entry.list, entry.index, key);
}

void LevelEditor::edit(const std::function<Result<void>(LevelDocument&)>& change) {
  Step next = states_[now_];
  const Result<void> outcome = change(next.level);
  note_ = outcome ? "" : std::string(outcome.error().cause());
  if (!outcome || next.level.digest() == level().digest()) return;
  states_.erase(states_.begin() + static_cast<std::ptrdiff_t>(++now_), states_.end());
  states_.push_back(std::move(next));
}

void LevelEditor::move(glm::dvec3 offset) {
  if (const auto entry = selected()) edit([&](LevelDocument& own) { return own.move(*entry, offset); });
}

void LevelEditor::duplicate(glm::dvec3 offset) {
  const auto entry = selected();
  if (!entry) return;
  edit([&](LevelDocument& own) { return own.duplicate(*entry, offset).map([](const std::string&) {}); });
  if (note_.empty()) select(LevelEntry{entry->list, entry->index + 1});
}

void LevelEditor::setDrawOrder(int order) {
  if (selected())
    edit([&](LevelDocument& own) { return own.set(pointerTo("drawOrder"), std::to_string(order)); });
}

void LevelEditor::breach(const sim::Block& hole) {
  edit([&](LevelDocument& own) -> Result<void> {
    if (own.breach(hole) > 0) return {};
    return fail(ErrorCode::InvalidArgument, "no breachable brush is there");
  });
  if (note_.empty()) select({});
}

void LevelEditor::undo() { now_ -= canUndo() ? 1 : 0; }
void LevelEditor::redo() { now_ += canRedo() ? 1 : 0; }

void LevelEditor::save() {
  std::error_code ignored;
  const LogRedirect quiet([](LogLevel, std::string_view) {});
  const Result<LevelDocument> stored = LevelDocument::read(level().file());
  if (std::filesystem::exists(level().file(), ignored) && (!stored || stored->digest() != saved_.digest())) {
    note_ = "not saved: another program has changed the file. Mend it there, so that it loads.";
    return;
  }
  // Another program may have changed what the digest leaves out, such as comments. The edits are then made to
  // the file as it is now.
  const Result<LevelDocument> edited = stored && stored->text() != saved_.text()
                                           ? applyPatch(*stored, makePatch(saved_, level()), "")
                                           : level();
  const Result<void> outcome = edited.and_then([](const LevelDocument& own) { return own.save(own.file()); });
  note_ = outcome ? "" : outcome.error().message();
  if (outcome) saved_ = level();
}

std::optional<LevelDocument> LevelEditor::takeChange() {
  return std::exchange(shown_, level().digest()) != level().digest() ? std::optional(level()) : std::nullopt;
}

}  // namespace relief::game
