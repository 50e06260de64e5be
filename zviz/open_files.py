"""Each visitor takes four file descriptors, and macOS starts a process with 256."""

import sys
from contextlib import suppress
from functools import cache

_WANTED = (65_536, 24_576, 10_240)  # macOS may refuse the first two, though it names no limit


@cache
def allow_many_open_files() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            if 0 <= soft < limit:
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return
