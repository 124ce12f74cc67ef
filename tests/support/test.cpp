#include "support/test.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocationCount = 0, byteCount = 0;
std::atomic<std::ptrdiff_t> heldBytes = 0;

}  // namespace

// Every form that can be paired with the plain one is replaced, so that a sanitizer sees no mismatch.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocationCount;
  byteCount += bytes;
  void* memory = std::malloc(bytes == 0 ? 1 : bytes);
  heldBytes += static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
  return memory;
}

void* operator new(std::size_t bytes) {
  void* memory = operator new(bytes, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  heldBytes -= static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { operator delete(memory); }

namespace relief {

std::ostream& operator<<(std::ostream& out, Color color) {
  return out << "rgba(" << +color.r << ", " << +color.g << ", " << +color.b << ", " << +color.a << ")";
}

std::size_t test::allocations() { return allocationCount; }
std::ptrdiff_t test::liveBytes() { return heldBytes; }
std::size_t test::allocatedBytes() { return byteCount; }

}  // namespace relief
