"""Sweeps of degree patterns alone. They are cheap, and tell which states are worth counting."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t

from knightcore.runtime cimport Budget, MemoryLimit, count_bits, spend

from knightcore.counting.steps import TooWide


@cython.final
@cython.no_gc
cdef class Patterns:
    def __cinit__(self, MemoryLimit memory not None):
        self.memory = memory

    def __dealloc__(self):
        if self.buffer.data != NULL:
            self.memory.release(&self.buffer)

    cdef Patterns after(self, const Step* step, Budget budget):
        """All that the step leads to. Each choice gives a sorted run, which is merged into those before it."""
        cdef Patterns joint = Patterns(self.memory), spare = Patterns(self.memory)
        cdef Patterns reached = Patterns(self.memory)
        cdef int choice
        cdef int64_t index
        cdef bint too_wide = False
        with nogil:
            make_room(joint, 0)
            make_room(reached, self.count)
            for choice in range(step.count):
                apply_choice(self, step, &step.choices[choice], reached, budget)
                merge(joint, reached, spare, budget)
                joint.buffer, spare.buffer = spare.buffer, joint.buffer
                joint.items, joint.count = spare.items, spare.count
            self.memory.release(&spare.buffer)
            self.memory.release(&reached.buffer)
            trim(joint, joint.count)
            for index in range(joint.count):
                too_wide |= count_bits(ends_of(joint.items[index])) > MOST_ENDS
        if too_wide:
            raise TooWide
        return joint

    cdef int keep_leading_to(self, Patterns targets, const Step* step, Budget budget) except -1:
        """Drop the patterns from which the step leads to none of `targets`."""
        cdef int64_t cursors[MOST_CHOICES]  # For each choice: how far into the targets it has come.
        cdef int64_t index, pattern, target, kept = 0
        cdef int choice
        with nogil:
            for choice in range(step.count):
                cursors[choice] = 0
            for index in range(self.count):
                pattern = self.items[index]
                for choice in range(step.count):
                    if not applies(&step.choices[choice], pattern):
                        continue
                    target = pattern + step.choices[choice].delta
                    while targets.items[cursors[choice]] < target:
                        cursors[choice] += 1
                    if targets.items[cursors[choice]] == target:
                        self.items[kept] = pattern
                        kept += 1
                        break
                spend(budget, step.count)
            trim(self, kept)
        return 0


cdef int make_room(Patterns patterns, int64_t count) except -1 nogil:
    """Empty the set, and have room for `count`."""
    cdef int64_t size = (count + 1) * sizeof(int64_t)
    if size > patterns.buffer.size:
        patterns.memory.release(&patterns.buffer)  # There is nothing to copy.
        patterns.memory.resize(&patterns.buffer, size)
    patterns.items, patterns.count = <int64_t*>patterns.buffer.data, 0
    patterns.items[0] = INT64_MAX
    return 0


cdef int trim(Patterns patterns, int64_t count) except -1 nogil:
    patterns.memory.resize(&patterns.buffer, (count + 1) * sizeof(int64_t))
    patterns.items, patterns.count = <int64_t*>patterns.buffer.data, count
    patterns.items[count] = INT64_MAX
    assert is_ascending(patterns)
    return 0


cdef bint is_ascending(Patterns patterns) noexcept nogil:
    cdef int64_t index
    for index in range(patterns.count):
        if patterns.items[index] >= patterns.items[index + 1]:
            return False
    return True


cdef int apply_choice(
    Patterns source, const Step* step, const Choice* choice, Patterns reached, Budget budget
) except -1 nogil:
    cdef Choice own = choice[0]  # A copy can stay in registers.
    cdef int64_t index, pattern, count = 0
    for index in range(source.count):
        pattern = source.items[index] + own.delta
        reached.items[count] = pattern  # It stays only if the count moves on. That needs no jump.
        count += applies(&own, source.items[index]) & (not is_hopeless(step, pattern))
    reached.items[count], reached.count = INT64_MAX, count
    return spend(budget, source.count)


cdef int merge(Patterns one, Patterns other, Patterns joint, Budget budget) except -1 nogil:
    make_room(joint, one.count + other.count)
    cdef const int64_t* left = one.items
    cdef const int64_t* right = other.items
    cdef int64_t* merged = joint.items
    cdef int64_t least
    while True:
        least = merged[0] = min(left[0], right[0])
        if least == INT64_MAX:
            break
        left += left[0] == least
        right += right[0] == least
        merged += 1
    joint.count = merged - joint.items
    return spend(budget, joint.count)


cdef Patterns empty_frontier(MemoryLimit memory):
    cdef Patterns patterns = Patterns(memory)
    make_room(patterns, 1)
    patterns.items[0] = 0
    trim(patterns, 1)
    return patterns


cdef int read_step(object planned, Step* step) except -1:
    choices, step.not_empty, step.full, step.not_full, step.empty = planned
    if len(choices) > MOST_CHOICES:
        raise TooWide
    step.count = 0
    for mask, value, delta, low, high in choices:
        step.choices[step.count] = Choice(mask, value, delta, low, high)
        step.count += 1
    return 0
