"""A seed gives the same result with every compiler, system and processor.

The digests only record what this release gives; other tests judge whether it is right. A change of method may
change them. Then run .ci/platforms, to see that the new ones hold everywhere.
"""

import hashlib
from itertools import islice

import pytest

import knighttour as kt

HOLED = kt.Board(10, 10, [(4, 4), (4, 5), (7, 2), (7, 3)])
HOLED_STRIP = kt.Board(4, 113, [(0, 67), (0, 73), (1, 97), (2, 48), (3, 42), (3, 105)])


def clues_of(side, every, seed):
    path = kt.solve(side, seed=seed).path
    return {square: step for step, square in enumerate(path, 1) if step % every == 3}


def draws(board, **arguments):
    return [tour.path for tour in islice(kt.sample(board, **arguments), 3)]


def disc(seed):
    side = 20 + seed
    radius = side / 2
    centres = [line + 0.5 - radius for line in range(side)]
    return [[x * x + y * y <= radius * radius for x in centres] for y in centres]


RESULTS = {
    "one block": lambda seed: kt.solve(8, seed=seed).path,
    "closed block": lambda seed: kt.solve(6, closed=True, seed=seed).path,
    "open block": lambda seed: kt.solve(7, closed=False, seed=seed).path,
    "rectangle": lambda seed: kt.solve((31, 40), seed=seed).path,
    "four rows": lambda seed: kt.solve((4, 90), seed=seed).path,
    "holes": lambda seed: kt.solve(HOLED, seed=seed).path,
    "strip with holes": lambda seed: kt.solve(HOLED_STRIP, (2, 44), seed=seed).path,
    "few clues": lambda seed: kt.solve(10, clues=clues_of(10, 40, seed), seed=seed).path,
    "many clues": lambda seed: kt.solve(14, clues=clues_of(14, 8, seed), seed=seed).path,
    "symmetric search": lambda seed: kt.solve(10, closed=True, symmetry="quarter-turn", seed=seed).path,
    "symmetric rectangle": lambda seed: kt.solve(40, closed=True, symmetry="half-turn", seed=seed).path,
    "random ties": lambda seed: kt.warnsdorff(12, ties="random", seed=seed).path,
    "estimate": lambda seed: tuple(kt.estimate(8, "a8", seed=seed)),
    "draws": lambda seed: draws(5, seed=seed),
    "closed draws": lambda seed: draws(6, closed=True, seed=seed),
    "easy puzzle": lambda seed: str(kt.make_puzzle(8, difficulty="easy", seed=seed)),
    "hard puzzle": lambda seed: str(kt.make_puzzle(7, difficulty="hard", seed=seed)),
    "trimmed shape": lambda seed: sorted(kt.Board.from_mask(disc(seed), trim=True).holes),
}

DIGESTS = {
    "one block": "9e0c20c1fdb7",
    "closed block": "bca5b811ac01",
    "open block": "3c49f21e7286",
    "rectangle": "1ed429b97c65",
    "four rows": "d554d5a73b5a",
    "holes": "4f73287d1b01",
    "strip with holes": "1ab670b9bf8c",
    "few clues": "37aee1029486",
    "many clues": "91b0733811da",
    "symmetric search": "717926b7f9ae",
    "symmetric rectangle": "dc04d5007085",
    "random ties": "9eae9766e345",
    "estimate": "b0fabff59189",
    "draws": "366cb7994a35",
    "closed draws": "fcb8d7f85413",
    "easy puzzle": "c8906ccb2856",
    "hard puzzle": "693f2a9323ef",
    "trimmed shape": "04f4dd33f706",
}


def digest_of(name):
    results = [RESULTS[name](seed) for seed in range(4)]
    return hashlib.sha256(repr(results).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", RESULTS)
def test_seeded_results_are_the_same_everywhere(name):
    assert digest_of(name) == DIGESTS[name]
