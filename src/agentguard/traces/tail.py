"""Following the file to which a collector writes spans, one JSON export a line."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from agentguard.core.errors import UsageError
from agentguard.traces.otlp import NotOtlp, read_json
from agentguard.traces.receiver import LARGEST_EXPORT, TOO_LARGE, Sink

_SECONDS_BETWEEN_READS = 0.05
_CHUNK = 2**20
_REMEMBERED = 256


class Tail:
    """It holds the file open only while it reads, so that the collector can rename it on any system."""

    def __init__(self, path: Path, sink: Sink) -> None:
        """What the file already holds is passed over, since no turn of this run can be in it."""
        self._path = path
        self._sink = sink
        self._inode: int | None = None
        self._offset = 0
        self._last_bytes = b""
        """Those before the offset. If they change, the file has been emptied and written again."""
        self._line = bytearray()
        self._skips_the_line = False
        if path.exists():
            with path.open("rb") as file:
                status = os.fstat(file.fileno())
                file.seek(max(0, status.st_size - _REMEMBERED))
                self._inode, self._last_bytes, self._offset = status.st_ino, file.read(), file.tell()
            self._skips_the_line = self._last_bytes[-1:] not in (b"", b"\n")

    def read(self) -> None:
        """Pass on each line that has been completed since the last time."""
        try:
            inode = self._path.stat().st_ino
            if self._inode not in (None, inode):
                self._finish_the_rotated_file()
                self._start_again()
            self._inode = inode
            self._read_on(self._path)
        except FileNotFoundError:
            pass  # The collector has not made it yet, or is rotating it.
        except OSError as error:
            self._sink.refused(f"the file cannot be read: {error.strerror}")

    def _finish_the_rotated_file(self) -> None:
        with os.scandir(self._path.resolve().parent) as entries:
            renamed = [Path(entry.path) for entry in entries if entry.inode() == self._inode]
        for path in renamed[:1]:
            self._read_on(path)

    def _start_again(self) -> None:
        self._offset, self._last_bytes, self._line, self._skips_the_line = 0, b"", bytearray(), False

    def _read_on(self, path: Path) -> None:
        with path.open("rb") as file:
            file.seek(self._offset - len(self._last_bytes))
            if file.read(len(self._last_bytes)) != self._last_bytes:
                self._start_again()
                file.seek(0)
            for chunk in iter(lambda: file.read(_CHUNK), b""):
                self._offset += len(chunk)
                self._last_bytes = (self._last_bytes + chunk)[-_REMEMBERED:]
                *ends, rest = chunk.split(b"\n")
                for end in ends:
                    self._extend_the_line(end)
                    self._end_the_line()
                self._extend_the_line(rest)

    def _extend_the_line(self, piece: bytes) -> None:
        if not self._skips_the_line:
            self._line += piece
        if len(self._line) > LARGEST_EXPORT:
            self._line, self._skips_the_line = bytearray(), True
            self._sink.refused(TOO_LARGE)

    def _end_the_line(self) -> None:
        # A writer that keeps its place in an emptied file leaves zeros before it.
        line = self._line.lstrip(b"\0").decode(errors="replace")
        self._line, self._skips_the_line = bytearray(), False
        try:
            self._sink.add(read_json(line))
        except NotOtlp:
            self._sink.refused("a line of the file is not OTLP JSON; each export must be one line, in UTF-8")


@asynccontextmanager
async def following(path: Path, sink: Sink) -> AsyncIterator[None]:
    """Read spans from a file as it grows. It need not exist yet. Raise UsageError if it cannot be read."""
    try:
        tail = Tail(path, sink)
    except OSError as error:
        problem = f"target.traces.file: {path} cannot be read: {error.strerror}."
        raise UsageError(f"{problem} Name the file that the collector writes.") from None

    async def follow() -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_READS)
            tail.read()

    task = asyncio.create_task(follow())
    try:
        yield
    finally:
        task.cancel()
