"""Turns a cycle cover into one cycle, where it can. Failing proves nothing.

Each round labels the cycles, and joins two wherever their edges lie side by side:

    a --- b          a     b
               ->    |     |
    c --- d          c     d

A cycle that has no such place is made to use a random edge that leaves it, for the next round.
"""

cimport cython
from libc.stdint cimport INT32_MAX

from knightcore.model cimport NONE
from knightcore.runtime cimport random_below, spend

cdef enum:
    REROUTE_REACH = 400  # The vertices that one rerouting may look at.
    SHORTEST_CYCLE = 2  # In open vertices.


@cython.final
cdef class Merger:
    def __init__(self, Cover cover not None, uint64_t rng):
        cdef int32_t size = cover.graph.size
        cdef int32_t most_cycles = size // SHORTEST_CYCLE + 1
        self.cover, self.edges, self.graph, self.rng = cover, cover.edges, cover.graph, rng
        self.arena = Arena()
        self.label_of = self.arena.ints(size)
        self.parent = self.arena.ints(most_cycles)
        self.length = self.arena.ints(most_cycles)
        self.way_out = self.arena.ints(most_cycles)
        self.ways_seen = self.arena.ints(most_cycles)

    cdef int merge(self, int patience) except -1 nogil:
        """Returns whether one cycle is left. Gives up after `patience` rounds with no new best."""
        cdef int32_t fewest = INT32_MAX
        cdef int fruitless = 0
        self.edges.list_open()
        while True:
            if self.join_cycles():
                return True
            fruitless = 0 if self.cycles < fewest else fruitless + 1
            fewest = min(fewest, self.cycles)
            if fruitless >= patience or not reroute_cycles(self):
                return False

    cdef int join_cycles(self) except -1 nogil:
        """The first half of a round, on the vertices that are listed as open. Returns whether one cycle is left."""
        label_cycles(self)
        swap_edges(self)
        return self.cycles == 1

    cdef int find_ways_out(self, int32_t passed_over) except -1 nogil:
        """Draw a way out of each joined cycle. The vertices with the label `passed_over` offer none."""
        cdef int32_t index, vertex, arc, label
        for index in range(self.edges.open_count):
            vertex = self.edges.open_ones[index]
            if self.label_of[vertex] == passed_over:
                continue
            label = cycle_of(self, vertex)
            for arc in range(self.graph.first[vertex], self.graph.first[vertex + 1]):
                if self.edges.state[arc] == UNDECIDED and cycle_of(self, self.graph.head[arc]) != label:
                    # Reservoir sampling: keeping the nth with a chance of 1/n gives all the same chance.
                    self.ways_seen[label] += 1
                    if random_below(&self.rng, self.ways_seen[label]) == 0:
                        self.way_out[label] = arc
            spend(self.edges.budget, 16)
        return 0


cdef inline int32_t open_neighbour(Merger merger, int32_t vertex, int place) noexcept nogil:
    """The next open vertex on the cycle, by one of the two links. A link that is in leads through a whole fragment."""
    cdef int32_t arc = merger.cover.links[2 * vertex + place]
    if merger.edges.need[vertex] == 1 and merger.edges.state[arc] == IN:
        return merger.edges.mate[vertex]
    return merger.graph.head[arc]


cdef int label_cycles(Merger merger) except -1 nogil:
    cdef int32_t index, origin, vertex, previous, length, longest = 0, label = 0
    for index in range(merger.edges.open_count):
        vertex = merger.edges.open_ones[index]
        merger.graph.ties[vertex] = open_neighbour(merger, vertex, 0) ^ open_neighbour(merger, vertex, 1)
        merger.label_of[vertex] = NONE
    for index in range(merger.edges.open_count):
        origin = merger.edges.open_ones[index]
        if merger.label_of[origin] != NONE:
            continue
        vertex, length = origin, 0
        previous = open_neighbour(merger, origin, 0)
        while merger.label_of[vertex] == NONE:
            merger.label_of[vertex] = label
            vertex, previous = merger.graph.ties[vertex] ^ previous, vertex
            length += 1
            spend(merger.edges.budget, 2)
        assert length >= SHORTEST_CYCLE
        if length > longest:
            longest, merger.largest = length, label
        merger.parent[label] = label
        merger.length[label] = length
        merger.ways_seen[label] = 0
        label += 1
    merger.labels = label
    merger.cycles = max(label, 1)  # With no open vertex, the decisions are a tour.
    return 0


cdef int swap_edges(Merger merger) except -1 nogil:
    """Join two cycles wherever an edge of each can be swapped for two edges between them."""
    cdef int32_t index, vertex, arc, other, here, there
    for index in range(merger.edges.open_count):
        vertex = merger.edges.open_ones[index]
        if merger.cycles == 1:
            break
        if merger.label_of[vertex] == merger.largest:
            continue
        for arc in range(merger.graph.first[vertex], merger.graph.first[vertex + 1]):
            other = merger.graph.head[arc]
            if merger.edges.state[arc] != UNDECIDED or merger.label_of[other] == merger.label_of[vertex]:
                continue
            here, there = cycle_of(merger, vertex), cycle_of(merger, other)
            if here != there and swap_at(merger, vertex, arc):
                merger.parent[max(here, there)] = min(here, there)
                merger.length[min(here, there)] += merger.length[max(here, there)]
                merger.cycles -= 1
        spend(merger.edges.budget, 16)
    return 0


cdef bint swap_at(Merger merger, int32_t vertex, int32_t arc) noexcept nogil:
    """Try the two links of each end of `arc`, in all four pairs. Returns whether one could be swapped."""
    cdef int32_t other = merger.graph.head[arc], mine, theirs, second, choice
    for choice in range(4):
        mine = merger.cover.links[2 * vertex + choice // 2]
        theirs = merger.cover.links[2 * other + choice % 2]
        if not is_loose(merger.cover, mine) or not is_loose(merger.cover, theirs):
            continue
        second = arc_between(merger.graph, merger.graph.head[mine], merger.graph.head[theirs])
        if second != NONE and merger.edges.state[second] == UNDECIDED:
            unlink(merger.cover, mine)
            unlink(merger.cover, theirs)
            link(merger.cover, arc)
            link(merger.cover, second)
            return True
    return False


cdef int reroute_cycles(Merger merger) except -1 nogil:
    """Make each smaller cycle use a random edge that leaves it. Returns whether the cover changed."""
    cdef int32_t vertex, arc, label
    cdef bint changed = False
    merger.find_ways_out(merger.largest)
    for label in range(merger.labels):
        if merger.ways_seen[label] and not has_root(merger, merger.largest, label):
            arc = merger.way_out[label]
            vertex = tail(merger.graph, arc)
            if is_spare(merger.cover, vertex, arc):
                changed |= merger.cover.reroute(vertex, arc, REROUTE_REACH)
    return changed


cdef inline bint has_root(Merger merger, int32_t label, int32_t root) noexcept nogil:
    while merger.parent[label] != label:
        label = merger.parent[label]
    return label == root
