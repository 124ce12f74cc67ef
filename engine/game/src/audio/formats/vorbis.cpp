#include "audio/formats/decoders.hpp"

#ifdef RELIEF_HAS_VORBIS
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>
#endif

namespace relief::game {

#ifdef RELIEF_HAS_VORBIS
Result<SoundSamples> decodeVorbis(const SoundBytes& link) {
  const ov_callbacks access{[](void* into, std::size_t size, std::size_t count, void* self) {
                              return SoundCursor::read(self, into, size * count) / size;
                            },
                            [](void* self, ogg_int64_t offset, int whence) {
                              return SoundCursor::seek(self, offset, whence) < 0 ? -1 : 0;
                            },
                            nullptr, [](void* self) { return static_cast<long>(SoundCursor::tell(self)); }};
  SoundCursor cursor{link.bytes};
  OggVorbis_File stream;
  if (ov_open_callbacks(&cursor, &stream, nullptr, 0, access) != 0)
    return link.malformed(0, "the Vorbis headers are damaged");
  const std::unique_ptr<OggVorbis_File, int (*)(OggVorbis_File*)> closer(&stream, ov_clear);
  if (ov_streams(&stream) != 1) return link.malformed(0, "the pages of several streams are mixed up");
  const vorbis_info& info = *ov_info(&stream, 0);
  const std::int64_t length = ov_pcm_total(&stream, 0);
  if (const auto shape = link.checkShape(info.channels, info.rate, length); !shape)
    return fail(shape.error());

  SoundSamples sound{info.channels, static_cast<int>(info.rate)};
  while (sound.frames() < length) {
    constexpr std::int64_t kBlockFrames = 4096;
    float** channels = nullptr;
    const long frames = ov_read_float(
        &stream, &channels, static_cast<int>(std::min(kBlockFrames, length - sound.frames())), nullptr);
    if (frames == OV_HOLE) continue;  // If sound is missing, and not only a page's number, it ends early.
    if (frames <= 0) return link.damagedAfter(sound);
    for (long frame = 0; frame < frames; ++frame) {
      for (int channel = 0; channel < sound.channels; ++channel)
        sound.samples.push_back(toSample(channels[channel][frame]));
    }
  }
  return sound;
}
#else
Result<SoundSamples> decodeVorbis(const SoundBytes& link) {
  return link.leftOut("Ogg Vorbis", "RELIEF_WITH_VORBIS");
}
#endif

}  // namespace relief::game
