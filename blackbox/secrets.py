"""Values that came from the environment, which no output may show."""

import json
import re
from dataclasses import replace
from typing import Any

from blackbox.diagnostics import Diagnostic
from blackbox.text import ELLIPSIS

MASK = "***"
_SHORTEST_TELLING_START = 3


class Secrets:
    def __init__(self) -> None:
        self._spellings: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def __bool__(self) -> bool:
        return self._pattern is not None

    def add(self, value: str) -> None:
        value = value.strip()
        if not value or value in self._spellings:
            return
        spellings = {value, re.escape(value), value.replace("\n", "\\n")}
        # A reply is JSON, and its chat components are JSON inside that. Gson also escapes HTML's characters.
        for _ in range(2):
            escaped = {
                json.dumps(s, ensure_ascii=only_ascii)[1:-1]
                for s in spellings
                for only_ascii in (True, False)
            }
            spellings |= escaped | {re.sub("[<>&=']", lambda c: f"\\u{ord(c[0]):04x}", s) for s in escaped}
        self._spellings |= spellings
        self._pattern = re.compile("|".join(map(re.escape, sorted(self._spellings, key=len, reverse=True))))

    def mask(self, text: str) -> str:
        if self._pattern is None:
            return text
        *cut_pieces, rest = self._pattern.sub(MASK, text).split(ELLIPSIS)
        return ELLIPSIS.join([*map(self._mask_cut_end, cut_pieces), rest])

    def _mask_cut_end(self, text: str) -> str:
        """Text that was shortened may end in the first half of a secret."""
        for spelling in self._spellings:
            start = text.find(spelling[:_SHORTEST_TELLING_START], max(0, len(text) - len(spelling)))
            while start >= 0:
                if spelling.startswith(text[start:]):
                    return text[:start] + MASK
                start = text.find(spelling[:_SHORTEST_TELLING_START], start + 1)
        return text

    def mask_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.mask(key): self.mask_value(part) for key, part in value.items()}
        if isinstance(value, list):
            return [self.mask_value(part) for part in value]
        masked = self.mask(str(value))
        return value if masked == str(value) else masked

    def mask_diagnostic(self, diagnostic: Diagnostic) -> Diagnostic:
        texts: dict[str, Any] = {
            part: self.mask(getattr(diagnostic, part)) for part in ("title", "expected", "seen", "hint")
        }
        return replace(diagnostic, **texts)
