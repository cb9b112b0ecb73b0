"""`knighttour draw`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from knighttour._cli.inputs import given_tour
from knighttour._cli.options import (
    add_output,
    add_picture,
    add_tour_file,
)
from knighttour._cli.results import destination, picture_style, write_tour
from knighttour._cli.terminal import output
from knighttour._output.saving import PICTURE_FORMATS

NAME = "draw"
SUMMARY = "make a picture of a tour"
EXAMPLES = ("draw homework.txt -o tour.svg", "draw tour.csv -o tour.svg --animate")


def add_options(parser: ArgumentParser) -> None:
    add_tour_file(parser)
    add_output(parser, PICTURE_FORMATS, "svg")
    add_picture(parser)


def run(options: Namespace) -> None:
    path, format = destination(options, "svg")
    if format not in PICTURE_FORMATS:
        raise ValueError("draw writes pictures: end the file's name in .svg, .png or .gif")
    style = picture_style(options, format)
    tour = given_tour(options, None)
    with output(path) as file:
        write_tour(tour, file, format, style)
