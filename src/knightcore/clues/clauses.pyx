"""Clauses: sets of literals, of which one at least is true.

A clause can force a value only when all its literals but one are false. So it is looked at only when
one of two *watched* literals becomes false (Moskewicz and others, "Chaff", 2001).
"""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libc.string cimport memcpy, memmove, memset

from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, require_memory

cdef enum:
    # A clause is a run of integers in the store, and is named by where that begins.
    CLAUSE_LENGTH = 0
    CLAUSE_GLUE = 1  # The levels among its literals. Few mark a useful one (Audemard and Simon 2009).
    CLAUSE_NEXT = 2  # Two entries: the next watch on each of its watched literals.
    CLAUSE_LITERALS = 4  # The watched ones first.

    PERMANENT = 0  # The glue of a clause that is part of the puzzle.
    MOST_GLUE = 63
    FIRST_STORE = 1 << 14


@cython.final
@cython.internal
cdef class Clauses:
    cdef Assignment state
    cdef Arena arena
    cdef int32_t* watches  # By literal: its first watch, or NONE. A watch is twice a clause, plus 0 or 1.
    cdef Arena store_arena
    cdef int32_t* store
    cdef int32_t used
    cdef int32_t capacity
    cdef int32_t learned  # The clauses that are not permanent.
    cdef int64_t visits  # To clauses, so far.

    def __init__(self, Assignment state not None):
        self.state = state
        self.arena = Arena()
        self.watches = self.arena.ints(2 * state.formula.variables)
        memset(self.watches, NONE, 2 * sizeof(int32_t) * state.formula.variables)

    cdef int make_room(self, int32_t length) except -1 nogil:
        """For one more clause."""
        if self.capacity - self.used < CLAUSE_LITERALS + length:
            with gil:
                grow_store(self, FIRST_STORE + 2 * <int64_t>self.used + CLAUSE_LITERALS + length)
        return 0

    cdef int32_t add(self, const int32_t* literals, int32_t length, int32_t glue) noexcept nogil:
        cdef int32_t clause = self.used
        assert 2 <= length <= self.capacity - self.used - CLAUSE_LITERALS
        self.store[clause + CLAUSE_LENGTH] = length
        self.store[clause + CLAUSE_GLUE] = min(glue, MOST_GLUE)
        memcpy(self.store + clause + CLAUSE_LITERALS, literals, length * sizeof(int32_t))
        self.used += CLAUSE_LITERALS + length
        self.learned += glue != PERMANENT
        watch(self, clause, 0)
        watch(self, clause, 1)
        return clause

    cdef void visit(self, int32_t falsified) noexcept nogil:
        """Each clause that watches a literal which has become false watches another, or forces a value."""
        cdef int32_t* link = &self.watches[falsified]
        cdef int32_t* literals
        cdef int32_t clause, side, index, length
        while link[0] != NONE and self.state.conflict == NONE:
            clause, side = link[0] >> 1, link[0] & 1
            literals = self.store + clause + CLAUSE_LITERALS
            self.visits += 1
            if self.state.value[literals[side ^ 1]] <= 0:
                index, length = 2, self.store[clause + CLAUSE_LENGTH]
                while index < length and self.state.value[literals[index]] < 0:
                    index += 1
                if index < length:
                    literals[side], literals[index] = literals[index], falsified
                    link[0] = self.store[clause + CLAUSE_NEXT + side]
                    watch(self, clause, side)
                    continue
                imply(self.state, literals[side ^ 1], CLAUSE, clause)
            link = &self.store[clause + CLAUSE_NEXT + side]

    cdef int32_t explain(self, int32_t variable, int32_t clause, int32_t* causes) noexcept nogil:
        """Write the clause's other variables. Returns how many there are."""
        cdef int32_t index, count = 0
        for index in range(self.store[clause + CLAUSE_LENGTH]):
            causes[count] = self.store[clause + CLAUSE_LITERALS + index] >> 1
            count += causes[count] != variable
        return count

    cdef void forget_half(self) noexcept nogil:
        """Drop the learned clauses with the most glue, the oldest first, but none that explains a value."""
        cdef int32_t to_drop[MOST_GLUE + 1]
        cdef int32_t clause = 0, kept = 0, glue, size
        cdef Reason* reason
        choose_drops(self, to_drop)
        memset(self.watches, NONE, 2 * sizeof(int32_t) * self.state.formula.variables)
        while clause < self.used:
            glue, size = self.store[clause + CLAUSE_GLUE], CLAUSE_LITERALS + self.store[clause + CLAUSE_LENGTH]
            reason = reason_given_by(self, clause)
            if to_drop[glue] and reason == NULL:
                to_drop[glue] -= 1
                self.learned -= 1
            else:
                memmove(self.store + kept, self.store + clause, size * sizeof(int32_t))
                if reason != NULL:
                    reason.cause = kept
                watch(self, kept, 0)
                watch(self, kept, 1)
                kept += size
            clause += size
        self.used = kept


cdef inline void watch(Clauses clauses, int32_t clause, int32_t side) noexcept nogil:
    cdef int32_t literal = clauses.store[clause + CLAUSE_LITERALS + side]
    clauses.store[clause + CLAUSE_NEXT + side] = clauses.watches[literal]
    clauses.watches[literal] = 2 * clause + side


cdef int grow_store(Clauses clauses, int64_t capacity) except -1:
    if 2 * capacity > INT32_MAX:
        raise MemoryError("the search has learned more than it can hold")
    require_memory(capacity * sizeof(int32_t))
    cdef Arena arena = Arena()
    cdef int32_t* store = arena.ints(capacity)
    if clauses.used:
        memcpy(store, clauses.store, clauses.used * sizeof(int32_t))
    clauses.store_arena, clauses.store, clauses.capacity = arena, store, <int32_t>capacity
    return 0


cdef void choose_drops(Clauses clauses, int32_t* to_drop) noexcept nogil:
    """Write, by glue, how many clauses are to go."""
    cdef int32_t glue, clause = 0, left = clauses.learned // 2
    memset(to_drop, 0, (MOST_GLUE + 1) * sizeof(int32_t))
    while clause < clauses.used:
        to_drop[clauses.store[clause + CLAUSE_GLUE]] += 1
        clause += CLAUSE_LITERALS + clauses.store[clause + CLAUSE_LENGTH]
    for glue in range(MOST_GLUE, -1, -1):
        to_drop[glue] = min(to_drop[glue], left)
        left -= to_drop[glue]
    assert to_drop[PERMANENT] == 0


cdef Reason* reason_given_by(Clauses clauses, int32_t clause) noexcept nogil:
    """The reason of the value that the clause forced, or NULL."""
    cdef int32_t side, literal
    cdef Reason* reason
    for side in range(2):
        literal = clauses.store[clause + CLAUSE_LITERALS + side]
        reason = &clauses.state.reasons[literal >> 1]
        if clauses.state.value[literal] > 0 and reason.rule == CLAUSE and reason.cause == clause:
            return reason
    return NULL
