"""The graph of a problem, with its hubs, and with the images of its arcs under the symmetry.

It is the largest thing that most searches make, so its rows are written directly, with no list of edges.
"""

from knightcore.model cimport CLOSED, MOST_MOVES, Board, colour_of, count_central_moves, ends_agree, image_of, is_free
from knightcore.runtime cimport require_memory, spend

cdef enum:
    # What the graph and the searches on it take together. The images and the quotient take as much again.
    BYTES_PER_SQUARE = 130
    BYTES_PER_ARC = 11


cdef Graph board_graph(Problem problem, Budget budget):
    """The problem has passed the quick proofs, and has at least two squares."""
    cdef Board board = problem.board
    cdef int64_t most_arcs = <int64_t>board.length * (board.max_degree + 2) + 2  # With the ways to a hub and back.
    cdef int64_t size = <int64_t>board.length * BYTES_PER_SQUARE + most_arcs * BYTES_PER_ARC
    require_memory((2 * size if problem.symmetry else size) + <int64_t>board.area * sizeof(int32_t))
    cdef Graph graph = new_graph(problem, board.length, count_hubs(problem), most_arcs)
    if board.changes_colour:
        graph.side = graph.arena.flags(graph.size)
    graph.vertex_of = graph.arena.ints(board.area)
    with nogil:
        number_vertices(graph, budget)
        list_arcs(graph, budget)
        pair_arcs(graph, graph.ties, budget)
    if graph.size == graph.squares:
        choose_direction(graph)
    if problem.symmetry:
        graph.image = graph.arena.ints(graph.first[graph.size] + 1)
        with nogil:
            find_images(graph, budget)
    return graph


cdef int count_hubs(Problem problem) noexcept:
    """Two where that makes the sides equal. A closing move that a constraint can name must be a real edge."""
    cdef bint has_an_end = problem.start != NONE or problem.end != NONE
    if problem.closure == CLOSED and (problem.restricts_moves or not has_an_end):
        return 0
    return 2 if problem.board.changes_colour and problem.board.length % 2 == 0 else 1


cdef int number_vertices(Graph graph, Budget budget) except -1 nogil:
    cdef int32_t square, vertex = 0
    for square in range(graph.problem.board.area):
        if is_free(graph.problem.board, square):
            graph.vertex_of[square] = vertex
            graph.square_of[vertex] = square
            if graph.side != NULL:
                graph.side[vertex] = colour_of(graph.problem.board, square)
            vertex += 1
        spend(budget, 1)
    if graph.size == graph.squares + 1 and graph.side != NULL:
        graph.side[graph.squares] = graph.problem.board.of_colour[1] < graph.problem.board.of_colour[0]
    elif graph.size == graph.squares + 2:
        graph.side[graph.squares + 1] = 1
    return 0


cdef bint may_be_end(Problem problem, int32_t square) noexcept nogil:
    cdef int32_t pinned = problem.start if problem.start != NONE else problem.end
    cdef int32_t image
    if problem.symmetry:  # The ends are each other's images.
        image = image_of(problem.board, problem.symmetry, square)
        return (pinned == NONE or pinned == square or pinned == image) and ends_agree(problem, square, image)
    if pinned == NONE or square == problem.start or square == problem.end:
        return True
    if problem.start != NONE and problem.end != NONE:
        return False
    cdef bint same_colour = colour_of(problem.board, square) == colour_of(problem.board, pinned)
    if problem.board.changes_colour and same_colour != problem.board.length % 2:
        return False
    return ends_agree(problem, square, pinned)


cdef int32_t hub_of(Graph graph, int32_t vertex) noexcept nogil:
    """The hub that a square is adjacent to, or NONE where the path cannot end on it."""
    cdef int32_t hub
    for hub in range(graph.squares, graph.size):
        if may_be_adjacent(graph, hub, vertex) and may_be_end(graph.problem, graph.square_of[vertex]):
            return hub
    return NONE


