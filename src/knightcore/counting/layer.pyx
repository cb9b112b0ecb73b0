"""One step of a counting sweep.

Each new pattern gathers its states from the few patterns that lead to it. Equal pairings then meet in
a table small enough for the cache, and the threads never write to the same place. The new patterns are
taken in ascending *waves*. After each, the old states that no later pattern needs are freed.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from knightcore.runtime cimport Budget, Buffer, Job, MemoryLimit, Workers, reserve, spend

cdef enum:
    WORDS_PER_CHUNK = 1 << 15  # On average. A chunk is made in the cache, and then copied.
    MOST_CHUNKS = 1 << 14  # Each may be a mapping of its own, and Linux allows 65,530 of those.
    CHUNKS_PER_WAVE = 32  # For each thread, at least, so that they seldom wait for each other.
    MOST_WAVES = 24
    WORK_PER_PATTERN = 16

cdef double LIMB_LIMIT = 2.0 ** 63  # Half of what a limb holds, which leaves room for rounding.


cdef struct Chunk:
    # The states of a run of patterns.
    Buffer buffer
    int64_t count
    double weight  # Above the sum of their counts, in units of the highest limb.


@cython.final
@cython.internal
@cython.no_gc
cdef class Layer:
    """For each state of a frontier: in how many ways the edges behind it lead to that state."""

    cdef MemoryLimit memory
    cdef Patterns patterns
    cdef int limbs
    cdef Buffer group_buffer, chunk_buffer
    cdef Group* groups  # By pattern.
    cdef Chunk* chunks
    cdef int64_t chunk_count
    cdef int64_t released  # The chunks before this one are freed, and their groups must not be read.
    cdef int64_t states

    def __cinit__(self, Patterns patterns not None, int limbs, int64_t chunk_count):
        self.memory, self.patterns, self.limbs = patterns.memory, patterns, limbs
        self.memory.resize(&self.group_buffer, patterns.count * sizeof(Group))
        self.memory.resize(&self.chunk_buffer, chunk_count * sizeof(Chunk))
        self.groups, self.chunks = <Group*>self.group_buffer.data, <Chunk*>self.chunk_buffer.data
        memset(self.chunks, 0, self.chunk_buffer.size)
        self.chunk_count = chunk_count

    def __dealloc__(self):
        cdef int64_t chunk
        if self.memory is not None:
            for chunk in range(self.chunk_count):
                self.memory.release(&self.chunks[chunk].buffer)
            self.memory.release(&self.chunk_buffer)
            self.memory.release(&self.group_buffer)

    cdef Layer after(self, const Step* step, Patterns targets, Workers workers, double share):
        """The next layer. This one is used up."""
        cdef int64_t words = self.states * (1 + self.limbs)
        cdef int64_t chunk, chunks = max(1, min(words // WORDS_PER_CHUNK, targets.count, MOST_CHUNKS))
        cdef int64_t wave, waves = max(1, min(chunks // (CHUNKS_PER_WAVE * workers.threads), MOST_WAVES))
        cdef Layer target = Layer(targets, self.limbs_after(step), chunks)
        cdef Gathering job
        for wave in range(waves):
            job = Gathering()
            job.source, job.target, job.step = self, target, step[0]
            job.first_chunk = chunks * wave // waves
            job.parts = chunks * (wave + 1) // waves - job.first_chunk
            self.release_before(step, targets.items[target.first_of(job.first_chunk)])
            workers.run(job, share / waves)
        for chunk in range(chunks):
            target.states += target.chunks[chunk].count
        return target

    cdef inline int64_t first_of(self, int64_t chunk) noexcept nogil:
        """The index of a chunk's first pattern."""
        return self.patterns.count * chunk // self.chunk_count

    cdef int limbs_after(self, const Step* step) noexcept:
        """Counts get one more limb before the sum of them all could overflow."""
        cdef double weight = 0
        cdef int64_t chunk
        for chunk in range(self.chunk_count):
            weight += self.chunks[chunk].weight
        return self.limbs + (weight * step.count >= LIMB_LIMIT)

    cdef void release_before(self, const Step* step, int64_t target) noexcept:
        """Free the chunks that lead only to patterns below `target`."""
        cdef int64_t first_needed, most_added = 0
        cdef int choice
        for choice in range(step.count):
            most_added = max(most_added, step.choices[choice].delta)
        first_needed = first_from(self.patterns, target - most_added)
        while self.released < self.chunk_count and self.first_of(self.released + 1) <= first_needed:
            self.memory.release(&self.chunks[self.released].buffer)
            self.released += 1

    cdef int store(self, int64_t chunk, const uint64_t* states, int64_t count) except -1 nogil:
        """Copy in the states of a chunk, whose groups have their counts already."""
        cdef Chunk* stored = &self.chunks[chunk]
        cdef int64_t index, words = 1 + self.limbs
        cdef double weight = count  # The lower limbs of each count are worth less than 1.
        self.memory.resize(&stored.buffer, count * words * sizeof(uint64_t))
        if count:
            memcpy(stored.buffer.data, states, stored.buffer.size)
        for index in range(count):
            weight += <int64_t>states[index * words + self.limbs]
        assert count <= weight < 2 * LIMB_LIMIT, "the highest limbs add up to less than a limb holds"
        stored.count, stored.weight = count, weight
        states = <uint64_t*>stored.buffer.data
        for index in range(self.first_of(chunk), self.first_of(chunk + 1)):
            self.groups[index].states = states
            states += self.groups[index].count * words
        return 0


