"""The words for a wrong log: what happened, the likely bug, and how a right program could have printed it."""

from __future__ import annotations

from collections.abc import Iterator

from knightcore.replay import LARGEST, Replay
from knightcore.replay.findings import Finding, Symptom
from knighttour._auditing.log import MOST_OTHER_TEXT, WAIT_FOR_FIRST, Reading, Stop
from knighttour._board import Board, is_move, is_on
from knighttour._validate.naming import spelled
from knighttour._validate.pieces import piece_name, piece_rule
from knighttour._validate.squares import Square, describe_square

_GIVES_UP = (
    "To get there, the program gives up {witness} without trying the move to {skipped}, which is vacant."
)
_TOO_LOW = " A negative index is no error in Python, and goes unnoticed in C."
_TOO_HIGH = " Look for <= in place of <."

# For each symptom: its fault, what happened, and the likely bug. `_fields` fills the gaps.
_WORDS = {
    Symptom.STEP_JUMPS: (
        "counter",
        "The placement before it has step {witness_step}. A step may rise by only 1, and never fall below "
        "the first, which is {first_step}.",
        "the step is counted wrongly. Look at what the recursive call is given: it should be step + 1, and "
        "the loop over the moves should leave step as it is.",
    ),
    Symptom.STEP_NEVER_FALLS: (
        "counter",
        "The walk is stuck on {last}. The new square is a move from {witness}, so the program has gone back "
        "there, but its step has not.",
        "the step counter is not lowered when a move is taken back. Pass step + 1 to the recursive call, or "
        "subtract 1 where you unmark the square.",
    ),
    Symptom.STAYS_MARKED: (
        "unmarking",
        _GIVES_UP + " That square was taken back earlier, and the log never uses a square twice.",
        "a square stays marked after its move is taken back. When the recursive call fails, set the square "
        "back to the value that your test takes for empty.",
    ),
    Symptom.OFF_BOARD: (
        "bounds",
        "{range}",
        "the test of the bounds lets too much through. It needs {test}{holes}.{slip}",
    ),
    Symptom.EDGE_UNSEEN: (
        "bounds",
        _GIVES_UP + " The log never moves into {edge}.",
        "the test of the bounds shuts out the edge. It needs {test}. Look for > 0 in place of >= 0, or for "
        "< N - 1 in place of < N.",
    ),
    Symptom.OCCUPIED: (
        "marking",
        "That square is already in the walk, as step {witness_step}.",
        "the square is not marked as visited, or the test does not look at the mark. Mark it before the "
        "recursive call, the start too, with a value that differs from empty. Step 0 on a board of zeros "
        "does not.",
    ),
    Symptom.NO_MOVE: (
        "move-table",
        "From {witness} that is {move}, but {rule}.",
        "a wrong entry in the table of moves. Look for {move} among the offsets. If the table is right, see "
        "that each move is added to the current square, and not to the result of the move before.",
    ),
    Symptom.TRIED_TWICE: (
        "move-table",
        "The move {move} from {witness} was already tried from this same walk.",
        "the table of moves has {move} twice, perhaps in place of another. It needs {moves} different moves. "
        "If it has them, see that the loop goes on to the next move after a failure.",
    ),
    Symptom.STARTED_TWICE: (
        "move-table",
        "Every walk from that start was already tried.",
        "the loop over the starts takes one twice.",
    ),
    Symptom.MOVE_MISSING: (
        "move-table",
        _GIVES_UP + " That is the move {skipped_move}, which the log never makes.",
        "the table of moves lacks {skipped_move}, or the loop stops short of it. It needs {moves} different "
        "moves, and the loop must take them all.",
    ),
    Symptom.SKIPPED: (
        "skipped",
        _GIVES_UP,
        "the loop over the moves ends early. Look for a return or a break in it, and for a loop variable "
        "that the recursive calls share. If the program prunes on purpose, switch that off for the audit.",
    ),
}


def describe_empty(reading: Reading) -> str:
    how_far = {
        Stop.SLOW: f" after {WAIT_FOR_FIRST:g} s",
        Stop.OTHER_TEXT: f" in its first {MOST_OTHER_TEXT >> 20} MiB",
    }.get(reading.stop, "")
    path = spelled(". To read a file, give a pathlib.Path", "")
    return (
        f"the log has no line `place STEP ROW COL`{how_far}. Print one where your program puts the piece on "
        f'a square, as with print("place", step, row, col, flush=True) in Python{path}'
    )


def describe_bug(board: Board, replay: Replay, reading: Reading) -> tuple[str, str]:
    """The fault, and the message."""
    finding = replay.finding()
    fault, happened, bug = _WORDS[finding.symptom]
    fields = _fields(board, replay, finding)
    placement = f"it puts step {_number(finding.step)} on {_placed(board, finding.square)}"
    lines = [
        f"Placement {replay.placements + 1:,} is wrong: {placement}. {happened.format_map(fields)}",
        f"The likely bug: {bug.format_map(fields)}",
        *_other_board(board, replay, finding),
    ]
    if replay.depth:
        for causes in _other_step, _misplaced_line, _other_search:
            lines += causes(board, replay, finding)
    if reading.passed_over:
        lines.append(
            f'Lines with "place" and a number that were passed over: {reading.passed_over:,}. '
            "If they are placements, print them just as the others."
        )
    return fault, "\n".join(lines)


