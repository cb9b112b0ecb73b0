"""Learning from a conflict: a clause that keeps the search from meeting it again.

The values of the last level are traced back to their causes, until only one of them is left: the first
unique implication point (Marques-Silva and Sakallah, "GRASP", 1999). That value, and the causes from
earlier levels, cannot all hold.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from knightcore.runtime cimport Arena


@cython.final
@cython.internal
cdef class Analysis:
    cdef Assignment state
    cdef Clauses clauses
    cdef Activities order
    cdef Arena arena
    cdef int32_t* lesson  # The clause. Its first literal is of the last level, its second of the next highest.
    cdef int32_t length
    cdef int32_t glue
    cdef int32_t* causes  # Of one value.
    cdef uint8_t* involved  # By variable: whether the conflict was traced to it,
    cdef int32_t* involved_list  # and those variables.
    cdef int32_t involved_count
    cdef uint8_t* level_met  # By level.
    cdef int64_t looks  # At causes, so far.

    def __init__(self, Clauses clauses not None, Activities order not None):
        cdef int32_t variables = order.variables
        self.state, self.clauses, self.order = clauses.state, clauses, order
        self.arena = Arena()
        self.lesson, self.involved_list = self.arena.ints(variables), self.arena.ints(variables)
        self.causes = self.arena.ints(2 * variables)
        self.involved, self.level_met = self.arena.flags(variables), self.arena.flags(variables + 1)

    cdef int32_t analyse(self) noexcept nogil:
        """Write the lesson of the present conflict. Returns the level at which it first forces a value."""
        cdef int32_t index
        trace_back(self)
        drop_redundant(self)
        for index in range(self.involved_count):
            self.involved[self.involved_list[index]] = False
            self.order.bump(self.involved_list[index])
        self.order.age()
        return sort_out_levels(self)


cdef inline int32_t find_causes(Analysis analysis, int32_t variable, const Reason* reason) noexcept nogil:
    cdef int32_t count
    if reason.rule == CLAUSE:
        count = analysis.clauses.explain(variable, reason.cause, analysis.causes)
    else:
        count = explain(analysis.state, variable, reason, analysis.causes)
    analysis.looks += count
    return count


cdef void trace_back(Analysis analysis) noexcept nogil:
    cdef int32_t index, variable = analysis.state.conflict >> 1, position = analysis.state.top
    cdef const Reason* reason = &analysis.state.conflict_reason
    analysis.length, analysis.involved_count = 1, 0
    cdef int32_t untraced = involve(analysis, variable)  # The involved values of the last level.
    while True:
        for index in range(find_causes(analysis, variable, reason)):
            untraced += involve(analysis, analysis.causes[index])
        assert untraced > 0
        position -= 1
        while not analysis.involved[analysis.state.trail[position] >> 1]:
            position -= 1
        untraced -= 1
        if untraced == 0:
            analysis.lesson[0] = analysis.state.trail[position] ^ 1
            return
        variable = analysis.state.trail[position] >> 1
        reason = &analysis.state.reasons[variable]


cdef inline bint involve(Analysis analysis, int32_t variable) noexcept nogil:
    """Returns whether this is a new value of the last level. One of an earlier level joins the lesson."""
    cdef int32_t level = analysis.state.reasons[variable].level
    if analysis.involved[variable] or level == 0:
        return False
    analysis.involved[variable] = True
    analysis.involved_list[analysis.involved_count] = variable
    analysis.involved_count += 1
    if level == analysis.state.level:
        return True
    analysis.lesson[analysis.length] = denied(variable) if is_true(analysis.state, variable) else affirmed(variable)
    analysis.length += 1
    return False


cdef void drop_redundant(Analysis analysis) noexcept nogil:
    cdef int32_t index, kept = 1
    for index in range(1, analysis.length):
        analysis.lesson[kept] = analysis.lesson[index]
        kept += not follows_from_the_rest(analysis, analysis.lesson[index] >> 1)
    analysis.length = kept


cdef bint follows_from_the_rest(Analysis analysis, int32_t variable) noexcept nogil:
    cdef const Reason* reason = &analysis.state.reasons[variable]
    cdef int32_t index, cause
    if reason.rule == CHOSEN:
        return False
    for index in range(find_causes(analysis, variable, reason)):
        cause = analysis.causes[index]
        if not analysis.involved[cause] and analysis.state.reasons[cause].level:
            return False
    return True


cdef int32_t sort_out_levels(Analysis analysis) noexcept nogil:
    """Count the glue, and bring a literal of the next highest level to second place. Returns that level."""
    cdef int32_t* lesson = analysis.lesson
    cdef int32_t index, level, highest = 0
    analysis.glue = 1
    for index in range(1, analysis.length):
        level = analysis.state.reasons[lesson[index] >> 1].level
        analysis.glue += not analysis.level_met[level]
        analysis.level_met[level] = True
        if level > highest:
            highest = level
            lesson[1], lesson[index] = lesson[index], lesson[1]
    for index in range(1, analysis.length):
        analysis.level_met[analysis.state.reasons[lesson[index] >> 1].level] = False
    return highest
