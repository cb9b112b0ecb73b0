"""A puzzle for the SAT solver CaDiCaL, encoded as well as we know how.

There is a variable for each pencil mark, so the solver is spared all that a glance rules out. Each step has
one square, each square has one step, and a mark needs a mark a move away at the steps before and after.
There is also a variable for each move, of which an inner square has exactly two. Without those CaDiCaL is
slower on all but the smallest puzzles.
"""

from collections import defaultdict
from itertools import combinations, pairwise, product

PAIRWISE_UP_TO = 12  # Beyond this, "at most one" takes a sequential counter.


def pencil_marks(reach, clues):
    placed = {step: square for square, step in clues.items()}
    steps, empty = range(1, len(reach) + 1), set(reach) - set(clues)
    marks = {step: {placed[step]} if step in placed else empty for step in steps}
    for known, step in [*pairwise(steps), *pairwise(reversed(steps))]:
        marks[step] = marks[step] & set().union(*(reach[square] for square in marks[known]))
    return marks


def encode(board, clues):
    """The clauses, and the variable of each (step, square)."""
    from pysat.card import CardEnc, EncType
    from pysat.formula import IDPool

    squares = set(product(range(board.rows), range(board.cols))) - board.holes
    leaps = [*board.leaps, *(leap[::-1] for leap in board.leaps)]
    moves = {move for down, right in leaps for move in product((down, -down), (right, -right))}
    reach = {(r, c): {(r + down, c + right) for down, right in moves} & squares for r, c in squares}
    marks, pool = pencil_marks(reach, clues), IDPool()
    placing = {(step, square): pool.id() for step in marks for square in sorted(marks[step])}
    clauses, groups = [], defaultdict(list)
    for (step, square), variable in placing.items():
        groups[step].append(variable)
        groups[square].append(variable)
        for beside in {step - 1, step + 1} & marks.keys():
            clauses.append([-variable, *(placing[beside, other] for other in reach[square] & marks[beside])])
    if len(groups) < 2 * len(squares):  # A step or a square has no mark.
        return [[1], [-1]], placing
    for group in groups.values():
        encoding = EncType.pairwise if len(group) <= PAIRWISE_UP_TO else EncType.seqcounter
        clauses += CardEnc.equals(group, vpool=pool, encoding=encoding).clauses
    clauses += move_clauses(reach, marks, placing, pool)
    return clauses, placing


def move_clauses(reach, marks, placing, pool):
    moves_at = defaultdict(set)
    for (step, square), variable in placing.items():
        for other in reach[square] & marks.get(step + 1, set()):
            move = pool.id(frozenset((square, other)))
            moves_at[square].add(move)
            moves_at[other].add(move)
            yield [-variable, -placing[step + 1, other], move]
    for (step, square), variable in placing.items():
        for other in reach[square]:
            if (move := pool.obj2id.get(frozenset((square, other)))) is not None:
                beside = [placing.get((step + offset, other)) for offset in (-1, 1)]
                yield [-variable, -move, *filter(None, beside)]
    for square, moves in moves_at.items():
        at_an_end = [placing[step, square] for step in (1, len(reach)) if (step, square) in placing]
        yield from ([-move for move in three] for three in combinations(sorted(moves), 3))
        yield from ([*sorted(moves - {move}), *at_an_end] for move in sorted(moves))


def count_models(clauses, placing, most, conflicts):
    """Up to `most`. None where one of them takes more than so many conflicts: CaDiCaL has no timeout."""
    from pysat.solvers import Cadical195

    with Cadical195(bootstrap_with=clauses) as solver:
        for found in range(most):
            solver.conf_budget(conflicts)
            outcome = solver.solve_limited()
            if not outcome:
                return None if outcome is None else found
            solver.add_clause([-literal for literal in solver.get_model()[: len(placing)] if literal > 0])
    return most
