"""A local search for puzzles with few clues: change a tour a little, and keep it if the clues fit better.

Filling a long gap step by step finds out too late that its length is wrong. This has no such trouble,
but it can never prove that there is no tour.
"""

cimport cython
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport llabs
from libc.string cimport memcpy

from knightcore.budget cimport Budget, spend
from knightcore.chance cimport draw, draw_below
from knightcore.cover cimport is_spare
from knightcore.machine cimport lowest_bit
from knightcore.memory cimport new_path, squares_of
from knightcore.paths cimport turned
from knightcore.problem cimport Problem, ends_agree

cdef enum:
    REACH = 200


@cython.final
cdef class Drift:
    def __init__(self, Problem problem not None, Budget budget not None, uint64_t seed):
        cdef int32_t step, square
        self.search = ExactSearch(problem, budget, seed | 1)
        self.graph, self.chance, self.error = self.search.graph, seed, INT64_MAX
        self.arena = Arena()
        self.kept = self.arena.ints(2 * self.graph.size)
        self.path, self.step_of = self.arena.ints(self.graph.size), self.arena.ints(self.graph.size)
        self.pin_steps, self.pin_vertices = self.arena.ints(len(problem.pins)), self.arena.ints(len(problem.pins))
        for step, square in problem.pins:
            self.pin_steps[self.pin_count], self.pin_vertices[self.pin_count] = step, self.graph.vertex_of[square]
            self.pin_count += 1

    cdef int wander(self, int64_t until) except -1 nogil:
        """Go on until the budget's work reaches `until`. Returns whether all pins fit."""
        cdef size_t size = 2 * sizeof(int32_t) * self.graph.size
        cdef int64_t error
        if self.error == INT64_MAX:
            if not self.search.can_complete():
                return False
            self.error = measure(self)
            memcpy(self.kept, self.search.cover.links, size)
        while self.error and self.search.edges.budget.work < until:
            error = measure(self) if perturb(self) else INT64_MAX
            # So as not to get stuck, a tour that is worse by d is kept with a chance of about 1 / d**2.
            if error - self.error < 1LL << lowest_bit(draw(&self.chance) | 1ULL << 40) // 2:
                self.error = error
                memcpy(self.kept, self.search.cover.links, size)
            else:
                memcpy(self.search.cover.links, self.kept, size)
            spend(self.search.edges.budget, 2 * self.graph.size)
        return self.error == 0

    cdef bytes tour(self):
        """After `wander` has succeeded."""
        cdef bytes path = new_path(self.graph.squares)
        memcpy(squares_of(path), self.path, len(path))
        return turned(path, self.graph.square_of[self.pin_vertices[0]], self.pin_steps[0], self.backwards)


cdef int perturb(Drift drift) except -1 nogil:
    """Make the tour use a random edge, often one at an end. Returns whether it is another tour now."""
    cdef int32_t hubs = drift.graph.size - drift.graph.squares, vertex, arc
    vertex = draw_below(&drift.chance, drift.graph.squares)
    if hubs and draw_below(&drift.chance, 4) == 0:
        vertex = drift.graph.head[drift.kept[2 * drift.graph.squares + draw_below(&drift.chance, 2 * hubs)]]
    arc = drift.graph.first[vertex]
    arc += draw_below(&drift.chance, drift.graph.first[vertex + 1] - arc)
    return (
        is_spare(drift.search.cover, vertex, arc)
        and drift.search.cover.reroute(vertex, arc, REACH)
        and drift.search.merger.merge(1)
    )


cdef int64_t measure(Drift drift) noexcept nogil:
    cdef int32_t step, last = drift.graph.squares - 1
    drift.graph.write_path(drift.search.cover.links, drift.path)
    for step in range(last + 1):
        drift.step_of[drift.graph.vertex_of[drift.path[step]]] = step
    cdef int64_t forwards = error_of(drift, False), backwards = error_of(drift, True)
    drift.backwards = backwards < forwards
    return min(forwards, backwards) + (not ends_agree(drift.graph.problem, drift.path[0], drift.path[last]))


cdef int64_t error_of(Drift drift, bint backwards) noexcept nogil:
    """A bare cycle is first turned so that the first pin fits."""
    cdef int64_t length = drift.graph.squares, step, turn = 0, error = 0
    cdef int32_t pin
    for pin in range(drift.pin_count):
        step = drift.step_of[drift.pin_vertices[pin]]
        if backwards:
            step = length - 1 - step
        if pin == 0 and drift.graph.size == length:
            turn = drift.pin_steps[0] - step + length
        error += llabs((step + turn) % length - drift.pin_steps[pin])
    return error
