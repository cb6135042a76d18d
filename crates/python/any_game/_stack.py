"""Changes the range of addresses that Python 3.14 and later treat as the current thread's stack.

A deep search runs on extra stack segments, which lie outside the usual range. `src/stack.rs` explains why that matters.

The C functions that change the range are called through ctypes. The compiled Rust module cannot call them, because it
uses only Python's stable ABI, which lacks them.
"""

from __future__ import annotations

import ctypes
import sys

_thread_state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))
_set_bounds = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)(
    ("PyUnstable_ThreadState_SetStackProtection", ctypes.pythonapi)
)
_reset_bounds = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(
    ("PyUnstable_ThreadState_ResetStackProtection", ctypes.pythonapi)
)
_LOWEST_ADDRESS = 4096


def lift_bounds() -> None:
    """Makes Python treat the whole address space as this thread's stack."""
    _set_bounds(_thread_state(), _LOWEST_ADDRESS, sys.maxsize - _LOWEST_ADDRESS)


def restore_bounds() -> None:
    """Undoes `lift_bounds`."""
    _reset_bounds(_thread_state())
