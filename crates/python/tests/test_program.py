"""Tests the command-line programs that `run` creates."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

KAYLES = (Path(__file__).parent.parent / "examples/kayles.py").read_text()
TAKE = """
from any_game import run

def moves(heap):
    return [(f"take {count}", heap - count) for count in (1, 2) if count <= heap]
"""
NIM = """
from any_game import run

def moves(heaps):
    for at, heap in enumerate(heaps):
        for left in range(heap):
            yield f"{at}:{left}", heaps[:at] + (left,) + heaps[at + 1:]

run((3, 5, 6, 7), moves)
"""
CARDS = """
from any_game import run

def moves(position):
    row, player = position
    other = "Bo" if player == "Ann" else "Ann"
    yield "left", (row[1:], player if row[0] == 1 else other), row[0]
    yield "right", (row[:-1], player if row[-1] == 1 else other), row[-1]

run(((1, 9, 2, 3), "Ann"), moves, utility=lambda p: None if p[0] else 0, turn=lambda p: p[1], maximizer="Bo")
"""


@pytest.fixture
def run(tmp_path):
    def run(source, *words, typed="", status=0, hash_seed="random"):
        (tmp_path / "game.py").write_text(source)
        done = subprocess.run(
            [sys.executable, "game.py", *words],
            cwd=tmp_path,
            env={**os.environ, "PYTHONHASHSEED": hash_seed, "NO_COLOR": "1"},
            input=typed,
            capture_output=True,
            text=True,
            timeout=100,
        )
        assert done.returncode == status, done
        assert "Game::" not in done.stdout + done.stderr
        return done.stderr if status else done.stdout

    return run


def test_kayles_has_the_published_values(run):
    values = run(KAYLES, "grundy", "--upto", "150")
    assert "\n70 6\n71 7\n" in values and "period 12 from 71" in values
    assert run(KAYLES, "grundy", "--position", "Parts(5, 3)") == "Parts(5, 3) 7\n"


def test_positions_are_literals(run):
    script = TAKE + "run(5, moves)"
    assert json.loads(run(script, "--json", "--position", "4"))["position"] == "4"
    assert run(script, typed="position 3\nstart\n") == "value -1 for A; best move take 1\nvalue 1 for A; best move take 2\n"
    assert "a Python literal, such as 5" in run(script, "--position", "four", status=2)
    assert "cannot be hashed" in run(script, "--position", "[4]", status=2)
    assert "parse=str" in run(TAKE + "run('01', lambda _: [])", "--position", "10", status=2)
    assert "parse=" in run(TAKE + "run(frozenset(), lambda _: [])", "--position", "1", status=2)
    assert run(TAKE + "run(5, moves, parse=len)", "--position", "|||").startswith("value -1")


def test_the_players_have_their_own_names(run):
    assert run(CARDS) == "value 9 for Ann; best move left\n"
    game = run(CARDS, "play", typed="middle\nleft\nleft\nleft\n")
    assert "You are Ann." in game
    assert "Legal moves: left; right\n" in game
    assert "Score: Bo has 0, Ann has 1.\n" in game
    assert "Score: Bo has 3, Ann has 12.\n\nGame over: Ann wins by 9." in game


def test_an_earlier_lead_is_not_shown_as_points(run):
    script = "from any_game import run\nrun(4, lambda n: [('a', n - 1, n)], lambda n: None if n else 0)"
    game = run(script, "play", "--after", "a;a", typed="quit\n")
    assert "Score since play began: A has 0, B has 0. Before that, A led by 1.\n" in game


def test_a_bot_is_graded(run):
    bot = "import sys\nfor line in sys.stdin: print('take', int(line.split()[1]) % {} or 1)"
    grade = ["grade", "--send", "positions", "--", sys.executable, "-c"]
    assert "plays perfectly" in run(TAKE + "run(10, moves)", *grade, bot.format(3))
    run(TAKE + "run(10, moves)", *grade, bot.format(1), status=4)


def test_an_exception_has_its_traceback_and_a_print_does_no_harm(run):
    errors = run(TAKE + "run(5, lambda heap: moves(heap) if 1 / (heap - 2) else [])", status=1)
    assert "in <lambda>" in errors and errors.endswith("ZeroDivisionError: division by zero\n")
    assert run(TAKE + "run(3, lambda heap: print(heap) or moves(heap))") == "value -1 for A; best move take 1\n"


def test_error_messages_use_python_terms(run):
    assert "repeats=True" in run(TAKE + "run(0, lambda at: [('a', 1 - at)])", status=1)
    assert "10**9" in run(TAKE + "run(3, moves, lambda heap: None if heap else 2**40)", status=1)
    assert "return the board as one str" in run(TAKE + "run(3, moves, draw=lambda _: None)", "explain", status=1)


@pytest.mark.parametrize(
    "write, read",
    [(["--journal", "kept"], ["--journal", "kept"]), (["table", "--output", "kept"], ["--table", "kept"])],
)
def test_stored_work_is_tied_to_the_source(run, tmp_path, write, read):
    script = "from rules import *\nrun(20, moves)"
    (tmp_path / "rules.py").write_text(TAKE)
    run(script, *write)
    assert run(script, *read) == "value 1 for A; best move take 2\n"
    (tmp_path / "rules.py").write_text(TAKE + "# A comment.\n")
    assert "--same-rules" in run(script, *read, status=1)
    assert run(script, *read, "--same-rules") == "value 1 for A; best move take 2\n"


def test_jobs_are_worked_on_by_another_process(run, tmp_path):
    jobs = run(NIM, "split", "--journal", "log", "--jobs", "2", "--node-limit", "200").split()
    assert jobs
    with open(tmp_path / "log", "a") as log:
        log.writelines(run(NIM, "work", job) for job in jobs)
    # The XOR of the heap sizes is 3 ^ 5 ^ 6 ^ 7 = 7, so a winning move reduces some heap from n to n ^ 7. The heap
    # at index 0 would grow from 3 to 4. The heap at index 1 shrinks from 5 to 2, and that move is named 1:2.
    assert run(NIM, "--journal", "log") == "value 1 for A; best move 1:2\n"


def test_moves_from_a_set_have_to_be_sorted_for_stored_work(run):
    script = TAKE + "run(30, lambda heap: set(moves(heap)))"
    run(script, "prove", "--output", "proof", hash_seed="1")
    assert "verified" in run(script, "verify", "proof", hash_seed="1")
    assert "sort them" in run(script, "verify", "proof", hash_seed="2", status=1)
    run(script, "table", "--output", "table", hash_seed="1")
    assert "sort them" in run(script, "--table", "table", hash_seed="2", status=1)


def test_ctrl_c_leaves_the_case_unproven(tmp_path):
    script = TAKE + "run(10**12, lambda heap: heap == 10**12 - 5000 and print('deep') or moves(heap))"
    (tmp_path / "game.py").write_text(script)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "game.py"], cwd=tmp_path, text=True, **pipes) as child:
        assert child.stderr.readline() == "deep\n"
        child.send_signal(signal.SIGINT)
        output, _ = child.communicate(timeout=100)
    assert child.returncode == 3 and output.startswith("unproven")
