"""The Picture value: a scene, and the ways to get it out."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from knighttour._output.drawing.layout import fits_notebook
from knighttour._output.drawing.scene import Scene
from knighttour._output.drawing.style import as_style
from knighttour._output.drawing.subject import Subject
from knighttour._output.drawing.svg import draw_svg
from knighttour._output.files import Target, save
from knighttour._output.saving import PICTURE_FORMATS, painted

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Picture:
    """What `draw` returns. It looks the same in every format.

    Jupyter shows it, even in a notebook that is not trusted. Past 40,000 squares it shows only the repr.

    >>> import knighttour as kt
    >>> kt.draw(["a1", "b3", "c5"], 8)
    <Picture: Walk of length 3 on 8x8>
    """

    __module__ = "knighttour"
    __slots__ = ("_scene",)

    _scene: Scene

    def __init__(self, *args: NoReturn, **kwargs: NoReturn) -> None:
        raise TypeError("a Picture comes from draw()")

    def to_svg(self) -> str:
        """The text of an SVG file, which has no scripts, styles or ids, so it can be pasted into a page.

        >>> import knighttour as kt
        >>> kt.draw(kt.Board(5), width=300).to_svg()[:52]
        '<svg xmlns="http://www.w3.org/2000/svg" width="300" '
        """
        return draw_svg(self._scene)

    def save(self, path: Target, *, format: str | None = None) -> None:
        """Write the picture to a path or an open file. If that fails, a file at the path stays whole.

        `format` is "svg", "png", "gif" or "pdf". By default the suffix names it. PNG and GIF need the
        `image` extra, and PDF needs the `plot` extra. In a GIF the piece always travels.

        >>> import knighttour as kt
        >>> kt.draw(kt.solve(8), theme="print").save("figure.pdf")
        """
        save(path, format, PICTURE_FORMATS, lambda chosen: [self._encoded(chosen)])

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw on a matplotlib Axes, by default that of a new figure, and return it.

        As with `imshow`, the middle of the square (row, col) is at x = col and y = row.

        >>> import knighttour as kt
        >>> from matplotlib.figure import Figure
        >>> left, right = Figure().subplots(1, 2)
        >>> kt.draw(kt.solve(6)).plot(left) is left
        True
        """
        from knighttour._output.drawing.axes import plot

        return plot(self._scene, ax)

    def _encoded(self, format: str) -> bytes:
        return painted(self._scene, format)

    def _repr_svg_(self) -> str | None:
        """Jupyter shows the picture, or with None the repr."""
        return self.to_svg() if fits_notebook(self._scene.subject.board) else None

    def _repr_html_(self) -> str | None:
        """The same picture, for a notebook that is not yet trusted."""
        from knighttour._output.browser.still import as_image

        svg = self._repr_svg_()
        return svg and as_image(svg)

    def __repr__(self) -> str:
        return f"<Picture: {self._scene.subject.title}>"


def new_picture(subject: Subject, **options: object) -> Picture:
    picture = Picture.__new__(Picture)
    picture._scene = Scene(subject, as_style(options, subject.usual))
    return picture
