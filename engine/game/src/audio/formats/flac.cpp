#include "audio/formats/stream_decoder.hpp"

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

using FlacHandle = std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)>;
constexpr const char* kBrokenFlacHeader = "the FLAC header is damaged or cut short";

void appendFlacFrames(const FLAC__FrameHeader& header, const FLAC__int32* const* channels,
                      std::vector<std::int16_t>& samples) {
  const double scale = std::ldexp(1.0, 1 - static_cast<int>(header.bits_per_sample));
  for (std::uint32_t frame = 0; frame < header.blocksize; ++frame) {
    for (std::uint32_t channel = 0; channel < header.channels; ++channel)
      samples.push_back(toSample(channels[channel][frame] * scale));
  }
}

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
    appendFlacFrames(header, channels, sound.samples);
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

class FlacDecoder final : public StreamDecoder {
 public:
  bool open() {
    using Own = const FLAC__StreamDecoder*;
    const auto read = [](Own, FLAC__byte* into, std::size_t* count, void* self) {
      *count = FileCursor::read(of(self).cursor.get(), into, *count);
      return *count > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                        : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
    };
    const auto move = [](Own, FLAC__uint64 to, void* self) {
      FileCursor::seek(of(self).cursor.get(), static_cast<std::int64_t>(to), SEEK_SET);
      return FLAC__STREAM_DECODER_SEEK_STATUS_OK;
    };
    const auto tell = [](Own, FLAC__uint64* at, void* self) {
      *at = FileCursor::tell(of(self).cursor.get());
      return FLAC__STREAM_DECODER_TELL_STATUS_OK;
    };
    const auto measure = [](Own, FLAC__uint64* length, void* self) {
      *length = of(self).cursor->size - of(self).cursor->start;
      return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
    };
    const auto isSpent = [](Own, void* self) -> FLAC__bool {
      return of(self).cursor->file.sgetc() == std::filebuf::traits_type::eof() ? 1 : 0;
    };
    const auto write = [](Own, const FLAC__Frame* frame, const FLAC__int32* const* decoded, void* self) {
      if (static_cast<int>(frame->header.channels) != of(self).channels)
        return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
      appendFlacFrames(frame->header, decoded, of(self).decoded_);
      return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    };
    const auto describe = [](Own, const FLAC__StreamMetadata* block, void* self) {
      of(self).channels = static_cast<int>(block->data.stream_info.channels);
      of(self).rate = static_cast<int>(block->data.stream_info.sample_rate);
      of(self).frames = static_cast<std::int64_t>(block->data.stream_info.total_samples);
    };
    const auto complain = [](Own, FLAC__StreamDecoderErrorStatus, void* self) { of(self).isDamaged_ = true; };
    return handle_ &&
           FLAC__stream_decoder_init_stream(handle_.get(), read, move, tell, measure, isSpent, write,
                                            describe, complain,
                                            this) == FLAC__STREAM_DECODER_INIT_STATUS_OK &&
           FLAC__stream_decoder_process_until_end_of_metadata(handle_.get()) != 0 && !isDamaged_;
  }

  void decode(std::vector<std::int16_t>& into) override {
    if (decoded_.empty()) FLAC__stream_decoder_process_single(handle_.get());
    if (!isDamaged_) into.insert(into.end(), decoded_.begin(), decoded_.end());
    decoded_.clear();
  }

  // A seek decodes the block that it lands in.
  bool seek(std::int64_t frame) override {
    return FLAC__stream_decoder_seek_absolute(handle_.get(), frame) != 0;
  }

 private:
  static FlacDecoder& of(void* self) { return *static_cast<FlacDecoder*>(self); }

  FlacHandle handle_{FLAC__stream_decoder_new(), FLAC__stream_decoder_delete};
  std::vector<std::int16_t> decoded_;
  bool isDamaged_ = false;
};

}  // namespace

OpenedStream streamFlac(std::unique_ptr<FileCursor> cursor, const SoundBytes& head) {
  auto decoder = std::make_unique<FlacDecoder>();
  decoder->cursor = std::move(cursor);
  if (!decoder->open()) return head.malformed(0, kBrokenFlacHeader);
  return decoder;
}

Result<SoundSamples> decodeFlac(const SoundBytes& file) {
  FlacReading reading{file, {file.bytes}};
  const FlacHandle decoder(FLAC__stream_decoder_new(), FLAC__stream_decoder_delete);
  if (!decoder ||
      FLAC__stream_decoder_init_stream(
          decoder.get(), FlacReading::read, nullptr, FlacReading::tell, nullptr, nullptr, FlacReading::write,
          FlacReading::describe, FlacReading::complain, &reading) != FLAC__STREAM_DECODER_INIT_STATUS_OK ||
      FLAC__stream_decoder_process_until_end_of_metadata(decoder.get()) == 0 || !reading.outcome)
    return file.malformed(0, kBrokenFlacHeader);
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
OpenedStream streamFlac(std::unique_ptr<FileCursor> /*cursor*/, const SoundBytes& head) {
  return fail(decodeFlac(head).error());
}
Result<SoundSamples> decodeFlac(const SoundBytes& file) { return file.leftOut("FLAC", "RELIEF_WITH_FLAC"); }
#endif

}  // namespace relief::game
