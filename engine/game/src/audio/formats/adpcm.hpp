// The two ADPCM codings of WAV. Each block starts from a header of its own, and holds four bits for a sample.
#pragma once

#include "audio/formats/decoders.hpp"

namespace relief::game {

// A block's header takes so many bytes for each channel.
inline constexpr std::size_t kImaAdpcmHeader = 4, kMsAdpcmHeader = 7;

// These append a block, which must be at least as long as its header, to `sound`.
void appendImaAdpcm(const SoundBytes& block, SoundSamples& sound);
void appendMsAdpcm(const SoundBytes& block, SoundSamples& sound);

}  // namespace relief::game
