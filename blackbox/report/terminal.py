"""Printing that cannot end a run: any text, any code page, and a reader that has gone away."""

import io
import os
import shutil
import sys
from contextlib import suppress
from typing import Literal, TextIO

from blackbox.text import columns, visible

Style = Literal["bold", "dim", "red", "green", "yellow"]

_STYLE_CODES: dict[Style, int] = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33}
_ERASE_LINE = "\r\x1b[K"


class Terminal:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")
        self.live = stream.isatty() and os.environ.get("TERM") != "dumb" and _accepts_escapes(stream)
        self._coloured = self.live and not os.environ.get("NO_COLOR")
        self._status_shown = False

    def line(self, *pieces: str | tuple[str, Style]) -> None:
        """Print the pieces as one line. Only their style can colour them, never their own text."""
        text = "".join(visible(piece) if isinstance(piece, str) else self._paint(*piece) for piece in pieces)
        self._write(f"{_ERASE_LINE}{text}\n" if self._status_shown else f"{text}\n")
        self._status_shown = False

    def status(self, text: str) -> None:
        """On a terminal, show one line until the next replaces it."""
        if not self.live:
            return
        # A line that wraps could not be erased.
        room = shutil.get_terminal_size().columns - 1
        encoding = self._stream.encoding
        shown = visible(text[:room]).expandtabs().encode(encoding, "backslashreplace").decode(encoding)
        while (excess := columns(shown) - room) > 0:
            shown = shown[: -max(1, excess // 2)]
        self._write(_ERASE_LINE + self._paint(shown, "dim"))
        self._status_shown = True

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
    """A Windows console obeys escape sequences only after it has been asked to."""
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
