"""`knighttour verify`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from knighttour._board import describe_tour
from knighttour._cli.inputs import given_tour
from knighttour._cli.options import (
    add_tour_file,
)
from knighttour._cli.terminal import print_lines

NAME = "verify"
SUMMARY = "check a tour, and name its first fault"
EXAMPLES = ("verify homework.txt", "verify tour.csv --puzzle board.txt --closed")


def add_options(parser: ArgumentParser) -> None:
    add_tour_file(parser)
    parser.add_argument("--first", type=int, choices=(0, 1), help="insist on numbers from 0, or from 1")


def run(options: Namespace) -> None:
    tour = given_tour(options, options.first)
    print_lines([f"valid tour of {describe_tour(tour.board, tour[0], tour[-1], tour.is_closed)}"])
