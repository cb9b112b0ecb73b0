"""Trims a shape until it has a closed tour, by building that tour and leaving out what does not fit.

1. Cover the shape with cycles, dropping squares where there is no cover (trim_shape.pyx, trim_drops.pyx).
2. Join two cycles wherever two moves can be swapped for two others (exact/merge.pyx).
3. Give each cycle that is still apart a move out of it, mend the cover, and go back to 2. The longer a
   cycle resists, the more that may cost: first nothing, then the squares in the way, at last the cycle.

It is a heuristic: the tour is certain, but another might leave out fewer squares.
"""

from libc.stdint cimport int32_t

from knightcore.exact cimport IN, board_graph, cycle_of, is_loose, is_spare, link, search_path, tail
from knightcore.model cimport Board, Problem
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget, random_below, spend

from knightcore.runtime.outcomes import Limit, Stopped

cdef enum:
    ROUNDS_BEFORE_FORCING = 16
    ROUNDS_BEFORE_DROPPING = 32
    MOST_ROUNDS = 200
    REACH_FOR_A_ROUND = 64  # How much further a cycle's way out is searched for, with each round that it resists.
    MOST_ATTEMPTS = 24  # A small shape is trimmed several times,
    SQUARES_OF_ALL_ATTEMPTS = 30000  # and the best result kept.
    WORK_FOR_WHOLE_SHAPE = 1 << 24  # What the exact search may spend on showing that nothing need go.


def trimmed(Board board not None, Budget budget not None):
    """The free squares to remove, so that the rest have a closed tour. It may be all of them."""
    if not board.is_knight:
        raise ValueError("only the knight's shapes are trimmed")
    cdef Problem problem = Problem(board, (), True)
    cdef list removed = fewest_dropped(board_graph(problem, budget), budget)
    return [] if removed and is_soon_toured(problem, budget) else removed


cdef list fewest_dropped(Graph graph, Budget budget):
    cdef Board board = graph.problem.board
    cdef TrimmedShape best = None, shape
    cdef int32_t attempt, vertex
    for attempt in range(max(1, min(MOST_ATTEMPTS, SQUARES_OF_ALL_ATTEMPTS // board.area))):
        shape = TrimmedShape(graph, budget, attempt)
        with nogil:
            leave_one_cycle(shape)
        if best is None or shape.size > best.size:
            best = shape
        if best.size == board.length - abs(board.of_colour[0] - board.of_colour[1]):
            break
    cdef list removed = []
    for vertex in range(graph.size):
        if not best.is_kept(vertex):
            removed.append(graph.square_of[vertex])
    return removed


cdef bint is_soon_toured(Problem problem, Budget budget) except -1:
    try:
        return seems_possible(problem) and search_path(problem, budget.portion(WORK_FOR_WHOLE_SHAPE), 0) is not None
    except Stopped as stopped:
        if stopped.limit is not Limit.WORK:
            raise
    return False


cdef int leave_one_cycle(TrimmedShape shape) except -1 nogil:
    """Or no squares at all."""
    cdef int32_t turn, longest
    for turn in range(MOST_ROUNDS + 1):
        complete_cover(shape)
        unpin_ways_out(shape)
        shape.edges.list_open()
        if shape.merger.join_cycles():
            break
        longest = longest_cycle(shape.merger)
        if turn < MOST_ROUNDS:  # In the last round no cycle gets a way out, so all but the longest go.
            shape.merger.find_ways_out(longest)
            shape.merger.ways_seen[longest] = 0
        drop_hopeless(shape, longest)
        take_ways_out(shape)
    return 0


cdef int32_t longest_cycle(Merger merger) noexcept nogil:
    """A set's root has the length of the whole set, so this is a root."""
    cdef int32_t label, longest = 0
    for label in range(merger.labels):
        if merger.length[label] > merger.length[longest]:
            longest = label
    return longest


cdef int drop_hopeless(TrimmedShape shape, int32_t longest) except -1 nogil:
    """Drop the other cycles that have no way out. The rest have resisted for one more round."""
    cdef int32_t index, vertex, cycle
    for index in range(shape.edges.open_count):
        vertex = shape.edges.open_ones[index]
        cycle = cycle_of(shape.merger, vertex)
        if shape.merger.ways_seen[cycle]:
            shape.resisted[vertex] += 1
        elif cycle != longest:
            shape.drop(vertex)
    return spend(shape.budget, shape.edges.open_count)


cdef int take_ways_out(TrimmedShape shape) except -1 nogil:
    """Each way that is taken is pinned, as an edge that is in, so that mending the cover does not undo it."""
    cdef int32_t label, arc, inner
    # Rerouting needs a cover with no shortage, so it all comes before any force.
    for label in range(shape.merger.labels):
        if is_waiting(shape, label):
            arc = shape.merger.way_out[label]
            inner = tail(shape.graph, arc)
            if shape.cover.reroute(inner, arc, REACH_FOR_A_ROUND * shape.resisted[inner]):
                shape.set_state(arc, IN)
    for label in range(shape.merger.labels):
        if is_waiting(shape, label):
            force_way_out(shape, shape.merger.way_out[label])
    return 0


cdef inline bint is_waiting(TrimmedShape shape, int32_t label) noexcept nogil:
    """Whether a cycle has a way out that is still to be taken."""
    cdef int32_t arc = shape.merger.way_out[label]
    return shape.merger.ways_seen[label] and is_spare(shape.cover, tail(shape.graph, arc), arc)


cdef void force_way_out(TrimmedShape shape, int32_t arc) noexcept nogil:
    """Link the arc in place of a link at each end, or drop its square, if the cycle has resisted long enough."""
    cdef int32_t inner = tail(shape.graph, arc), outer = shape.graph.head[arc]
    cdef int resisted = shape.resisted[inner]
    if resisted >= ROUNDS_BEFORE_DROPPING and resisted % 4 == 0:
        shape.drop(inner)
    elif resisted >= ROUNDS_BEFORE_FORCING and is_settled(shape.cover, inner) and is_settled(shape.cover, outer):
        shape.cut(shape.cover.links[2 * inner + random_below(&shape.merger.rng, 2)])
        shape.cut(shape.cover.links[2 * outer + random_below(&shape.merger.rng, 2)])
        link(shape.cover, arc)
        shape.set_state(arc, IN)


cdef inline bint is_settled(Cover cover, int32_t vertex) noexcept nogil:
    """False where the turn of another cycle has left a shortage or a pin."""
    return is_loose(cover, cover.links[2 * vertex]) and is_loose(cover, cover.links[2 * vertex + 1])


cdef void unpin_ways_out(TrimmedShape shape) noexcept nogil:
    cdef int32_t label
    for label in range(shape.merger.labels):
        if shape.edges.state[shape.merger.way_out[label]] == IN:
            shape.set_state(shape.merger.way_out[label], UNDECIDED)
