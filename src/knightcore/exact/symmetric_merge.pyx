"""Turns a cycle cover of the whole board into a symmetric tour, where it can.

1. Fold the cover into the quotient. That leaves vertices short of edges along the fold.
2. Repair it there.
3. Merge the cycles, as on any board.
4. If the one cycle lifts to several, change its twist along an alternating walk round the centre, and go to 3.
5. Unfold the result. It is the tour, or else the guide for the next branch.

The exact search branches where this fails, so nothing here needs to be complete.
"""

cimport cython

from knightcore.runtime cimport random_below, spend

cdef enum:
    MOST_TWISTS = 12  # Each has about an even chance to outlast the merging.
    EDGE_DRAWS = 64  # Tries to draw an edge that the cover can give up.


@cython.final
cdef class SymmetricMerger:
    def __init__(self, Merger whole not None, list quotients not None):
        self.whole = whole
        if not quotients:
            return
        self.quotient = quotients[0]
        self.cover = Cover(self.quotient.edges)
        self.merger = Merger(self.cover, whole.rng)
        if len(quotients) > 1:
            self.second = SymmetricMerger(whole, quotients[1:])

    cdef int merge(self, int patience) except -1 nogil:
        """A Verdict. After YES the whole board's cover is the tour, and after UNSURE any cycles are labelled."""
        if not self.whole.cover.edges.missing:
            return YES  # Every decision was copied to its images.
        cdef int verdict = UNSURE if self.quotient is None else merge_and_unfold(self, patience)
        cdef int second_verdict = NO
        if verdict != YES and self.second is not None:
            second_verdict = merge_and_unfold(self.second, patience)
        if second_verdict != NO:
            verdict = second_verdict
        if verdict == UNSURE and not self.whole.cover.shortage:
            self.whole.edges.list_open()
            label_cycles(self.whole)
        return verdict


cdef int merge_and_unfold(SymmetricMerger merger, int patience) except -1 nogil:
    cdef int verdict = merge_in_quotient(merger, patience)
    if verdict != NO and not merger.cover.shortage:
        merger.quotient.lift(merger.cover.links, merger.whole.cover.links)
        merger.whole.cover.adopt_links()
    return verdict


cdef int merge_in_quotient(SymmetricMerger merger, int patience) except -1 nogil:
    cdef int _
    if not merger.quotient.follow():
        return NO
    fold_cover(merger)
    for _ in range(MOST_TWISTS):
        if not merger.cover.repair():
            return NO
        if merger.cover.shortage or not merger.merger.merge(patience):
            break
        if merger.quotient.lifts_in_one_piece(merger.cover.links):
            return YES
        if not merger.cover.edges.missing:
            return NO
        change_twist(merger)
    return UNSURE


cdef int fold_cover(SymmetricMerger merger) except -1 nogil:
    """Link the edges that are in, and then those of the whole board's cover for which there is room."""
    cdef int32_t vertex, arc, origin
    merger.cover.clear()
    obey_decisions(merger.cover)
    for vertex in range(merger.cover.graph.size):
        for arc in range(merger.cover.graph.first[vertex], merger.cover.graph.first[vertex + 1]):
            origin = merger.quotient.origin[arc]
            if origin != NONE and is_used(merger.whole.cover, tail(merger.whole.graph, origin), origin):
                link_if_room(merger.cover, vertex, arc)
        spend(merger.cover.edges.budget, 16)
    return 0


cdef int change_twist(SymmetricMerger merger) except -1 nogil:
    """Give up a random edge, and join its ends by a walk with the other twist. The cover may be left short."""
    cdef int32_t arc, _
    for _ in range(EDGE_DRAWS):
        arc = merger.cover.links[random_below(&merger.merger.rng, 2 * merger.cover.graph.size)]
        if is_loose(merger.cover, arc):
            give_up(merger.cover, arc)
            walk_from(merger.cover, tail(merger.cover.graph, arc), 1 - twist_of(merger.cover, arc))
            break
    return 0
