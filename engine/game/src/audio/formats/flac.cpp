#include "audio/formats/decoders.hpp"

#ifdef RELIEF_HAS_FLAC
// Only functions are used, and without dllimport they link to a static library and to a DLL alike.
#ifndef FLAC__NO_DLL
#define FLAC__NO_DLL  // NOLINT(bugprone-reserved-identifier)
#endif
#include <FLAC/stream_decoder.h>
#endif

namespace relief::game {

#ifdef RELIEF_HAS_FLAC
namespace {

// The state behind libFLAC's callbacks.
struct FlacReading {
  SoundBytes file;
  SoundCursor cursor;
  SoundSamples sound;
  std::int64_t length = 0;  // It is 0 in a file that was written to a pipe.
  Result<void> outcome;

  static FlacReading& of(void* self) { return *static_cast<FlacReading*>(self); }

  static FLAC__StreamDecoderReadStatus read(const FLAC__StreamDecoder*, FLAC__byte* into, std::size_t* count,
                                            void* self) {
    *count = SoundCursor::read(&of(self).cursor, into, *count);
    return *count > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                      : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
  }
  static FLAC__StreamDecoderTellStatus tell(const FLAC__StreamDecoder*, FLAC__uint64* at, void* self) {
    *at = of(self).cursor.at;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
  }
  static void describe(const FLAC__StreamDecoder*, const FLAC__StreamMetadata* block, void* self) {
    const FLAC__StreamMetadata_StreamInfo& info = block->data.stream_info;
    FlacReading& reading = of(self);
    reading.sound = {static_cast<int>(info.channels), static_cast<int>(info.sample_rate)};
    reading.length = static_cast<std::int64_t>(info.total_samples);
  }
  static void complain(const FLAC__StreamDecoder*, FLAC__StreamDecoderErrorStatus, void* self) {
    if (FlacReading& reading = of(self); reading.outcome)
      reading.outcome = reading.file.damagedAfter(reading.sound);
  }
  static FLAC__StreamDecoderWriteStatus write(const FLAC__StreamDecoder*, const FLAC__Frame* frame,
                                              const FLAC__int32* const* channels, void* self) {
    FlacReading& reading = of(self);
    if (reading.outcome) reading.outcome = reading.append(frame->header, channels);
    return reading.outcome ? FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE
                           : FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
  }

  Result<void> append(const FLAC__FrameHeader& header, const FLAC__int32* const* channels) {
    if (static_cast<int>(header.channels) != sound.channels) return file.damagedAfter(sound);
    if (auto shape = file.checkShape(sound.channels, sound.rate, sound.frames() + header.blocksize); !shape)
      return shape;
    const double scale = std::ldexp(1.0, 1 - static_cast<int>(header.bits_per_sample));
    for (std::uint32_t frame = 0; frame < header.blocksize; ++frame) {
      for (int channel = 0; channel < sound.channels; ++channel)
        sound.samples.push_back(toSample(channels[channel][frame] * scale));
    }
    return {};
  }

  // With no length to go by, the last frame must end where the file does, or at an ID3v1 tag.
  [[nodiscard]] bool isWhole(const FLAC__StreamDecoder* decoder) const {
    constexpr std::size_t kId3v1Size = 128;
    if (length > 0) return sound.frames() >= length;
    FLAC__uint64 at = 0;
    if (FLAC__stream_decoder_get_decode_position(decoder, &at) == 0 || at > file.bytes.size()) return false;
    const std::string_view rest = file.bytes.substr(at);
    return rest.empty() || (rest.size() == kId3v1Size && rest.starts_with("TAG"));
  }
};

}  // namespace

Result<SoundSamples> decodeFlac(const SoundBytes& file) {
  FlacReading reading{file, {file.bytes}};
  const std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)> decoder(
      FLAC__stream_decoder_new(), FLAC__stream_decoder_delete);
  if (!decoder ||
      FLAC__stream_decoder_init_stream(
          decoder.get(), FlacReading::read, nullptr, FlacReading::tell, nullptr, nullptr, FlacReading::write,
          FlacReading::describe, FlacReading::complain, &reading) != FLAC__STREAM_DECODER_INIT_STATUS_OK ||
      FLAC__stream_decoder_process_until_end_of_metadata(decoder.get()) == 0 || !reading.outcome)
    return file.malformed(0, "the FLAC header is damaged or cut short");
  reading.outcome = file.checkShape(reading.sound.channels, reading.sound.rate, reading.length);
  while (reading.outcome && !reading.isWhole(decoder.get())) {
    const bool hasRead = FLAC__stream_decoder_process_single(decoder.get()) != 0;
    const bool hasEnded = FLAC__stream_decoder_get_state(decoder.get()) >= FLAC__STREAM_DECODER_END_OF_STREAM;
    if (reading.outcome && (!hasRead || hasEnded)) return file.damagedAfter(reading.sound);
  }
  if (!reading.outcome) return fail(reading.outcome.error());
  return std::move(reading.sound);
}
#else
Result<SoundSamples> decodeFlac(const SoundBytes& file) { return file.leftOut("FLAC", "RELIEF_WITH_FLAC"); }
#endif

}  // namespace relief::game
