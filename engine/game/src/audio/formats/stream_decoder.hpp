// Decodes a sound file piece by piece, and reads only as much of it as that needs.
#pragma once

#include <fstream>
#include <memory>
#include <span>

#include "audio/formats/decoders.hpp"

namespace relief::game {

// Gives a C library an open file, from `start` on. `self` points to the cursor.
struct FileCursor {
  std::filesystem::path name;
  std::filebuf file;
  std::int64_t start = 0, size = 0;

  static std::size_t read(void* self, void* into, std::size_t count);
  // Returns the new place, which stays within the file. `whence` is as for fseek.
  static std::int64_t seek(void* self, std::int64_t offset, int whence);
  static std::int64_t tell(void* self);
};

class StreamDecoder {
 public:
  StreamDecoder() = default;
  StreamDecoder(const StreamDecoder&) = delete;
  StreamDecoder& operator=(const StreamDecoder&) = delete;
  virtual ~StreamDecoder() = default;

  // Appends some thousand frames at most to `into`, and none if the file is spent or damaged.
  virtual void decode(std::vector<std::int16_t>& into) = 0;
  // Makes that frame the next. Returns false if it cannot.
  virtual bool seek(std::int64_t frame) = 0;

  std::unique_ptr<FileCursor> cursor;
  int channels = 1, rate = 0;
  std::int64_t frames = 0;
};

using OpenedStream = Result<std::unique_ptr<StreamDecoder>>;

[[nodiscard]] OpenedStream openStreamDecoder(const std::filesystem::path& file);

// `head` is the start of the file.
[[nodiscard]] OpenedStream streamWav(std::unique_ptr<FileCursor> cursor, const SoundBytes& head);
[[nodiscard]] OpenedStream streamFlac(std::unique_ptr<FileCursor> cursor, const SoundBytes& head);
[[nodiscard]] OpenedStream streamVorbis(std::unique_ptr<FileCursor> cursor, const SoundBytes& head);
[[nodiscard]] OpenedStream streamOpus(std::unique_ptr<FileCursor> cursor, const SoundBytes& head);

// The decoders of Ogg serve both ways. These take one link of a chain.
[[nodiscard]] Result<SoundSamples> decodeAll(StreamDecoder& decoder, const SoundBytes& link);

template <class Decoder>
Result<SoundSamples> decodeLink(const SoundBytes& link) {
  SoundCursor cursor{link.bytes};
  Decoder decoder;
  return decoder.open(cursor, link, "the pages of several streams are mixed up").and_then([&] {
    return decodeAll(decoder, link);
  });
}

template <class Decoder>
OpenedStream streamLink(std::unique_ptr<FileCursor> cursor, const SoundBytes& head) {
  auto decoder = std::make_unique<Decoder>();
  decoder->cursor = std::move(cursor);
  const Result<void> opened = decoder->open(
      *decoder->cursor, head, "a chain of Ogg files cannot be streamed; encode it as one, or load it");
  if (!opened) return fail(opened.error());
  return decoder;
}

}  // namespace relief::game
