"""Why a walk cannot be completed, in few enough words to read from a slide."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from knightcore.runtime.outcomes import Impossible, Proof
from knighttour._output.watching.search import Search
from knighttour._validate.pieces import piece_name
from knighttour._validate.squares import Square, square_name

_MOST_SQUARES_NAMED = 4
_MOST_SQUARES_MARKED = 12

_CRAMPED = "the board is too cramped for such a tour"
_BY_SEARCH = "no way to finish, as the exact search proves"

# What a move leaves. These have no tense, since the move may be on the board, taken back or skipped.
# None says "dead end", which is kept for a piece that has no move.
# `first` is the proof's first square, `others` are the rest, and `all` are both.
_EFFECTS = {
    Proof.NO_WAY_IN: "{first} with no way in",
    Proof.NO_WAY_ON: "the {piece} with no move from {first}",
    Proof.DEAD_END: "{first} with one way in, {no_finish}",
    Proof.DEAD_ENDS: "{all} with one way in each, and only one can be last",
    Proof.OVERUSED: "{others} each needing one of the two moves to and from {first}",
    Proof.PIECES: "{all} cut off from the other squares",
    Proof.NO_COVER: "{all} sharing too few neighbours",
}
# What holds whatever is on the board.
_FACTS = {
    Proof.COLOURS_UNBALANCED: "the two colours differ by more than one square",
    Proof.CLOSED_AND_ODD: "a closed tour needs an even number of squares",
    Proof.COLOUR_OF_AN_END: "a tour must start on the colour that has more squares",
    Proof.FOUR_LINES: "on a board four squares wide, a tour must start in an outer line",
    Proof.FOUR_LINES_STEP: "on a board four squares wide, {first} is in the wrong line for that step",
    Proof.FOUR_LINES_CLOSED: "a board four squares wide has no closed tour",
    Proof.END_IS_NEEDED: "the corners {others} both need {first}",
    Proof.TOO_NARROW: _CRAMPED,
    Proof.TOO_SMALL: _CRAMPED,
    Proof.TOO_SMALL_TO_CLOSE: _CRAMPED,
    Proof.TOO_SHORT_TO_CLOSE: _CRAMPED,
}


class Reason(NamedTuple):
    words: str
    squares: tuple[int, ...]  # Those to mark.
    is_effect: bool  # Whether the words follow "it leaves", or else stand alone.

    def after(self, leaving: str) -> str:
        """As a clause. `leaving` is such as "it left"."""
        return f"{leaving} {self.words}" if self.is_effect else self.words


def in_words(proof: Impossible, search: Search) -> Reason:
    is_effect = proof.proof not in _FACTS
    words = (_EFFECTS if is_effect else _FACTS).get(proof.proof)
    if words is None:
        return Reason(_BY_SEARCH, (), is_effect)
    board = search.board
    names = [square_name(divmod(square, board.cols), board.rows) for square in proof.squares]
    if proof.proof is Proof.NO_COVER and len(names) == 1:
        words = "other squares needing all the neighbours of {first}"
    if len(names) > _MOST_SQUARES_MARKED:
        some = f"{len(names):,} squares, such as {names[0]},"
        return Reason(words.format(all=some), proof.squares[:1], is_effect)
    if proof.proof is Proof.OVERUSED and proof.numbers == (1,):  # Only the knight's square has one move left.
        words = "{others} each needing to be next"
    parts = {"first": _listed(names[:1]), "others": _listed(names[1:]), "all": _listed(names)}
    if proof.proof is Proof.DEAD_END:
        parts["no_finish"] = _why_not_last(divmod(proof.squares[0], board.cols), search)
    return Reason(words.format(**parts, piece=piece_name(board.leaps)), proof.squares, is_effect)


def _why_not_last(square: Square, search: Search) -> str:
    """If it suits the kind of tour that is sought, only the colours can forbid it."""
    if search.is_tour(len(search.board), square):
        return "and the wrong colour to be last"
    return "and a tour cannot close from there" if search.closed else "and an open tour cannot finish there"


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_SQUARES_NAMED:
        shown = _MOST_SQUARES_NAMED - 1
        names = [*names[:shown], f"{len(names) - shown} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
