#include "audio/sound_file.hpp"

#include <fmt/format.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <relief/game/audio.hpp>

namespace relief::game {
namespace {

// Bytes in memory, as libsndfile reads a file.
struct SoundBytes {
  std::string_view bytes;
  sf_count_t at = 0;

  static SoundBytes& of(void* self) { return *static_cast<SoundBytes*>(self); }
  static sf_count_t length(void* self) { return static_cast<sf_count_t>(of(self).bytes.size()); }
  static sf_count_t tell(void* self) { return of(self).at; }
  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t end = length(self);
    const sf_count_t from = whence == SEEK_END ? end : tell(self) * (whence == SEEK_CUR ? 1 : 0);
    return of(self).at = from + std::clamp(offset, -from, end - from);
  }
  static sf_count_t read(void* into, sf_count_t count, void* self) {
    count = std::clamp<sf_count_t>(count, 0, length(self) - tell(self));
    std::memcpy(into, of(self).bytes.data() + tell(self), count);
    of(self).at += count;
    return count;
  }
};

std::size_t numberIn(std::string_view bytes, std::size_t at, int width) {
  std::size_t number = 0;
  for (int i = width; i-- > 0;) number = (number << 8U) | static_cast<unsigned char>(bytes[at + i]);
  return number;
}

// libsndfile plays what there is of such a file, and says nothing.
bool isCutShort(std::string_view bytes) {
  if (bytes.starts_with("RIFF")) {
    constexpr std::size_t kOpenEnded = 0x7fff0000;  // or more, from a program that wrote to a pipe
    for (std::size_t at = 12; at + 8 <= bytes.size();) {
      const std::size_t size = numberIn(bytes, at + 4, 4);
      if (bytes.substr(at, 4) == "data") return size < kOpenEnded && size > bytes.size() - at - 8;
      at += 8 + size + (size % 2);
    }
    return true;
  }
  if (!bytes.starts_with("OggS")) return false;
  constexpr std::size_t kPageHead = 27;
  constexpr std::size_t kLastPage = 4;
  bool ended = false;
  for (std::size_t at = 0; at + kPageHead <= bytes.size() && bytes.substr(at, 4) == "OggS";) {
    const std::size_t segments = numberIn(bytes, at + kPageHead - 1, 1);
    ended = (numberIn(bytes, at + 5, 1) & kLastPage) != 0;
    for (const char size : bytes.substr(at + kPageHead, segments)) at += static_cast<unsigned char>(size);
    at += kPageHead + segments;
    if (at > bytes.size()) return true;
  }
  return !ended;
}

}  // namespace

Result<SoundSamples> decodeSound(std::string_view bytes, const std::filesystem::path& name) {
  constexpr std::array kStarts{"RIFF", "OggS", "fLaC"};
  if (std::ranges::none_of(kStarts, [&](const char* start) { return bytes.starts_with(start); }))
    return fail(ErrorCode::Unsupported, name, "", "not a WAV, Ogg or FLAC file");
  if (isCutShort(bytes))
    return fail(ErrorCode::Malformed, name, fmt::format("byte {}", bytes.size()), "the file is cut short");
  SoundBytes source{bytes};
  SF_VIRTUAL_IO access{SoundBytes::length, SoundBytes::seek, SoundBytes::read, nullptr, SoundBytes::tell};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open_virtual(&access, SFM_READ, &info, &source),
                                                         sf_close);
  if (!file) return fail(ErrorCode::Malformed, name, "header", sf_strerror(nullptr));
  if (info.channels > 2)
    return fail(ErrorCode::Unsupported, name, "header",
                fmt::format("it has {} channels, and only mono and stereo are played", info.channels));
  if (info.frames > kMaxSoundSamples / info.channels)
    return fail(ErrorCode::Unsupported, name, "header",
                fmt::format("its {} frames are past the limit of {} samples", info.frames, kMaxSoundSamples));

  SoundSamples sound{info.channels, info.samplerate};
  std::vector<float> block(8192);
  while (const sf_count_t count = sf_read_float(file.get(), block.data(), std::ssize(block))) {
    for (const float sample : std::span(block).first(count))
      sound.samples.push_back(static_cast<std::int16_t>(
          std::isnan(sample) ? 0 : std::clamp(sample * 32768, -32768.0f, 32767.0f)));
  }
  if (const auto frames = std::ssize(sound.samples) / info.channels; frames < info.frames)
    return fail(ErrorCode::Malformed, name, fmt::format("frame {} of {}", frames, info.frames),
                "the sound is damaged or cut short");
  return sound;
}

}  // namespace relief::game
