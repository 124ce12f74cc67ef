#include "audio/formats/sound_file.hpp"

#include "audio/formats/decoders.hpp"

namespace relief::game {
namespace {

Result<SoundBytes> behindId3Tags(SoundBytes file) {
  while (const std::size_t size = id3TagSize(file)) {
    if (size > file.bytes.size()) return file.cutShort();
    file = file.part(size);
  }
  return file;
}

Result<SoundSamples> decodeByMagic(const SoundBytes& file) {
  if (file.bytes.starts_with("RIFF")) return decodeWav(file);
  if (file.bytes.starts_with("OggS")) return decodeOgg(file);
  if (file.bytes.starts_with("fLaC")) return decodeFlac(file);
  return fail(ErrorCode::Unsupported, *file.name, "", kNoSoundFile);
}

}  // namespace

Result<SoundSamples> decodeSound(std::string_view bytes, const std::filesystem::path& name) {
  Result<SoundSamples> sound = behindId3Tags({bytes, &name}).and_then(decodeByMagic);
  if (sound) sound->samples.shrink_to_fit();
  return sound;
}

}  // namespace relief::game
