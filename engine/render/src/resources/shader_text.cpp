#include "resources/shader_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <relief/core/assert.hpp>
#include <utility>
#include <vector>

#include "shader_sources.hpp"

namespace relief::render {
namespace {

void append(std::string_view name, std::vector<std::string_view>& included, std::string& text) {
  if (std::ranges::find(included, name) != included.end()) return;
  included.push_back(name);
  const auto* source = std::ranges::find(kShaderSources, name, &ShaderSource::name);
  expect(source != std::end(kShaderSources), "UnknownShader", "no such file is in shaders/");

  // Drivers report errors by source number and line. The number is the file's place in shaders/.
  const auto number = source - std::begin(kShaderSources);
  constexpr std::string_view kInclude = "#include \"";
  text += fmt::format("#line 1 {}\n", number);
  std::string_view rest = source->text;
  std::size_t joined = 0;
  for (int line = 1; !rest.empty(); ++line) {
    const std::string_view row = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(rest.size(), row.size() + 1));
    if (row.starts_with(kInclude)) {
      append(row.substr(kInclude.size(), row.rfind('"') - kInclude.size()), included, text);
      text += fmt::format("#line {} {}\n", line + 1, number);
    } else if (row.ends_with('\\')) {  // GLSL 4.10 cannot continue a line
      text.append(row.substr(0, row.size() - 1));
      ++joined;
    } else {
      text.append(row).append(1 + std::exchange(joined, 0), '\n');
    }
  }
}

}  // namespace

std::string shaderText(std::string_view name) {
  std::vector<std::string_view> included;
  std::string text;
  append(name, included, text);
  return text;
}

}  // namespace relief::render
