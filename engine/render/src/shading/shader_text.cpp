#include "shading/shader_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <relief/core/file.hpp>
#include <relief/core/log.hpp>
#include <utility>

#include "shader_sources.hpp"

namespace relief::render {
namespace {

// Mesa leaves the source number out of its messages, so a line's number tells its file too.
constexpr std::ptrdiff_t kLinesPerFile = 10'000;

constexpr const char* kEffectCode = "effect_code.glsl";

std::string_view takeLine(std::string_view& text) {
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace

ShaderTexts::ShaderTexts() {
  for (const ShaderSource& source : kShaderSources) files_.emplace(source.name, source.text);
}

void ShaderTexts::addGenerated(std::string_view name, std::string text) {
  files_[fmt::format("generated/{}.glsl", name)] = std::move(text);
}

Result<ShaderTexts> ShaderTexts::withFilesOf(const std::filesystem::path& folder) const {
  ShaderTexts texts = *this;
  texts.folder_ = folder;
  texts.isBuiltIn_ = false;
  std::error_code code;
  for (std::filesystem::recursive_directory_iterator entry(folder, code);
       !code && entry != std::filesystem::recursive_directory_iterator(); entry.increment(code)) {
    const std::string name = entry->path().lexically_relative(folder).generic_string();
    const bool isHidden = entry->path().filename().string().starts_with('.');
    if (!texts.files_.contains(name) && (!name.ends_with(".glsl") || isHidden)) {
      if (!isHidden && (name.ends_with(".vert") || name.ends_with(".frag") || name.ends_with(".comp")))
        log(LogLevel::Warning,
            entry->path().string() + ": the engine has no shader of this name, so it is not used");
      continue;
    }
    Result<std::string> text = readFile(entry->path());
    if (!text) return fail(text.error());
    texts.files_[name] = text->starts_with("\xef\xbb\xbf") ? text->substr(3) : *text;
  }
  if (code) return fail(ErrorCode::Io, folder, "", "cannot list the folder: " + code.message());
  return texts;
}

ShaderTexts ShaderTexts::withEffect(std::string name, std::string declarations, std::string code) const {
  ShaderTexts texts = *this;
  texts.effectName_ = std::move(name);
  texts.files_["assets/effect_parameters.glsl"] = std::move(declarations);
  texts.files_[kEffectCode] = code.starts_with("\xef\xbb\xbf") ? code.substr(3) : std::move(code);
  return texts;
}

std::filesystem::path ShaderTexts::pathOf(std::string_view name) const {
  return name == kEffectCode ? std::filesystem::path(effectName_) : folder_ / name;
}

Result<void> ShaderTexts::append(std::string_view name, std::vector<std::string_view>& included,
                                 std::string& text) const {
  included.push_back(name);
  const auto file = files_.find(name);
  const auto lineZero = kLinesPerFile * (1 + std::distance(files_.begin(), file));
  constexpr std::string_view kInclude = "#include \"";
  text += fmt::format("#line {}\n", lineZero + 1);
  std::string_view rest = file->second;
  std::size_t joined = 0;
  for (int line = 1; !rest.empty(); ++line) {
    const std::string_view row = takeLine(rest);
    if (row.starts_with(kInclude)) {
      const std::string_view other = row.substr(kInclude.size(), row.rfind('"') - kInclude.size());
      if (!files_.contains(other))
        return fail(ErrorCode::Io, pathOf(name), fmt::format("line {}", line),
                    fmt::format("there is no file \"{}\" to include", other));
      if (std::ranges::find(included, other) == included.end()) {
        if (auto appended = append(other, included, text); !appended) return appended;
      }
      text += fmt::format("#line {}\n", lineZero + line + 1);
    } else if (row.ends_with('\\')) {  // GLSL 4.10 cannot continue a line
      text.append(row.substr(0, row.size() - 1));
      ++joined;
    } else {
      text.append(row).append(1 + std::exchange(joined, 0), '\n');
    }
  }
  return {};
}

Result<std::string> ShaderTexts::of(std::string_view name) const {
  if (!files_.contains(name)) return fail(ErrorCode::Io, pathOf(name), "", "there is no such shader");
  std::vector<std::string_view> included;
  std::string text;
  return append(name, included, text).map([&] { return std::move(text); });
}

std::string ShaderTexts::withNames(std::string_view messages) const {
  constexpr std::string_view kPrefix = "ERROR: ";  // Some drivers start a line with this.
  std::string named;
  while (!messages.empty()) {
    std::string_view line = takeLine(messages);
    if (line.starts_with(kPrefix)) line.remove_prefix(kPrefix.size());
    if (!named.empty()) named += '\n';
    if (line.starts_with("0:") || line.starts_with("0(")) {
      std::ptrdiff_t number = 0;
      const char* end = std::from_chars(line.data() + 2, line.data() + line.size(), number).ptr;
      if (const std::ptrdiff_t file = number / kLinesPerFile; file > 0 && file <= std::ssize(files_)) {
        named += fmt::format("{}:{}", pathOf(std::next(files_.begin(), file - 1)->first).string(),
                             number % kLinesPerFile);
        line.remove_prefix(end - line.data());
        if (line.starts_with(')')) line.remove_prefix(1);  // NVIDIA has the line in brackets.
      }
    }
    named += line;
  }
  return named;
}

}  // namespace relief::render
