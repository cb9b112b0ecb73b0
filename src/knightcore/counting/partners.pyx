"""For each pairing of one group: the summed counts of its *partners* in another, with which it makes one cycle.

Small groups try every two pairings, by walking the cycle. Large groups *contract*, which tries them all
at once. The highest of k ends has k - 1 possible mates. Laying that path down joins two paths of every
pairing of the other group, and leaves pairings of k - 2 ends, of which many are equal and add up:

    k ends:      1 column   of (k-1)(k-3)...1 rows      the other group's counts, by pairing
    k - 2 ends:  k - 1 columns  of (k-3)...1 rows       a column for each first path
    ...
    2 ends:      (k-1)(k-3)...1 columns of 1 row        the answer for each pairing

Each stage has the same number of cells, and adds whole rows, which compilers vectorize. For 12 ends that
is 300,000 additions, where two groups from the middle of the chessboard have three million pairs.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from knightcore.runtime cimport Budget, Buffer, MemoryLimit, reserve, spend

cdef enum:
    MOST_TABLED_ENDS = 14  # The table for 16 would take 120 MB, so their first path is laid down without one.
    CLOSES = 0xFFFF  # In place of the number of a pairing: the path closes a cycle too early.
    DIGIT_BITS = 32

cdef uint64_t DIGIT_MASK = 0xFFFFFFFFULL


cdef struct Mates:
    # A pairing with a byte for each end.
    uint8_t of[MOST_ENDS]


cdef struct Side:
    # One of two groups that face each other.
    Group group
    int limbs
    int ends
    uint8_t common_rank[MOST_ENDS]  # For each of its ranks, the rank that both sides give that vertex.


cdef inline int64_t pairings_of(int ends) noexcept nogil:
    cdef int64_t count = 1
    cdef int mates
    for mates in range(1, ends, 2):
        count *= mates
    return count


cdef inline int digits_of(const Side* side) noexcept nogil:
    """Sums must fit a word. Counts of one limb do, all together; longer ones are added up digit by digit."""
    return 1 if side.limbs == 1 else 2 * side.limbs


cdef inline uint64_t digit_of(const Side* side, int64_t state, int digit) noexcept nogil:
    cdef uint64_t limb = side.group.states[state * (1 + side.limbs) + 1 + digit // 2]
    return limb if side.limbs == 1 else limb >> DIGIT_BITS * (digit % 2) & DIGIT_MASK


cdef inline void unpack(const Side* side, int64_t state, Mates* mates) noexcept nogil:
    cdef uint64_t pairing = side.group.states[state * (1 + side.limbs)]
    cdef int rank
    for rank in range(side.ends):
        mates.of[side.common_rank[rank]] = side.common_rank[mate_of(pairing, rank)]


cdef inline void link(Mates* mates, int one, int other) noexcept nogil:
    mates.of[one], mates.of[other] = other, one


cdef inline int64_t take_number(Mates* mates, int ends) noexcept nogil:
    """The number of a pairing, which this uses up. Its lowest digit is the mate of the highest end."""
    cdef int64_t number = 0, unit = 1
    cdef int highest, mate
    for highest in range(ends - 1, 1, -2):
        mate = mates.of[highest]
        number += unit * mate
        unit *= highest
        link(mates, mate, mates.of[highest - 1])  # The end below the highest fills the gap.
    return number


cdef void unnumber(int64_t number, int ends, Mates* mates) noexcept nogil:
    cdef int digits[MOST_ENDS]
    cdef int highest
    for highest in range(ends - 1, 0, -2):
        digits[highest] = <int>(number % highest)
        number //= highest
    for highest in range(1, ends, 2):
        if digits[highest] != highest - 1:
            link(mates, highest - 1, mates.of[digits[highest]])
        link(mates, highest, digits[highest])


cdef inline int64_t contracted(Mates mates, int ends, int end) noexcept nogil:
    """The number of what is left of a pairing after a path from its highest end to `end`, or -1 for a cycle."""
    if mates.of[ends - 1] == end:
        return -1
    link(&mates, mates.of[ends - 1], mates.of[end])
    if end != ends - 2:
        link(&mates, end, mates.of[ends - 2])
    return take_number(&mates, ends - 2)


@cython.final
@cython.internal
@cython.no_gc
cdef class Partners:
    cdef MemoryLimit memory
    cdef int tabled_ends
    cdef Buffer tables[MOST_TABLED_ENDS + 1]  # By ends: `contracted` for each pairing and each end.

    def __cinit__(self, MemoryLimit memory not None):
        self.memory = memory

    def __dealloc__(self):
        for ends in range(self.tabled_ends + 1):
            self.memory.release(&self.tables[ends])

    cdef int prepare(self, int64_t states, Budget budget) except -1 nogil:
        """Make the tables that are smaller than the layer."""
        cdef int64_t number, rest
        cdef uint16_t* table
        cdef Mates mates
        cdef int ends, end
        for ends in range(4, MOST_TABLED_ENDS + 1, 2):
            if pairings_of(ends) * ends > states:
                break
            self.memory.resize(&self.tables[ends], pairings_of(ends) * (ends - 1) * sizeof(uint16_t))
            self.tabled_ends = ends
            table = <uint16_t*>self.tables[ends].data
            for number in range(pairings_of(ends)):
                unnumber(number, ends, &mates)
                for end in range(ends - 1):
                    rest = contracted(mates, ends, end)
                    table[number * (ends - 1) + end] = <uint16_t>(CLOSES if rest < 0 else rest)
                spend(budget, ends * ends)
        return 0

    cdef const uint64_t* add_up(
        self, const Side* own, const Side* other, int digit, Buffer* scratch, Budget budget
    ) except NULL nogil:
        """For each state of `own`, the sum of one digit of its partners' counts. The sums lie in `scratch`."""
        cdef int dense_ends = min(own.ends, MOST_TABLED_ENDS)
        # Both methods take time in proportion to the ends as well, and an addition is the quicker step.
        cdef bint walking_is_quicker = own.group.count * other.group.count < pairings_of(own.ends) * own.ends // 8
        cdef bint walks = walking_is_quicker or not 4 <= dense_ends <= self.tabled_ends
        cdef int64_t cells = pairings_of(dense_ends)
        cdef int64_t room = other.group.count * sizeof(Mates) if walks else 2 * cells * sizeof(uint64_t)
        reserve(self.memory, scratch, own.group.count * sizeof(uint64_t) + room)
        cdef uint64_t* sums = <uint64_t*>scratch.data
        if walks:
            add_up_by_walking(own, other, digit, sums, <Mates*>(sums + own.group.count), budget)
        elif own.ends == dense_ends:
            self.add_up_by_contracting(own, other, digit, sums, sums + own.group.count, budget)
        else:
            self.add_up_path_by_path(own, other, digit, sums, sums + own.group.count, budget)
        return sums

    cdef int add_up_by_contracting(
        self, const Side* own, const Side* other, int digit, uint64_t* sums, uint64_t* cells, Budget budget
    ) except -1 nogil:
        cdef int64_t state
        cdef Mates mates
        memset(cells, 0, pairings_of(own.ends) * sizeof(uint64_t))
        for state in range(other.group.count):
            unpack(other, state, &mates)
            cells[take_number(&mates, own.ends)] = digit_of(other, state, digit)
        cdef const uint64_t* answers = self.contract(cells, own.ends, budget)
        for state in range(own.group.count):
            unpack(own, state, &mates)
            sums[state] = answers[take_number(&mates, own.ends)]
        return 0

    cdef int add_up_path_by_path(
        self, const Side* own, const Side* other, int digit, uint64_t* sums, uint64_t* cells, Budget budget
    ) except -1 nogil:
        """For two ends more than the tables have: one round for each mate of the highest."""
        cdef int64_t state, number
        cdef const uint64_t* answers
        cdef Mates mates
        cdef int end, highest = own.ends - 1
        for end in range(highest):
            memset(cells, 0, pairings_of(MOST_TABLED_ENDS) * sizeof(uint64_t))
            for state in range(other.group.count):
                unpack(other, state, &mates)
                number = contracted(mates, own.ends, end)
                if number >= 0:
                    cells[number] += digit_of(other, state, digit)
                spend(budget, own.ends)
            answers = self.contract(cells, MOST_TABLED_ENDS, budget)
            for state in range(own.group.count):
                unpack(own, state, &mates)
                if mates.of[highest] == end:
                    sums[state] = answers[take_number(&mates, own.ends) // highest]
        return 0

    cdef const uint64_t* contract(self, uint64_t* cells, int all_ends, Budget budget) except NULL nogil:
        """From a count for each pairing, to the sum of its partners' counts. `cells` has room for both."""
        cdef int64_t size = pairings_of(all_ends), columns = 1
        cdef uint64_t* spare = cells + size
        cdef int ends
        for ends in range(all_ends, 2, -2):
            memset(spare, 0, size * sizeof(uint64_t))
            if columns == 1:  # The same call, but the compiler can drop its loop over columns.
                lay_down_path(cells, spare, <uint16_t*>self.tables[ends].data, ends, size, 1)
            else:
                lay_down_path(cells, spare, <uint16_t*>self.tables[ends].data, ends, size // columns, columns)
            cells, spare = spare, cells
            columns *= ends - 1
            spend(budget, size)
        return cells


cdef inline void lay_down_path(
    const uint64_t* before, uint64_t* after, const uint16_t* table, int ends, int64_t rows, int64_t columns
) noexcept nogil:
    cdef int64_t row, column, rest, end, choices = ends - 1
    cdef const uint64_t* source
    cdef uint64_t* target
    for row in range(rows):
        source = before + row * columns
        if columns == 1 and source[0] == 0:
            continue  # A group has only some of all pairings.
        for end in range(choices):
            rest = table[row * choices + end]
            if rest != CLOSES:
                target = after + (rest * choices + end) * columns
                for column in range(columns):
                    target[column] += source[column]


cdef int add_up_by_walking(
    const Side* own, const Side* other, int digit, uint64_t* sums, Mates* others, Budget budget
) except -1 nogil:
    """Two pairings are partners if a walk from end 0 does not come back before it has taken every path."""
    cdef int64_t state, candidate
    cdef uint64_t total, is_partner
    cdef Mates mates
    cdef int end, _
    for candidate in range(other.group.count):
        unpack(other, candidate, &others[candidate])
    for state in range(own.group.count):
        unpack(own, state, &mates)
        total = 0
        for candidate in range(other.group.count):
            end, is_partner = 0, 1
            for _ in range(own.ends // 2 - 1):
                end = mates.of[others[candidate].of[end]]
                is_partner &= end != 0
            total += is_partner * digit_of(other, candidate, digit)
        sums[state] = total
        spend(budget, other.group.count)
    return 0
