"""The deductions of candidates.pyx one at a time, for hints: of all that apply, the easiest to see."""

cimport cython
from libc.stdint cimport INT32_MAX, int32_t, int64_t
from libc.string cimport memset

from knightcore.exact cimport Edges, Graph, step_of_hub
from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport Arena, Budget, spend

from knightcore.clues.findings import Finding, Ground

cdef enum:
    EASY_GAP = 6  # Moves. These gaps are tried first, since they are quick to mark and to see.
    HINT_MARKS = 1 << 22  # Longer gaps are left out if the pencil marks would be more than this,
    HINT_MARKS_PER_VERTEX = 8  # and this for each vertex.


@cython.final
cdef class Reasoner:
    """The known steps are the problem's pins, and those placed since. The problem passes the quick proofs."""

    cdef Graph graph
    cdef Budget budget
    cdef Candidates pencil
    cdef Arena arena
    cdef int32_t* known  # By step: its vertex, or NONE. The hubs are known once any square is.

    def __init__(self, Problem problem not None, Budget budget not None):
        cdef Edges edges = Edges(problem.repinned(()), budget)  # As in a Draft, only the marks rule anything out.
        cdef int64_t size = edges.graph.size
        self.graph, self.budget = edges.graph, budget
        self.pencil = Candidates(edges, min(size * size, HINT_MARKS + HINT_MARKS_PER_VERTEX * size))
        self.arena = Arena()
        self.known = self.arena.ints(size)
        memset(self.known, NONE, size * sizeof(int32_t))
        for step, square in problem.pins:
            self.place(step, square)

    cpdef int place(self, int32_t step, int32_t square) except -1:
        cdef int32_t hub, vertex = self.graph.vertex_of[square]
        self.known[step] = vertex
        for hub in range(self.graph.squares, self.graph.size):
            self.known[step_of_hub(self.graph, hub, vertex, step)] = hub
        return spend(self.budget, 4)

    def next_finding(self):
        """The known steps are a part of some tour, and not the whole of it."""
        if self.known[self.graph.squares] == NONE:
            return Finding(Ground.TRIAL, 0, [])
        cdef bint fits = self.mark(EASY_GAP)
        finding = self.only_exit() or (self.only_square(EASY_GAP) if fits else None)
        if finding is not None:
            return finding
        if not self.mark(INT32_MAX):
            return Finding(Ground.TRIAL, self.first_beside_known(), [])
        return self.only_square(INT32_MAX) or self.only_number() or self.trial()

    def stranded_step(self):
        """A step with no pencil mark, in the shortest gap that cannot be crossed. Or None."""
        cdef int32_t start, moves, step = NONE, shortest = INT32_MAX
        if not self.mark(INT32_MAX):
            return None
        for start in range(self.graph.size):
            moves = self.gap_from(start)
            if 1 < moves < shortest and not self.pencil.count[around(start + 1, self.graph.size)]:
                step, shortest = around(start + 1, self.graph.size), moves
        return None if step == NONE else step

    def stranded_square(self):
        """An empty square with no pencil mark, or None."""
        cdef int32_t vertex
        if not self.mark(INT32_MAX):
            return None
        find_only_steps(self.pencil)
        for vertex in range(self.graph.squares):
            if self.pencil.step_of[vertex] == NONE and self.pencil.only_step[vertex] == NONE:
                return self.graph.square_of[vertex]
        return None

    cdef int mark(self, int32_t longest) except -1:
        """Pencil in the gaps of at most so many moves. Returns whether their marks fit."""
        cdef bint fits
        with nogil:
            fits = self.pencil.pencil_in(self.known, longest)
        return fits

    cdef object only_exit(self):
        cdef int32_t step, beside, vertex
        for step in range(self.graph.squares):
            for beside in range(step - 1, step + 2, 2):
                if self.known[step] == NONE and self.is_numbered(beside):
                    if count_empty_neighbours(self.pencil, self.known[beside], &vertex) == 1:
                        return Finding(Ground.ONLY_EXIT, step, [self.graph.square_of[vertex]], beside)
        return None

    cdef object only_square(self, int32_t longest):
        """A short gap is the easiest, and in a gap the step that is nearest to a known one."""
        cdef int32_t start, moves, index, step, best = NONE
        cdef int64_t effort, least = 0
        for start in range(self.graph.size):
            moves = self.gap_from(start)
            for index in range(1, moves if moves <= longest else 0):
                step = around(start + index, self.graph.size)
                if self.pencil.count[step] == 1:
                    effort = moves + 2 * <int64_t>self.distance_from_known(step, index, moves)
                    if best == NONE or effort < least:
                        best, least = step, effort
        return None if best == NONE else Finding(Ground.ONLY_SQUARE, best, self.marked_squares(best))

    cdef object only_number(self):
        """A square that is hemmed in is the easiest, since few gaps come near it."""
        cdef int32_t vertex, ways, neighbour, best = NONE, fewest = INT32_MAX
        find_only_steps(self.pencil)
        for vertex in range(self.graph.squares):
            if self.pencil.only_step[vertex] >= 0:
                ways = count_empty_neighbours(self.pencil, vertex, &neighbour)
                if ways < fewest:
                    best, fewest = vertex, ways
        if best == NONE:
            return None
        return Finding(Ground.ONLY_NUMBER, self.pencil.only_step[best], [self.graph.square_of[best]])

    cdef object trial(self):
        """The step beside a known one that has the fewest marks. For a walk, that is its next move."""
        cdef int32_t step, best = self.first_beside_known()
        for step in range(best, self.graph.squares):
            if self.is_beside_known(step) and self.pencil.count[step] < self.pencil.count[best]:
                best = step
        return Finding(Ground.TRIAL, best, self.marked_squares(best))

    cdef list marked_squares(self, int32_t step):
        cdef list squares = []
        cdef int32_t index
        for index in range(self.pencil.count[step]):
            squares.append(self.graph.square_of[self.pencil.marks[self.pencil.first[step] + index]])
        return squares

    cdef int32_t gap_from(self, int32_t start) noexcept:
        """The moves to the next known step, or 0 if this one is not known."""
        return 0 if self.known[start] == NONE else gap_after(self.known, start, self.graph.size)

    cdef int32_t distance_from_known(self, int32_t step, int32_t index, int32_t moves) noexcept:
        """For a step that is `index` moves into its gap. A hub is nothing that a person could count from."""
        cdef int32_t back = index if self.is_numbered(step - index) else INT32_MAX
        cdef int32_t onward = moves - index if self.is_numbered(step - index + moves) else INT32_MAX
        return min(back, onward)

    cdef bint is_numbered(self, int32_t step) noexcept:
        return 0 <= step < self.graph.squares and self.known[step] != NONE

    cdef bint is_beside_known(self, int32_t step) noexcept:
        return self.known[step] == NONE and (self.is_numbered(step - 1) or self.is_numbered(step + 1))

    cdef int32_t first_beside_known(self) noexcept:
        cdef int32_t step = 0
        while not self.is_beside_known(step):
            step += 1
        return step


cdef int32_t count_empty_neighbours(Candidates pencil, int32_t vertex, int32_t* last) noexcept:
    """Also writes the last of them. Hubs are known, so they never count."""
    cdef int32_t arc, count = 0
    for arc in range(pencil.graph.first[vertex], pencil.graph.first[vertex + 1]):
        if pencil.step_of[pencil.graph.head[arc]] == NONE:
            last[0] = pencil.graph.head[arc]
            count += 1
    return count
