"""What the levels of a diagram, and the labels on its arcs, mean in the graph.

Each *level* chooses the edges from one vertex to later vertices. A *move* is one way to choose them:
none, one or two. The edges that are already in the tour are left out, and each of their fragments
stands as one *forced* edge between its ends.

A *label* is the number of a move, followed by two bits. Each bit tells whether the far vertex of one
edge has an edge already. So a label says exactly which of the tour's `links` to overwrite, and a
walk through the diagram never has to undo anything.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t
from libc.string cimport memcpy

from knightcore.counting cimport Choice, Step, read_step, undecided_graph
from knightcore.exact cimport UNDECIDED, Edges, Graph
from knightcore.model cimport MOST_MOVES, NONE, sweeps_by_rows
from knightcore.runtime cimport Arena, Budget, MemoryLimit, spend

from knightcore.diagram.order import best_order

cdef enum:
    DEGREE_BITS = 2
    MOST_ONWARD = MOST_MOVES + 4  # Of one vertex: the moves, two hubs, a forced edge, and no edge.
    PLANNING_WORK = 256  # For each level.


cdef struct Link:
    # One edge of a move.
    int32_t arc, back  # To the far vertex and from it, or NONE for a forced edge.
    int32_t near, far  # Their places in `links`. The far one moves up by the label's bit.
    int32_t vertex  # The far vertex.
    int64_t has_edge  # The bit of a pattern that sets the label's bit.


cdef struct Move:
    Link links[2]  # Those that it lacks write to a spare place.
    int count
    const Choice* choice


cdef struct Level:
    int32_t vertex
    const Step* step
    const Move* moves
    int move_count
    double patterns  # An upper bound on those after it.


@cython.final
@cython.internal
cdef class Plan:
    cdef Edges edges
    cdef Graph graph
    cdef Budget budget
    cdef MemoryLimit memory
    cdef list arrays
    cdef Level* levels
    cdef int32_t depth  # The number of levels.
    cdef int32_t* level_of  # By vertex that is not inside a fragment,
    cdef int32_t* slot_of  # as is this.
    cdef int32_t* fixed_links  # The links that the edges had when the plan was made.
    cdef int slots
    cdef int label_bits
    cdef uint32_t label_mask
    cdef double patterns  # An upper bound on the patterns of any one level.

    def __init__(self, Edges edges not None, MemoryLimit memory not None):
        """The edges are settled, and at least three are missing. Raises TooWide."""
        self.edges, self.graph, self.budget, self.memory = edges, edges.graph, edges.budget, memory
        self.arrays = []
        vertices, steps, slot_of, patterns = best_order(
            undecided_graph(edges), sweeps_by_rows(edges.graph.problem.board), self.count_level
        )
        self.depth, self.patterns = len(vertices), max(patterns)
        self.levels = <Level*>self.new_array(self.depth, sizeof(Level))
        self.level_of = <int32_t*>self.new_array(self.graph.size, sizeof(int32_t))
        self.slot_of = <int32_t*>self.new_array(self.graph.size, sizeof(int32_t))
        self.fixed_links = <int32_t*>self.new_array(self.graph.size, 2 * sizeof(int32_t))
        memcpy(self.fixed_links, edges.links, 2 * sizeof(int32_t) * self.graph.size)
        cdef int32_t level, vertex
        for level in range(self.depth):
            vertex = self.levels[level].vertex = vertices[level]
            self.levels[level].patterns = patterns[level]
            self.level_of[vertex], self.slot_of[vertex] = level, slot_of[vertex]
            self.slots = max(self.slots, self.slot_of[vertex] + 1)
        self.read_steps(steps)
        self.list_moves()

    def count_level(self):
        spend(self.budget, PLANNING_WORK)

    cdef void* new_array(self, int64_t count, int64_t item_size) except NULL:
        """It lives as long as the plan."""
        cdef Array array = Array(self.memory)
        self.arrays.append(array)
        return array.exactly(count, item_size)

    cdef int32_t* new_links(self, Arena arena) except NULL:
        """The links of a tour to which labels can be applied: two for each vertex, and two to spare."""
        cdef int64_t count = 2 * <int64_t>self.graph.size
        return <int32_t*>memcpy(arena.ints(count + 2), self.fixed_links, count * sizeof(int32_t))

    cdef int read_steps(self, list steps) except -1:
        """A long board repeats a few steps many times, and each is kept once."""
        cdef dict address_of = {}
        cdef Step* step
        cdef int32_t level
        for level in range(self.depth):
            key = id(steps[level])
            if key not in address_of:
                step = <Step*>self.new_array(1, sizeof(Step))
                read_step(steps[level], step)
                address_of[key] = <size_t>step
            self.levels[level].step = <Step*><size_t>address_of[key]
        return 0

    cdef int list_moves(self) except -1:
        cdef int64_t total = 0
        cdef int32_t level
        cdef int most = 1
        for level in range(self.depth):
            self.levels[level].move_count = find_moves(self, level, NULL)
            total += self.levels[level].move_count
            most = max(most, self.levels[level].move_count)
            spend(self.budget, PLANNING_WORK)
        cdef Move* moves = <Move*>self.new_array(total, sizeof(Move))
        for level in range(self.depth):
            self.levels[level].moves = moves
            moves += find_moves(self, level, moves)
        self.label_bits = DEGREE_BITS + bits_for(most - 1)
        self.label_mask = (1U << self.label_bits) - 1
        return 0


cdef inline int bits_for(int64_t largest) noexcept nogil:
    cdef int bits = 0
    while largest >> bits:
        bits += 1
    return bits


cdef inline const Move* move_of(Plan plan, int32_t level, uint32_t label) noexcept nogil:
    """A label may carry more bits than the plan's own."""
    return plan.levels[level].moves + ((label & plan.label_mask) >> DEGREE_BITS)


