/* One batch of placements, as batches.pyx describes it.
 *
 * vectors.h includes this once for each instruction set, after it has defined:
 *
 *   NAMED(name)    the name, made distinct         Vector      LANES sets, side by side
 *   FUNCTION       what begins a definition        load        a vector, from any address
 *   both           the intersection of two sets    without     a set, less a subset
 *   lowest         the lowest square of a set      look_up     table[slot_of(square)]
 *   write          pushes the positions that have targets, and returns the new height; it may fill a whole vector
 */
#ifdef NAMED

/* Make one placement from each position of `from` above `start`. The children go on top of `onto`. */
FUNCTION void NAMED(place)(const Set *neighbours, Stack *from, ptrdiff_t start, Stack *onto) {
    /* No store can change a local copy, so these stay in registers. */
    Stack parents = *from, children = *onto;
    Set table[SET_SIZE];
    memcpy(table, neighbours, sizeof table);

    ptrdiff_t end = parents.height;
    parents.height = start;
    for (ptrdiff_t next = start; next < end; next += LANES) {
        Vector targets = load(parents.targets + next);
        Vector own = load(parents.own + next);
        Vector other = load(parents.other + next);
        Vector target = lowest(targets);
        Vector onward = both(NAMED(look_up)(table, target), other);
        parents.height = NAMED(write)(parents, without(targets, target), own, other);
        children.height = NAMED(write)(children, onward, other, without(own, target));
    }
    from->height = parents.height;
    onto->height = children.height;
}

#undef NAMED
#undef FUNCTION
#undef Vector
#undef LANES
#undef load
#undef both
#undef without
#undef lowest
#endif
