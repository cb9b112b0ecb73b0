"""Offers the lines of a sheet as lists of squares.

Lines with the same words and notation are a stream, whatever stands between them. A stream falls into
pieces where its spacing changes, and pieces that go on from each other are joined.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import pairwise

from knightcore.convert import survey_pairs
from knighttour._reading.bare import columns_of, named_axes
from knighttour._reading.shapes import Shape
from knighttour._reading.sheet import Reading, Sheet, equal_parts
from knighttour._reading.written import LEAST_LIST, LEAST_TOUR, Ints, Mover, Walk, in_order


def _moves(mover: Mover, pairs: Ints) -> int:
    return survey_pairs(pairs.tobytes(), mover)[0]


class _Piece:
    def __init__(self, sheet: Sheet, lines: list[int]) -> None:
        self.lines, self.shape, self.board = lines, sheet.shapes[lines[0]], sheet.board
        self.mover = sheet.mover
        self.is_named, self.is_scrap = self.shape.notation == "names", False
        self.axes = "" if self.shape.notation else named_axes(sheet, lines[0])
        if self.shape.notation:
            self.pairs, self.steps = sheet.pick(lines, "squares"), sheet.pick(lines, "steps")
        else:
            self.pairs, self.steps = columns_of(sheet, lines, self.axes)
        if {"left", "remaining"} & set(self.shape.words):  # A countdown is no list printed backwards.
            self.steps = array("i")
        _, row, col = survey_pairs(self.pairs.tobytes(), self.mover)
        self.reach: tuple[int, ...] = row, col, int(0 in self.pairs)
        self.breaks: list[int] = []  # Lines that stand between two of its parts, where no move links them.

    @property
    def squares(self) -> Ints:
        """Each as one int64."""
        return array("q", self.pairs.tobytes())

    @cached_property
    def seen(self) -> set[int]:
        return {square for square in self.squares}  # noqa: C416 (a call of set() would not heed Ctrl-C)

    @property
    def room(self) -> int:
        """How many more squares its board has."""
        row, col, has_zero = self.reach
        area = row * (col + 1) if self.is_named else (row + has_zero) * (col + has_zero)
        return (len(self.board) if self.board else area) - len(self.seen)

    def is_linked_to(self, other: "_Piece") -> bool:
        end, start = (self.pairs[-2], self.pairs[-1]), (other.pairs[0], other.pairs[1])
        return end == start or _moves(self.mover, array("i", end + start)) > 0

    def goes_on_with(self, other: "_Piece") -> bool:
        """A title such as "Start: b1" belongs to a list that lacks its square, and so does a wrapped line."""
        if other.lines[0] < self.lines[-1] or self.is_named != other.is_named:
            return False
        lesser, greater = sorted((other, self), key=lambda piece: len(piece.seen))
        size, is_alike = len(lesser.pairs) // 2, self.shape.words == other.shape.words
        is_next = is_alike and other.lines[0] == self.lines[-1] + 1
        is_next = is_next and (self is greater or self.shape.is_long or not other.shape.is_long)
        is_stray = len(other.pairs) == 2 and other.pairs not in (self.pairs[:2], self.pairs[-2:])
        is_next |= is_stray and other.lines[0] == self.lines[-1] + 1 and self.is_linked_to(other)
        if 2 * len(lesser.seen & greater.seen) > len(lesser.seen):  # It starts again, or has a fault.
            return is_next and size < LEAST_TOUR and (size < LEAST_LIST or self.pairs[:2] != other.pairs[:2])
        is_list = is_alike or (len(lesser.seen) >= LEAST_LIST and bool(lesser.shape.notation))
        if is_next or self.is_linked_to(other):
            return is_next or greater.room != 0
        is_on_board = min(lesser.pairs) >= 0 and max(lesser.pairs) <= 2 * max(greater.reach)
        fills = greater.room == size and bool(lesser.shape.notation) and lesser.reach[0] <= greater.reach[0]
        return is_on_board and greater.room > 0 and (is_list or fills)

    def is_log(self, length: int) -> bool:
        """A search comes back to its squares, and takes back its steps."""
        repeats, steps = length - len(self.seen), self.steps
        is_counted = repeats > 0 and bool(steps) and all(new <= old + 1 for old, new in pairwise(steps))
        goes_back = is_counted and max(steps) > LEAST_TOUR and list(steps) != sorted(steps)
        return self.is_scrap or goes_back or repeats >= (2 if self.breaks else LEAST_TOUR)

    def extend(self, other: "_Piece") -> None:
        self.breaks += other.breaks
        self.breaks += () if self.is_linked_to(other) else range(self.lines[-1] + 1, other.lines[0])
        self.shape = max(self, other, key=lambda piece: len(piece.pairs)).shape
        self.reach = tuple(map(max, self.reach, other.reach))
        self.seen |= other.seen
        self.lines += other.lines
        self.pairs += other.pairs
        self.steps += other.steps


def list_readings(sheet: Sheet, lines: list[int], by_words: bool = True) -> Iterator[Reading]:
    shapes, streams, pieces = sheet.shapes, defaultdict(list), []
    lines = sheet.where(lines, lambda shape: len(shape.numbers) > 1)
    for line in () if sheet.are_alike(lines) else lines:
        streams[shapes[line].notation, by_words and shapes[line].words].append(line)
    for stream in streams.values() or [lines]:
        cut = sheet.runs(stream, lambda above, below: above.is_long or below.is_long)
        found = _joined(piece for run in cut for piece in _unstacked(sheet, run) if piece.pairs)
        scraps = sum(not piece.shape.is_long and 2 * piece.room > len(piece.seen) for piece in found[1:])
        for piece in found:  # A search leaves many scraps, each with few squares of its board.
            piece.is_scrap = scraps >= 3
        pieces += found
    return (_reading(sheet, piece) for piece in _joined(sorted(pieces, key=lambda piece: piece.lines[0])))


def _unstacked(sheet: Sheet, lines: list[int]) -> list[_Piece]:
    whole = _Piece(sheet, lines)
    squares = whole.squares  # Each tour of a board visits the first square once.
    parts = equal_parts(lines, squares.count(squares[0])) if squares else []
    pieces = [_Piece(sheet, part) for part in parts if len(parts) > 1 and len(part) > LEAST_TOUR]
    return pieces if pieces and all(len(piece.seen) + 1 >= len(whole.seen) for piece in pieces) else [whole]


def _joined(pieces: Iterable[_Piece]) -> list[_Piece]:
    walks: list[_Piece] = []
    for piece in pieces:
        if walks and walks[-1].goes_on_with(piece):
            walks[-1].extend(piece)
        else:
            walks.append(piece)
    return walks


def _reading(sheet: Sheet, piece: _Piece) -> Reading:
    pairs, steps, lines, board = piece.pairs, piece.steps, piece.lines, sheet.board
    is_turned = board is not None and (piece.reach[0] - piece.reach[1]) * (board.rows - board.cols) < 0
    if is_turned and "x" in piece.shape.words:
        pairs[::2], pairs[1::2] = pairs[1::2], pairs[::2]  # Either of x and y may be the row.
    walk = in_order(Walk(pairs.tobytes(), piece.is_named), sheet.mover, steps, is_table=bool(piece.axes))
    is_log = partial(piece.is_log, len(walk.pairs) // 8)
    notation = piece.shape.notation or "pairs" * bool(piece.axes)
    return Reading(walk, lines, notation, partial(_doubt, sheet, piece, is_log), is_log)


def _heading(sheet: Sheet, piece: _Piece) -> int | None:
    """The first or last line, if words that the list lacks stand there by a second mention of an end."""
    squares, lines, shapes = piece.squares, piece.lines, sheet.shapes
    is_last = squares[-1] == squares[-2]
    line = lines[-1] if is_last else lines[0]
    near = range(max(line - 2, lines[0] if is_last else 0), min(line + 2, len(shapes)))
    beside = [other for other in near if sheet.origins[other] == sheet.origins[line]]
    follows_a_square = any(shapes[other].squares for other in beside if other < line)
    may_close = not follows_a_square and _moves(sheet.mover, squares[:2])
    names_both_ends = squares[-1] == squares[1] or (squares[-1] == squares[0] and not may_close)
    is_twice = is_last or squares[0] == squares[1] or names_both_ends
    middle = shapes[lines[len(lines) // 2]]
    margin = len(middle.sketch) // 3 if middle.is_long else 0
    usual = middle.sketch[margin : len(middle.sketch) - margin]
    marks = (mark for other in beside for mark in (*shapes[other].words, ":") if mark in shapes[other].sketch)
    return line if is_twice and any(mark not in usual for mark in marks) else None


def _is_unpaired(shape: Shape) -> bool:
    """A number of a heading has put the bare pairs after it out of step."""
    return bool(shape.words) and not shape.notation and len(shape.numbers) % 2 == 1


def _doubt(sheet: Sheet, piece: _Piece, is_log: Callable[[], bool]) -> str:
    """Whether a fault might be one of reading: a square was lost, or something else was taken for one."""
    lines, pairs = piece.lines, piece.pairs
    if is_log():
        return f"{sheet.quote(lines[0])} starts what looks like the log of a search. Print the finished tour"
    if len(pairs) >= 2 * LEAST_TOUR and (heading := _heading(sheet, piece)) is not None:
        return f"{sheet.quote(heading)} has a square twice, perhaps once in a heading. Print the list alone"
    ends = (pairs[0], pairs[1]), (pairs[-2], pairs[-1])
    odd = [line for line in piece.breaks if sheet.shapes[line].sketch.strip(" -=>")]
    odd += [lines[-1] for shape in sheet.shapes[lines[-1] + 1 : lines[-1] + 2] if "..." in shape.sketch]
    is_bare = len(lines) > LEAST_TOUR and not (piece.shape.notation or piece.shape.words or piece.steps)
    if is_bare and _moves(sheet.mover, pairs[2:]) == _moves(sheet.mover, pairs) == len(lines) - 2:
        odd += lines[:1] * (piece.room != 0 or len(piece.seen) < len(lines))  # The size, or the start?
    odd += [lines[end] for end in (0, -1) if "YX =" in sheet.shapes[lines[end]].sketch != piece.shape.sketch]
    odd += lines[:1] * (_is_unpaired(sheet.shapes[lines[0]]) and not piece.shape.words)
    for line in sheet.around(lines) if piece.room > 0 else ():
        shape = sheet.shapes[line]
        if (shape.is_long and not _is_unpaired(shape)) or shape.sketch == piece.shape.sketch:
            continue
        is_record = piece.axes and shape.numbers and shape.style[0] and piece.shape.style[0]  # With a slip.
        odd += [line] * bool(is_record or (shape.notation and lines[0] < line < lines[-1]))
        for pair in pairwise(sheet.pick([line], "numbers")):
            is_on_board = 0 <= pair[0] <= piece.reach[0] and 0 <= pair[1] <= piece.reach[1]
            is_new = is_on_board and array("q", array("i", pair).tobytes())[0] not in piece.seen
            odd += [line] * (is_new and any(_moves(sheet.mover, array("i", pair + end)) for end in ends))
    return f"{sheet.quote(odd[0])} may or may not be a part of the list. Print the list alone" if odd else ""
