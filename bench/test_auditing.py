"""Auditing the first million placements of the classroom search on 8x8, with the estimate of the rest."""

import pytest

import knighttour as kt
from students import search, text_of

PLACEMENTS = 1_000_000


@pytest.fixture(scope="module")
def logs():
    triples = search(8, 8, (0, 0), most=PLACEMENTS)
    text = text_of(triples)
    return {"bytes": text.encode(), "UTF-16": text.encode("utf-16"), "triples": triples}


@pytest.mark.parametrize("form", ["bytes", "UTF-16", "triples"])
def test_a_million_placements(race, logs, form):
    result = race("auditing: a million placements", form, lambda: kt.audit(logs[form], 8), rounds=3)
    assert result[:2] == (None, PLACEMENTS)
