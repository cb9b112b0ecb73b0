"""Which squares a shape gives up, so that it has a cycle cover.

Where the search for a link fails, the squares that it reached are a *crowd*: too many for their neighbours
(Hall's theorem). One of them must go, and any will do, so the one that is least missed is dropped.
"""

from libc.stdint cimport INT32_MAX, int32_t, int64_t

from knightcore.exact cimport OUT, begin_search, is_short, links_lacking, note_short, push_shortages
from knightcore.model cimport NONE
from knightcore.runtime cimport random_below, spend

cdef enum:
    MOST_STALEMATES = 2
    FIRST_REACH = 6  # Searches that reach this many squares come first, then wider ones,
    LAST_REACH = 400  # up to this.
    # What it costs to drop a square, beyond 1 for each of its neighbours:
    COST_BEHIND_OUTLINE = 8  # only other dropped squares lie beside it,
    COST_INSIDE = 24  # it leaves a hole,
    COST_OF_STRANDING = 12  # a neighbour would have to go too,
    COST_OF_FORCING = 2  # a neighbour would have no choice left.


cdef int complete_cover(TrimmedShape shape) except -1 nogil:
    """Link and drop until no square is short.

    Small crowds come first. What they lose changes the balance of the colours, which is put right last.
    """
    cdef int32_t reach, stuck
    while True:
        reach = FIRST_REACH
        while reach <= LAST_REACH:
            reach = FIRST_REACH if mend_within(shape, reach) else 4 * reach
        if not shape.cover.shortage:
            return 0
        if shape.cover.reroute(shape.cover.pending[0], NONE, INT32_MAX):  # Then others may have far to go too.
            stuck = push_shortages(shape.cover)
            if stuck == NONE or shape.cover.reroute(stuck, NONE, INT32_MAX):
                continue
        relieve_crowd(shape)


cdef int mend_within(TrimmedShape shape, int32_t reach) except -1 nogil:
    """Settle each shortage that a small search can, and leave only the rest pending. True if the shape changed."""
    cdef int32_t index, vertex, unsettled = 0
    cdef bint changed = False
    while shape.cover.pending_count:
        shape.cover.pending_count -= 1
        vertex = shape.cover.pending[shape.cover.pending_count]
        while is_short(shape.cover, vertex) and shape.outlasted[vertex] < reach:
            if shape.cover.reroute(vertex, NONE, reach):
                continue
            if shape.cover.queued > reach:
                shape.outlasted[vertex] = reach
                break
            relieve_crowd(shape)
            changed = True
        shape.cover.is_pending[vertex] = is_short(shape.cover, vertex)
        shape.put_off[unsettled] = vertex
        unsettled += is_short(shape.cover, vertex)
    for index in range(unsettled):
        vertex = shape.put_off[index]
        shape.cover.is_pending[vertex] = False
        if is_short(shape.cover, vertex):
            note_short(shape.cover, vertex)
    return changed


