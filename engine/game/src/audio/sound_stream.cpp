#include "audio/sound_stream.hpp"

#include <relief/core/log.hpp>

namespace relief::game {

SoundStream::SoundStream(std::unique_ptr<StreamDecoder> decoder, std::optional<std::int64_t> loopStart)
    : decoder_(std::move(decoder)),
      loopStart_(loopStart),
      ring_{decoder_->channels, decoder_->rate, std::vector<std::int16_t>(kRingFrames * decoder_->channels)} {
}

void SoundStream::decodeMore() {
  if (loopStart_ && decoded_ == decoder_->frames && end_ > written_ && decoder_->seek(*loopStart_))
    decoded_ = *loopStart_;
  if (decoded_ < decoder_->frames && end_ > written_) decoder_->decode(pending_);
  const std::int64_t frames =
      std::min(std::ssize(pending_) / ring_.channels,
               static_cast<std::ptrdiff_t>(std::min(decoder_->frames - decoded_, kRingFrames)));
  decoded_ += frames;
  if (frames == 0 && end_ > written_) {
    end_ = written_.load();
    if (decoded_ < decoder_->frames || loopStart_)
      log(LogLevel::Error, Error(ErrorCode::Malformed, decoder_->cursor->name,
                                 "frame " + std::to_string(decoded_), "the sound is damaged or cut short")
                               .message());
  }
  if (frames == 0) pending_.clear();
  pending_.resize((frames > 0 ? frames : kRingFrames / 8) * ring_.channels);  // Silence follows the end.
}

void SoundStream::refill() {
  for (std::int64_t room = played_ + kRingFrames - kFilterReach - written_; room > 0;) {
    if (pending_.empty()) decodeMore();
    const std::int64_t at = written_ % kRingFrames;
    const auto frames =
        std::min<std::int64_t>({room, kRingFrames - at, std::ssize(pending_) / ring_.channels});
    const auto end = pending_.begin() + static_cast<std::ptrdiff_t>(frames * ring_.channels);
    std::copy(pending_.begin(), end, &ring_.samples[at * ring_.channels]);
    pending_.erase(pending_.begin(), end);
    written_ += frames;
    room -= frames;
  }
}

std::size_t SoundStream::readyFor(const Playhead& head) const {
  const auto ahead = static_cast<std::uint64_t>(std::max<std::int64_t>(written_ - played_ - kFilterReach, 0));
  return static_cast<std::size_t>(std::min<std::uint64_t>((ahead << 32U) / head.step, 1U << 22U));
}

void SoundStream::follow(const Playhead& head) {
  played_ +=
      (static_cast<std::int64_t>(head.position >> 32U) - (played_ % kRingFrames) + kRingFrames) % kRingFrames;
}

}  // namespace relief::game
