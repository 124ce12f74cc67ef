// The common codings of WAV are read here, because libsndfile is large for the web, and its licence hinders
// static linking. It is left the rare codings, and the headers that contradict themselves.
#include <bit>
#include <optional>

#include "audio/formats/adpcm.hpp"
#include "audio/formats/stream_decoder.hpp"

namespace relief::game {

#ifdef RELIEF_HAS_WAV
namespace {

enum class WavCoding : std::uint16_t {
  Pcm = 1,
  MsAdpcm = 2,
  Float = 3,
  ALaw = 6,
  MuLaw = 7,
  ImaAdpcm = 0x11,
  Extensible = 0xfffe,
};

struct WavChunks {
  SoundBytes format, data;
  std::optional<std::int64_t> frames;
  std::size_t dataSize = 0;  // `data` has fewer bytes if only the start of the file was read.
  WavCoding coding = WavCoding::Pcm;
  int channels = 0, rate = 0, blockSize = 0, bits = 0;

  [[nodiscard]] int width() const { return (bits + 7) / 8; }
};

// `file` is the start of one with `fileSize` bytes.
Result<WavChunks> chunksOf(const SoundBytes& file, std::size_t fileSize) {
  constexpr std::size_t kOpenEnded = 0x7fff0000;  // A program that writes to a pipe puts this or more.
  WavChunks chunks;
  for (std::size_t at = 12; at + 8 <= file.bytes.size();) {
    const std::string_view name = file.bytes.substr(at, 4);
    const std::size_t size = file.number(at + 4, 4);
    const bool fits = size <= fileSize - at - 8;
    if (name == "data" && (fits || size >= kOpenEnded)) {
      const bool wasNeverClosed = size == 0 && file.number(4, 4) <= at;
      chunks.dataSize = wasNeverClosed || !fits ? fileSize - at - 8 : size;
      chunks.data = file.part(at + 8, chunks.dataSize);
      return chunks;
    }
    if (size > file.bytes.size() - at - 8) break;
    if (name == "fmt ") chunks.format = file.part(at + 8, size);
    if (name == "fact" && size >= 4) chunks.frames = file.number(at + 8, 4);
    at += 8 + size + (size % 2);
  }
  return file.cutShort();
}

// G.711 stores a sign, a three-bit exponent and a four-bit mantissa, with some bits inverted.
double fromALaw(const SoundBytes& data, std::size_t at, int) {
  const std::uint32_t code = data.number(at, 1) ^ 0x55U;
  const std::uint32_t exponent = code >> 4U & 7U;
  const std::uint32_t mantissa = ((code & 15U) << 4U) + 8;
  return (exponent == 0 ? mantissa : (mantissa + 256) << (exponent - 1)) * (code < 128 ? -1.0 : 1.0) /
         kFullScale;
}

double fromMuLaw(const SoundBytes& data, std::size_t at, int) {
  constexpr std::uint32_t kBias = 132;
  const std::uint32_t code = data.number(at, 1) ^ 0xffU;
  return (((((code & 15U) << 3U) + kBias) << (code >> 4U & 7U)) - kBias) * (code < 128 ? 1.0 : -1.0) /
         kFullScale;
}

double fromPcm(const SoundBytes& data, std::size_t at, int width) {
  if (width == 1) return (data.number(at, 1) / 128.0) - 1;
  return static_cast<std::int32_t>(data.number(at, width) << (32 - (8 * width))) / 0x1p31;
}

double fromFloat(const SoundBytes& data, std::size_t at, int width) {
  if (width == 4) return std::bit_cast<float>(data.number(at, 4));
  return std::bit_cast<double>(std::uint64_t{data.number(at + 4, 4)} << 32U | data.number(at, 4));
}

using ReadAmplitude = double (*)(const SoundBytes& data, std::size_t at, int width);

ReadAmplitude readerOf(WavCoding coding, int width) {
  if (coding == WavCoding::Pcm && width >= 1 && width <= 4) return fromPcm;
  if (coding == WavCoding::Float && (width == 4 || width == 8)) return fromFloat;
  if (coding == WavCoding::ALaw && width == 1) return fromALaw;
  if (coding == WavCoding::MuLaw && width == 1) return fromMuLaw;
  return nullptr;
}

Result<SoundSamples> decodeAdpcm(const WavChunks& chunks, bool isIma, std::size_t blockSize,
                                 SoundSamples sound) {
  const SoundBytes& data = chunks.data;
  const std::size_t header = (isIma ? kImaAdpcmHeader : kMsAdpcmHeader) * sound.channels;
  if (blockSize < header) return chunks.format.malformed(12, "an ADPCM block is smaller than its header");
  std::int64_t lastBlockStart = 0;
  for (std::size_t at = 0; at + header <= data.bytes.size(); at += blockSize) {
    lastBlockStart = sound.frames();
    (isIma ? appendImaAdpcm : appendMsAdpcm)(data.part(at, blockSize), sound);
    if (const auto shape = data.checkShape(sound.channels, sound.rate, sound.frames()); !shape)
      return fail(shape.error());
  }
  // The padding of the last block would be a gap in a loop. Some programs write a wrong length.
  if (chunks.frames && *chunks.frames > lastBlockStart && *chunks.frames < sound.frames())
    sound.samples.resize(*chunks.frames * sound.channels);
  return sound;
}

Result<WavChunks> headerOf(const SoundBytes& file, std::size_t fileSize) {
  if (file.bytes.size() >= 12 && file.bytes.substr(8, 4) != "WAVE")
    return file.unsupported("it is a RIFF file, but not a WAV file");
  auto chunks = chunksOf(file, fileSize);
  if (!chunks) return chunks;
  const SoundBytes& format = chunks->format;
  if (format.bytes.size() < 16)
    return chunks->data.malformed(0, "no whole format chunk comes before the data");
  chunks->coding = static_cast<WavCoding>(format.number(0, 2));
  if (chunks->coding == WavCoding::Extensible && format.bytes.size() >= 26)
    chunks->coding = static_cast<WavCoding>(format.number(24, 2));
  if (const auto shape = file.checkShape(format.number(2, 2), format.number(4, 4), 0); !shape)
    return fail(shape.error());
  chunks->channels = static_cast<int>(format.number(2, 2));
  chunks->rate = static_cast<int>(format.number(4, 4));
  chunks->blockSize = static_cast<int>(format.number(12, 2));
  chunks->bits = static_cast<int>(format.number(14, 2));
  return chunks;
}

class WavDecoder final : public StreamDecoder {
 public:
  WavDecoder(const WavChunks& chunks, std::size_t start)
      : read_(readerOf(chunks.coding, chunks.width())),
        width_(chunks.width()),
        start_(static_cast<std::int64_t>(start)) {}

