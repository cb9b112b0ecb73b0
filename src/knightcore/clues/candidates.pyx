"""Pencil marks: the vertices that each step may still have, and the deductions that a person makes.

A gap's marks are found in two passes. The first spreads from one of its ends, a move for each step.
The second comes back from the other end, and keeps only the marks that lead there.
"""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libc.string cimport memcpy, memmove, memset

from knightcore.exact cimport OUT, Edges, Graph
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, require_memory, spend


@cython.final
@cython.internal
cdef class Candidates:
    cdef Edges edges
    cdef Graph graph
    cdef Arena arena
    cdef int32_t* vertex_at  # By step, or NONE.
    cdef int32_t* step_of  # By vertex, or NONE.
    cdef int32_t* marks  # The vertices of all steps, each step's together.
    cdef int32_t* first  # By step: where its marks begin,
    cdef int32_t* count  # and how many it has. A known step has one.
    cdef int32_t total
    cdef int32_t capacity
    cdef int64_t* stamped  # By vertex. Those that have the present `stamp` form a set.
    cdef int64_t stamp
    cdef int32_t* only_step  # By vertex, within one round of deductions.
    cdef int64_t* placed_at  # By step: the stamp when a deduction placed it.

    def __init__(self, Edges edges not None, int64_t capacity):
        cdef int32_t size = edges.graph.size
        self.edges, self.graph = edges, edges.graph
        self.capacity = <int32_t>min(capacity, MOST_TRANSITIONS // self.graph.problem.board.max_degree)
        require_memory(4 * <int64_t>self.capacity + 40 * <int64_t>size)
        self.arena = Arena()
        self.vertex_at, self.step_of = self.arena.ints(size), self.arena.ints(size)
        self.marks = self.arena.ints(<int64_t>self.capacity + size)
        self.first, self.count = self.arena.ints(size), self.arena.ints(size)
        self.stamped = <int64_t*>self.arena.zeros(size, sizeof(int64_t))
        self.only_step = self.arena.ints(size)
        self.placed_at = <int64_t*>self.arena.zeros(size, sizeof(int64_t))

    cdef int pencil_in(self, const int32_t* vertex_at, int32_t longest=INT32_MAX) except -1 nogil:
        """Find the marks that go with these known steps. Returns whether they fit the capacity.

        A gap of more than `longest` moves is passed over, and its marks must not be read.
        """
        cdef int32_t step, moves, size = self.graph.size
        memcpy(self.vertex_at, vertex_at, size * sizeof(int32_t))
        memset(self.step_of, NONE, size * sizeof(int32_t))
        self.total = 0
        for step in range(size):
            if vertex_at[step] != NONE:
                self.step_of[vertex_at[step]] = step
                self.first[step], self.count[step] = self.total, 1
                self.marks[self.total] = vertex_at[step]
                self.total += 1
        spend(self.edges.budget, size)
        for step in range(size):
            if vertex_at[step] != NONE:
                moves = gap_after(vertex_at, step, size)
                if moves <= longest and not mark_gap(self, step, moves):
                    return False
        return self.total <= self.capacity

    cdef int deduce(self, bint by_square, int32_t wanted) except -1 nogil:
        """Place each step that has one mark, and with `by_square` each that is a vertex's only mark.

        Goes on until the step `wanted` is placed, or with NONE until all are, and returns whether that
        came about. The known steps must be part of some tour.
        """
        cdef int32_t step, size = self.graph.size
        cdef int64_t round_stamp
        while not is_placed(self, wanted):
            self.stamp += 1
            round_stamp = self.stamp
            if not place_only_marks(self, by_square):
                return False
            for step in range(size):
                if self.vertex_at[step] != NONE:
                    narrow_gap(self, step, gap_after(self.vertex_at, step, size), round_stamp)
        return True


cdef enum:
    MOST_TRANSITIONS = 1 << 28  # Moves from all marks. Keeps the numbers of all that is built on them within 32 bits.
    SEVERAL = -2


cdef int mark_gap(Candidates pencil, int32_t start, int32_t moves) except -1 nogil:
    """Returns whether the gap's marks fit. It spreads from a square where it can: a hub has many arcs."""
    cdef int32_t size = pencil.graph.size, index, step, packed = pencil.total
    cdef int32_t direction = 1 if pencil.vertex_at[start] < pencil.graph.squares else -1
    cdef int32_t origin = start if direction == 1 else around(start + moves, size)
    for index in range(1, moves):
        if pencil.total > pencil.capacity:
            return False
        step = around(origin + index * direction, size)
        spread_marks(pencil, around(step - direction, size), step)
    for index in range(moves - 1, 0, -1):
        step = around(origin + index * direction, size)
        keep_marks_beside(pencil, around(step + direction, size), step)
    for index in range(1, moves):
        step = around(origin + index * direction, size)
        memmove(pencil.marks + packed, pencil.marks + pencil.first[step], pencil.count[step] * sizeof(int32_t))
        pencil.first[step] = packed
        packed += pencil.count[step]
    pencil.total = packed
    return True


cdef int spread_marks(Candidates pencil, int32_t beside, int32_t step) except -1 nogil:
    """Mark for `step` the unnumbered vertices that are a move from a mark of `beside`."""
    cdef int32_t index, arc, vertex, onward
    pencil.stamp += 1
    pencil.first[step] = pencil.total
    for index in range(pencil.count[beside]):
        vertex = pencil.marks[pencil.first[beside] + index]
        for arc in range(pencil.graph.first[vertex], pencil.graph.first[vertex + 1]):
            onward = pencil.graph.head[arc]
            if pencil.stamped[onward] != pencil.stamp and pencil.edges.state[arc] != OUT:
                pencil.stamped[onward] = pencil.stamp
                if pencil.step_of[onward] == NONE:
                    pencil.marks[pencil.total] = onward
                    pencil.total += 1
    pencil.count[step] = pencil.total - pencil.first[step]
    return spend(pencil.edges.budget, 6 * <int64_t>pencil.count[beside])


cdef int keep_marks_beside(Candidates pencil, int32_t beside, int32_t step) except -1 nogil:
    """Rub out the marks of `step` that are a move from no mark of `beside`."""
    cdef int32_t* marks = pencil.marks + pencil.first[step]
    cdef int32_t index, arc, kept = 0, count = pencil.count[step]
    pencil.stamp += 1
    for index in range(pencil.count[beside]):
        pencil.stamped[pencil.marks[pencil.first[beside] + index]] = pencil.stamp
    for index in range(count):
        for arc in range(pencil.graph.first[marks[index]], pencil.graph.first[marks[index] + 1]):
            if pencil.stamped[pencil.graph.head[arc]] == pencil.stamp and pencil.edges.state[arc] != OUT:
                marks[kept] = marks[index]
                kept += 1
                break
    pencil.count[step] = kept
    return spend(pencil.edges.budget, 4 * <int64_t>count)


cdef bint is_placed(Candidates pencil, int32_t wanted) noexcept nogil:
    cdef int32_t step
    if wanted != NONE:
        return pencil.vertex_at[wanted] != NONE
    for step in range(pencil.graph.size):
        if pencil.vertex_at[step] == NONE:
            return False
    return True


cdef int find_only_steps(Candidates pencil) except -1 nogil:
    """Write for each vertex the one unknown step that has a mark on it, or NONE, or SEVERAL."""
    cdef int32_t step, vertex, index
    memset(pencil.only_step, NONE, pencil.graph.size * sizeof(int32_t))
    for step in range(pencil.graph.size):
        if pencil.vertex_at[step] == NONE:
            for index in range(pencil.count[step]):
                vertex = pencil.marks[pencil.first[step] + index]
                pencil.only_step[vertex] = step if pencil.only_step[vertex] == NONE else SEVERAL
    return 0


cdef int place_only_marks(Candidates pencil, bint by_square) except -1 nogil:
    """One round of deductions. Returns how many steps it placed."""
    cdef int32_t step, vertex, placed = 0, size = pencil.graph.size
    if by_square:
        find_only_steps(pencil)
    for step in range(size):
        if pencil.vertex_at[step] == NONE and pencil.count[step] == 1:
            placed += place_step(pencil, step, pencil.marks[pencil.first[step]])
    for vertex in range(size if by_square else 0):
        if pencil.only_step[vertex] >= 0:
            placed += place_step(pencil, pencil.only_step[vertex], vertex)
    spend(pencil.edges.budget, pencil.total)
    return placed


cdef bint place_step(Candidates pencil, int32_t step, int32_t vertex) noexcept nogil:
    """Returns whether the step was unknown."""
    assert pencil.step_of[vertex] in (NONE, step)
    if pencil.vertex_at[step] != NONE:
        return False
    pencil.vertex_at[step], pencil.step_of[vertex] = vertex, step
    pencil.marks[pencil.first[step]], pencil.count[step] = vertex, 1
    pencil.placed_at[step] = pencil.stamp
    return True


cdef int narrow_gap(Candidates pencil, int32_t start, int32_t moves, int64_t round_stamp) except -1 nogil:
    """Bring a gap's marks up to date, if the last round took one of them or placed one of its ends."""
    cdef int32_t index, size = pencil.graph.size
    cdef bint changed = round_stamp in (pencil.placed_at[start], pencil.placed_at[around(start + moves, size)])
    for index in range(1, moves):
        changed |= rub_out_numbered(pencil, around(start + index, size))
    if changed:
        for index in range(1, moves):
            keep_marks_beside(pencil, around(start + index - 1, size), around(start + index, size))
        for index in range(moves - 1, 0, -1):
            keep_marks_beside(pencil, around(start + index + 1, size), around(start + index, size))
    return 0


cdef bint rub_out_numbered(Candidates pencil, int32_t step) noexcept nogil:
    """Returns whether the step had a mark on a numbered vertex."""
    cdef int32_t* marks = pencil.marks + pencil.first[step]
    cdef int32_t index, kept = 0, count = pencil.count[step]
    for index in range(count):
        marks[kept] = marks[index]
        kept += pencil.step_of[marks[index]] == NONE
    pencil.count[step] = kept
    return kept < count
