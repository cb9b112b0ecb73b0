/* place_portably of batches.pyx, for eight positions at once. Read that first. This is chosen at run time. */
#ifndef KNIGHTCORE_BATCHES_AVX2_H
#define KNIGHTCORE_BATCHES_AVX2_H

#include <Python.h>
#include <stdint.h>

enum { LANES = 8 };

/* gcc for Windows is left out, because it does not align the stack for AVX. */
#if defined(__x86_64__) && (defined(__clang__) || defined(__GNUC__)) && !defined(_WIN32)
#define AVX2_FUNCTION __attribute__((target("avx2"))) static inline
#define processor_has_avx2() __builtin_cpu_supports("avx2")
#elif defined(_M_X64) && defined(_MSC_VER) && !defined(__clang__) && !defined(_M_ARM64EC)
#include <windows.h>
#define AVX2_FUNCTION static __forceinline
#define processor_has_avx2() IsProcessorFeaturePresent(40 /* PF_AVX2_INSTRUCTIONS_AVAILABLE */)
#endif

#ifdef AVX2_FUNCTION
#include <immintrin.h>

/* By a set of lanes to drop: the other lanes, in order, and how many they are. */
static int32_t lanes_kept[1 << LANES][LANES];
static uint8_t count_kept[1 << LANES];

/* Fills the tables, and says whether this processor can run place_with_avx2. */
static int prepare_avx2(void) {
    for (int dropped = 0; dropped < 1 << LANES; dropped++) {
        int count = 0;
        for (int lane = 0; lane < LANES; lane++)
            if (!(dropped >> lane & 1)) lanes_kept[dropped][count++] = lane;
        count_kept[dropped] = (uint8_t)count;
    }
    return processor_has_avx2() != 0;
}

AVX2_FUNCTION __m256i load_lanes(const void *words) { return _mm256_loadu_si256((const __m256i *)words); }

/* lowest_bit of each lane, in its low five bits. A lane has one bit set, so as a float it is all exponent. */
AVX2_FUNCTION __m256i number_of(__m256i square) {
    __m256 power = _mm256_cvtepi32_ps(square);
    __m256 doubled = _mm256_add_ps(power, power); /* The exponent's bias becomes 128, a multiple of 32. */
    return _mm256_srli_epi32(_mm256_castps_si256(doubled), 23);
}

/* In each lane, `set` or `clear` by one bit of the index. */
AVX2_FUNCTION __m256i by_index_bit(__m256i index, int bit, __m256i clear, __m256i set) {
    __m256 sign = _mm256_castsi256_ps(_mm256_slli_epi32(index, 31 - bit));
    return _mm256_castps_si256(_mm256_blendv_ps(_mm256_castsi256_ps(clear), _mm256_castsi256_ps(set), sign));
}

/* A table of 32 words, a quarter at a time. A gather would do it, but is slow on many processors. */
AVX2_FUNCTION __m256i look_up(const __m256i *quarters, __m256i index) {
    __m256i first = _mm256_permutevar8x32_epi32(quarters[0], index);
    __m256i second = _mm256_permutevar8x32_epi32(quarters[1], index);
    __m256i third = _mm256_permutevar8x32_epi32(quarters[2], index);
    __m256i fourth = _mm256_permutevar8x32_epi32(quarters[3], index);
    return by_index_bit(index, 4, by_index_bit(index, 3, first, second), by_index_bit(index, 3, third, fourth));
}

/* Writes eight positions, those with targets first, and returns how many have targets. */
AVX2_FUNCTION int write_positions(__m256i targets, __m256i vacant, uint32_t *new_targets, uint32_t *new_vacant) {
    __m256i stuck = _mm256_cmpeq_epi32(targets, _mm256_setzero_si256());
    unsigned dropped = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(stuck));
    __m256i kept = load_lanes(lanes_kept[dropped]);
    _mm256_storeu_si256((__m256i *)new_targets, _mm256_permutevar8x32_epi32(targets, kept));
    _mm256_storeu_si256((__m256i *)new_vacant, _mm256_permutevar8x32_epi32(vacant, kept));
    return count_kept[dropped];
}

/* `count` is a multiple of LANES. */
AVX2_FUNCTION Py_ssize_t place_with_avx2(
    const uint32_t *neighbours, uint32_t tour_ends,
    const uint32_t *targets, const uint32_t *vacant, Py_ssize_t count,
    uint32_t *new_targets, uint32_t *new_vacant) {
    const __m256i zero = _mm256_setzero_si256();
    const __m256i ends = _mm256_set1_epi32((int32_t)tour_ends);
    __m256i quarters[4], tours = zero;
    Py_ssize_t written = 0;
    for (int quarter = 0; quarter < 4; quarter++) quarters[quarter] = load_lanes(neighbours + quarter * LANES);

    for (Py_ssize_t position = 0; position < count; position += LANES) {
        __m256i choices = load_lanes(targets + position);
        __m256i vacant_before = load_lanes(vacant + position);
        __m256i target = _mm256_and_si256(choices, _mm256_sub_epi32(zero, choices));
        __m256i later = _mm256_xor_si256(choices, target);
        __m256i onward = _mm256_and_si256(look_up(quarters, number_of(target)), vacant_before);
        __m256i vacant_after = _mm256_xor_si256(vacant_before, target);
        tours = _mm256_or_si256(tours, _mm256_cmpeq_epi32(_mm256_and_si256(target, ends), vacant_before));

        written += write_positions(later, vacant_before, new_targets + written, new_vacant + written);
        written += write_positions(onward, vacant_after, new_targets + written, new_vacant + written);
    }
    return _mm256_testz_si256(tours, tours) ? written : -1; /* MET_A_TOUR */
}

#else

static int prepare_avx2(void) { return 0; }
#define place_with_avx2 NULL

#endif
#endif
