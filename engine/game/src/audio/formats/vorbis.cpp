#include "audio/formats/stream_decoder.hpp"

#ifdef RELIEF_HAS_VORBIS
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>
#endif

namespace relief::game {

#ifdef RELIEF_HAS_VORBIS
namespace {

class VorbisDecoder final : public StreamDecoder {
 public:
  ~VorbisDecoder() override { ov_clear(&stream_); }

  template <class Cursor>
  Result<void> open(Cursor& source, const SoundBytes& file, const char* ifChained) {
    const ov_callbacks access{[](void* into, std::size_t size, std::size_t count, void* self) {
                                return Cursor::read(self, into, size * count) / size;
                              },
                              [](void* self, ogg_int64_t offset, int whence) {
                                return Cursor::seek(self, offset, whence) < 0 ? -1 : 0;
                              },
                              nullptr, [](void* self) { return static_cast<long>(Cursor::tell(self)); }};
    if (ov_open_callbacks(&source, &stream_, nullptr, 0, access) != 0)
      return file.malformed(0, "the Vorbis headers are damaged");
    if (ov_streams(&stream_) != 1) return file.malformed(0, ifChained);
    channels = ov_info(&stream_, 0)->channels;
    rate = static_cast<int>(ov_info(&stream_, 0)->rate);
    frames = ov_pcm_total(&stream_, 0);
    return {};
  }

  void decode(std::vector<std::int16_t>& into) override {
    float** decoded = nullptr;
    long count = OV_HOLE;  // If sound is missing, and not only a page's number, it ends early.
    while (count == OV_HOLE) count = ov_read_float(&stream_, &decoded, 4096, nullptr);
    for (long frame = 0; frame < count; ++frame) {
      for (int channel = 0; channel < channels; ++channel) into.push_back(toSample(decoded[channel][frame]));
    }
  }

  bool seek(std::int64_t frame) override { return ov_pcm_seek(&stream_, frame) == 0; }

 private:
  OggVorbis_File stream_{};
};

}  // namespace

Result<SoundSamples> decodeVorbis(const SoundBytes& link) { return decodeLink<VorbisDecoder>(link); }
OpenedStream streamVorbis(std::unique_ptr<FileCursor> cursor, const SoundBytes& head) {
  return streamLink<VorbisDecoder>(std::move(cursor), head);
}
#else
OpenedStream streamVorbis(std::unique_ptr<FileCursor> /*cursor*/, const SoundBytes& head) {
  return fail(decodeVorbis(head).error());
}
Result<SoundSamples> decodeVorbis(const SoundBytes& link) {
  return link.leftOut("Ogg Vorbis", "RELIEF_WITH_VORBIS");
}
#endif

}  // namespace relief::game
