"""What to say of a text that holds no tour."""

from knightcore.model import KNIGHT
from knighttour._reading.faults import Demands
from knighttour._validate.arguments import shown
from knighttour._validate.naming import spelled
from knighttour._validate.pieces import piece_name


def nothing_found(text: str, demands: Demands) -> str:
    if not text.strip():
        return "the text is empty, so it holds no tour"
    moves = f"{piece_name(demands.leaps or KNIGHT)}'s moves"
    expected = f"a grid, names such as b1 a3, or (row, col) pairs, with mostly {moves}"
    return f"found no tour in {shown(text.strip()[:200])}: expected {expected}{_hint(text, demands)}"


def _hint(text: str, demands: Demands) -> str:
    if "]\n ...\n [" in text:
        return ". NumPy left out the middle of an array: write it with numpy.savetxt"
    if len(text) < 200 and "\n" not in text and text.partition(".")[2].isalpha():
        return ". To read a file of that name, give a pathlib.Path"
    if demands.board is None:
        return f". A flat list of numbers needs {spelled('a board', '--board')}"
    return ""
