"""A bad argument gets an error that names it."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knighttour as kt
from knighttour import baseline

BAD = {
    "board": {
        TypeError: [
            None,
            8.0,
            True,
            (8,),
            (8, 8, 8),
            (8, 8.0),
            b"88",
            {3, 4},
            np.float64(8),
            itertools.count(),
        ],
        ValueError: [
            0,
            -1,
            (0, 8),
            (-8, -8),
            2**31,
            10**30,
            10**5000,
            (2**16, 2**15),
            "",
            "8x",
            "0x8",
            "8x8x8",
        ],
    },
    "start": {
        TypeError: [3, (1,), (1.0, 2), (True, 0), b"a1", {0: 1, 1: 2}, np.array(3)],
        ValueError: [(-1, 0), (0, 5), (10**30, 0), "a0", "a6", "f1", "1a", "", "a" * 9999 + "1", "é1"],
    },
    "end": {TypeError: [0], ValueError: ["z9"]},
    "closed": {TypeError: [0, 1, "yes"]},
    "prefix": {TypeError: [5, "a1", [3], {"a1"}], ValueError: [["a1", "a2"], itertools.cycle(["a1", "b3"])]},
    "clues": {
        TypeError: [5, "a1", [1, 2], {"a1": 1.0}, {"a1": True}, {3: 1}],
        ValueError: [{"a1": 0}, {"a1": 26}, {"z1": 1}, [[0] * 5] * 4, [[-1] * 5] * 5],
    },
    "order": {
        TypeError: [None, 8, range(8)],
        ValueError: ["up", [(1, 2)] * 8, [(1, 2)], itertools.repeat((1, 2))],
    },
    "timeout": {TypeError: ["1", True, [1], 1j], ValueError: [-1, float("nan"), -(10**400)]},
    "seed": {TypeError: [1.5, "1", True]},
    "prune": {TypeError: [None, 0]},
    "directed": {TypeError: [None, 1]},
    "batched": {TypeError: [None, 1]},
    "max_placements": {TypeError: [1.0], ValueError: [0, -1]},
    "max_backtracks": {TypeError: [1e6], ValueError: [-1]},
    "max_memory": {TypeError: ["1GB"], ValueError: [-1]},
    "threads": {TypeError: [1.0], ValueError: [0]},
    "parts": {TypeError: [None], ValueError: [0]},
    "progress": {TypeError: [True]},
    "symmetry": {TypeError: [2], ValueError: ["", "diagonal"]},
    "using": {TypeError: [5, [3]], ValueError: [[("a1", "a2")], [("a1", "z9")]]},
    "avoiding": {TypeError: [5, [3]], ValueError: [[("a1", "a1")]]},
    "distinct": {TypeError: [None, 1]},
    "executor": {TypeError: [4, "dask"]},
    "size": {TypeError: [None, 1.0], ValueError: [0]},
    "ties": {TypeError: [None], ValueError: ["first"]},
    "method": {TypeError: [None], ValueError: ["best"]},
    "difficulty": {TypeError: [None], ValueError: ["fiendish"]},
    "keep": {TypeError: [1, "1,25", [1.5]], ValueError: [[0], [10_000]]},
}
FUNCTIONS = [kt.solve, kt.exists, kt.backtrack, kt.warnsdorff, kt.tours, kt.count, kt.split]
FUNCTIONS += [kt.estimate, kt.trace, kt.make_puzzle, kt.sample, kt.tour_batches]
FUNCTIONS += [baseline.backtrack, baseline.warnsdorff, baseline.count]


def parameters_of(function):
    return [name for name in function.__annotations__ if name != "return"]


def call(function, **arguments):
    return function(**{"board": 5, **({"parts": 2} if function is kt.split else {}), **arguments})


@pytest.mark.parametrize(
    "function", FUNCTIONS, ids=lambda function: f"{function.__module__}.{function.__name__}"
)
def test_the_error_names_the_argument(function):
    for name in parameters_of(function):
        for kind, values in BAD[name].items():
            for value in values:
                with pytest.raises(kind, match=rf"{name}.* must") as caught:
                    call(function, **{name: value})
                assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    ("mistake", "kind", "words"),
    [
        (lambda: kt.Board(0), ValueError, "rows"),
        (lambda: kt.Board(3, 2.0), TypeError, "cols"),
        (lambda: kt.Board(3, 3, "a1"), TypeError, "holes"),
        (lambda: kt.Board(3, 3, [(3, 0)]), ValueError, "holes"),
        (lambda: kt.Board(1, 2, ["a1", "b1"]), ValueError, "at least one square"),
        (lambda: kt.backtrack(kt.Board(5, 5, [(0, 0)])), ValueError, "start .* is a hole"),
        (lambda: kt.backtrack(5, None), TypeError, "start"),
        (lambda: kt.backtrack(5, max_placements=10), ValueError, "prune=False"),
        (lambda: kt.backtrack(kt.Puzzle(kt.Board(5), {(2, 2): 9})), ValueError, "clues"),
        (lambda: kt.count(5, "a1", directed=False), ValueError, "directed"),
        (lambda: kt.tours(5, clues={"a1": 3}, directed=False), ValueError, "directed"),
    ],
)
def test_other_mistakes(mistake, kind, words):
    with pytest.raises(kind, match=words):
        mistake()


def test_numpy_values_and_huge_limits_are_accepted():
    tour = kt.solve(np.int64(5), np.array([0, 0], dtype=np.uint8), closed=np.False_, timeout=np.float32(9))
    assert tour == kt.solve(5, (0, 0), closed=False, timeout=10**400)
    assert kt.solve(5, prefix=np.array(tour.path), clues=np.asarray(tour.grid_array)) == tour
    assert kt.backtrack(5, prune=False, max_placements=10**30) == kt.backtrack(5)
    assert kt.count(5, threads=10**30, max_memory=10**30) == 1728


ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 5)
    | st.sampled_from([2**31, 2**63])
    | st.floats()
    | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(st.text(max_size=2), inner)
    ),
    max_leaves=6,
)


@given(st.sampled_from(FUNCTIONS), st.data())
def test_any_value_gives_a_result_or_a_documented_error(function, data):
    name = data.draw(st.sampled_from(parameters_of(function)))
    value = data.draw(ANYTHING)
    try:
        result = call(function, **{"board": (3, 4), name: value})
    except kt.KnightTourError:
        return
    except (TypeError, ValueError) as error:
        result = name if name in str(error) else None
    assert result is not None
