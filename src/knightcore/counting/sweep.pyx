"""Counts Hamiltonian cycles by sweeping two halves of the board towards each other."""

cimport cython
from libc.stdint cimport int32_t

from knightcore.exact cimport UNDECIDED, Graph
from knightcore.runtime cimport spend

from knightcore.counting.schedule import plan

cdef enum:
    LOOKAHEAD = 32  # Over this many last steps, only the patterns that the other half can meet are counted.

cdef double JOIN_SHARE = 0.4


cdef object best_schedule(Edges edges):
    """A schedule for what is still undecided, or None. Each fragment shrinks to one forced edge."""
    cdef Graph graph = edges.graph
    cdef int32_t vertex, arc, rows = graph.problem.board.rows, cols = graph.problem.board.cols
    cdef dict neighbours = {}, forced = {}, by_row = {}, by_col = {}
    for vertex in range(graph.size):
        if not edges.need[vertex]:
            continue
        others = neighbours[vertex] = []
        for arc in range(graph.first[vertex], graph.first[vertex + 1]):
            if edges.state[arc] == UNDECIDED:
                others.append(graph.head[arc])
        if edges.mate[vertex] != vertex:
            forced[vertex] = edges.mate[vertex]
            others.append(edges.mate[vertex])
        if vertex < graph.squares:
            by_row[vertex] = divmod(graph.square_of[vertex], cols)
            by_col[vertex] = by_row[vertex][::-1]
        spend(edges.budget, 256)
    if graph.size == graph.squares + 2 and forced.get(graph.squares) == graph.squares + 1:
        fuse_hubs(neighbours, forced, graph.squares, graph.squares + 1)

    along, across = (by_row, by_col) if rows >= cols else (by_col, by_row)
    best = plan(along, neighbours, forced, edges.budget.check)
    if best is None or graph.problem.pins or graph.squares < graph.problem.board.area:
        # Holes and pins can make the short way the narrower one.
        other = plan(across, neighbours, forced, edges.budget.check)
        if best is None or (other is not None and other.patterns < best.patterns):
            best = other
    return best


cdef int fuse_hubs(dict neighbours, dict forced, hub, twin) except -1:
    """With both ends free, the colours keep them apart, so one hub will do. That saves a slot."""
    del forced[hub], forced[twin]
    neighbours[hub].remove(twin)
    for square in neighbours.pop(twin):
        if square != hub:
            neighbours[hub].append(square)
            neighbours[square][neighbours[square].index(twin)] = hub
    return 0


cdef object count_by_halves(object schedule, Workers workers, double share):
    cdef dict mirror = {}
    for own, opposite in schedule.facing.items():
        mirror[opposite] = own
    cdef bint symmetric = schedule.top == schedule.bottom and mirror == schedule.facing
    cdef Py_ssize_t steps = len(schedule.top) + (0 if symmetric else len(schedule.bottom))
    cdef double step_share = share * (1 - JOIN_SHARE) / steps
    cdef Facing down, up
    read_facing(schedule.facing, &down)
    read_facing(mirror, &up)

    cdef Sweep top = Sweep(schedule.top, workers, step_share)
    cdef Sweep bottom = top if symmetric else Sweep(schedule.bottom, workers, step_share)
    top.last().keep_facing(bottom.last(), &down, workers.budget)
    if not symmetric:
        bottom.last().keep_facing(top.last(), &up, workers.budget)
        bottom.finish()
    top.finish()
    return join(top.layer, bottom.layer, &down, workers, share * JOIN_SHARE)


@cython.final
cdef class Sweep:
    """One half. It counts up to its last few steps, and has only the patterns of those until `finish`."""

    cdef Workers workers
    cdef double step_share
    cdef Layer layer
    cdef list steps_ahead
    cdef list patterns_ahead

    def __init__(self, list steps, Workers workers, double step_share):
        cdef Step step
        cdef Py_ssize_t behind = max(0, len(steps) - LOOKAHEAD)
        self.workers, self.step_share = workers, step_share
        self.layer = first_layer(workers.memory)
        for planned in steps[:behind]:
            read_step(planned, &step)
            self.layer = self.layer.after(&step, self.layer.patterns.after(&step, workers.budget), workers, step_share)
        self.steps_ahead, self.patterns_ahead = steps[behind:], []
        cdef Patterns patterns = self.layer.patterns
        for planned in self.steps_ahead:
            read_step(planned, &step)
            patterns = patterns.after(&step, workers.budget)
            self.patterns_ahead.append(patterns)
            workers.report(workers.done)

    cdef Patterns last(self):
        return self.patterns_ahead[len(self.patterns_ahead) - 1]

    cdef int finish(self) except -1:
        cdef Step step
        cdef Patterns patterns
        for index in range(len(self.steps_ahead) - 1, 0, -1):
            read_step(self.steps_ahead[index], &step)
            patterns = self.patterns_ahead[index - 1]
            patterns.keep_leading_to(self.patterns_ahead[index], &step, self.workers.budget)
        for planned in self.steps_ahead:
            read_step(planned, &step)
            self.layer = self.layer.after(&step, self.patterns_ahead.pop(0), self.workers, self.step_share)
        return 0
