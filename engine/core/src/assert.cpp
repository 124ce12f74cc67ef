#include <relief/core/assert.hpp>
#include <string>

namespace relief {

Misuse::Misuse(const char* name, const char* explanation)
    : std::logic_error(std::string(name) + ": " + explanation), name_(name) {}

void throwMisuse(const char* name, const char* explanation) { throw Misuse(name, explanation); }

}  // namespace relief
