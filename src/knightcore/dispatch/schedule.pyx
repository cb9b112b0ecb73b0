"""The one scheduler: it lets the methods of table.py take turns at a question.

Each method has an account of the work that it has done, divided by its share.

1. The method with the lowest account has the next turn, until it is a little ahead of another.
2. One that finds a new tour is let off the work for it, up to the question's reward, and so keeps the turn.
3. One that does not pause is stopped. It may have to begin afresh, so next time it may run over twice as far.
4. One that gives up leaves. One that is exhausted ends the schedule, since all its tours have been handed out.

Work is counted, not timed, so the order of the tours is reproducible.
"""

cimport cython
from libc.stdint cimport INT64_MAX, int32_t, int64_t

from knightcore.exact cimport EXHAUSTED, FOUND, GAVE_UP, PAUSED, Method
from knightcore.model cimport Problem
from knightcore.runtime cimport Budget, spend

from knightcore.dispatch import table
from knightcore.runtime import Turn

cdef enum:
    TURN_WORK = 1 << 17
    TURN_WORK_PER_SQUARE = 32
    WORK_PER_CHANGE = 1024  # So that the limits hold even where no method has anything to do.
    TURN_GROWTH = 8  # Turns grow to this part of an account, because changing them takes the GIL.

cdef int64_t ENDLESS = INT64_MAX // 4
cdef int64_t FEW = table.FEW_TOURS


@cython.internal
cdef class Question:
    """The facts that the table goes by. A subclass makes each of its methods, or None, by a function of that name."""

    cdef str name  # In the table.
    cdef Problem problem
    cdef Budget budget
    cdef int64_t turn  # The work of a first turn, for a share of 1.
    cdef int64_t wait  # On a strip, the work that a diagram might cost. Otherwise 0.
    cdef int64_t reward  # The most work that a new tour makes up for.
    cdef bint is_large
    cdef readonly int64_t tours
    cdef readonly set gave_up

    cdef int pose(self, str name, Problem problem, Budget budget) except -1:
        self.name, self.problem, self.budget, self.gave_up = name, problem, budget, set()
        self.turn = TURN_WORK + TURN_WORK_PER_SQUARE * <int64_t>problem.board.length
        self.wait, self.reward = cost_of_diagram(problem), ENDLESS
        return 0

    @property
    def is_strip(self):
        return self.wait > 0

    @cython.final
    cdef dict rows(self):
        """By method, the row that counts."""
        cdef dict rows = {}
        for row in table.TABLE[self.name]:
            if row.method not in rows and row.method not in self.gave_up and row.applies(self):
                rows[row.method] = row
        return rows


@cython.final
@cython.internal
cdef class Seat:
    cdef str name
    cdef Method method  # None until its first turn.
    cdef int64_t share
    cdef int64_t account
    cdef int64_t grace  # How far it may run over its turn.
    cdef int64_t met  # Of the known tours.
    cdef bint is_led  # Whether it has found a tour, or been led to one.


