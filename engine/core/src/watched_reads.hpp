#pragma once

#include <filesystem>

namespace relief {

// For the FileWatch that is recording on this thread, if one is. It comes before the read, so that a save
// during that is not missed.
void noteRead(const std::filesystem::path& file);

}  // namespace relief
