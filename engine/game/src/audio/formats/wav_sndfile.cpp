#include "audio/formats/decoders.hpp"

#ifdef RELIEF_HAS_SNDFILE
#include <sndfile.h>
#endif

namespace relief::game {

#ifdef RELIEF_HAS_SNDFILE
Result<SoundSamples> decodeWithSndfile(const SoundBytes& file) {
  SF_VIRTUAL_IO access{
      [](void* self) -> sf_count_t { return std::ssize(static_cast<SoundCursor*>(self)->bytes); },
      [](sf_count_t offset, int whence, void* self) -> sf_count_t {
        return SoundCursor::seek(self, offset, whence);
      },
      [](void* into, sf_count_t count, void* self) {
        return static_cast<sf_count_t>(SoundCursor::read(self, into, std::max<sf_count_t>(count, 0)));
      },
      nullptr, [](void* self) -> sf_count_t { return SoundCursor::tell(self); }};
  SoundCursor cursor{file.bytes};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> stream(sf_open_virtual(&access, SFM_READ, &info, &cursor),
                                                           sf_close);
  if (!stream) return fail(ErrorCode::Malformed, *file.name, "header", sf_strerror(nullptr));
  if (const auto shape = file.checkShape(info.channels, info.samplerate, info.frames); !shape)
    return fail(shape.error());

  SoundSamples sound{info.channels, info.samplerate};
  std::vector<float> block(8192);
  while (sound.frames() < info.frames) {
    const sf_count_t frames = sf_readf_float(stream.get(), block.data(), std::ssize(block) / sound.channels);
    if (frames <= 0) return file.damagedAfter(sound);
    for (const float sample : std::span(block).first(frames * sound.channels))
      sound.samples.push_back(toSample(sample));
  }
  return sound;
}
#else
Result<SoundSamples> decodeWithSndfile(const SoundBytes& file) {
  return file.leftOut("WAV files other than well-formed PCM, float, A-law, mu-law and ADPCM",
                      "RELIEF_WITH_SNDFILE");
}
#endif

}  // namespace relief::game
