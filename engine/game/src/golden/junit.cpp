#include <fmt/format.h>

#include <algorithm>
#include <relief/game/golden.hpp>

#include "golden/markup.hpp"

namespace relief::game {
namespace {

std::string junitCase(const GoldenResult& result, std::string_view suite) {
  std::string text =
      fmt::format("    <testcase classname=\"{}\" name=\"{}\" file=\"{}\">\n", suite,
                  escapedMarkup(result.level.stem().string()), escapedMarkup(result.level.generic_string()));
  if (result.comparison) {
    text += fmt::format(R"(      <properties>
        <property name="changed" value="{}"/>
        <property name="largest" value="{}"/>
        <property name="differing" value="{}"/>
      </properties>
)",
                        result.comparison->changed, result.comparison->largest, result.comparison->differing);
  }
  const std::string message = escapedMarkup(result.message);
  if (result.outcome == GoldenResult::Outcome::Failed) {
    text += fmt::format("      <failure message=\"{0}\">{0}</failure>\n", message);
  } else {
    text += fmt::format("      <system-out>{}{}</system-out>\n",
                        result.outcome == GoldenResult::Outcome::Updated ? "updated: " : "", message);
  }
  return text + "    </testcase>\n";
}

}  // namespace

std::string goldenJunit(std::span<const GoldenResult> results, std::string_view suite) {
  const std::string name = escapedMarkup(suite);
  std::string cases;
  for (const GoldenResult& result : results) cases += junitCase(result, name);
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{1}" failures="{2}" errors="0">
  <testsuite name="{0}" tests="{1}" failures="{2}" errors="0" skipped="0">
{3}  </testsuite>
</testsuites>
)",
                     name, results.size(),
                     std::ranges::count(results, GoldenResult::Outcome::Failed, &GoldenResult::outcome),
                     cases);
}

}  // namespace relief::game
