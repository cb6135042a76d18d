"""Hashes the user's source code.

The commands that `run` provides record this hash in the files that they write. They refuse to load a file that was made
with different source code.
"""

from __future__ import annotations

import hashlib
import site
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path


def source_hash(functions: Iterable[object]) -> int | None:
    """Hashes the source of the user's imported modules.

    A module from the standard library or an installed package is included only if it defines one of the `functions`.

    Returns None if some of the source cannot be read, for example because it was typed at an interactive prompt.
    """
    folders = [sysconfig.get_path("stdlib"), sysconfig.get_path("platstdlib"), site.getusersitepackages()]
    folders += site.getsitepackages()
    libraries = [Path(folder).resolve() for folder in folders] + [Path(__file__).resolve().parent]
    with_rules = {"__main__"} | {getattr(function, "__module__", None) for function in functions}
    with_rules.discard("builtins")

    digests = []
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(file, str):
            if name == "__main__":
                return None
            continue
        path = Path(file).resolve()
        if name in with_rules or not any(path.is_relative_to(library) for library in libraries):
            try:
                digests.append(hashlib.sha256(path.read_bytes()).digest())
            except OSError:
                return None
    # File paths are not hashed, so the hash stays the same in another folder or on another machine.
    return int.from_bytes(hashlib.sha256(b"".join(sorted(set(digests)))).digest()[:8], "big")
