// A sound that is decoded as it plays. To the resampler it is a short loop, which one thread refills ahead of
// the playhead while another mixes it.
#pragma once

#include <atomic>

#include "audio/formats/stream_decoder.hpp"
#include "audio/resampler.hpp"

namespace relief::game {

class SoundStream {
 public:
  static constexpr std::int64_t kRingFrames = 1 << 16;
  static constexpr double kFastest = 16;  // It is read at up to this many frames for each one of output.

  // With `loopStart` it goes back to that frame whenever it ends.
  SoundStream(std::unique_ptr<StreamDecoder> decoder, std::optional<std::int64_t> loopStart);

  // Decodes until the ring is full. A file that turns out damaged is logged, and ends there.
  void refill();

  // These are for the mixing thread.
  [[nodiscard]] const SoundSamples& ring() const { return ring_; }
  // Returns how many frames of output are ready for that playhead.
  [[nodiscard]] std::size_t readyFor(const Playhead& head) const;
  // Gives up the frames that the playhead has passed.
  void follow(const Playhead& head);
  [[nodiscard]] bool isSpent() const { return played_ >= end_; }

 private:
  static constexpr std::int64_t kFilterReach = 64;  // The resampler reads this far to either side.

  void decodeMore();

  std::unique_ptr<StreamDecoder> decoder_;
  std::optional<std::int64_t> loopStart_;
  std::int64_t decoded_ = 0;           // This is the decoder's place in the file.
  std::vector<std::int16_t> pending_;  // These samples had no room in the ring yet.
  SoundSamples ring_;
  // These count frames from the start, through every loop.
  std::atomic<std::int64_t> written_ = 0, played_ = 0, end_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace relief::game