cdef int list_arcs(Graph graph, Budget budget) except -1 nogil:
    cdef int32_t reached[MOST_MOVES]
    cdef int32_t vertex, hub, index, last_arc, arc = 0
    for vertex in range(graph.squares):
        for index in range(graph.problem.board.neighbours(graph.square_of[vertex], reached)):
            graph.head[arc] = graph.vertex_of[reached[index]]
            arc += 1
        hub = hub_of(graph, vertex)
        if hub != NONE:
            graph.head[arc] = hub
            arc += 1
        graph.first[vertex + 1] = arc
        spend(budget, 8)
    for hub in range(graph.squares, graph.size):
        for vertex in range(graph.squares):
            last_arc = graph.first[vertex + 1] - 1
            if last_arc >= graph.first[vertex] and graph.head[last_arc] == hub:
                graph.head[arc] = vertex
                arc += 1
        if graph.size == graph.squares + 2:
            graph.head[arc] = other_hub(graph, hub)
            arc += 1
        graph.first[hub + 1] = arc
    return 0


cdef inline int32_t other_hub(Graph graph, int32_t hub) noexcept nogil:
    """A lone hub is its own."""
    return graph.squares + graph.size - 1 - hub


cdef int pair_arcs(Graph graph, int32_t* paired, Budget budget) except -1 nogil:
    """Arcs are sorted, so each vertex meets its lower neighbours in the order of its own arcs."""
    cdef int32_t vertex, other, arc, back
    for vertex in range(graph.size):
        for arc in range(graph.first[vertex] + paired[vertex], graph.first[vertex + 1]):
            other = graph.head[arc]
            back = graph.first[other] + paired[other]
            paired[other] += 1
            graph.twin[arc], graph.twin[back] = back, arc
        spend(budget, 4)
    return 0


cdef int choose_direction(Graph graph) except -1:
    """With no hub to show which way a cycle is numbered, a pin beside the first square written does."""
    cdef Problem problem = graph.problem
    if problem.start != NONE and problem.end != NONE:
        graph.last = graph.vertex_of[problem.end]
    elif problem.leading > 1:
        graph.second = graph.vertex_of[<int32_t>problem.pins[1][1]]
    elif problem.start == NONE and problem.trailing > 1:
        graph.second = graph.vertex_of[<int32_t>problem.pins[len(problem.pins) - 2][1]]
    return 0


cdef int find_images(Graph graph, Budget budget) except -1 nogil:
    cdef int32_t vertex, arc, one, other, image
    cdef int32_t* moved = graph.ties
    for vertex in range(graph.size):
        moved[vertex] = image_of_vertex(graph, vertex)
        spend(budget, 2)
    for vertex in range(graph.size):
        for arc in range(graph.first[vertex], graph.first[vertex + 1]):
            if vertex < graph.head[arc]:
                image = arc_between(graph, moved[vertex], moved[graph.head[arc]])
                assert image != NONE
                graph.image[arc], graph.image[graph.twin[arc]] = image, graph.twin[image]
        spend(budget, 16)

    # Of two central moves, a cycle has both or neither. Each is its own image, which says nothing, so pair them.
    cdef int32_t central[2]
    if count_central_arcs(graph, central) == 2:
        one, other = central[0], central[1]
        graph.image[one], graph.image[graph.twin[one]] = other, graph.twin[other]
        graph.image[other], graph.image[graph.twin[other]] = one, graph.twin[one]
    return 0


cdef int32_t image_of_vertex(Graph graph, int32_t vertex) noexcept nogil:
    if vertex >= graph.squares:
        return other_hub(graph, vertex)
    return graph.vertex_of[image_of(graph.problem.board, graph.problem.symmetry, graph.square_of[vertex])]


cdef int count_central_arcs(Graph graph, int32_t* arcs) noexcept nogil:
    """The central moves, where a tour has two of them or none. Otherwise 0. Writes an arc of the first two."""
    if graph.size > graph.squares or graph.squares % 2:
        return 0
    cdef int32_t squares[2]
    cdef int32_t vertex
    cdef int index, count = count_central_moves(graph.problem.board, graph.problem.symmetry, squares)
    for index in range(min(count, 2)):
        vertex = graph.vertex_of[squares[index]]
        arcs[index] = arc_between(graph, vertex, image_of_vertex(graph, vertex))
    return count
