// For the engine's own use: what it takes from GCC and Clang beyond standard C++. Each use has a portable
// form with the same results, which other compilers get, as does a build that defines RELIEF_PORTABLE_CODE.
#pragma once

#include <cstdlib>  // It defines __GLIBC__.

#if (defined(__GNUC__) || defined(__clang__)) && !defined(RELIEF_PORTABLE_CODE)
#define RELIEF_VECTOR_EXTENSIONS 1
#define RELIEF_PREFETCH(...) __builtin_prefetch(__VA_ARGS__)
#else
#define RELIEF_VECTOR_EXTENSIONS 0
#define RELIEF_PREFETCH(...) static_cast<void>(sizeof(::relief::detail::unevaluated(__VA_ARGS__)))
namespace relief::detail {
char unevaluated(const void* address, int isWritten = 0);
}
#endif

// This compiles a function for wider vectors too, and picks one when the program starts. Nothing is
// contracted into a fused multiply-add, so all give the same bits. The thread sanitizer is not ready when the
// choice is made.
#if RELIEF_VECTOR_EXTENSIONS && defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define RELIEF_VECTOR_CLONES __attribute__((target_clones("avx2", "default")))
#else
#define RELIEF_VECTOR_CLONES
#endif
