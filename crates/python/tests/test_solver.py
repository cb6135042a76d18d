"""Tests the input that `Solver` accepts, the errors that it raises, and its limits."""

import dataclasses
import enum
import functools
import gc
import itertools
import math
import pickle
import random
import signal
import traceback
import weakref
from collections import Counter, namedtuple

import numpy
import pytest
from any_game import Parts, Solver, Unproven


def take(heap):
    """Returns the moves of a game in which each move takes 1 or 2 counters from a heap.

    The player to move loses if the number of counters is a multiple of 3.
    """
    return [(count, heap - count) for count in (1, 2) if count <= heap]


def one_move(*move, end=0, **keywords):
    """Returns the value of a game whose only move is `move`, after which the outcome is `end`."""
    return Solver(lambda _: [move], lambda at: None if at == "start" else end, **keywords).value("start")


@dataclasses.dataclass(frozen=True)
class Frozen:
    heap: int


Named = namedtuple("Named", "heap")
Size = enum.Enum("Size", {f"OF_{heap}": heap for heap in range(8)})


@pytest.mark.parametrize(
    "wrap, unwrap",
    [
        (Frozen, lambda position: position.heap),
        (Named, lambda position: position.heap),
        (Size, lambda position: position.value),
        (lambda heap: frozenset(range(heap)), len),
        (lambda heap: "\n" * heap, len),
        (numpy.int64, int),
        # This case tests a hash collision, because Python gives -1 and -2 the same hash.
        (lambda heap: -heap, abs),
    ],
)
def test_any_hashable_value_is_a_position(wrap, unwrap):
    solver = Solver(lambda position: [(name, wrap(heap)) for name, heap in take(unwrap(position))])
    assert [solver.value(wrap(heap)) for heap in range(8)] == [-1, 1, 1, -1, 1, 1, -1, 1]


def test_a_forgotten_join_is_an_error():
    def moves(row):
        for at in range(len(row) - 1):
            if row[at : at + 2] == "++":
                yield at, [*row[:at], "-", "-", *row[at + 2 :]]

    with pytest.raises(TypeError, match=r"moves\('\+{5}'\) gave the position \['-', '-', .*a tuple.*Parts\(a, b\)"):
        Solver(moves, impartial=True).value("+++++")


@pytest.mark.parametrize(
    "number, right",
    [(True, 1), (-1.0, -1), (numpy.int8(-7), -7), (numpy.float32(3), 3), (numpy.True_, 1), (2**63 - 3, 2**63 - 3)],
)
def test_numbers(number, right):
    assert one_move("a", "end", number) == right
    assert one_move("a", "end", end=number) == -right


@pytest.mark.parametrize(
    "number, error",
    [(0.5, ValueError), (math.inf, ValueError), (math.nan, ValueError), (2**63, ValueError), ("1", TypeError)],
)
def test_invalid_scores_are_refused(number, error):
    with pytest.raises(error, match=r"moves\('start'\) gave .*give the points as an int"):
        one_move("a", "end", number)
    with pytest.raises(error, match=r"outcome\('end'\) returned .*return None while the game goes on"):
        one_move("a", "end", end=number)


def test_a_sum_beyond_64_bits_is_an_error():
    with pytest.raises(ValueError, match="does not fit in 64 bits"):
        one_move("a", "end", 2**62, end=-(2**62))


