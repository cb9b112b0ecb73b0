"""Turns a cycle cover into one cycle, where it can. Failing proves nothing."""

cimport cython
from libc.stdint cimport INT32_MAX

from knightcore.model cimport NONE
from knightcore.runtime cimport random_below, spend

cdef enum:
    REACH = 400  # The vertices that one rerouting may look at.


@cython.final
cdef class Merger:
    def __init__(self, Cover cover not None, uint64_t rng):
        cdef int32_t size = cover.graph.size
        self.cover, self.graph, self.rng = cover, cover.graph, rng
        self.arena = Arena()
        self.label_of = self.arena.ints(size)
        self.parent = self.arena.ints(size // 4 + 1)
        self.way_out = self.arena.ints(size // 4 + 1)
        self.ways_seen = self.arena.ints(size // 4 + 1)

    cdef int merge(self, int patience) except -1 nogil:
        """Returns whether one cycle is left. Gives up after `patience` rounds with no new best."""
        cdef int32_t fewest = INT32_MAX
        cdef int fruitless = 0
        while True:
            label_cycles(self)
            swap_edges(self)
            if self.cycles == 1:
                return True
            fruitless = 0 if self.cycles < fewest else fruitless + 1
            fewest = min(fewest, self.cycles)
            if fruitless >= patience or not reroute_cycles(self):
                return False


cdef int label_cycles(Merger merger) except -1 nogil:
    cdef int32_t origin, vertex, previous, length, longest = 0, label = 0
    merger.graph.tie(merger.cover.links)
    for vertex in range(merger.graph.size):
        merger.label_of[vertex] = NONE
    for origin in range(merger.graph.size):
        if merger.label_of[origin] != NONE:
            continue
        vertex, previous, length = origin, merger.graph.head[merger.cover.links[2 * origin]], 0
        while merger.label_of[vertex] == NONE:
            merger.label_of[vertex] = label
            vertex, previous = merger.graph.ties[vertex] ^ previous, vertex
            length += 1
            spend(merger.cover.edges.budget, 2)
        if length > longest:
            longest, merger.largest = length, label
        merger.parent[label], merger.ways_seen[label] = label, 0
        label += 1
    merger.cycles = merger.labels = label
    return 0


cdef int swap_edges(Merger merger) except -1 nogil:
    """Join two cycles wherever an edge of each can be swapped for two edges between them."""
    cdef int32_t vertex, arc, other, here, there
    for vertex in range(merger.graph.size):
        if merger.cycles == 1:
            break
        if merger.label_of[vertex] == merger.largest:
            continue
        for arc in range(merger.graph.first[vertex], merger.graph.first[vertex + 1]):
            other = merger.graph.head[arc]
            if merger.cover.edges.state[arc] != UNDECIDED or merger.label_of[other] == merger.label_of[vertex]:
                continue
            here, there = cycle_of(merger, vertex), cycle_of(merger, other)
            if here != there and swap_at(merger, vertex, arc):
                merger.parent[max(here, there)] = min(here, there)
                merger.cycles -= 1
        spend(merger.cover.edges.budget, 16)
    return 0


cdef bint swap_at(Merger merger, int32_t vertex, int32_t arc) noexcept nogil:
    cdef int32_t other = merger.graph.head[arc], mine, theirs, second, choice
    for choice in range(4):
        mine, theirs = merger.cover.links[2 * vertex + choice // 2], merger.cover.links[2 * other + choice % 2]
        if not is_loose(merger.cover, mine) or not is_loose(merger.cover, theirs):
            continue
        second = arc_between(merger.graph, merger.graph.head[mine], merger.graph.head[theirs])
        if second != NONE and merger.cover.edges.state[second] == UNDECIDED:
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
    for vertex in range(merger.graph.size):
        if merger.label_of[vertex] == merger.largest:
            continue
        label = cycle_of(merger, vertex)
        for arc in range(merger.graph.first[vertex], merger.graph.first[vertex + 1]):
            if merger.cover.edges.state[arc] == UNDECIDED and cycle_of(merger, merger.graph.head[arc]) != label:
                merger.ways_seen[label] += 1
                if random_below(&merger.rng, merger.ways_seen[label]) == 0:
                    merger.way_out[label] = arc
        spend(merger.cover.edges.budget, 16)
    for label in range(merger.labels):
        if merger.ways_seen[label] and not joined(merger, label, merger.largest):
            arc = merger.way_out[label]
            vertex = tail(merger.graph, arc)
            if is_spare(merger.cover, vertex, arc):
                changed |= merger.cover.reroute(vertex, arc, REACH)
    return changed


cdef inline bint joined(Merger merger, int32_t root, int32_t label) noexcept nogil:
    while merger.parent[label] != label:
        label = merger.parent[label]
    return label == root
