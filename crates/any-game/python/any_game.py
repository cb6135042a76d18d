"""Gives a game's rules to `any-game`: write two functions, and call `serve`.

A position is a string, a number, or a tuple of such. Both functions see it from the side of the player to move.
"""

from __future__ import annotations

import ast
import json
import os
import sys
import threading
from collections.abc import Callable, Iterable
from json.encoder import encode_basestring_ascii as quoted
from typing import Any, TypeVar

Position = TypeVar("Position")

# To read a position back from its text is slow, so this many of the latest ones are kept.
_MOST_KEPT = 50_000


def serve(
    start: Position,
    moves: Callable[[Position], Iterable[tuple[Any, ...]]],
    outcome: Callable[[Position], int | None] | None = None,
    *,
    draw: Callable[[Position], str] | None = None,
    win: int | None = None,
    impartial: bool = False,
    repeats: bool = False,
) -> None:
    """Answers requests until there are no more.

    `moves` gives a tuple for each move: `(name, position)`, `(name, position, points)` or
    `(name, position, points, moves_again)`. In an impartial game the position may be a list of independent parts.

    `outcome` gives None while the game goes on, and then what its end is worth to the player to move.
    Without it, whoever cannot move loses.
    """
    is_text = isinstance(start, str)
    kept: dict[str, Any] = {}

    def write(position: Any) -> str:
        if is_text and type(position) is str:
            return quoted(position)
        if impartial and isinstance(position, list):
            return f"[{','.join(map(write, position))}]"
        if is_text or position.__hash__ is None:
            raise TypeError(f"{position!r} cannot be a position; use only strings, or only numbers and tuples")
        hash(position)  # This refuses a list inside a tuple, which could change while it is kept.
        text = repr(position)
        kept[text] = position
        return quoted(text)

    def extras(points: int = 0, again: bool = False) -> str:
        return f',"points":{points},"again":{"true" if again else "false"}'

    def reply(text: str) -> str:
        position: Any = text if is_text else kept[text] if text in kept else ast.literal_eval(text)
        if len(kept) > _MOST_KEPT:
            kept.clear()
        drawing = f',"draw":{quoted(draw(position))}' if draw else ""
        value = outcome(position) if outcome else None
        if value is None:
            listed = ",".join(
                [
                    f'{{"name":{quoted(str(name))},"to":{write(to)}{extras(*more) if more else ""}}}'
                    for name, to, *more in moves(position)
                ]
            )
            if listed or outcome:
                return f'{{"moves":[{listed}]{drawing}}}\n'
            value = -(win or 1)
        return f'{{"outcome":{json.dumps(value)}{drawing}}}\n'

    if outcome is None:
        win = win or 1
    first = json.loads(write(start))
    kept.clear()  # So the start is read back, which shows at once if positions cannot be.
    _converse({"start": first, "win": win, "impartial": impartial, "repeats": repeats}, reply)


def _converse(header: dict[str, Any], reply: Callable[[str], str]) -> None:
    """Prints the header, and then a reply for each line that is read."""
    print(json.dumps(header), flush=True)
    # From here on a `print` in the rules goes to standard error, where it does no harm.
    output, sys.stdout = os.fdopen(os.dup(1), "wb"), sys.stderr
    is_over = threading.Event()

    # One write for many replies is quicker. But if the rules hang, those before have to arrive, to show where that was.
    def flush_now_and_then() -> None:
        while not is_over.wait(0.1):
            output.flush()

    threading.Thread(target=flush_now_and_then).start()
    try:
        rest = b""
        while received := os.read(0, 1 << 16):
            *lines, rest = (rest + received).split(b"\n")
            for line in lines:
                output.write(reply(line.decode()).encode())
            output.flush()
    finally:
        is_over.set()
        output.flush()
