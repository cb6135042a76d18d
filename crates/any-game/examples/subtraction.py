"""A rules program for any-game. A move takes 2, 3 or 7 counters from a heap. A player who cannot move loses."""

import json
import sys

print(json.dumps({"start": "22", "impartial": True}), flush=True)
for line in sys.stdin:
    heap = int(line)
    moves = [{"name": f"take {take}", "to": str(heap - take)} for take in (2, 3, 7) if take <= heap]
    print(json.dumps({"moves": moves} if moves else {"outcome": -1}), flush=True)
