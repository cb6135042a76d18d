"""Take 2, 3 or 7 from a heap. Whoever cannot has lost."""

from collections.abc import Iterator

from any_game import serve


def moves(heap: int) -> Iterator[tuple[str, int]]:
    for take in (2, 3, 7):
        if take <= heap:
            yield f"take {take}", heap - take


serve(22, moves, impartial=True)
