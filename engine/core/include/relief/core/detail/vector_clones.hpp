// For the engine's own use. It compiles a function for wider vectors too, and picks one when the program
// starts. Nothing is contracted into a fused multiply-add, so all give the same bits.
#pragma once

// The thread sanitizer is not ready when the choice is made.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define RELIEF_VECTOR_CLONES __attribute__((target_clones("avx2", "default")))
#else
#define RELIEF_VECTOR_CLONES
#endif
