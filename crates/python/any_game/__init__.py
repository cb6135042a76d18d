"""Proven values and best moves for a two-player game whose rules are Python functions.

>>> def moves(heap):
...     for take in (1, 3, 4):
...         if take <= heap:
...             yield f"take {take}", heap - take
>>> solver = Solver(moves)
>>> solver.value(7), solver.best_move(8)
(-1, 'take 1')

Use `Solver` to solve positions from a script or a notebook. Use `run` to turn a script into a command-line program.
"""

from __future__ import annotations

import sys
from typing import Any

from ._native import Parts, Solver
from ._program import run

__all__ = ["Parts", "Solver", "Unproven", "run"]

if sys.version_info >= (3, 14):
    # On these versions of Python, the compiled module calls `_stack` during a deep search. Import `_stack` now, so that
    # the import does not have to run in the middle of that search.
    from . import _stack  # noqa: F401


class Unproven(Exception):
    """A limit on time, nodes or memory was reached before the search could prove the result.

    The value is proven to be at least `lower` and at most `upper`. A bound that is not known is minus or plus
    infinity. `move` is the name of the best move found so far, and that move's value is at least `lower`. If no such
    move has been found, `move` is None.
    """

    def __init__(self, message: str, lower: float, upper: float, move: Any) -> None:
        super().__init__(message, lower, upper, move)
        self.lower = lower
        self.upper = upper
        self.move = move

    def __str__(self) -> str:
        return str(self.args[0])
