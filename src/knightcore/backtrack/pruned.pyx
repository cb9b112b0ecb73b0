"""The first tour in a move order, found without ever taking a move back.

Before each step, ask the exact search whether any tour begins with the walk and that move. The first move
for which one does is the move that the literal search would settle on, after exhausting the earlier ones.
The last tour that the exact search found is kept as a *witness*: a move of the witness needs no question.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t
from libc.string cimport memcpy

from knightcore.exact cimport OUT, ExactSearch, arc_between
from knightcore.model cimport NONE, Order, Problem, order_of, square_after
from knightcore.runtime cimport Arena, Budget, new_path, squares_of

from knightcore.listing import find_in_order
from knightcore.runtime.outcomes import Stopped


@cython.final
cdef class PrunedWalk:
    # The problem pins only its start, has passed the quick proofs, and has two squares or more.
    cdef ExactSearch search  # It has taken the edges of the walk.
    cdef Order order
    cdef Arena arena
    cdef int32_t* witness  # By vertex: its two arcs in a tour that extends the walk.
    cdef bytes path
    cdef int32_t* squares  # Those of the path, of which
    cdef int32_t depth  # so many are known.

    def __init__(self, Problem problem not None, moves, Budget budget not None):
        self.search = ExactSearch(problem, budget)
        self.order = order_of(moves)
        self.arena = Arena()
        self.witness = self.arena.ints(2 * self.search.graph.size)
        self.path = new_path(problem.board.length)
        self.squares = squares_of(self.path)
        self.squares[0] = problem.start
        self.depth = 1

    cdef bint find_witness(self) except -1 nogil:
        """Whether a tour has all the edges taken so far. It must have said yes once before any `place`."""
        if not self.search.can_complete():
            return False
        memcpy(self.witness, self.search.cover.links, 2 * sizeof(int32_t) * self.search.graph.size)
        return True

    cdef int place(self) except -1 nogil:
        """Make the first move that some tour makes next, and return it."""
        cdef int32_t here = self.squares[self.depth - 1], target
        cdef int32_t previous = self.squares[self.depth - 2] if self.depth > 1 else NONE
        cdef int move
        for move in range(MOVES):
            target = square_after(self.search.graph.problem.board, here, &self.order, move)
            if target != NONE and target != previous and self.take_if_possible(here, target):
                self.squares[self.depth] = target
                self.depth += 1
                return move
        assert False, "the witness's move is among the eight"
        return 0

    cdef bint take_if_possible(self, int32_t here, int32_t target) except -1 nogil:
        """Take the edge if a tour goes on with it, and otherwise rule it out."""
        cdef int32_t vertex = self.search.graph.vertex_of[here]
        cdef int32_t arc = arc_between(self.search.graph, vertex, self.search.graph.vertex_of[target])
        cdef int32_t mark = self.search.edges.top
        if self.search.edges.state[arc] == OUT:
            return False
        self.search.edges.take(arc)
        if arc == self.witness[2 * vertex] or arc == self.witness[2 * vertex + 1]:
            self.search.edges.settle()
            return True
        if self.find_witness():
            return True
        self.search.edges.undo(mark)
        self.search.edges.rule_out(arc)
        self.search.edges.settle()
        return False

    cdef bytes run(self, int64_t steps):
        """The first steps of the tour, or None if there is none."""
        cdef bint found
        try:
            with nogil:
                found = self.find_witness()
                while found and self.depth < min(steps, self.search.graph.squares):
                    self.place()
        except Stopped as stopped:
            stopped.path = self.path[:sizeof(int32_t) * self.depth]
            raise
        return self.path[:sizeof(int32_t) * self.depth] if found else None


@cython.final
cdef class FirstTour:
    # Finds the tour only as far as it is asked to, since on a large board every step is costly.
    cdef Problem problem
    cdef object moves
    cdef Budget budget
    cdef PrunedWalk walk

    def __init__(self, Problem problem not None, moves, Budget budget not None):
        self.problem, self.moves, self.budget = problem, moves, budget

    cdef bytes first_steps(self, int64_t steps):
        """At least so many, or all. None if there is no tour. On a narrow board a diagram may be sooner."""
        return find_in_order(lambda: self.walk_on(steps), self.problem, self.moves, self.budget)

    cdef bytes walk_on(self, int64_t steps):
        cdef PrunedWalk walk = self.walk or PrunedWalk(self.problem, self.moves, self.budget)
        self.walk = None  # One that is stopped cannot go on.
        cdef bytes path = walk.run(steps)
        self.walk = walk
        return path
