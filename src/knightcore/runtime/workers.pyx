"""Runs the parts of a job on threads. The calling thread works too, and alone reports progress."""

cimport cython

cdef enum:
    PROGRESS_TOTAL = 10000

cdef double REPORT_INTERVAL = 0.1
cdef double WAIT_INTERVAL = 0.02


cdef class Job:
    cdef int run_part(self, int64_t part, Budget budget) except -1 nogil:
        return 0


@cython.final
cdef class Workers:
    def __init__(self, Budget budget not None, int64_t threads, int64_t max_memory, progress, bint vectorized=True):
        self.budget, self.threads, self.progress, self.vectorized = budget, threads, progress, vectorized
        self.memory = MemoryLimit(max_memory)

    def finish(self):
        if self.progress is not None:
            self.progress(PROGRESS_TOTAL, PROGRESS_TOTAL)

    cdef int report(self, double done) except -1:
        if self.progress is not None and monotonic_seconds() >= self.next_report:
            self.progress(min(<int>(done * PROGRESS_TOTAL), PROGRESS_TOTAL - 1), PROGRESS_TOTAL)
            self.next_report = monotonic_seconds() + REPORT_INTERVAL
        return 0

    cdef int run(self, Job job, double share) except -1:
        """Run all parts, as `share` of the whole count. No thread outlives the call."""
        cdef list helpers = []
        cdef Helper helper
        cdef double until
        self.memory.check_headroom()
        try:
            while len(helpers) + 1 < min(self.threads, job.parts):
                helpers.append(Helper(job, self.budget))
                if not helpers[len(helpers) - 1].start():
                    break
            while job.claimed < job.parts:
                self.report(self.done + share * job.claimed / job.parts)
                until = monotonic_seconds() + REPORT_INTERVAL
                with nogil:
                    while run_next_part(job, self.budget) and monotonic_seconds() < until:
                        pass
            for helper in helpers:
                while helper.is_busy(WAIT_INTERVAL):
                    self.budget.poll()
                if helper.error is not None:
                    raise helper.error
        finally:
            dismiss(job, helpers)
        self.done += share
        return 0


cdef int run_next_part(Job job, Budget budget) except -1 nogil:
    cdef int64_t part = atomic_add(&job.claimed, 1) - 1
    if part >= job.parts:
        return False
    job.run_part(part, budget)
    return True


cdef int dismiss(Job job, list helpers) except -1:
    cdef Helper helper
    atomic_add(&job.claimed, job.parts)
    for helper in helpers:
        helper.budget.cancel()
    for helper in helpers:
        helper.is_busy(None)
        helper.thread = helper.error = None  # Both refer back to the helper, and would keep the job's memory.
    return 0


@cython.final
@cython.internal
cdef class Helper:
    """One more thread. It never sees Ctrl-C, so the calling thread cancels its budget."""

    cdef Job job
    cdef Budget budget
    cdef object thread
    cdef object error

    def __init__(self, Job job, Budget budget):
        from threading import Thread

        self.job = job
        self.budget = budget.portion(budget.work_limit)
        self.thread = Thread(target=self.work, name="knighttour")

    def start(self):
        """Returns whether the system had a thread to give. Fewer threads give the same count."""
        try:
            self.thread.start()
        except RuntimeError:
            return False
        return True

    def is_busy(self, patience):
        if self.thread.is_alive():
            self.thread.join(patience)
        return self.thread.is_alive()

    def work(self):
        try:
            with nogil:
                while run_next_part(self.job, self.budget):
                    pass
        except BaseException as error:
            self.error = error
            atomic_add(&self.job.claimed, self.job.parts)
