"""Builds the diagram of a problem, one rule after another.

    COVERS  ->  CYCLES  ->  GAPS  ->  LENGTHS        the last two only with inner pins

Each stage holds all the tours, and less besides them than the stage before. So a caller may stop at
the first stage that is good enough for it.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport int32_t

from knightcore.exact cimport Edges
from knightcore.runtime cimport MemoryLimit

from knightcore.counting.steps import TooWide
from knightcore.runtime.outcomes import Limit, Stopped


cdef enum Stage:
    UNBUILT
    COVERS
    CYCLES
    GAPS
    LENGTHS


cdef enum:
    FEWEST_MISSING = 3  # With fewer, two edges could join the same two vertices.

# Guesses that err on the low side, to refuse at once what could never fit.
cdef double COVER_BYTES_PER_PATTERN = 0.01  # For each level, and each pattern that the plan allows for.
cdef double CYCLE_BYTES_PER_COVER = 0.5  # For each node of the covers, times the square root of its layer.


@cython.final
@cython.internal
cdef class Stages:
    # After an error, such as a timeout, it carries on where it was.
    cdef MemoryLimit memory
    cdef Pins pins  # None unless the problem has inner pins.
    cdef Plan plan
    cdef Stage stage
    cdef Diagram diagram  # That of the stage.
    cdef Rule rule  # That of the next stage, once it is under way,
    cdef Refinement refinement  # and its work so far.
    cdef GapRule gaps  # The last round that is complete.
    cdef LengthRule trimmer  # Of that round, unless it is the last of all.
    cdef object failure  # None, or the Stopped that says why there can be no next stage.

    def __init__(self, Edges edges not None, MemoryLimit memory not None, Pins pins=None):
        """The edges are settled. With pins, they must then stay as they are."""
        self.memory, self.pins = memory, pins
        try:
            if edges.missing < FEWEST_MISSING:
                raise TooWide
            self.plan = Plan(edges, memory)
        except (TooWide, Stopped) as error:
            self.fail(error)

    cdef int fail(self, object error) except -1:
        if isinstance(error, TooWide):
            error = Stopped(Limit.TOO_WIDE)
        elif error.limit is not Limit.MEMORY_RAN_OUT:
            raise error
        self.failure, self.rule, self.refinement, self.trimmer = error, None, None, None
        return 0

    cdef bint is_at(self, Stage stage) noexcept:
        """An empty diagram is every stage at once."""
        return self.stage >= stage or (self.stage != UNBUILT and is_empty(self.diagram))

    cdef bint reach(self, Stage stage) except -1:
        """Returns whether that stage could be built."""
        while not self.is_at(stage) and self.failure is None:
            try:
                self.refine()
            except (TooWide, Stopped) as error:
                self.fail(error)
        return self.is_at(stage)

    cdef LengthRule length_rule(self):
        """The last rule, for a caller that would rather search with it. None if there is no need, or no room."""
        try:
            if self.reach(GAPS) and not is_empty(self.diagram):
                self.prepare_rule()
        except (TooWide, Stopped) as error:
            self.fail(error)
        return self.rule if self.failure is None else None

    cdef int prepare_rule(self) except -1:
        if self.rule is not None:
            pass
        elif self.stage == UNBUILT:
            expect(self.memory, self.plan.depth * self.plan.patterns * COVER_BYTES_PER_PATTERN)
            self.rule = CoverRule(self.plan)
        elif self.stage == COVERS:
            expect(self.memory, weighted_nodes(self.diagram) * CYCLE_BYTES_PER_COVER)
            self.rule = CycleRule(self.diagram)
        elif self.stage == CYCLES:
            self.rule = self.next_round()
        else:
            self.rule = LengthRule(self.diagram, self.gaps)
        with nogil:
            self.rule.prepare()
        return 0

    cdef GapRule next_round(self):
        if self.gaps is None:
            return GapRule(self.diagram, self.pins, 1)
        if self.trimmer is None:
            self.trimmer = LengthRule(self.diagram, self.gaps)
        with nogil:
            self.trimmer.trim()
        self.trimmer = None
        return GapRule(self.diagram, self.pins, self.gaps.rest)

    cdef int refine(self) except -1:
        if self.refinement is None:
            self.prepare_rule()
            self.refinement = Refinement(self.rule)
        with nogil:
            self.refinement.finish()
        self.diagram = self.refinement.diagram
        if self.stage == CYCLES:
            self.gaps = self.rule
        if self.stage != CYCLES or self.gaps.rest == self.pins.gap_count:
            self.stage = <Stage>(self.stage + 1)
        self.rule.parent = None  # The rule of the gaps lives on, but has no more use for it.
        self.rule = self.refinement = None
        return 0


cdef double weighted_nodes(Diagram diagram) noexcept:
    cdef double total = 0
    cdef int32_t level
    for level in range(diagram.depth):
        total += diagram.layers[level].count * sqrt(diagram.layers[level].count)
    return total
