"""Which methods take turns at which question, and with what shares of the work.

Nobody can tell beforehand which method will be the quickest, so schedule.pyx lets several take turns.
For each method, the first row that applies counts. A method with no such row, or with a share of 0, takes no
part. The first turns go by the order of the rows that count. The table is read again before every turn.

questions.pyx says what each question is, and which class each method is.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, Protocol

# So many tours of a puzzle are found by whichever method can. After that only complete methods may take part,
# and no new one may join later.
FEW_TOURS = 8


class Facts(Protocol):
    """What a row may ask about a question."""

    tours: int  # Found so far.
    gave_up: set[str]  # The methods that have.
    is_strip: bool  # The board is narrow enough for a diagram, and no symmetry is asked for.

    # Only for a branch.
    is_fertile: bool  # The branch beside it had many tours.

    # Only for clues.
    unknown: int  # The steps that plain deduction leaves unknown,
    mean_gap: int  # and how many of them there are in a row.
    has_slack: bool  # A gap is far longer than the way across it.
    mean_degree: float  # The moves from a square. For a knight, it is under 3.5 in corridors 2 wide.
    mobility: float  # The same as a part of the piece's moves. Edges and holes take the rest.
    has_gaps: bool  # The pins cut the cycle in two or more.
    is_symmetric: bool
    has_cases: bool  # The symmetry leaves open which steps the images of the clues have.

    # Only for draws.
    has_stage: bool  # The diagram has one to draw from. Idle turns before that would count against it.


class Row(NamedTuple):
    method: str
    share: int
    share_if_large: int  # With over 150 unknown steps, where a complete method is seldom first.
    applies: Callable[[Facts], bool]
    waits: bool = False  # It begins only when the others have spent what a diagram might cost.


def always(_: Facts) -> bool:
    return True


def is_strip(facts: Facts) -> bool:
    return facts.is_strip


def has_many_tours(facts: Facts) -> bool:
    return facts.tours >= FEW_TOURS


def is_roomy(facts: Facts) -> bool:
    """Tours are many, and long gaps leave room for them. The search gap by gap then lists them far faster."""
    return has_many_tours(facts) and facts.unknown > 64 and facts.mean_gap >= 8 and facts.mean_degree >= 5


def is_sparse(facts: Facts) -> bool:
    return facts.mean_gap >= 12


def has_few_moves(facts: Facts) -> bool:
    """The gaps are long, and it is the piece that has few moves, not the board that takes them away.

    Then no method is the favourite. The shares give each about the same time.
    """
    return is_sparse(facts) and facts.mean_degree < 5 and facts.mobility >= 0.75


TABLE = {
    "any tour": [
        Row("exact_search", 1, 1, always),
        Row("diagram", 2, 2, is_strip, waits=True),
    ],
    "first tour": [
        Row("pruned_walk", 1, 1, always),
        Row("diagram", 2, 2, is_strip, waits=True),
    ],
    "branch": [
        Row("diagram", 1, 1, lambda facts: facts.is_fertile),  # It lists several times as fast.
        Row("exact_search", 1, 1, always),
        Row("diagram", 2, 2, is_strip, waits=True),
    ],
    "clues": [
        # Clause learning is complete. With a tour in hand, it may remain only to rule out another.
        Row("learning", 0, 0, is_roomy),
        Row("learning", 5, 5, lambda facts: facts.tours > 0),
        Row("learning", 1, 1, lambda facts: facts.unknown <= 64),
        Row("learning", 2, 2, has_few_moves),
        # Annealing is local, and suits few clues.
        Row("annealing", 0, 0, has_many_tours),
        Row("annealing", 2, 2, has_few_moves),
        Row("annealing", 1, 1, lambda facts: is_sparse(facts) and facts.mean_degree < 3.5),
        Row("annealing", 2, 10, lambda facts: is_sparse(facts) and facts.mean_degree < 6),
        Row("annealing", 1, 5, lambda facts: facts.mean_gap >= 36),
        Row("annealing", 1, 1, is_sparse),
        Row("learning", 1, 1, always),
        # Routing is local, and suits many clues. It would break a symmetry.
        Row("routing", 0, 0, lambda facts: has_many_tours(facts) or facts.is_symmetric),
        Row("routing", 0, 0, lambda facts: facts.mean_gap >= 150),
        Row("routing", 3, 3, has_few_moves),
        Row("routing", 1, 1, lambda facts: is_sparse(facts) and facts.mean_degree < 5),
        Row("routing", 1, 5, always),
        # The search gap by gap is complete, and needs little memory.
        Row("gap_search", 5, 5, is_roomy),
        Row("gap_search", 5, 5, lambda facts: facts.tours > 0 and "learning" in facts.gave_up),
        Row("gap_search", 0, 0, has_many_tours),
        Row("gap_search", 6, 6, has_few_moves),
        Row("gap_search", 4, 20, lambda facts: is_sparse(facts) and facts.mean_degree < 3.5),
        Row("gap_search", 1, 5, lambda facts: is_sparse(facts) and facts.mean_degree < 6),
        Row("gap_search", 1, 5, lambda facts: facts.is_symmetric),
        Row("gap_search", 1, 1, lambda facts: facts.has_slack or "learning" in facts.gave_up),
        # These two are complete, and prove quickly what the others cannot.
        Row("cases", 6, 6, lambda facts: facts.has_cases),
        Row("diagram", 5, 15, lambda facts: facts.is_strip and facts.has_gaps, waits=True),
    ],
    # A tour is uniform whichever method and stage gave it, so taking turns biases nothing.
    "draws": [
        Row("diagram", 4, 4, lambda facts: facts.has_stage and facts.tours > 0),
        # Refining must never be alone, since a method that is alone gets a turn without end.
        Row("diagram", 1, 1, lambda facts: facts.has_stage or "pool" in facts.gave_up),
        Row("refining", 4, 4, always),
        Row("pool", 4, 4, lambda facts: "refining" in facts.gave_up),
        Row("pool", 1, 1, always),
    ],
}
