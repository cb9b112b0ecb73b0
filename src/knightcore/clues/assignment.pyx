"""Values for a formula's variables, and what its constraints make of them.

A *literal* is twice a variable, plus 1 where it is negated. Each value is kept with the rule that gave
it, so that `explain` can say afterwards which earlier values it came from. That spares writing the
constraints out as clauses (lazy clause generation: Ohrimenko, Stuckey and Codish 2009).
"""

cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t
from libc.string cimport memset

from knightcore.model cimport NONE
from knightcore.runtime cimport Arena


cdef enum Rule:
    # Why a variable has its value. The comment begins with what the `cause` is.
    CHOSEN  # None: the search chose it.
    CLAUSE  # A clause, whose other literals are all false.
    RIVAL  # A true placing with the same step or the same vertex.
    QUOTA_FULL  # A quota of edges that has its two.
    QUOTA_SHORT  # A quota that needs all the variables which it has left.
    BUNDLE_EMPTY  # A bundle of the variable's own, with no transition left.
    BUNDLE_SINGLE  # A bundle of a true variable, whose last transition has this one.
    EDGE_UNUSED  # A true edge of the placing's vertex, along which it has no transition left.
    DEAD_END  # The only edge along which the placing has transitions left.


cdef struct Reason:
    Rule rule
    int32_t cause
    int32_t level  # How many choices had been made.
    int32_t position  # On the trail.


cdef struct Checkpoint:
    int32_t top
    int32_t dead_count


@cython.final
@cython.internal
cdef class Assignment:
    cdef Formula formula
    cdef Arena arena
    cdef int8_t* value  # By literal: 1 for true, -1 for false, 0 for neither.
    cdef Reason* reasons  # By variable.
    cdef int32_t* trail  # The true literals, in order.
    cdef int32_t top
    cdef int32_t settled  # How much of the trail has had its consequences drawn. The counts below go by it.
    cdef Checkpoint* checkpoints  # By level: the state before the next choice.
    cdef int32_t level
    cdef int32_t numbered  # True placings.
    cdef int32_t* quota_possible  # By quota: its variables that are not false,
    cdef int32_t* quota_true  # and those that are true.
    cdef int32_t* alive  # By bundle: its transitions that have no false variable.
    cdef int32_t* killer  # By transition: the first of its variables to be false, or NONE.
    cdef int32_t* dead  # The transitions that have a killer, in order.
    cdef int32_t dead_count
    cdef uint8_t* has_transition  # By placing. Scratch space, all zero between uses.
    cdef int32_t conflict  # A false literal that a rule made true, or NONE,
    cdef Reason conflict_reason  # and that rule.

    def __init__(self, Formula formula not None):
        cdef int32_t index, quotas = 3 * formula.graph.size
        self.formula = formula
        self.arena = Arena()
        self.value = <int8_t*>self.arena.flags(2 * formula.variables)
        self.reasons = <Reason*>self.arena.zeros(formula.variables, sizeof(Reason))
        self.trail = self.arena.ints(formula.variables)
        self.checkpoints = <Checkpoint*>self.arena.zeros(formula.variables, sizeof(Checkpoint))
        self.quota_possible, self.quota_true = self.arena.ints(quotas), self.arena.ints(quotas)
        self.alive = self.arena.ints(2 * formula.variables)
        self.killer, self.dead = self.arena.ints(formula.transitions), self.arena.ints(formula.transitions)
        self.has_transition = self.arena.flags(formula.placings)
        self.conflict = NONE
        memset(self.killer, NONE, formula.transitions * sizeof(int32_t))
        for index in range(quotas):
            self.quota_possible[index] = length_of(&formula.quotas, index)
        for index in range(2 * formula.variables):
            self.alive[index] = length_of(&formula.bundles, index)

    cdef bint begin(self) noexcept nogil:
        """Apply the rules that need no value to start them. Returns whether each quota has enough."""
        cdef int32_t index
        for index in range(3 * self.formula.graph.size):
            if self.quota_possible[index] < quota_size(self, index):
                return False
            check_quota(self, index)
        for index in range(self.formula.variables):
            check_bundle(self, 2 * index)
        return True

    cdef void choose(self, int32_t literal) noexcept nogil:
        assert self.settled == self.top and self.value[literal] == 0
        self.checkpoints[self.level] = Checkpoint(self.top, self.dead_count)
        self.level += 1
        imply(self, literal, CHOSEN, NONE)

    cdef void undo(self, int32_t level) noexcept nogil:
        """Go back to how things stood before choice number `level`, counted from 0."""
        cdef Checkpoint checkpoint = self.checkpoints[level]
        cdef int32_t literal, role, transition
        while self.top > checkpoint.top:
            self.top -= 1
            literal = self.trail[self.top]
            self.value[literal] = self.value[literal ^ 1] = 0
            if self.top < self.settled:
                count_literal(self, literal, -1)
        while self.dead_count > checkpoint.dead_count:
            self.dead_count -= 1
            transition = self.dead[self.dead_count]
            self.killer[transition] = NONE
            for role in range(3):
                self.alive[self.formula.bundles_of[3 * transition + role]] += 1
        self.settled, self.level, self.conflict = self.top, level, NONE


cdef inline int32_t affirmed(int32_t variable) noexcept nogil:
    return 2 * variable


cdef inline int32_t denied(int32_t variable) noexcept nogil:
    return 2 * variable + 1


cdef inline bint is_true(Assignment state, int32_t variable) noexcept nogil:
    return state.value[2 * variable] > 0


cdef inline bint is_false(Assignment state, int32_t variable) noexcept nogil:
    return state.value[2 * variable] < 0


cdef inline bint is_unset(Assignment state, int32_t variable) noexcept nogil:
    return state.value[2 * variable] == 0


cdef inline int32_t quota_size(Assignment state, int32_t quota) noexcept nogil:
    return 2 if quota >= 2 * state.formula.graph.size else 1


cdef inline void imply(Assignment state, int32_t literal, Rule rule, int32_t cause) noexcept nogil:
    if state.value[literal] == 0:
        state.reasons[literal >> 1] = Reason(rule, cause, state.level, state.top)
        state.trail[state.top] = literal
        state.top += 1
        state.value[literal], state.value[literal ^ 1] = 1, -1
    elif state.value[literal] < 0 and state.conflict == NONE:
        state.conflict = literal
        state.conflict_reason = Reason(rule, cause, state.level, state.top)


cdef inline void count_literal(Assignment state, int32_t literal, int32_t change) noexcept nogil:
    cdef const int32_t* quotas = state.formula.quotas_of + (literal & ~1)
    if literal & 1:
        state.quota_possible[quotas[0]] -= change
        state.quota_possible[quotas[1]] -= change
    else:
        state.quota_true[quotas[0]] += change
        state.quota_true[quotas[1]] += change
        state.numbered += change * (literal >> 1 < state.formula.placings)
