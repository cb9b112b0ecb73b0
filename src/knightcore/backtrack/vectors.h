/* The few operations that batch_method.h needs, in each instruction set. Read batches.pyx first. */
#ifndef KNIGHTCORE_VECTORS_H
#define KNIGHTCORE_VECTORS_H

#include <string.h>

#include "processor.h"

enum { SET_SIZE = 16, DE_BRUIJN = 0x09AF };
typedef uint16_t Set;
typedef struct { Set *targets, *own, *other; ptrdiff_t height; } Stack;
typedef void (*PlaceBatch)(const Set *neighbours, Stack *from, ptrdiff_t start, Stack *onto);

/* A different number from 0 to 15 for each set of one square. Unlike a count of zeros, any vector can compute it. */
static inline int slot_of(Set square) { return (Set)(square * DE_BRUIJN) >> 12; }

/* By a set of lanes to drop, out of eight: the bytes of the other lanes in order, and how many lanes those are. */
static uint16_t bytes_kept[256][8];
static uint8_t lanes_kept[256];

static inline void prepare_vectors(void) {
    for (int dropped = 0; dropped < 256; dropped++) {
        uint8_t count = 0;
        for (uint16_t lane = 0; lane < 8; lane++)
            if (!(dropped >> lane & 1)) bytes_kept[dropped][count++] = lane * 0x0202 + 0x0100;
        lanes_kept[dropped] = count;
    }
}

/* Portable: one position at a time, and still no branch that depends on it. */
#define NAMED(name) name##_portably
#define FUNCTION static inline
#define Vector Set
#define LANES 1
#define load(sets) *(sets)
#define both(a, b) ((a) & (b))
#define without(a, b) ((a) ^ (b))
#define lowest(set) ((set) & -(set))

FUNCTION Vector look_up_portably(const Set *table, Vector square) { return table[slot_of(square)]; }

FUNCTION ptrdiff_t write_portably(Stack to, Vector targets, Vector own, Vector other) {
    to.targets[to.height] = targets;
    to.own[to.height] = own;
    to.other[to.height] = other;
    return to.height + (targets != 0);
}
#include "batch_method.h"

#if defined(PROCESSOR_ARM64)
#define NAMED(name) name##_neon
#define FUNCTION static inline
#define Vector uint16x8_t
#define LANES 8
#define load vld1q_u16
#define both vandq_u16
#define without veorq_u16
#define lowest(sets) vbicq_u16(sets, vsubq_u16(sets, vdupq_n_u16(1)))

FUNCTION Vector look_up_neon(const Set *table, Vector square) {
    uint8x16x2_t halves = {{vreinterpretq_u8_u16(load(table)), vreinterpretq_u8_u16(load(table + 8))}};
    Vector slot = vshrq_n_u16(vmulq_n_u16(square, DE_BRUIJN), 12);
    Vector bytes = vmlaq_n_u16(vdupq_n_u16(0x0100), slot, 0x0202);
    return vreinterpretq_u16_u8(vqtbl2q_u8(halves, vreinterpretq_u8_u16(bytes)));
}

FUNCTION void store_neon(Set *to, Vector sets, Vector kept) {
    vst1q_u8((uint8_t *)to, vqtbl1q_u8(vreinterpretq_u8_u16(sets), vreinterpretq_u8_u16(kept)));
}

FUNCTION ptrdiff_t write_neon(Stack to, Vector targets, Vector own, Vector other) {
    static const uint16_t lane_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    size_t dropped = vaddvq_u16(both(vceqzq_u16(targets), load(lane_bits)));
    Vector kept = load(bytes_kept[dropped]);
    store_neon(to.targets + to.height, targets, kept);
    store_neon(to.own + to.height, own, kept);
    store_neon(to.other + to.height, other, kept);
    return to.height + lanes_kept[dropped];
}
#include "batch_method.h"

#elif defined(PROCESSOR_X86_64)
#define NAMED(name) name##_ssse3
#define FUNCTION COMPILED_FOR("ssse3")
#define Vector __m128i
#define LANES 8
#define load(sets) _mm_loadu_si128((const __m128i *)(sets))
#define both _mm_and_si128
#define without _mm_xor_si128
#define lowest(sets) both(sets, _mm_sub_epi16(_mm_setzero_si128(), sets))

/* A shuffle reaches half the table, and gives 0 where an index has its top bit set. Adding 0x70 sets it from 16 on. */
FUNCTION Vector look_up_ssse3(const Set *table, Vector square) {
    Vector slot = _mm_srli_epi16(_mm_mullo_epi16(square, _mm_set1_epi16(DE_BRUIJN)), 12);
    Vector lower = _mm_add_epi16(_mm_mullo_epi16(slot, _mm_set1_epi16(0x0202)), _mm_set1_epi16(0x7170));
    Vector upper = _mm_xor_si128(lower, _mm_set1_epi8(-128));
    return _mm_or_si128(_mm_shuffle_epi8(load(table), lower), _mm_shuffle_epi8(load(table + 8), upper));
}

