"""Which squares a shape gives up, so that it has a cycle cover.

Where the search for a link fails, the squares that it reached are a *crowd*: too many for their neighbours
(Hall's theorem). One of them must go, and any will do, so the one that is least missed is dropped.
"""

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t

from knightcore.runtime cimport count_bits, lowest_bit, random_below, spend

cdef enum:
    MOST_STALEMATES = 2
    FIRST_REACH = 6  # Searches that reach this many squares come first, then wider ones,
    LAST_REACH = 400  # up to this.
    # What it costs to drop a square, beyond 1 for each of its neighbours:
    COST_BEHIND_OUTLINE = 8  # only other dropped squares lie beside it,
    COST_INSIDE = 24  # it leaves a hole,
    COST_OF_STRANDING = 12  # a neighbour would have to go too,
    COST_OF_FORCING = 2  # a neighbour would have no choice left.
    MOST_COST = 8 + COST_INSIDE + 8 * COST_OF_STRANDING


cdef int complete_cover(TrimmedCover cover) except -1 nogil:
    """Link and drop until no square is short.

    Small crowds come first. What they lose changes the balance of the colours, which is put right last.
    """
    cdef int32_t reach = FIRST_REACH
    while True:
        while reach <= LAST_REACH:
            reach = FIRST_REACH if mend_within(cover, reach) else 4 * reach
        while cover.start_from_all_short() and cover.grow_trees(INT32_MAX):
            pass
        if not cover.queued:
            return 0
        if not cover.mend(cover.queue[0], INT32_MAX):
            relieve_crowd(cover)
        reach = FIRST_REACH


cdef int mend_within(TrimmedCover cover, int32_t reach) except -1 nogil:
    """Settle each shortage that a small search can. Returns whether any square came or went."""
    cdef int32_t cell, unsettled = 0
    cdef bint changed = False
    while cover.pending_count:
        cover.pending_count -= 1
        cell = cover.pending[cover.pending_count]
        while cover.shortage(cell) and cover.outlasted[cell] < reach:
            if cover.mend(cell, reach):
                continue
            if cover.queued > reach:
                cover.outlasted[cell] = reach
                break
            relieve_crowd(cover)
            changed = True
        cover.is_pending[cell] = cover.shortage(cell) > 0
        cover.put_off[unsettled] = cell
        unsettled += cover.is_pending[cell]
    cover.pending, cover.put_off, cover.pending_count = cover.put_off, cover.pending, unsettled
    return changed


