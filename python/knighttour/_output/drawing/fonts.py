"""The fonts for text that the drawing libraries' own do not cover. A browser finds its own."""

from __future__ import annotations

import os

from knighttour._validate.naming import option

# Fonts with many scripts that come with Linux, Windows or macOS: the family, and its file.
WIDE_FONTS = {
    "DejaVu Sans": "DejaVuSans.ttf",
    "Segoe UI": "segoeui.ttf",
    "Arial Unicode MS": "Arial Unicode.ttf",
    "Noto Sans CJK JP": "NotoSansCJK-Regular.ttc",
    "Microsoft YaHei": "msyh.ttc",
    "Malgun Gothic": "malgun.ttf",
    "Nirmala UI": "Nirmala.ttf",
}


def is_font_file(font: str) -> bool:
    return os.path.splitext(font)[1].lower() in (".ttf", ".otf", ".ttc", ".otc")


def unknown_font(font: str) -> ValueError:
    return ValueError(
        f"cannot open the font {font!r}: give {option('font=')} the path of a .ttf or .otf file"
    )


def lacking(character: str, font: str | None) -> ValueError:
    which = "none of the usual fonts here has" if font is None else f"the font {font!r} lacks"
    return ValueError(
        f"{which} {character!r}: give {option('font=')} the file of a font that has it, or save an SVG"
    )
