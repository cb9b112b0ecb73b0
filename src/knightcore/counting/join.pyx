"""Where the halves meet: adds up the pairs of states that make one cycle."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from knightcore.runtime cimport Arena, Budget, Buffer, Job, reserve, spend


cdef extern from "counting/shuffles.h" nogil:
    bint has_shuffles()
    void sum_joined_by_shuffles(
        const uint8_t* own, const uint8_t* others, const uint64_t* weights, int64_t count, int paths, uint64_t* sums
    )


cdef enum:
    STATES_PER_PART = 1 << 13

# Products are formed in digits of 32 bits, each in a word of 64, so that carries can wait.
cdef uint64_t DIGIT = 0xFFFFFFFFULL


cdef struct Half:
    # One group of states, and for each of its ranks the top's rank of the same vertex.
    Group group
    int limbs
    uint8_t common_rank[MOST_ENDS]


cdef object join(Layer top, Layer bottom, const Facing* facing, Workers workers, double share):
    """The number of Hamiltonian cycles. Where `top` is `bottom`, `facing` is its own inverse."""
    cdef Joining job = Joining()
    cdef int64_t part, digit
    job.top, job.bottom, job.facing, job.arena = top, bottom, facing[0], Arena()
    job.vectorized = workers.vectorized and has_shuffles()
    job.parts = max(1, min(top.patterns.count, top.states * top.limbs // STATES_PER_PART))
    job.digits = 2 * (top.limbs + bottom.limbs)
    job.totals = <uint64_t*>job.arena.zeros(job.parts * job.digits, sizeof(uint64_t))
    workers.run(job, share)
    total = 0
    for digit in range(job.digits - 1, -1, -1):
        total <<= 32
        for part in range(job.parts):
            total += job.totals[part * job.digits + digit]
    return total


@cython.final
cdef class Joining(Job):
    cdef Layer top, bottom
    cdef Facing facing
    cdef Arena arena
    cdef bint vectorized
    cdef int64_t digits
    cdef uint64_t* totals  # By part and digit.

    cdef int run_part(self, int64_t part, Budget budget) except -1 nogil:
        cdef Buffer scratch = Buffer(NULL, 0)
        cdef int64_t index, opposite, count = self.top.patterns.count
        try:
            for index in range(count * part // self.parts, count * (part + 1) // self.parts):
                opposite = index_facing(self.bottom.patterns, &self.facing, self.top.patterns.items[index])
                # With equal halves, two patterns give the same sum whichever is on top.
                if self.top is not self.bottom or index <= opposite:
                    self.join_groups(index, opposite, self.totals + part * self.digits, &scratch, budget)
                spend(budget, 32)
        finally:
            self.top.memory.release(&scratch)
        return 0

    cdef int join_groups(
        self, int64_t index, int64_t opposite, uint64_t* total, Buffer* scratch, Budget budget
    ) except -1 nogil:
        cdef int64_t pattern = self.top.patterns.items[index], facing = self.bottom.patterns.items[opposite]
        cdef Half few, many
        cdef int slot, ends = 0
        few.group, few.limbs = groups_of(self.top)[index], self.top.limbs
        many.group, many.limbs = groups_of(self.bottom)[opposite], self.bottom.limbs
        for slot in range(self.facing.count):
            if pattern >> 2 * self.facing.own[slot] & 1:
                few.common_rank[ends] = many.common_rank[rank_of(facing, self.facing.opposite[slot])] = ends
                ends += 1
        if few.group.count > many.group.count:
            few, many = many, few
        if not few.group.count:
            return 0

        cdef int64_t state, count = many.group.count + many.group.count % 2
        reserve(self.top.memory, scratch, 16 * (count + (count + 1) * many.limbs))
        cdef uint8_t* others = <uint8_t*>scratch.data
        cdef uint64_t* weights = <uint64_t*>(others + 16 * count)
        cdef uint64_t* sums = weights + 2 * count * many.limbs
        cdef uint8_t own[MOST_ENDS]
        cdef const uint64_t* words
        cdef int limb, twice = self.top is self.bottom and index != opposite
        lay_out(&many, ends, count, others, weights)
        for state in range(few.group.count):
            words = few.group.states + state * (1 + few.limbs)
            unpack(words[0], few.common_rank, ends, own)
            for limb in range(many.limbs):
                if self.vectorized and ends >= 6:
                    sum_joined_by_shuffles(own, others, weights + 2 * count * limb, count, ends // 2, sums + 2 * limb)
                else:
                    sum_joined(own, others, weights + 2 * count * limb, count, ends // 2, sums + 2 * limb)
            add_product(total, words + 1, few.limbs, sums, 2 * many.limbs, twice)
            spend(budget, (count + 4 * few.limbs) * many.limbs)
        return 0


cdef inline void unpack(uint64_t pairing, const uint8_t* common_rank, int ends, uint8_t* mates) noexcept nogil:
    cdef int rank
    for rank in range(MOST_ENDS):
        mates[rank] = rank
    for rank in range(ends):
        mates[common_rank[rank]] = common_rank[mate_of(pairing, rank)]


cdef void lay_out(const Half* half, int ends, int64_t count, uint8_t* others, uint64_t* weights) noexcept nogil:
    """A byte for each end, and for each limb a row of its two digits. Padding has no weight."""
    cdef const uint64_t* words
    cdef uint64_t value
    cdef int64_t state
    cdef int limb
    for state in range(count):
        words = half.group.states + min(state, half.group.count - 1) * (1 + half.limbs)
        unpack(words[0], half.common_rank, ends, others + 16 * state)
        for limb in range(half.limbs):
            value = words[1 + limb] if state < half.group.count else 0
            weights[2 * (count * limb + state)] = value & DIGIT
            weights[2 * (count * limb + state) + 1] = value >> 32


cdef inline void sum_joined(
    const uint8_t* own, const uint8_t* others, const uint64_t* weights, int64_t count, int paths, uint64_t* sums
) noexcept nogil:
    """Add up the weights of those of `others` with which a walk from end 0 takes in every path."""
    cdef uint64_t low = 0, high = 0, joined
    cdef int64_t state
    cdef int end, _
    for state in range(count):
        end, joined = 0, 1
        for _ in range(paths - 1):
            end = own[others[16 * state + end]]
            joined &= end != 0
        low += weights[2 * state] & -joined
        high += weights[2 * state + 1] & -joined
    sums[0], sums[1] = low, high


cdef inline void add_product(
    uint64_t* total, const uint64_t* limbs, int limb_count, uint64_t* digits, int digit_count, int doublings
) noexcept nogil:
    """Add limbs * digits << doublings to the total. Twice the sum of a layer's counts still fits its limbs."""
    cdef uint64_t carry = 0, factor, product
    cdef int own, other
    for other in range(digit_count):
        carry += digits[other] << doublings
        digits[other] = carry & DIGIT
        carry >>= 32
    for own in range(2 * limb_count):
        factor, carry = limbs[own // 2] >> 32 * (own % 2) & DIGIT, 0
        for other in range(digit_count if factor else 0):
            product = factor * digits[other]
            total[own + other] += (product & DIGIT) + carry
            carry = product >> 32
        total[own + digit_count] += carry
