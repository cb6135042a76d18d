"""A hash of the user's own source, which ties a journal, a job or a table to the rules that made it."""

from __future__ import annotations

import hashlib
import site
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path


def source_hash(functions: Iterable[object]) -> int | None:
    """Hashes the source of the user's imported modules.

    A module of Python itself or of an installed package is included only if it defines one of the `functions`.

    The result is None if some of that source cannot be read, as when it was typed at a prompt.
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
    # Paths are left out, so that a job can be worked on in another folder or on another machine.
    return int.from_bytes(hashlib.sha256(b"".join(sorted(set(digests)))).digest()[:8], "big")
