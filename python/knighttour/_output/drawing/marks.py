"""What lies above the line of the walk: arrowheads, numbers, labels, the two ends, and faults."""

from __future__ import annotations

import math
from collections.abc import Iterator

from knighttour._output.drawing.backdrop import colour_under
from knighttour._output.drawing.colours import legible_on
from knighttour._output.drawing.layout import MOST_SQUARES_NUMBERED, Layout
from knighttour._output.drawing.lettering import LINE_SPACING, size_to_fit, width_of
from knighttour._output.drawing.shapes import (
    Boxes,
    Disc,
    Point,
    Polygon,
    Shape,
    Strokes,
    Text,
    corners,
    cross,
    dashes,
    diamond,
)
from knighttour._validate.squares import Square

Mark = tuple[int, list[Shape]]  # The step at which the shapes appear in an animation, and the shapes.

_MOST_DASHES = 40
_LABEL_ROOM = 0.82
_LARGEST_LABEL = 0.46
_SMALLEST_COMMON_LABEL = 0.22  # A label that needs less shrinks alone.


def marks(layout: Layout) -> Iterator[Mark]:
    """From the bottom up."""
    if layout.style.line:
        yield from _on_the_line(layout)
    yield layout.last, list(_missed_squares(layout))
    if layout.subject.labels:
        yield 0, list(_labels(layout))
        yield from _beside_labels(layout)
        return
    yield 0, list(_off_the_walk(layout))
    if layout.last >= 0:
        yield from _steps(layout)


def faulty_steps(layout: Layout) -> list[int]:
    subject = layout.subject
    return list(subject.faults) if subject.blamed is None else [*subject.faults, subject.blamed]


def goes_on(layout: Layout) -> bool:
    """Whether a grid has higher numbers after a gap, so that the end of its walk is not its end."""
    return any(step > layout.last for step in layout.subject.off_walk.values())


def end_mark(layout: Layout, is_start: bool, centre: Point, radius: float) -> Shape:
    """The ends differ in shape as well as in colour."""
    if is_start:
        return Disc(centre, radius, layout.colour(0), layout.palette.ground, radius / 7)
    return Polygon(corners(centre, 0.92 * radius), layout.palette.line[-1], layout.palette.ground, radius / 7)


def fault_mark(layout: Layout, centre: Point, radius: float, text: str = "") -> list[Shape]:
    """A diamond, with the text or else a cross in it."""
    palette = layout.palette
    ink = legible_on(palette.fault, palette.ground)
    sign = diamond(centre, radius, palette.fault, palette.ground, radius / 10)
    if not text:
        return [sign, cross(centre, radius / 4, ink, radius / 6)]
    return [sign, Text(centre, text, radius * min(0.62, 1.35 / width_of(text)), ink, bold=True)]


def missed_mark(layout: Layout, centre: Point, radius: float) -> Shape:
    return Disc(centre, radius, layout.palette.ground, layout.palette.fault, radius / 3)


def missed_squares(layout: Layout) -> list[Square]:
    """Those that a would-be tour leaves out, unless a fault may have cut it short."""
    subject, area = layout.subject, layout.rows * layout.cols
    if not (subject.complaint or subject.faults) or area > MOST_SQUARES_NUMBERED:
        return []
    if _is_cut_short(layout) and not subject.off_walk:
        return []
    taken = {*layout.walk, *subject.board.holes}
    taken.update(square for square, step in subject.off_walk.items() if step >= 0)
    return [square for square in (divmod(index, layout.cols) for index in range(area)) if square not in taken]


def _is_cut_short(layout: Layout) -> bool:
    subject = layout.subject
    is_blamed_early = subject.blamed is not None and subject.blamed < layout.last
    return (bool(subject.faults) or is_blamed_early) and len(layout.walk) < len(subject.board)


def _off_the_walk(layout: Layout) -> Iterator[Shape]:
    """The rest of a grid's numbers. One that stands for an unvisited square has the ring of a missed one."""
    palette = layout.palette
    for (row, col), step in layout.subject.off_walk.items():
        centre = col + 0.5, row + 0.5
        text = str(step + layout.style.first) if layout.numbered else ""
        if (row, col) in layout.subject.marked:
            yield from fault_mark(layout, centre, max(0.47, layout.font), text)
        elif text:
            ring = palette.fault if step < 0 else palette.faint
            yield Disc(centre, layout.radius, palette.ground, ring, 0.045 if step < 0 else 0.015)
            yield Text(centre, text, _number_size(layout, text), legible_on(palette.ground, palette.ink))


def _number_size(layout: Layout, text: str = "") -> float:
    return layout.radius * min(1.2, 2.8 / max(len(str(layout.most_steps)), len(text)))


def _missed_squares(layout: Layout) -> Iterator[Shape]:
    if not layout.subject.labels:
        yield from (missed_mark(layout, (col + 0.5, row + 0.5), 0.13) for row, col in missed_squares(layout))