def _fields(board: Board, replay: Replay, finding: Finding) -> dict[str, object]:
    fields: dict[str, object] = {
        "first_step": replay.first_step,
        "moves": len(board._core.moves),
        "rule": piece_rule(board.leaps),
        "range": f"Rows run from 0 to {board.rows - 1}, and columns from 0 to {board.cols - 1}.",
        "test": f"0 <= row < {board.rows} and 0 <= col < {board.cols}",
        "holes": ", and a square that is no hole" if board.holes else "",
        "slip": _TOO_LOW if min(finding.square) < 0 else "" if is_on(board, finding.square) else _TOO_HIGH,
    }
    if finding.witness < 0:
        return fields
    row, col = replay.square(finding.witness)
    fields |= {
        "witness": _step_of_walk(board, replay, finding.witness),
        "witness_step": replay.first_step + finding.witness,
        "move": (finding.square[0] - row, finding.square[1] - col),
        "last": _step_of_walk(board, replay, replay.depth - 1),
    }
    if finding.skipped is None:
        return fields
    return fields | {
        "skipped": describe_square(finding.skipped, board.rows),
        "skipped_move": (finding.skipped[0] - row, finding.skipped[1] - col),
        "edge": _unseen_edge(board, replay, finding.skipped),
    }


def _number(number: int) -> str:
    return str(number) if abs(number) < LARGEST else "a huge number"


def _placed(board: Board, square: Square) -> str:
    if not is_on(board, square):
        return (
            f"({_number(square[0])}, {_number(square[1])}), which is off the {board.rows}x{board.cols} board"
        )
    return describe_square(square, board.rows) + (", which is a hole" if square in board.holes else "")


def _step_of_walk(board: Board, replay: Replay, index: int) -> str:
    return f"step {replay.first_step + index} on {describe_square(replay.square(index), board.rows)}"


def _unseen_edge(board: Board, replay: Replay, square: Square) -> str:
    row, col = square
    is_row = row in (0, board.rows - 1) and not replay.survey.enters_row(row)
    return f"row {row}" if is_row else f"column {col}"


def _other_board(board: Board, replay: Replay, finding: Finding) -> Iterator[str]:
    """The log's rows and columns may be those of another board, or counted from elsewhere."""
    (top, bottom), (left, right) = replay.survey.extent
    if min(top, left) < 0 or max(bottom, right) >= LARGEST:
        return
    skips_unseen = finding.skipped is not None and not replay.survey.enters(*finding.skipped)
    leaves = bottom >= board.rows or right >= board.cols
    if not (leaves or skips_unseen or finding.square in board.holes):
        return
    span = f"The log has rows {top} to {bottom} and columns {left} to {right}."
    offset = min(top, left)
    if offset:
        yield (
            f"{span} If your program counts them from {offset}, it may be right: "
            f"print row - {offset} and col - {offset}."
        )
    elif (bottom + 1, right + 1) != (board.rows, board.cols):
        size = f"{bottom + 1}x{right + 1}"
        if (right + 1, bottom + 1) == (board.rows, board.cols):
            yield f"{span} If your program prints the column first, it may be right: swap the two."
        else:
            given = spelled(f'board="{size}"', f"--board {size}")
            yield f"{span} If your board is not {board.rows}x{board.cols}, give its size, as in {given}."


def _other_step(board: Board, replay: Replay, finding: Finding) -> Iterator[str]:
    """The square may be right, and only its step too high."""
    due = replay.first_step + replay.open_depth()
    is_named = finding.symptom is Symptom.STEP_NEVER_FALLS
    if not is_named and due < finding.step and replay.accepts(due, *finding.square):
        yield (
            f"As step {due}, this placement would be right. So look at the step first: it may stay too high "
            "after a move is taken back, as with ++step or a global counter."
        )


def _misplaced_line(board: Board, replay: Replay, finding: Finding) -> Iterator[str]:
    """The line may print more or fewer placements than the program makes."""
    if finding.symptom in (Symptom.OFF_BOARD, Symptom.OCCUPIED) and not finding.goes_on:
        yield (
            "The log does not go on from that square. If the line prints before the test that a square is "
            "free, the program may be right: move the line after the test."
        )
    last = replay.square(replay.depth - 1)
    if (finding.step, finding.square) == (replay.first_step + replay.depth - 1, last):
        yield "It repeats the placement before it. If two lines print each placement, remove one."
    if finding.skipped is None:
        return
    skipped = describe_square(finding.skipped, board.rows)
    may_be_start = not replay.survey.enters(*finding.skipped) or replay.survey.begins_again
    if may_be_start and is_move(board, finding.skipped, replay.square(0)):
        yield f"If your program starts on {skipped} without printing it, it may be right: print that too."
    elif finding.witness == len(board) - 2:
        yield (
            f"The move to {skipped} would complete a tour. If your program makes it without printing it, or "
            "refuses a tour that is not closed, it may be right: print that placement too."
        )


def _other_search(board: Board, replay: Replay, finding: Finding) -> Iterator[str]:
    """The log may be of something else than one plain search by this piece."""
    last = replay.square(replay.depth - 1)
    if finding.step == replay.first_step and replay.placements == 1 and is_move(board, last, finding.square):
        yield "It has the step of the placement before, a move away. Give the next call step + 1."
    elif finding.step == replay.first_step:
        after = " after a tour" if replay.depth == len(board) else ""
        yield (
            f"The log begins again here{after}. If your program runs several searches, as from each start in "
            "turn, it may be right: audit one search at a time."
        )
    if finding.symptom is Symptom.NO_MOVE and replay.placements == 1:
        given = spelled("a Board with that piece", "--piece")
        yield f"If your piece is not the {piece_name(board.leaps)}, give {given}."
    if finding.symptom is Symptom.STEP_JUMPS and replay.placements == 1:
        yield "If only the printed number is off, as when steps count down, the program may be right."