cdef Layer first_layer(MemoryLimit memory):
    """One way to have no edges yet."""
    cdef uint64_t[2] state = [0, 1]
    cdef Layer layer = Layer(empty_frontier(memory), 1, 1)
    layer.states = layer.groups[0].count = 1
    layer.store(0, state, 1)
    return layer


@cython.final
@cython.internal
cdef class Gathering(Job):
    """One wave. Each part makes a chunk of the new layer."""

    cdef Layer source, target
    cdef Step step
    cdef int64_t first_chunk

    cdef int run_part(self, int64_t part, Budget budget, Buffer* scratch) except -1 nogil:
        cdef int64_t chunk = self.first_chunk + part
        cdef int64_t index, first = self.target.first_of(chunk), last = self.target.first_of(chunk + 1)
        cdef const int64_t* patterns = self.target.patterns.items
        cdef int64_t cursors[MOST_CHOICES]  # For each choice: how far into the old patterns it has come.
        cdef Source sources[MOST_CHOICES]
        cdef int64_t most, room, count = 0, words = 1 + self.target.limbs
        cdef int choice, source, source_count
        cdef Tally tally
        if first == last:
            return 0
        for choice in range(self.step.count):
            cursors[choice] = first_from(self.source.patterns, patterns[first] - self.step.choices[choice].delta)
            assert cursors[choice] >= self.source.first_of(self.source.released), "no freed state is needed"
        for index in range(first, last):
            source_count = self.find_sources(patterns[index], cursors, sources)
            most = 0
            for source in range(source_count):
                most += sources[source].group.count
            # The scratch space has the chunk so far, room for this group, and then its table.
            tally.bits = table_bits(most)
            room = (count + most) * words
            reserve(self.target.memory, scratch, room * sizeof(uint64_t) + (sizeof(uint32_t) << tally.bits))
            tally.states, tally.count = <uint64_t*>scratch.data + count * words, 0
            tally.table = <uint32_t*>(<uint64_t*>scratch.data + room)
            gather_states(&tally, sources, source_count, self.source.limbs, self.target.limbs)
            assert tally.count <= most
            assert not tally.count or pairs_all_ends(tally.states[0], patterns[index])
            self.target.groups[index].count = tally.count
            count += tally.count
            spend(budget, WORK_PER_PATTERN + most * words)
        return self.target.store(chunk, <uint64_t*>scratch.data, count)

    cdef inline int find_sources(self, int64_t pattern, int64_t* cursors, Source* sources) noexcept nogil:
        """Write the old groups that lead to a pattern, and return their number."""
        cdef const int64_t* old_patterns = self.source.patterns.items
        cdef const Choice* choice
        cdef int64_t wanted, cursor
        cdef int index, found = 0
        for index in range(self.step.count):
            choice = &self.step.choices[index]
            wanted = pattern - choice.delta
            if not applies(choice, wanted):
                continue
            cursor = cursors[index]
            while old_patterns[cursor] < wanted:
                cursor += 1
            cursors[index] = cursor
            if old_patterns[cursor] == wanted:
                sources[found].group = self.source.groups[cursor]
                sources[found].rewiring = rewiring_of(wanted, choice.low, choice.high)
                found += 1
        return found
