"""Rules programs for the tests. `games.py NAME` answers the requests of any-game for the game NAME."""

import json
import sys


def serve(start, moves, draw=None, **header):
    """Answers requests. `moves(position)` returns (move name, next position) pairs. A player with no move loses."""
    print(json.dumps({"start": start, "win": 1, **header}), flush=True)
    for line in sys.stdin:
        position = line.rstrip("\n")
        listed = [{"name": str(name), "to": to} for name, to in moves(position)]
        reply = {"moves": listed} if listed else {"outcome": -1}
        if draw:
            reply["draw"] = draw(position)
        print(json.dumps(reply), flush=True)


def dominoes(position):
    taken, turn = map(int, position.split())
    for cell in range(16):
        cells = [0b10001, 0b11][turn] << cell
        if [cell < 12, cell % 4 < 3][turn] and not taken & cells:
            yield cell, f"{taken | cells} {1 - turn}"


def steps(place):
    return [(by, str((int(place) - by) % 11)) for by in (1, 3) if place != "0"]


def kayles(row):
    pins = int(row)
    for count in (1, 2):
        for left in range((pins - count) // 2 + 1):
            rows = [left, pins - count - left]
            yield f"{left}{'x' * count}{rows[1]}", [str(row) for row in rows if row]


def padded(position):
    heap = int(position.rstrip("."))
    return [("a", str(heap - 1) + PADDING)] if heap else []


PADDING = "." * 20000
# The moves of the game "waiting". The first player can either win immediately or wait. The second player can only wait.
WAITING = {"first": [("wait", "second"), ("win", "end")], "second": [("wait", "first")], "end": []}

game = sys.argv[1]
if game == "domineering":
    serve("0 0", dominoes, draw=lambda position: position.split()[0])
elif game == "ring":
    serve("7", steps, repeats=True)
elif game == "kayles":
    serve("20", kayles, impartial=True)
elif game == "waiting":
    serve("first", WAITING.get, repeats=True)
elif game == "padded":
    serve("400" + PADDING, padded)
elif game == "forgotten-repeats":
    serve("0", lambda place: [("next", str((int(place) + 1) % 4))])
elif game == "crash":
    serve("3", lambda heap: [(take, str(int(heap) - take)) for take in (1, 2) if 1 / (int(heap) - 2)])
