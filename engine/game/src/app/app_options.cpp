#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <relief/core/log.hpp>

#include "app/app_state.hpp"

namespace relief::game {
namespace {

constexpr const char* kOptionsHelp = R"(Options:
  --ticks N          Run N steps of 1/60 s first, unseen
  --screenshot PNG   Then save a picture and end, with no window
  --expect PNG       Then fail unless the picture matches this one, with no window
  --tolerance NAME   For --expect: exact, or cross-driver to forgive rounding and edges that moved by a pixel
  --mask PNG         For --expect: leave out the pixels where this picture is not black
  --input FILE       Play this script of keys, mouse, pad and text; with no window or --ticks, to its end
  --record-input FILE  Save such a script when the game ends
  --user-folder DIR  Keep saves and settings here
  --size WxH         Of the window or picture
  --gl 4.1|4.3|es3.0 The OpenGL path
  --trace FILE       Save the times of frames, passes and jobs when the game ends, for Perfetto
)";

// Returns what was expected, or null if it was that.
const char* readOption(std::string_view name, const std::string& value, AppOptions& options) {
  if (name == "--ticks") {
    const char* end = value.data() + value.size();
    const auto read = std::from_chars(value.data(), end, options.ticks);
    return read.ec == std::errc() && read.ptr == end ? nullptr : "a whole number from 0";
  }
  if (name == "--size") {
    options.size = parseSize(value);
    return options.size ? nullptr : "WxH, such as 1280x720";
  }
  if (name == "--gl") {
    options.glPath = render::glPathNamed(value);
    return options.glPath ? nullptr : "4.1 or 4.3, or es3.0";
  }
  if (name == "--tolerance") {
    const std::optional<Tolerance> named = toleranceNamed(value);
    options.tolerance = named.value_or(Tolerance{});
    return named ? nullptr : "exact or cross-driver";
  }
  if (name == "--screenshot") options.screenshot = value;
  if (name == "--expect") options.expect = value;
  if (name == "--mask") options.mask = value;
  if (name == "--input") options.input = value;
  if (name == "--record-input") options.recordInput = value;
  if (name == "--user-folder") options.userFolder = value;
  if (name == "--trace") options.trace = value;
  if (!value.empty() && !value.starts_with("--")) return nullptr;
  if (name == "--user-folder") return "the name of a folder";
  return name.ends_with("input") || name == "--trace" ? "the name of a file" : "the name of a PNG file";
}

// Either may be still to come.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code ignored;
  const auto resolved = [&](const std::filesystem::path& file) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
  };
  return !one.empty() && !other.empty() &&
         (std::filesystem::equivalent(one, other, ignored) ||
          (!resolved(one).empty() && resolved(one) == resolved(other)));
}

}  // namespace

Result<AppOptions> AppOptions::take(std::vector<std::string>& arguments) {
  constexpr std::array<std::string_view, 11> kNames{"--user-folder", "--input",  "--record-input", "--ticks",
                                                    "--screenshot",  "--expect", "--tolerance",    "--mask",
                                                    "--size",        "--gl",     "--trace"};
  AppOptions options;
  std::vector<std::string> rest;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::size_t sign = arguments[i].find('=');
    const std::string name = arguments[i].substr(0, sign);
    if (std::ranges::find(kNames, name) == kNames.end()) {
      rest.push_back(arguments[i]);
      continue;
    }
    std::string value;
    if (sign != std::string::npos) {
      value = arguments[i].substr(sign + 1);
    } else if (++i < arguments.size()) {
      value = arguments[i];
    }
    if (const char* wanted = readOption(name, value, options))
      return fail(ErrorCode::InvalidArgument, "", name,
                  fmt::format("expected {}, found \"{}\"", wanted, value));
  }
  std::error_code ignored;
  if (std::filesystem::equivalent(options.screenshot, options.expect, ignored))
    return fail(ErrorCode::InvalidArgument, "", "--screenshot",
                "it would replace the picture that is expected");
  std::vector<std::filesystem::path> taken{options.input, options.screenshot, options.expect, options.mask};
  for (const auto& output : {std::pair{"--record-input", options.recordInput}, {"--trace", options.trace}}) {
    if (std::ranges::any_of(taken, [&](const auto& other) { return isSameFile(output.second, other); }))
      return fail(ErrorCode::InvalidArgument, output.second, output.first,
                  "this file is given twice, so writing it would lose something");
    taken.push_back(output.second);
  }
  arguments = std::move(rest);
  return options;
}

AppOptions optionsOrExit(int argc, const char* const* argv) {
  constexpr int kWrongUsage = 2;
  std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  Result<AppOptions> options = AppOptions::take(arguments);
  if (options && arguments.empty()) return std::move(*options);
  const bool asksForHelp = options && (arguments.front() == "--help" || arguments.front() == "-h");
  if (!asksForHelp)
    log(LogLevel::Error, options ? "unknown argument " + arguments.front() : options.error().message());
  fmt::print(asksForHelp ? stdout : stderr, "{}", kOptionsHelp);
  std::exit(asksForHelp ? 0 : kWrongUsage);
}

}  // namespace relief::game
