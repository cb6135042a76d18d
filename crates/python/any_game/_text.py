"""Converts positions to and from text. The text is used by `--position`, in input files and in JSON output."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable

from ._native import Parts

_NUMBERS = (int, bool, float)
_LITERALS = (*_NUMBERS, str, bytes, tuple, type(None))


class PositionText:
    """Converts positions to and from text. The text is a Python literal, unless the user gave a `parse` function."""

    def __init__(self, start: Hashable, parse: Callable[[str], Hashable] | None) -> None:
        self._example = next(iter(start), None) if isinstance(start, Parts) else start
        self._parse = parse

    def read(self, text: str) -> Hashable:
        """Parses `text` as a position. The message of any exception is shown to the user."""
        if self._parse is not None:
            try:
                return self._parse(text)
            except Exception as error:
                raise ValueError(f"parse() raised {error!r}") from error
        if type(self._example) not in _LITERALS:
            kind = type(self._example).__name__
            raise ValueError(f"a {kind} cannot be written as a Python literal; give run() a parse= function")
        try:
            tree = ast.parse(text.strip(), mode="eval").body
            if isinstance(tree, ast.Call) and ast.unparse(tree.func) == "Parts" and not tree.keywords:
                return Parts(*map(self._literal, tree.args))
            return self._literal(tree)
        except (SyntaxError, ValueError):
            is_text = isinstance(self._example, str)
            fix = "put quotes around it, or give run() parse=str" if is_text else "write it in that form"
            raise ValueError(f"a position is a Python literal, such as {self._example!r}; {fix}") from None

    def _literal(self, tree: ast.expr) -> Hashable:
        position: Hashable = ast.literal_eval(tree)
        # This game's positions are strings. If the user types digits without quotes, they parse as a number, which
        # would be a different position from the intended string. So reject the number.
        if isinstance(self._example, str) and isinstance(position, _NUMBERS):
            raise ValueError
        return position

    def write(self, position: Hashable) -> str | None:
        """Returns `position` as text, or None if that text would not parse back to the same position."""
        text = repr(position) if self._parse is None else str(position)
        try:
            reads_back = text.isprintable() and self.read(text) == position
        except ValueError:
            return None
        return text if reads_back else None
