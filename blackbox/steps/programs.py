"""Running a local program with limits on its time and its output."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from blackbox.errors import StepFailed

OUTPUT_LIMIT = 2**20
_POLL_SECONDS = 0.01
_READ_BY_CMD = re.compile(r'[&|<>^%!"\r\n]')


def run_program(
    argv: Sequence[str], folder: Path, seconds: float, sleep: Callable[[float], None]
) -> dict[str, Any]:
    """Raises OSError when it cannot start, and TimeoutExpired when it had to be stopped."""
    is_path = bool(os.path.dirname(argv[0]))  # noqa: PTH120 - Path would drop the "./"
    program = shutil.which(str(folder.absolute() / argv[0]) if is_path else argv[0]) or argv[0]
    if program.lower().endswith((".bat", ".cmd")) and any(map(_READ_BY_CMD.search, argv[1:])):
        raise ValueError(
            "Windows runs a batch file through cmd.exe, which would read an argument as commands"
        )
    # Python on Windows would otherwise write to a file in the system's code page.
    environment = {"PYTHONIOENCODING": "utf-8", **os.environ}
    deadline = time.monotonic() + seconds
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        process = subprocess.Popen(
            [program, *argv[1:]],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
        )
        try:
            while process.poll() is None:
                _refuse_flood(stdout, stderr)
                if time.monotonic() > deadline:
                    raise subprocess.TimeoutExpired(program, seconds)
                sleep(_POLL_SECONDS)
        finally:
            if process.poll() is None:
                _kill_with_children(process)
        _refuse_flood(stdout, stderr)
        return {"exit_code": process.returncode, "stdout": _text(stdout), "stderr": _text(stderr)}


def _refuse_flood(*outputs: IO[bytes]) -> None:
    if any(os.fstat(output.fileno()).st_size > OUTPUT_LIMIT for output in outputs):
        raise StepFailed(
            f"The program printed more than the limit of {OUTPUT_LIMIT // 2**20} MiB",
            hint="Make it print less.",
        )


def _text(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read().decode(errors="replace").replace("\r\n", "\n").strip()


def _kill_with_children(process: "subprocess.Popen[bytes]") -> None:
    import psutil

    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    process.kill()
    process.wait()
