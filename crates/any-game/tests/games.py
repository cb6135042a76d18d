"""The games of `twins.rs` that `examples` does not have, and mistakes that only Python can make."""

import sys

from any_game import serve


def dominoes(position):
    if position == (0, 0):
        print("a debugging print does no harm")
    taken, turn = position
    for cell in range(16):
        cells = [0b10001, 0b11][turn] << cell
        if [cell < 12, cell % 4 < 3][turn] and not taken & cells:
            yield cell, (taken | cells, 1 - turn)


def steps(place):
    return [(by, str((int(place) - by) % 11)) for by in (1, 3)]


game = sys.argv[1]
if game == "domineering":
    serve((0, 0), dominoes, draw=lambda position: str(position[0]))
elif game == "ring":
    serve("7", steps, lambda place: -1 if place == "0" else None, repeats=True)
elif game == "crash":
    serve(3, lambda heap: [(take, heap - take) for take in (1, 2) if 1 / (heap - 2)])
elif game == "list":
    serve((1,), lambda _: [("a", [1])])
