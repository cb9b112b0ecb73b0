"""The tours of a puzzle: the choice of methods, which take turns.

One complete method, the *lister*, would meet every tour by itself: clause learning, or where the pencil
marks are too many for that, the search gap by gap. But a first tour can take it very long. So *scouts*
take turns with it, until a few tours are known:

| Scout      | Where                                                      |
|------------|------------------------------------------------------------|
| annealing  | the clues are few                                          |
| routing    | the gaps are not very long                                 |
| gap by gap | a gap is long, the board is narrow, or there is a symmetry |

The lister is led to the first tour, and lists outwards from there. It passes over the few that
were handed out before. Turns are measured in work, not time, so the order of the tours is reproducible.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcmp, memcpy

from knightcore.exact cimport Enumeration, Graph
from knightcore.model cimport Problem
from knightcore.runtime cimport Arena, Budget, new_path, require_memory, squares_of


cdef enum Seat:
    # In the order of their turns.
    ANNEALER
    LISTER
    ROUTER
    GAP_SCOUT
    SEATS


cdef enum:
    SCOUTED_TOURS = 8
    TURN_WORK = 1 << 17
    TURN_WORK_PER_VERTEX = 32
    FAVOURED_TURNS = 5
    ROOMY = 8  # The mean length of a gap from which many tours are listed gap by gap,
    SPARSE = 12  # from which annealing takes part,
    SPARSER = 36  # from which it is favoured,
    SPARSEST = 150  # and from which routing takes no part.
    CRAMPED = 60  # Moves for ten squares. With fewer, long gaps are mostly left to annealing,
    NARROW = 50  # routing has little room,
    TIGHT = 35  # and annealing has little either, as in corridors 2 wide.
    SMALL_PUZZLE = 150  # Unknown steps. In a larger puzzle the lister is seldom first.
    # Clause learning takes on so many pencil marks, and so many more for each vertex.
    LEARNED_MARKS = 1 << 16
    LEARNED_MARKS_PER_VERTEX = 16


cdef class ClueListing(Enumeration):
    cdef bint finished  # Whether all tours have been met.
    cdef Numbering numbering  # What follows from the clues with no search.
    cdef int32_t edges_mark  # The state of `edges` that goes with it.
    cdef int32_t unknown  # The steps that it leaves unknown,
    cdef int32_t mean_gap  # and how many of them a gap has.
    cdef uint64_t seed
    cdef Arena arena
    cdef list methods  # It owns them.
    cdef void* seated[<int>SEATS]  # A Method, from its first turn on.
    cdef int turns[<int>SEATS]  # How many turns each has in a row. With 0 it takes no part.
    cdef int seat
    cdef int64_t turn_end
    cdef const int32_t* tour  # The present one.
    cdef int32_t* met  # The first tours, one after another.
    cdef int32_t met_count
    cdef int32_t scouted_tours  # How many of them there are when the scouts retire.
    cdef bint lister_has_start  # Whether it has found a tour, or is being led to one.
    cdef bint lists_by_gaps
    cdef GapSearch prober

    def __init__(self, Problem problem not None, Budget budget not None, uint64_t seed=0):
        super().__init__(problem, budget, seed)
        self.seed, self.methods, self.scouted_tours = seed, [], SCOUTED_TOURS
        self.numbering = Numbering(self.edges)
        with nogil:
            self.finished = not self.numbering.settle() or not self.search.cover.repair()
        self.edges_mark = self.edges.top
        require_memory(SCOUTED_TOURS * sizeof(int32_t) * <int64_t>self.graph.size)
        self.arena = Arena()
        self.met = self.arena.ints(SCOUTED_TOURS * <int64_t>self.graph.size)
        self.unknown = self.graph.size - self.numbering.top
        self.mean_gap = self.unknown // max(self.numbering.gap_count, 1)
        if not self.finished:
            share_out_turns(self)

    cdef int advance(self) except -1 nogil:
        cdef int outcome
        if not self.finished and self.numbering.gap_count == 0:
            self.tour, self.finished = self.numbering.vertex_at, True
            return True
        while not self.finished:
            if self.edges.budget.work >= self.turn_end:
                pass_the_turn(self)
            outcome = (<Method>self.seated[self.seat]).run(self.turn_end)
            self.finished = outcome == EXHAUSTED
            if outcome == FOUND and is_new_tour(self, (<Method>self.seated[self.seat]).tour):
                return True
        return False

    cdef void write(self, int32_t* path) noexcept nogil:
        cdef int32_t step
        for step in range(self.graph.squares):
            path[step] = self.graph.square_of[self.tour[step]]

    cdef double probe(self, uint64_t* rng) except -1 nogil:
        if self.finished:
            return 0
        if self.prober is None:
            with gil:
                self.prober = GapSearch(self.graph.problem, self.edges.budget, self.seed)
        return self.prober.probe(rng)


def tours_by(tuple turns not None, Problem problem not None, int64_t work, int most, list paths not None):
    """For tests, which try each method alone: add the first tours to `paths`, with these turns for the seats."""
    cdef ClueListing listing = ClueListing(problem, Budget().portion(work))
    cdef int seat
    for seat in range(<int>SEATS):
        listing.turns[seat] = turns[seat]
    listing.scouted_tours = SCOUTED_TOURS if turns[<int>LISTER] else 0
    while len(paths) < most and listing.advance():
        paths.append(new_path(problem.board.length))
        listing.write(squares_of(paths[len(paths) - 1]))


cdef void share_out_turns(ClueListing listing) noexcept:
    cdef int32_t unknown = listing.unknown, mean_gap = listing.mean_gap
    cdef int64_t moves = moves_per_ten_squares(listing.graph)
    cdef bint is_sparse = mean_gap >= SPARSE, is_symmetric = listing.graph.problem.symmetry != 0
    cdef int favoured = 1 if unknown <= SMALL_PUZZLE else FAVOURED_TURNS
    listing.turns[<int>LISTER] = 1
    if is_sparse and moves < TIGHT:
        listing.turns[<int>ANNEALER], listing.turns[<int>GAP_SCOUT] = 1, 4 * favoured
    elif is_sparse and moves < CRAMPED:
        listing.turns[<int>ANNEALER], listing.turns[<int>GAP_SCOUT] = 2 * favoured, favoured
    else:
        listing.turns[<int>ANNEALER] = favoured if mean_gap >= SPARSER else is_sparse
        listing.turns[<int>GAP_SCOUT] = favoured if is_symmetric else listing.numbering.has_slack
    if mean_gap < SPARSEST and not is_symmetric:  # Routing would break a symmetry.
        listing.turns[<int>ROUTER] = 1 if is_sparse and moves < NARROW else favoured
    listing.seat = ANNEALER if unknown <= ENDGAME_STEPS else GAP_SCOUT  # The first turn goes to the next.


cdef int64_t moves_per_ten_squares(Graph graph) noexcept nogil:
    cdef int64_t arcs_to_hubs = graph.first[graph.size] - graph.first[graph.squares]
    return 10 * (graph.first[graph.squares] - arcs_to_hubs) // graph.squares


cdef int pass_the_turn(ClueListing listing) except -1 nogil:
    cdef int seat = (listing.seat + 1) % SEATS
    while not listing.turns[seat]:
        seat = (seat + 1) % SEATS
    if listing.seated[seat] == NULL:
        with gil:
            take_seat(listing, seat)
    if seat == LISTER and listing.met_count and not listing.lister_has_start:
        (<Method>listing.seated[seat]).follow(listing.met)
        listing.lister_has_start = True
    listing.seat = seat
    cdef int64_t turn = TURN_WORK + TURN_WORK_PER_VERTEX * <int64_t>listing.graph.size
    listing.turn_end = listing.edges.budget.work + listing.turns[seat] * turn
    return 0


cdef int take_seat(ClueListing listing, int seat) except -1:
    cdef Method method
    listing.edges.undo(listing.edges_mark)  # The annealer may have been stopped amid its exact search.
    if seat == ANNEALER:
        method = Annealer(listing.search, listing.numbering, listing.seed)
    elif seat == ROUTER:
        method = Router(listing.numbering, listing.seed)
    elif seat == LISTER and not listing.lists_by_gaps:
        method = new_lister(listing)
    else:
        method = GapSearch(listing.graph.problem, listing.edges.budget, listing.seed)
    listing.methods.append(method)
    listing.seated[seat] = <void*>method
    return 0


cdef Method new_lister(ClueListing listing):
    cdef Candidates pencil = Candidates(
        listing.edges, LEARNED_MARKS + LEARNED_MARKS_PER_VERTEX * <int64_t>listing.graph.size
    )
    cdef bint fits
    with nogil:
        fits = pencil.pencil_in(listing.numbering.vertex_at)
    if fits:
        return LearningSearch(pencil, listing.seed)
    listing.turns[<int>LISTER] = max(listing.turns[<int>LISTER], listing.turns[<int>GAP_SCOUT])
    listing.turns[<int>GAP_SCOUT] = 0
    return GapSearch(listing.graph.problem, listing.edges.budget, listing.seed)


cdef bint is_new_tour(ClueListing listing, const int32_t* tour) noexcept nogil:
    """Make it the present tour, unless it was met before. With enough tours, the scouts retire."""
    cdef size_t size = listing.graph.size
    cdef int32_t index
    listing.lister_has_start |= listing.seat == LISTER
    for index in range(listing.met_count):
        if memcmp(listing.met + index * size, tour, size * sizeof(int32_t)) == 0:
            return False
    listing.tour = tour
    if listing.met_count < listing.scouted_tours:
        memcpy(listing.met + listing.met_count * size, tour, size * sizeof(int32_t))
        listing.met_count += 1
        listing.turns[<int>LISTER] = FAVOURED_TURNS  # All that may be left to do is to prove that there is no other.
        if listing.met_count == listing.scouted_tours:
            retire_scouts(listing)
    return True


cdef void retire_scouts(ClueListing listing) noexcept nogil:
    """Tours are many. Where long gaps leave room for them, the search gap by gap lists them far faster."""
    listing.turns[<int>ANNEALER] = listing.turns[<int>ROUTER] = listing.turns[<int>GAP_SCOUT] = 0
    listing.turn_end = 0
    if listing.unknown > ENDGAME_STEPS and listing.mean_gap >= ROOMY and moves_per_ten_squares(listing.graph) >= NARROW:
        listing.seated[<int>LISTER], listing.lister_has_start, listing.lists_by_gaps = NULL, False, True
