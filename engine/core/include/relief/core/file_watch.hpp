// Tells when a file that some work has read is saved again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>

namespace relief {

class FileWatch {
 public:
  // Returns what `work` does. From then on it watches just the files that this thread read or tried to read
  // in it, so work that failed is worth trying again when changed() says so.
  template <class Work>
  auto record(Work work) {
    const Recorder recorder(*this);
    return work();
  }

  // As it is now. It need not exist.
  void add(const std::filesystem::path& file);
  // By any path to it.
  [[nodiscard]] bool watches(const std::filesystem::path& file) const;
  // Whether one has changed, come or gone. It asks the file system about each, so call it a few times a
  // second.
  [[nodiscard]] bool changed() const;

 private:
  struct Recorder {
    explicit Recorder(FileWatch& watch);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();
    FileWatch* outer;
  };

  std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>> stamps_;
};

}  // namespace relief
