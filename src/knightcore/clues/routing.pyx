"""A local search for puzzles with many clues: negotiated routing, as in the wiring of chips.

It keeps a *walk* with a vertex for every step, in which all moves are legal and all clues are met. But a
vertex may be *at fault*: used twice, or not at all. Each vertex has a price. Again and again it

1. picks a vertex at fault, and raises or lowers its price a little;
2. replaces up to six steps there by the cheapest route between their neighbours.

The prices come to say where room is short, and drive the two kinds of fault towards each other until
they cancel. See McMurchie and Ebeling, "PathFinder", 1995. A walk can also be tangled beyond that, so
now and then it is ripped up and laid anew.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from knightcore.exact cimport EXHAUSTED, FOUND, PAUSED
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, random_below, random_bits, spend

cdef enum:
    PRICE_STEP = CROWDING // 64
    PRICE_DECAY = 40  # After a *round* of as many picks as there are vertices, prices lose 1/40.
    WINDOW = 4  # The steps that are usually rerouted at once.
    WINDOWS_PER_LONG = 4  # A long window costs more, but gets out of corners that a short one cannot.
    PICK_WORK = 40


@cython.final
@cython.internal
cdef class Router(StepSearch):
    cdef Routes routes
    cdef Arena arena
    cdef uint64_t rng
    cdef int32_t* known  # By step: the vertex that it must have, or NONE.
    cdef int32_t* cost  # By vertex: its price, and CROWDING for each use. `routes` owns it.
    cdef int32_t* uses  # By vertex: how many steps it has,
    cdef int32_t* first_use  # and one of them, or NONE.
    cdef int32_t* next_use  # By step: the next one on the same vertex, or NONE.
    cdef int32_t* faults  # The vertices at fault.
    cdef int32_t fault_count
    cdef int32_t* fault_place  # By vertex: where it is in `faults`, or NONE.
    cdef int32_t picks  # In this round.
    cdef int64_t rounds_left  # Before the walk is ripped up.
    cdef int64_t attempts
    cdef int32_t laid  # The gaps after the known steps below this have their walks.
    cdef bint is_reported  # Whether the walk is the tour that was just found.

    def __init__(self, Numbering numbering not None, uint64_t seed):
        cdef int32_t vertex, size = numbering.graph.size
        self.graph, self.budget, self.rng = numbering.graph, numbering.edges.budget, seed
        self.routes, self.is_prompt = Routes(numbering), True
        self.known, self.cost = numbering.vertex_at, self.routes.cost
        self.arena = Arena()
        self.tour, self.uses = self.arena.ints(size), self.arena.ints(size)
        self.first_use, self.next_use = self.arena.ints(size), self.arena.ints(size)
        self.faults, self.fault_place = self.arena.ints(size), self.arena.ints(size)
        memset(self.first_use, NONE, size * sizeof(int32_t))
        memset(self.fault_place, NONE, size * sizeof(int32_t))
        for vertex in range(size):
            note_fault(self, vertex)
        self.attempts, self.rounds_left = 1, size // 2

    cdef int run(self, int64_t until) except -1 nogil:
        cdef int32_t step
        while self.budget.work < until:
            spend(self.budget, PICK_WORK + self.routes.take_work())
            if self.laid < self.graph.size:
                if self.known[self.laid] != NONE and not lay_gap(self, self.laid):
                    return EXHAUSTED
                self.laid += 1
            elif self.rounds_left < 0:
                rip_up(self)
            elif self.fault_count:
                negotiate(self)
            else:
                step = random_below(&self.rng, self.graph.size) if self.is_reported else unmet_step(self)
                self.is_reported = step == NONE
                if self.is_reported:
                    return FOUND
                dislodge(self, step)
        return PAUSED


cdef void negotiate(Router router) noexcept nogil:
    cdef int32_t* cost = router.cost
    cdef int32_t step, vertex = router.faults[random_below(&router.rng, router.fault_count)]
    if router.uses[vertex]:
        cost[vertex] += PRICE_STEP
        step = step_on(router, vertex)
    else:
        cost[vertex] -= PRICE_STEP
        step = step_beside(router, vertex)
    if step != NONE and router.known[step] == NONE:
        reroute_window(router, step)
    router.picks += 1
    if router.picks == router.graph.size:
        router.picks, router.rounds_left = 0, router.rounds_left - 1
        for vertex in range(router.graph.size):
            cost[vertex] -= (cost[vertex] - router.uses[vertex] * CROWDING) // PRICE_DECAY


cdef inline int32_t step_on(Router router, int32_t vertex) noexcept nogil:
    """One of a used vertex's steps, at random."""
    cdef int32_t step = router.first_use[vertex], skipped = random_below(&router.rng, router.uses[vertex])
    while skipped:
        step = router.next_use[step]
        skipped -= 1
    return step


