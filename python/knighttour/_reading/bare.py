"""Finds the squares among bare numbers: in the columns with the most moves, or in a flat list."""

from array import array
from collections.abc import Iterator
from itertools import combinations, pairwise
from math import gcd, isqrt

from knightcore.convert import survey_pairs
from knighttour._board import Board
from knighttour._reading.cells import counts_in_ones
from knighttour._reading.shapes import Shape
from knighttour._reading.sheet import Reading, Sheet, columns
from knighttour._reading.written import LEAST_LIST, LEAST_TOUR, SAMPLE, Ints, Walk, read_flat

_RECORD_WIDTHS = range(2, 13)  # Numbers for one square or one move.
_AXES = {"row": "R", "r": "R", "x": "R", "col": "C", "column": "C", "c": "C", "y": "C"}


def named_axes(sheet: Sheet, line: int) -> str:
    """RC or CR, if the line names rows and columns, or else a header with its delimiters does."""
    own, above = sheet.shapes[line], sheet.shapes[max(0, line - 2) : line]
    headers = (shape for shape in above if not shape.numbers and ("," in shape.sketch) == ("," in own.sketch))
    orders = ("".join(_AXES.get(word, "") for word in shape.words) for shape in (own, *headers))
    return next((order for order in orders if order in ("RC", "CR")), "")


def columns_of(sheet: Sheet, lines: list[int], axes: str) -> tuple[Ints, Ints]:
    """The squares and the steps, if the lines hold records of one width. A move has two squares."""
    numbers = sheet.pick(lines, "numbers")
    size = gcd(*{len(shape.numbers) for shape in sheet.shapes_at(lines)})
    samples = {width: numbers[: SAMPLE // width * width] for width in _RECORD_WIDTHS if size % width == 0}
    choices = [(width, [*range(at, at + 4)]) for width in samples for at in range(width - 3)]
    choices += [(width, [*cols]) for width in samples for cols in combinations(range(width)[::-1], 2)]
    if not choices:
        return array("i"), array("i")
    lists = (columns(samples[width], width, cols) for width, cols in choices)
    moves = [0 if _has_counter(pairs) else survey_pairs(pairs.tobytes(), sheet.mover)[0] for pairs in lists]
    width, cols = choices[moves.index(max(moves))]
    if 3 * max(moves) < len(samples[width]) // width - 1:
        width, cols = max(samples), []  # It may be sorted by square, beside the steps.
    spare = sorted(set(range(width)) - set(cols), key=lambda col: -len(set(samples[width][col::width])))
    cols = sorted(cols or sorted(spare[width > 2 :])[:2])
    pairs = columns(numbers, width, [cols[at ^ (axes == "CR")] for at in range(len(cols))])
    if _has_counter(pairs):
        return array("i"), array("i")
    return pairs, numbers[spare[0] :: width] if width > len(cols) else array("i")


def _has_counter(pairs: Ints) -> bool:
    """A counter beside any small numbers comes near a walk, and beside a king's rows it is one."""
    return len(pairs) > 2 * LEAST_TOUR and (counts_in_ones(pairs[::2]) or counts_in_ones(pairs[1::2]))


def axis_readings(sheet: Sheet, lines: list[int]) -> Iterator[Reading]:
    """One line may hold the rows of all the squares, and the next their columns."""
    for both in pairwise(sheet.where(lines, lambda shape: len(shape.cells) > LEAST_TOUR)):
        rows, cols = (sheet.pick([line], "cells") for line in both)
        if len(rows) == len(cols) > 2 * len(set(rows[:SAMPLE])):
            pairs = array("i", (part for pair in zip(rows, cols, strict=True) for part in pair))
            yield Reading(Walk(pairs.tobytes()), both, "")


def flat_readings(sheet: Sheet, lines: list[int]) -> Iterator[Reading]:
    """A list may be broken into lines anywhere. With no board a likely one is tried, so as to ask for it."""
    shapes, board = sheet.shapes, sheet.board
    long = 3 * len(board) // 4 if board else 3 * LEAST_TOUR  # Such a line is a list by itself.

    def differ(above: Shape, below: Shape) -> bool:
        return max(len(above.cells), len(below.cells)) > long or len(below.style) > 1

    bare = sheet.where(lines, lambda shape: shape.numbers and not shape.notation)
    for run in sheet.runs(bare, differ):
        numbers, head = sheet.pick(run, "cells"), len(shapes[run[0]].cells)
        if board and len(numbers) == len(board) + head and 0 < head < LEAST_LIST:
            del numbers[: head * (numbers[0] in (board.rows, len(board)))]  # The board's size, or the length.
        steps, side = [number for number in numbers[:SAMPLE] if number > 0], isqrt(len(numbers))
        rows = side if side * side == len(numbers) else len(run)
        if 2 * len(set(steps)) > len(steps) >= LEAST_TOUR - 1 and (board or len(numbers) % rows == 0):
            likely = board or Board(rows, len(numbers) // rows, piece=sheet.leaps)
            yield Reading(read_flat(numbers.tobytes(), likely), run, "flat")
