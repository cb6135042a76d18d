"""Runs the examples of the README, and compares their output with the output that the README shows."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

MANUAL = (Path(__file__).parent.parent / "README.md").read_text()
SOLUTION = """
import sys
for line in sys.stdin:
    a, b = map(int, line.split())
    print("LOSE" if min(a, b) == int(abs(a - b) * (1 + 5**0.5) / 2) else "WIN")
"""


def blocks(heading, language):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    found = re.findall(f"```{language}\n(.*?)```", section, re.DOTALL)
    assert found
    return "".join(found)


def printed(folder, source, *words):
    (folder / "example.py").write_text(source)
    command = [sys.executable, "example.py", *words]
    return subprocess.check_output(command, cwd=folder, stdin=subprocess.DEVNULL, text=True, timeout=100)


def test_who_wins(tmp_path):
    (tmp_path / "a.out").write_text(f"#!{sys.executable}{SOLUTION}")
    (tmp_path / "a.out").chmod(0o755)
    assert printed(tmp_path, blocks("Who wins?", "python")) == blocks("Who wins?", "text")


def test_the_board_game(tmp_path):
    heading = "A board game, as a program"
    for example in blocks(heading, "console").split("$ python3 tictactoe.py")[1:]:
        words, output = example.split("\n", 1)
        assert printed(tmp_path, blocks(heading, "python"), *shlex.split(words)) == output


def test_the_bot_is_beaten(tmp_path):
    (tmp_path / "tictactoe.py").write_text(blocks("A board game, as a program", "python"))
    (tmp_path / "bot.py").write_text(blocks("Grade a bot", "python"))
    command = [sys.executable, "tictactoe.py", "grade", "--send", "positions", "--", sys.executable, "bot.py"]
    graded = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=100)
    assert graded.returncode == 4 and "can be beaten" in graded.stdout


def test_chess(tmp_path):
    assert printed(tmp_path, blocks("A chess position", "python")) == blocks("A chess position", "text")


def test_values(tmp_path):
    heading = "What the values mean"
    assert printed(tmp_path, blocks(heading, "python")) == blocks(heading, "text")
