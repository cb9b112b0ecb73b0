"""The first tour in a move order, found without exhausting the branches that hold none.

The literal search settles, at each step, on the first move with which some tour goes on. The exact search
can say which that is, but its answer costs a pass over the whole board. So it is asked seldom:

1. **Guess.** Take the first move that leaves the forced edges consistent, and the board with a cycle cover.
   Those tests look only near the knight, and a move that fails them is in no tour.
2. **Confirm.** If a tour begins with the walk, every guess was right. A walk that is a tour needs no question.
3. **Retreat.** If none does, bisect for the first wrong guess, rule that move out, and guess on from there.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t

from knightcore.exact cimport IN, UNDECIDED, Edges, ExactSearch, Graph, Method, Outcome, arc_between
from knightcore.model cimport NONE, Order, Problem, order_of, square_after
from knightcore.runtime cimport Arena, Budget, new_path, squares_of

from knightcore.dispatch import first_in_order
from knightcore.runtime.outcomes import Stopped

cdef enum:
    RETREAT_GROWTH = 4  # The wrong guess is often among the last, so a retreat begins with short steps.


@cython.final
@cython.internal
cdef class PrunedWalk:
    # The problem pins only its start, has passed the quick proofs, and has two squares or more.
    cdef ExactSearch search
    cdef Edges edges  # They have taken the moves of the walk.
    cdef Graph graph
    cdef Order order
    cdef Arena arena
    cdef bytes path
    cdef int32_t* squares  # Those of the path,
    cdef int32_t depth  # of which so many are the walk,
    cdef int32_t confirmed  # and so many are known to begin the first tour.
    cdef int32_t* marks  # By depth: the trail of the edges.
    cdef int64_t stride  # How many guesses are made before they are confirmed.

    def __init__(self, Problem problem not None, moves, Budget budget not None):
        self.search = ExactSearch(problem, budget)
        self.edges, self.graph = self.search.edges, self.search.graph
        self.order = order_of(moves)
        self.arena = Arena()
        self.path = new_path(problem.board.length)
        self.squares = squares_of(self.path)
        self.squares[0] = problem.start
        self.depth = 1
        self.marks = self.arena.ints(problem.board.length + 1)
        self.marks[1] = self.edges.top
        self.stride = problem.board.length

    cdef bytes run(self, int64_t steps):
        """The first steps of the tour, or None if there is none."""
        cdef bint found
        try:
            with nogil:
                found = self.confirm(<int32_t>min(steps, self.graph.squares))
        except Stopped as stopped:
            stopped.path = self.path[:sizeof(int32_t) * max(self.confirmed, 1)]
            raise
        return self.path[:sizeof(int32_t) * self.confirmed] if found else None

    cdef bint confirm(self, int32_t steps) except -1 nogil:
        """Know so many steps of the first tour. Returns whether there is one."""
        cdef int64_t goal
        if not self.seems_completable():
            return False
        while self.confirmed < steps:
            goal = min(self.confirmed + self.stride, steps)
            while self.depth < goal and self.guess():
                pass
            if self.depth == goal and self.is_completable():
                self.confirmed = self.depth
                self.stride *= 2
            elif not self.retreat():
                return False
        return True

    cdef bint guess(self) except -1 nogil:
        """Make the first move that may lead to a tour. Returns whether there is one."""
        cdef int32_t here = self.squares[self.depth - 1], target
        cdef int32_t previous = self.squares[self.depth - 2] if self.depth > 1 else NONE
        cdef int move
        for move in range(self.order.count):
            target = square_after(self.graph.problem.board, here, &self.order, move)
            if target != NONE and target != previous and self.try_edge(self.arc_to(target)):
                self.squares[self.depth] = target
                self.depth += 1
                self.marks[self.depth] = self.edges.top
                return True
        return False

    cdef bint try_edge(self, int32_t arc) except -1 nogil:
        """Take the edge, unless that at once shows that no tour has it."""
        cdef int32_t mark = self.edges.top
        if self.edges.state[arc] != UNDECIDED:
            return self.edges.state[arc] == IN
        self.edges.take(arc)
        if self.seems_completable():
            return True
        self.edges.undo(mark)
        return False

    cdef bint retreat(self) except -1 nogil:
        """No tour begins with the walk. Go back to its first wrong move. Returns False if there is no tour at all."""
        cdef int32_t right = self.confirmed, wrong = self.depth, middle
        cdef int64_t step_back = 1
        while wrong - right > 1:
            middle = <int32_t>max(wrong - step_back, (<int64_t>right + wrong) // 2)
            self.go_to(middle)
            if self.is_completable():
                right = middle
                step_back = wrong
            else:
                wrong = middle
                step_back = min(step_back * RETREAT_GROWTH, wrong)
        if not right:
            return False
        self.go_to(right)
        self.edges.rule_out(self.arc_to(self.squares[right]))
        self.edges.settle()
        self.marks[right] = self.edges.top
        self.stride = 2 * <int64_t>(wrong - self.confirmed)
        self.confirmed = right
        return True

    cdef int go_to(self, int32_t depth) except -1 nogil:
        """Shorten the walk, or lengthen it again by the moves that it had."""
        self.depth = min(self.depth, depth)
        self.edges.undo(self.marks[self.depth])
        while self.depth < depth:
            self.edges.take(self.arc_to(self.squares[self.depth]))
            self.edges.settle()
            self.depth += 1
            self.marks[self.depth] = self.edges.top
        return 0

    cdef inline int32_t arc_to(self, int32_t target) noexcept nogil:
        cdef int32_t here = self.squares[self.depth - 1]
        return arc_between(self.graph, self.graph.vertex_of[here], self.graph.vertex_of[target])

    cdef inline bint seems_completable(self) except -1 nogil:
        return self.edges.settle() and self.search.cover.repair()

    cdef inline bint is_completable(self) except -1 nogil:
        return not self.edges.missing or self.search.can_complete()


@cython.final
@cython.internal
cdef class FirstTour(Method):
    # Finds the tour only as far as it is asked to, since on a large board every step is costly.
    cdef Problem problem
    cdef object moves
    cdef PrunedWalk walk
    cdef int64_t wanted  # Steps,
    cdef bytes found  # and at least so many of the tour.

    def __init__(self, Problem problem not None, moves, Budget budget not None):
        self.problem, self.moves, self.budget = problem, moves, budget

    cdef bytes first_steps(self, int64_t steps):
        """At least so many, or all. None if there is no tour. On a narrow board a diagram may be sooner."""
        self.wanted = steps
        cdef Method finder = first_in_order(self.problem, self.moves, self)
        if finder is None:
            return None
        return self.found if finder is self else finder.path(self.problem.board.length)

    cdef int run(self, int64_t until) except -1 nogil:
        with gil:
            self.walk_on()
            return Outcome.EXHAUSTED if self.found is None else Outcome.FOUND

    cdef int walk_on(self) except -1:
        cdef PrunedWalk walk = self.walk or PrunedWalk(self.problem, self.moves, self.budget)
        self.walk = None  # One that is stopped cannot go on.
        self.found = walk.run(self.wanted)
        self.walk = walk
        return 0
