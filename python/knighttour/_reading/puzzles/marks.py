"""Says which marks are free squares, and which are holes."""

import re
from collections import Counter
from collections.abc import Set
from typing import NamedTuple

from knighttour._reading.puzzles.layouts import GAP
from knighttour._reading.source import read_text
from knighttour._validate.arguments import shown, wrong
from knighttour._validate.naming import option

FREE = frozenset(".0_")
_HOLES = frozenset("#*-" + GAP)
_USED_BOTH_WAYS = frozenset(".0_xXoO" + GAP)
_BLANKS = FREE | {"-", "?", GAP}  # What people leave for a number that is still to be found.
_NUMBER = re.compile(r"(\d+)(?:\.0+)?")
_LONGEST_NUMBER = 18


class Marks(NamedTuple):
    free: Set[str]
    holes: Set[str]


def named_marks(free: object, hole: object) -> Marks:
    named = Marks(_as_marks(free, "free"), _as_marks(hole, "hole"))
    if both := named.free & named.holes:
        raise ValueError(f"{option('free=')} and {option('hole=')} must differ, but share {listed(both)}")
    return named


def _as_marks(value: object, name: str) -> set[str]:
    if value is not None and not isinstance(value, str):
        raise wrong(TypeError, name, "a string of marks, such as '.' or 'xX'", value)
    return set(re.findall("(?s)-[1-9]|null|None|.", read_text(value or "", name)))


def meaning_of(cell: str, named: Set[str]) -> int | str:
    """A clue, or a mark. A mark may be repeated to fill its column."""
    if not cell or cell in named:
        return cell or GAP
    if cell in ("S", "s"):
        return 1
    if number := _NUMBER.fullmatch(cell):
        return int(number[1].lstrip("0")[:_LONGEST_NUMBER] or 0) or "0"
    return cell[0] if len(set(cell)) == 1 else cell


def sorted_marks(marks: Set[str], named: Marks) -> Marks:
    """What the caller named, and then what is usual. A mark with no known meaning is left out."""
    free, holes, rest = marks & named.free, marks & named.holes, marks - named.free - named.holes
    if not any(named):
        return _with_usual_marks(free, holes, rest)
    if GAP in rest and (free or rest - _HOLES):  # Free squares have a mark, so gaps are holes.
        others = sorted_marks(marks - {GAP}, named)
        return Marks(others.free, others.holes | {GAP})
    if _is_opposite(rest, named) and rest != marks:
        return Marks(free or rest, holes or rest)
    return _with_usual_marks(free, holes, rest)


def _is_opposite(rest: Set[str], named: Marks) -> bool:
    """Of two marks, the caller may name one."""
    return len(rest) == 1 and rest <= _USED_BOTH_WAYS and not all(named)


def _with_usual_marks(free: Set[str], holes: Set[str], rest: Set[str]) -> Marks:
    free, holes = free | (rest & FREE), holes | (rest & _HOLES)
    if rest & FREE and len(free) > 1:
        raise question(f"the board has {listed(free)}, which people use for squares and for holes")
    if GAP in rest and len(holes) > 1:
        raise question(f"the board has {listed(holes)}, which people use for squares and for holes")
    return Marks(free, holes)


def marks_by_last_clue(counts: Counter[str], clues: list[int]) -> Marks | None:
    """A Hidato gives its last number, so the mark of its blanks comes once for each missing number."""
    last = max(clues, default=0)
    blanks = {mark for mark in _BLANKS & counts.keys() if counts[mark] == last - len(clues)}
    is_much_of_drawing = 3 * last > counts.total() + len(clues)
    return Marks(blanks, counts.keys() - blanks) if len(blanks) == 1 and is_much_of_drawing else None


def listed(marks: Set[str]) -> str:
    return " and ".join("a gap" if mark == GAP else shown(mark) for mark in sorted(marks))


def question(doubt: str) -> ValueError:
    advice = f"Name the marks of free squares with {option('free=')} and of holes with {option('hole=')}"
    return ValueError(f"{doubt}. {advice}" + (" (a space names a gap)" if "a gap" in doubt else ""))
