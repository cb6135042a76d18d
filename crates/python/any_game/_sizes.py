"""Measures how much memory a position, or a move's name, uses."""

from __future__ import annotations

import gc
import sys
from enum import Enum
from types import FunctionType, ModuleType

# Objects of these types exist whether or not a position refers to them, so their size is not counted.
_NOT_OWNED = (type, ModuleType, FunctionType, Enum)
_WITHOUT_CONTENTS = (int, str, bytes, float)
_CONTAINERS = (tuple, frozenset, list, dict, set)
# `sys.getsizeof` leaves out the space for an instance's attributes.
_BYTES_FOR_ATTRIBUTES = 64
_LEAST_SHARE = 1 / 1000
_MOST_OBJECTS = 100_000


def owned_bytes(root: object) -> int:
    """Returns the size of `root` in bytes, plus its share of every object that it refers to.

    For example, if four boards share a row, each board is charged a quarter of the row's size.
    """
    if type(root) in _WITHOUT_CONTENTS:
        return sys.getsizeof(root)
    total = 0.0
    waiting = [(root, 1.0)]
    seen = {id(root)}
    while waiting and len(seen) < _MOST_OBJECTS:
        item, share = waiting.pop()
        total += share * sys.getsizeof(item)
        if not isinstance(item, _WITHOUT_CONTENTS + _CONTAINERS):
            total += share * _BYTES_FOR_ATTRIBUTES
        # Each object's size is divided among the references to it. But `sys.getrefcount` also counts the temporary
        # references that this function makes. A fresh `object()` has only those temporary references. So append one,
        # and subtract its count, `counts[-1]`, from the other counts.
        contents = [*gc.get_referents(item), object()]
        counts = list(map(sys.getrefcount, contents))
        for inner, count in zip(contents[:-1], counts):
            inner_share = share / max(count - counts[-1], 1)
            if inner_share >= _LEAST_SHARE and id(inner) not in seen and not isinstance(inner, _NOT_OWNED):
                seen.add(id(inner))
                waiting.append((inner, inner_share))
    return round(total)
