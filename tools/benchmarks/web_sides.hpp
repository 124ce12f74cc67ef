// The benchmarks that run in one Chromium, each side in a page of its own. The pages are in web/.
#pragma once

#include <filesystem>

#include "contest.hpp"
#include "web/scenes.hpp"

namespace relief::bench {

// `folder` has the peers in node_modules/ and Relief's page in relief/. With none, nothing runs.
[[nodiscard]] std::vector<std::string> timeInBrowser(Contest contest, WebScene scene,
                                                     const std::filesystem::path& folder, bool isAlone);

}  // namespace relief::bench
