#include "audio/formats/decoders.hpp"

#ifdef RELIEF_HAS_OPUS
#include <opus/opusfile.h>
#endif

namespace relief::game {

#ifdef RELIEF_HAS_OPUS
Result<SoundSamples> decodeOpus(const SoundBytes& link) {
  constexpr int kOpusRate = 48000;
  const std::unique_ptr<OggOpusFile, void (*)(OggOpusFile*)> stream(
      op_open_memory(reinterpret_cast<const unsigned char*>(link.bytes.data()), link.bytes.size(), nullptr),
      op_free);
  if (!stream) return link.malformed(0, "the Opus headers are damaged");
  if (op_link_count(stream.get()) != 1) return link.malformed(0, "the pages of several streams are mixed up");
  SoundSamples sound{op_channel_count(stream.get(), 0), kOpusRate};
  const std::int64_t length = op_pcm_total(stream.get(), 0);
  if (const auto shape = link.checkShape(sound.channels, sound.rate, length); !shape)
    return fail(shape.error());

  std::vector<float> block(8192);
  while (sound.frames() < length) {
    const auto wanted = std::min<std::int64_t>(std::ssize(block), (length - sound.frames()) * sound.channels);
    const int frames = op_read_float(stream.get(), block.data(), static_cast<int>(wanted), nullptr);
    if (frames == OP_HOLE) continue;  // If sound is missing, and not only a page's number, it ends early.
    if (frames <= 0) return link.damagedAfter(sound);
    for (const float sample : std::span(block).first(frames * sound.channels))
      sound.samples.push_back(toSample(sample));
  }
  return sound;
}
#else
Result<SoundSamples> decodeOpus(const SoundBytes& link) { return link.leftOut("Opus", "RELIEF_WITH_OPUS"); }
#endif

}  // namespace relief::game
