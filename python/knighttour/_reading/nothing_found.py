"""What to say of a text that holds no tour."""

from knightcore.model import KNIGHT
from knighttour._api.solve import exists
from knighttour._errors import GaveUpError
from knighttour._reading.faults import Demands
from knighttour._validate.arguments import shown
from knighttour._validate.naming import spelled
from knighttour._validate.pieces import piece_name
from knighttour._validate.squares import describe_square, square_or_none

_SECONDS_TO_DECIDE = 1


def nothing_found(text: str, demands: Demands) -> str:
    """A program that prints no tour may be right, so the message also says whether there is one."""
    sentences = [_what_was_found(text, demands), _hint(text, demands), _whether_a_tour_exists(demands)]
    return ". ".join(sentence for sentence in sentences if sentence)


def _what_was_found(text: str, demands: Demands) -> str:
    if not text.strip():
        return "the text is empty, so it holds no tour"
    moves = f"{piece_name(demands.leaps or KNIGHT)}'s moves"
    expected = f"a grid, names such as b1 a3, or (row, col) pairs, with mostly {moves}"
    return f"found no tour in {shown(text.strip()[:200])}: expected {expected}"


def _hint(text: str, demands: Demands) -> str:
    if "]\n ...\n [" in text:
        return "NumPy left out the middle of an array: write it with numpy.savetxt"
    if len(text) < 200 and "\n" not in text and text.partition(".")[2].isalpha():
        return "To read a file of that name, give a pathlib.Path"
    if demands.board is None and any(digit in text for digit in "0123456789"):
        return f"A flat list of numbers needs {spelled('a board', '--board')}"
    return ""


def _whether_a_tour_exists(demands: Demands) -> str:
    board = demands.board
    if board is None:
        return ""
    clues = {divmod(index, board.cols): step + 1 for step, index in demands.clues}
    first_clue = next((square for square, number in clues.items() if number == 1), None)
    start = square_or_none(demands.start, board.rows) or first_clue
    if start is None:
        return ""
    tour = f"tour from {describe_square(start, board.rows)}{_conditions(demands)}"
    try:
        found = exists(
            board, start, end=demands.end, closed=demands.closed, clues=clues, timeout=_SECONDS_TO_DECIDE
        )
    except (GaveUpError, MemoryError):
        return f"A short search could not tell whether a {tour} exists"
    return f"A {tour} exists" if found else f"No {tour} exists"


def _conditions(demands: Demands) -> str:
    has_some = demands.end is not None or demands.closed is not None or demands.clues
    return " that meets the conditions" if has_some else ""
