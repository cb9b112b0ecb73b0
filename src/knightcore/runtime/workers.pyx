"""Runs the parts of a job on threads. The calling thread works too, and alone reports progress.

The threads claim parts from a shared counter, since a part often takes under a millisecond. Each thread has a
budget, by which it can be cancelled.

`threading` and ThreadPoolExecutor are written in Python, so Ctrl-C can strike inside them, and then gets lost or
leaves a thread behind. `_thread` is written in C, so here it strikes only in a poll of the budget or a wait.
"""

cimport cython

import _thread

cdef enum:
    PROGRESS_TOTAL = 10000
    BYTES_PER_THREAD = 16 << 20  # No more threads are used than the memory has scratch space for.

cdef double REPORT_INTERVAL = 0.1
cdef double WAIT_INTERVAL = 0.02
cdef double FOR_EVER = -1  # As a lock's timeout.


cdef class Job:
    cdef int run_part(self, int64_t part, Budget budget, Buffer* scratch) except -1 nogil:
        return 0


@cython.final
@cython.internal
cdef class Helper:
    """One further thread."""

    cdef Workers workers
    cdef Job job
    cdef Budget budget
    cdef object running  # A lock, which is held until the thread has done its work.
    cdef object error

    def __init__(self, Workers workers not None, Job job not None):
        self.workers, self.job = workers, job
        self.budget = workers.budget.portion(workers.budget.work_limit)
        self.running = _thread.allocate_lock()

    cdef bint start(self) except -1:
        """Returns whether the system had a thread to give."""
        cdef bint has_started = False
        self.running.acquire()
        try:
            _thread.start_new_thread(self.work, ())
            has_started = True
        except RuntimeError:
            pass
        finally:
            if not has_started:
                self.running.release()
        return has_started

    def work(self):
        try:
            self.workers.take_parts(self.job, self.budget, 0)
        except BaseException as error:
            self.error = error
        finally:
            self.workers = self.job = None  # So that the caller decides when their memory is freed.
            self.running.release()

    cdef bint ends_within(self, double seconds) except -1:
        if not self.running.acquire(True, seconds):
            return False
        self.running.release()
        return True


@cython.final
cdef class Workers:
    def __init__(self, Budget budget not None, int64_t threads, int64_t max_memory, progress=None, executor=None):
        self.budget, self.progress, self.executor = budget, progress, executor
        self.memory = MemoryLimit(max_memory)
        self.threads = min(threads, 1 + max_memory // BYTES_PER_THREAD)

    def seconds_left(self):
        return self.budget.deadline - monotonic_seconds()

    def finish(self):
        if self.progress is not None:
            self.progress(PROGRESS_TOTAL, PROGRESS_TOTAL)

    cpdef int report(self, double done) except -1:
        """The figure never goes back, even where a pass is begun again, and only `finish` completes it."""
        if self.progress is not None and monotonic_seconds() >= self.next_report:
            self.reported = max(self.reported, min(<int>(done * PROGRESS_TOTAL), PROGRESS_TOTAL - 1))
            self.progress(self.reported, PROGRESS_TOTAL)
            self.next_report = monotonic_seconds() + REPORT_INTERVAL
        return 0

    cdef int run(self, Job job, double share) except -1:
        """Run all parts, as `share` of the whole count. No thread works on after the call."""
        self.memory.check_headroom()
        self.report(self.done)
        if min(self.threads, job.parts) > 1:
            self.run_on_threads(job, share)
        else:
            self.take_parts(job, self.budget, share)
        self.done += share
        return 0

    cdef int run_on_threads(self, Job job, double share) except -1:
        cdef Helper helper
        cdef list helpers = []
        try:
            for _ in range(min(self.threads, job.parts) - 1):
                helpers.append(helper := Helper(self, job))
                if not helper.start():  # Fewer threads give the same count.
                    break
            self.take_parts(job, self.budget, share)
            for helper in helpers:
                while not helper.ends_within(WAIT_INTERVAL):
                    self.budget.poll()
        finally:
            atomic_add(&job.claimed, job.parts)
            for helper in helpers:
                helper.budget.cancel()  # The other threads never see Ctrl-C.
            for helper in helpers:
                helper.ends_within(FOR_EVER)
        for helper in helpers:
            if helper.error is not None:
                raise helper.error
        return 0

    cdef int take_parts(self, Job job, Budget budget, double share) except -1:
        """Run parts until none is left. An error leaves none for the other threads either."""
        cdef Buffer scratch = NO_BUFFER()
        cdef bint reports = budget is self.budget and self.progress is not None
        cdef int64_t part
        try:
            with nogil:
                while (part := atomic_add(&job.claimed, 1) - 1) < job.parts:
                    if reports and monotonic_seconds() >= self.next_report:
                        with gil:
                            self.report(self.done + share * part / job.parts)
                    job.run_part(part, budget, &scratch)
        finally:
            atomic_add(&job.claimed, job.parts)
            self.memory.release(&scratch)
        return 0
