"""Kayles: knock down one pin of a row, or two adjacent pins. The player who cannot move loses."""

from collections.abc import Iterator

from any_game import Parts, run


def moves(pins: int) -> Iterator[tuple[str, Parts]]:
    for count in (1, 2):
        # A move splits the row into `left` pins and `right` pins. Only moves with left <= right are listed, because the
        # other moves are their mirror images.
        for left in range((pins - count) // 2 + 1):
            right = pins - count - left
            yield f"{left}{'x' * count}{right}", Parts(left, right)


run(20, moves, impartial=True)
