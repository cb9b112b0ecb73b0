"""Counts Hamiltonian cycles by sweeping two halves of the board towards each other.

A sweep decides the edges a few at a time. The vertices with both decided and undecided edges are its
*frontier*. All that the rest of the board needs to know of the decided edges is a *state*: the degree of
each vertex of the frontier, and which of them the paths so far join in pairs (pairing.pxd). So the sweep
keeps one count for each state, and a *layer* of states for each step. Knuth calls this dynamic enumeration
(The Art of Computer Programming, pre-fascicle 8A); it is also known as the transfer-matrix method.

1. Each half is swept up to its last steps (layer.pyx).
2. Those steps are run on degrees alone, to find the patterns that the other half can meet (patterns.pyx).
3. The last steps are counted for those patterns only.
4. Two last states make a tour if their degrees add up to 2 and their paths form one cycle (join.pyx).
"""

cimport cython

from knightcore.runtime cimport Workers

cdef enum:
    LOOKAHEAD = 32  # Over this many last steps, only the patterns that the other half can meet are counted.


def count_by_halves(
    list top_steps, list bottom_steps, dict facing, tuple shares, tuple sizes, Workers workers not None
):
    """The number of Hamiltonian cycles. `bottom_steps` is None where the bottom is the top's mirror image.

    `facing` is as in Schedule. `shares` has the progress that is made by each step of the top, by each step
    of the bottom, and by the join. `sizes` has a list for each half, which gets the words of each layer.
    """
    top_shares, bottom_shares, join_share = shares
    cdef Facing down, up
    read_facing(facing, False, &down)
    read_facing(facing, True, &up)

    cdef Sweep top = Sweep(top_steps, top_shares, sizes[0], workers)
    cdef Sweep bottom = top if bottom_steps is None else Sweep(bottom_steps, bottom_shares, sizes[1], workers)
    keep_facing(top.last_patterns(), bottom.last_patterns(), &down, workers.budget)
    if bottom is not top:
        keep_facing(bottom.last_patterns(), top.last_patterns(), &up, workers.budget)
        bottom.prune()
    top.prune()
    if bottom is not top:
        bottom.finish()
    top.finish()
    return join(top.layer, bottom.layer, &down, workers, join_share)


@cython.final
@cython.internal
cdef class Sweep:
    """One half. It counts up to its last few steps, and has only the patterns of those until `finish`."""

    cdef Workers workers
    cdef list steps, shares, sizes
    cdef Layer layer
    cdef Py_ssize_t taken  # The steps that `layer` has behind it.
    cdef list patterns_ahead  # After each of the other steps.

    def __init__(self, list steps, list shares, list sizes, Workers workers):
        cdef Step step
        self.steps, self.shares, self.sizes, self.workers = steps, shares, sizes, workers
        self.layer = first_layer(workers.memory)
        while self.taken < len(steps) - LOOKAHEAD:
            read_step(steps[self.taken], &step)
            self.advance(self.layer.patterns.after(&step, workers.budget))
        cdef Patterns patterns = self.layer.patterns
        self.patterns_ahead = []
        for planned in steps[self.taken:]:
            read_step(planned, &step)
            patterns = patterns.after(&step, workers.budget)
            self.patterns_ahead.append(patterns)
            workers.report(workers.done)

    cdef Patterns last_patterns(self):
        return self.patterns_ahead[len(self.patterns_ahead) - 1]

    cdef int prune(self) except -1:
        """Going backwards, drop the patterns that lead to none of the last ones."""
        cdef Step step
        cdef Patterns patterns
        cdef Py_ssize_t ahead
        for ahead in range(len(self.patterns_ahead) - 1, 0, -1):
            read_step(self.steps[self.taken + ahead], &step)
            patterns = self.patterns_ahead[ahead - 1]
            patterns.keep_leading_to(self.patterns_ahead[ahead], &step, self.workers.budget)
        return 0

    cdef int finish(self) except -1:
        while self.patterns_ahead:
            self.advance(self.patterns_ahead.pop(0))
        assert self.taken == len(self.steps)
        return 0

    cdef int advance(self, Patterns targets) except -1:
        cdef Step step
        read_step(self.steps[self.taken], &step)
        self.layer = self.layer.after(&step, targets, self.workers, self.shares[self.taken])
        self.taken += 1
        self.sizes.append(self.layer.states * (1 + self.layer.limbs))
        return 0
