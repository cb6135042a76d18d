"""The games for the benchmark of the Python package `any_game`.

Run this script as `python_rules.py JOB WAY`. JOB selects the game, and is the name of one of the functions in `JOBS`.
WAY is `package` to solve the game with `any_game`, or `plain` to solve it with a solver written in ordinary Python.
Both ways use the same rules and print the same output.

The plain solver is what a programmer would write without the package. For a game that can only be won or lost, it is
memoised recursion. For other games, it is alpha-beta with a dictionary as the transposition table.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache
from typing import Any

from any_game import Parts, Solver

Moves = Callable[[Any], Iterable[tuple[Any, ...]]]
Outcome = Callable[[Any], Any]
Value = Callable[[Any], int]
Pair = tuple[int, int]

JOB, WAY = sys.argv[1:]
INFINITY = 10**9


def win_or_loss(moves: Moves) -> Value:
    """Returns a function that computes a position's value, in a game where a player with no legal move loses."""
    if WAY == "package":
        return Solver(moves).value

    @cache
    def value(position: Hashable) -> int:
        for _, after in moves(position):
            if value(after) < 0:
                return 1
        return -1

    return value


def with_scores(moves: Moves, outcome: Outcome, win: int | None = None) -> Value:
    """Returns a function that computes a position's value, in a game that has draws, points or extra turns."""
    if WAY == "package":
        return Solver(moves, outcome, win=win).value
    bounds: dict[Hashable, Pair] = {}
    most = win or INFINITY

    def search(position: Hashable, alpha: int, beta: int) -> int:
        best: int | None = outcome(position)
        if best is not None:
            return best
        lower, upper = bounds.get(position, (-most, most))
        if lower >= beta or lower == upper:
            return lower
        if upper <= alpha:
            return upper
        alpha = max(alpha, lower)
        beta = min(beta, upper)
        best = -INFINITY
        for move in moves(position):
            points = move[2] if len(move) > 2 else 0
            floor = max(alpha, best)
            if len(move) > 3 and move[3]:
                worth = points + search(move[1], floor - points, beta - points)
            else:
                worth = points - search(move[1], points - beta, points - floor)
            best = max(best, worth)
            if best >= beta:
                break
        bounds[position] = (best if best > alpha else lower, best if best < beta else upper)
        return best

    return lambda position: search(position, -most, most)


def wythoff() -> None:
    def moves(heaps: Pair) -> Iterator[tuple[str, Pair]]:
        a, b = heaps
        for take in range(1, a + 1):
            yield f"a{take}", (a - take, b)
        for take in range(1, b + 1):
            yield f"b{take}", (a, b - take)
        for take in range(1, min(a, b) + 1):
            yield f"ab{take}", (a - take, b - take)

    value = win_or_loss(moves)
    for a in range(101):
        print("".join("L" if value((a, b)) < 0 else "." for b in range(101)))


def chomp() -> None:
    """Solves Chomp. A position is a tuple of row lengths. Taking the poisoned corner is not a legal move."""

    def moves(rows: tuple[int, ...]) -> Iterator[tuple[Pair, tuple[int, ...]]]:
        for row, length in enumerate(rows):
            for column in range(row == 0, length):
                yield (row, column), rows[:row] + tuple(min(other, column) for other in rows[row:])

    print(win_or_loss(moves)((10,) * 8))


def heaps() -> None:
    def moves(heap: int) -> Iterator[tuple[str, int]]:
        for take in (1, 3, 4):
            if take <= heap:
                yield f"take {take}", heap - take

    value = win_or_loss(moves)
    print(sum(heap for heap in range(1_000_001) if value(heap) < 0))


