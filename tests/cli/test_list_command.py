"""knighttour list --random and --distinct."""

from itertools import islice

import pytest

import knighttour as kt
from knighttour._cli.main import main


def run(line, capsys):
    status = main(line.split())
    return status, *capsys.readouterr()


def test_a_fresh_seed_is_named_and_repeats_the_draws(capsys):
    status, out, err = run("list 5 --start a1 --random --limit 4", capsys)
    seed = int(err.split()[-1])
    assert status == 0
    assert [kt.verify(line) for line in out.splitlines()] == list(islice(kt.sample(5, "a1", seed=seed), 4))
    assert run(f"list 5 --start a1 --random --limit 4 --seed {seed}", capsys) == (0, out, "")


def test_an_empty_listing_says_why(capsys):
    status, out, err = run("list 8 --symmetry half-turn", capsys)
    assert (status, out) == (1, "")
    assert "--closed" in err


def test_distinct(capsys):
    assert len(run("list 5 --distinct", capsys)[1].splitlines()) == 112


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("list 4 --random", 1, "tour"),
        ("list 12 --random", 3, "out of reach"),
        ("list 8 --random --max-memory 1M", 3, "--max-memory"),
        ("list 5 --seed 1", 2, "--random"),
        ("list 5 --random --undirected", 2, "--undirected"),
    ],
)
def test_refusals(line, status, words, capsys):
    result = run(line, capsys)
    assert result[:2] == (status, "")
    assert words in result[2]
