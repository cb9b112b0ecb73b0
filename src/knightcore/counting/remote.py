"""Runs the parts of a count on a `concurrent.futures.Executor`, which does all the scheduling."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Generic, TypeVar
from uuid import uuid4

from knightcore.runtime import Budget, Workers
from knightcore.runtime.system import within_free_memory

if TYPE_CHECKING:
    from concurrent.futures import Future

_MOST_TASKS = 256
_WAIT_SECONDS = 0.02
_GRACE_SECONDS = 1.0  # A part outlasts the caller's timeout by this much, so that the caller's is raised.

Label = TypeVar("Label")
Result = TypeVar("Result")


class RemoteParts(Generic[Label, Result]):
    """The parts that are under way. Leaving the `with` block cancels those that have not begun."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._labels: dict[Future[Result], Label] = {}
        self._finished: SimpleQueue[Future[Result]] = SimpleQueue()

    def __enter__(self) -> RemoteParts[Label, Result]:
        return self

    def __exit__(self, *error: object) -> None:
        for future in self._labels:
            future.cancel()

    def __len__(self) -> int:
        return len(self._labels)

    def submit(self, label: Label, count: Callable[..., Result], *arguments: object) -> None:
        """Have `count(*arguments, workers)` run. The function and its arguments can be pickled."""
        workers = self._workers
        workers.budget.check()
        assert workers.executor is not None
        limits = workers.threads, workers.memory.limit, workers.seconds_left() + _GRACE_SECONDS
        # Dask looks through the arguments of a task for other tasks, but leaves a partial whole.
        task = partial(count_part, partial(count, *arguments), *limits, uuid4().hex)
        future = workers.executor.submit(task)
        self._labels[future] = label
        future.add_done_callback(self._finished.put)

    def next_finished(self) -> tuple[Label, Result]:
        """Waits, and meanwhile minds the timeout and reports progress. It raises what the part raised."""
        while True:
            self._workers.budget.check()
            self._workers.report(self._workers.done)
            with suppress(Empty):
                future = self._finished.get(timeout=_WAIT_SECONDS)
                break
        return self._labels.pop(future), future.result()


def add_up_remotely(
    count: Callable[..., int], items: Sequence[object], workers: Workers, share: float
) -> int:
    """The sum of `count(some items, workers)` over a division of the items."""
    tasks = min(len(items), _MOST_TASKS)
    total = 0
    with RemoteParts[None, int](workers) as remote:
        for task in range(tasks):
            remote.submit(None, count, items[task::tasks])
        while remote:
            total += remote.next_finished()[1]
            workers.done += share / tasks
    return total


def count_part(
    count: Callable[[Workers], Result], threads: int, max_memory: int, timeout: float, mark: str
) -> Result:
    """What runs in the other process.

    `mark` only makes the task unlike any other. Dask takes equal tasks as one, and cancels them as one.
    """
    return count(Workers(Budget(timeout), threads, within_free_memory(max_memory)))