cdef inline void apply_label(Plan plan, int32_t level, uint32_t label, int32_t* links) noexcept nogil:
    cdef const Move* move = move_of(plan, level, label)
    links[move.links[0].near] = move.links[0].arc
    links[move.links[0].far + (label & 1)] = move.links[0].back
    links[move.links[1].near] = move.links[1].arc
    links[move.links[1].far + (label >> 1 & 1)] = move.links[1].back


cdef int onward_links(Plan plan, int32_t vertex, Link* found) noexcept:
    """The edges to later vertices, after one entry that stands for no edge. Returns how many entries there are."""
    cdef int32_t arc, other, spare = 2 * plan.graph.size, mate = plan.edges.mate[vertex]
    cdef int count = 1
    found[0] = Link(NONE, NONE, spare, spare, NONE, 0)
    if plan.level_of[mate] > plan.level_of[vertex]:
        found[count] = Link(NONE, NONE, spare, spare, mate, 0)
        count += 1
    for arc in range(plan.graph.first[vertex], plan.graph.first[vertex + 1]):
        other = plan.graph.head[arc]
        if plan.edges.state[arc] != UNDECIDED or other == mate or plan.level_of[other] <= plan.level_of[vertex]:
            continue
        found[count] = Link(arc, plan.graph.twin[arc], 2 * vertex + 1, 2 * other + 1, other, 0)
        if plan.edges.need[other] == 2:
            found[count].far, found[count].has_edge = 2 * other, 1LL << 2 * plan.slot_of[other]
        count += 1
    return count


cdef int find_moves(Plan plan, int32_t level, Move* moves) noexcept:
    """Match the step's choices, which name slots, with edges. Returns how many moves that gives."""
    cdef Link onward[MOST_ONWARD]
    cdef int64_t slot_bit[MOST_ONWARD]  # As in the mask of a choice.
    cdef const Step* step = plan.levels[level].step
    cdef int32_t vertex = plan.levels[level].vertex
    cdef int index, one, other, count = 0, edges = onward_links(plan, vertex, onward)
    cdef const Choice* choice
    cdef int64_t chosen
    for one in range(edges):
        slot_bit[one] = 2LL << 2 * plan.slot_of[onward[one].vertex] if one else 0
    for index in range(step.count):
        choice = <const Choice*>step.choices + index
        chosen = choice.mask & ~(3LL << 2 * plan.slot_of[vertex])
        for one in range(edges):
            for other in range(max(one, 1)):
                if slot_bit[one] | slot_bit[other] != chosen or slot_bit[one] & slot_bit[other]:
                    continue
                if moves != NULL:
                    moves[count].links[0], moves[count].links[1] = onward[one], onward[other]
                    moves[count].count, moves[count].choice = (one > 0) + (other > 0), choice
                    if onward[one].arc != NONE and onward[other].arc != NONE:
                        moves[count].links[0].near -= 1
                count += 1
    return count
