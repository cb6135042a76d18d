"""Changes the stack bounds that Python 3.14 and later check. `src/stack.rs` explains why a deep search needs this.

The compiled module uses only the stable ABI, which lacks these C functions, so they are called through ctypes.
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
