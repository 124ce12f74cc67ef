// The sounds that an Audio has loaded. An id has 8 bits for the bank, and 24 that count its loads, so it is
// never given again. The number 0 also names the first sound.
#pragma once

#include <map>
#include <relief/core/file_watch.hpp>

#include "audio/mixer.hpp"

namespace relief::game {

class SoundBank {
 public:
  // If it keeps no samples, it still checks each file.
  explicit SoundBank(bool keepsSamples);

  [[nodiscard]] Result<SoundId> load(const std::filesystem::path& file);
  // Returns null for a sound that was removed, and throws Misuse for one of another bank.
  [[nodiscard]] const SoundSamples* find(SoundId id) const;
  void remove(SoundId id, Mixer& mixer);
  std::size_t reloadChanged(Mixer& mixer);
  // Frees the old samples whose voices have faded out.
  void freeSilenced(Mixer& mixer);
  [[nodiscard]] std::size_t bytes() const;

 private:
  using Samples = std::unique_ptr<const SoundSamples>;
  struct Sound {
    std::filesystem::path file;
    FileWatch watch;
    Samples samples;
    int loads = 1;
  };

  [[nodiscard]] std::uint32_t serialOf(SoundId id) const;
  [[nodiscard]] Result<Samples> read(const std::filesystem::path& file, FileWatch& watch) const;
  void retire(Samples samples, Mixer& mixer);

  bool keepsSamples_;
  std::uint32_t tag_, nextSerial_ = 0;
  std::map<std::uint32_t, Sound> sounds_;
  std::vector<Samples> retired_;
};

}  // namespace relief::game
