// This header is for the engine and its programs.
#pragma once

#include <functional>
#include <relief/game/golden.hpp>

namespace relief::game {

// Does what runGoldens() does. An update calls `beforeWriting` once all is drawn, and writes nothing if that
// fails.
[[nodiscard]] Result<std::vector<GoldenResult>> runGuardedGoldens(
    render::Renderer& renderer, const std::filesystem::path& folder, const GoldenOptions& options,
    const std::function<Result<void>()>& beforeWriting);

}  // namespace relief::game
