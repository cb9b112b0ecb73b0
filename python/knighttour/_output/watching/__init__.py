"""Shows a search at work.

A `Search` says what to run. A `Recording` is one run of it, with the moves that doomed it put into words.
`player` makes that an HTML page, and `film` a GIF.
"""