FUNCTION ptrdiff_t write_ssse3(Stack to, Vector targets, Vector own, Vector other) {
    Vector zero = _mm_setzero_si128();
    size_t dropped = (unsigned)_mm_movemask_epi8(_mm_packs_epi16(_mm_cmpeq_epi16(targets, zero), zero));
    Vector kept = load(bytes_kept[dropped]);
    _mm_storeu_si128((Vector *)(to.targets + to.height), _mm_shuffle_epi8(targets, kept));
    _mm_storeu_si128((Vector *)(to.own + to.height), _mm_shuffle_epi8(own, kept));
    _mm_storeu_si128((Vector *)(to.other + to.height), _mm_shuffle_epi8(other, kept));
    return to.height + lanes_kept[dropped];
}
#include "batch_method.h"
#endif

#ifdef PROCESSOR_AVX
/* AVX2 shuffles each half of a vector on its own, so the halves are written apart. */
#define NAMED(name) name##_avx2
#define FUNCTION COMPILED_FOR("avx2")
#define Vector __m256i
#define LANES 16
#define load(sets) _mm256_loadu_si256((const __m256i *)(sets))
#define both _mm256_and_si256
#define without _mm256_xor_si256
#define lowest(sets) both(sets, _mm256_sub_epi16(_mm256_setzero_si256(), sets))

/* One shuffle finds the low bytes, and one the high. Each has the slot in the byte that it fills. */
FUNCTION Vector look_up_avx2(const Set *table, Vector square) {
    Vector low_bytes = _mm256_set1_epi16(0x00FF);
    Vector apart = _mm256_packus_epi16(both(load(table), low_bytes), _mm256_srli_epi16(load(table), 8));
    Vector product = _mm256_mullo_epi16(square, _mm256_set1_epi16(DE_BRUIJN));
    Vector low = _mm256_shuffle_epi8(_mm256_permute4x64_epi64(apart, 0x88), _mm256_srli_epi16(product, 12));
    Vector high = _mm256_shuffle_epi8(_mm256_permute4x64_epi64(apart, 0xDD), _mm256_srli_epi16(product, 4));
    return _mm256_blendv_epi8(high, low, low_bytes);
}

FUNCTION void store_avx2(Set *first_half, Set *second_half, Vector sets) {
    _mm_storeu_si128((__m128i *)first_half, _mm256_castsi256_si128(sets));
    _mm_storeu_si128((__m128i *)second_half, _mm256_extracti128_si256(sets, 1));
}

FUNCTION ptrdiff_t write_avx2(Stack to, Vector targets, Vector own, Vector other) {
    Vector zero = _mm256_setzero_si256();
    unsigned dropped = _mm256_movemask_epi8(_mm256_packs_epi16(_mm256_cmpeq_epi16(targets, zero), zero));
    size_t first = dropped & 0xFF, second = dropped >> 16;
    ptrdiff_t middle = to.height + lanes_kept[first];
    Vector kept = _mm256_loadu2_m128i((const __m128i *)bytes_kept[second], (const __m128i *)bytes_kept[first]);
    store_avx2(to.targets + to.height, to.targets + middle, _mm256_shuffle_epi8(targets, kept));
    store_avx2(to.own + to.height, to.own + middle, _mm256_shuffle_epi8(own, kept));
    store_avx2(to.other + to.height, to.other + middle, _mm256_shuffle_epi8(other, kept));
    return middle + lanes_kept[second];
}
#include "batch_method.h"

#define NAMED(name) name##_avx512
#define FUNCTION COMPILED_FOR("avx512f,avx512bw,avx512vbmi2,popcnt")
#define Vector __m512i
#define LANES 32
#define load _mm512_loadu_si512
#define both _mm512_and_si512
#define without _mm512_xor_si512
#define lowest(sets) both(sets, _mm512_sub_epi16(_mm512_setzero_si512(), sets))

FUNCTION Vector look_up_avx512(const Set *table, Vector square) {
    Vector slot = _mm512_srli_epi16(_mm512_mullo_epi16(square, _mm512_set1_epi16(DE_BRUIJN)), 12);
    return _mm512_permutexvar_epi16(slot, _mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)table)));
}

/* The form of compress that stores to memory is very slow on AMD's Zen 4. */
FUNCTION ptrdiff_t write_avx512(Stack to, Vector targets, Vector own, Vector other) {
    __mmask32 kept = _mm512_test_epi16_mask(targets, targets);
    _mm512_storeu_si512(to.targets + to.height, _mm512_mask_compress_epi16(targets, kept, targets));
    _mm512_storeu_si512(to.own + to.height, _mm512_mask_compress_epi16(own, kept, own));
    _mm512_storeu_si512(to.other + to.height, _mm512_mask_compress_epi16(other, kept, other));
    return to.height + _mm_popcnt_u32(kept);
}
#include "batch_method.h"
#endif

/* The method for the widest vectors of at most so many bits. */
static inline PlaceBatch method_for(int bits) {
#ifdef PROCESSOR_AVX
    if (bits >= 512) return place_avx512;
    if (bits >= 256) return place_avx2;
#endif
#if defined(PROCESSOR_ARM64)
    if (bits >= 128) return place_neon;
#elif defined(PROCESSOR_X86_64)
    if (bits >= 128) return place_ssse3;
#endif
    return place_portably;
}

#endif
