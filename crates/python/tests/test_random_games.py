"""Compares the package with simple reference solvers, on seeded random games whose positions are small integers."""

import random
from functools import cache

import pytest
from any_game import Parts, Solver

SEEDS = range(60)


def some_order(rng, positions):
    """Returns the positions in ascending or in random order.

    If the solver is asked about the positions in ascending order, it can derive each value from its earlier answers.
    If it is asked in random order, it has to search.
    """
    return list(positions) if rng.random() < 0.3 else rng.sample(list(positions), len(positions))


def random_points_game(rng, scale):
    count = rng.randint(2, 40)
    ends = {at: rng.randint(-3, 3) * scale for at in range(count) if at == 0 or rng.random() < 0.15}
    edges = {
        at: [
            (name, rng.randrange(at), rng.randint(-4, 4) * rng.choice([1, scale]), rng.random() < 0.3)
            for name in rng.sample(range(-3, 4), rng.randint(1, 5))
        ]
        for at in range(count)
        if at not in ends
    }
    return count, edges, ends


def check_against(solver, positions, worths, value, after):
    for at in positions:
        right = worths(at)
        assert solver.value(at) == value(at)
        assert list(solver.analyze(at).items()) == list(right.items())
        assert solver.best_move(at) == max(right, key=right.get, default=None)
        line = []
        now = at
        while worths(now):
            line.append(max(worths(now), key=worths(now).get))
            now = after(now, line[-1])
        assert solver.best_line(at) == line


@pytest.mark.parametrize("scale", [1, 3 * 10**8, 10**16])
def test_points_and_extra_turns(scale):
    for seed in SEEDS:
        rng = random.Random(seed)
        count, edges, ends = random_points_game(rng, scale)

        def worths(at):
            moves = edges.get(at, [])
            return {name: points + (value(to) if again else -value(to)) for name, to, points, again in moves}

        @cache
        def value(at):
            return ends[at] if at in ends else max(worths(at).values())

        def after(at, name):
            return next(move[1] for move in edges[at] if move[0] == name)

        check_against(Solver(edges.__getitem__, ends.get), some_order(rng, range(count)), worths, value, after)


def test_the_textbooks_form():
    for seed in SEEDS:
        rng = random.Random(seed)
        count, edges, ends = random_points_game(rng, 1)
        players = [rng.choice(["max", "min"]) for _ in range(count)]

        @cache
        def minimax(at):
            if at in ends:
                return ends[at]
            return (max if players[at] == "max" else min)(minimax(move[1]) for move in edges[at])

        solver = Solver(
            lambda at: [move[:2] for move in edges[at]], utility=ends.get, turn=players.__getitem__, maximizer="max"
        )
        for at in some_order(rng, range(count)):
            assert solver.value(at) == (minimax(at) if players[at] == "max" else -minimax(at))


def test_cycles():
    seen = set()
    for seed in SEEDS:
        rng = random.Random(seed)
        count = rng.randint(2, 30)
        ends = {at: rng.choice([-1, -1, 0, 1]) for at in range(count) if rng.random() < 0.2}
        edges = {
            at: [(name, rng.randrange(count), 0, rng.random() < 0.2) for name in range(rng.randint(1, 3))]
            for at in range(count)
        }
        # Compute the reference values by value iteration. After n passes of the loop, `values` is exact for a variant
        # of the game that is declared a draw after n moves.
        values = [ends.get(at, 0) for at in range(count)]
        for _ in range(count + 1):
            worths = [[values[to] if again else -values[to] for _, to, _, again in edges[at]] for at in range(count)]
            values = [ends.get(at, max(worths[at])) for at in range(count)]

        solver = Solver(edges.__getitem__, ends.get, repeats=True)
        for at in some_order(rng, range(count)):
            assert solver.value(at) == values[at]
            if at not in ends:
                assert list(solver.analyze(at).values()) == worths[at]
                assert worths[at][solver.best_move(at)] == values[at]
                seen.add(values[at])
    assert seen == {-1, 0, 1}


@pytest.mark.parametrize("written", [int, str])
def test_impartial(written):
    for seed in SEEDS:
        rng = random.Random(seed)
        count = rng.randint(2, 25)
        options = {
            written(at): [
                [written(rng.randrange(at)) for _ in range(rng.choice([0, 1, 1, 1, 2, 3]))]
                for _ in range(rng.randint(0, 5) if at else 0)
            ]
            for at in range(count)
        }

        def of_sum(parts):
            total = 0
            for part in parts:
                total ^= grundy(part)
            return total

        @cache
        def grundy(at):
            return min(set(range(7)) - {of_sum(parts) for parts in options[at]})

        def moves(at):
            return [(name, parts[0] if len(parts) == 1 else Parts(*parts)) for name, parts in enumerate(options[at])]

        solver = Solver(moves, impartial=True)
        for at in some_order(rng, options):
            assert solver.grundy(at) == grundy(at)
            assert solver.value(at) == (1 if grundy(at) else -1)
            pair = [at, rng.choice(list(options))]
            assert solver.grundy(Parts(*pair)) == of_sum(pair)
            assert solver.analyze(Parts(*pair)) == {
                (part, name): -1 if of_sum(pair) ^ grundy(part) ^ of_sum(parts) else 1
                for part in pair
                for name, parts in enumerate(options[part])
            }
            # The winner makes the last move.
            assert len(solver.best_line(Parts(*pair))) % 2 == (of_sum(pair) != 0)