def grundys_game() -> None:
    """Solves Grundy's game, in which a move splits a heap into two heaps of different sizes."""

    def moves(heap: int) -> Iterator[tuple[str, Parts]]:
        for left in range(1, (heap + 1) // 2):
            yield f"split off {left}", Parts(left, heap - left)

    def plain_moves(heap: int) -> Iterator[tuple[str, Pair]]:
        for left in range(1, (heap + 1) // 2):
            yield f"split off {left}", (left, heap - left)

    @cache
    def plain(heap: int) -> int:
        options = set()
        for _, parts in plain_moves(heap):
            total = 0
            for part in parts:
                total ^= plain(part)
            options.add(total)
        return next(value for value in range(len(options) + 1) if value not in options)

    grundy: Value = Solver(moves, impartial=True).grundy if WAY == "package" else plain
    print([grundy(heap) for heap in range(3001)])


def dots_and_boxes() -> None:
    """Solves Dots and Boxes on a board of 2x3 boxes.

    A position is a bit mask of the lines drawn so far. The board has 9 horizontal lines and 8 vertical lines.
    """
    boxes = [0b1001 << 3 * row + column | 0b11 << 9 + 4 * row + column for row in range(2) for column in range(3)]
    boxes_beside = [[box for box in boxes if box >> line & 1] for line in range(17)]

    def moves(drawn: int) -> Iterator[tuple[int, int, int, bool]]:
        for line in range(17):
            if not drawn >> line & 1:
                after = drawn | 1 << line
                closed = sum(after & box == box for box in boxes_beside[line])
                yield line, after, closed, closed > 0

    print(with_scores(moves, lambda drawn: 0 if drawn == (1 << 17) - 1 else None)(0))


def connect_four() -> None:
    """Solves Connect Four on 4 rows and 5 columns.

    A position is two bitboards: the stones of the player to move, and the opponent's stones. Each column has one unused
    bit at the top, so that a line of four cannot wrap into the next column.
    """
    rows = 4
    columns = 5

    def moves(position: Pair) -> Iterator[tuple[int, Pair]]:
        mine, theirs = position
        for column in range(columns):
            bottom = 1 << column * (rows + 1)
            cell = (mine | theirs) + bottom & bottom * ((1 << rows) - 1)
            if cell:
                yield column, (theirs, mine | cell)

    def outcome(position: Pair) -> int | None:
        mine, theirs = position
        for step in (1, rows, rows + 1, rows + 2):
            pairs = theirs & theirs >> step
            if pairs & pairs >> 2 * step:
                return -1
        return 0 if bin(mine | theirs).count("1") == rows * columns else None

    print(with_scores(moves, outcome, win=1)((0, 0)))


def kalah() -> None:
    """Solves Kalah with 4 pits on each side and 4 seeds in each pit.

    A position is the number of seeds in each pit. The pits of the player to move come before the opponent's pits.
    """
    side = 4

    def moves(pits: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...], int, bool]]:
        for pit in range(side):
            if not pits[pit]:
                continue
            ring = [*pits[:side], 0, *pits[side:]]
            ring[pit] = 0
            last = pit
            for _ in range(pits[pit]):
                last = (last + 1) % len(ring)
                ring[last] += 1
            opposite = 2 * side - last
            if last < side and ring[last] == 1 and ring[opposite]:
                ring[side] += 1 + ring[opposite]
                ring[last] = ring[opposite] = 0
            mine = ring[:side]
            theirs = ring[side + 1 :]
            yield pit, tuple(mine + theirs if last == side else theirs + mine), ring[side], last == side

    def outcome(pits: tuple[int, ...]) -> int | None:
        mine = sum(pits[:side])
        theirs = sum(pits[side:])
        return None if mine and theirs else mine - theirs

    print(with_scores(moves, outcome)((4,) * 2 * side))


def capped() -> None:
    """Solves 5x6 Domineering with a memory limit that is too small to store all of the game's positions and moves.

    This job always uses `any_game`, and has no `plain` version.
    """
    cells = [(row, column) for row in range(5) for column in range(6)]
    upright = [frozenset({(row, column), (row + 1, column)}) for row, column in cells if row < 4]
    flat = [frozenset({(row, column), (row, column + 1)}) for row, column in cells if column < 5]

    def moves(position: tuple[frozenset[Pair], bool]) -> Iterator[tuple[Pair, Hashable]]:
        free, is_upright = position
        for domino in upright if is_upright else flat:
            if domino <= free:
                yield min(domino), (free - domino, not is_upright)

    print(Solver(moves, memory="64MiB").value((frozenset(cells), True)))


JOBS = [wythoff, chomp, heaps, grundys_game, dots_and_boxes, connect_four, kalah, capped]
{job.__name__: job for job in JOBS}[JOB]()
