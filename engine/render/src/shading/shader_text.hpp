// The text of the shaders: what was built in from shaders/, or files that stand in for that.
#pragma once

#include <map>
#include <relief/core/result.hpp>
#include <string>
#include <vector>

namespace relief::render {

class ShaderTexts {
 public:
  ShaderTexts();
  // Adds "generated/NAME.glsl". See shading/glsl.hpp.
  void addGenerated(std::string_view name, std::string text);
  // Returns these texts with the files of a folder in their place. Those that it lacks stay as they are.
  [[nodiscard]] Result<ShaderTexts> withFilesOf(const std::filesystem::path& folder) const;

  // Returns the same with a game's effect, whose `code` goes by that name in messages.
  [[nodiscard]] ShaderTexts withEffect(std::string name, std::string declarations, std::string code) const;

  // Returns the file with each `#include "name"` replaced by that file, the first time that it comes. Names
  // count from the top of shaders/.
  [[nodiscard]] Result<std::string> of(std::string_view name) const;
  // A driver's messages, with each file's name and its own line.
  [[nodiscard]] std::string withNames(std::string_view messages) const;
  [[nodiscard]] std::filesystem::path pathOf(std::string_view name) const;
  [[nodiscard]] bool isBuiltIn() const { return isBuiltIn_; }

 private:
  [[nodiscard]] Result<void> append(std::string_view name, std::vector<std::string_view>& included,
                                    std::string& text) const;

  std::filesystem::path folder_ = "shaders";
  std::map<std::string, std::string, std::less<>> files_;
  std::string effectName_;
  bool isBuiltIn_ = true;
};

}  // namespace relief::render
