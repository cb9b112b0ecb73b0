"""Reads tours and puzzles as people write them.

A tour flows one way: a source -> text -> lines -> a Grid or a Walk -> the checks -> a Tour.
The readers only transcribe. Whether the result is a tour never changes how it is read.
"""
