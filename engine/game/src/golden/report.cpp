#include <fmt/format.h>

#include <algorithm>
#include <relief/game/golden.hpp>
#include <relief/render/image_file.hpp>

#include "content/io/base64.hpp"

namespace relief::game {
namespace {

using Outcome = GoldenResult::Outcome;

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<title>Golden images</title>
<style>
body { font: 15px system-ui, sans-serif; margin: 2em; color: #222; }
section { border-left: 6px solid; padding-left: 1em; margin: 2em 0; }
.passed { border-color: #2a2; } .updated { border-color: #e90; } .failed { border-color: #d22; }
.pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em; }
figure { margin: 0; }
img { max-width: 100%; image-rendering: pixelated;
      background: repeating-conic-gradient(#ccc 0 25%, #fff 0 50%) 0 0 / 16px 16px; }
</style>
)";

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    switch (letter) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      default: result += letter;
    }
  }
  return result;
}

std::string figure(std::string_view caption, const Pixels& pixels) {
  const auto png = render::encodePng(pixels);
  const std::string picture =
      png ? fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", caption, encodeBase64(*png))
          : "none";
  return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", caption, picture);
}

std::string section(const GoldenResult& result, std::string_view outcome, Tolerance tolerance) {
  const bool both = !result.expected.data().empty() && !result.actual.data().empty();
  return fmt::format(
      "<section class=\"{0}\"><h2>{1}: {0}</h2>\n<p>{2}</p>\n<div "
      "class=\"pictures\">\n{3}{4}{5}</div></section>\n",
      outcome, escaped(result.level.filename().string()), escaped(result.message),
      figure("expected", result.expected), figure("actual", result.actual),
      figure("difference", both ? differencePicture(result.expected, result.actual, tolerance) : Pixels()));
}

}  // namespace

std::string goldenReport(std::span<const GoldenResult> results, Tolerance tolerance) {
  std::string page(kHead);
  page += fmt::format("<h1>{} of {} golden images failed</h1>\n",
                      std::ranges::count(results, Outcome::Failed, &GoldenResult::outcome), results.size());
  for (const auto& [outcome, name] :
       {std::pair{Outcome::Failed, "failed"}, {Outcome::Updated, "updated"}, {Outcome::Passed, "passed"}}) {
    for (const GoldenResult& result : results) {
      if (result.outcome == outcome) page += section(result, name, tolerance);
    }
  }
  return page + "</html>\n";
}

}  // namespace relief::game
