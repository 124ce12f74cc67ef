// An Ogg file is a chain of links, as `cat` makes of several files. Each link has its own codec, rate and
// channels.
#include "audio/formats/decoders.hpp"
#include "audio/resampler.hpp"

namespace relief::game {
namespace {

struct OggLink {
  SoundBytes pages;
  Result<SoundSamples> (*decode)(const SoundBytes&) = nullptr;
};

// The libraries play what there is of a file that is cut short, and say nothing, so this checks for it.
Result<std::vector<OggLink>> linksOf(const SoundBytes& file) {
  constexpr std::size_t kPageHeader = 27;
  constexpr std::uint32_t kFirstPage = 2;
  constexpr std::uint32_t kLastPage = 4;
  std::vector<OggLink> links;
  std::size_t linkStart = 0;
  std::uint32_t flagsBefore = kLastPage;
  for (std::size_t at = 0; file.bytes.substr(at).starts_with("OggS");) {
    if (file.bytes.size() - at < kPageHeader) return file.cutShort();
    const std::uint32_t flags = file.number(at + 5, 1);
    const std::size_t segments = file.number(at + kPageHeader - 1, 1);
    const std::size_t body = at + kPageHeader + segments;
    std::size_t end = body;
    for (const char size : file.bytes.substr(at + kPageHeader, segments))
      end += static_cast<unsigned char>(size);
    if (end > file.bytes.size()) return file.cutShort();
    // The first pages of a link's streams come together.
    if (links.empty() || ((flags & kFirstPage) != 0 && (flagsBefore & kFirstPage) == 0)) {
      links.emplace_back();
      linkStart = at;
    }
    OggLink& link = links.back();
    if ((flags & kFirstPage) != 0 && link.decode == nullptr) {
      if (file.bytes.substr(body).starts_with("\x01vorbis")) link.decode = decodeVorbis;
      if (file.bytes.substr(body).starts_with("OpusHead")) link.decode = decodeOpus;
    }
    link.pages = file.part(linkStart, end - linkStart);
    flagsBefore = flags;
    at = end;
  }
  if ((flagsBefore & kLastPage) == 0) return file.cutShort();
  return links;
}

// Appends `link` to `whole`, converted to its rate and channels.
void appendConverted(SoundSamples& whole, const SoundSamples& link, std::int64_t frames) {
  Resampler resampler;
  Playhead head;
  head.setSpeed(static_cast<double>(link.rate) / whole.rate);
  std::array<glm::vec2, 256> block{};
  for (; frames > 0; frames -= std::ssize(block)) {
    const auto converted = std::span(block).first(std::min<std::int64_t>(frames, std::ssize(block)));
    resampler.read(link, head, converted);
    for (const glm::vec2& frame : converted) {
      for (int channel = 0; channel < whole.channels; ++channel)
        whole.samples.push_back(toSample(frame[channel]));
    }
  }
}

}  // namespace

Result<SoundSamples> decodeOgg(const SoundBytes& file) {
  const auto links = linksOf(file);
  if (!links) return fail(links.error());
  // The whole has the highest rate and the most channels of any link.
  SoundSamples whole;
  std::vector<SoundSamples> parts;
  std::int64_t decodedFrames = 0;
  for (const OggLink& link : *links) {
    if (link.decode == nullptr) return file.unsupported("it holds neither Vorbis nor Opus");
    auto part = link.decode(link.pages);
    if (!part || links->size() == 1) return part;
    whole.channels = std::max(whole.channels, part->channels);
    whole.rate = std::max(whole.rate, part->rate);
    decodedFrames += part->frames();
    if (const auto shape = file.checkShape(whole.channels, whole.rate, decodedFrames); !shape)
      return fail(shape.error());
    parts.push_back(std::move(*part));
  }
  const auto framesOf = [&](const SoundSamples& part) { return part.frames() * whole.rate / part.rate; };
  std::int64_t frames = 0;
  for (const SoundSamples& part : parts) frames += framesOf(part);
  if (const auto shape = file.checkShape(whole.channels, whole.rate, frames); !shape)
    return fail(shape.error());
  whole.samples.reserve(frames * whole.channels);
  for (const SoundSamples& part : parts) appendConverted(whole, part, framesOf(part));
  return whole;
}

}  // namespace relief::game
