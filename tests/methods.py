"""Chooses the methods that take turns, by changing the table that the scheduler reads."""

from unittest import mock

from knightcore.dispatch.table import TABLE, Row, always, has_many_tours


def only(question, *methods, scouts=()):
    """A `with` block in which just these methods take turns at a question, in equal shares, on any board.

    The scouts come first, and leave after a few tours.
    """
    rows = [Row(scout, 1, 1, lambda facts: not has_many_tours(facts)) for scout in scouts]
    return mock.patch.dict(TABLE, {question: rows + [Row(method, 1, 1, always) for method in methods]})


def without(question, method):
    """A `with` block in which the table is as usual, but for one method."""
    return mock.patch.dict(TABLE, {question: [row for row in TABLE[question] if row.method != method]})
