"""A picture that shows where scripts do not run, as in a notebook that is not yet trusted.

There Jupyter shows no SVG output, and takes `svg`, `style` and `script` out of HTML, but it keeps an `img`.
"""

from __future__ import annotations

from base64 import b64encode


def as_image(svg: str) -> str:
    title = svg.partition("<title>")[2].partition("</title>")[0]  # It is escaped already, quotes too.
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{title}" style="max-width: 100%">'
