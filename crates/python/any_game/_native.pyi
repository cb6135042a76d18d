from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, SupportsInt, final

from ._text import PositionText

__all__ = ["Parts", "Solver", "run_program"]

@final
class Parts:
    """A position that consists of independent parts, such as the heaps in Nim. The game must be impartial."""

    def __new__(cls, *positions: Hashable) -> Parts: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Solver:
    """Proves the values and best moves of one game. `help(Solver)` describes the arguments."""

    def __new__(
        cls,
        moves: Callable[[Any], Iterable[Sequence[Any]]],
        outcome: Callable[[Any], SupportsInt | None] | None = None,
        *,
        win: int | None = None,
        impartial: bool = False,
        repeats: bool = False,
        utility: Callable[[Any], SupportsInt | None] | None = None,
        turn: Callable[[Any], object] | None = None,
        maximizer: object = None,
        draw: Callable[[Any], str] | None = None,
        memory: int | str | None = None,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> Solver: ...
    def value(self, position: Hashable) -> int:
        """Returns the value for the player to move."""

    def best_move(self, position: Hashable) -> Any:
        """Returns the name of a best move (the first one, if several tie), or None if the game is over."""

    def analyze(self, position: Hashable) -> dict[Any, int]:
        """Returns a dict from each move's name to its value for the player who makes it."""

    def best_line(self, position: Hashable) -> list[Any]:
        """Returns a line of best play to the end of the game, as a list of move names."""

    def grundy(self, position: Hashable) -> int:
        """Returns the Grundy value of a position of an impartial game."""

    def explain(self, position: Hashable) -> str:
        """Returns a report: the position, the value of each move, the result in words, and a line of best play."""

def run_program(
    name: str,
    arguments: Sequence[str],
    solver: Solver,
    start: Hashable,
    position_text: PositionText,
    source_hash: int | None,
) -> int: ...
