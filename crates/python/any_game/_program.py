"""`run`, which turns a script into a command-line program."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NoReturn, SupportsInt

from ._native import Solver, run_program


def run(
    start: Hashable,
    moves: Callable[[Any], Iterable[Sequence[Any]]],
    outcome: Callable[[Any], SupportsInt | None] | None = None,
    *,
    win: int | None = None,
    impartial: bool = False,
    repeats: bool = False,
    utility: Callable[[Any], SupportsInt | None] | None = None,
    turn: Callable[[Any], object] | None = None,
    maximizer: object = None,
    draw: Callable[[Any], str] | None = None,
    parse: Callable[[str], Hashable] | None = None,
) -> NoReturn:
    """Runs the command in `sys.argv`, such as `explain` or `play`, and exits. `start` is the game's first position.

    The arguments that define the game are the same as for `Solver`. Limits on time, nodes and memory are set by
    command-line options instead of by arguments.

    If you pass a `parse` function, it converts the text of the `--position` option to a position. Otherwise that text
    is read as a Python literal. Output from `print` in your functions goes to standard error.
    """
    # These modules are imported here, and not at the top of the file, because scripts that only use `Solver` do not
    # need them. Importing them takes longer than solving a small game.
    from ._source import source_hash
    from ._text import PositionText

    solver = Solver(
        moves,
        outcome,
        win=win,
        impartial=impartial,
        repeats=repeats,
        utility=utility,
        turn=turn,
        maximizer=maximizer,
        draw=draw,
    )
    name = os.path.basename(sys.argv[0])
    source = source_hash([moves, outcome, utility, turn])
    sys.stdout.flush()
    # Remove Python's Ctrl-C handler. The commands handle Ctrl-C themselves, and report what they have proved.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    with contextlib.redirect_stdout(sys.stderr):
        status = run_program(name, sys.argv, solver, start, PositionText(start, parse), source)
    sys.exit(status)
