"""Turns a path into lists and text, and checks one that comes from outside."""

include "lists.pyx"
include "text.pyx"
include "scan.pyx"
include "survey.pyx"
include "check.pyx"
include "tours.pyx"
