"""One step of a counting sweep.

Each new pattern gathers its states from the few patterns that lead to it. Equal pairings then meet in
a table small enough for the cache, and the threads never write to the same place.
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from knightcore.runtime cimport Budget, Job, reserve, spend

cdef enum:
    WORDS_PER_CHUNK = 1 << 17
    CHUNKS_PER_WAVE = 8  # For each thread, at least, so that they seldom wait for each other.
    MOST_WAVES = 24

cdef double LIMB_LIMIT = 2.0 ** 63  # Half of what a limb holds, which leaves room for rounding.


cdef struct Source:
    Group group
    Rewiring rewiring


@cython.final
@cython.no_gc
cdef class Layer:
    def __cinit__(self, Patterns patterns not None, int limbs, int64_t chunk_count):
        self.memory, self.patterns, self.limbs = patterns.memory, patterns, limbs
        self.memory.resize(&self.groups, patterns.count * sizeof(Group))
        self.memory.resize(&self.chunks, chunk_count * sizeof(Chunk))
        memset(self.chunks.data, 0, self.chunks.size)
        self.chunk_count = chunk_count

    def __dealloc__(self):
        cdef int64_t index
        if self.memory is not None:
            for index in range(self.chunk_count):
                self.memory.release(&chunks_of(self)[index].buffer)
            self.memory.release(&self.chunks)
            self.memory.release(&self.groups)

    cdef Layer after(self, const Step* step, Patterns targets, Workers workers, double share):
        """The next layer. This one is used up: it is freed wave by wave as the next one grows."""
        cdef int64_t index, chunks = max(1, min(targets.count, self.states * (1 + self.limbs) // WORDS_PER_CHUNK))
        cdef int64_t wave, waves = max(1, min(MOST_WAVES, chunks // (CHUNKS_PER_WAVE * workers.threads)))
        cdef Layer target = Layer(targets, limbs_after(self, step), chunks)
        cdef Gathering job
        for wave in range(waves):
            job = Gathering()
            job.source, job.target, job.step = self, target, step[0]
            job.first_chunk = chunks * wave // waves
            job.parts = chunks * (wave + 1) // waves - job.first_chunk
            release_before(self, step, targets.items[first_of_chunk(target, job.first_chunk)])
            workers.run(job, share / waves)
        for index in range(chunks):
            target.states += chunks_of(target)[index].count
        return target


cdef inline int64_t first_of_chunk(Layer layer, int64_t chunk) noexcept nogil:
    return layer.patterns.count * chunk // layer.chunk_count


cdef int limbs_after(Layer layer, const Step* step) noexcept:
    """Counts get one more limb before the sum of them all could overflow."""
    cdef double weight = 0
    cdef int64_t index
    for index in range(layer.chunk_count):
        weight += chunks_of(layer)[index].weight
    return layer.limbs + (weight * step.count >= LIMB_LIMIT)


cdef void release_before(Layer layer, const Step* step, int64_t target) noexcept:
    """Free the chunks that lead only to patterns below `target`."""
    cdef int64_t index, chunk = 0, most_added = 0
    for index in range(step.count):
        most_added = max(most_added, step.choices[index].delta)
    index = first_from(layer.patterns, target - most_added)
    while chunk < layer.chunk_count and first_of_chunk(layer, chunk + 1) <= index:
        layer.memory.release(&chunks_of(layer)[chunk].buffer)
        chunk += 1


cdef inline Chunk* chunks_of(Layer layer) noexcept nogil:
    return <Chunk*>layer.chunks.data


cdef Layer first_layer(MemoryLimit memory):
    """One way to have no edges yet."""
    cdef Layer layer = Layer(empty_frontier(memory), 1, 1)
    cdef Chunk* chunk = chunks_of(layer)
    memory.resize(&chunk.buffer, 2 * sizeof(uint64_t))
    cdef uint64_t* state = <uint64_t*>chunk.buffer.data
    state[0], state[1] = 0, 1
    groups_of(layer)[0] = Group(state, 1)
    layer.states = chunk.count = 1
    chunk.weight = 2
    return layer


@cython.final
cdef class Gathering(Job):
    cdef Layer source, target
    cdef Step step
    cdef int64_t first_chunk

    cdef int run_part(self, int64_t part, Budget budget) except -1 nogil:
        cdef Buffer table = Buffer(NULL, 0)
        cdef int64_t chunk = self.first_chunk + part
        cdef int64_t first = first_of_chunk(self.target, chunk), last = first_of_chunk(self.target, chunk + 1)
        try:
            self.fill(chunks_of(self.target) + chunk, first, last, &table, budget)
        finally:
            self.target.memory.release(&table)
        return 0

    cdef int fill(self, Chunk* chunk, int64_t first, int64_t last, Buffer* table, Budget budget) except -1 nogil:
        cdef int64_t cursors[MOST_CHOICES]
        cdef Source sources[MOST_CHOICES]
        cdef Group* groups = groups_of(self.target)
        cdef int64_t index, most, count = 0, words = 1 + self.target.limbs
        cdef int source, found
        cdef uint64_t* states
        for source in range(self.step.count if first < last else 0):
            cursors[source] = first_from(
                self.source.patterns, self.target.patterns.items[first] - self.step.choices[source].delta
            )
        for index in range(first, last):
            found = self.find_sources(self.target.patterns.items[index], cursors, sources)
            most = 0
            for source in range(found):
                most += sources[source].group.count
            reserve(self.target.memory, &chunk.buffer, (count + most + 1) * words * sizeof(uint64_t))
            states = <uint64_t*>chunk.buffer.data + count * words
            if found == 1 and sources[0].rewiring.effect != CONNECT:
                groups[index].count = copy_states(states, sources, self.source.limbs, self.target.limbs)
            else:
                groups[index].count = self.add_up(states, sources, found, most, table)
            count += groups[index].count
            spend(budget, 16 + most * words)
        self.seal(chunk, count, groups + first, last - first)
        return 0

    cdef inline int find_sources(self, int64_t pattern, int64_t* cursors, Source* sources) noexcept nogil:
        cdef const int64_t* items = self.source.patterns.items
        cdef const Choice* choice
        cdef int64_t wanted, cursor
        cdef int index, found = 0
        for index in range(self.step.count):
            choice = &self.step.choices[index]
            wanted, cursor = pattern - choice.delta, cursors[index]
            if not applies(choice, wanted):
                continue
            while items[cursor] < wanted:
                cursor += 1
            cursors[index] = cursor
            if items[cursor] == wanted:
                sources[found].group = groups_of(self.source)[cursor]
                sources[found].rewiring = rewiring_of(wanted, choice.low, choice.high)
                found += 1
        return found

    cdef inline int64_t add_up(
        self, uint64_t* states, const Source* sources, int found, int64_t most, Buffer* table
    ) except -1 nogil:
        cdef int source, bits = 3
        cdef int64_t count = 0
        while (1LL << bits) < 3 * most:
            bits += 1
        reserve(self.target.memory, table, sizeof(uint32_t) << bits)
        memset(table.data, 0, sizeof(uint32_t) << bits)
        for source in range(found):
            if self.target.limbs == 1:  # The same call, but the compiler can drop its loops over limbs.
                count = add_states(states, count, sources[source], <uint32_t*>table.data, bits, 1, 1)
            else:
                count = add_states(
                    states, count, sources[source], <uint32_t*>table.data, bits, self.source.limbs, self.target.limbs
                )
        return count

    cdef int seal(self, Chunk* chunk, int64_t count, Group* groups, int64_t group_count) except -1 nogil:
        """Shrink a chunk to fit. Only now does it stay put, so that its groups can point into it."""
        cdef int64_t index, words = 1 + self.target.limbs
        cdef double weight = 0
        self.target.memory.resize(&chunk.buffer, count * words * sizeof(uint64_t))
        cdef const uint64_t* states = <uint64_t*>chunk.buffer.data
        for index in range(count):
            weight += <int64_t>states[(index + 1) * words - 1]
        chunk.count, chunk.weight = count, weight + count
        for index in range(group_count):
            groups[index].states = states
            states += groups[index].count * words
        return 0


cdef inline void copy_count(uint64_t* state, const uint64_t* old, int old_limbs, int limbs) noexcept nogil:
    cdef int limb
    state[limbs] = 0
    for limb in range(1, old_limbs + 1):
        state[limb] = old[limb]


cdef inline void add_count(uint64_t* state, const uint64_t* old, int old_limbs, int limbs) noexcept nogil:
    cdef uint64_t carry = 0, total
    cdef int limb
    for limb in range(1, old_limbs + 1):
        total = state[limb] + carry
        state[limb] = total + old[limb]
        carry = (total < carry) | (state[limb] < total)
    if limbs > old_limbs:
        state[limbs] += carry


cdef inline int64_t copy_states(uint64_t* states, const Source* source, int old_limbs, int limbs) noexcept nogil:
    """Where nothing is connected, different pairings stay different."""
    cdef Rewiring rewiring = source.rewiring
    cdef const uint64_t* old = source.group.states
    cdef int64_t _
    for _ in range(source.group.count):
        states[0] = rewired(old[0], &rewiring)
        copy_count(states, old, old_limbs, limbs)
        states, old = states + 1 + limbs, old + 1 + old_limbs
    return source.group.count


cdef inline int64_t add_states(
    uint64_t* states, int64_t count, Source source, uint32_t* table, int bits, int old_limbs, int limbs
) noexcept nogil:
    """`table` has open addressing, and holds the number of each state, from 1. Returns the new count."""
    cdef const uint64_t* old
    cdef uint64_t pairing, place
    cdef int64_t index, words = 1 + limbs
    for index in range(source.group.count):
        old = source.group.states + index * (1 + old_limbs)
        if closes_cycle(old[0], &source.rewiring):
            continue
        pairing = rewired(old[0], &source.rewiring)
        place = pairing * 0x9E3779B97F4A7C15ULL >> 64 - bits
        while table[place] and states[(table[place] - 1) * words] != pairing:
            place = (place + 1) & (1ULL << bits) - 1
        if table[place]:
            add_count(states + (table[place] - 1) * words, old, old_limbs, limbs)
        else:
            states[count * words] = pairing
            copy_count(states + count * words, old, old_limbs, limbs)
            count += 1
            table[place] = <uint32_t>count
    return count
