// One target for each parser. libFuzzer drives them through main.cpp, and the tests replay their seeds.
#pragma once

#include <filesystem>
#include <relief/core/result.hpp>
#include <span>
#include <string>
#include <vector>

namespace relief::test {

struct FuzzTarget {
  std::string name;
  std::string folder;                // in tests/samples; the input is put into a copy of it
  std::vector<std::string> endings;  // of those that are seeds. The input has the first.
  Result<void> (*open)(const std::filesystem::path& file);

  [[nodiscard]] std::vector<std::filesystem::path> seeds() const;
  // The inputs that once broke it.
  [[nodiscard]] std::vector<std::filesystem::path> findings() const;
};

std::span<const FuzzTarget> fuzzTargets();

// A folder of its own in which a target is given one input after another.
class FuzzBench {
 public:
  explicit FuzzBench(const FuzzTarget& target);
  ~FuzzBench();
  FuzzBench(const FuzzBench&) = delete;
  FuzzBench& operator=(const FuzzBench&) = delete;

  // Returns whether it was opened. It throws if a refusal lacks its file or cause.
  bool feed(std::string_view bytes);

 private:
  const FuzzTarget& target_;
  std::filesystem::path folder_;
};

}  // namespace relief::test
