"""A local search for puzzles with few clues: change a tour a little, and keep it if the clues fit better.

Filling a long gap step by step finds out too late that its length is wrong. This has no such trouble,
but it can never prove that there is no tour.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy

from knightcore.exact cimport ExactSearch, Graph, is_spare
from knightcore.model cimport Problem, ends_agree, rotated
from knightcore.runtime cimport Arena, Budget, random_bits, random_below, lowest_bit, new_path, spend, squares_of

cdef enum:
    REACH = 200


@cython.final
cdef class LocalSearch:
    # Holds a tour that keeps the problem's ends and runs of pins, but may have the pins at wrong steps.
    cdef ExactSearch search
    cdef Graph graph
    cdef Arena arena
    cdef uint64_t rng
    cdef int32_t* kept  # The links of that tour.
    cdef int64_t error  # By how many steps its pins are off, in all.
    cdef int32_t* path  # The tour that was measured last,
    cdef int32_t* step_of  # its step at each vertex,
    cdef bint backwards  # and whether it does better when it is read from the other end.
    cdef int32_t pin_count
    cdef int32_t* pin_steps
    cdef int32_t* pin_vertices

    def __init__(self, Problem problem not None, Budget budget not None, uint64_t seed):
        cdef int32_t step, square
        self.search = ExactSearch(problem, budget, seed | 1)
        self.graph, self.rng, self.error = self.search.graph, seed, INT64_MAX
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
            if error - self.error < 1LL << lowest_bit(random_bits(&self.rng) | 1ULL << 40) // 2:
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
        return rotated(path, self.graph.square_of[self.pin_vertices[0]], self.pin_steps[0], self.backwards)


cdef int perturb(LocalSearch local) except -1 nogil:
    """Make the tour use a random edge, often one at an end. Returns whether it is another tour now."""
    cdef int32_t hubs = local.graph.size - local.graph.squares, vertex, arc
    vertex = random_below(&local.rng, local.graph.squares)
    if hubs and random_below(&local.rng, 4) == 0:
        vertex = local.graph.head[local.kept[2 * local.graph.squares + random_below(&local.rng, 2 * hubs)]]
    arc = local.graph.first[vertex]
    arc += random_below(&local.rng, local.graph.first[vertex + 1] - arc)
    return (
        is_spare(local.search.cover, vertex, arc)
        and local.search.cover.reroute(vertex, arc, REACH)
        and local.search.merger.merge(1)
    )


cdef int64_t measure(LocalSearch local) noexcept nogil:
    cdef int32_t step, last = local.graph.squares - 1
    local.graph.write_path(local.search.cover.links, local.path)
    for step in range(last + 1):
        local.step_of[local.graph.vertex_of[local.path[step]]] = step
    cdef int64_t forwards = error_of(local, False), backwards = error_of(local, True)
    local.backwards = backwards < forwards
    return min(forwards, backwards) + (not ends_agree(local.graph.problem, local.path[0], local.path[last]))


cdef int64_t error_of(LocalSearch local, bint backwards) noexcept nogil:
    """A bare cycle is first turned so that the first pin fits."""
    cdef int64_t length = local.graph.squares, step, turn = 0, error = 0
    cdef int32_t pin
    for pin in range(local.pin_count):
        step = local.step_of[local.pin_vertices[pin]]
        if backwards:
            step = length - 1 - step
        if pin == 0 and local.graph.size == length:
            turn = local.pin_steps[0] - step + length
        error += llabs((step + turn) % length - local.pin_steps[pin])
    return error
