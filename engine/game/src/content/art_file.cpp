#include <relief/core/file.hpp>
#include <relief/game/art_file.hpp>

#include "content/sheets/sheet_formats.hpp"

namespace relief::game {

Result<Pixels> decodeArt(std::string_view bytes, const std::filesystem::path& name, std::int64_t mostPixels) {
  if (!isAseprite(bytes)) return render::decodeImage(bytes, name, mostPixels);
  return guardedLoad(name, [&]() -> Result<Pixels> { return firstAsepriteFrame(name, bytes, mostPixels); });
}

Result<Pixels> readArtFile(const std::filesystem::path& file) {
  return readFile(file).and_then([&](const std::string& bytes) { return decodeArt(bytes, file); });
}

}  // namespace relief::game
