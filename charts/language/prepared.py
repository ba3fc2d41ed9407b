"""Tables that take seconds to build from our own files, and that `prepare` builds once.

They are kept in the user's cache folder, under a fingerprint of the code and its data. If the file
is missing, damaged or of other code, everything is worked out as if there were none.
"""

import hashlib
import marshal
import os
import pickle
import re
import sys
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, TypeVar, TypeVarTuple

import platformdirs

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

_ROOT = Path(__file__).resolve().parents[2]
PACKAGES = tuple(_ROOT / name for name in ("astroagent", "charts", "chat", "guardrails"))
# One for each installation, so that two of them do not keep undoing each other's work.
FILE = platformdirs.user_cache_path("astroagent") / (
    f"tables-{hashlib.sha256(bytes(_ROOT)).hexdigest()[:16]}.pickle"
)
# The last format that writes equal values alike, whether or not they are one object.
_MARSHAL_VERSION = 2

_made: dict[bytes, bytes] = {}


def prepared(build: Callable[[*Args], Result]) -> Callable[[*Args], Result]:
    """For a function of plain values and the shipped files alone. Never of what a user wrote."""
    name = f"{build.__module__}.{build.__qualname__}"

    @wraps(build)
    def recall(*args: *Args) -> Result:
        call: Any = (name, args)
        key = hashlib.sha256(marshal.dumps(call, _MARSHAL_VERSION)).digest()
        if stored := _stored().get(key):
            recalled: Result = pickle.loads(stored)
            return recalled
        result = build(*args)
        if not is_current():
            _made[key] = pickle.dumps(result)
        return result

    return recall


def compiled(source: str, flags: int = 0) -> re.Pattern[str]:
    """`re.compile`, for one of our long patterns. Pickled whole, it would be compiled again."""
    try:
        regex: re.Pattern[str] = import_module("_sre").compile(
            source, *_program(source, int(flags))
        )
    except (ImportError, AttributeError, TypeError):
        # These steps of `re.compile` are not public, and another Python may have others.
        return re.compile(source, flags)
    return regex


def is_current() -> bool:
    return bool(_stored())


def save(use: Callable[[], object]) -> None:
    """Keep the tables that this process has built by the end of `use`. Raises OSError."""
    FILE.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Opened first, so that a folder which cannot be written costs no time.
    with NamedTemporaryFile(dir=FILE.parent, delete=False) as draft:
        try:
            use()
            body = marshal.dumps(_made)
            draft.write(_seal(body) + body)
            draft.close()
            Path(draft.name).replace(FILE)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    _made.clear()
    _stored.cache_clear()


@prepared
def _program(source: str, flags: int) -> tuple[Any, ...]:
    parsed = import_module("re._parser").parse(source, flags)
    code = [int(step) for step in import_module("re._compiler")._code(parsed, flags)]
    state = parsed.state
    named = {number: name for name, number in state.groupdict.items()}
    names = tuple(map(named.get, range(state.groups)))
    return flags | state.flags, code, state.groups - 1, state.groupdict, names


@cache
def _stored() -> dict[bytes, bytes]:
    size = len(_seal(b""))
    try:
        whole = FILE.read_bytes()
    except OSError:
        return {}
    body = whole[size:]
    return marshal.loads(body) if whole[:size] == _seal(body) else {}


def _seal(body: bytes) -> bytes:
    return hashlib.sha256(_fingerprint() + body).digest()


@cache
def _fingerprint() -> bytes:
    """By each file's size and time, as Python does for its own compiled files."""
    seen = []
    for package in PACKAGES:
        for folder, inner, names in os.walk(package):
            inner[:] = set(inner) - {"tests", "__pycache__"}
            for name in names:
                if name.endswith((".py", ".toml")):
                    status = Path(folder, name).stat()
                    seen.append((folder, name, status.st_size, status.st_mtime_ns))
    return repr((sys.version, sorted(seen))).encode()
