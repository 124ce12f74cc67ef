#include <array>

#include "audio/formats/stream_decoder.hpp"

#ifdef RELIEF_HAS_OPUS
#include <opus/opusfile.h>
#endif

namespace relief::game {

#ifdef RELIEF_HAS_OPUS
namespace {

class OpusFileDecoder final : public StreamDecoder {
 public:
  template <class Cursor>
  Result<void> open(Cursor& source, const SoundBytes& file, const char* ifChained) {
    constexpr int kOpusRate = 48000;
    const OpusFileCallbacks access{[](void* self, unsigned char* into, int count) {
                                     return static_cast<int>(Cursor::read(self, into, count));
                                   },
                                   [](void* self, opus_int64 offset, int whence) {
                                     return Cursor::seek(self, offset, whence) < 0 ? -1 : 0;
                                   },
                                   [](void* self) -> opus_int64 { return Cursor::tell(self); }, nullptr};
    stream_.reset(op_open_callbacks(&source, &access, nullptr, 0, nullptr));
    if (!stream_) return file.malformed(0, "the Opus headers are damaged");
    if (op_link_count(stream_.get()) != 1) return file.malformed(0, ifChained);
    channels = op_channel_count(stream_.get(), 0);
    rate = kOpusRate;
    frames = op_pcm_total(stream_.get(), 0);
    return {};
  }

  void decode(std::vector<std::int16_t>& into) override {
    std::array<float, 4096> block{};
    int count = OP_HOLE;  // If sound is missing, and not only a page's number, it ends early.
    while (count == OP_HOLE) count = op_read_float(stream_.get(), block.data(), block.size(), nullptr);
    for (int i = 0; i < count * channels; ++i) into.push_back(toSample(block.at(i)));
  }

  bool seek(std::int64_t frame) override { return op_pcm_seek(stream_.get(), frame) == 0; }

 private:
  std::unique_ptr<OggOpusFile, void (*)(OggOpusFile*)> stream_{nullptr, op_free};
};

}  // namespace

Result<SoundSamples> decodeOpus(const SoundBytes& link) { return decodeLink<OpusFileDecoder>(link); }
OpenedStream streamOpus(std::unique_ptr<FileCursor> cursor, const SoundBytes& head) {
  return streamLink<OpusFileDecoder>(std::move(cursor), head);
}
#else
Result<SoundSamples> decodeOpus(const SoundBytes& link) { return link.leftOut("Opus", "RELIEF_WITH_OPUS"); }
OpenedStream streamOpus(std::unique_ptr<FileCursor> /*cursor*/, const SoundBytes& head) {
  return fail(decodeOpus(head).error());
}
#endif

}  // namespace relief::game
