#include "audio/formats/stream_decoder.hpp"

#include <relief/core/detail/input_files.hpp>
#include <relief/core/file.hpp>

namespace relief::game {
namespace {

std::string takeBytes(FileCursor& cursor, std::size_t most) {
  std::string bytes(most, '\0');
  bytes.resize(FileCursor::read(&cursor, bytes.data(), most));
  FileCursor::seek(&cursor, 0, SEEK_SET);
  return bytes;
}

OpenedStream streamByMagic(std::unique_ptr<FileCursor> cursor, const SoundBytes& head) {
  constexpr std::size_t kFirstPacket = 28;
  if (head.bytes.starts_with("RIFF")) return streamWav(std::move(cursor), head);
  if (head.bytes.starts_with("fLaC")) return streamFlac(std::move(cursor), head);
  if (!head.bytes.starts_with("OggS")) return fail(ErrorCode::Unsupported, *head.name, "", kNoSoundFile);
  if (head.bytes.size() < kFirstPacket) return head.cutShort();
  return (head.bytes.substr(kFirstPacket).starts_with("OpusHead") ? streamOpus : streamVorbis)(
      std::move(cursor), head);
}

}  // namespace

std::size_t FileCursor::read(void* self, void* into, std::size_t count) {
  return static_cast<FileCursor*>(self)->file.sgetn(static_cast<char*>(into),
                                                    static_cast<std::streamsize>(count));
}

std::int64_t FileCursor::tell(void* self) {
  FileCursor& cursor = *static_cast<FileCursor*>(self);
  return std::streamoff{cursor.file.pubseekoff(0, std::ios::cur)} - cursor.start;
}

std::int64_t FileCursor::seek(void* self, std::int64_t offset, int whence) {
  FileCursor& cursor = *static_cast<FileCursor*>(self);
  const std::int64_t end = cursor.size - cursor.start;
  const std::int64_t from = whence == SEEK_END ? end : tell(self) * (whence == SEEK_CUR ? 1 : 0);
  cursor.file.pubseekpos(cursor.start + from + std::clamp(offset, -from, end - from));
  return tell(self);
}

Result<SoundSamples> decodeAll(StreamDecoder& decoder, const SoundBytes& link) {
  if (const auto shape = link.checkShape(decoder.channels, decoder.rate, decoder.frames); !shape)
    return fail(shape.error());
  SoundSamples sound{decoder.channels, decoder.rate};
  while (sound.frames() < decoder.frames) {
    const std::int64_t before = sound.frames();
    decoder.decode(sound.samples);
    if (sound.frames() == before) return link.damagedAfter(sound);
  }
  sound.samples.resize(std::max<std::int64_t>(decoder.frames, 0) * sound.channels);
  return sound;
}

OpenedStream openStreamDecoder(const std::filesystem::path& file) {
  constexpr std::size_t kHeadBytes = 1 << 16;
  auto cursor = std::make_unique<FileCursor>();
  cursor->name = file;
  detail::InputFiles::note(file);
  std::error_code code;
  cursor->size = static_cast<std::int64_t>(std::filesystem::file_size(file, code));
  if (!code && cursor->file.open(file, std::ios::in | std::ios::binary) == nullptr)
    code = {errno, std::generic_category()};
  if (code) return fail(ErrorCode::Io, file, "", "cannot read the file: " + code.message());
  std::string bytes = takeBytes(*cursor, kHeadBytes);
  while (const std::size_t tag = id3TagSize({bytes, &file})) {
    cursor->start = std::min(cursor->start + static_cast<std::int64_t>(tag), cursor->size);
    FileCursor::seek(cursor.get(), 0, SEEK_SET);
    bytes = takeBytes(*cursor, kHeadBytes);
  }
  // Cover art or padding may come before a WAV file's samples.
  for (std::uint64_t at = 12;
       bytes.starts_with("RIFF") && at + 8 <= bytes.size() && bytes.compare(at, 4, "data") != 0;) {
    const std::uint64_t size = SoundBytes{bytes, &file}.number(at + 4, 4);
    at += 8 + size + (size % 2);
    if (at + 8 > bytes.size() && std::cmp_less(at, cursor->size))
      bytes = takeBytes(*cursor, std::min<std::uint64_t>(2 * at, cursor->size));
  }
  const SoundBytes head{bytes, &file, static_cast<std::size_t>(cursor->start)};
  OpenedStream decoder = streamByMagic(std::move(cursor), head);
  if (!decoder) return decoder;
  if (const auto shape = head.checkShape((*decoder)->channels, (*decoder)->rate, 0); !shape)
    return fail(shape.error());
  if ((*decoder)->frames <= 0)
    return head.unsupported("it is empty or does not tell its length, so it cannot be streamed");
  return decoder;
}

}  // namespace relief::game
