"""The ways to spell a piece, and the words for one."""

from __future__ import annotations

from collections.abc import Collection
from typing import SupportsIndex

from knightcore.model import KNIGHT, MOST_PIECE_MOVES, moves_of
from knighttour._validate.arguments import Move, pair_or_none, wrong

Leaps = tuple[Move, ...]
PieceLike = str | Collection[SupportsIndex] | Collection[Collection[SupportsIndex]]

PIECES: dict[str, Leaps] = {
    "knight": KNIGHT,
    "king": ((0, 1), (1, 1)),
    "wazir": ((0, 1),),
    "camel": ((1, 3),),
    "zebra": ((2, 3),),
    "giraffe": ((1, 4),),
    "antelope": ((3, 4),),
    "fiveleaper": ((0, 5), (3, 4)),
}
LONGEST_LEAP = 2**30

_ACCEPTED = f"one of {', '.join(map(repr, PIECES))}, a leap such as (2, 3), or several leaps"


def as_leaps(piece: object) -> Leaps:
    """Sorted, each as (shorter, longer)."""
    if isinstance(piece, str):
        if piece.strip().lower() not in PIECES:
            raise wrong(ValueError, "piece", _ACCEPTED, piece)
        return PIECES[piece.strip().lower()]
    if isinstance(piece, bytes) or not isinstance(piece, Collection):
        raise wrong(TypeError, "piece", _ACCEPTED, piece)
    given = [piece] if pair_or_none(piece) else piece
    leaps: set[Move] = set()
    for leap in given:
        leaps.add(_as_leap(leap, piece))
        if len(moves_of(tuple(leaps))) > MOST_PIECE_MOVES:
            raise wrong(ValueError, "piece", f"leaps that make at most {MOST_PIECE_MOVES} moves", piece)
    if not leaps:
        raise wrong(ValueError, "piece", _ACCEPTED, piece)
    return tuple(sorted(leaps))


def _as_leap(leap: object, piece: object) -> Move:
    pair = pair_or_none(leap)
    if pair is None:
        raise wrong(TypeError, "piece", _ACCEPTED, piece)
    shorter, longer = sorted(map(abs, pair))
    if not 0 < longer <= LONGEST_LEAP:
        raise wrong(ValueError, "each leap of piece", f"from 1 to {LONGEST_LEAP:,} squares long", leap)
    return shorter, longer


def name_of(leaps: Leaps) -> str | None:
    return next((name for name, named in PIECES.items() if named == leaps), None)


def piece_name(leaps: Leaps) -> str:
    """As in "king", "(1, 5)-leaper" or "(0, 3)+(2, 2)-leaper"."""
    return name_of(leaps) or "+".join(map(str, leaps)) + "-leaper"


def a_piece(leaps: Leaps) -> str:
    """As in "a king" or "an antelope"."""
    name = piece_name(leaps)
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


def for_piece(leaps: Leaps) -> str:
    """As in " for a king". The knight goes without saying."""
    return "" if leaps == KNIGHT else f" for {a_piece(leaps)}"


def piece_rule(leaps: Leaps) -> str:
    """As in "a king moves one square in any direction"."""
    ways = []
    for shorter, longer in leaps:
        if {(0, longer), (longer, longer)} <= set(leaps) and shorter in (0, longer):
            way = "in any direction"
        elif shorter == 0:
            way = "up, down, left or right"
        elif shorter == longer:
            way = "diagonally"
        else:
            way = f"straight and {_in_words(shorter)} to the side"
        ways.append(f"{_in_words(longer)} square{'s' * (longer > 1)} {way}")
    return f"{a_piece(leaps)} moves {', or '.join(dict.fromkeys(ways))}"


def _in_words(number: int) -> str:
    words = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return words[number - 1] if number <= len(words) else f"{number:,}"
