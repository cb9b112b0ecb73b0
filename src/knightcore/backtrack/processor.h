/* Which vector instructions this compiler can write, and which of those this processor can run. */
#ifndef KNIGHTCORE_PROCESSOR_H
#define KNIGHTCORE_PROCESSOR_H

#include <stddef.h>
#include <stdint.h>

#if defined(__AARCH64EL__) || defined(_M_ARM64)
#define PROCESSOR_ARM64
#include <arm_neon.h>

static inline int widest_vector_bits(void) { return 128; }

#elif (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define PROCESSOR_X86_64
#include <immintrin.h>

/* gcc for Windows does not align the stack for AVX. */
#if !defined(__MINGW32__) || defined(__clang__)
#define PROCESSOR_AVX
#endif

/* In MSVC's place, clang's immintrin.h leaves out what the command line does not enable. The order matters. */
#if defined(__clang__) && defined(_MSC_VER)
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avx512bwintrin.h>
#include <avx512vbmi2intrin.h>
#endif

/* The processor is asked directly. __builtin_cpu_supports needs a library that clang does not link on Windows. */
typedef struct { unsigned eax, ebx, ecx, edx; } Registers;

#if defined(__GNUC__) || defined(__clang__)
#define COMPILED_FOR(instructions) __attribute__((target(instructions))) static inline

static inline Registers identify(unsigned leaf) {
    Registers out;
    __asm__ volatile("cpuid" : "=a"(out.eax), "=b"(out.ebx), "=c"(out.ecx), "=d"(out.edx) : "a"(leaf), "c"(0));
    return out;
}

static inline unsigned registers_saved(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#else
#include <intrin.h>
#define COMPILED_FOR(instructions) static __forceinline /* MSVC allows every instruction in every function. */

static inline Registers identify(unsigned leaf) {
    int words[4];
    __cpuidex(words, (int)leaf, 0);
    Registers out = {words[0], words[1], words[2], words[3]};
    return out;
}

static inline unsigned registers_saved(void) { return (unsigned)_xgetbv(0); }
#endif

static inline int has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

/* 0 for none. Wide registers are of use only if the system saves them when it changes threads. */
static inline int widest_vector_bits(void) {
    enum { SSSE3 = 1 << 9, OSXSAVE = 1 << 27, AVX = 1 << 28 };                          /* Leaf 1. */
    enum { AVX2 = 1 << 5, AVX512F = 1 << 16, AVX512BW = 1 << 30, AVX512VBMI2 = 1 << 6 }; /* Leaf 7. */
    enum { SAVES_256_BITS = 0x06, SAVES_512_BITS = 0xE6 };
    Registers basic = identify(1);
    if (!has_all(basic.ecx, SSSE3)) return 0;
#ifdef PROCESSOR_AVX
    if (has_all(basic.ecx, OSXSAVE | AVX) && identify(0).eax >= 7) {
        Registers extended = identify(7);
        int has_avx512 = has_all(extended.ebx, AVX512F | AVX512BW) && has_all(extended.ecx, AVX512VBMI2);
        if (has_avx512 && has_all(registers_saved(), SAVES_512_BITS)) return 512;
        if (has_all(extended.ebx, AVX2) && has_all(registers_saved(), SAVES_256_BITS)) return 256;
    }
#endif
    return 128;
}

#else
static inline int widest_vector_bits(void) { return 0; }
#endif

#endif
