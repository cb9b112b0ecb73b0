/* place_portably of batches.pyx, for eight or sixteen positions at once. Read that first.
 *
 * Each function is compiled for its own instructions, and is chosen at run time. Both work on whole vectors:
 * they read the empty positions that follow a batch, and may write up to one vector past their results.
 */
#ifndef KNIGHTCORE_BATCHES_X86_H
#define KNIGHTCORE_BATCHES_X86_H

#include <Python.h>
#include <stdint.h>

enum { AVX2_LANES = 8, AVX512_LANES = 16, MET_A_TOUR = -1 };

/* gcc for Windows is left out, because it does not align the stack for AVX. */
#if defined(__x86_64__) && (defined(__clang__) || defined(__GNUC__)) && !defined(_WIN32)
#define AVX2_FUNCTION __attribute__((target("avx2,popcnt"))) static inline
#define AVX512_FUNCTION __attribute__((target("avx512f,popcnt"))) static inline
#define processor_has_avx2() __builtin_cpu_supports("avx2")
#define processor_has_avx512() __builtin_cpu_supports("avx512f")
#elif defined(_M_X64) && defined(_MSC_VER) && !defined(__clang__) && !defined(_M_ARM64EC)
#include <windows.h>
#define AVX2_FUNCTION static __forceinline
#define AVX512_FUNCTION static __forceinline
#define processor_has_avx2() IsProcessorFeaturePresent(40 /* PF_AVX2_INSTRUCTIONS_AVAILABLE */)
#define processor_has_avx512() IsProcessorFeaturePresent(41 /* PF_AVX512F_INSTRUCTIONS_AVAILABLE */)
#endif

#ifdef AVX2_FUNCTION
#include <immintrin.h>

/* By a set of AVX2 lanes to drop: the other lanes, in order. */
static int32_t lanes_kept[1 << AVX2_LANES][AVX2_LANES];

/* Fills that table, and returns how many positions this processor can take at once. */
static int prepare_lanes(void) {
    for (int dropped = 0; dropped < 1 << AVX2_LANES; dropped++) {
        int count = 0;
        for (int lane = 0; lane < AVX2_LANES; lane++)
            if (!(dropped >> lane & 1)) lanes_kept[dropped][count++] = lane;
    }
    return processor_has_avx512() ? AVX512_LANES : processor_has_avx2() ? AVX2_LANES : 1;
}

/* AVX2 */

AVX2_FUNCTION __m256i load_8(const void *words) { return _mm256_loadu_si256((const __m256i *)words); }

/* lowest_bit of each lane, in its low five bits. A lane has one bit set, so as a float it is all exponent. */
AVX2_FUNCTION __m256i number_8(__m256i square) {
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
AVX2_FUNCTION __m256i look_up_8(const __m256i *quarters, __m256i index) {
    __m256i first = _mm256_permutevar8x32_epi32(quarters[0], index);
    __m256i second = _mm256_permutevar8x32_epi32(quarters[1], index);
    __m256i third = _mm256_permutevar8x32_epi32(quarters[2], index);
    __m256i fourth = _mm256_permutevar8x32_epi32(quarters[3], index);
    return by_index_bit(index, 4, by_index_bit(index, 3, first, second), by_index_bit(index, 3, third, fourth));
}

/* Writes eight positions, those with targets first, and returns how many have targets. */
AVX2_FUNCTION Py_ssize_t write_8(__m256i targets, __m256i vacant, uint32_t *new_targets, uint32_t *new_vacant) {
    __m256i stuck = _mm256_cmpeq_epi32(targets, _mm256_setzero_si256());
    unsigned dropped = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(stuck));
    __m256i kept = load_8(lanes_kept[dropped]);
    _mm256_storeu_si256((__m256i *)new_targets, _mm256_permutevar8x32_epi32(targets, kept));
    _mm256_storeu_si256((__m256i *)new_vacant, _mm256_permutevar8x32_epi32(vacant, kept));
    return AVX2_LANES - _mm_popcnt_u32(dropped);
}

