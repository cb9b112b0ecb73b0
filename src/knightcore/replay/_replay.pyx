"""The compiled part of this folder: one extension, made of these files."""

include "placement.pyx"
include "scanner.pyx"
include "survey.pyx"
include "replay.pyx"
include "diagnosis.pyx"
