/* The vector form of the join's inner loop, chosen at run time. join.pyx has the portable form. */
#ifndef KNIGHTCORE_SHUFFLES_H
#define KNIGHTCORE_SHUFFLES_H

#include <stdint.h>

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>

static inline int has_shuffles(void) { return __builtin_cpu_supports("avx2"); }

/* Adds up the weights of those of `others` that make one cycle with `own`. `count` is even, `paths` 3 to 8.
 *
 * A pairing is a permutation of 16 bytes, so a shuffle composes two. Their product has two cycles of
 * length `paths` if they join well. If not, it has one of at most half that length, and so its second
 * power (up to 4 paths), or its third or fourth, leaves some end where it is. */
__attribute__((target("avx2"))) static void sum_joined_by_shuffles(
    const uint8_t *own, const uint8_t *others, const uint64_t *weights, int64_t count, int paths, uint64_t *sums) {
    const __m256i first = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)own));
    const __m256i ranks =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    /* Unused ranks become 0xFF, which nothing equals. */
    const __m256i ends = _mm256_or_si256(ranks, _mm256_cmpgt_epi8(ranks, _mm256_set1_epi8((char)(2 * paths - 1))));
    __m256i total = _mm256_setzero_si256();
    for (int64_t index = 0; index < count; index += 2) {
        __m256i once = _mm256_shuffle_epi8(first, _mm256_loadu_si256((const __m256i *)(others + 16 * index)));
        __m256i twice = _mm256_shuffle_epi8(once, once);
        __m256i fixed = paths <= 4 ? _mm256_cmpeq_epi8(twice, ends)
                                   : _mm256_or_si256(_mm256_cmpeq_epi8(_mm256_shuffle_epi8(twice, once), ends),
                                                     _mm256_cmpeq_epi8(_mm256_shuffle_epi8(twice, twice), ends));
        fixed = _mm256_or_si256(fixed, _mm256_shuffle_epi32(fixed, _MM_SHUFFLE(1, 0, 3, 2)));
        __m256i joined = _mm256_cmpeq_epi64(fixed, _mm256_setzero_si256());
        __m256i weight = _mm256_loadu_si256((const __m256i *)(weights + 2 * index));
        total = _mm256_add_epi64(total, _mm256_and_si256(joined, weight));
    }
    __m128i both = _mm_add_epi64(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    _mm_storeu_si128((__m128i *)sums, both);
}

#else

static inline int has_shuffles(void) { return 0; }
#define sum_joined_by_shuffles(own, others, weights, count, paths, sums) ((void)0)

#endif
#endif
