"""Why a walk cannot be completed, in few enough words to read from a slide."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from knightcore.runtime.outcomes import Impossible, Proof
from knighttour._output.watching.search import Search
from knighttour._validate.pieces import piece_name
from knighttour._validate.squares import square_name

_MOST_SQUARES_NAMED = 4
_MOST_SQUARES_MARKED = 12

_CRAMPED = "the board is too cramped for such a tour"
_BY_SEARCH = "the exact search proves that every way on fails"

# `first` is the proof's first square, `others` are the rest, and `all` are both.
_WORDS = {
    Proof.NO_WAY_IN: "{first} is cut off",
    Proof.NO_WAY_ON: "the {piece} has no move from {first}",
    Proof.DEAD_END: "{first} is a dead end, {no_finish}",
    Proof.DEAD_ENDS: "{all} are dead ends, and the tour can finish on only one",
    Proof.OVERUSED: "{others} each need a move to or from {first}, which has only two",
    Proof.PIECES: "{all} are cut off from the other squares",
    Proof.NO_COVER: "{all} share too few neighbours",
    Proof.COLOURS_UNBALANCED: "the two colours differ by more than one square",
    Proof.CLOSED_AND_ODD: "a closed tour needs an even number of squares",
    Proof.COLOUR_OF_AN_END: "a tour must start on the colour that has more squares",
    Proof.FOUR_LINES: "on a board four squares wide, a tour must start in an outer line",
    Proof.FOUR_LINES_STEP: "on a board four squares wide, {first} is in the wrong line for this step",
    Proof.FOUR_LINES_CLOSED: "a board four squares wide has no closed tour",
    Proof.END_IS_NEEDED: "the corners {others} both need {first}",
    Proof.TOO_NARROW: _CRAMPED,
    Proof.TOO_SMALL: _CRAMPED,
    Proof.TOO_SMALL_TO_CLOSE: _CRAMPED,
    Proof.TOO_SHORT_TO_CLOSE: _CRAMPED,
}
# Why the tour cannot finish on a dead end, by `closed`. With None, only the colours can forbid it.
_NO_FINISH = {
    None: "and has the wrong colour to be last",
    True: "from which the tour could not close",
    False: "where an open tour cannot finish",
}


class Reason(NamedTuple):
    words: str
    squares: tuple[int, ...]  # Those to mark.


def in_words(proof: Impossible, search: Search) -> Reason:
    if proof.proof not in _WORDS:
        return Reason(_BY_SEARCH, ())
    board = search.board
    names = [square_name(divmod(square, board.cols), board.rows) for square in proof.squares]
    words = _WORDS[proof.proof]
    if proof.proof is Proof.NO_COVER and len(names) == 1:
        words = "other squares need all the neighbours of {first}"
    if proof.proof is Proof.PIECES and len(names) == 1:
        words = "{first} is cut off from the other squares"
    if len(names) > _MOST_SQUARES_MARKED:
        return Reason(words.format(all=f"{len(names):,} squares, such as {names[0]},"), proof.squares[:1])
    if proof.proof is Proof.OVERUSED and proof.numbers == (1,):  # Only the knight's square has one move left.
        words = "{others} each need to be next"
    parts = {"first": _listed(names[:1]), "others": _listed(names[1:]), "all": _listed(names)}
    parts |= {"no_finish": _NO_FINISH[search.closed], "piece": piece_name(board.leaps)}
    return Reason(words.format(**parts), proof.squares)


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_SQUARES_NAMED:
        shown = _MOST_SQUARES_NAMED - 1
        names = [*names[:shown], f"{len(names) - shown} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
