"""After a search has failed: the plainest reason why, with the squares at fault."""

from libc.stdint cimport INT32_MAX, int32_t, uint8_t

from knightcore.exact cimport OUT, UNDECIDED, Cover, Edges, Graph, is_short
from knightcore.model cimport NONE, Problem
from knightcore.runtime cimport Arena, Budget, spend

from knightcore.runtime.outcomes import Impossible, Proof, Stopped


def plainest_proof(Problem problem not None, Budget budget not None):
    """An Impossible for a problem that passes the quick proofs, and yet has no tour."""
    plainest = Impossible(Proof.EXHAUSTED)
    try:
        edges = given_edges(problem, budget)
        check_neighbours(edges)
        check_pieces(edges)
        if edges.graph.side != NULL:
            check_cover(edges)
    except Impossible as proof:
        plainest = proof  # A return from here crashes if there was no memory for the traceback.
    except Stopped:
        pass
    return plainest


cdef Edges given_edges(Problem problem, Budget budget):
    """What the user can see at a glance: a square that has both its moves is closed to others."""
    cdef Edges edges = Edges(problem, budget)
    cdef int32_t vertex, arc
    for vertex in range(edges.graph.size):
        if not edges.need[vertex]:
            for arc in range(edges.graph.first[vertex], edges.graph.first[vertex + 1]):
                if edges.state[arc] == UNDECIDED:
                    edges.rule_out(arc)
        spend(budget, 2)
    return edges


cdef list live_neighbours(Edges edges, int32_t vertex):
    cdef list found = []
    for arc in range(edges.graph.first[vertex], edges.graph.first[vertex + 1]):
        if edges.state[arc] != OUT and edges.graph.head[arc] < edges.graph.squares:
            found.append(edges.graph.head[arc])
    return found


cdef tuple squares_at(Graph graph, list vertices):
    cdef list squares = []
    for vertex in vertices:
        squares.append(graph.square_of[<int32_t>vertex])
    return tuple(squares)


cdef int check_neighbours(Edges edges) except -1:
    """A square needs a way in and a way out, unless it is an end. None has more than two moves to give."""
    cdef Graph graph = edges.graph
    cdef int32_t vertex, other
    cdef int free_ends = (graph.problem.start == NONE) + (graph.problem.end == NONE)
    cdef list dead_ends = [], neighbours, dependants
    cdef dict depending_on = {}
    for vertex in range(graph.squares):
        spend(edges.budget, 2)
        if not edges.need[vertex] or edges.options[vertex] > edges.need[vertex]:
            continue
        neighbours = live_neighbours(edges, vertex)
        if not neighbours or (edges.need[vertex] == 1 and not edges.options[vertex]):
            is_head = (graph.problem.leading - 1, graph.square_of[vertex]) in graph.problem.pins
            raise Impossible(Proof.NO_WAY_ON if is_head else Proof.NO_WAY_IN, (graph.square_of[vertex],))
        if edges.options[vertex] < edges.need[vertex]:
            raise Impossible(Proof.DEAD_END, (graph.square_of[vertex],))
        if len(neighbours) == 1 and edges.need[vertex] == 2:
            dead_ends.append(vertex)
        for other in neighbours:
            is_linked = edges.mate[vertex] != vertex and graph.head[edges.links[2 * vertex]] == other
            if not is_linked:
                depending_on.setdefault(other, []).append(vertex)
    if len(dead_ends) > free_ends:
        raise Impossible(Proof.DEAD_ENDS, squares_at(graph, dead_ends), (free_ends,))
    for other, dependants in depending_on.items():
        if len(dependants) > edges.need[other]:
            raise Impossible(Proof.OVERUSED, squares_at(graph, [other, *dependants]), (edges.need[other],))
    return 0


cdef int check_pieces(Edges edges) except -1:
    """The squares that are left to visit must hang together."""
    cdef Graph graph = edges.graph
    cdef Problem problem = graph.problem
    cdef Arena arena = Arena()
    cdef uint8_t* seen = arena.flags(graph.size)
    cdef int32_t* queue = arena.ints(graph.size)
    cdef int32_t origin, arc, done, queued, first = NONE
    for step, square in problem.pins:  # A given walk is done with, but for the square where it goes on.
        seen[graph.vertex_of[square]] = step < problem.leading - 1 or step > graph.squares - problem.trailing
    for origin in range(graph.squares):
        if seen[origin]:
            continue
        if first != NONE:
            raise Impossible(Proof.PIECES, (graph.square_of[first], graph.square_of[origin]))
        first = queue[0] = origin
        seen[origin], done, queued = True, 0, 1
        while done < queued:
            for arc in range(graph.first[queue[done]], graph.first[queue[done] + 1]):
                is_avoided = edges.state[arc] == OUT and len(problem.avoiding) > 0
                if graph.head[arc] < graph.squares and not seen[graph.head[arc]] and not is_avoided:
                    seen[graph.head[arc]] = True
                    queue[queued] = graph.head[arc]
                    queued += 1
            done += 1
            spend(edges.budget, 8)
    return 0


cdef int check_cover(Edges edges) except -1:
    """Where a cover fails, the squares that a failed search reaches compete for too few neighbours."""
    cdef Cover cover = Cover(edges)
    cdef int32_t vertex, index
    cdef list crowd, smallest = None
    cdef bint tried[2]  # By side.
    cdef bint covered
    with nogil:
        covered = cover.repair()
    tried[0] = tried[1] = covered
    for vertex in range(edges.graph.size):
        while is_short(cover, vertex) and not tried[edges.graph.side[vertex]]:
            if cover.reroute(vertex, NONE, INT32_MAX):
                continue
            tried[edges.graph.side[vertex]] = True
            crowd = []
            for index in range(cover.queued):
                if cover.queue[index] < edges.graph.squares:
                    crowd.append(cover.queue[index])
            if crowd and (smallest is None or len(crowd) < len(smallest)):
                smallest = crowd
    if smallest is not None:
        raise Impossible(Proof.NO_COVER, squares_at(edges.graph, smallest))
    return 0
