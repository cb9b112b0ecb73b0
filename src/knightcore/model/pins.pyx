"""Puts pins in order. A grid of clues may have millions, and a sort of those could not be stopped."""

from libc.stdint cimport int32_t

cdef enum:
    MANY_PINS = 4096
    STEPS_PER_PIN = 64  # With fewer pins than this allows, a place for each step would be a waste.


cdef list sorted_pins(object pins, int32_t length):
    """The (step, square) pairs, ascending and with no repeats."""
    if len(pins) <= 1:
        return list(pins)
    if len(pins) < max(MANY_PINS, length // STEPS_PER_PIN):
        return sorted(set(pins))
    cdef list by_step = [None] * length
    cdef list rivals = []  # Those that want a step which another square has.
    cdef tuple pin
    for pin in pins:
        holder = by_step[<int32_t>pin[0]]
        if holder is None:
            by_step[<int32_t>pin[0]] = pin
        elif holder != pin:
            rivals.append(pin)
    cdef list ordered = list(filter(None, by_step))
    return sorted(ordered + list(set(rivals))) if rivals else ordered
