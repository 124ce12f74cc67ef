#include <fmt/format.h>

#include <algorithm>
#include <relief/game/golden.hpp>
#include <relief/render/image_file.hpp>

#include "content/io/base64.hpp"
#include "golden/markup.hpp"
#include "golden/report_page.hpp"

namespace relief::game {
namespace {

using Outcome = GoldenResult::Outcome;

std::string figure(std::string_view caption, const Pixels& pixels) {
  const auto png = render::encodePng(pixels);
  const std::string picture =
      png ? fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", caption, encodeBase64(*png))
          : "none";
  return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", caption, picture);
}

// Tells the viewer where to zoom: to the middle one of the red pixels, in the order of rows.
std::string faultAttribute(const Pixels& difference) {
  constexpr Color kRed{255, 0, 0};
  auto before = std::ranges::count(difference.data(), kRed) / 2;
  for (int y = 0; y < difference.height(); ++y) {
    for (int x = 0; x < difference.width(); ++x) {
      if (difference.at(x, y) == kRed && before-- == 0) return fmt::format(R"( data-fault="{} {}")", x, y);
    }
  }
  return "";
}

std::string section(const GoldenResult& result, std::string_view outcome, Tolerance tolerance) {
  const bool both = !result.expected.data().empty() && !result.actual.data().empty();
  const Pixels difference =
      both ? differencePicture(result.expected, result.actual, tolerance, result.mask) : Pixels();
  return fmt::format(
      "<section class=\"{0}\"{1}><h2>{2}: {0}</h2>\n<p>{3}</p>\n<div "
      "class=\"pictures\">\n{4}{5}{6}</div></section>\n",
      outcome, faultAttribute(difference), escapedMarkup(result.level.filename().string()),
      escapedMarkup(result.message), figure("expected", result.expected), figure("actual", result.actual),
      figure("difference", difference));
}

}  // namespace

std::string goldenReport(std::span<const GoldenResult> results, Tolerance tolerance) {
  std::string page(kReportHead);
  page += fmt::format("<h1>{} of {} golden images failed</h1>\n",
                      std::ranges::count(results, Outcome::Failed, &GoldenResult::outcome), results.size());
  for (const auto& [outcome, name] :
       {std::pair{Outcome::Failed, "failed"}, {Outcome::Updated, "updated"}, {Outcome::Passed, "passed"}}) {
    for (const GoldenResult& result : results) {
      if (result.outcome == outcome) page += section(result, name, tolerance);
    }
  }
  return page.append(kReportViewer).append("</html>\n");
}

}  // namespace relief::game
