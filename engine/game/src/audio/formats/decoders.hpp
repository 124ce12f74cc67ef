// The decoder of each format, and what they share. One that the build leaves out returns an error that names
// its CMake option.
#pragma once

#include <filesystem>
#include <relief/core/result.hpp>

#include "audio/samples.hpp"

namespace relief::game {

// A file, or a part of one.
struct SoundBytes {
  std::string_view bytes;
  const std::filesystem::path* name = nullptr;
  std::size_t offset = 0;  // This is where the part begins in the file.

  [[nodiscard]] SoundBytes part(std::size_t at, std::size_t size = std::string_view::npos) const {
    return {bytes.substr(at, size), name, offset + at};
  }
  // Reads an unsigned little-endian number of up to four bytes, which must be there.
  [[nodiscard]] std::uint32_t number(std::size_t at, int width) const {
    std::uint32_t value = 0;
    for (int i = width; i-- > 0;) value = (value << 8U) | static_cast<unsigned char>(bytes[at + i]);
    return value;
  }

  [[nodiscard]] tl::unexpected<Error> malformed(std::size_t at, std::string cause) const;
  [[nodiscard]] tl::unexpected<Error> unsupported(std::string cause) const;
  [[nodiscard]] tl::unexpected<Error> cutShort() const;
  [[nodiscard]] tl::unexpected<Error> damagedAfter(const SoundSamples& decoded) const;
  [[nodiscard]] tl::unexpected<Error> leftOut(std::string_view format, std::string_view option) const;
  // Refuses what the mixer cannot play, and a length past kMaxSoundSamples.
  [[nodiscard]] Result<void> checkShape(std::int64_t channels, std::int64_t rate, std::int64_t frames) const;
};

// Gives a C library the bytes as if they were a file. `self` points to the cursor.
struct SoundCursor {
  std::string_view bytes;
  std::int64_t at = 0;

  static std::size_t read(void* self, void* into, std::size_t count);
  // Returns the new place, which stays within the bytes. `whence` is as for fseek.
  static std::int64_t seek(void* self, std::int64_t offset, int whence);
  static std::int64_t tell(void* self) { return static_cast<SoundCursor*>(self)->at; }
};

inline constexpr const char* kNoSoundFile = "not a WAV, Ogg or FLAC file";

// Tagging programs put ID3v2 tags in front of files of any format. Returns the size of the one at the start,
// or 0.
[[nodiscard]] std::size_t id3TagSize(const SoundBytes& file);

[[nodiscard]] Result<SoundSamples> decodeWav(const SoundBytes& file);
// It reads the rare codings that a WAV file can hold, such as GSM and MP3.
[[nodiscard]] Result<SoundSamples> decodeWithSndfile(const SoundBytes& file);
[[nodiscard]] Result<SoundSamples> decodeFlac(const SoundBytes& file);
[[nodiscard]] Result<SoundSamples> decodeOgg(const SoundBytes& file);
// These take one link of an Ogg file's chain.
[[nodiscard]] Result<SoundSamples> decodeVorbis(const SoundBytes& link);
[[nodiscard]] Result<SoundSamples> decodeOpus(const SoundBytes& link);

}  // namespace relief::game
