"""The benchmark's games in Python: `python_rules.py GAME serve` for any-game, or `GAME plain` to solve them here."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import cache

from any_game import serve

Position = tuple[int, int]

# Connect Four on 4 rows and 5 columns: the mover's stones and the other's, with a spare bit above each column.
ROWS, COLUMNS = 4, 5


def drops(position: Position) -> Iterator[tuple[int, Position]]:
    mine, theirs = position
    for column in range(COLUMNS):
        bottom = 1 << column * (ROWS + 1)
        cell = (mine | theirs) + bottom & bottom * ((1 << ROWS) - 1)
        if cell:
            yield column, (theirs, mine | cell)


def four_in_a_row(position: Position) -> int | None:
    mine, theirs = position
    for step in (1, ROWS, ROWS + 1, ROWS + 2):
        pairs = theirs & theirs >> step
        if pairs & pairs >> 2 * step:
            return -1
    return 0 if bin(mine | theirs).count("1") == ROWS * COLUMNS else None


# Domineering on 5 rows and 6 columns: the cells that are taken, and whose turn it is.
DOMINOES = (
    [(f"{row},{col}", 0b1000001 << 6 * row + col) for row in range(4) for col in range(6)],
    [(f"{row},{col}", 0b11 << 6 * row + col) for row in range(5) for col in range(5)],
)


def dominoes(position: Position) -> Iterator[tuple[str, Position]]:
    taken, turn = position
    for name, cells in DOMINOES[turn]:
        if not taken & cells:
            yield name, (taken | cells, 1 - turn)


moves, outcome = {"connect-four": (drops, four_in_a_row), "domineering": (dominoes, None)}[sys.argv[1]]


@cache
def value(position: Position) -> int:
    """Minimax with a memo. It stops at the first win, as anyone would write it."""
    best = outcome(position) if outcome else None
    if best is None:
        best = -1
        for _, after in moves(position):
            best = max(best, -value(after))
            if best == 1:
                break
    return best


if sys.argv[2] == "serve":
    serve((0, 0), moves, outcome, win=1)
else:
    name = next(name for name, after in moves((0, 0)) if -value(after) == value((0, 0)))
    print(f"value {value((0, 0))} for A; best move {name}")
