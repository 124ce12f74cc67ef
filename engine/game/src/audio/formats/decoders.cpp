#include "audio/formats/decoders.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <limits>
#include <relief/game/audio.hpp>

namespace relief::game {

tl::unexpected<Error> SoundBytes::malformed(std::size_t at, std::string cause) const {
  return fail(ErrorCode::Malformed, *name, fmt::format("byte {}", offset + at), std::move(cause));
}

tl::unexpected<Error> SoundBytes::unsupported(std::string cause) const {
  return fail(ErrorCode::Unsupported, *name, "header", std::move(cause));
}

tl::unexpected<Error> SoundBytes::cutShort() const {
  return malformed(bytes.size(), "the file is cut short");
}

tl::unexpected<Error> SoundBytes::damagedAfter(const SoundSamples& decoded) const {
  return fail(ErrorCode::Malformed, *name,
              fmt::format("frame {} of the stream at byte {}", decoded.frames(), offset),
              "the sound is damaged or cut short");
}

tl::unexpected<Error> SoundBytes::leftOut(std::string_view format, std::string_view option) const {
  return unsupported(
      fmt::format("this build does not read {}: it needs the CMake option {}", format, option));
}

Result<void> SoundBytes::checkShape(std::int64_t channels, std::int64_t rate, std::int64_t frames) const {
  if (channels < 1 || channels > 2)
    return unsupported(fmt::format("it has {} channels, and only mono and stereo are played", channels));
  if (rate < 1 || rate > std::numeric_limits<int>::max())
    return fail(ErrorCode::Malformed, *name, "header", fmt::format("its sample rate is {}", rate));
  if (frames > kMaxSoundSamples / channels)
    return unsupported(
        fmt::format("its {} frames are past the limit of {} samples", frames, kMaxSoundSamples));
  return {};
}

std::size_t id3TagSize(const SoundBytes& file) {
  constexpr std::size_t kHeader = 10;
  constexpr std::uint32_t kHasFooter = 0x10;
  if (!file.bytes.starts_with("ID3")) return 0;
  if (file.bytes.size() < kHeader) return kHeader;
  std::size_t size = 0;
  for (std::size_t at = 6; at < kHeader; ++at) size = (size << 7U) | (file.number(at, 1) & 0x7fU);
  return size + ((file.number(5, 1) & kHasFooter) != 0 ? 2 * kHeader : kHeader);
}

std::size_t SoundCursor::read(void* self, void* into, std::size_t count) {
  SoundCursor& cursor = *static_cast<SoundCursor*>(self);
  count = cursor.bytes.copy(static_cast<char*>(into), count, cursor.at);
  cursor.at += static_cast<std::int64_t>(count);
  return count;
}

std::int64_t SoundCursor::seek(void* self, std::int64_t offset, int whence) {
  SoundCursor& cursor = *static_cast<SoundCursor*>(self);
  const std::int64_t end = std::ssize(cursor.bytes);
  const std::int64_t from = whence == SEEK_END ? end : cursor.at * (whence == SEEK_CUR ? 1 : 0);
  return cursor.at = from + std::clamp(offset, -from, end - from);
}

}  // namespace relief::game
