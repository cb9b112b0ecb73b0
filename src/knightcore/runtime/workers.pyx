"""Runs the parts of a job on threads. The calling thread works too, and alone reports progress.

The standard ThreadPoolExecutor starts and joins the threads, and hands back their errors. It gets one task
for each thread, not one for each part. A part often takes under a millisecond, and a future would need the
GIL for each; a thread keeps its scratch space from part to part; and the pool cannot stop a running task,
which Ctrl-C must. So the threads claim parts from a shared counter, and each has a budget to be cancelled.
"""

cimport cython

cdef enum:
    PROGRESS_TOTAL = 10000
    BYTES_PER_THREAD = 16 << 20  # No more threads are used than the memory has scratch space for.

cdef double REPORT_INTERVAL = 0.1
cdef double WAIT_INTERVAL = 0.02


cdef class Job:
    cdef int run_part(self, int64_t part, Budget budget, Buffer* scratch) except -1 nogil:
        return 0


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
        """Run all parts, as `share` of the whole count. No thread outlives the call."""
        self.memory.check_headroom()
        self.report(self.done)
        if min(self.threads, job.parts) > 1:
            self.run_on_threads(job, share)
        else:
            self.take_parts(job, self.budget, share)
        self.done += share
        return 0

    cdef int run_on_threads(self, Job job, double share) except -1:
        from concurrent.futures import ThreadPoolExecutor, wait

        cdef Budget budget
        cdef list budgets = [], futures = []
        pool = ThreadPoolExecutor(self.threads, "knighttour")
        try:
            for _ in range(min(self.threads, job.parts) - 1):
                budgets.append(budget := self.budget.portion(self.budget.work_limit))
                try:
                    futures.append(pool.submit(self.help_with, job, budget))
                except RuntimeError:  # The system has no thread to give. Fewer give the same count.
                    break
            self.take_parts(job, self.budget, share)
            while wait(futures, WAIT_INTERVAL).not_done:
                self.budget.poll()
        finally:
            atomic_add(&job.claimed, job.parts)
            for budget in budgets:
                budget.cancel()  # The other threads never see Ctrl-C.
            pool.shutdown()
        for future in futures:
            future.result()
        return 0

    def help_with(self, Job job, Budget budget):
        self.take_parts(job, budget, 0)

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
