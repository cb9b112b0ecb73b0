"""The cheapest route of a few steps between two vertices, through vertices that have no known step.

The search spreads from both ends, and the halves meet in the middle. A route may not step straight
back, so it keeps two ways to each vertex: the cheapest, and the cheapest that comes from elsewhere.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t

from knightcore.exact cimport OUT, Graph
from knightcore.model cimport NONE
from knightcore.runtime cimport Arena, random_below, require_memory

cdef enum:
    CROWDING = 1 << 16  # What a vertex costs, beyond its price, for each step that it has already.
    NOISE_BITS = 10  # A little chance in each cost, so that ties fall differently each time.
    MISSED_PARTNER = 2 * CROWDING
    LONG_WINDOW = 6  # The most steps in a route.
    UNREACHED = 1 << 29
    ROUTING_BYTES_PER_VERTEX = 256

# A *way* is a cost in the high half of 64 bits, and in the low half the Stop that it came from.
cdef int64_t ONE_COST = <int64_t>1 << 32
cdef int64_t NO_WAY = <int64_t>1 << 60


cdef struct Stop:
    # A vertex that one half of the search reached at one step.
    int32_t vertex
    int32_t barred  # To go on to this vertex takes the second way, and to any other the first.
    int64_t ways[2]


@cython.final
@cython.internal
cdef class Routes:
    cdef Graph graph
    cdef Arena arena
    cdef Lists onward  # By vertex: its neighbours that have no known step.
    cdef int32_t* partner  # By vertex: the neighbour, where just one of its two is settled. Otherwise NONE.
    cdef int32_t* cost  # By vertex.
    cdef Stop* stops  # A layer for each step of a route, and the two anchors.
    cdef int32_t stop_count
    cdef int32_t* stop_of  # By vertex: its stop in the latest layer, if it has one there.
    cdef int64_t* arriving  # Two for each vertex: its ways so far in the layer that is being made.
    cdef int32_t* distance  # After `measure_from`, two for each vertex: in an even and in an odd number of moves,
    cdef int32_t* measured  # and the places where that is not UNREACHED.
    cdef int32_t measured_count
    cdef int64_t work

    def __init__(self, Numbering numbering not None):
        cdef Graph graph = numbering.graph
        cdef int32_t vertex, arc, count = 0, size = graph.size
        self.graph = graph
        require_memory(<int64_t>size * ROUTING_BYTES_PER_VERTEX)
        self.arena = Arena()
        self.onward = Lists(self.arena.ints(size + 1), self.arena.ints(graph.first[size]))
        self.partner, self.cost, self.stop_of = self.arena.ints(size), self.arena.ints(size), self.arena.ints(size)
        cdef int64_t largest_layer = size if graph.side == NULL else size // 2
        self.stops = <Stop*>self.arena.zeros(LONG_WINDOW * (largest_layer + 1), sizeof(Stop))
        self.arriving = <int64_t*>self.arena.zeros(2 * <int64_t>size, sizeof(int64_t))
        self.distance, self.measured = self.arena.ints(2 * size), self.arena.ints(2 * size)
        for vertex in range(size):
            for arc in range(graph.first[vertex], graph.first[vertex + 1]):
                if numbering.edges.state[arc] != OUT and numbering.step_of[graph.head[arc]] == NONE:
                    self.onward.items[count] = graph.head[arc]
                    count += 1
            self.onward.first[vertex + 1] = count
            self.partner[vertex] = NONE
            if numbering.edges.need[vertex] == 1:
                self.partner[vertex] = graph.head[numbering.edges.links[2 * vertex]]
            self.arriving[2 * vertex] = self.arriving[2 * vertex + 1] = NO_WAY
            self.distance[2 * vertex] = self.distance[2 * vertex + 1] = UNREACHED

    cdef inline int64_t take_work(self) noexcept nogil:
        cdef int64_t work = self.work
        self.work = 0
        return work

    cdef void find_cheapest(self, const int32_t* walk, int32_t length, uint64_t salt, int32_t* route) noexcept nogil:
        """`walk` has two vertices, the present route of `length` steps, and two more. Writes the new route."""
        cdef int32_t index, behind = length // 2, ahead = length - behind
        cdef int32_t[2] meeting = [NONE, NONE]
        self.stop_count = 0
        cdef int32_t backward_first = spread_ways(self, walk[length + 3], walk[length + 2], behind, salt)
        cdef int32_t backward_end = self.stop_count
        cdef int32_t forward_first = spread_ways(self, walk[0], walk[1], ahead, salt)
        if meet(self, backward_first, backward_end, forward_first, meeting):
            trace_way(self, meeting[0], meeting[1], route + ahead - 1, -1, ahead)
            trace_way(self, meeting[1], meeting[0], route + ahead, 1, behind)
        else:
            for index in range(length):
                route[index] = walk[2 + index]

    cdef void measure_from(self, int32_t origin, int32_t limit) noexcept nogil:
        """Find the distances up to `limit`, by a breadth-first search."""
        cdef int32_t index, vertex, moves, onward, done = 0
        for index in range(self.measured_count):
            self.distance[self.measured[index]] = UNREACHED
        self.measured[0], self.measured_count, self.distance[2 * origin] = 2 * origin, 1, 0
        while done < self.measured_count and self.distance[self.measured[done]] < limit:
            vertex, moves = self.measured[done] >> 1, self.distance[self.measured[done]] + 1
            done += 1
            for index in range(self.onward.first[vertex], self.onward.first[vertex + 1]):
                onward = 2 * self.onward.items[index] + (moves & 1)
                if self.distance[onward] == UNREACHED:
                    self.distance[onward] = moves
                    self.measured[self.measured_count] = onward
                    self.measured_count += 1
        self.work += 8 * <int64_t>done

    cdef int32_t cheapest_within(self, int32_t vertex, int32_t moves, uint64_t* rng) noexcept nogil:
        """A neighbour from which a walk of just `moves` leads to the measured origin, or NONE."""
        cdef int32_t index, onward, best = NONE
        cdef int64_t cost, least = INT64_MAX
        for index in range(self.onward.first[vertex], self.onward.first[vertex + 1]):
            onward = self.onward.items[index]
            if self.distance[2 * onward + (moves & 1)] <= moves and (moves == 1 or length_of(&self.onward, onward)):
                cost = <int64_t>self.cost[onward] + random_below(rng, CROWDING)
                if cost < least:
                    best, least = onward, cost
        self.work += 16
        return best


cdef inline int64_t way_on(const Stop* stop, int32_t vertex) noexcept nogil:
    return stop.ways[vertex == stop.barred]


cdef inline int32_t came_from(int64_t way) noexcept nogil:
    return <int32_t>(way & (ONE_COST - 1))


cdef int32_t spread_ways(Routes routes, int32_t outside, int32_t anchor, int32_t steps, uint64_t salt) noexcept nogil:
    """Add a layer of stops for the anchor, and one for each step from it. Returns where the last begins."""
    cdef int32_t first = routes.stop_count, end
    cdef bint needs_partner = routes.partner[anchor] not in (NONE, outside)
    cdef Stop* stop = &routes.stops[first]
    stop.vertex, stop.barred = anchor, routes.partner[anchor] if needs_partner else NONE
    stop.ways[0], stop.ways[1] = needs_partner * MISSED_PARTNER * ONE_COST, 0
    routes.stop_count += 1
    while steps:
        end = routes.stop_count
        add_layer(routes, first, end)
        close_layer(routes, end, salt)
        first = end
        steps -= 1
    return first


cdef inline void add_layer(Routes routes, int32_t first, int32_t end) noexcept nogil:
    """Lead each stop's way on to its neighbours. A vertex with a partner keeps the way from there apart."""
    cdef int32_t number, index, vertex, count = end
    cdef int64_t way, cheapest
    cdef int64_t* ways
    cdef Stop stop
    for number in range(first, end):
        stop = routes.stops[number]
        for index in range(routes.onward.first[stop.vertex], routes.onward.first[stop.vertex + 1]):
            vertex = routes.onward.items[index]
            way = min(way_on(&stop, vertex) & -ONE_COST, NO_WAY - ONE_COST) | number
            ways = routes.arriving + 2 * vertex
            cheapest = ways[0]
            routes.stops[count].vertex = vertex
            count += (cheapest == NO_WAY) & (ways[1] == NO_WAY)
            if routes.partner[vertex] == NONE:
                ways[0], ways[1] = min(cheapest, way), min(ways[1], max(cheapest, way))
            elif routes.partner[vertex] == stop.vertex:
                ways[0] = way
            else:
                ways[1] = min(ways[1], way)
    routes.stop_count = count
    routes.work += 4 * (end - first) + 2 * (count - end)


