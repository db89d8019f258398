"""Where the approved picture of a screenshot is kept."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

FOLDER = "baselines"
SCENARIO_SUFFIXES = (".yaml", ".yml", ".json")

# What Windows refuses in a file name. Escaping a last dot also disarms "." and "..".
_UNPORTABLE = re.compile(
    r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|[. ]\Z|\A(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|\Z)).',
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Baseline:
    scenario: Path
    name: str
    profile: str
    case: str | None = None

    @property
    def folder(self) -> Path:
        return self.scenario.parent / FOLDER

    @property
    def parts(self) -> tuple[str, ...]:
        """The way from `folder` to the file, without `.png`."""
        folders = [self.scenario.stem, *([self.case] if self.case else [])]
        return tuple(portable(part) for part in (*folders, f"{self.name}.{self.profile}"))

    @property
    def path(self) -> Path:
        return self.folder / ("/".join(self.parts) + ".png")


def portable(name: str) -> str:
    """A name for one file or folder on any system. Only what has to be is escaped, as in a URL."""
    return _UNPORTABLE.sub(lambda found: f"%{ord(found[0]):02X}", name)


def folded(name: str) -> str:
    """Names with the same folded form are one file on Windows or macOS."""
    return unicodedata.normalize("NFC", name).casefold()
