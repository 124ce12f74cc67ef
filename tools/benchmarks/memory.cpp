#include "memory.hpp"

#include <malloc.h>

#include <fstream>
#include <string>

namespace relief::bench {

namespace {

double statusOf(const std::string& key) {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word && word != key;) {
  }
  status >> kilobytes;
  return kilobytes / 1024;
}

}  // namespace

double peakMegabytes() { return statusOf("VmHWM:"); }

double megabytesGrown() {
  static double start = 0;
  const double grown = peakMegabytes() - start;
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
  start = statusOf("VmRSS:");
  return grown;
}

}  // namespace relief::bench
