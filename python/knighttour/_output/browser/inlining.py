"""Puts an app's files and its data into HTML that needs nothing else."""

from __future__ import annotations

import json
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from knighttour._board import Board, free_flags
from knighttour._output.drawing.silhouette import silhouette

_SHARED = "knighttour._output.browser"
_SQUARE_MARKS = " #."  # Outside the shape, a hole in it, and a free square.


class App(NamedTuple):
    package: str  # It holds the files.
    name: str  # That of its .html and its .css. Its element has the class `kt-NAME`.
    scripts: tuple[str, ...]  # They share one scope with app.js and board.js, and run after those.

    def fragment(self, title: str, data: object, texts: Mapping[str, str], still: str = "") -> str:
        """HTML with no ids and no global names, so that any number can share a page.

        `data` reaches the scripts as JSON. `title` and `texts` fill the markup's `$names`, and stay text.
        `still` is HTML, which is all that shows where scripts do not run.
        """
        escaped = {name: escape(text) for name, text in {"title": title, **texts}.items()}
        scripts = [_read(_SHARED, "app.js"), _read(_SHARED, "board.js")]
        scripts += [_read(self.package, script) for script in self.scripts]
        return Template(_read(_SHARED, "app.html")).substitute(
            name=self.name,
            title=escape(title),
            data=escape(json.dumps(data, separators=(",", ":"))),
            still=still or "This page needs JavaScript. Open it in a web browser.",
            markup=Template(_read(self.package, f"{self.name}.html")).substitute(escaped),
            style=_read(_SHARED, "base.css") + _read(self.package, f"{self.name}.css"),
            script="\n".join(scripts),
        )


def page(title: str, fragment: str) -> str:
    return Template(_read(_SHARED, "page.html")).substitute(title=escape(title), app=fragment)


def board_data(board: Board) -> dict[str, object]:
    """What `BoardView` takes."""
    free = bytes(free_flags(board))
    flags = zip(silhouette(free, board.cols), free, strict=True)
    squares = "".join(_SQUARE_MARKS[is_inside + is_free] for is_inside, is_free in flags)
    return {"rows": board.rows, "cols": board.cols, "squares": squares}


def _read(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text("utf-8")