cdef int relieve_crowd(TrimmedShape shape) except -1 nogil:
    """After a failed search, take back neighbours of the queued squares, or else drop some of them.

    Either change cancels two shortages. In a small crowd the changes may interfere, so only half are dealt
    with at once.
    """
    cdef const int32_t* crowd = shape.cover.queue
    cdef int32_t shortages = shortages_around_crowd(shape.cover)
    cdef bint is_small = shape.cover.queued <= LAST_REACH
    cdef int32_t quota = max(1, shortages // 4 if is_small else shortages // 2)
    cdef int32_t index
    if shortages > 1:
        return restore_squares(shape, quota) or drop_cheapest(shape, quota)
    cdef bint is_stalemate = shape.stalemates[crowd[0]] >= MOST_STALEMATES
    for index in range(shape.cover.queued):
        shape.stalemates[crowd[index]] = 0 if is_stalemate else shape.stalemates[crowd[index]] + 1
    if not is_stalemate:
        return drop_cheapest(shape, 1)
    shape.drop(nearest_to_shortage(shape.cover))
    return 0


cdef int32_t nearest_to_shortage(Cover cover) except -1 nogil:
    """The square of the crowd that is nearest to another shortage.

    A drop only turns a lone shortage into one of the other colour. If that keeps happening, an odd number
    of forced moves leads out of the region, and nothing but a change to those can help.
    """
    cdef int32_t* nearest = cover.came_by  # By vertex: a square of the crowd.
    cdef int32_t vertex, arc, other, done, queued = cover.queued, lone = cover.queue[0]
    begin_search(cover, lone)
    for done in range(queued):
        vertex = cover.queue[done]
        cover.seen_in[vertex], nearest[vertex] = cover.search, vertex
    done = 0
    while done < queued:
        vertex = cover.queue[done]
        if vertex != lone and is_short(cover, vertex):
            return nearest[vertex]
        for arc in range(cover.graph.first[vertex], cover.graph.first[vertex + 1]):
            other = cover.graph.head[arc]
            if cover.edges.state[arc] != OUT and cover.seen_in[other] != cover.search:
                cover.seen_in[other], nearest[other] = cover.search, nearest[vertex]
                cover.queue[queued] = other
                queued += 1
        done += 1
        spend(cover.edges.budget, 8)
    return lone


cdef int32_t shortages_around_crowd(Cover cover) except -1 nogil:
    """Those of the queued squares, and of the squares with no link that compete with them."""
    cdef int32_t index, vertex, partner, arc, rival, shortages = 0
    for index in range(cover.queued):
        vertex = cover.queue[index]
        shortages += links_lacking(cover, vertex)
        if links_lacking(cover, vertex) == 2:
            continue
        partner = cover.graph.head[cover.links[2 * vertex]]
        for arc in range(cover.graph.first[partner], cover.graph.first[partner + 1]):
            rival = cover.graph.head[arc]
            if cover.seen_in[rival] != cover.search and links_lacking(cover, rival) == 2:
                cover.seen_in[rival] = cover.search
                shortages += 2
        spend(cover.edges.budget, 8)
    return shortages


cdef int restore_squares(TrimmedShape shape, int32_t quota) except -1 nogil:
    """Restore dropped squares that could link to two of the crowd. Returns how many."""
    cdef int32_t index, vertex, arc, other, restored = 0
    for index in range(shape.cover.queued):
        vertex = shape.cover.queue[index]
        if shape.edges.options[vertex] == shape.graph.first[vertex + 1] - shape.graph.first[vertex]:
            continue
        for arc in range(shape.graph.first[vertex], shape.graph.first[vertex + 1]):
            other = shape.graph.head[arc]
            if restored < quota and not shape.is_kept(other) and shape.drops[other] == 1:
                if neighbours_in_crowd(shape.cover, other) >= 2:
                    shape.restore(other)
                    restored += 1
        spend(shape.budget, 8)
    return restored


cdef int neighbours_in_crowd(Cover cover, int32_t vertex) noexcept nogil:
    cdef int32_t arc, count = 0
    for arc in range(cover.graph.first[vertex], cover.graph.first[vertex + 1]):
        count += cover.seen_in[cover.graph.head[arc]] == cover.search
    return count


cdef int drop_cheapest(TrimmedShape shape, int32_t quota) except -1 nogil:
    """Drop from 1 to `quota` of the cheapest queued squares: the nearest one, or several well apart."""
    cdef int32_t* crowd = shape.cover.queue
    cdef int32_t candidates = gather_cheap(shape) or shape.cover.queued
    cdef int32_t index, other, vertex, dropped = 0
    cdef int cost, allowed = 0, next_allowed
    for index in range(1, candidates if quota > 1 else 0):
        other = random_below(&shape.merger.rng, index + 1)
        crowd[index], crowd[other] = crowd[other], crowd[index]
    # Holes inside the shape are a last resort, so they are never made just to fill the quota.
    while not dropped or allowed < COST_INSIDE:
        next_allowed = INT32_MAX
        for index in range(candidates):
            vertex = crowd[index]
            if not shape.is_kept(vertex) or (dropped and has_short_neighbour(shape.cover, vertex)):
                continue
            cost = cost_of_place(shape, vertex) + cost_to_neighbours(shape, vertex)
            if cost > allowed:
                next_allowed = min(next_allowed, cost)
                continue
            shape.drop(vertex)
            dropped += 1
            if dropped == quota:
                return 0
        allowed = next_allowed
        spend(shape.budget, 16 * <int64_t>candidates)
    return 0


cdef int32_t gather_cheap(TrimmedShape shape) except -1 nogil:
    """Copy the queued squares that cost less than a hole to the front of the queue, and return their number."""
    cdef int32_t index, vertex, count = 0
    cdef int cost
    for index in range(shape.cover.queued):
        vertex = shape.cover.queue[index]
        cost = cost_of_place(shape, vertex)
        if cost < COST_INSIDE and cost + cost_to_neighbours(shape, vertex) < COST_INSIDE:
            shape.cover.queue[count] = vertex
            count += 1
        spend(shape.budget, 4)
    return count


cdef bint has_short_neighbour(Cover cover, int32_t vertex) noexcept nogil:
    cdef int32_t arc
    for arc in range(cover.graph.first[vertex], cover.graph.first[vertex + 1]):
        if is_short(cover, cover.graph.head[arc]):
            return True
    return False


cdef inline int cost_of_place(TrimmedShape shape, int32_t vertex) noexcept nogil:
    if shape.on_outline[vertex]:
        return 0
    cdef int32_t square = shape.graph.square_of[vertex], cols = shape.graph.problem.board.cols
    cdef int32_t above = shape.graph.vertex_of[square - cols], below = shape.graph.vertex_of[square + cols]
    if shape.is_kept(above) and shape.is_kept(below) and shape.is_kept(vertex - 1) and shape.is_kept(vertex + 1):
        return COST_INSIDE
    return COST_BEHIND_OUTLINE


cdef int cost_to_neighbours(TrimmedShape shape, int32_t vertex) noexcept nogil:
    cdef int32_t arc, choices, cost = 0
    for arc in range(shape.graph.first[vertex], shape.graph.first[vertex + 1]):
        if shape.edges.state[arc] != OUT:
            choices = shape.edges.options[shape.graph.head[arc]]
            cost += 1 + (COST_OF_STRANDING if choices <= 2 else COST_OF_FORCING if choices == 3 else 0)
    return cost
