"""The number of tours that differ by more than direction or a symmetry of the board.

By Burnside's lemma, that is the mean, over the board's symmetries, of the number of tours that each maps
onto themselves. A *group* is a set of symmetries, as in model/symmetry.pxd.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t

from knightcore.exact cimport Method
from knightcore.model cimport (
    CLOSED,
    IDENTITY,
    SYMMETRY_COUNT,
    Board,
    Problem,
    composed,
    conjugate_of,
    count_fixed_squares,
    fits,
    group_of,
    is_symmetric,
)
from knightcore.proofs cimport seems_possible
from knightcore.runtime cimport Budget, new_path, squares_of

from knightcore.runtime.outcomes import Limit, Stopped

cdef double MOST_SIFTED = 1e9  # Tours. It takes hours, on one thread.
cdef double MAIN_SHARE = 0.9  # Of the progress. The tours with a further symmetry are far fewer.


cdef object count_distinct(Problem problem, object count_undirected, Budget budget):
    """`count_undirected(problem, share)` counts tours. The problem has no pins, `using` or `avoiding`."""
    if not seems_possible(problem):
        return 0
    if problem.board.length == 1:
        return 1
    # A quarter turn makes tours with one mirror into tours with the other, so the lemma needs both kinds.
    cdef int symmetry, group, size = 0, board_group = group_of(problem.board), asked = problem.symmetry
    cdef int counterpart = asked
    for symmetry in range(SYMMETRY_COUNT):
        if board_group >> symmetry & 1 and conjugate_of(asked, symmetry) != asked:
            counterpart = conjugate_of(asked, symmetry)

    # The tours of either kind are those of one, plus those of the other, less those of both. The two kinds
    # contribute equal sums. Each group is counted once, and weighted by how often it occurs.
    cdef int weights[1 << SYMMETRY_COUNT]
    for group in range(1 << SYMMETRY_COUNT):
        weights[group] = 0
    for symmetry in range(SYMMETRY_COUNT):
        if board_group >> symmetry & 1:
            size += 1
            weights[generated_by(1 << asked | 1 << symmetry)] += 2
            weights[generated_by(1 << asked | 1 << counterpart | 1 << symmetry)] -= 1
    total = 0
    for group in range(1 << SYMMETRY_COUNT):
        if weights[group]:
            share = MAIN_SHARE if group == generated_by(1 << asked) else (1 - MAIN_SHARE) / size
            total += weights[group] * count_with_group(problem, group, count_undirected, share, budget)
    assert total % size == 0
    return total // size


cdef int generated_by(int symmetries) noexcept:
    """The least group that has these symmetries."""
    cdef int one, other, group = symmetries | 1 << IDENTITY, known = 0
    while group != known:
        known = group
        for one in range(SYMMETRY_COUNT):
            for other in range(SYMMETRY_COUNT):
                if known >> one & known >> other & 1:
                    group |= 1 << composed(one, other)
    return group


cdef object count_with_group(Problem problem, int group, object count_undirected, object share, Budget budget):
    """The tours that have every symmetry of a group."""
    cdef int symmetry, listed = IDENTITY, idle = idle_symmetries(problem.board)
    if group & ~idle == 0:
        return count_undirected(problem.with_symmetry(IDENTITY), share)
    for symmetry in range(SYMMETRY_COUNT - 1, IDENTITY, -1):
        if generated_by(idle | 1 << symmetry) == generated_by(idle | group):
            return count_undirected(problem.with_symmetry(symmetry), share)
    if problem.closure != CLOSED:
        return 0  # A path can be reversed in only one way.
    # No single symmetry gives this group, and a board folds by only one. So the tours with one are sifted.
    for symmetry in range(1, SYMMETRY_COUNT):
        if group >> symmetry & 1:
            if not exists(problem.with_symmetry(symmetry), budget):
                return 0
    cdef double tours, fewest = INFINITY
    for symmetry in range(1, SYMMETRY_COUNT):
        if group >> symmetry & 1:
            tours = estimate_tours(problem.with_symmetry(symmetry), budget)
            if tours < fewest:
                listed, fewest = symmetry, tours
    if fewest > MOST_SIFTED:
        raise Stopped(Limit.TOO_WIDE)
    return count_by_sifting(problem.with_symmetry(listed), group, budget)


cdef int idle_symmetries(Board board) noexcept:
    """Those that move no square: the identity, and a mirror on whose axis the whole board lies."""
    cdef int symmetry, idle = 1 << IDENTITY
    for symmetry in range(1, SYMMETRY_COUNT):
        if fits(board, symmetry) and count_fixed_squares(board, symmetry) == board.length:
            idle |= 1 << symmetry
    return idle


cdef int64_t count_by_sifting(Problem problem, int group, Budget budget) except -1:
    cdef Method listing = EdgeListing(problem, budget)
    cdef bytes path = new_path(problem.board.length)
    cdef int32_t* squares = squares_of(path)
    cdef int64_t found = 0
    cdef int symmetry, kept
    with nogil:
        while listing.advance():
            listing.write(squares)
            kept = 1 << IDENTITY
            for symmetry in range(1, SYMMETRY_COUNT):
                kept |= is_symmetric(problem.board, symmetry, squares, True) << symmetry
            found += kept & group == group
    return found
