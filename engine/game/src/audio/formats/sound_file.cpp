#include "audio/formats/sound_file.hpp"

#include "audio/formats/decoders.hpp"

namespace relief::game {
namespace {

// Tagging programs put ID3v2 tags in front of files of any format.
Result<SoundBytes> behindId3Tags(SoundBytes file) {
  constexpr std::size_t kHeader = 10;
  constexpr std::uint32_t kHasFooter = 0x10;
  while (file.bytes.starts_with("ID3")) {
    if (file.bytes.size() < kHeader) return file.cutShort();
    std::size_t size = 0;
    for (std::size_t at = 6; at < kHeader; ++at) size = (size << 7U) | (file.number(at, 1) & 0x7fU);
    size += (file.number(5, 1) & kHasFooter) != 0 ? 2 * kHeader : kHeader;
    if (size > file.bytes.size()) return file.cutShort();
    file = file.part(size);
  }
  return file;
}

Result<SoundSamples> decodeByMagic(const SoundBytes& file) {
  if (file.bytes.starts_with("RIFF")) return decodeWav(file);
  if (file.bytes.starts_with("OggS")) return decodeOgg(file);
  if (file.bytes.starts_with("fLaC")) return decodeFlac(file);
  return fail(ErrorCode::Unsupported, *file.name, "", "not a WAV, Ogg or FLAC file");
}

}  // namespace

Result<SoundSamples> decodeSound(std::string_view bytes, const std::filesystem::path& name) {
  Result<SoundSamples> sound = behindId3Tags({bytes, &name}).and_then(decodeByMagic);
  if (sound) sound->samples.shrink_to_fit();
  return sound;
}

}  // namespace relief::game
