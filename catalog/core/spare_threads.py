"""Lets a request use the thread of one that has ended. Django would start a new thread for each."""

from collections.abc import Iterator
from contextlib import contextmanager

from asgiref.sync import SyncToAsync, ThreadSensitiveContext


class SpareThreads:
    """asgiref has one thread for each context, and Django makes no context if it finds one."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._spare: list[ThreadSensitiveContext] = []

    @contextmanager
    def lent(self) -> Iterator[None]:
        """A request that is cancelled may leave work on its thread, so that one is not kept."""
        context = self._spare.pop() if self._spare else ThreadSensitiveContext()
        token, is_kept = SyncToAsync.thread_sensitive_context.set(context), False
        try:
            yield
            is_kept = len(self._spare) < self._most
        finally:
            SyncToAsync.thread_sensitive_context.reset(token)
            if is_kept:
                self._spare.append(context)
            elif thread := SyncToAsync.context_to_thread_executor.pop(context, None):
                thread.shutdown(wait=False)
