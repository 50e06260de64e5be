"""How a command says that it could not read or write a file."""

import sys


def cause_of(error: Exception) -> object:
    return error.strerror if isinstance(error, OSError) else error


def failed(file: str, error: Exception) -> int:
    print(f"zviz: {file}: {cause_of(error)}", file=sys.stderr)
    return 1
