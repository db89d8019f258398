"""A screenshot against its baseline: the verdict, the pictures for the report, and the candidate."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from blackbox.diagnostics import Diagnostic
from blackbox.errors import StepFailed
from blackbox.files import shown_path
from blackbox.results import Picture
from blackbox.visual import candidates
from blackbox.visual.baselines import Baseline
from blackbox.visual.compare import Difference, compare, count_compared, draw_difference
from blackbox.visual.pictures import store_picture
from blackbox.visual.png import Png, UnreadablePng, read_limited
from blackbox.visual.regions import Region

DEFAULT_TOLERANCE = 8
_AREAS_NAMED = 4


@dataclass(frozen=True, slots=True)
class Limits:
    tolerance: int = DEFAULT_TOLERANCE
    max_pixels: int = 0


@dataclass(frozen=True, slots=True)
class Finding:
    """What a comparison found. Nothing is written until `Judge.conclude`, so a shot can be taken again."""

    state: str  # matched, different, resized, missing, unreadable (the baseline) or blank (the screenshot)
    actual: Png
    region: Region
    expected: Png | None = None
    difference: Difference | None = None
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Judge:
    baseline: Baseline
    limits: Limits
    report_dir: Path
    drawn: bool = False

    def attach(self, shot: Png, region: Region) -> Picture:
        return self._picture("attached", shot.crop(region.area))

    def examine(self, shot: Png, region: Region) -> Finding:
        self._require_possible_failure(region)
        actual = shot.crop(region.area)
        if shot.is_blank:
            return Finding("blank", actual, region)
        try:
            content = read_limited(self.baseline.path)
            if content == actual.content:
                return Finding("matched", actual, region)
            expected = Png.decode(content)
        except FileNotFoundError:
            return Finding("missing", actual, region)
        except OSError as error:
            return Finding("unreadable", actual, region, detail=f"cannot be read: {error.strerror}")
        except UnreadablePng as error:
            return Finding("unreadable", actual, region, detail=str(error))
        if expected.image.size != actual.image.size:
            return Finding("resized", actual, region, expected)
        difference = compare(expected.image, actual.image, self.limits.tolerance, region.ignored)
        state = "different" if difference.pixels > self.limits.max_pixels else "matched"
        return Finding(state, actual, region, expected, difference)

    def conclude(self, finding: Finding) -> tuple[Picture, Diagnostic | None]:
        """Write the report's pictures, and leave or withdraw the candidate."""
        if finding.state in ("blank", "unreadable"):
            return self._picture("unusable", finding.actual), self._why_unusable(finding)
        picture = self._picture("different" if finding.state == "resized" else finding.state, finding.actual)
        picture.differing_pixels = finding.difference.pixels if finding.difference else 0
        if finding.state == "matched":
            candidates.withdraw(self.report_dir, self.baseline)
            return picture, None
        candidate = candidates.propose(self.report_dir, self.baseline, finding.actual.content, finding.state)
        picture.candidate = candidate.name
        name, path = self.baseline.name, shown_path(self.baseline.path)
        if finding.expected is None:
            return picture, Diagnostic(
                f"The screenshot '{name}' has no baseline yet",
                expected=path,
                hint=self._how_to_approve(candidate, shown_path(candidate.picture)),
            )
        picture.expected = store_picture(self.report_dir, finding.expected.content)
        if finding.difference is None:
            return picture, Diagnostic(
                f"The screenshot '{name}' is not the size of its baseline",
                expected=f"{_size(finding.expected)}, as {path}",
                seen=_size(finding.actual),
                hint="The menu's shape, the region, the game's window or its GUI scale has changed.\n"
                + self._how_to_approve(candidate, shown_path(candidate.picture)),
            )
        areas = finding.difference.areas()
        diff = draw_difference(finding.actual.image, finding.difference, areas, finding.region.ignored)
        picture.diff = store_picture(self.report_dir, Png.encode(diff).content)
        picture.areas = [(area.x, area.y, area.width, area.height) for area in areas]
        places = list(dict.fromkeys(map(finding.region.describe, areas)))
        more = f" and {len(places) - _AREAS_NAMED} more" if len(places) > _AREAS_NAMED else ""
        allowed = f", give or take {self.limits.max_pixels:,} pixels" if self.limits.max_pixels else ""
        pixels = (
            "1 pixel differs"
            if picture.differing_pixels == 1
            else f"{picture.differing_pixels:,} pixels differ"
        )
        return picture, Diagnostic(
            f"The screenshot '{name}' differs from its baseline",
            expected=path + allowed,
            seen=f"{pixels}, in {', '.join(places[:_AREAS_NAMED])}{more}",
            hint=self._how_to_approve(candidate, f"both in {shown_path(self.report_dir / 'index.html')}"),
        )

    def _picture(self, verdict: str, actual: Png) -> Picture:
        stored = store_picture(self.report_dir, actual.content)
        return Picture(self.baseline.name, verdict, stored, size=actual.image.size, drawn=self.drawn)

    def _require_possible_failure(self, region: Region) -> None:
        compared = count_compared((region.area.width, region.area.height), region.ignored)
        if compared <= self.limits.max_pixels or self.limits.tolerance >= 255:
            raise StepFailed(
                f"The screenshot '{self.baseline.name}' would match any picture",
                seen=f"{compared:,} pixels outside the masks, max_pixels: {self.limits.max_pixels}, "
                f"tolerance: {self.limits.tolerance}",
                hint="Mask less or lower the limits. `compare: false` only attaches the picture.",
            )

    def _why_unusable(self, finding: Finding) -> Diagnostic:
        if finding.state == "blank":
            return Diagnostic(
                f"The screenshot '{self.baseline.name}' is a black frame",
                hint="The game is not drawing. Restore its window if it is minimised, "
                "and set pauseOnLostFocus:false in its options.txt.",
            )
        return Diagnostic(
            f"The baseline {shown_path(self.baseline.path)} {finding.detail}",
            hint="Restore it from version control (with Git LFS: git lfs pull), or delete it and run again.",
        )

    def _how_to_approve(self, candidate: candidates.Candidate, where: str) -> str:
        report_dir = shown_path(self.report_dir)
        words = [candidate.name, *([] if report_dir == "reports" else ["--report-dir", report_dir])]
        return (
            f"Look at {where}. If the new picture is right:\nblackbox approve {' '.join(map(_quoted, words))}"
        )


def _size(png: Png) -> str:
    return f"{png.image.width}x{png.image.height} pixels"


def _quoted(word: str) -> str:
    """Double quotes work in cmd.exe too, so they serve wherever no shell expands anything inside them."""
    if all(character.isalnum() or character in "_-./:" for character in word):
        return word
    return shlex.quote(word) if set(word) & set('$`"\\!') else f'"{word}"'
