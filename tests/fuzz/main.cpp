// libFuzzer's entry points. Usage: relief-fuzz --NAME CORPUS [libFuzzer's options]; or --list.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <optional>

#include "fuzz/targets.hpp"

namespace {

std::optional<relief::test::FuzzBench> bench;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  namespace fs = std::filesystem;
  for (const relief::test::FuzzTarget& target : relief::test::fuzzTargets()) {
    if (*count < 3) std::cout << target.name << '\n';
    if (*count < 3 || (*words)[1] != "--" + target.name) continue;
    bench.emplace(target);
    if (const fs::path corpus = (*words)[2]; fs::is_directory(corpus)) {
      for (const fs::path& seed : target.seeds())
        fs::copy_file(seed, corpus / seed.filename(), fs::copy_options::overwrite_existing);
    }
    return 0;
  }
  if (*count >= 3) std::cerr << "There is no such target; --list names them.\n";
  std::exit(*count < 3 ? 0 : 2);  // NOLINT(concurrency-mt-unsafe): there is one thread
}

// libvorbisfile 1.3.7 loses a few bytes each time that it refuses some damaged headers.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char* __lsan_default_suppressions() { return "leak:libvorbisfile.so"; }

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  bench->feed(std::string(data, data + size));
  return 0;
}

// NOLINTEND(readability-identifier-naming)
