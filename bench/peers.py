"""Other people's solvers, set up as well as we know how."""

import functools

MOVES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def knight_arcs(rows, cols, holes=()):
    free = {(row, col) for row in range(rows) for col in range(cols)} - set(holes)
    number = {square: index for index, square in enumerate(sorted(free))}
    arcs = [
        (index, number[row + down, col + right])
        for (row, col), index in number.items()
        for down, right in MOVES
        if (row + down, col + right) in free
    ]
    return number, arcs


def cp_sat_model(rows, cols, holes=(), closed=None, start=None, end=None):
    """AddCircuit, with one more node to close an open tour. None where a square has no arc at all."""
    from ortools.sat.python import cp_model

    number, arcs = knight_arcs(rows, cols, holes)
    if len({tail for tail, _ in arcs}) < len(number):
        return None
    if not closed:
        arcs += [(len(number), index) for square, index in number.items() if start in (None, square)]
        arcs += [(index, len(number)) for square, index in number.items() if end in (None, square)]
    model = cp_model.CpModel()
    circuit = [(tail, head, model.new_bool_var("")) for tail, head in arcs]
    model.add_circuit(circuit)
    return model, circuit


def cp_sat_solve(model, circuit, **settings):
    """The arcs of a tour, or None where CP-SAT proves that there is none."""
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    for name, value in {"num_workers": 1, **settings}.items():
        setattr(solver.parameters, name, value)
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return None
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise TimeoutError("CP-SAT gave up")
    return [(tail, head) for tail, head, used in circuit if solver.value(used)]


def cp_sat_tour(*board, **constraints):
    model = cp_sat_model(*board, **constraints)
    return model and cp_sat_solve(*model)


@functools.lru_cache(maxsize=1)  # Graphillion has one universe at a time.
def graphillion_cycles(rows, cols):
    """All closed tours as a GraphSet. Its own greedy order of the edges beats line by line."""
    from graphillion import GraphSet

    _, arcs = knight_arcs(max(rows, cols), min(rows, cols))
    GraphSet.set_universe(sorted(arc for arc in arcs if arc[0] < arc[1]), traversal="greedy")
    return GraphSet.cycles(is_hamilton=True)
