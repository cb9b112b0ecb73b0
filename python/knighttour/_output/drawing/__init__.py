"""Pictures.

A `Subject` says what to show, and a `Style` how. A `Scene` lays them out as plain shapes, which
`svg`, `raster` (Pillow) and `axes` (matplotlib) draw.
"""
