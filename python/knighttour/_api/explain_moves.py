"""The words for the proofs about `symmetry`, `using` and `avoiding`. The templates are as in explain.py."""

from __future__ import annotations

from knightcore.runtime.outcomes import Proof
from knighttour._errors import Reason

_REVERSES = "a symmetry of a tour with two ends turns it end for end"

_PATH_PROOFS = {
    Proof.PATH_QUARTER_TURN: (
        Reason.SYMMETRY,
        _REVERSES + ", so applying it twice changes nothing, but two quarter turns make a half turn",
    ),
    Proof.PATH_FIXED_SQUARES: (
        Reason.SYMMETRY,
        _REVERSES + ", and so moves every square but the middle one, but this mirror leaves {n[0]} in place",
    ),
    Proof.PATH_HAS_NO_MIDDLE: (
        Reason.SYMMETRY,
        _REVERSES + ", and so leaves its middle square or move in place, but this one moves them all",
    ),
}

# The proofs that leave room for a closed tour, and what only such a tour could have.
ONLY_IF_CLOSED = dict.fromkeys(_PATH_PROOFS, "that symmetry") | {Proof.MOVES_CLOSE_TOUR: "all those moves"}

MOVE_PROOFS = {
    **_PATH_PROOFS,
    Proof.NOT_SQUARE: (Reason.SYMMETRY, "a quarter turn needs a board with as many rows as columns"),
    Proof.HOLES_NOT_SYMMETRIC: (
        Reason.SYMMETRY,
        "the board itself lacks that symmetry, since {s[0]} is a hole and its image, {s[1]}, is not",
    ),
    Proof.CYCLE_FIXED_SQUARES: (
        Reason.SYMMETRY,
        "a symmetry of a closed tour leaves in place two of its squares, or one square and one move, "
        "or no square, but this one leaves {n[0]}",
    ),
    Proof.CYCLE_SHIFT_COLOURS: (
        Reason.SYMMETRY,
        "the symmetry would have to take each square to the one {n[0]:,} moves further on, which has the "
        "same colour, but on this board it swaps the colours",
    ),
    Proof.CENTRAL_MOVE_AVOIDED: (
        Reason.SYMMETRY,
        "the symmetry can only turn the tour end for end, about moves that it leaves in place. "
        "Too few of those are left once the move between {s[0]} and {s[1]} is avoided",
    ),
    Proof.PINS_NOT_SYMMETRIC: (
        Reason.SYMMETRY,
        "with step {n[0]} on {s[0]}, the symmetry puts step {n[1]} on {s[1]}, against a given step",
    ),
    Proof.IMAGES_OUT_OF_REACH: (
        Reason.SYMMETRY,
        "the symmetry repeats each given step on its image, "
        "and {a_piece} on {s[0]} at step {n[0]} cannot be on {s[1]} at step {n[1]}",
    ),
    Proof.MOVE_REQUIRED_AND_AVOIDED: (
        Reason.CONSTRAINTS,
        "the move between {s[0]} and {s[1]} is to be avoided, but it is among {required}",
    ),
    Proof.TOO_MANY_MOVES: (
        Reason.CONSTRAINTS,
        "{required} join {s[0]} to {others}, but the tour has room for only {n[0]} there",
    ),
    Proof.MOVES_CLOSE_LOOP: (
        Reason.CONSTRAINTS,
        "{required} close a loop of only {n[0]:,} squares, through {s[0]}",
    ),
    Proof.MOVES_CLOSE_TOUR: (
        Reason.CONSTRAINTS,
        "{required} make a whole round trip, with a move from the last square to the first",
    ),
    Proof.MOVES_JOIN_ENDS: (
        Reason.CONSTRAINTS,
        "{required} lead from {s[0]} to {s[1]} through only {n[0]:,} squares",
    ),
}
