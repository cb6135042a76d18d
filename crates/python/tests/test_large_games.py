"""Games that are very long, or that do not fit in the memory cap."""

import random
import tracemalloc
from collections import Counter

import pytest
from any_game import Parts, Solver, Unproven


def test_a_million_moves():
    assert Solver(lambda heap: [(1, heap - 1)] if heap else []).value(1_000_001) == 1


def test_temporary_objects_are_freed_during_a_deep_search():
    """`grundy` recurses so deeply here that the solver allocates extra stack segments, and calls `moves` on them.

    Python must still free objects while it runs on such a segment. src/stack.rs explains why it might not.
    """

    class Scratch:
        alive = 0

        def __init__(self):
            Scratch.alive += 1

        def __del__(self):
            Scratch.alive -= 1

    def nested(depth):
        return sum(map(nested, [depth - 1])) + 1 if depth else 0

    def moves(heap):
        Scratch()
        assert Scratch.alive == 0
        if heap % 1000 == 0:
            assert nested(200) == 200
        return [(1, heap - 1)] if heap else []

    assert Solver(moves, impartial=True).grundy(30_001) == 1


def test_finished_parts_do_not_pile_up():
    solver = Solver(lambda heap: [("peel", Parts(heap - 1, 0))] if heap else [], impartial=True, memory="32MiB")
    assert solver.value(15_000) == -1


def test_the_cap_counts_python_objects():
    """The game is Nim with 10 kB of padding in each position. `moves` returns the moves in random order."""
    calls = Counter()
    rng = random.Random(1)

    def moves(position):
        heaps, _ = position
        calls[heaps] += 1
        options = [
            ((at, left), (heaps[:at] + (left,) + heaps[at + 1 :], bytes(10_000)))
            for at, heap in enumerate(heaps)
            for left in range(heap)
        ]
        return rng.sample(options, len(options))

    solver = Solver(moves, memory=8 << 20)
    tracemalloc.start()
    try:
        values = solver.analyze(((3, 5, 6, 7), bytes(10_000)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert {move for move, value in values.items() if value > 0} == {(1, 2), (2, 1), (3, 0)}
    assert len(calls) * 10_000 > 10 << 20 > peak
    assert max(calls.values()) > 1


def test_a_series_of_queries_stays_fast_when_the_memory_is_full():
    calls = Counter()

    def moves(heap):
        calls[heap] += 1
        return [(take, heap - take) for take in (1, 2) if take <= heap]

    solver = Solver(moves, memory="3MiB")
    assert [heap for heap in range(20_000) if solver.value(heap) < 0] == list(range(0, 20_000, 3))
    assert sum(calls.values()) < 20_100
    # By now the solver has evicted the smallest heaps from its cache, so it calls `moves(3)` a second time.
    assert solver.value(3) == -1 and calls[3] == 2


def test_a_line_that_does_not_fit_is_unproven():
    def moves(position):
        heap, _ = position
        return [("a", (heap - 1, bytes(20_000)))] if heap else []

    with pytest.raises(Unproven, match="raise memory"):
        Solver(moves, memory="8MiB").value((2000, b""))
    assert Solver(moves, memory="256MiB").value((2000, b"")) == -1
