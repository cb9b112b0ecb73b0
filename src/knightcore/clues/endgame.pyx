"""Lists the ways to place the last 64 steps or fewer, by plain backtracking on bit sets.

Where tours are many, learning does not pay, and this is some fifty times as quick. It fills the gaps one
after another, the shortest first. A vertex is *open* while it has no step, and it needs two *ways*:
open neighbours, or ends of gaps that are still to be filled.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from knightcore.exact cimport EXHAUSTED, FOUND, PAUSED
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, Budget, count_bits, lowest_bit, spend

cdef enum:
    ENDGAME_STEPS = 64
    NODE_WORK = 6


cdef struct Coverage:
    # Of some sets of vertices: those that are in at least one, two and three of them.
    uint64_t once
    uint64_t twice
    uint64_t thrice


cdef struct Slot:
    # An unknown step. They are filled in the order of the array.
    int32_t step
    bint begins_gap
    bint ends_gap
    uint64_t marks  # The vertices that it may have,
    uint64_t untried  # those that are yet to be tried,
    int32_t bit  # and the one that it has.
    uint64_t open  # The vertices that are open before it is filled.
    Coverage later_ends  # Of the marks at the gaps' ends from here on, but for a beginning at this slot.


@cython.final
@cython.internal
cdef class Endgame(StepSearch):
    cdef Assignment state
    cdef Arena arena
    cdef int32_t* bit_of  # By vertex, or NONE where it has its step.
    cdef int32_t vertex_of[ENDGAME_STEPS]  # By bit.
    cdef uint64_t neighbours[ENDGAME_STEPS]  # By bit,
    cdef uint64_t linked[ENDGAME_STEPS]  # and those to which its edge is known to be in the tour.
    cdef Coverage by_byte[8][256]  # By a byte of a set of vertices: the coverage of their neighbours.
    cdef Slot slots[ENDGAME_STEPS]
    cdef int32_t slot_count
    cdef int32_t depth  # The slot to try next, or -1 when all is done.

    def __init__(self, Assignment state not None, Budget budget not None):
        self.state, self.budget = state, budget
        self.arena = Arena()
        self.tour, self.bit_of = self.arena.ints(state.formula.graph.size), self.arena.ints(state.formula.graph.size)
        self.depth = -1

    cdef void begin(self) noexcept nogil:
        """Take over from a settled assignment with 1 to 64 unknown steps."""
        write_true_placings(self.state, self.tour)
        number_open_vertices(self)
        tabulate_neighbours(self)
        order_slots(self)
        self.depth = 0
        self.slots[0].open = ~(<uint64_t>0) >> (64 - self.slot_count)
        self.slots[0].untried = options_at(self, 0)

    cdef int run(self, int64_t until) except -1 nogil:
        cdef Slot* slot
        while self.depth >= 0:
            if self.budget.work >= until:
                return PAUSED
            slot = &self.slots[self.depth]
            if not slot.untried:
                self.depth -= 1
                continue
            spend(self.budget, NODE_WORK)
            slot.bit = lowest_bit(slot.untried)
            slot.untried &= slot.untried - 1
            if self.depth + 1 < self.slot_count:
                self.depth += 1
                slot[1].open = slot.open ^ <uint64_t>1 << slot.bit
                slot[1].untried = options_at(self, self.depth)
            elif write_slots(self):
                return FOUND
        return EXHAUSTED


cdef inline uint64_t options_at(Endgame game, int32_t depth) noexcept nogil:
    """The vertices that the slot may take without leaving another short of ways."""
    cdef const Slot* slot = &game.slots[depth]
    cdef uint64_t options = slot.marks & slot.open
    cdef int32_t previous = game.slots[depth - 1].bit if depth else 0
    cdef uint64_t urgent = game.linked[previous] & slot.open if depth else 0  # These must be the very next.
    if not slot.begins_gap:
        options &= game.neighbours[previous]
    elif urgent:
        return 0
    if not options:
        return 0
    cdef Coverage ways = with_neighbours(game, slot.later_ends, slot.open)
    urgent |= slot.open & ~ways.twice
    if has_several(urgent) or urgent & ~ways.once:
        return 0
    if slot.begins_gap and is_overdrawn(game, depth, slot.open & ~joined(ways, coverage_of(slot.marks)).thrice):
        return 0
    return options & urgent if urgent else options


cdef bint is_overdrawn(Endgame game, int32_t depth, uint64_t tight) noexcept nogil:
    """A *tight* vertex has just two ways, and needs both. Do they ask too much of a vertex or of a gap's end?"""
    cdef const Slot* slot
    cdef int32_t later
    if with_neighbours(game, coverage_of(0), tight).thrice & game.slots[depth].open:
        return True
    for later in range(depth, game.slot_count):
        slot = &game.slots[later]
        if slot.begins_gap or slot.ends_gap:
            if has_several(slot.marks & tight) or not slot.marks & game.slots[depth].open:
                return True
    return False


cdef inline bint has_several(uint64_t bits) noexcept nogil:
    return bits & (bits - 1) != 0