@cython.final
@cython.internal
cdef class Schedule(Method):
    """With `known`, it hands out no tour twice, and is complete if one of its methods is."""

    cdef Question question
    cdef KnownTours known
    cdef dict seats  # By name.
    cdef Seat seat  # The one whose turn it is,
    cdef int64_t turn, spent  # the work of that turn, and how much of it is gone.
    cdef int outcome  # What its method last returned, until that has been dealt with.
    cdef bint is_final  # Whether it has handed out a tour that is not known, so that no other can take over.

    def __init__(self, Question question not None, KnownTours known=None):
        self.question, self.known, self.budget, self.seats = question, known, question.budget, {}

    cdef int run(self, int64_t until) except -1 nogil:
        while self.outcome != EXHAUSTED:
            if self.outcome == FOUND:
                if self.accept_tour():
                    return FOUND
            elif self.outcome == GAVE_UP or self.spent >= self.turn:
                with gil:
                    if not self.pass_the_turn():
                        return GAVE_UP
            elif self.budget.work >= until:
                return PAUSED
            else:
                self.run_method(until)
        return EXHAUSTED

    cdef void write(self, int32_t* path) noexcept nogil:
        self.seat.method.write(path)

    cdef int run_method(self, int64_t until) except -1 nogil:
        cdef int64_t began = self.budget.work, turn_end = began + self.turn - self.spent
        try:
            if self.seat.method.is_prompt or self.turn == ENDLESS:
                self.outcome = self.seat.method.run(min(until, turn_end))
            else:
                with gil:
                    self.run_with_limit(min(until, turn_end), turn_end + self.seat.grace)
        finally:
            self.spent += self.budget.work - began
        if self.outcome == PAUSED and self.budget.work < until:  # It may have nothing to do yet.
            if self.turn == ENDLESS:
                self.turn = self.spent  # The rest of such a turn would starve it, once another method joins.
            self.spent = max(self.spent, self.turn)
        return 0

    cdef int run_with_limit(self, int64_t until, int64_t limit) except -1:
        with Turn(self.budget, limit - self.budget.work):
            with nogil:
                self.outcome = self.seat.method.run(until)
            return 0
        self.seat.grace *= 2
        return 0

    cdef bint accept_tour(self) except -1 nogil:
        """Returns whether the tour that was just found is new."""
        cdef bint is_new = self.known is None or self.is_unknown()
        self.outcome, self.seat.is_led = PAUSED, True
        if is_new:
            self.question.tours += 1
            self.spent = max(0, self.spent - self.question.reward)
            if self.question.tours <= FEW:  # The table may now say something else.
                self.turn = 0
        return is_new

    cdef bint is_unknown(self) except -1 nogil:
        if self.is_final and self.seat.met == self.known.count:
            return True
        self.seat.method.write(self.known.candidate)
        if self.known.has_candidate():
            self.seat.met += 1
            return False
        if self.question.tours >= FEW and (self.turn == ENDLESS or self.known.is_full()):
            self.is_final, self.turn = True, ENDLESS
        else:
            with gil:
                self.known.add_candidate()
            self.seat.met += 1
        return True

    cdef bint pass_the_turn(self) except -1:
        """Returns whether any method is left. After an error in here, it can be called again."""
        spend(self.budget, WORK_PER_CHANGE)
        if self.outcome == GAVE_UP:
            self.question.gave_up.add(self.seat.name)
        elif self.spent:
            self.seat.account += self.spent // self.seat.share
        self.outcome, self.turn, self.spent, self.seat = PAUSED, 0, 0, None
        self.read_table()
        if not self.seats:
            return False

        cdef Seat seat, lowest = None
        cdef int64_t next_account = ENDLESS
        for seat in self.seats.values():
            if lowest is None or seat.account < lowest.account:
                lowest, seat = seat, lowest
            if seat is not None:
                next_account = min(next_account, seat.account)
        self.begin_turn(lowest, next_account)
        return True

    cdef int read_table(self) except -1:
        """A method that leaves is freed. One that joins starts level with the last one that had a turn."""
        cdef dict seats = {}
        cdef Seat seat
        cdef int64_t share, level = ENDLESS if self.seats else 0
        for seat in self.seats.values():
            level = min(level, seat.account)
        for name, row in self.question.rows().items():
            share = row.share_if_large if self.question.is_large else row.share
            if not share:
                continue
            seat = self.seats.get(name)
            if seat is None:
                seat = Seat()
                seat.name, seat.grace = name, self.question.turn
                seat.account = level + (self.question.wait // share if row.waits else 0)
            seat.share, seats[name] = share, seat
        self.seats = seats
        return 0

    cdef int begin_turn(self, Seat seat, int64_t next_account) except -1:
        cdef int64_t lead = max(self.question.turn, seat.account // TURN_GROWTH)
        if seat.method is None:
            seat.method = getattr(self.question, seat.name)()
        self.seat = seat
        if seat.method is None:
            self.outcome = GAVE_UP
            return 0
        if self.known is not None and self.known.count and not seat.is_led:
            seat.method.follow(self.known.first_tour())
            seat.is_led = True
        self.turn = ENDLESS if next_account == ENDLESS else (next_account - seat.account + lead) * seat.share
        return 0
