// For the engine's own use.
#pragma once

#include <filesystem>

namespace relief::detail {

// Tells the FileWatch that is recording on this thread, if one is. It comes before the read, so that a save
// during that is not missed. A folder counts as changed when a file in it comes or goes.
void noteRead(const std::filesystem::path& file);

}  // namespace relief::detail
