"""A child process that blackbox can always stop, and whose last words it can show."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from blackbox.errors import TargetLost
from blackbox.launch.server_log import parse_line

KEPT_LINES = 200
LONGEST_LINE = 2000  # In bytes. A longer line is kept as several.
_LINES_IN_AN_ERROR = 20

# In a group of its own a child does not get the terminal's Ctrl-C, so teardown can still use it.
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _CREATION_FLAGS = 0


class ChildProcess:
    """Starts at once. Its input stays open until it is stopped, or until blackbox dies."""

    def __init__(
        self,
        name: str,
        argv: Sequence[str | Path],
        *,
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
        listener: Callable[[bytes], None] | None = None,
        encoding: str = "utf-8",
    ) -> None:
        """`listener` gets all that it prints, on another thread."""
        self.name = name
        self._listener = listener
        self._encoding = encoding
        try:
            self._process = subprocess.Popen(
                argv,
                cwd=cwd,
                env={**os.environ, **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                creationflags=_CREATION_FLAGS,
            )
        except OSError as error:
            raise TargetLost(
                f"{name} could not be started: {error.strerror}", hint=f"Check that {argv[0]} runs."
            ) from error
        self._lines: deque[bytes] = deque(maxlen=KEPT_LINES)
        self._group_ended = False
        self._reader = threading.Thread(target=self._drain, args=[self._process.stdout], daemon=True)
        self._reader.start()

    @property
    def exit_code(self) -> int | None:
        code = self._process.poll()
        if code is not None:
            self._kill_group()  # Now, while its number cannot yet belong to another process.
        return code

    @property
    def running(self) -> bool:
        return self.exit_code is None

    def wait(self, seconds: float) -> bool:
        """Whether it ended within that time."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return not self.running

    def last_lines(self) -> list[str]:
        if not self.running:
            self._reader.join(1)  # Its last words may still be in the pipe.
        return [parse_line(line.decode(self._encoding, "replace")).text for line in self._lines.copy()]

    def type_line(self, line: str) -> None:
        """Write to its input. If it has ended, whoever waits for an answer finds that out."""
        assert self._process.stdin
        typed = f"{line}\n".encode(self._encoding, "replace")
        with suppress(OSError, ValueError):
            self._process.stdin.write(typed)
            self._process.stdin.flush()

    def failure(self, what_happened: str, hint: str) -> TargetLost:
        output = "\n".join([line for line in self.last_lines() if line][-_LINES_IN_AN_ERROR:])
        return TargetLost(f"{self.name} {what_happened}", seen=output or "no output", hint=hint)

    def stop(self, grace: float = 2.0) -> None:
        """Close its input, which asks it to end. After `grace` seconds, kill it and all its children."""
        try:
            if self._process.stdin:
                with suppress(OSError):
                    self._process.stdin.close()
            self.wait(grace)
        finally:
            self._kill_group()
            self._process.wait()

    def _drain(self, output: IO[bytes]) -> None:
        with output:
            while line := output.readline(LONGEST_LINE):
                self._lines.append(line)
                if self._listener:
                    self._listener(line)

    def _kill_group(self) -> None:
        if self._group_ended:
            return
        if self._process.returncode is None:
            import psutil

            # Windows has no groups to kill, and elsewhere a child may have left its group.
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
        if sys.platform == "win32":
            self._process.kill()
        else:
            # macOS answers "not permitted" where only zombies are left.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._group_ended = True
