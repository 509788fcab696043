"""Reads text files as people save them, and writes files atomically."""

import gzip
import json
import os
import stat
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from epf_reasoning.model.errors import EpfError, LimitError

MAX_FILE_BYTES = 512 * 2**20


def read_bytes(path: str | Path) -> bytes:
    """The content of a file, unpacked if it is gzipped."""
    try:
        with Path(path).open("rb") as file:
            _check_size(os.fstat(file.fileno()).st_size, path)
            packed = file.peek(2)[:2] == b"\x1f\x8b"
            data = (gzip.GzipFile(fileobj=file) if packed else file).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise EpfError(f"{path}: {describe(error)}") from None
    _check_size(len(data), path)
    return data


def _check_size(size: int, path: str | Path) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB; split it")


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16 or UTF-32 unless an encoding is given."""
    try:
        text = data.decode(encoding or json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line, name = data.count(b"\n", 0, error.start) + 1, encoding or error.encoding.upper()
        raise EpfError(f"{source}:{line}: this is not {name} text; save it as UTF-8") from None
    except (LookupError, UnicodeError):
        raise EpfError(f"{source}:1: unknown encoding {encoding}; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_text(path: str | Path) -> str:
    """The text of a file, unpacked if it is gzipped. `-` is standard input."""
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if str(path) == "-" else read_bytes(path)
    _check_size(len(data), path)
    return decode(data, str(path))


def read_json(path: str | Path) -> Any:
    """The value in a JSON file."""
    try:
        return json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise EpfError(f"{path}: this is not JSON: {error}") from None


def read_jsonl(path: str | Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object of a JSON Lines file with its line number. Blank lines are skipped."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "a value is too large or too deeply nested")
            raise EpfError(f"{path}:{number}: {cause}; write one JSON object a line") from None
        if not isinstance(row, dict):
            raise EpfError(f"{path}:{number}: this is not an object; write one JSON object a line")
        yield number, row


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` once it is whole and on disk. An error leaves `path` alone."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".epf-{os.urandom(6).hex()}.tmp")
    try:
        if target.exists() and not target.is_file():  # a device or pipe must not be replaced
            with target.open("wb") as stream:
                yield stream
            return
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise EpfError(f"{path}: cannot write: {describe(error)}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_json(path: Path, value: object, indent: int | None = None) -> None:
    """Write a JSON file atomically, with its folders."""
    make_folder(path.parent)
    with atomic_write(path) as file:
        file.write(json.dumps(value, indent=indent).encode() + b"\n")


def make_folder(path: Path) -> None:
    """Create a folder and those above it."""
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise EpfError(f"{path}: cannot create the folder: {describe(error)}") from None


def describe(error: Exception) -> str:
    """The cause of a file error, without its number or path."""
    cause = getattr(error, "strerror", None) or str(error)
    return cause[:1].lower() + cause[1:]