cdef int relieve_crowd(TrimmedCover cover) except -1 nogil:
    """After a failed search, take back neighbours of the queued squares, or else drop some of them.

    Either change cancels two shortages. Only half are dealt with at once, since the changes may interfere.
    """
    cdef int32_t shortages = shortages_around_crowd(cover)
    cdef int32_t quota = max(1, shortages // 4)
    cdef int32_t index
    if shortages > 1:
        return restore_squares(cover, quota) or drop_cheapest(cover, quota)
    cdef bint is_stalemate = cover.stalemates[cover.queue[0]] >= MOST_STALEMATES
    for index in range(cover.queued):
        cover.stalemates[cover.queue[index]] = 0 if is_stalemate else cover.stalemates[cover.queue[index]] + 1
    return drop_towards_shortage(cover) if is_stalemate else drop_cheapest(cover, 1)


cdef int drop_towards_shortage(TrimmedCover cover) except -1 nogil:
    """Drop the square of the crowd that is nearest to another shortage.

    A drop only turns a lone shortage into one of the other colour. If that keeps happening, an odd number
    of forced moves leads out of the region, and nothing but a change to those can help.
    """
    cdef int32_t cell, other, done, lone = cover.queue[0]
    cdef int move
    cover.search += 1
    for done in range(cover.queued):
        cell = cover.queue[done]
        cover.seen_in[cell], cover.root[cell] = cover.search, cell
    done = 0
    while done < cover.queued:
        cell = cover.queue[done]
        if cell != lone and cover.shortage(cell):
            lone = cover.root[cell]
            break
        for move in range(8):
            other = cell + cover.offsets[move]
            if cover.kept[other] and cover.seen_in[other] != cover.search:
                cover.seen_in[other], cover.root[other] = cover.search, cover.root[cell]
                cover.queue[cover.queued] = other
                cover.queued += 1
        done += 1
        spend(cover.budget, 8)
    cover.set_kept(lone, False)
    return 0


cdef int32_t shortages_around_crowd(TrimmedCover cover) except -1 nogil:
    """Those of the queued squares, and of the squares with no link that compete with them."""
    cdef int32_t index, cell, partner, rival, shortages = 0
    cdef int move
    for index in range(cover.queued):
        cell = cover.queue[index]
        shortages += cover.shortage(cell)
        if not cover.links[cell]:
            continue
        partner = cell + cover.offsets[lowest_bit(cover.links[cell])]
        for move in range(8):
            rival = partner + cover.offsets[move]
            if cover.shortage(rival) == 2 and cover.seen_in[rival] != cover.search:
                cover.seen_in[rival] = cover.search
                shortages += 2
        spend(cover.budget, 8)
    return shortages


cdef int restore_squares(TrimmedCover cover, int32_t quota) except -1 nogil:
    """Restore dropped squares that could link to two of the crowd. Returns how many."""
    cdef int32_t index, cell, restored = 0
    cdef int move, other, suitors
    for index in range(cover.queued):
        for move in range(8):
            cell = cover.queue[index] + cover.offsets[move]
            if cover.kept[cell] or cover.drops[cell] != 1 or restored == quota:
                continue
            suitors = 0
            for other in range(8):
                suitors += cover.seen_in[cell + cover.offsets[other]] == cover.search
            if suitors >= 2:
                cover.set_kept(cell, True)
                restored += 1
        spend(cover.budget, 8)
    return restored


cdef int drop_cheapest(TrimmedCover cover, int32_t quota) except -1 nogil:
    """Drop from 1 to `quota` of the cheapest queued squares: the nearest one, or several well apart."""
    cdef int32_t index, other, cell, dropped = 0
    cdef int cost, allowed = 0, next_allowed
    for index in range(1, cover.queued if quota > 1 else 0):
        other = random_below(&cover.rng, index + 1)
        cover.queue[index], cover.queue[other] = cover.queue[other], cover.queue[index]
    # Holes inside the shape are a last resort, so they are never made just to fill the quota.
    while not dropped or allowed < COST_INSIDE:
        next_allowed = MOST_COST
        for index in range(cover.queued):
            cell = cover.queue[index]
            if not cover.kept[cell] or (dropped and has_short_neighbour(cover, cell)):
                continue
            cost = cost_of_dropping(cover, cell)
            if cost > allowed:
                next_allowed = min(next_allowed, cost)
                continue
            cover.set_kept(cell, False)
            dropped += 1
            if dropped == quota:
                return 0
        allowed = next_allowed
        spend(cover.budget, 16 * <int64_t>cover.queued)
    return 0


cdef bint has_short_neighbour(TrimmedCover cover, int32_t cell) noexcept nogil:
    cdef int move
    for move in range(8):
        if cover.shortage(cell + cover.offsets[move]):
            return True
    return False


cdef inline bint is_enclosed(TrimmedCover cover, const uint8_t* flags, int32_t cell) noexcept nogil:
    return flags[cell - 1] and flags[cell + 1] and flags[cell - cover.width] and flags[cell + cover.width]


cdef int cost_of_dropping(TrimmedCover cover, int32_t cell) noexcept nogil:
    cdef int move, choices, cost = 0
    if is_enclosed(cover, cover.in_shape, cell):
        cost = COST_INSIDE if is_enclosed(cover, cover.kept, cell) else COST_BEHIND_OUTLINE
    for move in range(8):
        if cover.exits[cell] >> move & 1:
            choices = count_bits(cover.exits[cell + cover.offsets[move]])
            cost += 1 + (COST_OF_STRANDING if choices <= 2 else COST_OF_FORCING if choices == 3 else 0)
    return cost
