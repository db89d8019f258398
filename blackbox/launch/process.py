"""A child process that blackbox can always stop, and whose last words it can show."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from blackbox.errors import TargetLost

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
    ) -> None:
        self.name = name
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
        return [line.decode(errors="replace").rstrip() for line in self._lines.copy()]

    def failure(self, what_happened: str, hint: str) -> TargetLost:
        output = "\n".join([line for line in self.last_lines() if line][-_LINES_IN_AN_ERROR:])
        return TargetLost(f"{self.name} {what_happened}", seen=output or "no output", hint=hint)

    def stop(self, grace: float = 2.0) -> None:
        """Close its input, which asks it to end. After `grace` seconds, kill it and all its children."""
        try:
            if self._process.stdin:
                self._process.stdin.close()
            self.wait(grace)
        finally:
            self._kill_group()
            self._process.wait()

    def _drain(self, output: IO[bytes]) -> None:
        with output:
            while line := output.readline(LONGEST_LINE):
                self._lines.append(line)

    def _kill_group(self) -> None:
        if self._group_ended:
            return
        if sys.platform == "win32":
            import psutil

            # Windows cannot kill a group, and the children can be found only while their parent lives.
            with suppress(psutil.Error):
                for child in psutil.Process(self._process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
            self._process.kill()
        else:
            # macOS answers "not permitted" where only zombies are left.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._group_ended = True
