"""The compiled part of this folder: one extension, made of these files."""

include "method.pyx"
include "numbering.pyx"
include "gap_search.pyx"

include "candidates.pyx"
include "formula.pyx"
include "assignment.pyx"
include "rules.pyx"
include "clauses.pyx"
include "activity.pyx"
include "analysis.pyx"
include "endgame.pyx"
include "learning.pyx"

include "routes.pyx"
include "routing.pyx"
include "rewiring.pyx"
include "annealing.pyx"

include "deduction.pyx"
include "draft.pyx"
include "reasoner.pyx"
