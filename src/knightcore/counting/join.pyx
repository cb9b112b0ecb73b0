"""Where the halves meet: adds up the products of the counts of all pairs of states that make one cycle."""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from knightcore.runtime cimport Arena, Budget, Buffer, Job, Workers, count_bits, spend

cdef enum:
    STATES_PER_PART = 1 << 15


cdef object join(Layer top, Layer bottom, const Facing* facing, Workers workers, double share):
    """The number of Hamiltonian cycles. Where `top` is `bottom`, `facing` is its own inverse."""
    cdef Joining job = Joining()
    cdef int64_t part, digit
    job.top, job.bottom, job.facing = top, bottom, facing[0]
    job.parts = max(1, min(top.states * top.limbs // STATES_PER_PART, top.patterns.count, MOST_CHUNKS))
    job.digits = 2 * (top.limbs + bottom.limbs) + 1
    job.arena = Arena()
    job.totals = <uint64_t*>job.arena.zeros(job.parts * job.digits, sizeof(uint64_t))
    job.partners = Partners(workers.memory)
    with nogil:
        job.partners.prepare(top.states + bottom.states, workers.budget)
    workers.run(job, share)
    total = 0
    for digit in reversed(range(job.digits)):
        total <<= DIGIT_BITS
        for part in range(job.parts):
            total += job.totals[part * job.digits + digit]
    return total


@cython.final
@cython.internal
cdef class Joining(Job):
    """Each part takes a run of the top's patterns."""

    cdef Layer top, bottom
    cdef Facing facing
    cdef Partners partners
    cdef Arena arena
    cdef int64_t digits
    cdef uint64_t* totals  # By part and digit. A digit of 32 bits has a word of 64, so that carries can wait.

    cdef int run_part(self, int64_t part, Budget budget, Buffer* scratch) except -1 nogil:
        cdef int64_t first = self.top.patterns.count * part // self.parts
        cdef int64_t last = self.top.patterns.count * (part + 1) // self.parts
        cdef int64_t opposites[SEARCHES_AT_ONCE]
        cdef int64_t index, opposite, count
        while first < last:
            count = min(last - first, SEARCHES_AT_ONCE)
            find_facing(self.bottom.patterns, &self.facing, self.top.patterns.items + first, count, opposites)
            for index in range(first, first + count):
                opposite = opposites[index - first]
                assert opposite >= 0, "only patterns that the other half can meet were kept"
                # With equal halves, two patterns give the same sum whichever is on top.
                if self.top is not self.bottom or index <= opposite:
                    self.join_groups(index, opposite, self.totals + part * self.digits, scratch, budget)
            first += count
            spend(budget, count * WORK_PER_SEARCH)
        return 0

    cdef int join_groups(
        self, int64_t index, int64_t opposite, uint64_t* total, Buffer* scratch, Budget budget
    ) except -1 nogil:
        cdef uint64_t times = 2 if self.top is self.bottom and index != opposite else 1
        cdef const uint64_t* sums
        cdef const uint64_t* limbs
        cdef int64_t state
        cdef int digit
        cdef Side few, many
        few.group, few.limbs = self.top.groups[index], self.top.limbs
        many.group, many.limbs = self.bottom.groups[opposite], self.bottom.limbs
        if not few.group.count or not many.group.count:
            return 0
        self.match_ranks(self.top.patterns.items[index], self.bottom.patterns.items[opposite], &few, &many)
        assert few.ends == count_bits(ends_of(self.bottom.patterns.items[opposite])), "the halves share their ends"
        assert few.ends >= 2, "each half has a vertex of its own, and no cycle closes within a half"
        if few.group.count > many.group.count:
            few, many = many, few
        for digit in range(digits_of(&many)):
            sums = self.partners.add_up(&few, &many, digit, scratch, budget)
            for state in range(few.group.count):
                limbs = few.group.states + state * (1 + few.limbs) + 1
                add_product(total + digit, limbs, few.limbs, times * sums[state])
            spend(budget, 4 * few.group.count * few.limbs + many.group.count)
        return 0

    cdef inline void match_ranks(self, int64_t above, int64_t below, Side* top, Side* bottom) noexcept nogil:
        """Both sides go by the top's ranks."""
        cdef int slot, ends = 0
        for slot in range(self.facing.count):
            if above >> 2 * self.facing.own[slot] & 1:
                top.common_rank[ends] = ends
                bottom.common_rank[rank_of(below, self.facing.opposite[slot])] = ends
                ends += 1
        top.ends = bottom.ends = ends


cdef inline void add_product(uint64_t* total, const uint64_t* limbs, int limb_count, uint64_t factor) noexcept nogil:
    cdef uint64_t own, low, high
    cdef int digit
    for digit in range(2 * limb_count):
        own = limbs[digit // 2] >> DIGIT_BITS * (digit % 2) & DIGIT_MASK
        low = own * (factor & DIGIT_MASK)
        high = own * (factor >> DIGIT_BITS)
        total[digit] += low & DIGIT_MASK
        total[digit + 1] += (low >> DIGIT_BITS) + (high & DIGIT_MASK)
        total[digit + 2] += high >> DIGIT_BITS