@pytest.mark.parametrize(
    "call, error, message",
    [
        (lambda: Solver(take).value([3]), TypeError, r"the position is \[3\], which cannot be hashed"),
        (lambda: one_move("a", (1, [2])), TypeError, "cannot be hashed"),
        (lambda: one_move("a", (cell for cell in "ab")), TypeError, r"put tuple\(...\) around it"),
        (lambda: one_move("a", Parts(1, 2)), TypeError, "needs impartial=True"),
        (lambda: one_move("a", Parts(Parts(1), 2), impartial=True), TypeError, "Parts inside Parts"),
        (lambda: one_move(["a"], "end"), TypeError, "name a move with"),
        (lambda: one_move("end"), TypeError, r"give \(name, position\)"),
        (lambda: one_move("a", "end", 0, "yes"), TypeError, "fourth item"),
        (lambda: one_move("a", "end", 1, win=1), ValueError, "cannot score points"),
        (lambda: one_move("a", "end", 0, True, impartial=True), ValueError, "twice in a row"),
        (lambda: one_move("a", "end", end=2, win=1), ValueError, "return None, 1, 0 or -1"),
        (lambda: one_move("a", "end", end=1, impartial=True), ValueError, "return None or -1"),
        (lambda: Solver(lambda _: None).value(1), TypeError, r"moves\(1\) returned None"),
        (lambda: Solver(lambda _: {(0, 0): 1}).value(1), TypeError, r"\.items\(\)"),
        (lambda: Solver(lambda _: [("a", 1), ("a", 2)]).value(3), ValueError, "the name 'a' twice"),
        (lambda: Solver(lambda _: [("a", 0, 5)]).value(1), ValueError, "needs an outcome function"),
        (lambda: Solver(take, lambda _: None).value(1), ValueError, r"moves\(0\) gave no move"),
        (lambda: Solver(lambda at: [("a", 1 - at)]).value(0), ValueError, "repeats=True"),
        (lambda: Solver(lambda _: enumerate(itertools.count()), memory=0).value(0), MemoryError, "for ever"),
        (lambda: Solver(take).grundy(3), ValueError, "impartial=True"),
        (lambda: Solver(3), TypeError, "has to be a function"),
        (lambda: Solver(take, turn=str), TypeError, "together"),
        (lambda: Solver(take, utility={0: 1}.get, turn=str, maximizer="3").value(3), ValueError, "one of two players"),
        (lambda: Solver(take, impartial=True, repeats=True), ValueError, "not both"),
        (lambda: Solver(take, win=0), ValueError, "from 1 to"),
        (lambda: Solver(take, memory="much"), ValueError, "64MiB"),
        (lambda: Solver(take, time_limit=-1), ValueError, "seconds"),
    ],
)
def test_mistakes_in_the_rules_raise_clear_errors(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_each_position_is_given_to_moves_once():
    calls = Counter()

    def moves(heap):
        calls[heap] += 1
        return take(heap)

    solver = Solver(moves, impartial=True)
    for ask in [solver.value, solver.analyze, solver.best_line, solver.grundy, solver.explain]:
        ask(200)
    assert calls == Counter(range(201))


def test_explain_uses_the_players_names():
    solver = Solver(
        lambda at: [(count, (heap, "Ann" if at[1] == "Bo" else "Bo")) for count, heap in take(at[0])],
        utility=lambda at: None if at[0] else (1 if at[1] == "Bo" else -1),
        turn=lambda at: at[1],
        maximizer="Ann",
        win=1,
    )
    assert "Bo wins" in solver.explain((3, "Ann"))


def test_an_exception_keeps_its_traceback_and_the_solver_goes_on():
    broken = {1500}

    def moves(heap):
        if heap in broken:
            raise KeyError(heap)
        return take(heap)

    solver = Solver(moves)
    with pytest.raises(KeyError) as caught:
        solver.value(3000)
    assert traceback.extract_tb(caught.tb)[-1].name == "moves"
    broken.clear()
    assert [solver.value(heap) for heap in (3000, 3001)] == [-1, 1]


def test_ctrl_c():
    waiting = [signal.SIGINT]

    def moves(heap):
        if heap == 50 and waiting:
            signal.raise_signal(waiting.pop())
        return take(heap)

    solver = Solver(moves)
    with pytest.raises(KeyboardInterrupt):
        solver.value(300)
    assert solver.value(300) == -1


def test_a_limit_says_what_is_proven_and_later_calls_go_on():
    coins = [index * 7 % 10 + 1 for index in range(24)]

    def moves(row):
        start, end = row
        return [("left", (start + 1, end), coins[start]), ("right", (start, end - 1), coins[end - 1])]

    def outcome(row):
        return 0 if row[0] == row[1] else None

    values = {(at, at): 0 for at in range(25)}
    for length in range(1, 25):
        for start in range(25 - length):
            row = (start, start + length)
            values[row] = max(points - values[to] for _, to, points in moves(row))
    worths = {name: points - values[to] for name, to, points in moves((0, 24))}

    solver = Solver(moves, outcome, node_limit=200)
    limits = []
    for _ in range(1000):
        try:
            assert solver.value((0, 24)) == values[0, 24]
            break
        except Unproven as limit:
            limits.append(pickle.loads(pickle.dumps(limit)))
    assert 0 < len(limits) < 1000
    assert all(limit.lower <= values[0, 24] <= limit.upper for limit in limits)
    assert any(limit.move for limit in limits)
    assert all(worths[limit.move] >= limit.lower for limit in limits if limit.move)
    with pytest.raises(Unproven, match=r"from the position \(0, 24\)"):
        Solver(moves, outcome, time_limit=0).value((0, 24))


def test_the_rules_may_call_another_solver_but_not_their_own():
    inner = Solver(take)
    assert Solver(take, lambda heap: inner.value(heap) if heap < 50 else None).value(99) == -1
    own = Solver(take, lambda heap: own.value(0))
    with pytest.raises(RuntimeError, match="must use a separate Solver"):
        own.value(3)


def test_a_solver_that_its_rules_refer_to_is_freed():
    class Game:
        def moves(self, heap):
            return take(heap)

    game = Game()
    game.solver = Solver(game.moves)
    alive = weakref.ref(game)
    del game
    gc.collect()
    assert alive() is None


def test_a_win_need_not_be_1_in_a_game_that_repeats():
    edges = {0: [("a", 1), ("b", 2)]}
    assert Solver(edges.get, {1: 5, 2: -5}.get, repeats=True).value(0) == 5
    with pytest.raises(ValueError, match="every win must have the same outcome"):
        Solver(edges.get, {1: -1, 2: -5}.get, repeats=True).value(0)


def test_a_cached_generator_is_refused():
    @functools.cache
    def moves(heap):
        yield from take(heap)

    with pytest.raises(TypeError, match="read only once"):
        Solver(moves).value(4)


def test_an_unproven_grundy_value_has_no_upper_bound():
    with pytest.raises(Unproven) as caught:
        Solver(take, impartial=True, node_limit=1).grundy(50)
    assert (caught.value.lower, caught.value.upper, caught.value.move) == (0, math.inf, None)


def test_names_with_one_hash_keep_their_moves_when_the_order_changes():
    """The two moves are named -1 and -2, which have the same hash in Python.

    The positions are large enough to overflow the solver's cache of moves. So `moves` is called more than once on the
    same position, and may list the two moves in a different order each time.
    """
    rng = random.Random(1)
    depth = 12
    for _ in range(10):
        leaves = [rng.randrange(100) for _ in range(2**depth)]

        def moves(position):
            return [(name, (2 * position[0] + name + 2, bytes(5000))) for name in rng.sample([-1, -2], 2)]

        def outcome(position, leaves=leaves):
            return leaves[position[0] - 2**depth] if position[0] >= 2**depth else None

        def minimax(node):
            end = outcome((node,))
            return max(-minimax(2 * node), -minimax(2 * node + 1)) if end is None else end

        assert Solver(moves, outcome, memory="3MiB").value((1, b"")) == minimax(1)