cdef inline int32_t step_beside(Router router, int32_t vertex) noexcept nogil:
    """A step that could move onto the vertex, because the one before or after is a move away. Or NONE."""
    cdef int32_t first = router.graph.first[vertex]
    cdef int32_t choice = random_below(&router.rng, 2 * (router.graph.first[vertex + 1] - first))
    cdef int32_t step = router.first_use[router.graph.head[first + choice // 2]]
    return NONE if step == NONE else around(step + (1 if choice & 1 else -1), router.graph.size)


cdef void reroute_window(Router router, int32_t step) noexcept nogil:
    """Give the cheapest route to some unknown steps in a row, `step` among them."""
    cdef int32_t size = router.graph.size, start = step, length = 1, index
    cdef int32_t window = WINDOW if random_below(&router.rng, WINDOWS_PER_LONG) else LONG_WINDOW
    cdef int32_t before = random_below(&router.rng, window)
    cdef int32_t walk[LONG_WINDOW + 4]  # The window, and two steps on each side of it.
    while length <= before and router.known[around(start - 1, size)] == NONE:
        start, length = around(start - 1, size), length + 1
    while length < window and router.known[around(start + length, size)] == NONE:
        length += 1
    while length < window and router.known[around(start - 1, size)] == NONE:
        start, length = around(start - 1, size), length + 1
    for index in range(length + 4):
        walk[index] = router.tour[around(start - 2 + index, size)]

    for index in range(length):
        router.cost[walk[2 + index]] -= CROWDING
    cdef int32_t route[LONG_WINDOW]
    router.routes.find_cheapest(walk, length, random_bits(&router.rng), route)
    cdef bint is_simple = not has_repeat(route, length)
    for index in range(length):
        router.cost[walk[2 + index]] += CROWDING
        if is_simple and route[index] != walk[2 + index]:
            lift_step(router, around(start + index, size))
            lay_step(router, around(start + index, size), route[index])


cdef inline bint has_repeat(const int32_t* route, int32_t length) noexcept nogil:
    """A route cannot step straight back, but it can go round to a cheap vertex again."""
    cdef int32_t index, earlier
    for index in range(3, length):
        for earlier in range(index - 2):
            if route[index] == route[earlier]:
                return True
    return False


cdef void dislodge(Router router, int32_t step) noexcept nogil:
    """Leave a walk that has no fault, by making a step's vertex too dear for a moment."""
    cdef int32_t vertex = router.tour[step]
    if router.known[step] == NONE:
        router.cost[vertex] += WINDOW * CROWDING
        reroute_window(router, step)
        router.cost[vertex] -= WINDOW * CROWDING


cdef int32_t unmet_step(Router router) noexcept nogil:
    """In a walk with no fault: a step that breaks one of the rules which faults do not cover, or NONE."""
    cdef int32_t step, partner, size = router.graph.size
    if not has_fitting_ends(router.graph, router.tour):
        return 0
    for step in range(size):
        partner = router.routes.partner[router.tour[step]]
        if partner not in (NONE, router.tour[around(step - 1, size)], router.tour[around(step + 1, size)]):
            return step if router.known[step] == NONE else router.first_use[partner]
    return NONE


cdef inline void lay_step(Router router, int32_t step, int32_t vertex) noexcept nogil:
    router.tour[step] = vertex
    router.next_use[step], router.first_use[vertex] = router.first_use[vertex], step
    router.uses[vertex] += 1
    router.cost[vertex] += CROWDING
    note_fault(router, vertex)


cdef inline void lift_step(Router router, int32_t step) noexcept nogil:
    cdef int32_t vertex = router.tour[step]
    cdef int32_t* use = &router.first_use[vertex]
    while use[0] != step:
        use = &router.next_use[use[0]]
    use[0] = router.next_use[step]
    router.uses[vertex] -= 1
    router.cost[vertex] -= CROWDING
    note_fault(router, vertex)


cdef void note_fault(Router router, int32_t vertex) noexcept nogil:
    cdef int32_t last, place = router.fault_place[vertex]
    if router.uses[vertex] != 1 and place == NONE:
        router.faults[router.fault_count], router.fault_place[vertex] = vertex, router.fault_count
        router.fault_count += 1
    elif router.uses[vertex] == 1 and place != NONE:
        router.fault_count -= 1
        last = router.faults[router.fault_count]
        router.faults[place], router.fault_place[last] = last, place
        router.fault_place[vertex] = NONE


cdef bint lay_gap(Router router, int32_t start) noexcept nogil:
    """Cross a gap by the least used vertices that keep its far end in reach. Returns whether it could."""
    cdef int32_t index, vertex = router.known[start], size = router.graph.size
    cdef int32_t moves = gap_after(router.known, start, size)
    lay_step(router, start, vertex)
    router.routes.measure_from(router.known[around(start + moves, size)], moves - 1)
    for index in range(1, moves):
        vertex = router.routes.cheapest_within(vertex, moves - index, &router.rng)
        if vertex == NONE:
            return False
        lay_step(router, around(start + index, size), vertex)
    return True


cdef void rip_up(Router router) noexcept nogil:
    """Take the whole walk away, and keep half of what the prices have learned."""
    cdef int32_t index
    for index in range(router.graph.size):
        lift_step(router, index)
    for index in range(router.graph.size):
        router.cost[index] //= 2
    router.laid, router.attempts = 0, router.attempts + 1
    router.rounds_left = luby(router.attempts) * router.graph.size // 2
