// A level as it is edited, compared, patched and saved. It opens none of the files that the level names. It
// is a value whose copies are cheap, so an undo is an earlier copy.
#pragma once

#include <filesystem>
#include <memory>
#include <relief/core/result.hpp>
#include <relief/game/level_entry.hpp>
#include <relief/sim/blocks.hpp>
#include <string>
#include <vector>

namespace relief::game {

struct LevelContent;

class LevelDocument {
 public:
  // An error has every fault that was found.
  [[nodiscard]] static Result<LevelDocument> read(const std::filesystem::path& file);
  // Parses the text as if it had been read from `file`.
  [[nodiscard]] static Result<LevelDocument> parse(std::string text, const std::filesystem::path& file);

  // The paths in it are relative to this.
  [[nodiscard]] const std::filesystem::path& file() const;
  // In hexadecimal. It depends on the content alone.
  [[nodiscard]] const std::string& digest() const;
  // It keeps comments, and keys that Relief does not know. But for comments, it is the same for the same
  // digest.
  [[nodiscard]] std::string text() const;
  // Writes text() in one step. The paths in it stay as they are.
  [[nodiscard]] Result<void> save(const std::filesystem::path& file) const;

  // Replaces each breachable brush with the pieces that the hole leaves of it, which keep all else of it. The
  // first keeps its id, and the others have "-2", "-3" and so on after that. Returns how many it cut.
  std::size_t breach(const sim::Block& hole);
  // Puts a moved copy after the entry with that id, of any list, and returns the copy's id.
  [[nodiscard]] Result<std::string> duplicate(std::string_view id, glm::dvec3 offset);
  [[nodiscard]] Result<std::string> duplicate(const LevelEntry& entry, glm::dvec3 offset);
  [[nodiscard]] Result<void> move(const LevelEntry& entry, glm::dvec3 offset);

  // `pointer` is a JSON pointer, such as "/brushes/3/drawOrder", and a value is JSON text. "null" stands for
  // one that is left out. An edit that would leave a fault fails, and changes nothing.
  [[nodiscard]] std::string get(const std::string& pointer) const;
  [[nodiscard]] Result<void> set(const std::string& pointer, std::string_view value);

  // For the engine.
  [[nodiscard]] const LevelContent& content() const { return *content_; }
  explicit LevelDocument(std::shared_ptr<const LevelContent> content) : content_(std::move(content)) {}

 private:
  std::shared_ptr<const LevelContent> content_;
};

// Each change is a line for people, such as "brushes[floor]: color, drawOrder".
struct LevelDiff {
  std::vector<std::string> look;
  std::vector<std::string> simulation;  // an entry with any change that the sim reads is here alone
  std::vector<std::string> brushOrder;  // the ids of the brushes in `look` whose drawOrder differs

  [[nodiscard]] std::string json() const;
  friend bool operator==(const LevelDiff&, const LevelDiff&) = default;
};

[[nodiscard]] LevelDiff diff(const LevelDocument& from, const LevelDocument& to);

// The text of a patch file.
[[nodiscard]] std::string makePatch(const LevelDocument& from, const LevelDocument& to);
// Fails unless the patch was made for a level of this digest, and all of it applies. `name` is for errors.
[[nodiscard]] Result<LevelDocument> applyPatch(const LevelDocument& level, std::string patch,
                                               const std::filesystem::path& name);

}  // namespace relief::game
