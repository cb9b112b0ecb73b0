"""Lists the paths of a diagram of cycles, depth first.

No path is a dead end, and the next one differs from the last only below its deepest fork. So a tour
costs little more than writing it down. Each step of that waits for the step before, so several cycles
are walked side by side, each in its own *lane*.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from knightcore.exact cimport Edge, Graph
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, lowest_bit, spend

cdef enum:
    LANES = 4


cdef struct Fork:
    int32_t untried  # A shortcut,
    uint64_t above  # and the edges of its word that the path has before it.


cdef struct Walker:
    size_t vertex, previous


cdef inline size_t move_on(Walker* walker, const uint32_t* ties) noexcept nogil:
    """Take one step along the cycle. Returns the vertex that was left."""
    walker.vertex, walker.previous = ties[walker.vertex] ^ walker.previous, walker.vertex
    return walker.previous


@cython.final
cdef class DiagramListing(Sweep):
    cdef Graph graph  # That of a whole board.
    cdef Arena arena
    cdef Shortcuts shortcuts
    cdef Fork* forks  # The deepest is last.
    cdef int32_t fork_count
    cdef uint64_t* chosen  # By word: the edges of the last cycle.
    cdef int32_t* ties  # Those of the last cycle, as in Graph.

    cdef int32_t origin  # Where each walk begins.
    cdef bint begins_after  # The tour begins a step later: the origin is a hub, or the pinned end.
    cdef int32_t before, after  # Its neighbours in one tour. Where tours have a direction, all keep one of them.
    cdef uint64_t* at_origin  # By word: its edges.
    cdef int32_t beside_origin  # One of its neighbours in the last cycle.

    # The lanes lie a power of two apart, so that an index into these names both a lane and a vertex or step.
    cdef int32_t* lane_ties
    cdef int32_t* lane_squares
    cdef int32_t* lane_paths
    cdef int64_t stride
    cdef int lane, lanes_filled

    cdef int begin_reading(self, Diagram diagram) except -1:
        self.graph, self.arena = diagram.plan.graph, Arena()
        self.shortcuts = Shortcuts(diagram)
        self.stride = 1LL << bits_for(self.graph.size - 1)
        self.lane_ties, self.lane_paths = self.arena.ints(LANES * self.stride), self.arena.ints(LANES * self.stride)
        self.lane_squares = self.arena.ints(LANES * self.stride)
        cdef int lane
        for lane in range(LANES):
            memcpy(self.lane_squares + lane * self.stride, self.graph.square_of, self.graph.size * sizeof(int32_t))
        self.orient(diagram)
        self.begin_with_fixed_edges(diagram.plan)
        self.forks = <Fork*>self.arena.zeros(diagram.depth + 1, sizeof(Fork))
        self.forks[0].untried, self.fork_count = self.shortcuts.root, 1
        return 0

    cdef int orient(self, Diagram diagram) except -1:
        """Let the graph write one tour, to learn where the problem wants them to begin."""
        cdef int32_t* links = diagram.plan.new_links(self.arena)
        cdef int32_t level, node = 0
        cdef uint32_t arc
        for level in range(diagram.depth):
            arc = arcs_of(diagram, level)[first_arcs(diagram, level)[node]]
            apply_label(diagram.plan, level, arc, links)
            node = child_of(diagram, arc)
        self.graph.write_path(links, self.lane_paths)
        cdef int32_t first = self.graph.vertex_of[self.lane_paths[0]]
        self.origin, self.after = first, self.graph.vertex_of[self.lane_paths[1]]
        if self.graph.size > self.graph.squares:
            self.origin, self.after = self.graph.head[self.graph.first[first + 1] - 1], first
        elif self.graph.problem.start == NONE and self.graph.problem.end != NONE:
            self.origin, self.after = self.graph.vertex_of[self.graph.problem.end], first
        self.before, self.begins_after = self.graph.ties[self.origin] ^ self.after, self.origin != first
        self.beside_origin = self.after
        return 0

    cdef int begin_with_fixed_edges(self, Plan plan) except -1:
        cdef int32_t vertex, place, bit
        cdef Edge edge
        self.ties = self.arena.ints(self.graph.size)
        for vertex in range(self.graph.size):
            for place in range(2 * vertex, 2 * vertex + 2 - plan.edges.need[vertex]):
                self.ties[vertex] ^= self.graph.head[plan.edges.links[place]]
        self.chosen = <uint64_t*>self.arena.zeros(self.shortcuts.words, sizeof(uint64_t))
        self.at_origin = <uint64_t*>self.arena.zeros(self.shortcuts.words, sizeof(uint64_t))
        for bit in range(self.shortcuts.words * WORD_BITS):
            edge = self.shortcuts.edge_of[bit]
            self.at_origin[bit // WORD_BITS] |= <uint64_t>(self.origin in (edge.low, edge.high)) << bit % WORD_BITS
        return 0

    cdef bint read_tour(self) except -1 nogil:
        if self.lane + 1 < self.lanes_filled:
            self.lane += 1
            return True
        if not self.fork_count:
            return False
        spend(self.budget, LANES * <int64_t>self.graph.size)
        self.fill_lanes()
        return True

    cdef void write(self, int32_t* path) noexcept nogil:
        memcpy(path, self.lane_paths + self.lane * self.stride, self.graph.squares * sizeof(int32_t))

    cdef void fill_lanes(self) noexcept nogil:
        """Lanes that are left over walk the last cycle again."""
        self.lane = self.lanes_filled = 0
        # Separate variables stay in registers, where an array of them would not.
        cdef Walker first = self.enter_lane(0), second = self.enter_lane(1)
        cdef Walker third = self.enter_lane(2), fourth = self.enter_lane(3)
        cdef const uint32_t* ties = <uint32_t*>self.lane_ties
        cdef const int32_t* square_of = self.lane_squares
        cdef int32_t* paths = self.lane_paths
        cdef size_t step, stride = self.stride
        for step in range(<size_t>self.graph.squares):
            paths[step] = square_of[move_on(&first, ties)]
            paths[stride + step] = square_of[move_on(&second, ties)]
            paths[2 * stride + step] = square_of[move_on(&third, ties)]
            paths[3 * stride + step] = square_of[move_on(&fourth, ties)]

    cdef inline Walker enter_lane(self, size_t lane) noexcept nogil:
        """Give a lane the next cycle. Returns the walker on its first square."""
        cdef size_t offset = lane * self.stride
        if self.fork_count:
            self.follow_fork()
            self.lanes_filled += 1
        memcpy(self.lane_ties + offset, self.ties, self.graph.size * sizeof(int32_t))
        cdef Walker walker = Walker(offset + self.origin, offset + self.came_from())
        if self.begins_after:
            move_on(&walker, <uint32_t*>self.lane_ties)
        return walker

    cdef inline int32_t came_from(self) noexcept nogil:
        """Which of the origin's two neighbours a walk leaves behind."""
        cdef int32_t one = self.beside_origin, other = self.ties[self.origin] ^ one
        return other if other == self.before or one == self.after else one

    cdef inline void follow_fork(self) noexcept nogil:
        """Take the deepest shortcut that is untried, and from there on the first of each node."""
        cdef const Shortcut* shortcuts = self.shortcuts.items
        cdef Fork* fork = self.forks + self.fork_count - 1
        cdef int32_t index = fork.untried
        cdef uint64_t edges = fork.above
        cdef uint32_t word = shortcuts[index].word // 2
        while index != NONE:
            if shortcuts[index].word // 2 != word:
                self.choose(word, edges)
                word, edges = word + 1, 0
            fork.untried, fork.above = index + 1, edges
            fork += shortcuts[index].word % 2
            edges, index = edges | shortcuts[index].edges, shortcuts[index].next
        self.choose(word, edges)
        self.fork_count = <int32_t>(fork - self.forks)

    cdef inline void choose(self, size_t word, uint64_t edges) noexcept nogil:
        """Make these the cycle's edges in one word. Adding an edge to the ties is the same as taking it out."""
        cdef const Edge* edge_of = self.shortcuts.edge_of + word * WORD_BITS
        cdef int32_t* ties = self.ties
        cdef uint64_t changed = edges ^ self.chosen[word]
        cdef Edge edge
        self.chosen[word] = edges
        while changed:
            edge = edge_of[lowest_bit(changed)]
            ties[edge.low] ^= edge.high
            ties[edge.high] ^= edge.low
            changed &= changed - 1
        if edges & self.at_origin[word]:
            edge = edge_of[lowest_bit(edges & self.at_origin[word])]
            self.beside_origin = edge.low ^ edge.high ^ self.origin
