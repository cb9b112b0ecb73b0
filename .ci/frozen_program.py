""".ci/run freezes this with PyInstaller and runs it. It uses each part that loads late or reads a file."""

import sys
from pathlib import Path

import knighttour as kt

assert getattr(sys, "frozen", False)

tour = kt.solve(20, closed=True)
assert kt.verify(str(tour), closed=True) == tour
assert kt.count(6, closed=True, directed=False) == 9862
assert kt.backtrack(5).grid[0] == [1, 14, 19, 10, 25]
assert len(list(kt.tours(5, start=(0, 0)))) == 304
assert kt.count(kt.make_puzzle(5, seed=1)) == 1

kt.draw(tour).save("tour.svg")
assert "<svg" in Path("tour.svg").read_text("utf-8")
kt.trace(5).save("trace.html")
assert "<script" in Path("trace.html").read_text("utf-8")

print("The frozen program works.")