def _on_the_line(layout: Layout) -> Iterator[Mark]:
    subject, last = layout.subject, layout.last
    if subject.closed and not layout.line_closes:
        ends = layout.centre(last), layout.centre(0)
        if layout.style.bare:
            yield last, [Strokes([ends], layout.colour(last), layout.thickness)]
        else:
            ink = legible_on(colour_under(layout, layout.walk[0]), layout.palette.ink)
            count = min(_MOST_DASHES, round(4 * math.dist(*ends)))
            yield last, [dashes(*ends, count, ink, 0.8 * layout.thickness)]
    for step in range(1, last + 1) if layout.arrows else ():
        if step not in subject.faults and step - 1 not in subject.faults:
            yield step, [_arrowhead(layout, step)]
    for step in subject.faults.keys() - {0}:
        ends = layout.centre(step - 1), layout.centre(step)
        count = min(_MOST_DASHES, 1 + round(3 * math.dist(*ends)))
        yield step, [dashes(*ends, count, layout.palette.fault, max(0.08, 1.6 * layout.thickness))]


def _arrowhead(layout: Layout, step: int) -> Polygon:
    (from_x, from_y), (x, y) = layout.centre(step - 1), layout.centre(step)
    distance = math.hypot(x - from_x, y - from_y)
    along, down = (x - from_x) / distance, (y - from_y) / distance
    if layout.subject.labels:
        tip = 0.5
    elif layout.numbered:
        tip = layout.radius + (0.08 if step == layout.last else 0.02)
    else:
        tip = 0.3
    length = max(0.18, 7 * layout.pixel, 3 * layout.thickness)

    def corner(back: float, aside: float) -> Point:
        return x - along * back - down * aside, y - down * back + along * aside

    points = [corner(tip, 0), corner(tip + length, 0.48 * length), corner(tip + length, -0.48 * length)]
    return Polygon(points, layout.line_colour(step - 0.5))


def _steps(layout: Layout) -> Iterator[Mark]:
    """The numbers, then the ends over them, then the faults over those."""
    first, last = layout.style.first, layout.last
    faulty = {layout.centre(step): step for step in faulty_steps(layout)}
    ends = _ends(layout)
    size = _number_size(layout)
    numbers_at: dict[Point, list[str]] = {centre: [] for centre in faulty}
    for step in range(last + 1) if layout.numbered else ():
        centre = layout.centre(step)
        if centre in faulty:
            numbers_at[centre].append(str(step + first))
        elif step not in ends:
            disc = _number_disc(layout, step)
            yield (
                step,
                [disc, Text(centre, str(step + first), size, legible_on(disc.fill, layout.palette.ink))],
            )
    radius = layout.radius + 0.04 if layout.numbered else max(0.27, 0.55 * layout.font)
    for step in sorted(ends, reverse=True):
        centre = layout.centre(step)
        shapes = [end_mark(layout, step == 0, centre, radius)]
        if layout.numbered and centre not in faulty:
            ink = legible_on(layout.colour(step), layout.palette.ground)
            shapes.append(Text(centre, str(step + first), size, ink))
        yield 0, shapes
    for centre, step in faulty.items():
        numbers = numbers_at[centre]
        text = ",".join(numbers if len(numbers) <= 2 else [numbers[0], "..."])
        yield step, fault_mark(layout, centre, max(0.47, layout.font), text)


def _ends(layout: Layout) -> set[int]:
    if layout.style.bare:
        return set()
    return {0} if goes_on(layout) else {0, layout.last}


def _number_disc(layout: Layout, step: int) -> Disc:
    centre = layout.centre(step)
    if layout.crowded or not layout.style.line:
        return Disc(centre, layout.radius, colour_under(layout, layout.walk[step]))
    return Disc(centre, layout.radius, layout.palette.ground, layout.colour(step), 0.7 * layout.thickness)


def _labels(layout: Layout) -> Iterator[Shape]:
    """All in one size where they can be, since that reads best."""
    labels = layout.subject.labels
    fitting = {text: size_to_fit(text, _LABEL_ROOM) for text in set(labels.values())}
    common = min(_LARGEST_LABEL, max(_SMALLEST_COMMON_LABEL, min(fitting.values())))
    for (row, col), text in labels.items():
        size, lines = min(common, fitting[text]), text.split("\n")
        under = colour_under(layout, (row, col))
        if layout.last > 0 and layout.style.line:  # A patch keeps the line off the text.
            width, height = min(0.94, size * (width_of(text) + 0.3)), size * LINE_SPACING * len(lines)
            yield Boxes([(col + (1 - width) / 2, row + (1 - height) / 2, width, height)], under)
        ink, bold = legible_on(under, layout.palette.ink), (row, col) in layout.subject.bold
        for number, line in enumerate(lines):
            drop = size * LINE_SPACING * (number - (len(lines) - 1) / 2)
            yield Text((col + 0.5, row + 0.5 + drop), line, size, ink, bold=bold)


def _beside_labels(layout: Layout) -> Iterator[Mark]:
    """Labels have the middles of the squares, so numbers and marks go in the corners."""

    def corner(step: int, right: float, down: float) -> Point:
        x, y = layout.centre(step)
        return x + right, y + down

    for step in range(layout.last + 1) if layout.numbered else ():
        number = str(step + layout.style.first)
        ink = legible_on(colour_under(layout, layout.walk[step]), layout.palette.faint)
        yield step, [Text(corner(step, -0.45, -0.36), number, 0.18, ink, "start")]
    if layout.last >= 0 and not layout.style.bare:
        for step in sorted({0, layout.last}, reverse=True):
            yield 0, [end_mark(layout, step == 0, corner(step, 0.34, -0.34), 0.12)]
    for step in faulty_steps(layout):
        yield step, fault_mark(layout, corner(step, 0.3, 0.3), 0.2)
