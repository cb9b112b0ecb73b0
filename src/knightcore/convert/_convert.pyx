"""The compiled part of this folder: one extension, made of these files."""

include "lists.pyx"
include "text.pyx"
include "scan.pyx"
include "survey.pyx"
include "check.pyx"
include "tours.pyx"