AVX2_FUNCTION Py_ssize_t place_with_avx2(
    const uint32_t *neighbours, uint32_t tour_ends,
    const uint32_t *targets, const uint32_t *vacant, Py_ssize_t count,
    uint32_t *new_targets, uint32_t *new_vacant) {
    const __m256i zero = _mm256_setzero_si256();
    const __m256i ends = _mm256_set1_epi32((int32_t)tour_ends);
    __m256i quarters[4];
    Py_ssize_t written = 0;
    for (int quarter = 0; quarter < 4; quarter++) quarters[quarter] = load_8(neighbours + quarter * AVX2_LANES);

    for (Py_ssize_t position = 0; position < count; position += AVX2_LANES) {
        __m256i choices = load_8(targets + position);
        __m256i vacant_before = load_8(vacant + position);
        __m256i target = _mm256_and_si256(choices, _mm256_sub_epi32(zero, choices));
        __m256i later = _mm256_xor_si256(choices, target);
        __m256i onward = _mm256_and_si256(look_up_8(quarters, number_8(target)), vacant_before);
        __m256i vacant_after = _mm256_xor_si256(vacant_before, target);
        if (tour_ends) {
            __m256i last_square = _mm256_and_si256(target, _mm256_cmpeq_epi32(vacant_after, zero));
            if (!_mm256_testz_si256(last_square, ends)) return MET_A_TOUR;
        }
        written += write_8(later, vacant_before, new_targets + written, new_vacant + written);
        written += write_8(onward, vacant_after, new_targets + written, new_vacant + written);
    }
    return written;
}

/* AVX-512, which has one instruction for the table, and one for dropping lanes */

AVX512_FUNCTION __m512i number_16(__m512i square) {
    __m512 power = _mm512_cvtepi32_ps(square);
    return _mm512_srli_epi32(_mm512_castps_si512(_mm512_add_ps(power, power)), 23);
}

/* The form of compress that stores to memory is very slow on AMD's Zen 4. */
AVX512_FUNCTION Py_ssize_t write_16(__m512i targets, __m512i vacant, uint32_t *new_targets, uint32_t *new_vacant) {
    __mmask16 kept = _mm512_test_epi32_mask(targets, targets);
    _mm512_storeu_si512(new_targets, _mm512_mask_compress_epi32(targets, kept, targets));
    _mm512_storeu_si512(new_vacant, _mm512_mask_compress_epi32(vacant, kept, vacant));
    return _mm_popcnt_u32(kept);
}

AVX512_FUNCTION Py_ssize_t place_with_avx512(
    const uint32_t *neighbours, uint32_t tour_ends,
    const uint32_t *targets, const uint32_t *vacant, Py_ssize_t count,
    uint32_t *new_targets, uint32_t *new_vacant) {
    const __m512i zero = _mm512_setzero_si512();
    const __m512i ends = _mm512_set1_epi32((int32_t)tour_ends);
    const __m512i lower = _mm512_loadu_si512(neighbours), upper = _mm512_loadu_si512(neighbours + AVX512_LANES);
    Py_ssize_t written = 0;

    for (Py_ssize_t position = 0; position < count; position += AVX512_LANES) {
        __m512i choices = _mm512_loadu_si512(targets + position);
        __m512i vacant_before = _mm512_loadu_si512(vacant + position);
        __m512i target = _mm512_and_si512(choices, _mm512_sub_epi32(zero, choices));
        __m512i later = _mm512_xor_si512(choices, target);
        __m512i onward = _mm512_and_si512(_mm512_permutex2var_epi32(lower, number_16(target), upper), vacant_before);
        __m512i vacant_after = _mm512_xor_si512(vacant_before, target);
        if (tour_ends) {
            __mmask16 filled = _mm512_cmpeq_epi32_mask(vacant_after, zero);
            if (_mm512_mask_test_epi32_mask(filled, target, ends)) return MET_A_TOUR;
        }
        written += write_16(later, vacant_before, new_targets + written, new_vacant + written);
        written += write_16(onward, vacant_after, new_targets + written, new_vacant + written);
    }
    return written;
}

#else

static int prepare_lanes(void) { return 1; }
#define place_with_avx2 NULL
#define place_with_avx512 NULL

#endif
#endif
