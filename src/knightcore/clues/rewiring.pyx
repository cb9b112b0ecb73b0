"""Random changes that turn one Hamiltonian cycle into another: the k-opt moves of Lin and Kernighan.

A move *cuts* some edges of the cycle, and *ties* the loose ends up in another way. It is found by a walk
that cuts and ties in turn, until it can tie back to where it began:

    a --- b        a     b
               =>  |     |       cut a-b, tie b-c, cut c-d, tie d-a
    d --- c        d     c

The pieces between the cuts keep their order inside. So where a vertex would come to lie is known from
the few cuts alone, and only a move that is made costs time in proportion to the cycle.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memcpy

from knightcore.exact cimport OUT, Edges, Graph, arc_between, image_of_vertex
from knightcore.model cimport NONE, period_of
from knightcore.runtime cimport Arena, random_below, random_bits

cdef enum:
    MOST_CUTS = 40  # Two walks, and their images under a quarter turn.
    CUTS_PER_WALK = 5
    TRIES_PER_CUT = 4
    FROM_A_HUB = 4  # One walk in so many begins at a hub. That moves an end of the tour (Posa's rotation).
    TRY_WORK = 5


cdef struct Piece:
    # A run of positions that a move keeps together.
    int32_t low, high
    int32_t new_low  # Where the run will begin,
    bint is_reversed  # and whether it will lie the other way round.


@cython.final
@cython.internal
cdef class Rewiring:
    # Cut number p lies between positions p and p + 1. Its *loose ends* are 2p, before it, and 2p + 1.
    # The vertex at position 0 stays there, and so does the direction in which the cycle passes it.
    cdef Edges edges  # A move cuts no edge that is in, and ties none that is out.
    cdef Graph graph
    cdef Arena arena
    cdef uint64_t rng
    cdef int32_t* vertex_in  # By position.
    cdef int32_t* position_of  # By vertex.
    cdef int32_t* spare  # By position. Scratch space.
    cdef int64_t work
    # The proposed move.
    cdef int32_t ties[2 * MOST_CUTS]  # Loose ends. Entries 2i and 2i + 1 are tied together.
    cdef int32_t cuts[MOST_CUTS]  # Sorted.
    cdef int32_t cut_count
    cdef Piece pieces[MOST_CUTS]  # Piece i lies between cuts i and i + 1.

    def __init__(self, Edges edges not None, uint64_t seed):
        self.edges, self.graph, self.rng = edges, edges.graph, seed
        self.arena = Arena()
        self.vertex_in, self.position_of = self.arena.ints(self.graph.size), self.arena.ints(self.graph.size)
        self.spare = self.arena.ints(self.graph.size)

    cdef inline void put(self, int32_t position, int32_t vertex) noexcept nogil:
        self.vertex_in[position], self.position_of[vertex] = vertex, position

    cdef bint propose(self) noexcept nogil:
        """Look for a move at random. Returns whether it found one."""
        cdef int32_t stray, hubs = self.graph.size - self.graph.squares
        cdef int32_t position = random_below(&self.rng, self.graph.size)
        if hubs and random_below(&self.rng, FROM_A_HUB) == 0:
            position = self.position_of[self.graph.squares + position % hubs]
        self.cut_count = 0
        if not walk_and_tie(self, position):
            return False
        stray = arrange_pieces(self)
        if stray == NONE:
            return True
        # The cycle fell apart. A second walk, from a piece that went astray, may join it up elsewhere.
        cdef Piece piece = self.pieces[stray]
        position = piece.low + random_below(&self.rng, piece.high - piece.low + 1)
        return walk_and_tie(self, position) and arrange_pieces(self) == NONE

    cdef inline int32_t position_after(self, int32_t position) noexcept nogil:
        """Where the proposed move would take the vertex from this position."""
        cdef const Piece* piece = self.pieces
        if position <= self.cuts[0] or position > self.cuts[self.cut_count - 1]:
            return position
        while position > piece.high:
            piece += 1
        return piece.new_low + (piece.high - position if piece.is_reversed else position - piece.low)

    cdef void apply(self) noexcept nogil:
        cdef int32_t index, offset, position, low = self.cuts[0] + 1, end = self.cuts[self.cut_count - 1] + 1
        cdef Piece piece
        memcpy(self.spare + low, self.vertex_in + low, (end - low) * sizeof(int32_t))
        for index in range(self.cut_count - 1):
            piece = self.pieces[index]
            for offset in range(piece.high - piece.low + 1):
                position = piece.high - offset if piece.is_reversed else piece.low + offset
                self.vertex_in[piece.new_low + offset] = self.spare[position]
        for position in range(low, end):
            self.position_of[self.vertex_in[position]] = position
        self.work += (end - low) // 4


cdef inline int32_t vertex_at_end(Rewiring cycle, int32_t loose_end) noexcept nogil:
    return cycle.vertex_in[around((loose_end + 1) >> 1, cycle.graph.size)]


cdef inline int32_t loose_end_at(Rewiring cycle, int32_t position, bint cut_before) noexcept nogil:
    return 2 * around(position - 1, cycle.graph.size) + 1 if cut_before else 2 * position


cdef inline bint may_cut(Rewiring cycle, int32_t loose_end) noexcept nogil:
    cdef int32_t index, vertex = vertex_at_end(cycle, loose_end)
    for index in range(cycle.cut_count):
        if cycle.cuts[index] == loose_end >> 1:
            return False
    for index in range(2 - cycle.edges.need[vertex]):
        if cycle.graph.head[cycle.edges.links[2 * vertex + index]] == vertex_at_end(cycle, loose_end ^ 1):
            return False
    return True


cdef inline bint may_tie(Rewiring cycle, int32_t vertex, int32_t arc) noexcept nogil:
    """Whether an arc from the vertex is allowed, and new to the cycle."""
    cdef int32_t apart = abs(cycle.position_of[vertex] - cycle.position_of[cycle.graph.head[arc]])
    return cycle.edges.state[arc] != OUT and apart != 1 and apart != cycle.graph.size - 1


cdef inline bint may_tie_ends(Rewiring cycle, int32_t one, int32_t other) noexcept nogil:
    cdef int32_t vertex = vertex_at_end(cycle, one)
    cdef int32_t arc = arc_between(cycle.graph, vertex, vertex_at_end(cycle, other))
    return arc != NONE and may_tie(cycle, vertex, arc)


cdef inline void add_cut(Rewiring cycle, int32_t cut) noexcept nogil:
    cdef int32_t index = cycle.cut_count
    while index and cycle.cuts[index - 1] > cut:
        cycle.cuts[index] = cycle.cuts[index - 1]
        index -= 1
    cycle.cuts[index] = cut
    cycle.cut_count += 1


cdef bint walk_and_tie(Rewiring cycle, int32_t position) noexcept nogil:
    """Add a walk from this position to the move. Returns whether it came back."""
    cdef int32_t origin = loose_end_at(cycle, position, random_bits(&cycle.rng) & 1)
    cdef int32_t loose = origin ^ 1, reached, first_cut = cycle.cut_count, last_cut = first_cut + CUTS_PER_WALK
    cdef bint comes_back = False
    cycle.work += TRY_WORK
    if not may_cut(cycle, origin):
        return False
    add_cut(cycle, origin >> 1)
    while not comes_back:
        reached = next_cut(cycle, loose, origin, &comes_back) if cycle.cut_count < last_cut else NONE
        if reached == NONE:
            return False
        cycle.ties[2 * cycle.cut_count - 2], cycle.ties[2 * cycle.cut_count - 1] = loose, reached
        add_cut(cycle, reached >> 1)
        loose = reached ^ 1
    cycle.ties[2 * cycle.cut_count - 2], cycle.ties[2 * cycle.cut_count - 1] = loose, origin
    return cycle.graph.image == NULL or add_images(cycle, first_cut)


cdef bint add_images(Rewiring cycle, int32_t first_cut) noexcept nogil:
    """A symmetric cycle stays so if the images of a walk come with it. Returns whether they keep clear of it."""
    cdef int32_t index, loose, count = (cycle.cut_count - first_cut) * (period_of(cycle.graph.problem.symmetry) - 1)
    for index in range(first_cut, first_cut + count):
        loose = image_of_end(cycle, cycle.ties[2 * index])
        if not may_cut(cycle, loose):
            return False
        cycle.ties[2 * cycle.cut_count] = loose
        cycle.ties[2 * cycle.cut_count + 1] = image_of_end(cycle, cycle.ties[2 * index + 1])
        add_cut(cycle, loose >> 1)
        cycle.work += TRY_WORK
    return True


cdef int32_t image_of_end(Rewiring cycle, int32_t loose_end) noexcept nogil:
    cdef int32_t position = cycle.position_of[image_of_vertex(cycle.graph, vertex_at_end(cycle, loose_end))]
    cdef int32_t across = image_of_vertex(cycle.graph, vertex_at_end(cycle, loose_end ^ 1))
    return loose_end_at(cycle, position, cycle.vertex_in[around(position - 1, cycle.graph.size)] == across)


cdef inline int32_t next_cut(Rewiring cycle, int32_t loose, int32_t origin, bint* comes_back) noexcept nogil:
    """A new loose end to tie `loose` to, or NONE. Of a few tries, it prefers one that ends the walk."""
    cdef int32_t vertex = vertex_at_end(cycle, loose), first = cycle.graph.first[vertex]
    cdef int32_t choices = 2 * (cycle.graph.first[vertex + 1] - first)
    cdef int32_t choice, arc, reached, found = NONE, tries_left = TRIES_PER_CUT
    while tries_left and not comes_back[0]:
        tries_left -= 1
        cycle.work += TRY_WORK
        choice = random_below(&cycle.rng, choices)
        arc = first + choice // 2
        if cycle.graph.head[arc] >= cycle.graph.squares or not may_tie(cycle, vertex, arc):
            continue
        reached = loose_end_at(cycle, cycle.position_of[cycle.graph.head[arc]], choice & 1)
        if may_cut(cycle, reached):
            found = reached
            comes_back[0] = may_tie_ends(cycle, reached ^ 1, origin)
    return found


cdef int32_t arrange_pieces(Rewiring cycle) noexcept nogil:
    """Follow the ties from position 0 round to it again. Returns a piece that this misses, or NONE."""
    cdef int32_t tied_to[2 * MOST_CUTS]  # Here loose ends go by the rank of their cut.
    cdef int32_t index, one, other, last = cycle.cut_count - 1, position = cycle.cuts[0] + 1
    cdef Piece* piece
    for index in range(cycle.cut_count):
        one, other = ranked(cycle, cycle.ties[2 * index]), ranked(cycle, cycle.ties[2 * index + 1])
        tied_to[one], tied_to[other] = other, one
    for index in range(last):
        cycle.pieces[index] = Piece(cycle.cuts[index] + 1, cycle.cuts[index + 1], NONE, False)
    cdef int32_t entered = tied_to[0]
    while entered != 2 * last + 1:
        piece = &cycle.pieces[(entered - 1) // 2]
        piece.new_low, piece.is_reversed = position, entered % 2 == 0
        position += piece.high - piece.low + 1
        entered = tied_to[entered - 1 if piece.is_reversed else entered + 1]
    cycle.work += 2 * TRY_WORK
    for index in range(last):
        if cycle.pieces[index].new_low == NONE:
            return index
    return NONE


cdef inline int32_t ranked(Rewiring cycle, int32_t loose_end) noexcept nogil:
    cdef int32_t rank = 0
    while cycle.cuts[rank] != loose_end >> 1:
        rank += 1
    return 2 * rank + (loose_end & 1)
