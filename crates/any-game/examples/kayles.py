"""Kayles: knock down one pin of a row, or two that are neighbours. Whoever cannot has lost."""

from collections.abc import Iterator

from any_game import serve


def moves(pins: int) -> Iterator[tuple[str, list[int]]]:
    for count in (1, 2):
        # The other half of the moves are mirror images of these.
        for left in range((pins - count) // 2 + 1):
            rows = [left, pins - count - left]
            yield f"{left}{'x' * count}{rows[1]}", [row for row in rows if row]


serve(20, moves, impartial=True)
