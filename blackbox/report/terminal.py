"""Printing that never raises, whatever the text or the code page, and even to a closed pipe."""

import io
import os
import shutil
import sys
from contextlib import suppress
from typing import Literal, TextIO

from blackbox.report.workflow_commands import escape_commands, on_github
from blackbox.results import Outcome
from blackbox.text import ELLIPSIS, columns, visible

Style = Literal["bold", "dim", "red", "green", "yellow"]

OUTCOME_STYLES: dict[Outcome, Style] = {
    Outcome.PASSED: "green",
    Outcome.FAILED: "red",
    Outcome.ERROR: "red",
    Outcome.SKIPPED: "yellow",
    Outcome.NOT_RUN: "yellow",
}

_STYLE_CODES: dict[Style, int] = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_ERASE_LINE = "\r\x1b[K"
_LEAST_ROOM = 10


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._on_github = on_github()
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            # On GitHub's Windows machines a pipe would get code page 1252, which has no Chinese.
            stream.reconfigure(encoding="utf-8" if self._on_github else None, errors="backslashreplace")
        self.live = stream.isatty() and os.environ.get("TERM") != "dumb" and _accepts_escapes(stream)
        is_forced = os.environ.get("FORCE_COLOR", "") not in ("", "0", "false")
        self._coloured = (self.live or is_forced) and not os.environ.get("NO_COLOR")
        self._status_shown = False

    def line(self, *pieces: str | tuple[str, Style]) -> None:
        """Print the pieces as one line. Escape sequences and GitHub commands in them are made harmless."""
        text = "".join(visible(piece) if isinstance(piece, str) else self._paint(*piece) for piece in pieces)
        text = escape_commands(text) if self._on_github else text
        self._write(f"{_ERASE_LINE}{text}\n" if self._status_shown else f"{text}\n")
        self._status_shown = False

    def workflow_command(self, command: str) -> None:
        self._write(f"{command}\n")

    def status(self, text: str) -> None:
        """On a terminal, show one line until the next replaces it."""
        if self.live:
            # A line that wraps could not be erased.
            shown = self.fitted(escape_commands(text) if self._on_github else text)
            self._write(_ERASE_LINE + self._paint(shown, "dim"))
            self._status_shown = True

    def clear_status(self) -> None:
        if self._status_shown:
            self._write(_ERASE_LINE)
            self._status_shown = False

    def fitted(self, text: str, beside: int = 0) -> str:
        """Cut the text so that it and `beside` more columns fit on a line. Text for a pipe is not cut."""
        if not self.live:
            return text
        room = max(shutil.get_terminal_size().columns - 1 - beside, _LEAST_ROOM)
        encoding = self._stream.encoding
        shown = visible(text[: room + 1]).replace("\t", " ")
        shown = shown.encode(encoding, "backslashreplace").decode(encoding)
        width = len if shown.isascii() else columns
        if width(shown) <= room:
            return shown
        while (excess := width(shown) + len(ELLIPSIS) - room) > 0:
            shown = shown[: -max(1, excess // 2)]
        return shown + ELLIPSIS

    def _paint(self, text: str, style: Style) -> str:
        return f"\x1b[{_STYLE_CODES[style]}m{visible(text)}\x1b[0m" if self._coloured else visible(text)

    def _write(self, text: str) -> None:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            # Python flushes once more as it exits, and a failure there would change the exit code.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())


def _accepts_escapes(stream: TextIO) -> bool:
    """Switch on escape sequences in a Windows console, and return whether the stream obeys them."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        virtual_terminal_processing = 0x0004
        kernel = ctypes.windll.kernel32
        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno())), ctypes.c_ulong()
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | virtual_terminal_processing)
        )
    return True