  void decode(std::vector<std::int16_t>& into) override {
    std::string bytes(std::size_t{2048} * channels * width_, '\0');
    const std::size_t count = FileCursor::read(cursor.get(), bytes.data(), bytes.size()) / width_ / channels;
    for (std::size_t i = 0; i < count * channels; ++i)
      into.push_back(toSample(read_({bytes}, i * width_, width_)));
  }

  bool seek(std::int64_t frame) override {
    return FileCursor::seek(cursor.get(), start_ + (frame * channels * width_), SEEK_SET) > 0;
  }

 private:
  ReadAmplitude read_;
  int width_;
  std::int64_t start_;
};

}  // namespace

OpenedStream streamWav(std::unique_ptr<FileCursor> cursor, const SoundBytes& head) {
  const auto chunks = headerOf(head, static_cast<std::size_t>(cursor->size - cursor->start));
  if (!chunks) return fail(chunks.error());
  if (readerOf(chunks->coding, chunks->width()) == nullptr ||
      chunks->blockSize != chunks->width() * chunks->channels)
    return head.unsupported("a WAV file of this coding cannot be streamed; load it, or encode it as Ogg");
  auto decoder = std::make_unique<WavDecoder>(*chunks, chunks->data.offset - head.offset);
  decoder->cursor = std::move(cursor);
  decoder->channels = chunks->channels;
  decoder->rate = chunks->rate;
  decoder->frames = static_cast<std::int64_t>(chunks->dataSize) / chunks->blockSize;
  decoder->seek(0);
  return decoder;
}

Result<SoundSamples> decodeWav(const SoundBytes& file) {
  const auto chunks = headerOf(file, file.bytes.size());
  if (!chunks) return fail(chunks.error());
  SoundSamples sound{chunks->channels, chunks->rate};
  const WavCoding coding = chunks->coding;
  const int blockSize = chunks->blockSize;
  if ((coding == WavCoding::ImaAdpcm || coding == WavCoding::MsAdpcm) && chunks->bits == 4)
    return decodeAdpcm(*chunks, coding == WavCoding::ImaAdpcm, blockSize, std::move(sound));

  const int width = chunks->width();
  const ReadAmplitude read = readerOf(coding, width);
  if (read == nullptr || blockSize != width * sound.channels) return decodeWithSndfile(file);
  const std::int64_t frames = std::ssize(chunks->data.bytes) / blockSize;
  if (const auto shape = file.checkShape(sound.channels, sound.rate, frames); !shape)
    return fail(shape.error());
  sound.samples.resize(frames * sound.channels);
  for (std::size_t i = 0; i < sound.samples.size(); ++i)
    sound.samples[i] = toSample(read(chunks->data, i * width, width));
  return sound;
}
#else
OpenedStream streamWav(std::unique_ptr<FileCursor> /*cursor*/, const SoundBytes& head) {
  return fail(decodeWav(head).error());
}
Result<SoundSamples> decodeWav(const SoundBytes& file) { return file.leftOut("WAV", "RELIEF_WITH_WAV"); }
#endif

}  // namespace relief::game
