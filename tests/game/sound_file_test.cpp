#include "audio/formats/sound_file.hpp"

#include <array>
#include <numbers>
#include <relief/core/file.hpp>

#include "audio/formats/decoders.hpp"
#include "support/files.hpp"
#include "support/sounds.hpp"
#include "support/test.hpp"

namespace relief::test {
namespace {

using game::SoundSamples;

std::string soundSample(const std::string& name) {
  return take(readFile(inRepository("tests/samples/sounds") / name));
}
SoundSamples decodedSound(const std::string& bytes) { return take(game::decodeSound(bytes, "sound")); }
std::string soundError(const std::string& bytes) { return errorOf(game::decodeSound(bytes, "sound")); }

// The samples named pair hold a quarter of a second at 8 kHz: 400 Hz on the left, 600 Hz on the right, and an
// amplitude of a half. This returns the RMS distance from that, of the quarter second that begins at `first`.
double distanceFromPair(const SoundSamples& sound, std::int64_t first = 0) {
  const int frames = sound.rate / 4;
  double sum = 0;
  for (int frame = 0; frame < frames; ++frame) {
    for (int channel = 0; channel < 2; ++channel) {
      const double ideal =
          0.5 * std::sin(2 * std::numbers::pi * (400 + (200 * channel)) * frame / sound.rate);
      sum += std::pow((sound.samples.at((2 * (first + frame)) + channel) / game::kFullScale) - ideal, 2);
    }
  }
  return std::sqrt(sum / (2 * frames));
}

// An encoder that writes to a pipe leaves the length at 0.
std::string withFlacLength(std::string flac, std::string_view length) { return flac.replace(22, 4, length); }

TEST_CASE("each format decodes to the sound that was encoded") {
  const auto [name, margin] = GENERATE(table<std::string, double>({{"pair.flac", 3e-5},
                                                                   {"pair-24.flac", 3e-5},
                                                                   {"pair.ogg", 0.02},
                                                                   {"pair.opus", 0.02},
                                                                   {"pair-ms.wav", 0.02}}));
  CAPTURE(name);
  const std::string bytes = soundSample(name);
  const SoundSamples sound = decodedSound(bytes);
  CHECK(sound.channels == 2);
  CHECK(distanceFromPair(sound) < margin);
  CHECK(sound.frames() == sound.rate / 4);
  for (const std::size_t kept : {std::size_t{10}, std::size_t{40}, bytes.size() / 2, bytes.size() - 1})
    CHECK(soundError(bytes.substr(0, kept)) == Containing{"cut short"});
}

TEST_CASE("ADPCM decodes to the very samples that libsndfile gives") {
  const std::filesystem::path name = GENERATE("pair-ima.wav", "pair-ms.wav");
  const std::string bytes = soundSample(name.string());
  const std::vector<std::int16_t> own = decodedSound(bytes).samples;
  const std::vector<std::int16_t> padded = take(game::decodeWithSndfile({bytes, &name})).samples;
  REQUIRE((own.size() >= 4000 && own.size() <= padded.size()));
  CHECK(std::equal(own.begin(), own.end(), padded.begin()));
}

TEST_CASE("WAV samples of every width and coding are read") {
  using Samples = std::vector<std::int16_t>;
  const auto samplesOf = [](int coding, int bits, const std::string& data) {
    return decodedSound(wavOf(coding, 1, 8000, bits, data)).samples;
  };
  CHECK(samplesOf(1, 8, uint8s({0, 128, 192})) == Samples{-32768, 0, 16384});
  CHECK(samplesOf(1, 16, int16s({-32768, 1, 32767})) == Samples{-32768, 1, 32767});
  CHECK(samplesOf(1, 24, uint8s({0, 0, 0xc0, 0xff, 0xff, 0x7f})) == Samples{-16384, 32767});
  CHECK(samplesOf(1, 32, uint32s({0xc0000000, 0x10000})) == Samples{-16384, 1});
  CHECK(samplesOf(3, 32, floats({-0.5f, 7, std::nanf("")})) == Samples{-16384, 32767, 0});
  CHECK(samplesOf(3, 64, bytesOf({0.25, -1e300})) == Samples{8192, -32768});
  CHECK(samplesOf(6, 8, uint8s({0xd5, 0x55, 0xaa})) == Samples{8, -8, 32256});
  CHECK(samplesOf(7, 8, uint8s({0xff, 0x7e, 0x80})) == Samples{0, -8, 32124});
  CHECK(decodedSound(soundSample("tone-gsm.wav")).frames() >= 2000);

  std::string piped = wavOf(1, 1, 8000, 16, int16s({1, 2}));
  CHECK(decodedSound(piped.replace(40, 4, uint32s({0xffffffff}))).samples == Samples{1, 2});
  CHECK(soundError(wavOf(1, 6, 8000, 16, "")) == Containing{"6 channels"});
  CHECK(soundError(wavOf(1, 1, 0, 16, "")) == Containing{"sample rate is 0"});
}

TEST_CASE("a chained Ogg file plays every link, whatever its codec, rate and channels") {
  const std::string vorbis = soundSample("pair.ogg");
  const SoundSamples twice = decodedSound(vorbis + vorbis);
  CHECK(twice.frames() == 4000);
  CHECK(distanceFromPair(twice, 2000) < 0.02);

  const SoundSamples mixed = decodedSound(soundSample("tone.opus") + vorbis + soundSample("pair.opus"));
  CHECK((mixed.channels == 2 && mixed.rate == 48000 && mixed.frames() == 36000));
  CHECK((mixed.samples[6060] == mixed.samples[6061] && std::abs(mixed.samples[6060]) > 8000));
  CHECK(distanceFromPair(mixed, 12000) < 0.02);
  CHECK(distanceFromPair(mixed, 24000) < 0.02);
  CHECK(soundError(vorbis + vorbis.substr(0, vorbis.size() - 1)) == Containing{"cut short"});
}

TEST_CASE("a FLAC file needs no length, and may have ID3 tags") {
  const std::string flac = soundSample("pair.flac");
  const std::string piped = withFlacLength(flac, uint32s({0}));
  const std::string front = "ID3" + uint8s({4, 0, 0, 0, 0, 1, 2}) + std::string(130, '\0');
  const std::string back = "TAG" + std::string(125, ' ');
  const std::vector<std::int16_t> whole = decodedSound(flac).samples;
  const std::array files{piped, front + flac, flac + back, front + front + piped + back};
  for (const std::string& bytes : files) CHECK(decodedSound(bytes).samples == whole);
  CHECK(soundError(piped.substr(0, piped.size() - 9)) == Containing{"cut short"});
  CHECK(soundError(front.substr(0, 100)) == Containing{"cut short"});
  CHECK(soundError(withFlacLength(flac, uint32s({0xffffffff}))) == Containing{"past the limit"});
  std::string damaged = piped;
  damaged[damaged.size() / 2] ^= 1;
  CHECK(soundError(damaged) == Containing{"damaged"});
}

}  // namespace
}  // namespace relief::test
