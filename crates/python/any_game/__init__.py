"""Proven values and best moves for a two-player game whose rules are Python functions.

>>> def moves(heap):
...     for take in (1, 3, 4):
...         if take <= heap:
...             yield f"take {take}", heap - take
>>> solver = Solver(moves)
>>> solver.value(7), solver.best_move(8)
(-1, 'take 1')

`Solver` answers questions from a script or a notebook, and `run` makes a script a whole program.
"""

from __future__ import annotations

import sys
from typing import Any

from ._native import Parts, Solver
from ._program import run

__all__ = ["Parts", "Solver", "Unproven", "run"]

if sys.version_info >= (3, 14):
    # This is first needed deep in a search, which is no place to import it.
    from . import _stack  # noqa: F401


class Unproven(Exception):
    """A limit on time, nodes or memory was reached before a proof.

    The value is proven to lie from `lower` to `upper`, and an end that is not known is infinite. `move` is the name of
    the best move so far, which is worth at least `lower`, or None.
    """

    def __init__(self, message: str, lower: float, upper: float, move: Any) -> None:
        super().__init__(message, lower, upper, move)
        self.lower = lower
        self.upper = upper
        self.move = move

    def __str__(self) -> str:
        return str(self.args[0])
