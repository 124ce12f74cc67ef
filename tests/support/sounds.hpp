// Makes sound files.
#pragma once

#include "support/bytes.hpp"

namespace relief::test {

// `coding` is the WAV format tag: 1 for PCM, 3 for floats.
inline std::string wavOf(int coding, int channels, std::size_t rate, int bits, const std::string& data) {
  const int frameSize = channels * bits / 8;
  return "RIFF" + uint32s({36 + data.size()}) + "WAVEfmt " + uint32s({16}) + int16s({coding, channels}) +
         uint32s({rate, rate * frameSize}) + int16s({frameSize, bits}) + "data" + uint32s({data.size()}) +
         data;
}

}  // namespace relief::test
