"""A deduction in a sentence.

Each says only what rules other squares out, so it stays true when more squares are filled in rightly.
"""

from __future__ import annotations

from knightcore.clues.findings import Finding, Ground
from knighttour._hinting.sheet import Sheet

_MOST_CHOICES_NAMED = 4


def reasoning(finding: Finding, square: int, sheet: Sheet) -> str:
    """Why the finding's step goes on this square."""
    claim = f"{finding.step + 1} goes on {sheet.square(square)}"
    if finding.ground is Ground.TRIAL:
        return _trial(finding, square, sheet)
    if finding.beside is not None:
        known = sheet.number(finding.beside)
        why = f"it must be {sheet.a_move} from {known}, and no other such square is empty"
    elif finding.ground is Ground.ONLY_SQUARE:
        why = _only_square(finding.step, sheet)
    else:
        why = (
            f"that square needs a number, and can be reached only on the way {sheet.gap(finding.step)}, "
            f"and only as {finding.step + 1}"
        )
    return f"{claim}: {why}."


def _only_square(step: int, sheet: Sheet) -> str:
    before, after = sheet.sides(step)
    if before == step - 1 and after == step + 1:
        both = f"both {sheet.number(step - 1)} and {sheet.number(step + 1)}"
        return f"no other empty square is {sheet.a_move} from {both}"
    if before == step - 1:
        near, far, last = step - 1, after, len(sheet.board)
    elif after == step + 1:
        near, far, last = step + 1, before, 1
    else:
        return f"every way {sheet.gap(step)} has it there"
    if far is None:
        onward = f"leaves a way to {last}"
    else:
        moves = abs(far - step)
        onward = f"has a way to {sheet.number(far)} in exactly {moves} moves"
    return f"it must be {sheet.a_move} from {sheet.number(near)}, and no other such square {onward}"


def _trial(finding: Finding, square: int, sheet: Sheet) -> str:
    number, place = finding.step + 1, sheet.square(square)
    if not 1 < len(finding.squares) <= _MOST_CHOICES_NAMED:
        return f"Put {number} on {place}: trial shows that this leads to a solution."
    *others, last = map(sheet.square, sorted(finding.squares))
    choices = f"{', '.join(others)} or {last}"
    return f"{number} can only go on {choices}, and trial shows that {place} leads to a solution."