cdef inline Coverage coverage_of(uint64_t vertices) noexcept nogil:
    return Coverage(vertices, 0, 0)


cdef inline Coverage joined(Coverage one, Coverage other) noexcept nogil:
    return Coverage(
        one.once | other.once,
        one.twice | other.twice | (one.once & other.once),
        one.thrice | other.thrice | (one.twice & other.once) | (one.once & other.twice),
    )


cdef inline Coverage with_neighbours(Endgame game, Coverage coverage, uint64_t vertices) noexcept nogil:
    cdef int byte
    for byte in range((game.slot_count + 7) // 8):
        coverage = joined(coverage, game.by_byte[byte][vertices >> 8 * byte & 255])
    return coverage


cdef bint write_slots(Endgame game) noexcept nogil:
    """Complete the tour. Returns whether it is open or closed as asked."""
    cdef int32_t index
    for index in range(game.slot_count):
        game.tour[game.slots[index].step] = game.vertex_of[game.slots[index].bit]
    return has_fitting_ends(game.state.formula.graph, game.tour)


cdef void write_true_placings(Assignment state, int32_t* vertex_at) noexcept nogil:
    cdef int32_t step, position, variable
    for step in range(state.formula.graph.size):
        vertex_at[step] = NONE
    for position in range(state.top):
        variable = state.trail[position] >> 1
        if variable < state.formula.placings and is_true(state, variable):
            vertex_at[step_of_placing(state.formula, variable)] = vertex_of_placing(state.formula, variable)


cdef void number_open_vertices(Endgame game) noexcept nogil:
    cdef int32_t vertex, count = 0, size = game.state.formula.graph.size
    for vertex in range(size):
        game.bit_of[vertex] = NONE
        if not game.state.quota_true[size + vertex]:
            game.bit_of[vertex], game.vertex_of[count] = count, vertex
            count += 1
    assert 0 < count <= ENDGAME_STEPS
    game.slot_count = count


cdef void tabulate_neighbours(Endgame game) noexcept nogil:
    cdef int32_t bit, vertex, arc, edge, other, below, half
    cdef Coverage* table
    for bit in range(game.slot_count):
        vertex = game.vertex_of[bit]
        game.neighbours[bit] = game.linked[bit] = 0
        for arc in range(game.state.formula.graph.first[vertex], game.state.formula.graph.first[vertex + 1]):
            edge, other = game.state.formula.edge_of[arc], game.bit_of[game.state.formula.graph.head[arc]]
            if edge != NONE and other != NONE:
                game.neighbours[bit] |= <uint64_t>(not is_false(game.state, edge)) << other
                game.linked[bit] |= <uint64_t>is_true(game.state, edge) << other
        table, half = game.by_byte[bit // 8], 1 << bit % 8
        for below in range(half):
            table[half + below] = joined(table[below], coverage_of(game.neighbours[bit]))


cdef void order_slots(Endgame game) noexcept nogil:
    cdef int32_t starts[ENDGAME_STEPS]  # By gap: the known step before it,
    cdef int32_t lengths[ENDGAME_STEPS]  # and its unknown steps.
    cdef int32_t step, gap, length, index, gaps = 0, filled = 0, size = game.state.formula.graph.size
    for step in range(size):
        if game.tour[step] != NONE and game.tour[around(step + 1, size)] == NONE:
            starts[gaps], lengths[gaps] = step, gap_after(game.tour, step, size) - 1
            gaps += 1
    for length in range(1, game.slot_count + 1):
        for gap in range(gaps):
            if lengths[gap] == length:
                add_slots(game, game.slots + filled, starts[gap], length)
                filled += length
    cdef Coverage ends = coverage_of(0)
    for index in range(filled - 1, -1, -1):
        if game.slots[index].ends_gap:
            ends = joined(ends, coverage_of(game.slots[index].marks))
        game.slots[index].later_ends = ends
        if game.slots[index].begins_gap:
            ends = joined(ends, coverage_of(game.slots[index].marks))


cdef void add_slots(Endgame game, Slot* slots, int32_t start, int32_t length) noexcept nogil:
    """A gap is filled from the end that has fewer marks."""
    cdef int32_t index, size = game.state.formula.graph.size
    cdef int32_t first = around(start + 1, size), last = around(start + length, size)
    cdef bint forwards = count_bits(marks_of(game, first)) <= count_bits(marks_of(game, last))
    for index in range(length):
        slots[index].step = around(first + index if forwards else last - index, size)
        slots[index].begins_gap = index == 0
        slots[index].ends_gap = index == length - 1
        slots[index].marks = marks_of(game, slots[index].step)


cdef uint64_t marks_of(Endgame game, int32_t step) noexcept nogil:
    cdef const Lists* quotas = &game.state.formula.quotas
    cdef uint64_t marks = 0
    cdef int32_t index
    for index in range(quotas.first[step], quotas.first[step + 1]):
        if not is_false(game.state, quotas.items[index]):
            marks |= <uint64_t>1 << game.bit_of[vertex_of_placing(game.state.formula, quotas.items[index])]
    return marks
