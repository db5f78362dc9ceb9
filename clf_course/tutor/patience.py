"""Stops a learner's code that never returns."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class TooLong(BaseException):
    """Not an Exception, so that the learner's own `except Exception` lets it through."""


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Raises TooLong inside the block. Unlike an alarm signal, this works on Windows and in any thread."""
    stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
    timer = threading.Timer(seconds, stop, [ctypes.c_ulong(threading.get_ident()), ctypes.py_object(TooLong)])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