cdef inline void close_layer(Routes routes, int32_t first, uint64_t salt) noexcept nogil:
    """Move the new stops' ways into them, and add what their vertices cost."""
    cdef int32_t number, vertex
    cdef int64_t cost, noise
    cdef int64_t* ways
    cdef Stop* stop
    for number in range(first, routes.stop_count):
        stop = &routes.stops[number]
        vertex = stop.vertex
        ways = routes.arriving + 2 * vertex
        noise = <int64_t>((salt ^ <uint64_t>vertex) * 0x9E3779B97F4A7C15ULL * (salt | 1) >> (64 - NOISE_BITS))
        cost = (routes.cost[vertex] + noise) * ONE_COST
        if routes.partner[vertex] == NONE:
            stop.barred = routes.stops[came_from(ways[0])].vertex
        else:
            stop.barred = routes.partner[vertex]
            ways[0] = min(ways[0], ways[1] + MISSED_PARTNER * ONE_COST)
        stop.ways[0], stop.ways[1] = ways[0] + cost, ways[1] + cost
        ways[0] = ways[1] = NO_WAY
        routes.stop_of[vertex] = number


cdef inline bint meet(Routes routes, int32_t first, int32_t end, int32_t latest, int32_t* meeting) noexcept nogil:
    """Join a stop from `latest` on to one in `first:end` as cheaply as can be. Returns whether any join."""
    cdef int32_t number, index, vertex, other
    cdef int64_t cost, least = NO_WAY // 2
    cdef const Stop* stop
    for number in range(first, end):
        stop = &routes.stops[number]
        for index in range(routes.onward.first[stop.vertex], routes.onward.first[stop.vertex + 1]):
            vertex = routes.onward.items[index]
            other = routes.stop_of[vertex]
            if latest <= other < routes.stop_count and routes.stops[other].vertex == vertex:
                cost = way_on(stop, vertex) + way_on(&routes.stops[other], stop.vertex)
                if cost < least:
                    least, meeting[0], meeting[1] = cost, other, number
    routes.work += 6 * (end - first)
    return least < NO_WAY // 2


cdef inline void trace_way(
    Routes routes, int32_t number, int32_t beyond, int32_t* route, int32_t stride, int32_t steps
) noexcept nogil:
    """Write the vertices from a stop back towards its anchor. The route goes on to the stop `beyond`."""
    cdef int32_t index
    for index in range(steps):
        route[index * stride] = routes.stops[number].vertex
        number, beyond = came_from(way_on(&routes.stops[number], routes.stops[beyond].vertex)), number
