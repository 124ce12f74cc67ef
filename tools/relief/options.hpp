// The options that the relief command, the sandbox and the benchmarks share.
#pragma once

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <glm/vec2.hpp>
#include <optional>
#include <relief/core/detail/input_files.hpp>
#include <relief/core/log.hpp>
#include <relief/game/golden.hpp>
#include <relief/render/gpu/device.hpp>
#include <relief/render/image_file.hpp>

namespace relief::cli {

inline constexpr int kBadInput = 1;
inline constexpr int kWrongUsage = 2;

inline void addSizeOption(CLI::App& app, std::optional<glm::ivec2>& size, const std::string& help) {
  const auto read = [&size](const std::string& text) {
    const glm::ivec2 value = parseSize(text).value_or(glm::ivec2(0));
    if (value.x == 0 || std::max(value.x, value.y) > render::kMaxImageSide ||
        std::int64_t{value.x} * value.y > render::kMaxImagePixels) {
      throw CLI::ValidationError(
          "--size",
          "expected WxH, such as 1280x720, with 1 to 65535 a side and at most 2^28 pixels; found " + text);
    }
    size = value;
  };
  app.add_option_function<std::string>("--size", read, help)->type_name("WxH");
}

inline void addGlOption(CLI::App& app, std::optional<render::GlPath>& path) {
  const auto read = [&path](const std::string& text) { path = render::glPathNamed(text); };
  app.add_option_function<std::string>("--gl", read,
                                       "The OpenGL path; left out, the faster one for the driver")
      ->check(CLI::IsMember({"4.1", "4.3", "es3.0"}));
}

inline void addTicksOption(CLI::App& app, int& ticks) {
  app.add_option("--ticks", ticks, "Run this many steps of 1/60 s first")
      ->check(CLI::Range(0, 100'000'000))
      ->type_name("N");
}

inline void addToleranceOption(CLI::App& app, game::Tolerance& tolerance) {
  const auto read = [&tolerance](const std::string& name) { tolerance = game::toleranceNamed(name).value(); };
  app.add_option_function<std::string>(
         "--tolerance", read,
         "Left out, exact; cross-driver forgives rounding and edges that moved by a pixel")
      ->check(CLI::IsMember({"exact", "cross-driver"}));
}

inline void addMaskOption(CLI::App& app, std::filesystem::path& mask) {
  app.add_option("--mask", mask, "Leave out the pixels where this picture is not black")->type_name("PNG");
}

// Throws unless each output that is given is a file of its own.
inline void expectDistinct(std::vector<std::filesystem::path> inputs,
                           const std::vector<std::filesystem::path>& outputs) {
  std::error_code ignored;
  const auto resolved = [&](const std::filesystem::path& file) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
  };
  for (const std::filesystem::path& output : outputs) {
    if (output.empty() || std::filesystem::is_other(output, ignored)) continue;  // such as /dev/null
    const auto isOutput = [&](const std::filesystem::path& input) {
      return resolved(input) == resolved(output) ||
             std::filesystem::equivalent(input, resolved(output), ignored);
    };
    if (std::ranges::any_of(inputs, isOutput)) {
      throw CLI::ValidationError(output.string(),
                                 "this file is given twice, so writing it would lose something");
    }
    inputs.push_back(output);
  }
}

// The exit status, if the arguments end the program: after help, or wrong usage.
inline std::optional<int> parse(CLI::App& app, int argc, const char* const* argv) {
  const auto withoutLeadingZeros = [](std::string text) {
    while (text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9') text.erase(0, 1);
    return text;
  };
  std::vector<CLI::App*> commands = app.get_subcommands({});
  commands.push_back(&app);
  for (CLI::App* command : commands) {
    // On Windows, CLI11 would take a path that starts with a slash for an option.
    command->allow_windows_style_options(false);
    // It would also read a whole number that starts with 0 as octal.
    for (CLI::Option* option : command->get_options()) {
      const std::string type = option->get_type_name();
      if (type.starts_with("INT") || type.starts_with("UINT") || type.starts_with("N:"))
        option->transform(withoutLeadingZeros);
    }
  }
  try {
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kWrongUsage;
  }
}

// Logs the error, and returns the exit status for it.
inline int report(const Error& error) {
  for (const Error& fault : error.faults()) log(LogLevel::Error, fault.message());
  return detail::InputFiles::isRefusal(error) ? kWrongUsage : kBadInput;
}

// What `work` returns; or, if memory runs out, an error that names the file that it was for.
template <class Work>
auto withMemoryFor(const std::filesystem::path& file, Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::Unsupported, file, "", "there is not enough memory for it");
  }
}

// The body of main: whatever is thrown, and output that is lost, becomes a message and an exit status.
inline int guarded(int (*run)(int, const char* const*), int argc, const char* const* argv) {
#ifdef SIGPIPE
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#endif
  try {
    const int status = run(argc, argv);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    log(LogLevel::Error, "standard output: cannot write to it");
    return std::max(status, kBadInput);
  } catch (const std::exception& error) {
    log(LogLevel::Error, error.what());
    return kBadInput;
  }
}

}  // namespace relief::cli
