/* What C compilers and operating systems spell differently: bit tricks, atomics, a clock. */
#ifndef KNIGHTCORE_MACHINE_H
#define KNIGHTCORE_MACHINE_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <intrin.h>
#include <windows.h>
/* It defines these words as nothing, which breaks a struct that has fields of those names. */
#undef near
#undef far
#else
#include <sys/mman.h>
#include <time.h>
#endif

/* The index of the lowest set bit; bits must not be 0. */
static inline int lowest_bit(uint64_t bits) {
#if defined(_MSC_VER) && defined(_WIN64)
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
#elif defined(_MSC_VER)
    unsigned long index;
    if (_BitScanForward(&index, (uint32_t)bits)) return (int)index;
    _BitScanForward(&index, (uint32_t)(bits >> 32));
    return 32 + (int)index;
#else
    return __builtin_ctzll(bits);
#endif
}

/* Faster than the builtin where the compiler may not assume a popcount instruction. */
static inline int count_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + ((bits >> 2) & 0x3333333333333333u);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u) >> 56);
}

/* Adds to a value that threads share, and returns the sum. */
static inline int64_t atomic_add(int64_t *value, int64_t change) {
#ifdef _MSC_VER
    return InterlockedExchangeAdd64(value, change) + change; /* The intrinsic of that name is for 64 bits only. */
#else
    return __atomic_add_fetch(value, change, __ATOMIC_SEQ_CST);
#endif
}

static inline double monotonic_seconds(void) {
#ifdef _WIN32
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
#endif
}

/* With small pages, page faults cost more than filling a large array does. */
static inline void prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t lead = (0 - (uintptr_t)block) % 4096;
    if (size >= (size_t)4 << 20) madvise((char *)block + lead, size - lead, MADV_HUGEPAGE);
#else
    (void)block, (void)size;
#endif
}

#endif
